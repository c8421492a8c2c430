"""Textual's Input, with completions to go round."""

from collections.abc import Awaitable, Callable, Sequence

from textual import events
from textual.widgets import Input

from gmscreen.language.parser import MAX_LINE
from gmscreen.words import plain


class Field(Input):
    def __init__(self, text: str = "", placeholder: str = "") -> None:
        super().__init__(text, plain(placeholder), max_length=MAX_LINE, select_on_focus=False)
        # An idle screen sends nothing.
        self.cursor_blink = False
        # While going round: what was typed, what each completion makes of it, and which is up.
        self._stem = ""
        self._round: Sequence[str] = ()
        self._turn = 0
        # Gets a paste first, with its lines, and says whether it has taken it.
        self.offer_paste: Callable[[str], Awaitable[bool]] | None = None

    def fill(self, text: str) -> None:
        self.value, self._round = plain(text)[:MAX_LINE], ()
        self.cursor_position = len(self.value)

    def cycle(self, step: int, completed: Callable[[str], Sequence[str]], start: int = -1) -> None:
        """Puts in the next completion of what was typed. `start` is the one that counts as up."""
        if self.tried is None:
            self._stem, self._turn = self.value, start if step > 0 else 0
            self._round = [plain(each)[:MAX_LINE] for each in completed(self.value)]
        if choices := self._round:
            self._turn = (self._turn + step) % len(choices)
            self.fill(choices[self._turn])
            self._round = choices

    @property
    def tried(self) -> int | None:
        """The number of the completion that is up, until it is edited."""
        going_round = self._round and self.value == self._round[self._turn] and self.cursor_at_end
        return self._turn if going_round else None

    @property
    def typed(self) -> str:
        """The text without the completion that is being tried."""
        return self.value if self.tried is None else self._stem

    async def on_paste(self, event: events.Paste) -> None:
        """Textual would keep only the first line."""
        event.prevent_default().stop()
        if self.offer_paste and await self.offer_paste(event.text):
            return
        self.replace(plain(event.text.strip("\r\n"))[: MAX_LINE - len(self.value)], *self.selection)
