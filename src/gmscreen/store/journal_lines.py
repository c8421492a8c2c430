"""One line of the journal, written and read.

    - Day 1, 08:00: Brann hits Orc [GM: (d20 15+2 against AC 14)] for 4. <!-- @hit brann orc -->
    - Day 1, 08:00: (GM) The reeve lies. <!-- @note -->

Brackets, `<`, backslashes and a leading `(` are escaped in all text, so only gmscreen or the GM's
own editor can make a mark. Only a web address is left whole, in `<` and `>` if it needs them.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from gmscreen.model.events import Event, Kind, Parts, joined, whole
from gmscreen.patterns import lazy_pattern
from gmscreen.store import untagged_lines
from gmscreen.words import plain, slug

_LINE = lazy_pattern(r"[-*] +(?:(Day \d+, \d\d:\d\d): )?(\(GM\)(?: |$))?(.*)", re.I)
_TAG = lazy_pattern(r" ?(?<!\\)<!-- @(\w+)((?: [\w./-]+)*) -->")
_URL = r"(?:https?|ftp)://(?:(?!\[GM:)[^\s<>\\`|])+"
_ESCAPED = lazy_pattern(rf"\\([^\w\s]|_)|<({_URL})>", re.I)
_SIGN = lazy_pattern(rf"\\[^\w\s]|<{_URL}>|( ?)\[GM: ?|<!--|[][]", re.I)
_MARKUP = lazy_pattern(r"([\\`*_\[\]<>|~&#])")
_ADDRESS = lazy_pattern(rf"({_URL})|(?<![^\s(])www\.[^\s<>\\`|*\[\]]+", re.I)
_SPACE = "\ufeff \t\r"
_KINDS = {kind.value: kind for kind in Kind}


class Entry(Struct, frozen=True):
    """`date` is the real day of play, and `at` the time in the game. The rest is as an Event's."""

    date: str
    at: str
    text: str
    secret: bool
    parts: Parts
    kind: Kind = Kind.OTHER
    ids: tuple[str, ...] = ()
    # Without a tag, its kind is only a guess.
    tagged: bool = True

    @property
    def line(self) -> str:
        when = f"{self.at}: " if self.at else ""
        return f"{when}{'(GM) ' if self.secret else ''}{self.text}"

    @property
    def data(self) -> dict[str, object]:
        """For `--json`."""
        keys = ("date", "at", "text", "secret", "kind", "ids")
        return {key: getattr(self, key) for key in keys}


def escape(text: str) -> str:
    """Users' text as Markdown that shows it as typed."""
    text = plain(text)
    return " ".join(map(_escaped_word, text.split(" "))) if _MARKUP.search(text) else text


def _escaped_word(word: str) -> str:
    """GitHub links a bare address up to the next space, and takes backslashes for part of it."""
    if not _MARKUP.search(word):
        return word
    written, at = [], 0
    for found in _ADDRESS.finditer(word):
        address = _trimmed(found[0])
        if _ADDRESS.fullmatch(address):
            # Markdown has no brackets for an address without a scheme.
            written += [_MARKUP.sub(r"\\\1", word[at : found.start()])]
            written += [f"<{address}>" if found[1] else address]
            at = found.start() + len(address)
    return "".join(written) + _MARKUP.sub(r"\\\1", word[at:])


def _trimmed(address: str) -> str:
    """Without the sentence's punctuation, and brackets that were opened before it."""
    spare = {close: address.count(close) - address.count(start) for start, close in ("()", "[]")}
    end = len(address)
    while (last := address[end - 1]) in ".,:;!?*'\"" or spare.get(last, 0) > 0:
        spare[last] = spare.get(last, 0) - 1
        end -= 1
    return address[:end]


def tag_id(name: str) -> str:
    """An id as a tag holds it. A room's keeps its `/`, and the `.` of a key such as 2.1."""
    return "/".join(".".join(map(slug, part.split("."))) for part in name.split("/"))


def write_line(event: Event) -> str:
    if event.secret:
        text = f"(GM) {escape(event.text)}"
    else:
        text = "".join(_written(*part) for part in event.parts)
    tag = " ".join(filter(None, [event.kind, *map(tag_id, event.ids)]))
    return f"- {event.at.label}: {text}{f' <!-- @{tag} -->' * (event.kind != Kind.OTHER)}\n"


def _written(text: str, private: bool) -> str:
    if not private:
        # A `(` could pass for `(GM)` at the line's start, and would make a link after a mark.
        return "\\" * text.startswith("(") + escape(text)
    return f"{' ' * text.startswith(' ')}[GM: {escape(text.removeprefix(' '))}]"


def is_entry(day: str, line: str) -> bool:
    return line.strip(_SPACE) not in ("", f"# {day}")


# The screens read the last lines again after every action.
@lru_cache(maxsize=256)
def read_line(day: str, line: str) -> Entry | None:
    """What the GM wrote between the entries, or after one's tag, is the GM's own."""
    if not is_entry(day, line):
        return None
    line = line.strip(_SPACE)
    found = _LINE.fullmatch(line)
    at, secret, text = found.groups() if found else (None, None, line)
    kind, ids, remark = Kind.OTHER, "", ""
    if "<" in text and (tag := _TAG.search(text)):
        kind, ids = _KINDS.get(tag[1], kind), tag[2]
        text, remark = text[: tag.start()], text[tag.end() :]
    if remark or "[" in text or "<" in text:
        parts = joined([*_pieces(text), (_unescaped(remark), True)])
    else:
        parts = ((_unescaped(text), False),)
    text = whole(parts)
    if secret or not at or all(private for _, private in parts):
        return Entry(day, at or "", text, True, ((text, True),), kind, tuple(ids.split()))
    if kind == Kind.OTHER:
        kind, parts = untagged_lines.guess(text, parts)
        return Entry(day, at, text, False, parts, kind, tuple(ids.split()), tagged=False)
    return Entry(day, at, text, False, parts, kind, tuple(ids.split()))


def _pieces(text: str) -> Iterator[tuple[str, bool]]:
    """A mark that a hand has left open, or a comment, runs to the end of the line."""
    start = depth = 0
    for sign in _SIGN.finditer(text):
        if depth:
            depth += (sign[0] == "[" or sign[1] is not None) - (sign[0] == "]")
            if not depth:
                yield _unescaped(text[start : sign.start()]), True
                start = sign.end()
        elif sign[1] is not None:
            yield _unescaped(text[start : sign.start()]), False
            yield sign[1], True
            start, depth = sign.end(), 1
        elif sign[0] == "<!--":
            yield _unescaped(text[start : sign.start()]), False
            start, depth = sign.start(), 1
            break
    yield _unescaped(text[start:]), depth > 0


def _unescaped(text: str) -> str:
    return _ESCAPED.sub(r"\1\2", text) if "\\" in text or "<" in text else text
