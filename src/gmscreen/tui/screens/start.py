"""The screen before there is a campaign: a recent one, a sample, or a new one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from gmscreen.errors import Refusal
from gmscreen.store import home
from gmscreen.store.new_campaign import found
from gmscreen.systems import system_ids, system_named
from gmscreen.tui.dialogs.field import Field
from gmscreen.tui.lines import Line, key_hints, padded, rule, scrolled, wrap
from gmscreen.tui.view import Host, View
from gmscreen.words import fresh_id, proper_name

_RECENT_SHOWN = 5


class Start:
    def __init__(self, host: Host, folder: Path, open_campaign: Callable[[Path], View]) -> None:
        self.host, self.folder, self.open_campaign = host, folder.resolve(), open_campaign
        games = {game: system_named(game) for game in system_ids()}
        recent = home.recent_campaigns()[:_RECENT_SHOWN]
        self.rows: list[tuple[str, str, Callable[[], None]]] = [
            *(("Recent", _spelled(root), partial(self._open, root)) for root in recent),
            *(
                ("Play a sample", system.name, partial(self._open_sample, game))
                for game, system in games.items()
                if system.sample_folder
            ),
            *(
                ("Start a new campaign", system.name, partial(self._ask_name, game))
                for game, system in games.items()
            ),
        ]
        self.cursor = self._top = 0
        self.founding, self.name, self.trouble = "", Field(), ""

    def ready(self) -> None:
        return

    def paste(self, text: str) -> None:
        if self.founding:
            self.name.insert(text)

    def press(self, key: str) -> None:
        self.trouble = ""
        try:
            (self._press_naming if self.founding else self._press_choosing)(key)
        except Refusal as refusal:
            self.trouble = str(refusal)

    def _press_choosing(self, key: str) -> None:
        groups = [group for group, _, _ in self.rows]
        if step := {"down": 1, "j": 1, "tab": 1, "up": -1, "k": -1, "shift+tab": -1}.get(key):
            self.cursor = (self.cursor + step) % len(self.rows)
        elif key in ("n", "s"):
            # The same game in the other group, if the cursor is on a game.
            group = "Start a new campaign" if key == "n" else "Play a sample"
            listed, same = [row[:2] for row in self.rows], (group, self.rows[self.cursor][1])
            self.cursor = listed.index(same) if same in listed else groups.index(group)
        elif key == "enter":
            self.rows[self.cursor][2]()
        elif key in ("q", "ctrl+c", "ctrl+q"):
            self.host.leave()

    def _press_naming(self, key: str) -> None:
        if key == "enter":
            found(self._new_folder(), self.founding, sample=False, name=proper_name(self.name.text))
            self._open(self._new_folder())
        elif self.name.is_cancelled_by(key):
            self.founding = ""
        else:
            self.name.press(key)

    def _new_folder(self) -> Path:
        return self.folder / fresh_id(self.name.text, ())

    def _ask_name(self, game: str) -> None:
        self.founding, self.name = game, Field()

    def _open_sample(self, game: str) -> None:
        self._open(home.sample_copy(game))

    def _open(self, root: Path) -> None:
        self.host.turn_to(self.open_campaign(root))

    def draw(self, width: int, height: int) -> list[Line]:
        lines: list[Line] = []
        at, last_group = 0, ""
        for number, (group, label, _) in enumerate(self.rows):
            lines += [rule(group, width)] if group != last_group else []
            at, last_group = len(lines) if number == self.cursor else at, group
            lines.append(
                [("   ", "plain"), (label, "cursor" if number == self.cursor else "plain")]
            )
        low = wrap(self.trouble, width, "bad") if self.trouble else []
        hints = [("j k", "move"), ("enter", "open"), ("s", "sample"), ("n", "new"), ("q", "quit")]
        if self.founding:
            where = f"It will be kept in {_spelled(self._new_folder())}" * bool(self.name.text)
            low += [
                *wrap(where, width, "quiet"),
                self.name.line(f"Its name ({self.founding})", width),
            ]
            hints = [("enter", "make it"), ("ctrl+c", "back")]
        room = height - len(low) - 3
        self._top = scrolled(self._top * (at > 1), at, len(lines), room)
        top: Line = [(" gmscreen", "strong"), ("  There is no campaign in this folder.", "plain")]
        return [top, [], *padded(lines[self._top :], room), *low, key_hints(hints)]


def _spelled(folder: Path) -> str:
    at_home = folder.is_relative_to(Path.home())
    return f"~/{folder.relative_to(Path.home())}" if at_home else str(folder)
