"""The journal: a Markdown file for each day of play, with a line for each thing that happened."""

import os
import re
from collections.abc import Iterator
from datetime import date
from itertools import islice
from pathlib import Path

from msgspec import Struct

from gmscreen.errors import Refusal
from gmscreen.model.campaign import Event
from gmscreen.store import layout
from gmscreen.store.document import MAX_BYTES, read_text
from gmscreen.store.steps import Change
from gmscreen.words import plain

MAX_JOURNAL_BYTES = 64 * MAX_BYTES

_LINE = re.compile(r"[-*] +(?:(Day \d+, \d\d:\d\d): )?(\(GM\) )?(.*)", re.I)


class Entry(Struct, frozen=True):
    """`date` is the real day of play, and `at` the time in the game."""

    date: str
    at: str
    text: str
    secret: bool


def escape(text: str) -> str:
    """Users' text as Markdown that shows it as typed."""
    return re.sub(r"([\\`*_\[\]<>|~&#])", r"\\\1", plain(text))


def addition(root: Path, today: date, events: list[Event]) -> Change:
    path = f"{layout.JOURNAL}/{today}.md"
    text = read_text(root, path, MAX_JOURNAL_BYTES)
    opening = f"# {today}\n\n" if not text else "" if text.endswith("\n") else "\n"
    lines = opening + "".join(
        f"- {event.at.label}: {'(GM) ' * event.secret}{escape(event.text)}\n" for event in events
    )
    crlf = (text or "").partition("\n")[0].endswith("\r")
    return Change(path, None, lines.replace("\n", "\r\n") if crlf else lines, journal=True)


def days_of_play(root: Path) -> list[str]:
    try:
        names = os.listdir(root / layout.JOURNAL)  # noqa: PTH208 (years of names)
    except OSError:
        return []
    return sorted(name[:-3] for name in names if name.endswith(".md") and name[0].isdigit())


def read_line(day: str, line: str) -> Entry | None:
    """What the GM wrote between the entries counts as a note of the GM's own."""
    line = line.strip("\ufeff \t\r")
    if not line or line == f"# {day}":
        return None
    found = _LINE.fullmatch(line)
    at, secret, text = found.groups() if found else (None, None, line)
    return Entry(day, at or "", re.sub(r"\\([^\w\s]|_)", r"\1", text), bool(secret) or not at)


def newest_first(root: Path, days: list[str] | None = None) -> Iterator[Entry]:
    for day in reversed(days_of_play(root) if days is None else days):
        path = f"{layout.JOURNAL}/{day}.md"
        try:
            text = "" if (root / path).is_symlink() else read_text(root, path, MAX_JOURNAL_BYTES)
        except Refusal as refusal:
            text = str(refusal)
        for line in reversed((text or "").split("\n")):
            if entry := read_line(day, line):
                yield entry


def latest(root: Path, count: int, words: str = "") -> list[Entry]:
    """The last entries that hold all the words, oldest first."""
    wanted = words.casefold().split()
    found = (
        entry
        for entry in newest_first(root)
        if all(word in entry.text.casefold() for word in wanted)
    )
    return list(islice(found, count))[::-1]
