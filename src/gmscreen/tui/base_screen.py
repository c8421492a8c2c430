"""What every screen is: panes that are drawn again after each key, over a footer of keys."""

from typing import Any, get_args

from textual import events
from textual.app import ComposeResult
from textual.binding import ActiveBinding, Binding
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Footer

from gmscreen.reports.styled.lines import Look, cells, wrap
from gmscreen.tui.keymap import Hint
from gmscreen.tui.widgets.line_view import Drawing, LineView

_OBVIOUS = (("esc", "cancel"), ("enter", "do it"))
_SPELLED = {"esc": "escape", "space": " ", "j k": "j", "↑ ↓": "down", "← →": "right"}


def key_of(event: events.Key) -> str:
    """A printable key as its character, and any other by Textual's name for it."""
    return event.character if event.is_printable and event.character else event.key


def room_for(hints: list[Hint]) -> int:
    return sum(cells(key) + cells(label) + 3 for key, label in hints)


class BaseScreen(Screen[None], inherit_bindings=False):
    AUTO_FOCUS = ""
    # The looks of all its panes, styled once here and not for each.
    COMPONENT_CLASSES = set(get_args(Look))

    def __init__(self) -> None:
        super().__init__()
        self.offered: list[Hint] = []

    def hints(self) -> list[Hint]:
        """The keys for the footer, the most needed first."""
        return []

    def redraw(self) -> None:
        for view in self.walk_children(LineView):
            view.redraw()
        hints = self.hints()
        while hints and room_for(hints) > self.app.size.width + 1:
            hints.remove(([hint for hint in hints if hint in _OBVIOUS] or hints)[-1])
        if hints != self.offered:
            self.offered = hints
            # At once and not by `refresh_bindings`, so that it is in the same frame as the panes.
            for footer in self.query_children(KeyFooter):
                footer.bindings_changed(self)

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """What the footer shows. Keys come from the game and config.toml, so are not static."""
        return {
            key: ActiveBinding(
                self, Binding(_SPELLED.get(key, key), key, label, key_display=key), True
            )
            for key, label in self.offered
        }


class KeyFooter(Footer):
    """Textual would make every key anew at each change. Here a key is made once, and then kept."""

    def __init__(self) -> None:
        super().__init__(compact=True, show_command_palette=False)
        self._made: dict[Hint, Widget] = {}
        self._shown: list[Hint] = []

    def _wanted(self) -> list[Hint]:
        """As in `active_bindings`, a key has one meaning."""
        assert isinstance(self.screen, BaseScreen)
        return [*dict(self.screen.offered).items()]

    def bindings_changed(self, screen: Screen[Any]) -> None:
        if (wanted := self._wanted()) == self._shown:
            return
        if not all(hint in self._made for hint in wanted):
            # This leads to `recompose`, after the next frame.
            self.call_later(super().bindings_changed, screen)
            return
        self._shown = wanted
        place = {self._made[hint]: number for number, hint in enumerate(wanted)}
        for key in self.children:
            key.display = key in place
        self.sort_children(key=lambda key: place.get(key, len(place)))

    async def recompose(self) -> None:
        if not self.is_running:
            return
        keys = zip(self._wanted(), self.compose(), strict=True)
        new = {hint: key for hint, key in keys if hint not in self._made}
        mounting = self.mount_all(new.values())
        self._made |= new
        self.bindings_changed(self.screen)
        await mounting


class TooSmall(BaseScreen):
    BINDINGS = [Binding("q,ctrl+c", "app.quit")]

    def __init__(self, smallest: tuple[int, int]) -> None:
        super().__init__()
        self.smallest = smallest

    def compose(self) -> ComposeResult:
        yield LineView(self._draw)

    def _draw(self, width: int) -> Drawing:
        needed = f"needs {self.smallest[0]}x{self.smallest[1]}, and is best at 80x24 or more"
        said = f"This terminal is too small: {width}x{self.app.size.height}. gmscreen {needed}."
        return Drawing(wrap(said, max(width, 4), "warn", margin=0))
