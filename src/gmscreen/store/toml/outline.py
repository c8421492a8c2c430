"""Where each statement of a TOML text stands.

No TOML library gives positions. They are what puts a line number on an error, and what lets a
save touch one line and leave every other byte alone. The text must already have parsed.
"""

import re
from functools import lru_cache

import tomli
from msgspec import Struct

from gmscreen.model.record import KeyPath
from gmscreen.patterns import lazy_pattern
from gmscreen.words import slug

_STRING = (
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{3,5}'
    r"|'''(?:[^']++|'(?!''))*+'{3,5}"
    r'|"(?:[^"\\]++|\\.)*+"'
    r"|'[^']*+'"
)
_KEY_PART = r"""[A-Za-z0-9_-]+|"(?:[^"\\]|\\.)*"|'[^']*'"""
_KEY = rf"(?:{_KEY_PART})(?:[ \t]*\.[ \t]*(?:{_KEY_PART}))*"
_OPENING = lazy_pattern(
    rf"(?:\ufeff|[ \t]*(?:#[^\n]*)?\r?\n)*+"
    rf"(?P<line>[ \t]*)(?:\[\[?[ \t]*(?P<header>{_KEY})[ \t]*\]\]?|(?P<key>{_KEY})[ \t]*=[ \t]*)"
)
_PIECE = lazy_pattern(rf"""{_STRING}|#[^\r\n]*|[\[\]{{}}\n]|[^\s"'#\[\]{{}}]+""", re.S)
_NEGATIVE = lazy_pattern(r"-\d")
_CLOSING = lazy_pattern(r"[ \t]*(#[^\r\n]*)?\r?\n?")


class Statement(Struct, frozen=True):
    """A table's header, or a key with its value. `start` to `end` is its whole lines."""

    path: KeyPath
    table: KeyPath
    start: int
    value_start: int
    value_end: int
    end: int
    comment: str

    @property
    def is_header(self) -> bool:
        return self.path == self.table


@lru_cache(maxsize=16)
def outline(text: str) -> tuple[Statement, ...]:
    found, at = [], 0
    table: KeyPath = ()
    while opening := _OPENING.match(text, at):
        if opening["header"]:
            path = table = _split(opening["header"])
            value_end = opening.end()
        else:
            path, value_end = table + _split(opening["key"]), _end_of_value(text, opening.end())
        closing = _CLOSING.match(text, value_end)
        assert closing
        at = closing.end()
        start = opening.start("line")
        found.append(Statement(path, table, start, opening.end(), value_end, at, closing[1] or ""))
    return tuple(found)


def comments_in(text: str) -> list[str]:
    return [piece for piece in _PIECE.findall(text) if piece[0] == "#"]


@lru_cache(maxsize=8192)
def fold(key: str) -> str:
    """Keys that fold alike are one key. A row for -1 is not the row for 1."""
    return f"-{slug(key)}" if _NEGATIVE.match(key) else slug(key) or key


def line_of(text: str, path: KeyPath) -> int:
    """The line that comes closest to a key, which need not exist."""
    wanted, starts = tuple(map(fold, path)), _starts(text)
    while wanted and wanted not in starts:
        wanted = wanted[:-1]
    return text.count("\n", 0, starts.get(wanted, 0)) + 1


@lru_cache(maxsize=4)
def _starts(text: str) -> dict[KeyPath, int]:
    """Each key's own statement, or for a table that has none, the first statement inside it."""
    own: dict[KeyPath, int] = {}
    inside: dict[KeyPath, int] = {}
    for statement in reversed(outline(text)):
        keys = tuple(map(fold, statement.path))
        # Of two spellings of one key, the second is the one to report.
        own.setdefault(keys, statement.start)
        for depth in range(1, len(keys)):
            inside[keys[:depth]] = statement.start
    return inside | own


@lru_cache(maxsize=4096)
def _split(key: str) -> KeyPath:
    return tuple(
        next(iter(tomli.loads(f"{part}=0"))) if part[0] in "\"'" else part
        for part in re.findall(_KEY_PART, key)
    )


def _end_of_value(text: str, start: int) -> int:
    depth, end = 0, start
    for piece in _PIECE.finditer(text, start):
        first = text[piece.start()]
        if first in "#\n":
            if not depth:
                break
            continue
        depth += (first in "[{") - (first in "]}")
        end = piece.end()
    return end
