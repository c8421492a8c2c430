"""The screen before there is a campaign: a recent one, a sample, or a new one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.widgets import Label, OptionList
from textual.widgets.option_list import Option

from gmscreen.campaign import OpenCampaign
from gmscreen.errors import Refusal
from gmscreen.reports.styled.lines import Line, wrap
from gmscreen.store import home
from gmscreen.store.new_campaign import make_campaign
from gmscreen.systems import system_ids, system_named
from gmscreen.tui.base_screen import BaseScreen, KeyFooter
from gmscreen.tui.keymap import CANCEL_KEYS, Hint
from gmscreen.tui.widgets.field import Field
from gmscreen.tui.widgets.line_view import Drawing, LineView
from gmscreen.words import fresh_id, plain, proper_name

_RECENT_SHOWN = 5
_RECENT, _SAMPLE, _NEW = "Recent", "Play a sample", "Start a new campaign"


class StartScreen(BaseScreen):
    CSS_PATH = "dialogs.tcss"
    AUTO_FOCUS = "OptionList"
    BINDINGS = [
        Binding("j,tab", "step(1)"),
        Binding("k,shift+tab", "step(-1)"),
        Binding("s", f"group({_SAMPLE!r})"),
        Binding("n", f"group({_NEW!r})"),
        Binding(",".join(CANCEL_KEYS), "back", priority=True),
        Binding("q,ctrl+c,ctrl+q", "app.quit"),
    ]

    def __init__(self, folder: Path, opened: Callable[[OpenCampaign], None]) -> None:
        super().__init__()
        self.folder, self._opened = folder.resolve(), opened
        games = {game: system_named(game) for game in system_ids()}
        groups: dict[str, dict[str, Callable[[], None]]] = {
            _RECENT: {
                _spelled(root): partial(self._open, root)
                for root in home.recent_campaigns()[:_RECENT_SHOWN]
            },
            _SAMPLE: {
                system.name: partial(self._open_sample, game)
                for game, system in games.items()
                if system.sample_folder
            },
            _NEW: {system.name: partial(self._ask_name, game) for game, system in games.items()},
        }
        # A group's heading is a row with no label.
        self.rows = [(g, label) for g, acts in groups.items() if acts for label in ("", *acts)]
        self.groups, self.founding, self.trouble = groups, "", ""
        self.options = OptionList(*(_option(*row) for row in self.rows))
        self.options.highlighted = 1
        self.field = Field()
        self.naming = HorizontalGroup(Label(" Its name › ", classes="label"), self.field)
        self.naming.display = False

    def compose(self) -> ComposeResult:
        top: Line = [(" gmscreen", "strong"), ("  There is no campaign in this folder.", "plain")]
        yield LineView(lambda width: Drawing([top, []]))
        yield self.options
        yield LineView(self._draw_note)
        yield self.naming
        yield KeyFooter()

    def hints(self) -> list[Hint]:
        if self.founding:
            return [("enter", "make it"), ("ctrl+c", "back")]
        return [("j k", "move"), ("enter", "open"), ("s", "sample"), ("n", "new"), ("q", "quit")]

    def _draw_note(self, width: int) -> Drawing:
        lines = wrap(self.trouble, width, "bad") if self.trouble else []
        if self.founding and self.field.value:
            where = f"This {self.founding} campaign will be kept in {_spelled(self._new_folder())}"
            lines += wrap(where, width, "quiet")
        return Drawing(lines)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "back" or bool(self.founding)

    def action_step(self, step: int) -> None:
        (self.options.action_cursor_down if step > 0 else self.options.action_cursor_up)()

    def action_group(self, group: str) -> None:
        """To the same game in the other group, if the cursor is on a game."""
        same = group, self.rows[self.options.highlighted or 0][1]
        first = self.rows.index((group, "")) + 1
        self.options.highlighted = self.rows.index(same) if same in self.rows else first

    def action_back(self) -> None:
        self._ask_name("")

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        group, label = self.rows[event.option_index]
        self._try(self.groups[group][label])

    def on_input_submitted(self) -> None:
        self._try(self._found)

    def _try(self, act: Callable[[], None]) -> None:
        self.trouble = ""
        try:
            act()
        except Refusal as refusal:
            self.trouble = str(refusal)

    def _ask_name(self, game: str) -> None:
        self.founding, self.naming.display, self.trouble = game, bool(game), ""
        self.field.fill("")
        self.set_focus(self.field if game else self.options)

    def _new_folder(self) -> Path:
        return self.folder / fresh_id(self.field.value, ())

    def _found(self) -> None:
        make_campaign(
            self._new_folder(), self.founding, sample=False, name=proper_name(self.field.value)
        )
        self._open(self._new_folder())

    def _open_sample(self, game: str) -> None:
        self._open(home.sample_copy(game))

    def _open(self, root: Path) -> None:
        self._opened(OpenCampaign(root))


def _option(group: str, label: str) -> Option:
    text = Content(f"  {plain(label)}") if label else Content.styled(group, "bold")
    return Option(text, disabled=not label)


def _spelled(folder: Path) -> str:
    at_home = folder.is_relative_to(Path.home())
    return f"~/{folder.relative_to(Path.home())}" if at_home else str(folder)
