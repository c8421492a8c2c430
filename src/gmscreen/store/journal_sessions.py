"""The table's game sessions: the stretches of the journal between their marks.

Nothing else records them, so they are undone and merged as the journal is.
"""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from gmscreen.actions.sessions import BEFORE_TITLE
from gmscreen.model.events import Kind, public
from gmscreen.store import journal, layout
from gmscreen.store.journal_lines import Entry, is_entry, read_line

MAX_SESSION = 999_999

# A day of play, and how many of its entries come before.
Position = tuple[str, int]
_THE_END: Position = ("~", 0)


class GameSession(Struct):
    """`written` is the number in its mark. Two co-GMs may have written the same one.

    If they did so on one day it is one session, with a stretch from each.
    """

    number: int
    written: int
    date: str
    title: str
    stretches: list[tuple[Position, Position]]

    @property
    def name(self) -> str:
        return ", ".join(filter(None, [f"Session {self.number}", self.title]))

    @property
    def running(self) -> bool:
        return self.stretches[-1][1] == _THE_END

    @property
    def data(self) -> dict[str, object]:
        return {key: getattr(self, key) for key in ("number", "title", "date", "running")}

    def reaches(self, day: str) -> bool:
        return self.stretches[-1][1][0] >= day

    def end_at(self, position: Position) -> None:
        self.stretches[-1] = self.stretches[-1][0], position


def game_sessions(root: Path) -> list[GameSession]:
    """In the order played, so that only the last can be running."""
    found: list[GameSession] = []
    for position, mark, written in _marks(root):
        title = public(mark.parts).partition(BEFORE_TITLE)[2].strip()
        last = found[-1] if found else None
        if mark.kind is Kind.SESSION_END:
            # A second end is a co-GM's, who played on.
            if last and written in (last.written, last.number):
                last.end_at(position)
                last.title = title or last.title
            continue
        if last and last.running:
            last.end_at(position)
        twin = next((s for s in found if (s.written, s.date) == (written, mark.date)), None)
        if twin:
            found.remove(twin)
        else:
            number = max([written, *(each.number + 1 for each in found)])
            twin = GameSession(number, written, mark.date, "", [])
        twin.title = twin.title or title
        twin.stretches.append((position, _THE_END))
        found.append(twin)
    return found


def _marks(root: Path) -> Iterator[tuple[Position, Entry, int]]:
    for day in journal.days_of_play(root):
        path, text = f"{layout.JOURNAL}/{day}.md", ""
        with suppress(OSError):
            if journal.size_of(root, path):
                text = journal.part(root / path, 0).decode(errors="replace")
        before = 0
        for line in text.split("\n") if "@session_" in text else ():
            entry = read_line(day, line) if "@session_" in line else None
            if entry and entry.kind in (Kind.SESSION_START, Kind.SESSION_END):
                number = "".join(entry.ids[:1])
                if number.isdecimal() and len(number) <= len(str(MAX_SESSION)):
                    yield (day, before), entry, int(number)
            before += is_entry(day, line)


def entries_of(root: Path, session: GameSession) -> list[Entry]:
    return [
        entry
        for start, end in session.stretches
        for day in journal.days_of_play(root)
        if start[0] <= day <= end[0]
        for before, entry in enumerate(journal.of_day(root, day))
        if start < (day, before) < end
    ]
