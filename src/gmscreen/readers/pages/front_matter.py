"""The YAML at the head of a page."""

import re
from typing import Any

from msgspec import Struct

from gmscreen.model.pages import PageRemark
from gmscreen.readers import data
from gmscreen.readers.pages.keys import tidy_name
from gmscreen.words import slug

MAX_CHARACTERS = 20_000

_OPENING = re.compile(r"---[ \t]*\n(?=\s*(?:#.*\n\s*)?[\w\"' -]{1,60}:|---)")
_CLOSING = re.compile(r"^(?:---|\.\.\.)[ \t]*$", re.M)


class FrontMatter(Struct, frozen=True):
    """`stop` is the offset at which the page's text begins."""

    stop: int = 0
    name: str = ""
    kind: str = ""
    aliases: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    remarks: tuple[PageRemark, ...] = ()


def front_matter(text: str) -> FrontMatter:
    if not (opening := _OPENING.match(text)):
        return FrontMatter()
    if not (closing := _CLOSING.search(text, opening.end(), MAX_CHARACTERS)):
        cause = f"The front matter doesn't end within {MAX_CHARACTERS:,} characters."
        return _broken(0, 1, f"{cause} Put a line of --- after it.")
    try:
        written = data.load(text[: closing.start()]) or {}
    except data.BadData as bad:
        return _broken(closing.end(), bad.line, f"The front matter is not read. {bad}")
    if not isinstance(written, dict):
        return _broken(closing.end(), 2, "The front matter is not read. Write it as key: value.")
    fields = {key.casefold(): value for key, value in written.items()}
    name, kind = (fields.get(a) or fields.get(b) for a, b in (("title", "name"), ("kind", "type")))
    tags = _texts(fields.get("tags") or fields.get("tag"), r"[,\s]+")
    return FrontMatter(
        closing.end(),
        "".join(_texts(name)[:1]),
        slug("".join(_texts(kind)[:1])),
        _texts(fields.get("aliases") or fields.get("alias"), ","),
        tuple(tag.lstrip("#") for tag in tags),
    )


def _broken(stop: int, line: int, why: str) -> FrontMatter:
    return FrontMatter(stop, remarks=(PageRemark(line, why),))


def _texts(value: Any, between: str = "\n") -> tuple[str, ...]:
    if not isinstance(value, list):
        value = re.split(between, value) if isinstance(value, str) else [value]
    texts = (tidy_name(str(each)) for each in value if isinstance(each, str | int | float))
    return tuple(dict.fromkeys(filter(None, texts)))
