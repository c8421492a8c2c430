"""JSON and YAML as plain lists and dicts, within limits of size, depth and aliases."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from gmscreen.errors import Refusal
from gmscreen.readers.reading import Found

MAX_CHARACTERS = 32 * 1024 * 1024
# YAML takes some twenty times as long to read as JSON.
MAX_YAML_CHARACTERS = 4 * 1024 * 1024
MAX_DEPTH = 64
# How many values all the aliases of a YAML file may stand for.
MAX_ALIASED = 100_000

_JSON_START = re.compile(r'[\s\ufeff]*+(?:\{\s*+["}]|\[\s*+(?:[{"]|\]\s*+\Z|\[\s*+[\[{"]))')
_YAML_START = re.compile(
    r"\ufeff?(?:[ \t]*+(?:#.*+|---[ \t\r]*+|%YAML.*+)?\r?\n)*+"
    r"(?:-\s++(?:&\S++\s++)?\{?\s*+)?[\"']?\w[\w .-]{0,40}+[\"']?:\s"
)
_JSON_PREAMBLE = re.compile(r"(?:\s*+(?://.*+|/\*(?s:.*?)\*/|```(?i:json\w*+)?+))++")
_STRING = r'"(?:[^"\\]++|\\.)*+"?'
_TRAILING_COMMA = re.compile(rf"({_STRING})|,(?=\s*+[\]}}])", re.S)
_GAP = re.compile(r"[\s,]*")
_SURROGATE = re.compile("[\ud800-\udfff]")


class BadData(Refusal):
    """Text that is not the JSON or YAML that it seems to be."""

    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.line = line


class PastLimit(BadData):
    """Data that no reader should be given."""


def is_json(text: str) -> bool:
    """By its first few characters."""
    return bool(_JSON_START.match(text))


def unwrapped(text: str) -> str:
    """JSON without a comment above it or a fence around it, with each line where it was."""
    if not (above := _JSON_PREAMBLE.match(text)):
        return text
    inner = "\n" * above[0].count("\n") + text[above.end() :].rstrip().removesuffix("```")
    return inner if is_json(inner) and "\n```" not in inner else text


def may_be_yaml(text: str) -> bool:
    """Whether it begins with a key, as labelled lines and Markdown with front matter do too."""
    return bool(_YAML_START.match(text))


def load(text: str) -> Any:
    """The value of a JSON or YAML text. Several, as in Foundry's .db files, come as a list."""
    listed, found = _read(text)
    return [each.thing for each in found] if listed or len(found) != 1 else found[0].thing


def entries(text: str) -> list[Found[Any]]:
    """Each item of a list, line of a .db file or YAML document, or else the one value."""
    return _read(text)[1]


@lru_cache(maxsize=2)
def _read(text: str) -> tuple[bool, list[Found[Any]]]:
    """Each kind of reader asks about the same text in turn, so none may change what it gets."""
    text = text.removeprefix("\ufeff")
    as_json = is_json(text)
    if len(text) > (most := MAX_CHARACTERS if as_json else MAX_YAML_CHARACTERS):
        raise PastLimit(f"The limit for such a file is {most >> 20} MiB. Split it.")
    return _json(text) if as_json else _yaml(text)


def _too_deep(line: int) -> PastLimit:
    return PastLimit(f"The limit for nesting is {MAX_DEPTH} levels. Export it again.", line)


def _json(text: str) -> tuple[bool, list[Found[Any]]]:
    listed = text.lstrip().startswith("[")
    try:
        try:
            return listed, list(_json_values(text, listed))
        except json.JSONDecodeError:
            # People who edit JSON by hand leave a comma after the last item.
            tidy = _TRAILING_COMMA.sub(lambda found: found[1] or " ", text)
            return listed, list(_json_values(tidy, listed))
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        cure = "Mend that line, or export the file again."
        raise BadData(f"This is not valid JSON ({cause}). {cure}", error.lineno) from None


def _json_values(text: str, listed: bool) -> Iterator[Found[Any]]:
    decoder = json.JSONDecoder(strict=False, parse_constant=str, parse_int=_whole)
    at, counted, line = text.index("[") + 1 if listed else 0, 0, 1
    while True:
        at = gap.end() if (gap := _GAP.match(text, at)) else at
        if listed and text.startswith("]", at):
            if text[at + 1 :].strip():
                raise json.JSONDecodeError("Extra data", text, at + 1)
            return
        if at == len(text) and not listed:
            return
        line, counted = line + text.count("\n", counted, at), at
        try:
            value, at = decoder.raw_decode(text, at)
        except RecursionError:
            raise _too_deep(line) from None
        level = [value]
        for _ in range(MAX_DEPTH):
            inner = (each.values() if isinstance(each, dict) else each for each in _nests(level))
            if not (level := [each for some in inner for each in some]):
                break
        else:
            raise _too_deep(line)
        if re.search(r"\\u[dD]", text[counted:at]):
            # Half of a pair of escapes is no character, and could never be saved.
            value = decoder.decode(_SURROGATE.sub("\ufffd", json.dumps(value, ensure_ascii=False)))
        yield Found(line, value)


def _nests(values: list[Any]) -> list[Any]:
    return [each for each in values if isinstance(each, (dict, list))]


def _whole(digits: str) -> int | str:
    return int(digits) if len(digits) < 19 else digits


def _yaml(text: str) -> tuple[bool, list[Found[Any]]]:
    import yaml

    builder = _YamlBuilder()
    try:
        for event in yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
            builder.take(event)
    except (yaml.YAMLError, UnicodeError) as error:
        mark, cause = getattr(error, "problem_mark", None), getattr(error, "problem", None)
        if "nesting" in str(cause):
            # Newer parsers have a limit of their own, and meet it as they look ahead.
            raise _too_deep(mark.line + 1 if mark else 1) from None
        message = f"This is not valid YAML ({cause or 'a control character'}). Mend that line."
        raise BadData(message, mark.line + 1 if mark else 1) from None
    return builder.listed, builder.found


class _YamlBuilder:
    """Builds from the parser's events, so that each limit is met before anything is expanded.

    No tag is obeyed, and YAML's own guesses are left out: `1:30`, `010` and `no` stay text.
    """

    def __init__(self) -> None:
        self.found: list[Found[Any]] = []
        self.listed = False
        # Each open list or mapping: its first event, its items, and the count of values before it.
        self.open: list[tuple[Any, list[Any], int]] = []
        # Each anchor's value, its count of values, and at most how deep it is.
        self.anchors: dict[str, tuple[Any, int, int]] = {}
        self.values = self.aliased = self.deepest = 0

    def take(self, event: Any) -> None:
        kind = type(event).__name__
        if kind == "ScalarEvent":
            # A long text counts as several values, since each alias of it may be written out.
            size = 1 + len(event.value) // 100
            self.values += size
            self._add(event, event.value if event.style else _scalar(event.value), size, 0)
        elif kind in ("MappingStartEvent", "SequenceStartEvent"):
            self.listed |= not self.open and kind == "SequenceStartEvent"
            self.open.append((event, [], self.values))
            self.values += 1
            self._reach(event, len(self.open))
        elif kind in ("MappingEndEvent", "SequenceEndEvent"):
            start, items, before = self.open.pop()
            if kind == "MappingEndEvent" or self.open:
                value = _mapping(items) if kind == "MappingEndEvent" else items
                self._add(start, value, self.values - before, self.deepest - len(self.open))
        elif kind == "AliasEvent":
            self._alias(event)

    def _alias(self, event: Any) -> None:
        line = event.start_mark.line + 1
        if event.anchor not in self.anchors:
            raise BadData("This is not valid YAML (a * names no anchor). Put it in quotes.", line)
        value, size, depth = self.anchors[event.anchor]
        self.values, self.aliased = self.values + size, self.aliased + size
        if self.aliased > MAX_ALIASED:
            cause = f"Its aliases stand for over {MAX_ALIASED:,} values."
            raise PastLimit(f"{cause} Export it again without them.", line)
        self._reach(event, len(self.open) + depth)
        self._add(event, value, size, depth)

    def _reach(self, event: Any, depth: int) -> None:
        self.deepest = max(self.deepest, depth)
        if depth > MAX_DEPTH:
            raise _too_deep(event.start_mark.line + 1)

    def _add(self, event: Any, value: Any, size: int, depth: int) -> None:
        if event.anchor:
            self.anchors[event.anchor] = value, size, depth
        if self.open:
            self.open[-1][1].append(value)
        in_top_list = len(self.open) == 1 and "Sequence" in type(self.open[0][0]).__name__
        if in_top_list or not (self.open or value is None):
            self.found.append(Found(event.start_mark.line + 1, value))


_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,17})(\.[0-9]{1,17})?")


def _scalar(text: str) -> Any:
    if number := _NUMBER.fullmatch(text):
        return float(text) if number[1] else int(text)
    return _WORDS.get(text.lower(), text)


def _mapping(items: list[Any]) -> dict[str, Any]:
    pairs = zip(items[::2], items[1::2], strict=True)
    own = {str(key): value for key, value in pairs if not isinstance(key, dict | list)}
    merged = own.pop("<<", [])
    for other in merged if isinstance(merged, list) else [merged]:
        own = {**other, **own} if isinstance(other, dict) else own
    return own
