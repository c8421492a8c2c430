"""A page to read. A key that doesn't scroll it closes it, and then does what it always does."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING

from gmscreen.tui.dialogs.dialog import Dialog
from gmscreen.tui.dialogs.field import CANCEL_KEYS
from gmscreen.tui.lines import Line, rule, wrap

if TYPE_CHECKING:
    from gmscreen.tui.desk import Desk

_LINES = {"j": 1, "down": 1, "k": -1, "up": -1, "home": -(10**9), "end": 10**9}
_PAGES = {" ": 1, "pagedown": 1, "pageup": -1}
_CLOSING = (*CANCEL_KEYS, "q", "?", "enter", "backspace")


class Pager(Dialog):
    covers = True

    def __init__(
        self, desk: Desk, title: str, lines_at: Callable[[int], list[Line]], from_end: bool = False
    ) -> None:
        super().__init__(desk)
        self.title, self.lines_at = title, cache(lines_at)
        self.top, self._page = _LINES["end"] * from_end, 20

    @classmethod
    def of_text(cls, desk: Desk, title: str, text: Sequence[str], from_end: bool = False) -> Pager:
        def lines_at(width: int) -> list[Line]:
            return [
                line
                for each in text
                for line in wrap(each.lstrip(), width, margin=min(40, _indent(each) + 1))
            ]

        return cls(desk, title, lines_at, from_end)

    def press(self, key: str) -> bool:
        if key in _LINES or key in _PAGES:
            self.desk.lay_out()
            self.top = max(0, self.top + (_LINES.get(key) or _PAGES[key] * self._page))
            return True
        self.desk.close()
        return key in _CLOSING

    def hints(self) -> list[tuple[str, str]]:
        return [("j k", "scroll"), ("space", "page"), ("q", "close")]

    def draw(self, width: int, height: int) -> list[Line]:
        lines, self._page = self.lines_at(width), height - 1
        self.top = max(0, min(self.top, len(lines) - self._page))
        shown = lines[self.top : self.top + self._page]
        place = f"{self.top + 1}-{self.top + len(shown)} of {len(lines)}"
        return [rule(self.title, width, place if len(shown) < len(lines) else ""), *shown]


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip())
