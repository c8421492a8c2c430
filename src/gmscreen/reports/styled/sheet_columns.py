"""A sheet's sections, flowed into columns. Nothing is cut: a long row takes more lines."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import count, product
from operator import attrgetter

from msgspec import Struct

from gmscreen.play.sheet import Section
from gmscreen.reports.styled.lines import Line, Look, beside, cells, spread, wrapped_text

# Widths to try for a column, the roomiest first.
_WIDTHS = (36, 30, 26, 24, 22, 21, 20, 19, 18)
# Narrower columns are hard to read, and are worth it only if they spare the scrolling.
_WIDTHS_TO_SCROLL = _WIDTHS[:4]
_GAP = 2


class Entry(Struct, frozen=True, dict=True):
    """One line of a row, or with no `row`, a section's title."""

    row: str
    label: str
    text: str = ""

    @cached_property
    def width(self) -> int:
        return cells(f"{self.label} {self.text}".rstrip() if self.label else self.text)


class SheetColumns:
    def __init__(self, columns: list[list[Entry]], width: int) -> None:
        self.columns = columns
        self.widths = [max(map(attrgetter("width"), column)) for column in columns]
        self.spare = width - sum(self.widths) - _GAP * len(columns)

    def place(self, row: str) -> tuple[int, int]:
        """A row's column and line."""
        for x, column in enumerate(self.columns):
            for y, entry in enumerate(column):
                if entry.row == row:
                    return x, y
        return 0, 0

    def beside(self, row: str, columns: int) -> str:
        """The nearest row in another column."""
        x, y = self.place(row)
        if not 0 <= x + columns < len(self.columns):
            return row
        entries = enumerate(self.columns[x + columns])
        return min((abs(at - y), entry.row) for at, entry in entries if entry.row)[1]

    def row_at(self, x: int, y: int) -> str:
        extra = self._extra
        for column, width in zip(self.columns, self.widths, strict=True):
            if (x := x - width - _GAP - extra) < 0:
                return column[y].row if 0 <= y < len(column) else ""
        return ""

    @property
    def _extra(self) -> int:
        return max(0, min(4, self.spare // max(1, len(self.columns))))

    def lines(self, cursor: str) -> list[Line]:
        # Room to spare goes first between labels and their numbers, and then between columns.
        extra = self._extra
        blocks = [
            ([_line(entry, width + extra // 2, cursor) for entry in column], width + extra // 2)
            for column, width in zip(self.columns, self.widths, strict=True)
        ]
        gap = " " * (_GAP + extra - extra // 2)
        return [[(" ", "plain"), *line] for line in beside(blocks, gap)]


@lru_cache(maxsize=16)
def sheet_columns(sections: tuple[Section, ...], width: int, height: int) -> SheetColumns:
    """The roomiest layout that fits the height, or failing that, the least tall."""
    by_width = zip(*(_at_each_width(_texts(section)) for section in sections), strict=True)
    blocks = dict(zip(_WIDTHS, by_width, strict=False))
    for step in count():
        tall = max(3, height) + step + step * step // 20
        for whole, widest in product((True, False), _WIDTHS_TO_SCROLL if step else _WIDTHS):
            layout = SheetColumns(_flowed(blocks.get(widest, ()), tall, whole=whole), width)
            if layout.spare >= 0 or len(layout.columns) < 2:
                return layout
    raise AssertionError("One column always fits.")


def _texts(section: Section) -> tuple[Entry, ...]:
    return Entry("", section.title), *(Entry(row.id, row.label, row.text) for row in section.rows)


@lru_cache(maxsize=256)
def _at_each_width(section: tuple[Entry, ...]) -> list[list[Entry]]:
    """A wound changes one section, and the others needn't be folded and measured again."""
    return [_entries(section, widest) for widest in _WIDTHS]


def _entries(section: tuple[Entry, ...], width: int) -> list[Entry]:
    entries = [section[0]]
    for row in section[1:]:
        if row.width <= width:
            entries.append(row)
            continue
        entries += [Entry(row.row, part) for part in wrapped_text(row.label, width)]
        parts = wrapped_text(row.text, width - 1) if row.text else ()
        if parts[1:]:
            # Prose is read from the left.
            entries += [Entry(row.row, f" {part}") for part in parts]
            continue
        if parts and (joined := Entry(row.row, entries[-1].label, parts[0])).width <= width:
            entries[-1], parts = joined, parts[1:]
        entries += [Entry(row.row, "", part) for part in parts]
    return entries


def _flowed(blocks: Sequence[list[Entry]], height: int, *, whole: bool) -> list[list[Entry]]:
    """With `whole`, a section is split only if it is taller than a column."""
    columns: list[list[Entry]] = []
    for title, *rows in blocks:
        while rows:
            needed = len(rows) if whole else min(len(rows), 2)
            if not columns or len(columns[-1]) + 1 + needed > height:
                columns.append([])
            room = height - len(columns[-1]) - 1
            columns[-1] += [title, *rows[:room]]
            rows = rows[room:]
    return columns


def _line(entry: Entry, width: int, cursor: str) -> Line:
    look: Look = "cursor" if entry.row == cursor else "plain"
    return spread([(entry.label, look if entry.row else "key")], [(entry.text, "strong")], width)
