"""The palette: everything that can be done, searched by name or by what it does."""

from __future__ import annotations

from typing import TYPE_CHECKING

from textual.fuzzy import FuzzySearch

from gmscreen.tui.bindings import MOVING_RANK, Binding
from gmscreen.tui.dialogs.dialog import Dialog
from gmscreen.tui.lines import Line, Role, fit, padded, rule, scrolled

if TYPE_CHECKING:
    from gmscreen.tui.desk import Desk

_STEPS = {"down": 1, "tab": 1, "up": -1, "shift+tab": -1, "pagedown": 10, "pageup": -10}


class Palette(Dialog):
    covers = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.cursor = self._top = 0
        self._search = FuzzySearch()

    def found(self) -> list[Binding]:
        desk, typed = self.desk, self.field.text.strip().casefold()[:40]

        def score(binding: Binding) -> float:
            if not typed:
                return 1 + (desk.showing in binding.key.screens and not binding.unavailable(desk))
            if binding.name == typed or binding.key.label == typed:
                return 10**6 + (binding.name == typed)
            about = f" {binding.name} {binding.key.label} {binding.summary}".casefold()
            told = all(f" {word}" in about for word in typed.split())
            return self._search.match(typed, binding.name)[0] + told * (
                1 + 100 * (typed in binding.name)
            )

        scores = [
            (score(binding), binding)
            for binding in desk.keymap.bindings
            if binding.name in desk.verbs
            or (desk.showing in binding.key.screens and binding.key.rank < MOVING_RANK)
        ]
        # Of two that match alike, the one that can be done now comes first.
        scores.sort(key=lambda each: (-each[0], bool(each[1].unavailable(desk))))
        return [binding for best, binding in scores if best]

    def press(self, key: str) -> bool:
        if key in _STEPS:
            self.cursor = max(0, min(self.cursor + _STEPS[key], len(self.found()) - 1))
        elif key == "enter":
            self.desk.close()
            for binding in self.found()[self.cursor :][:1]:
                self.desk.do(binding)
        elif self.field.is_cancelled_by(key):
            self.desk.close()
        else:
            self.field.press(key)
            self.cursor = 0
        return True

    def hints(self) -> list[tuple[str, str]]:
        return [("enter", "do it"), ("↑ ↓", "choose"), ("esc", "cancel")]

    def draw(self, width: int, height: int) -> list[Line]:
        found, room = self.found(), height - 2
        self._top = top = scrolled(self._top, self.cursor, len(found), room)
        lines: list[Line] = []
        for number, binding in enumerate(found[top : top + room], top):
            reason = binding.unavailable(self.desk)
            role: Role = "cursor" if number == self.cursor else "quiet" if reason else "plain"
            key = binding.shown if self.desk.showing in binding.key.screens else ""
            name = fit([("  ", "plain"), (binding.name, role)], 19)
            lines.append([*name, (f"{key:>6}  ", "key"), (reason or binding.summary, "quiet")])
        lines = lines or [[("  Nothing is called that.", "quiet")]]
        return [self.field.line("do", width), rule("", width), *padded(lines, room)]
