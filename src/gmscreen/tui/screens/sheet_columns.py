"""A sheet's sections, flowed into as many columns as fit."""

from collections.abc import Sequence

from gmscreen.play.sheet import Fact, Section, Value
from gmscreen.tui.lines import Line, Role, beside, cells, fit, spread

_WIDEST = 34
# A column may be squeezed by this much, cutting its longest labels, to spare scrolling.
_SQUEEZE = 2
_GAP = 2

_Entry = Value | Fact | str


class SheetColumns:
    def __init__(self, sections: Sequence[Section], width: int, height: int) -> None:
        self.columns: list[list[_Entry]] = []
        self.widths: list[int] = []
        tallest = sum(len(section.rows) + 1 for section in sections)
        for limit in range(max(1, min(height, tallest)), tallest + 1):
            self.columns = _flowed(sections, limit)
            self.widths = [min(_WIDEST, max(map(_width, column))) for column in self.columns]
            over = sum(self.widths) + _GAP * len(self.widths) - width
            if over <= _SQUEEZE * len(self.widths):
                for _ in range(over):
                    self.widths[self.widths.index(max(self.widths))] -= 1
                self.gap = _GAP + max(0, min(3, -over // len(self.widths)))
                break

    def place(self, row_id: str) -> tuple[int, int]:
        """A row's column and line."""
        for x, column in enumerate(self.columns):
            for y, entry in enumerate(column):
                if not isinstance(entry, str) and entry.id == row_id:
                    return x, y
        return 0, 0

    def beside(self, row_id: str, columns: int) -> str:
        """The nearest row in another column."""
        x, y = self.place(row_id)
        if not 0 <= x + columns < len(self.columns):
            return row_id
        rows = [
            (abs(at - y), entry.id)
            for at, entry in enumerate(self.columns[x + columns])
            if not isinstance(entry, str)
        ]
        return min(rows)[1]

    def lines(self, cursor: str) -> list[Line]:
        blocks = [
            ([_line(entry, width, cursor) for entry in column], width)
            for column, width in zip(self.columns, self.widths, strict=True)
        ]
        return (
            [[(" ", "plain"), *line] for line in beside(blocks, " " * self.gap)] if blocks else []
        )


def _flowed(sections: Sequence[Section], height: int) -> list[list[_Entry]]:
    """A section is split only if it is taller than a column."""
    columns: list[list[_Entry]] = [[]]
    for section in sections:
        step = max(1, height - 1)
        for start in range(0, len(section.rows), step):
            piece: list[_Entry] = [section.title, *section.rows[start : start + step]]
            if columns[-1] and len(columns[-1]) + len(piece) > height:
                columns.append([])
            columns[-1] += piece
    return columns


def _width(entry: _Entry) -> int:
    return cells(entry if isinstance(entry, str) else f"{entry.label} {entry.text}".rstrip())


def _line(entry: _Entry, width: int, cursor: str) -> Line:
    if isinstance(entry, str):
        return [(entry, "key")]
    role: Role = "cursor" if entry.id == cursor else "plain"
    text: Line = [(f" {entry.text}".rstrip(), "strong")]
    room = min(cells(text[0][0]), max(width * 2 // 3, width - cells(entry.label)))
    return spread([(entry.label, role)], fit(text, room), width)
