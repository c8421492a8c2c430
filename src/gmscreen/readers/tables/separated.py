"""Tables as a spreadsheet saves them, with commas, semicolons or tabs."""

import csv
import io
import re
from collections import Counter

from gmscreen.readers.tables.ranges import dice_in, names_dice, ranges_in
from gmscreen.readers.tables.table import Grid, Row

SEPARATORS = "\t;,"
_SAMPLE = 20_000
_MARKDOWN = re.compile(r"^\|.*\|$|\S\n\n+#{1,6} ", re.M)


def grids_in(text: str) -> list[Grid]:
    """Nothing, if the text is not of this kind."""
    sample = text[:_SAMPLE]
    if _MARKDOWN.search(sample):
        return []
    best = max(SEPARATORS, key=lambda each: _likeness(sample, each))
    if not _likeness(sample, best)[0]:
        return []
    grids = [Grid(rows=[])]
    rows = _rows(text, best)
    for row, following in zip(rows, [*rows[1:], None], strict=True):
        filled, grid = [cell for cell in row.cells if cell], grids[-1]
        heads = following is not None and _is_header(following)
        if len(filled) == 1 and not ranges_in(filled[0]) and (heads or not grid.rows):
            if grid.rows:
                grids.append(grid := Grid(rows=[]))
            words = filled[0].lstrip("# ")
            grid.caption, grid.lead = grid.caption or words, words * bool(grid.caption)
            continue
        if grid.rows and _is_header(row) and following and _starts_a_table(grid, following):
            grids.append(grid := Grid(rows=[]))
        grid.has_header |= not grid.rows and not any(map(ranges_in, filled[:1]))
        grid.rows.append(row)
    return [grid for grid in grids if len(grid.rows) > 1]


def _starts_a_table(grid: Grid, following: Row) -> bool:
    """Dice in the first column may also be a count, where the rolls are in another."""
    rolls_first = ranges_in(grid.rows[-1].cells[0]) and ranges_in(following.cells[0])
    return bool(rolls_first) and (
        names_dice(grid.rows[0].cells[0]) or not any(map(names_dice, grid.rows[0].cells))
    )


def _is_header(row: Row) -> bool:
    first, *rest = [cell for cell in row.cells if cell]
    return bool(rest) and bool(re.fullmatch(r"(?i)(?:dice: ?)?\d*d[\d%]+|roll", first))


def _rows(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            tidy = [_unguarded(" ".join(cell.split())) for cell in cells]
            if any(tidy) and not (line == 1 and tidy[0].lower().startswith("sep=")):
                rows.append(Row(line, tidy))
            line = reader.line_num + 1
    except csv.Error:
        return []
    return rows


def _unguarded(cell: str) -> str:
    """People type `'1-3` or `="1-3"`, so that a spreadsheet won't make a date of it."""
    found = re.fullmatch(r"""'([-\d][-–\d]*)|="(.*)\"""", cell)
    return (found[1] or found[2]) if found else cell


def _likeness(sample: str, separator: str) -> tuple[bool, int, int]:
    """Whether it parts the text into a table, then how many ranges and even rows that gives."""
    rows = [row.cells for row in _rows(sample, separator)]
    parted = [cells for cells in rows if len(cells) > 1]
    if len(parted) < 2 or len(parted) * 2 < len(rows):
        return False, 0, 0
    ranged = sum(any(map(ranges_in, cells[:3])) and not _is_item(cells[0]) for cells in parted)
    even = Counter(map(len, parted)).most_common(1)[0][1]
    # In prose a space follows a comma.
    tight = not re.search(f"{separator} ", sample.partition("\n")[0])
    headed = any(names_dice(cells[0]) and len(cells[0]) < 12 for cells in parted[:3])
    plain = even == len(parted) and tight and not any(_is_item(cells[0]) for cells in parted)
    return ranged * 2 >= len(parted) or plain or (headed and tight), ranged, even


def _is_item(cell: str) -> bool:
    """`1. Rats, 2, hungry` is a line of a list."""
    return bool(re.match(r"[-*+] |[\d–-]+[.):]? +[^\d\s–-]", cell)) and not (
        ranges_in(cell) or dice_in(cell[:4])
    )
