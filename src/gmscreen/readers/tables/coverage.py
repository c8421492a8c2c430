"""Gives every roll exactly one row, and reports the gaps and overlaps that it had to mend."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from itertools import pairwise

from gmscreen.model.spans import spell_span
from gmscreen.readers.reading import Remark
from gmscreen.readers.tables.ranges import OPEN, totals
from gmscreen.readers.tables.table import Entry, Result

MAX_ROWS = 2000
MAX_SHARING = 20
NO_ENTRY = "(no entry)"


def cover(entries: list[Entry], dice: str, name: str) -> tuple[dict[str, Result], list[Remark]]:
    """A gap gets a row that says so, and a roll that several rows claim gives them all."""
    line = entries[0].line
    if len(entries) > MAX_ROWS:
        why = f"{name} has more than {MAX_ROWS:,} rows. Split it into several tables."
        return {}, [Remark(line, why, skipped=True)]
    possible = totals(dice)
    ends = [end for each in entries for end in (each.low, each.high) if abs(end) != OPEN]
    lowest, highest = min(ends + possible[:1]), max(ends + possible[-1:])
    starting, stopping = defaultdict(list), defaultdict(list)
    for place, each in enumerate(entries):
        starting[max(each.low, lowest)].append(place)
        stopping[min(each.high, highest) + 1].append(place)
    rows: dict[str, Result] = {}
    remarks: list[Remark] = []
    current: set[int] = set()
    for low, beyond in pairwise(sorted({lowest, highest + 1, *starting, *stopping})):
        current = current.union(starting[low]).difference(stopping[low])
        sharing, span = [entries[place] for place in sorted(current)], spell_span(low, beyond - 1)
        if len(sharing) > MAX_SHARING:
            why = f"{name} has more than {MAX_SHARING} rows for {span}. Give each its own range."
            return {}, [Remark(line, why, skipped=True)]
        if sharing:
            line = sharing[-1].line
            results = [each.result for each in sharing if each.result]
            rows[span] = tuple(part for each in results for part in (" / ", *each))[1:]
            if len(sharing) > 1:
                why = f"{name} has an overlap: {len(sharing)} rows cover {span}, so it gives each."
                remarks.append(Remark(line, why))
        elif bisect_left(possible, low) == bisect_left(possible, beyond) and (
            0 < bisect_right(possible, low) < len(possible)
        ):
            continue  # As a d66 skips 17 to 20.
        if not rows.get(span):
            rows[span] = (NO_ENTRY,)
            why = f"{name} has a gap: nothing is given for {span}, so it says {NO_ENTRY}."
            remarks.append(Remark(line, why))
    for each in entries:
        if possible and (each.low > possible[-1] or each.high < possible[0]):
            why = f"{name} has rows that {dice} reaches only with a --bonus."
            return rows, [*remarks, Remark(each.line, why)]
    return rows, remarks
