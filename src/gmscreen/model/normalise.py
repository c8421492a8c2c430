"""Fits TOML data, as a person typed it, to a record's type.

msgspec stops at the first error and knows one spelling of each key. This walk tidies the
spellings and collects every issue, so that msgspec is handed data that it will take.
"""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

from msgspec import convert, inspect

from gmscreen.dice.notation import parse
from gmscreen.errors import Refusal
from gmscreen.model.coins import PLACES, exact
from gmscreen.model.record import Issue, KeyPath
from gmscreen.model.spans import bounds, spell_span
from gmscreen.model.time import Moment, read_duration, rolled_duration
from gmscreen.words import (
    MAX_NUMBER,
    clip,
    decimal_number,
    listing,
    slug,
    snake,
    suggest,
    whole_number,
    yes_or_no,
)

# Finding the nearest key is slow, so a file of junk is not searched to its end.
MAX_ISSUES = 200

_BAD = object()


def _dice(text: str) -> str:
    parse(text)
    return text.strip()


def _duration(text: str) -> str:
    read_duration(text)
    return text


def _rolled_duration(text: str) -> str:
    if not (rolled := rolled_duration(text)):
        return _duration(text)
    _dice(rolled[0])
    return text


_SPELLINGS: dict[str, Callable[[str], str]] = {
    "id": slug,
    "value": snake,
    "dice": _dice,
    "duration": _duration,
    "rolled duration": _rolled_duration,
    "span": lambda text: spell_span(*bounds(text)),
}


def normalise(
    data: object, kind: type, *, partial: bool = False, stored: bool = False
) -> tuple[Any, list[Issue]]:
    """The tidy data and its issues. `partial` data may leave out keys that are required.

    `stored` data is a file's, which may be older than some of a record's keys (later_keys.py).
    """
    walk = _Walk(partial, stored)
    tidy = walk.fit(data, type_info(kind), ())
    return tidy, sorted(walk.issues, key=lambda issue: not issue.fatal)


def build(tidy: object, kind: type) -> Any:
    return convert(tidy, kind, str_keys=True, dec_hook=lambda _, text: Moment.read(text))


@cache
def type_info(kind: type) -> inspect.Type:
    return inspect.type_info(kind)


class _Walk:
    def __init__(self, partial: bool, stored: bool) -> None:
        self.partial, self.stored = partial, stored
        self.issues: list[Issue] = []
        self.refusals = 0

    def fit(self, value: Any, kind: inspect.Type, at: KeyPath) -> Any:
        if self.refusals >= MAX_ISSUES:
            return _BAD
        try:
            return self.fitted(value, kind, at)
        except Refusal as refusal:
            self.refusals += 1
            self.issues.append(Issue(at, str(refusal), fatal=True))
            return _BAD

    def fitted(self, value: Any, kind: inspect.Type, at: KeyPath) -> Any:
        match kind:
            case inspect.IntType() | inspect.FloatType():
                return _number(value, kind, at)
            case inspect.Metadata(extra={"coin": "loot"}) if isinstance(value, list):
                return self.fitted(value, inspect.ListType(inspect.StrType()), at)
            case inspect.Metadata(extra={"coin": str(sort)}):
                return _coin(value, sort, at)
            case inspect.Metadata():
                spelling = _SPELLINGS.get((kind.extra or {}).get("spelling", ""))
                inner = self.fitted(value, kind.type, at)
                return spelling(inner) if spelling else inner
            case inspect.StrType() if type(value) in (str, int):
                return str(value)
            case inspect.StructType() if isinstance(value, dict):
                return self.record(value, kind, at)
            case inspect.DictType() if isinstance(value, dict):
                # A partial table is laid over the entries that there are.
                if not self.partial:
                    _check_length(len(value), kind, at)
                return self.entries(value, lambda key: self.entry(key, kind, at), at)
            case inspect.UnionType():
                return self.one_of(value, kind, at)
            case inspect.ListType() if isinstance(value, list):
                _check_length(len(value), kind, at)
                return [self.fit(each, kind.item_type, at) for each in value]
            case inspect.BoolType() if type(value) in (bool, str):
                return yes_or_no(str(value), _name(at))
            case inspect.LiteralType():
                for allowed in kind.values:
                    if isinstance(value, str) and slug(str(allowed)) == slug(value):
                        return allowed
            case inspect.CustomType():
                return Moment.read(value).spelling
        raise Refusal(f"{_name(at)} must be {_wanted(kind)}, not {_shown(value)}.")

    def one_of(self, value: Any, kind: inspect.UnionType, at: KeyPath) -> Any:
        refusal = Refusal()
        for option in kind.types:
            if not isinstance(option, inspect.NoneType):
                try:
                    return self.fitted(value, option, at)
                except Refusal as failed:
                    refusal = failed
        raise refusal

    def record(self, value: dict[str, Any], kind: inspect.StructType, at: KeyPath) -> Any:
        known = {field.encode_name: field.type for field in kind.fields}

        def field(key: str) -> tuple[str, inspect.Type] | None:
            if (name := key if key in known else snake(key)) in known:
                return name, known[name]
            if len(self.issues) < MAX_ISSUES:
                cause = f"The key '{clip(key)}' is not one that gmscreen reads."
                self.issues.append(Issue((*at, key), f"{cause} {suggest(key, known)}"))
            return None

        first = len(self.issues)
        tidy = self.entries(value, field, at)
        if self.stored and len(self.issues) > first and self.refusals < MAX_ISSUES:
            from gmscreen.model.later_keys import later_keys

            for name in tidy.keys() & later_keys(kind.cls):
                if _is_foreign(tidy[name]):
                    self.pass_over(name, len(at), first)
                    del tidy[name]
        for each in kind.fields:
            if each.required and each.encode_name not in tidy and not self.partial:
                where = f"{_name(at)} needs" if at else "This file needs"
                message = f"{where} the key `{each.encode_name}`. Add it, as {_wanted(each.type)}."
                self.issues.append(Issue(at, message, fatal=True))
                # With none of its keys known, it may be a table of the GM's own.
                if at and value and not tidy:
                    self.refusals += 1
                    return _BAD
        return tidy

    def pass_over(self, name: str, depth: int, first: int) -> None:
        """Makes warnings of the errors under a key, as when it was unknown."""
        for place, issue in enumerate(self.issues[first:], first):
            if issue.fatal and issue.at[depth:] and snake(issue.at[depth]) == name:
                self.issues[place] = Issue(issue.at, f"{issue.message} `{name}` is ignored.")
                self.refusals -= 1

    def entry(
        self, key: str, kind: inspect.DictType, at: KeyPath
    ) -> tuple[str, inspect.Type] | None:
        tidy = self.fit(key, kind.key_type, (*at, key))
        if tidy == "":
            self.issues.append(Issue((*at, key), "This key needs a letter or a digit.", fatal=True))
        return None if tidy is _BAD else (str(tidy), kind.value_type)

    def entries(
        self,
        value: dict[str, Any],
        place: Callable[[str], tuple[str, inspect.Type] | None],
        at: KeyPath,
    ) -> dict[str, Any]:
        tidy: dict[str, Any] = {}
        for key, each in value.items():
            if found := place(key):
                if found[0] in tidy:
                    twice = f"'{clip(key)}' stands twice here, in two spellings. Remove one."
                    self.issues.append(Issue((*at, key), twice, fatal=True))
                tidy[found[0]] = self.fit(each, found[1], (*at, key))
        return tidy


def _is_foreign(tidy: object) -> bool:
    """Nothing in it fits. One that partly does is meant for gmscreen, and has a mistake."""
    parts = list(tidy.values()) if isinstance(tidy, dict) else tidy
    if isinstance(parts, list):
        return bool(parts) and all(each is _BAD for each in parts)
    return tidy is _BAD


def _check_length(count: int, kind: inspect.ListType | inspect.DictType, at: KeyPath) -> None:
    least, most = kind.min_length or 0, kind.max_length
    if count < least or (most is not None and count > most):
        limit = least if count < least else most
        bound = "" if least == most else "at least " if count < least else "at most "
        wanted = f"{bound}{limit} {'entry' if limit == 1 else 'entries'}"
        raise Refusal(f"{_name(at)} must have {wanted}, not {count}. Change it.")


def _number(value: Any, kind: inspect.IntType | inspect.FloatType, at: KeyPath) -> int | float:
    whole = isinstance(kind, inspect.IntType)
    if isinstance(value, str):
        with suppress(Refusal, ValueError):
            value = whole_number(value, "") if whole else float(value)
    if type(value) not in (int, float) or value != value or (whole and value % 1):
        # A key typed at the end of a file falls under the last heading.
        astray = at[1:] and snake(at[-1]) in ("name", "notes")
        cure = " Move it above the first [heading]." if astray else ""
        raise Refusal(f"{_name(at)} must be {_wanted(kind)}, not {_shown(value)}.{cure}")
    low = -MAX_NUMBER if kind.ge is None else kind.ge
    high = MAX_NUMBER if kind.le is None else kind.le
    if not low <= value <= high:
        limit = f"at least {low:,}" if value < low else f"at most {high:,}"
        raise Refusal(f"{_name(at)} must be {limit}. Change it.")
    return math.trunc(value) if whole else float(value)


def _coin(value: object, sort: str, at: KeyPath) -> int | float | str:
    if isinstance(value, str):
        with suppress(Refusal):
            return _coin(decimal_number(value, ""), sort, at)
        if sort == "loot" or (sort == "price" and re.match(r"\s*\.?\d", value)):
            return value.strip()
        cause = f"{_name(at)} must be a number, not {_shown(value)}."
        raise Refusal(f"{cause} Write it in the standard coin.")
    number = _number(value, inspect.FloatType(ge=None if sort in ("balance", "loot") else 0), at)
    kept: int | float = exact(number)
    if kept != number:
        raise Refusal(f"{_name(at)} can have {PLACES} digits after the point. Round it.")
    return kept


def _name(at: KeyPath) -> str:
    return f"`{clip('.'.join(at), 60)}`"


def _shown(value: object) -> str:
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    return f"'{clip(value)}'" if isinstance(value, str) else clip(str(value).lower())


def _wanted(kind: inspect.Type) -> str:
    match kind:
        case inspect.Metadata():
            return _wanted(kind.type)
        case inspect.UnionType():
            return _wanted(kind.types[0])
        case inspect.LiteralType():
            return listing((f'"{value}"' for value in kind.values), "or")
    return {
        inspect.IntType: "a whole number",
        inspect.FloatType: "a number",
        inspect.BoolType: "true or false",
        inspect.ListType: "a list, in [ ]",
        inspect.DictType: "a table of key = value",
        inspect.StructType: "a table, such as { key = value }",
    }.get(type(kind), "text in quotes")
