"""Tables whose rows are keyed by a range of results, such as `2-6`."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import TypeVar

from gmscreen.dice.notation import with_every_face
from gmscreen.dice.odds import ways_to_roll
from gmscreen.errors import Refusal
from gmscreen.model.record import Issue, KeyPath
from gmscreen.patterns import lazy_pattern
from gmscreen.words import clip

Row = TypeVar("Row")

_SPAN = lazy_pattern(r"\s*(-?\d{1,9})\s*(?:(?:[-–—−_]|\.\.|to)\s*(-?\d{1,9}))?\s*", re.I)


@lru_cache(maxsize=4096)
def bounds(span: str) -> tuple[int, int]:
    if found := _SPAN.fullmatch(span):
        # Percentile tables print 100 as 00, and 1,000 as 000.
        ends = found[1], found[2] or found[1]
        low, high = (10 ** len(end) if end in ("00", "000", "0000") else int(end) for end in ends)
        if low <= high:
            return low, high
    raise Refusal(
        f"'{clip(span)}' is not a range. Write it like 7 or 2-6, low number first.", about=span
    )


def spell_span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}-{high}"


def span_for(rows: Iterable[str], result: int) -> str:
    """The row that a result falls in. Past either end, the end row."""
    return _nearest(tuple(rows), result)


@lru_cache(maxsize=1024)
def _nearest(rows: tuple[str, ...], result: int) -> str:
    return min(rows, key=lambda span: max(bounds(span)[0] - result, result - bounds(span)[1]))


def row_for(rows: Mapping[str, Row], result: int) -> Row:
    return rows[span_for(rows, result)]


def dice_for(rows: Iterable[str], dice: str) -> str:
    """A d66 table with a row for each of 1 to 66 is rolled on a die that has them all."""
    plain = with_every_face(dice)
    return dice if plain == dice or any(_issues(rows, (), plain, sparse=False)) else plain


def validate_spans(rows: Iterable[str], at: KeyPath, dice: str | None = None) -> Iterator[Issue]:
    """Gaps and overlaps, and any result of `dice` that no row covers."""
    return _issues(rows, at, dice and dice_for(rows, dice), sparse=True)


# Outside games may import it by its first name.
span_flaws = validate_spans


def _issues(rows: Iterable[str], at: KeyPath, dice: str | None, *, sparse: bool) -> Iterator[Issue]:
    """With `sparse`, results that the dice skip, as a d66 skips 17 to 20, need no row."""
    spans = sorted(rows, key=bounds)
    if not spans:
        yield Issue(at, 'This table has no rows. Add some, like 1-3 = "...".', fatal=True)
        return
    low, high = bounds(spans[0])[0], bounds(spans[-1])[1]
    totals: list[int] = []
    if dice:
        try:
            totals = list(ways_to_roll(dice))
            low, high = totals[0], totals[-1]
        except Refusal as refusal:
            yield Issue(at, str(refusal), fatal=True)
    covered, before = min(low, bounds(spans[0])[0]) - 1, spans[0]
    for span in spans:
        start, end = bounds(span)
        if start > covered + 1:
            following = bisect_right(totals, covered)
            skipped = sparse and 0 < following < len(totals) and totals[following] >= start
            if not skipped:
                yield _gap((*at, span), covered + 1, start - 1)
        elif start <= covered:
            yield Issue((*at, span), f"Row {span} overlaps row {before}. Narrow one.", fatal=True)
        covered, before = max(covered, end), span
    if covered < high:
        yield _gap((*at, before), covered + 1, high)


def _gap(at: KeyPath, low: int, high: int) -> Issue:
    cure = f"Add a row for it, or widen row {at[-1]}."
    return Issue(at, f"The table has a gap: no row covers {spell_span(low, high)}. {cure}", True)


def is_span(key: str) -> bool:
    return bool(_SPAN.fullmatch(key))
