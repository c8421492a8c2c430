"""The `:` line: any command of the shell's, with completion and history."""

import re
from collections.abc import Callable, Sequence

from textual.binding import Binding

from gmscreen.errors import Misuse, Refusal
from gmscreen.language.completion import completions
from gmscreen.language.parser import named_verb, quote, split_line, usage
from gmscreen.language.questions import HISTORY
from gmscreen.play.verb import Choice, summary_of
from gmscreen.reports.styled.lines import Line, at_most, rule, wrap
from gmscreen.reports.styled.offers import offers
from gmscreen.store import home
from gmscreen.tui.keymap import Hint
from gmscreen.tui.widgets.input_bar import InputBar
from gmscreen.words import plain

_OWN = {"q": "app.quit", "quit": "app.quit", "exit": "app.quit", "help": "screen.help"}


class CommandLine(InputBar):
    BINDINGS = [
        Binding("tab", "complete(1)"),
        Binding("shift+tab", "complete(-1)"),
        Binding("up", "recall(1)"),
        Binding("down", "recall(-1)"),
    ]

    def ask(self, text: str, carry_out: Callable[[Sequence[str]], None]) -> None:
        self._carry_out = carry_out
        # While going through the history: the lines that start as typed, and how far back.
        self._earlier: list[str] = []
        self._back = 0
        self.label(" :")
        self.open(text)

    async def action_accept(self) -> None:
        line = self.field.value.strip()
        self.close()
        if line:
            home.remember(HISTORY, line)
        words = split_line(line)
        if line.casefold() in _OWN:
            await self.run_action(_OWN[line.casefold()])
        elif words:
            self._carry_out([*words[1:], "--help"] if words[0] == "help" else words)

    def action_recall(self, step: int) -> None:
        typed = self.field.value
        if self._earlier[self._back : self._back + 1] != [typed]:
            known = (plain(line) for line in home.recall(HISTORY)[::-1] if line.startswith(typed))
            self._earlier, self._back = [typed, *known], 0
        self._back = max(0, min(self._back + step, len(self._earlier) - 1))
        self.field.fill(self._earlier[self._back])

    def action_complete(self, step: int) -> None:
        head, choices = self._offered(self.field.typed)
        if len(choices) == 1:
            value = choices[0].value
            self.field.fill(head + quote(value) + " " * (not value.endswith(("=", "/"))))
        else:
            self.field.cycle(step, lambda _: [head + quote(each.value) for each in choices])

    def _offered(self, text: str) -> tuple[str, list[Choice]]:
        # A folder with a space in its name has been completed in quotes, and goes on after them.
        folder = re.search(r'(?<!\S)"([^"\\]*/)"(\S*)$', text)
        last = folder[1] + folder[2] if folder else text.rpartition(" ")[2]
        head = text[: folder.start()] if folder else text.removesuffix(last)
        try:
            return head, completions(self.state.scene, self.state.verbs, split_line(head), last)
        except Misuse:
            return head, []  # Inside a quotation.

    def hints(self) -> list[Hint]:
        return [("enter", "run"), ("tab", "complete"), ("↑ ↓", "history"), ("esc", "cancel")]

    def lines(self, width: int, height: int) -> list[Line]:
        try:
            words = split_line(self.field.value)
        except Refusal:
            words = []
        told: list[Line] = []
        if verb := named_verb(words, self.state.verbs.values()):
            told = at_most(wrap(usage(verb), width, "quiet"), 2, width)
            if not self.field.value.endswith("="):
                told += at_most(self.state.preview(words, width, unfinished=True), 3, width)
        choices = self._offered(self.field.typed)[1]
        listed = offers(choices, self.field.tried, width, min(4, height - 1 - len(told)))
        head = rule(summary_of(verb).partition(". ")[0].rstrip(".") if verb else "Command", width)
        return [head, *told[: height - 1], *listed]
