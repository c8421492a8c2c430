"""The journal: a Markdown file for each day of play, with a line for each thing that happened."""

import os
import re
import stat
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from itertools import islice
from pathlib import Path
from zlib import crc32

from gmscreen.model.events import Event
from gmscreen.store import disk, layout
from gmscreen.store.document import MAX_BYTES, Problem, conflict_in, read_text
from gmscreen.store.journal_lines import Entry as Entry
from gmscreen.store.journal_lines import read_line, write_line
from gmscreen.store.steps import Change

MAX_JOURNAL_BYTES = 64 * MAX_BYTES

_BLOCK = 16 * 1024
_OPENING = re.compile(r"\A(?:# [\d-]+)?[\r\n]*")


def addition(root: Path, today: date, events: list[Event]) -> Change:
    lines = map(write_line, events)
    return _adding(root, f"{layout.JOURNAL}/{today}.md", "".join(lines))


def replayed(root: Path, change: Change) -> Change:
    """An undo's or a redo's lines, fitted to whatever the GM has written in the file since."""
    disk.refuse_links(root, change.path)
    entries = _OPENING.sub("", change.before or change.after or "").replace("\r\n", "\n")
    if not change.before:
        return _adding(root, change.path, entries)
    lines = change.before.encode()
    if part(root / change.path, size_of(root, change.path) - len(lines)) == lines:
        return change
    return Change(change.path, _with_line_ends(root / change.path, entries), None)


def edit(file: Path, size: int, change: Change) -> tuple[int, bytes]:
    """How many of the file's bytes stay, and what follows them. `size` is what it had at first.

    The change may be half made already, and the GM may have edited the file since.
    """
    now = status.st_size if (status := disk.status_of(file)) else 0
    if not change.before:
        lines, since = (change.after or "").encode(), part(file, size)
        if now >= size and lines.startswith(since):
            return now, lines[len(since) :]
        return now, b"" if lines in (since if now >= size else part(file, 0)) else lines
    lines = change.before.encode()
    if now != size:
        return now, b""
    if part(file, now - len(lines)) == lines:
        return now - len(lines), b""
    rest = _without(file, change.before) if now <= MAX_JOURNAL_BYTES else None
    return (now, b"") if rest is None else (0, rest)


def holds(root: Path, path: str, lines: str) -> bool:
    """Whether all of a step's entries are in a day's journal, whatever stands between them."""
    file, size, written = root / path, size_of(root, path), lines.encode()
    return part(file, size - len(written)) == written or _without(file, lines) is not None


def checksum(file: Path, size: int) -> int:
    """Of the last of a file's first `size` bytes, so that it costs the same in any journal."""
    return crc32(part(file, size - _BLOCK, min(size, _BLOCK))) if size else 0


def _without(file: Path, entries: str) -> bytes | None:
    """The file less the last copy of each entry, or None if it lacks one."""
    wanted = [line.strip() for line in _OPENING.sub("", entries).encode().splitlines()]
    kept = []
    for line in reversed(part(file, 0).splitlines(keepends=True)):
        if wanted and line.strip() == wanted[-1]:
            wanted.pop()
        else:
            kept.append(line)
    return None if wanted else b"".join(reversed(kept))


def size_of(root: Path, path: str) -> int:
    status = disk.status_of(f"{root}/{path}")
    return status.st_size if status and stat.S_ISREG(status.st_mode) else 0


def part(file: Path, start: int, length: int = MAX_JOURNAL_BYTES) -> bytes:
    """Bytes, since a stray one that is not UTF-8 is no reason to stop play."""
    try:
        # From Python 3.14 a buffer would read 128 KiB for every few bytes asked for.
        with file.open("rb", buffering=0) as stream:
            start = stream.seek(max(0, start))
            return stream.read(max(0, min(length, os.fstat(stream.fileno()).st_size - start)))
    except FileNotFoundError:
        return b""


def _adding(root: Path, path: str, entries: str) -> Change:
    disk.refuse_links(root, path)
    file, size = root / path, size_of(root, path)
    if not size:
        return Change(path, None, f"# {file.stem}\n\n{entries}")
    unended = part(file, size - 1) != b"\n"
    return Change(path, None, _with_line_ends(file, "\n" * unended + entries))


def _with_line_ends(file: Path, lines: str) -> str:
    crlf = part(file, 0, 1024).partition(b"\n")[0].endswith(b"\r")
    return lines.replace("\n", "\r\n") if crlf else lines


def days_of_play(root: Path) -> list[str]:
    """Links are not followed: a stranger's could put any file of the GM's into a recap."""
    if (root / layout.JOURNAL).is_symlink():
        return []
    try:
        names = os.listdir(root / layout.JOURNAL)  # noqa: PTH208 (years of names)
    except OSError:
        return []
    return sorted(name[:-3] for name in names if name.endswith(".md") and name[0].isdigit())


def conflicts(root: Path) -> Iterator[Problem]:
    """Warnings only: play adds to the end of a journal, whatever stands above."""
    for day in days_of_play(root):
        path = f"{layout.JOURNAL}/{day}.md"
        with suppress(OSError):
            text = part(root / path, 0).decode(errors="replace") if size_of(root, path) else ""
            if conflict := conflict_in(path, text):
                yield Problem(path, conflict.line, conflict.message, fatal=False)


def of_day(root: Path, day: str) -> list[Entry]:
    """Refuses a day that can't be read, where `newest_first` tells of it in a line of the GM's."""
    lines = text_of_day(root, day).split("\n")
    return [entry for line in lines if (entry := read_line(day, line))]


def text_of_day(root: Path, day: str) -> str:
    disk.refuse_links(root, path := f"{layout.JOURNAL}/{day}.md")
    return read_text(root, path, MAX_JOURNAL_BYTES) or ""


def newest_first(root: Path, holding: Sequence[str] = ()) -> Iterator[Entry]:
    """Lines that lack any of `holding` are passed over unread."""
    for day in reversed(days_of_play(root)):
        for block in _blocks_backward(root, f"{layout.JOURNAL}/{day}.md"):
            for line in reversed(_lines_holding(block, holding)):
                if entry := read_line(day, line):
                    yield entry


def _lines_holding(block: str, holding: Sequence[str]) -> list[str]:
    folded = block.casefold()
    if not all(each in folded for each in holding):
        return []
    lines = list(zip(folded.split("\n"), block.split("\n"), strict=True))
    for each in holding:
        lines = [line for line in lines if each in line[0]]
    return [line for _, line in lines]


def _blocks_backward(root: Path, path: str) -> Iterator[str]:
    """Whole lines. The blocks grow, so that the last few cost the same in a file of any size."""
    end, length, rest = size_of(root, path), _BLOCK, b""
    first = max(0, end - MAX_JOURNAL_BYTES)
    while end > first:
        start = max(first, end - length)
        try:
            block = part(root / path, start, end - start) + rest
        except OSError as error:
            yield f"Can't read {path}: {error.strerror}."
            return
        if start > first:
            rest, _, block = block.partition(b"\n")
        yield block.decode(errors="replace")
        end, length = start, length * 2


def latest(root: Path, count: int, words: str = "") -> list[Entry]:
    """The last entries that hold all the words, oldest first."""
    wanted = words.casefold().split()
    # Each sign, and each run of letters, stands in a line as typed, whatever is escaped around it.
    letters = re.findall(r"[^\W_]+|\S", words.casefold())
    found = (
        entry
        for entry in newest_first(root, letters)
        if all(word in entry.text.casefold() for word in wanted)
    )
    return list(islice(found, count))[::-1]
