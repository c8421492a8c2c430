"""In a broken file, the few lines that all the rest depends on may still be whole."""

import re
from typing import Any

from gmscreen.model.record import Record
from gmscreen.model.time import Moment
from gmscreen.store.document import Document, document_of

_HEADER = re.compile(r"(?m)^[ \t]*\[")


class _Named(Record, frozen=True):
    name: str


class Times(Record, frozen=True):
    now: Moment | None = None
    start: Moment | None = None


def salvaged(document: Document, keys: str, kind: type) -> Any:
    """The record that the top-level lines of `keys`, a pattern, make by themselves, or None."""
    top = _HEADER.split(document.text or "", maxsplit=1)[0]
    lines = re.findall(rf"""(?im)^[ \t\ufeff]*(["']?(?:{keys})["']?[ \t]*=.*)""", top)
    text = "\n".join(line.rstrip() for line in lines)
    return document_of(document.path, text, kind).record if lines else None


def name_in(document: Document) -> str:
    named = salvaged(document, "name", _Named)
    return named.name if named else ""


def time_in(document: Document, key: str) -> Times | None:
    """None if the fault may lie in that key's own line. A file that lacks the key has no time."""
    if document.text is not None and not re.search(rf"(?im)^[^#\w\n]*{key}\b", document.text):
        return Times()
    found: Times | None = salvaged(document, key, Times)
    return found
