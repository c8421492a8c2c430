"""One TOML file: its text, its record, and what is wrong with it."""

import os
import re
import stat
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any

import tomli
from msgspec import Struct

from gmscreen.errors import Refusal
from gmscreen.model.downtime import RandomTable
from gmscreen.model.normalise import MAX_ISSUES, build, normalise
from gmscreen.model.record import Issue
from gmscreen.model.spans import validate_spans
from gmscreen.patterns import lazy_pattern
from gmscreen.store.toml.outline import line_of
from gmscreen.store.toml.render import Table
from gmscreen.store.toml.rewrite import loads
from gmscreen.words import clip, plain

MAX_BYTES = 1024 * 1024
MAX_NESTING = 32
MAX_PROBLEMS = 100

_CONFLICT = lazy_pattern(r"^(<{7}|>{7}) \S", re.M)
# Python limits the digits of a decimal number, but not of these.
_LONG_NUMBER = lazy_pattern(r"0[xob][0-9a-fA-F_]{1000}")


class Problem(Struct, frozen=True):
    path: str
    line: int
    message: str
    fatal: bool = True

    def __str__(self) -> str:
        return plain(f"{self.path}:{self.line}: {'warning: ' * (not self.fatal)}{self.message}")


class Unreadable(Refusal):
    def __init__(self, path: str, line: int, message: str) -> None:
        self.problem = Problem(path, line, message)
        super().__init__(str(self.problem))


class Document(Struct, frozen=True):
    """A file that is missing has no `text`, and one that is broken has no `record`."""

    path: str
    text: str | None = None
    data: Table = {}
    record: Any = None
    problems: tuple[Problem, ...] = ()

    @property
    def fault(self) -> Problem | None:
        return next((problem for problem in self.problems if problem.fatal), None)

    def locate(self, issues: Iterable[Issue]) -> tuple[Problem, ...]:
        worst = sorted(islice(issues, MAX_ISSUES), key=lambda issue: not issue.fatal)[:MAX_PROBLEMS]
        text = self.text or ""
        found = (Problem(self.path, line_of(text, f.at), f.message, f.fatal) for f in worst)
        return tuple(sorted(found, key=lambda problem: problem.line))


def read_text(root: Path, path: str, most: int = MAX_BYTES) -> str | None:
    """The text exactly as stored, with its line ends and any byte-order mark."""
    file = f"{root}/{path}"
    try:
        status = os.stat(file)  # noqa: PTH116 (every file in play, at every action)
        if not stat.S_ISREG(status.st_mode):
            raise Unreadable(path, 1, "This is not an ordinary file. Move it out of the campaign.")
        if status.st_size > most:
            limit = f"{most // MAX_BYTES} MiB"
            raise Unreadable(path, 1, f"The limit for this file is {limit}. Shorten or split it.")
        if not status.st_size:
            # A link may lead to one of the kernel's files, which claim to be empty and never end.
            return ""
        with open(file, "rb", buffering=0) as stream:  # noqa: PTH123
            return stream.readall().decode()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Unreadable(path, line, "This is not UTF-8 text. Save it as UTF-8.") from None
    except OSError as error:
        raise Unreadable(
            path, 1, f"Can't read it: {error.strerror}. Check its permissions."
        ) from None


def conflict_in(path: str, text: str) -> Problem | None:
    if marker := _CONFLICT.search(text):
        line = text.count("\n", 0, marker.start()) + 1
        cure = "Keep the side that you want, and delete the marker lines."
        return Problem(path, line, f"A git conflict is unresolved. {cure}")
    return None


def parse_toml(path: str, text: str) -> Table:
    too_deep = Unreadable(path, 1, f"The limit for nesting is {MAX_NESTING} levels. Flatten it.")
    too_long = Unreadable(path, 1, "A number has thousands of digits. Shorten it.")
    if _LONG_NUMBER.search(text):
        raise too_long
    try:
        data = loads(text)
    except tomli.TOMLDecodeError as error:
        if conflict := conflict_in(path, text):
            raise Unreadable(path, conflict.line, conflict.message) from None
        raise Unreadable(path, error.lineno, _syntax_message(error)) from None
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise too_long from None
    level: list[Any] = [data]
    for _ in range(MAX_NESTING + 1):
        inner = (each.values() if isinstance(each, dict) else each for each in level)
        level = [each for some in inner for each in some if isinstance(each, dict | list)]
        if not level:
            return data
    raise too_deep


def _syntax_message(error: tomli.TOMLDecodeError) -> str:
    line = error.doc.split("\n")[error.lineno - 1].removesuffix("\r")
    culprit = line[error.colno - 1 :][:1]
    if culprit and culprit in "“”‘’":
        cure = 'Use straight quotes: ".'
    elif "\r" in line:
        cure = "Save it with LF or CRLF line ends."
    elif not culprit.isprintable() and not culprit.isascii():
        cure = f"Column {error.colno} has a no-break space or the like. Type it again."
    elif line.startswith("```"):
        cure = "Delete the ``` lines that were pasted with it."
    elif "overwrite" in error.msg or "twice" in error.msg:
        cure = "A key or a [table] stands twice: remove one."
    elif "Unescaped" in error.msg:
        cure = "Inside quotes, write a backslash twice."
    else:
        cure = 'Write key = value, with text in "quotes" and every bracket closed.'
    excerpt = clip(line.partition("\r")[0].strip())
    return f"This is not valid TOML ({error.msg}, in `{excerpt}`). {cure}"


def read_document(root: Path, path: str, kind: type, known: Document | None = None) -> Document:
    """`known` is an earlier reading, which is given back if the file has not changed."""
    try:
        text = read_text(root, path)
    except Unreadable as unreadable:
        broken = Document(path, problems=(unreadable.problem,))
        return known if known and known == broken else broken
    if known and known.text == text and (text is not None or not known.problems):
        return known
    return Document(path) if text is None else document_of(path, text, kind)


def document_of(path: str, text: str, kind: type, data: Table | None = None) -> Document:
    """With `dict` for the kind, the record is the data. `data` spares parsing the text again."""
    try:
        data = parse_toml(path, text) if data is None else data
    except Unreadable as unreadable:
        return Document(path, text, problems=(unreadable.problem,))
    if kind is dict:
        return Document(path, text, data, data)
    tidy, issues = normalise(data, kind, stored=True)
    record = None if any(issue.fatal for issue in issues) else build(tidy, kind)
    if isinstance(record, RandomTable) and (
        gaps := list(validate_spans(record.rows, ("rows",), record.dice))
    ):
        record, issues = None, issues + gaps
    if "\n=======" in text and (conflict := conflict_in(path, text)):
        # Inside a multi-line string, the markers are valid TOML.
        return Document(path, text, data, problems=(conflict,))
    return Document(path, text, data, record, Document(path, text).locate(issues))
