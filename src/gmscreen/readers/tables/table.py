"""A random table as it was read, and the grid of cells that every layout is first put into."""

from msgspec import Struct

from gmscreen.words import MAX_NAME, clip


class Reference(Struct, frozen=True):
    """Words that may mean another table. They stay words if no table has one of the `names`.

    One that is `certain` was written as a roll, so a miss is worth a remark.
    """

    words: str
    names: tuple[str, ...]
    certain: bool = False
    times: int = 1
    keeps_words: bool = False


Result = tuple[str | Reference, ...]


class Table(Struct, frozen=True, kw_only=True):
    """`rows` have no gap or overlap. `anchors` are what links call it, such as `^loot`.

    One with no `title` is best called after its file, or else by the `subject` in its header.
    """

    rows: dict[str, Result]
    dice: str | None = None
    title: str = ""
    subject: str = ""
    column: str = ""
    heading: str = ""
    anchors: tuple[str, ...] = ()
    once: bool = False
    last_line: int = 0

    @property
    def name(self) -> str:
        title = self.title or self.subject or "Table"
        if not self.column:
            return clip(title, MAX_NAME)
        column = clip(self.column, MAX_NAME // 2)
        return f"{clip(title, MAX_NAME - len(column) - 2)}: {column}"


class Row(Struct, frozen=True):
    line: int
    cells: list[str]


class Grid(Struct, kw_only=True):
    """A table or list as it was laid out, with what stands above it.

    `lead` is the paragraph just before it, and `headings` run from the outermost to its own.
    """

    rows: list[Row]
    has_header: bool = False
    is_list: bool = False
    caption: str = ""
    lead: str = ""
    headings: tuple[str, ...] = ()
    anchor: str = ""
    last_line: int = 0


class Entry(Struct, frozen=True):
    """One row's range and result, before gaps and overlaps are dealt with."""

    line: int
    low: int
    high: int
    result: Result
