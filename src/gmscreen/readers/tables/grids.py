"""Grids into tables: whether each is a random table at all, its dice, and its name."""

import re
from collections import Counter

from msgspec.structs import replace

from gmscreen.model.spans import spell_span
from gmscreen.readers.reading import Found, Reading, Remark
from gmscreen.readers.tables.columns import MAX_COLUMNS, Series, series_in
from gmscreen.readers.tables.coverage import cover
from gmscreen.readers.tables.ranges import (
    OPEN,
    dice_in,
    implied_dice,
    names_dice,
    ranges_in,
    totals,
    without_dice,
)
from gmscreen.readers.tables.table import Entry, Grid, Reference, Table
from gmscreen.words import MAX_NAME, clip, listing, slug, title

_SAYS_NOTHING = re.compile(r"|results?|heading|type|text|entry|outcome|effect|description", re.I)
_JUST_COUNTS = re.compile(r"|#|no\.?|n|num(?:ber)?|results?|score|total|chance", re.I)
_CHANCE = re.compile(r"\d(?: or \d| or less)?[- ](?:in|on)[- ](?:an? )?\d*d?\d+|\bon an? \d", re.I)
_ASKS_FOR_A_ROLL = re.compile(r"\b(?:roll|throw|table)|\(\d*d[\d%]+\)|:$", re.I)
_ROOM = re.compile(r"[A-Z][A-Z' ’-]{2,60}[:.] \S")
_EXPLAINED = re.compile(r"\*\*[^*]{1,200}(?::\*\*|\*\*:)")
_CONTENTS = re.compile(r"\[[^\]]{1,200}\]\(#|\[\[#")
_NAMES_TABLES = re.compile(r"\b(?:table indicated|indicated table|sub-?table|roll on)\b", re.I)


def tables_in(grids: list[Grid], name: str, *, strict: bool) -> Reading[Table]:
    read = [(grid, series_in(grid)) for grid in grids if not _is_contents(grid)]
    diced = [any(_has_dice(grid, each) for each in series) for grid, series in read]
    any_diced = any(diced)
    under = Counter(
        grid.headings for (grid, _), has in zip(read, diced, strict=True) if has or not any_diced
    )
    found: list[Found[Table]] = []
    remarks: list[Remark] = []
    for (grid, series), has_dice in zip(read, diced, strict=True):
        line = grid.rows[0].line
        if strict and not has_dice:
            continue
        if not series:
            why = f"This table has no results, or more than {MAX_COLUMNS} columns."
            remarks.append(Remark(line, why, skipped=True))
        elif not has_dice and any_diced and _is_doubtful(grid, series):
            what = "list" if grid.is_list else "table"
            cure = "To roll on it, put dice such as (d6) in a heading above it."
            remarks.append(Remark(line, f"This {what} has no dice. {cure}", skipped=True))
        else:
            own = _title(grid, series, shares_heading=under[grid.headings] > 1)
            reading = _tables(grid, series, own or name)
            found += reading.found
            remarks += reading.remarks
    return Reading(_told_apart(found), list(dict.fromkeys(remarks)))


def _is_contents(grid: Grid) -> bool:
    if not grid.is_list or dice_in(" ".join((grid.caption, *grid.headings[-1:]))):
        return False
    return all(len(row.cells) == 1 and _CONTENTS.match(row.cells[0]) for row in grid.rows)


def _has_dice(grid: Grid, series: Series) -> bool:
    return (series.numbered and names_dice(series.over)) or bool(_stated_dice(grid, series))


def _is_doubtful(grid: Grid, series: list[Series]) -> bool:
    """Steps of a rule, or a table of prices, in a file that gives its random tables dice."""
    if grid.anchor:
        return False
    ranged = any(entry.low < entry.high for entry in series[0].entries)
    if not grid.is_list:
        lone = all(len(row.cells) == 1 for row in grid.rows)
        rolled = _JUST_COUNTS.fullmatch(series[0].over) or (ranged and len(series) > 1)
        return not lone and not (series[0].numbered and rolled)
    explained = sum(bool(_EXPLAINED.match(row.cells[-1])) for row in grid.rows)
    return not ranged and explained * 2 > len(grid.rows)


def _stated_dice(grid: Grid, series: Series) -> str:
    """The further away that dice are named, the better they must fit the rows."""
    if series.numbered and (own := dice_in(series.over)):
        return own[0]
    labelled = not (names_dice(series.over) or _JUST_COUNTS.fullmatch(series.over))
    if series.numbered and labelled and all(each.low == each.high for each in series.entries):
        return ""  # Its numbers are levels, rooms or the like.
    texts = [str(entry.result[0]) for entry in series.entries if entry.result]
    rooms = sum(bool(_ROOM.match(text)) for text in texts) * 2 > len(texts)
    # Under `Axe (d8)` and a paragraph about it, bullets are no table.
    apart = grid.is_list and not series.numbered and grid.lead and not grid.lead.endswith(":")
    titles = [series.over, series.header, grid.caption, *([] if apart else grid.headings[-1:])]
    near = [dice for words in titles if not _CHANCE.search(words) for dice in dice_in(words)]
    sentences = reversed(re.split(r"(?<=[.!?]) ", grid.lead[-400:]))
    asking = [each for each in sentences if _ASKS_FOR_A_ROLL.search(each)]
    # Only dice that are named right above it make a table of what has no numbers.
    further = [*asking, *reversed(grid.headings[:-1])] if series.numbered else asking[:1]
    if not series.numbered and not grid.lead.endswith(":"):
        further = []
    far = [dice for words in further if not _CHANCE.search(words) for dice in dice_in(words)]
    for dice in near + far * (not rooms):
        if _fits(dice, series):
            return dice
    if near and series.numbered and not rooms:
        # With a row missing or one too many, they are still its dice.
        highest = max(entry.low for entry in series.entries)
        if totals(near[0])[-1] / 2 < highest <= totals(near[0])[-1] + 2:
            return near[0]
    return ""


def _fits(dice: str, series: Series) -> bool:
    possible, entries = totals(dice), _wrapped(series.entries, dice)
    low, high = min(each.low for each in entries), max(each.high for each in entries)
    if _counts_rows(series) and len(entries) == len(possible):
        return True
    return low in (possible[0], -OPEN, possible[0] - 1) and high in (
        possible[-1],
        OPEN,
        possible[-1] - (low == 0),
    )


def _counts_rows(series: Series) -> bool:
    """Whether the numbers are only 1, 2, 3 and so on, as in any list."""
    return all(each.low == each.high == at for at, each in enumerate(series.entries, 1))


def _wrapped(entries: list[Entry], dice: str) -> list[Entry]:
    """A last row of 0 is the 10 of a d10, and a first row of 00 is the 0 of 00 to 99."""
    first, last = entries[0], entries[-1]
    if len(entries) > 1 and last.high == 0 and entries[-2].high == 9:
        return [*entries[:-1], replace(last, low=10, high=10)]
    if not dice and first.low == 100 and last.high == 99:
        return [replace(first, low=0, high=0), *entries[1:]]
    return entries


def _subject(series: list[Series]) -> str:
    header = without_dice(series[0].header) if len({s.header for s in series}) == 1 else ""
    return "" if _SAYS_NOTHING.fullmatch(header) else header


def _title(grid: Grid, series: list[Series], *, shares_heading: bool) -> str:
    heading = without_dice(grid.headings[-1]) if grid.headings else ""
    beside_dice = without_dice(series[0].over) if dice_in(series[0].over) else ""
    anchor = title(grid.anchor) if grid.anchor else ""
    choices = [_subject(series), anchor, heading] if shares_heading else [heading, anchor]
    if len(series) == 1:
        choices.insert(1, beside_dice)
    return next(filter(None, (without_dice(grid.caption), *choices)), "")


def _tables(grid: Grid, series: list[Series], own_title: str) -> Reading[Table]:
    line = grid.rows[0].line
    blank = Table(
        rows={},
        title=own_title,
        subject=_subject(series),
        heading=grid.headings[-1] if grid.headings else "",
        anchors=(f"^{grid.anchor}",) if grid.anchor else (),
        last_line=max(grid.last_line, grid.rows[-1].line),
    )
    found: list[Found[Table]] = []
    remarks: list[Remark] = []
    across = [ranges_in(each.header) for each in series]
    crossed = len(series) > 1 and all(across)
    for each in series:
        table = replace(blank, column=each.label if len(series) > 1 else "")
        if crossed:
            table = replace(table, anchors=(f"^{line} {each.label}",))
        entries, dice, guesses = _with_dice(grid, each, table.name)
        if _NAMES_TABLES.search(f"{table.heading} {grid.caption} {each.header}"):
            entries = [_naming_tables(entry) for entry in entries]
        rows, mended = cover(entries, dice, table.name)
        remarks += each.remarks + guesses + mended
        if rows:
            found.append(Found(line, replace(table, rows=rows, dice=dice or None)))
    if crossed:
        # One die picks the column, and another the row.
        entries = [
            Entry(line, low, high, (Reference(each.label, (f"^{line} {each.label}",), True),))
            for each, spans in zip(series, across, strict=True)
            for low, high in spans
        ]
        dice = implied_dice([(entry.low, entry.high) for entry in entries])
        rows, mended = cover(entries, dice, blank.name)
        found += [Found(line, replace(blank, rows=rows, dice=dice or None))] * bool(rows)
        remarks += mended
    elif len({each.header for each in series}) > 1:
        headers = listing([clip(each.header) for each in series], most=4)
        remarks.append(Remark(line, f"The columns {headers} are read as a table each."))
    return Reading(found, remarks)


def _with_dice(grid: Grid, series: Series, name: str) -> tuple[list[Entry], str, list[Remark]]:
    dice = _stated_dice(grid, series)
    entries, possible = _wrapped(series.entries, dice), totals(dice)
    spans = [(each.low, each.high) for each in entries]
    if dice and _counts_rows(series) and len(entries) == len(possible):
        pairs = zip(entries, possible, strict=True)
        return [replace(each, low=total, high=total) for each, total in pairs], dice, []
    if dice and (min(spans)[0], max(spans)[1]) == (0, possible[-1] - 1):
        return entries, f"{dice}-1", []
    if dice or not series.numbered:
        return entries, dice, []
    dice = implied_dice(spans)
    if dice.startswith("1d"):
        return entries, dice, []
    ends = [end for span in spans for end in span if abs(end) != OPEN]
    how = f"it is rolled on {dice}" if dice else "each number is as likely as the next"
    why = f"{name} names no dice. Its rows run {spell_span(min(ends), max(ends))}, so {how}."
    return entries, dice, [Remark(entries[0].line, why)]


def _naming_tables(entry: Entry) -> Entry:
    """Under "roll on the table indicated", a result such as `Tool or Trinket` names two."""
    match entry.result:
        case (str(words),) if "{" not in words:
            pieces = re.split(r"( or | and |, )", words)
            parts = (p if at % 2 else Reference(p, (p,), True) for at, p in enumerate(pieces))
            return replace(entry, result=tuple(parts))
    return entry


def _told_apart(found: list[Found[Table]]) -> list[Found[Table]]:
    seen: Counter[str] = Counter()
    apart = []
    for each in found:
        table = each.thing
        seen[key := slug(table.name)] += 1
        if seen[key] > 1 and table.column:
            table = replace(table, column=f"{clip(table.column, 30)} {seen[key]}")
        elif seen[key] > 1 and table.title:
            table = replace(table, title=f"{clip(table.title, MAX_NAME - 6)} {seen[key]}")
        apart.append(Found(each.line, table))
    return apart
