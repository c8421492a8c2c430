"""The text being read, and what a layout finds in it."""

import re
from bisect import bisect_right

from msgspec import Struct

from gmscreen.readers.statblocks.fields import Stat
from gmscreen.readers.statblocks.labels import Field
from gmscreen.readers.statblocks.markup import blanked


class Source:
    """`raw` is as it came and `text` is without markup. A position is the same in both."""

    def __init__(self, raw: str) -> None:
        self.raw = raw
        self.text = blanked(raw)
        self.lines = self.text.split("\n")
        self.starts = [0, *(match.end() for match in re.finditer("\n", raw))]

    def row(self, position: int) -> int:
        """The index in `lines`, which is one less than the line's number."""
        return bisect_right(self.starts, position) - 1

    def end_of(self, row: int) -> int:
        return self.starts[row] + len(self.lines[row])

    def raw_line(self, row: int) -> str:
        return self.raw[self.starts[row] : self.end_of(row)]


class Column(Struct):
    """One monster's values. It has a name if they, or the head of its table, give one."""

    stats: list[Stat]
    name: str = ""

    @property
    def fields(self) -> set[Field]:
        return {stat.field for stat in self.stats if stat.field}

    def value(self, field: Field) -> str:
        return next((stat.value for stat in self.stats if stat.field is field), "")


class Region(Struct):
    """From the first label to the last value. With `alone`, the text around it is not its own."""

    start: int
    end: int
    columns: list[Column]
    hp_each: tuple[int, ...] = ()
    alone: bool = False
