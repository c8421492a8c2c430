"""The largest type in which a sheet fits one page.

A file to print has no script to measure itself, so this estimates what print.css will do, in ems,
and errs on the tall side.
"""

from collections.abc import Iterator
from math import ceil

from gmscreen.reports.players_sheet import Block, PlayersSheet, Row
from gmscreen.web.rendering import is_tiled

# Points of type and columns, the best first.
_LAYOUTS = ((11.5, 2), (10.5, 2), *((half / 2, 3) for half in range(21, 14, -1)), (7, 4), (6.5, 4))
# In points: A4's width and Letter's height, less the margins and the masthead.
_WIDTH, _HEIGHT = 533, 645
_LETTER, _LINE, _NOTE, _GAP, _HEADING = 0.52, 1.3, 0.85, 1.6, 2.8
# A block of more rows than this may go on in the next column.
LONG, BLANK_ROWS = 6, 4


def layout(sheet: PlayersSheet) -> tuple[float, int]:
    return next((each for each in _LAYOUTS if _fits(sheet, *each)), _LAYOUTS[-1])


def _fits(sheet: PlayersSheet, points: float, columns: int) -> bool:
    across = _WIDTH / points
    chips = sum(len(each) + 16 for each in (*sheet.conditions, *sheet.pending)) * _LETTER
    pools = 8.5 * ceil((6 * len(sheet.pools) + 5 * len(sheet.tallies)) / across)
    room = _HEIGHT / points - pools - 2.2 * ceil(chips / across) - 1
    gear = Block("", (*sheet.gear, *[Row("", "")] * BLANK_ROWS))
    used, filled = 1, 0.0
    for block in (*sheet.blocks, gear):
        for height in _pieces(block, (across + _GAP) / columns - _GAP):
            used, filled = (used + 1, height) if filled + height > room else (used, filled + height)
    return used <= columns


def _pieces(block: Block, width: float) -> Iterator[float]:
    """The height of each piece that stays in one column."""
    if is_tiled(block):
        lines = ceil(len(block.rows) / 4) + (len(block.rows) == 4 and width < 15)
        wraps = any(len(row.label) * _LETTER * 0.8 > width / 4 - 0.7 for row in block.rows)
        yield _HEADING + lines * (3.8 + wraps)
        return
    rows = [_height(row, width / _LETTER) for row in block.rows]
    together = 3 if len(rows) > LONG else len(rows)
    yield _HEADING + sum(rows[:together])
    yield from rows[together:]


def _height(row: Row, letters: float) -> float:
    beside = len(row.label + row.text) + 2 <= letters
    lines = 1 if beside else ceil(len(row.label) / letters) + ceil(len(row.text) / letters)
    return 0.5 + _LINE * (lines + _NOTE * ceil(len(row.note) * _NOTE / letters))
