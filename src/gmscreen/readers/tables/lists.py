"""Lists with bullets or numbers, and the plain numbered lines that a PDF gives."""

import re
from itertools import pairwise

from msgspec import Struct

from gmscreen.readers.tables.ranges import RANGE, dice_in, ranges_in
from gmscreen.readers.tables.table import Grid, Row

MAX_WRAPPED_LINES = 12
# From 16 to 21 on a d66 is the longest step that a table takes.
MAX_STEP = 5

_BULLET = re.compile(r"[-*+•●▪◦–]\s+(?:\[[ xX]\] )?(?=\S)")
_NUMBERED = re.compile(
    rf"[*_]{{0,2}}\(?(?P<range>{RANGE})[*_]{{0,2}}"
    r"(?P<mark>[.):](?!\d)|\s[-–—=](?=\s)|(?=\s))(?:[*_]{1,2}(?=\s))?\s*(?=\S)",
    re.I,
)
_DASHED = re.compile(r"\s*(\d{1,3}) ([-–—]) ")
_ENDS_A_LIST = re.compile(r"#{1,6}\s|\||\^[\w-]+$|```|:::|[-*_=]{3,}$")


class Item(Struct):
    line: int
    indent: int
    mark: str
    roll: str
    text: str

    @property
    def span(self) -> tuple[int, int]:
        spans = ranges_in(self.roll)
        return spans[0][0], spans[-1][1]


def list_at(lines: list[str], start: int) -> Grid | None:
    if not (first := _item_among(lines, start)):
        return None
    items, end, at = [first], start + 1, start + 1
    wrapped: list[str] = []
    while at < len(lines) and len(wrapped) <= MAX_WRAPPED_LINES:
        line, item = lines[at].strip(), _item_among(lines, at)
        nested = _indent(lines[at]) > first.indent + 1
        if _ENDS_A_LIST.match(line) or (item and item.roll and nested and not first.roll):
            break
        if item and _follows(item, items, nested=nested):
            items[-1].text = " ".join([items[-1].text, *wrapped])
            items.append(item)
            wrapped, end = [], at + 1
        elif item and not nested and (item.mark or item.span[0] == 1):
            break
        elif line and not wrapped and (nested or (at == end and _runs_on(line, items[-1]))):
            more = f"; {item.text}" if item and not item.roll else f" {line}"
            items[-1].text += more.removeprefix(";" * items[-1].text.endswith((":", ".")))
            end = at + 1
        elif line and at > end + len(wrapped):
            break
        elif line:
            wrapped.append(line)  # It belongs to the list only if another item comes.
        at += 1
    if wrapped and wrapped[-1].endswith((".", ")")) and _ends_midway(items):
        items[-1].text = " ".join([items[-1].text, *wrapped])
        end += len(wrapped)
    rows = _rows(items) if len(items) > 1 else [Row(first.line, [first.text])]
    if len(items) == 1 and first.roll and not first.mark:
        return None  # A line that happens to begin with a number.
    return Grid(rows=rows, is_list=True, last_line=end)


def _indent(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip())].expandtabs(4))


def _item_among(lines: list[str], at: int) -> Item | None:
    """Next to `2 - smoke`, `1 - 3 dead rats` is the first row, and no range."""
    item = _item(lines[at], at)
    if item and not item.mark and (own := _DASHED.match(lines[at])):
        near = (_DASHED.match(line) for line in lines[max(at - 2, 0) : at + 3])
        if any(other and abs(int(other[1]) - int(own[1])) == 1 for other in near):
            return Item(item.line, item.indent, own[2], own[1], lines[at][own.end() :])
    return item


def _item(line: str, at: int) -> Item | None:
    text = line.strip()
    if bullet := _BULLET.match(text):
        return Item(at + 1, _indent(line), "-", "", text[bullet.end() :])
    if (found := _NUMBERED.match(text)) and ranges_in(found["range"]):
        rest = text[found.end() :]
        if text.startswith("**") and found[0].count("**") == 1:
            rest = f"**{rest}"
        return Item(at + 1, _indent(line), found["mark"].strip(), found["range"], rest)
    return None


def _runs_on(line: str, item: Item) -> bool:
    titled = line[0] == "d" and dice_in(line[:5])
    return (line[0].islower() and not titled) or item.text.endswith((",", " and", " of", " the"))


def _ends_midway(items: list[Item]) -> bool:
    """Whether the items are sentences, and the last one is not finished."""
    *whole, last = (each.text.endswith((".", "!", "?", ")")) for each in items)
    return bool(whole) and all(whole) and not last


def _follows(item: Item, items: list[Item], *, nested: bool) -> bool:
    first, last = items[0], items[-1]
    if not first.roll or not item.roll:
        return first.roll == item.roll and not nested and item.indent >= first.indent - 1
    (low, high), step = item.span, item.span[0] - last.span[1]
    if nested and step != 1:
        return False
    if item.mark != first.mark and step != 1:
        return False
    if item.roll == first.roll == last.roll:
        return item.mark == "."  # Markdown lets every item be `1.`
    if low == 0 or last.span[0] == 100:
        return last.span[1] in (9, 100) and low <= 1 and (low == 0 or len(items) == 1)
    return low > first.span[0] and (
        bool(item.mark) or low < high or (low >= last.span[0] and step <= MAX_STEP)
    )


def _rows(items: list[Item]) -> list[Row]:
    if not items[0].roll:
        inner = [found for each in items if (found := _item(each.text, each.line - 1))]
        if len(inner) < len(items) or not all(each.roll for each in inner) or not _count_up(inner):
            return [Row(each.line, [each.text]) for each in items]
        items = inner
    if all(each.roll == items[0].roll for each in items):
        return [Row(each.line, [str(at), each.text]) for at, each in enumerate(items, 1)]
    rows = [Row(each.line, [each.roll, *re.split(r"\t+| {2,}", each.text)]) for each in items]
    if items[0].mark or len({len(row.cells) for row in rows}) > 1:
        rows = [Row(each.line, [each.roll, each.text]) for each in items]
    return rows if items[0].mark or len(rows[0].cells) > 2 else _unfolded(rows, items[-1].span[1])


def _count_up(items: list[Item]) -> bool:
    """`- 1-3: rats` has a roll, but `- 3 rats` among other numbers has none."""
    steps = [other.span[0] - one.span[1] for one, other in pairwise(items)]
    return all(each.mark for each in items) or steps.count(1) * 4 >= len(steps) * 3


def _unfolded(rows: list[Row], highest: int) -> list[Row]:
    """`1 Ash 6 Elm`, where a PDF has lost the space between the columns."""
    whole, last = list[Row](), rows
    while len(whole) < 10 * len(rows) and len(rows) > 2:
        left, right = [], []
        for row in last:
            found = re.search(rf" (0?{highest + 1}(?:[-–]\d{{1,3}})?) (?=\S)", row.cells[1])
            if not found or not (spans := ranges_in(found[1])):
                return whole + last
            highest = spans[0][1]
            left.append(Row(row.line, [row.cells[0], row.cells[1][: found.start()]]))
            right.append(Row(row.line, [found[1], row.cells[1][found.end() :]]))
        whole, last = whole + left, right
    return whole + last
