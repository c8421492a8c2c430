"""The `:` line: any command of the shell's, with completion and history."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gmscreen.errors import Misuse, Refusal
from gmscreen.language.completion import completions
from gmscreen.language.parser import named_verb, quote, split_line, usage
from gmscreen.play.verb import Choice, summary_of
from gmscreen.store import home
from gmscreen.tui.dialogs import drafting
from gmscreen.tui.dialogs.dialog import Dialog
from gmscreen.tui.dialogs.offers import offers
from gmscreen.tui.lines import Line, at_most, rule, wrap

if TYPE_CHECKING:
    from gmscreen.tui.desk import Desk

HISTORY = "history"
_OWN = {"q": "quit", "quit": "quit", "exit": "quit", "help": "help"}


class CommandLine(Dialog):
    def __init__(self, desk: Desk, text: str = "") -> None:
        super().__init__(desk)
        self.field.set(text)
        # While going through the history: the lines that start as typed, and how far back.
        self._earlier: list[str] = []
        self._back = 0

    def press(self, key: str) -> bool:
        if key in ("up", "down"):
            self._recall(1 if key == "up" else -1)
            return True
        self._earlier = []
        if key == "enter":
            self._run()
        elif key in ("tab", "shift+tab"):
            self._complete(1 if key == "tab" else -1)
        elif self.field.is_cancelled_by(key):
            self.desk.close()
        else:
            self.field.press(key)
        return True

    def _run(self) -> None:
        desk, line = self.desk, self.field.text.strip()
        desk.close()
        if line:
            home.remember(HISTORY, line)
        words = split_line(line)
        if line.casefold() in _OWN:
            desk.keymap[_OWN[line.casefold()]].act(desk)
        elif words[:1] == ["help"]:
            desk.runner.run([*words[1:], "--help"])
        elif words:
            desk.runner.run(words)

    def _recall(self, step: int) -> None:
        if not self._earlier:
            typed = self.field.text
            known = (line for line in reversed(home.recall(HISTORY)) if line.startswith(typed))
            self._earlier, self._back = [typed, *known], 0
        self._back = max(0, min(self._back + step, len(self._earlier) - 1))
        self.field.set(self._earlier[self._back])

    def _offered(self, text: str) -> tuple[str, list[Choice]]:
        last = text.rpartition(" ")[2]
        head = text.removesuffix(last)
        try:
            return head, completions(self.desk.scene, self.desk.verbs, split_line(head), last)
        except Misuse:
            return head, []  # Inside a quotation.

    def _complete(self, step: int) -> None:
        head, choices = self._offered(self.field.typed)
        if len(choices) == 1:
            value = choices[0].value
            self.field.set(head + quote(value) + " " * (not value.endswith("=")))
        else:
            self.field.cycle(step, lambda _: [head + quote(each.value) for each in choices])

    def hints(self) -> list[tuple[str, str]]:
        return [("enter", "run"), ("tab", "complete"), ("↑ ↓", "history"), ("esc", "cancel")]

    def draw(self, width: int, height: int) -> list[Line]:
        try:
            words = split_line(self.field.text)
        except Refusal:
            words = []
        told: list[Line] = []
        if verb := named_verb(words, self.desk.verbs.values()):
            told = at_most(wrap(usage(verb), width, "quiet"), 2, width)
            if not self.field.text.endswith("="):
                told += at_most(
                    drafting.foresee(self.desk, words, width, unfinished=True), 3, width
                )
        choices = self._offered(self.field.typed)[1]
        listed = offers(choices, self.field.tried, width, min(4, height - 2 - len(told)))
        head = rule(summary_of(verb).partition(". ")[0].rstrip(".") if verb else "Command", width)
        return [head, *told[: height - 2], *listed, self.field.line(":", width)]
