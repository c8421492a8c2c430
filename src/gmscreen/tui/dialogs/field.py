"""A line being typed. Textual's Input takes its keys from a queue, and so loses their order."""

import re
from collections.abc import Callable, Sequence

from gmscreen.language.parser import MAX_LINE
from gmscreen.tui.lines import Line, cells
from gmscreen.words import plain

CANCEL_KEYS = ("escape", "ctrl+c", "ctrl+g")


class Field:
    def __init__(self, text: str = "") -> None:
        self.text, self.at = text, len(text)
        # While tab goes round the completions: what each makes of the line, and which is up.
        self._round: Sequence[str] = ()
        self._turn = 0
        self.stem: str | None = None

    def set(self, text: str) -> None:
        self.text, self.at, self.stem = text, len(text), None

    def insert(self, text: str) -> None:
        self._splice(self.at, self.at, plain(text.strip("\r\n"))[: MAX_LINE - len(self.text)])

    def is_cancelled_by(self, key: str) -> bool:
        """Escape is slow in tmux, so rubbing out an empty line cancels too."""
        return key in CANCEL_KEYS or (key == "backspace" and not self.text)

    def press(self, key: str) -> None:
        at, end = self.at, len(self.text)
        word = len(re.sub(r"\S*\s*$", "", self.text[max(0, at - 200) : at])) + max(0, at - 200)
        moves = {"left": at - 1, "right": at + 1, "ctrl+left": word}
        moves |= {"home": 0, "ctrl+a": 0, "end": end, "ctrl+e": end}
        cuts = {"backspace": at - 1, "delete": at + 1, "ctrl+w": word, "ctrl+u": 0, "ctrl+k": end}
        if len(key) == 1:
            self.insert(key)
        elif key in moves:
            self.at = max(0, min(moves[key], end))
        elif key in cuts:
            self._splice(max(0, min(at, cuts[key])), max(at, cuts[key]), "")

    def cycle(self, step: int, completed: Callable[[str], Sequence[str]], start: int = -1) -> None:
        """Puts in the next completion of what was typed. `start` is the one that counts as up."""
        if self.stem is None:
            self._round, self._turn = completed(self.text), start if step > 0 else 0
        if self._round:
            stem = self.typed
            self._turn = (self._turn + step) % len(self._round)
            self.set(self._round[self._turn])
            self.stem = stem

    @property
    def typed(self) -> str:
        """The text without the completion that is being tried."""
        return self.text if self.stem is None else self.stem

    @property
    def tried(self) -> int | None:
        return None if self.stem is None else self._turn

    def _splice(self, start: int, end: int, text: str) -> None:
        self.set(self.text[:start] + text + self.text[end:])
        self.at = start + len(text)

    def line(self, label: str, width: int, default: str = "") -> Line:
        lead = f" {label}" if label == ":" else f" {label} › "
        return [(lead, "key"), *self.spans(width - cells(lead), default)]

    def spans(self, width: int, default: str = "") -> Line:
        """With a cursor that doesn't blink, so that an idle screen sends nothing."""
        if not self.text and default:
            return [(default[0], "cursor"), (default[1:], "quiet")]
        before, after = self.text[max(0, self.at - width) : self.at], self.text[self.at :][:width]
        while before and cells(before) > width - 3:
            before = before[1:]
        return [(before, "plain"), (after[:1] or " ", "cursor"), (after[1:], "plain")]
