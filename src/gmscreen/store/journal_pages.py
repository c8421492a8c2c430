"""What has happened with a page or room, from the journal. Quick enough for every key."""

import re
import stat
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby, islice
from pathlib import Path

from gmscreen.model.events import BLOWS, Kind
from gmscreen.patterns import lazy_pattern
from gmscreen.store import disk, journal, layout
from gmscreen.store.journal_lines import Entry, read_line, tag_id

_BLOW = lazy_pattern(rf"<!-- @(?:{'|'.join(BLOWS)})[ >]")
_RELINK = lazy_pattern(f"<!-- @{Kind.RELINK} ")
_ARTICLE = lazy_pattern(r"^(?:the|an?) (?=\S+ \S)")
_LETTERS = lazy_pattern(r"[^\W_]+")
_SHORTEST_NAME = 3


def happenings(root: Path, place: str, names: Iterable[str] = (), most: int = 20) -> list[Entry]:
    """The last entries that carry its id or one of its rooms', and notes with one of its `names`.

    They come oldest first, and are the GM's. A fight's blows are left out.
    """
    return list(islice(_newest_first(root, tag_id(place), names), most))[::-1]


def _newest_first(root: Path, place: str, names: Iterable[str]) -> Iterator[Entry]:
    spelt = [_LETTERS.findall(_ARTICLE.sub("", name.casefold())) for name in names]
    spelt = [words for words in spelt if len("".join(words)) >= _SHORTEST_NAME]
    either = "|".join(r"[\W_]+".join(words) for words in spelt)
    named = re.compile(rf"(?<![^\W_])(?:{either})(?![^\W_])") if spelt else None
    words_sought = [max(words, key=len) for words in spelt]
    for day, whole, lines in _stretches(root):
        if _RELINK.search(lines[0][0]):
            place = _formerly(place, [read_line(day, line) for _, line in lines])
            continue
        clues = [f" {place} ", f" {place}/", *words_sought]
        if not (here := [clue for clue in clues if clue in whole]):
            continue
        for folded, line in reversed(lines):
            if not any(clue in folded for clue in here) or not (entry := read_line(day, line)):
                continue
            carried = any(place in (each, each.partition("/")[0]) for each in entry.ids)
            written = entry.kind in (Kind.NOTE, Kind.JOT, Kind.OTHER)
            if carried or (written and named and named.search(entry.text.casefold())):
                yield entry


def _stretches(root: Path) -> Iterator[tuple[str, str, list[tuple[str, str]]]]:
    """Each day's text and lines, the latest first. A run of relinkings is a stretch of its own."""
    for day in reversed(journal.days_of_play(root)):
        path = f"{root}/{layout.JOURNAL}/{day}.md"
        if not ((status := disk.status_of(path)) and stat.S_ISREG(status.st_mode)):
            continue
        whole, lines = _without_blows(path, status.st_size, status.st_mtime_ns)
        runs = [lines]
        if f"@{Kind.RELINK} " in whole:
            runs = [list(run) for _, run in groupby(lines, lambda at: bool(_RELINK.search(at[0])))]
        yield from ((day, whole, run) for run in reversed(runs) if run)


def _formerly(place: str, relinkings: list[Entry | None]) -> str:
    """Its id before them. It is empty if that id was then another's, which has moved away."""
    moves = {each.ids[0]: each.ids[-1] for each in relinkings if each and each.ids}
    place = moves.get(place, "" if place in moves.values() else place)
    page, slash, key = place.partition("/")
    return f"{moves[page]}/{key}" if slash and page in moves else place


@lru_cache(maxsize=2048)
def _without_blows(path: str, size: int, changed: int) -> tuple[str, list[tuple[str, str]]]:
    """A day's lines, folded and as written. Only the day that has changed is read again."""
    try:
        text = journal.part(Path(path), 0).decode(errors="replace")
    except OSError:
        text = ""
    lines = [(line.casefold(), line) for line in text.split("\n") if not _BLOW.search(line)]
    return "\n".join(folded for folded, _ in lines), lines
