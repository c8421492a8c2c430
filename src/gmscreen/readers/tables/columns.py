"""Which columns of a grid hold rolls, and which results go with each."""

import re
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.readers.reading import Remark
from gmscreen.readers.tables.cells import result_of, words_of
from gmscreen.readers.tables.ranges import DICE, names_dice, ranges_in, without_dice
from gmscreen.readers.tables.table import Entry, Grid, Reference, Result, Row
from gmscreen.words import clip, slug

MAX_COLUMNS = 120
MAX_WEIGHT = 1000

_COUNT = r"#|no\.?|num\.?|number|qty\.?|quantity|count|amount|(?:no\.?|#|number) ?app\w*\.?|na"
_DETAIL = re.compile(
    rf"{_COUNT}|.*\b(?:effects?|desc\w*|notes?|details?|meaning|outcome|consequences?|text"
    r"|value|cost|price|worth|weight|slots|duration|range|damage|dmg|hd|ac|hp|xp|stats|page"
    r"|source|true|truth|special|properties|comments?|remarks?|results?|modifier|save)\W*(?:\(.*\))?",
    re.I,
)
_SELF_EXPLAINING = re.compile(r"|effects?|desc\w*|notes?|details?|text|results?|outcome", re.I)
_NOT_ROLLED = re.compile(r"damage|dmg|dam\.?|hd|hit dice|attacks?|stats", re.I)
_FIGURE = re.compile(rf"(?:{DICE}|[-+]?[\d,.–-]+) ?\S{{0,4}}", re.I)
_BLANK = re.compile(r"[-–—−.]*|n/a", re.I)
_BOUNDS = (("min", "max"), ("low", "high"), ("from", "to"), ("start", "end"))


class Column(Struct):
    header: str
    rows: list[Row]
    place: int
    words: list[str]
    ranges: list[list[tuple[int, int]]]

    @property
    def spans(self) -> list[tuple[int, int]]:
        return [span for each in self.ranges for span in each]

    @property
    def filled(self) -> list[str]:
        return [each for each in self.words if not _BLANK.fullmatch(each)]


class Series(Struct):
    """The entries of one table to be. `over` is the header of its rolls, if it has any."""

    entries: list[Entry]
    over: str
    header: str
    label: str
    numbered: bool
    remarks: list[Remark]


def series_in(grid: Grid) -> list[Series]:
    columns = _columns(grid)
    rolls: list[Column] = []
    groups: list[tuple[list[Column], list[Column]]] = []
    for column in columns:
        if _holds_rolls(column, rolls, columns):
            rolls.append(column)
            if not groups or (groups[-1][1] and groups[0][1][0].place > rolls[0].place):
                groups.append(([], []))
            groups[-1][0].append(column)
        else:
            groups = groups or [([], [])]
            groups[-1][1].append(column)
    found: list[Series] = []
    for keys, results in groups:
        sets = _result_sets(results)
        if not keys:
            found += [_series(None, together, "") for together in sets]
        elif len(keys) == 2 and len(sets) == 1 and keys[1].spans.count(keys[1].spans[0]) > 1:
            found += _nested(keys[0], _series(keys[1], sets[0], ""))
            continue
        for key in keys:
            label = (without_dice(key.header) or key.header) if len(keys) > 1 else ""
            for together in sets:
                _add(found, _series(key, together, label))
    if len({each.header for each in found}) > 1 or len(found) > len(rolls) > 0:
        for each in found:
            each.label = f"{each.header} {each.label}".strip()
    return [each for each in found if any(entry.result for entry in each.entries)]


def _columns(grid: Grid) -> list[Column]:
    rows = [row for row in grid.rows if any(cell.strip() for cell in row.cells)]
    width = max((len(row.cells) for row in rows), default=0)
    if not rows or width > MAX_COLUMNS:
        return []
    rows = [Row(row.line, row.cells + [""] * (width - len(row.cells))) for row in rows]
    has_header = grid.has_header and rows[0].line == grid.rows[0].line
    if not grid.is_list and _is_on_its_side(rows):
        line, has_header = rows[0].line, False
        rows = [Row(line, [row.cells[place] for row in rows]) for place in range(width)]
    top = [words_of(cell) for cell in rows[0].cells]
    if not grid.is_list and len(rows) > 1:
        below = [words_of(cell) for cell in rows[1].cells]
        led = next(filter(None, top), "")
        starts = any(ranges_in(b) and not ranges_in(a) for a, b in zip(top, below, strict=True))
        crossed = not top[0] and bool(ranges_in(below[0]))
        has_header = crossed or (not ranges_in(led) and (has_header or starts or names_dice(led)))
    headers, rows = (top, rows[1:]) if has_header else ([""] * len(top), rows)
    if has_header:  # A long table repeats its header on each page.
        rows = [row for row in rows if row.cells != grid.rows[0].cells]
    columns: list[Column] = []
    for place, header in enumerate(headers):
        words = [words_of(row.cells[place]) for row in rows]
        if columns and (slug(columns[-1].header), slug(header)) in _BOUNDS:
            pairs = zip(columns.pop().words, words, strict=True)
            header, words = "Roll", [f"{low}-{high or low}" for low, high in pairs]
        if any(words):
            columns.append(Column(header, rows, place, words, [ranges_in(w) for w in words]))
    return columns


def _is_on_its_side(rows: list[Row]) -> bool:
    if len(rows) < 2:
        return False
    first, *rest = (words_of(cell) for cell in rows[0].cells)
    spans = [ranges_in(each) for each in rest if each]
    if not spans or not all(spans) or ranges_in(words_of(rows[1].cells[0])):
        return False
    return len(spans) + bool(ranges_in(first)) > 1


def _holds_rolls(column: Column, earlier: list[Column], columns: list[Column]) -> bool:
    spans, readable = column.spans, sum(map(bool, column.ranges))
    if not spans or readable * 2 <= len(column.filled) * (not names_dice(column.header)):
        return False
    if len(columns) == 1:
        return False
    if names_dice(column.header):
        return True
    if column is columns[0]:
        return not (column.header and any(names_dice(each.header) for each in columns))
    if earlier and column.header == earlier[0].header and column is not columns[-1]:
        return len(set(spans)) == len(spans) and column.place > earlier[-1].place + 1
    in_step = all(one[1] + 1 == other[0] for one, other in pairwise(spans))
    return in_step and spans[0][0] == 1 and len(spans) > 1 and spans[-1][1] > len(spans)


def _result_sets(columns: list[Column]) -> list[list[Column]]:
    """Each column is a table of its own, unless it says more about the one to its left."""
    sets: list[list[Column]] = []
    if len(columns) > 1 and re.fullmatch(_COUNT, columns[0].header, re.I):
        columns = [columns[1], columns[0], *columns[2:]]
    for column in columns:
        if sets and _is_detail(column, sets[-1][0]):
            sets[-1].append(column)
        else:
            sets.append([column])
    return sets


def _is_detail(column: Column, first: Column) -> bool:
    def length(each: Column) -> float:
        return sum(map(len, each.filled)) / max(len(each.filled), 1)

    def figures(each: Column) -> bool:
        return all(len(cell) < 40 and _FIGURE.fullmatch(cell) for cell in each.filled)

    if not column.header:
        return True
    if ranges_in(column.header) or slug(re.sub(r"\d", "", column.header)) == slug(
        re.sub(r"\d", "", first.header)
    ):
        return False
    return bool(
        _DETAIL.fullmatch(column.header[:60])
        or (figures(column) and not figures(first))
        or length(column) > max(3 * length(first), 30)
    )


def _series(key: Column | None, results: list[Column], label: str) -> Series:
    first, entries, remarks = results[0], list[Entry](), []
    weights = None if key else _weights(results)
    if weights:
        results = results[:1]
        remarks.append(Remark(first.rows[0].line, "The weights are read as how often rows come."))
    for place, row in enumerate(first.rows):
        result = _result(results, place)
        if key is None:
            if result:
                last = entries[-1].high if entries else 0
                weight = weights[place] if weights else 1
                entries.append(Entry(row.line, last + 1, last + weight, result))
        elif key.ranges[place]:
            entries += [Entry(row.line, low, high, result) for low, high in key.ranges[place]]
        elif not _BLANK.fullmatch(key.words[place]):
            why = f"'{clip(key.words[place])}' is not a range, so its row is left out."
            remarks.append(Remark(row.line, f"{why} Write it like 7 or 2-6.", skipped=True))
        elif result and not label:
            why = f"'{clip(first.words[place])}' has no range, so its row is left out."
            remarks.append(Remark(row.line, f"{why} Give it one.", skipped=True))
    header = without_dice(first.header) if key is None else first.header
    return Series(entries, (key or first).header, header, label, key is not None, remarks)


def _nested(outer: Column, inner: Series) -> list[Series]:
    """The first die picks a group of rows, and the second starts again in each."""
    group, group_at = outer.filled[0], {}
    for row, words, spans in zip(outer.rows, outer.words, outer.ranges, strict=True):
        group = group_at[row.line] = words if spans else group
    groups: dict[str, list[Entry]] = {}
    for entry in inner.entries:
        groups.setdefault(group_at[entry.line], []).append(entry)
    return [replace(inner, entries=entries, header=each) for each, entries in groups.items()]


def _weights(results: list[Column]) -> list[int] | None:
    if len(results) != 2 or slug(results[1].header) not in ("weight", "frequency"):
        return None
    weights = [each[0][0] if each else 0 for each in results[1].ranges]
    return weights if all(0 < each <= MAX_WEIGHT for each in weights) else None


def _result(columns: list[Column], place: int) -> Result:
    parts: list[str | Reference] = []
    joint = ": "
    for column in columns:
        cell, header = column.rows[place].cells[column.place], column.header
        if not column.words[place] or (parts and _BLANK.fullmatch(column.words[place])):
            continue
        result = result_of(cell, rolls_dice=not _NOT_ROLLED.fullmatch(header))
        if not parts:
            parts += result
        elif re.fullmatch(_COUNT, header, re.I):
            parts += [" (", *result, ")"]
        else:
            label = "" if _SELF_EXPLAINING.fullmatch(header) else f"{header} "
            parts += [joint + label.replace("{", "(").replace("}", ")"), *result]
            joint = "; "
    return tuple(parts)


def _add(found: list[Series], new: Series) -> None:
    """A folded table goes on in the next columns, under the same headers or none."""
    lows = {entry.low for entry in new.entries}
    for old in found:
        alike = new.header in (old.header, "") and new.label == old.label
        shared = sum(entry.low in lows for entry in old.entries) if alike else 0
        if alike and new.numbered and shared * 2 < len(lows):
            old.entries += new.entries
            old.remarks += new.remarks
            return
    found.append(new)
