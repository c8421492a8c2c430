"""Loads a game's rules, with the campaign's house rules laid over them."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from gmscreen import bundled
from gmscreen.dice.notation import die_of
from gmscreen.model.normalise import MAX_ISSUES, build, normalise
from gmscreen.model.record import Issue, KeyPath
from gmscreen.model.settings import EDITION
from gmscreen.model.spans import bounds, is_span, validate_spans
from gmscreen.play.rule_system import RuleSystem
from gmscreen.play.rulebook import Rulebook
from gmscreen.store.cache import Cache, stamps
from gmscreen.store.document import Document, Problem
from gmscreen.store.editions import set_back
from gmscreen.store.toml.merge import differing
from gmscreen.store.toml.render import Table
from gmscreen.store.toml.rewrite import loads
from gmscreen.words import listing

System = RuleSystem[Any, Any]

_SET_ASIDE = "The whole file is set aside."


def load_system(
    kind: type[System], house: Document, edition: int, kept: Cache | None = None
) -> tuple[System, tuple[Problem, ...]]:
    """House rules with a fatal issue are set aside whole: half of them might be worse than none."""
    book, origins = _recalled(kind, edition, kept) if kept else book_data(kind, edition)
    issues: list[Issue] = []
    if house.record:
        changes, issues = normalise(house.record, kind.rules_type, partial=True, stored=True)
        if not _fatal(issues):
            merged = lay_over(book, changes)
            issues = [
                *_validate_table(book, merged, ()),
                *normalise(_touched(merged, changes), kind.rules_type)[1],
                *issues,
            ]
            issues += islice(_near_misses(book, changes, ()), MAX_ISSUES)
        if not _fatal(issues):
            changed = frozenset(differing(book, merged))
            system = kind(Rulebook(build(merged, kind.rules_type), origins, changed))
            issues += [
                Issue(issue.at, issue.message, fatal=True) for issue in system.validate_rules()
            ]
            if not _fatal(issues):
                return system, house.locate(issues)
    plain_rules = Rulebook(build(book, kind.rules_type), origins, frozenset())
    problems = house.problems + house.locate(sorted(issues, key=lambda issue: not issue.fatal))
    return kind(plain_rules), tuple(
        replace(each, message=f"{each.message} {_SET_ASIDE}") if each.fatal else each
        for each in problems
    )


def _recalled(kind: type[System], edition: int, kept: Cache) -> tuple[Table, Table]:
    folders = filter(Path.is_dir, (bundled.RULES / "common", kind.rules_folder))
    source = edition, [[*stamps(folder, ".toml")] for folder in folders]
    return kept.recall("rules", source, tuple[Table, Table], lambda: book_data(kind, edition))


@cache
def book_data(kind: type[System], edition: int) -> tuple[Table, Table]:
    """The common rules and the game's own as one table, and the grades of its keys."""
    data: Table = {}
    folders = bundled.RULES / "common", kind.rules_folder
    for folder in folders:
        for file in sorted(folder.glob("*.toml")):
            data = lay_over(data, loads(file.read_text("utf-8")))
    for folder in folders if edition < EDITION else ():
        data = lay_over(*set_back(data, folder, edition))
    return data, data.pop("origins", {})


def lay_over(under: Table, over: Table) -> Table:
    """Tables merge key by key. A new range of results displaces the rows that it overlaps.

    Rows that come with their own dice are another table, and keep nothing of the old one.
    """
    merged = dict(under)
    if "dice" in over and "rows" in over:
        merged.pop("rows", None)
    if _is_ranged(under) and _is_ranged(over):
        spans = [bounds(span) for span in over]
        merged = {
            span: row
            for span, row in under.items()
            if span in over
            or not any(low <= bounds(span)[1] and bounds(span)[0] <= high for low, high in spans)
        }
    for key, value in over.items():
        both = isinstance(value, dict) and isinstance(merged.get(key), dict)
        merged[key] = lay_over(merged[key], value) if both else value
    return merged


def _touched(merged: Table, changes: Table) -> Table:
    """The rules less the monsters and wares that no house rule names, which are slow to check."""
    return merged | {
        table: {key: merged[table][key] for key in changes.get(table, ())}
        for table in ("monsters", "weapons", "armour", "gear")
    }


def _is_ranged(table: object) -> bool:
    return isinstance(table, dict) and bool(table) and all(map(is_span, table))


def _fatal(issues: list[Issue]) -> bool:
    return any(issue.fatal for issue in issues)


def _validate_table(book: Table, merged: Table, at: KeyPath) -> Iterator[Issue]:
    """A table must cover its own dice, or with none, all that the book's table covered."""
    for key, value in merged.items():
        before = book.get(key) or {}
        dice = merged.get("dice") if key == "rows" else None
        if _is_ranged(value) and (value != before or dice != book.get("dice")):
            ends = [end for span in before for end in bounds(span)]
            if not dice and ends:
                dice = f"{die_of(max(ends) - min(ends) + 1)}{min(ends) - 1:+}"
            yield from validate_spans(value, (*at, key), dice)
        elif isinstance(value, dict) and isinstance(before, dict) and value != before:
            yield from _validate_table(before, value, (*at, key))


def _near_misses(book: Table, changes: Table, at: KeyPath) -> Iterator[Issue]:
    """`[races.humna]` is legal, as a new race, but is more likely a slip."""
    unused = [known for known in book if known not in changes]
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(book.get(key), dict):
            yield from _near_misses(book[key], value, (*at, key))
        elif (
            key not in book
            and not is_span(key)
            and not (isinstance(value, dict) and "name" in value)
        ):
            from difflib import get_close_matches

            if near := get_close_matches(key, unused, n=2, cutoff=0.8):
                cure = " If it is meant to be new, give it a `name`." * isinstance(value, dict)
                yield Issue(
                    (*at, key), f"'{key}' is a new entry. Did you mean {listing(near, 'or')}?{cure}"
                )
