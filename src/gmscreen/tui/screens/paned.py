"""The panes of a main screen, its cursor, and how they share the room."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.containers import Vertical

from gmscreen.reports.styled.lines import Line, spread
from gmscreen.tui.base_screen import BaseScreen, KeyFooter
from gmscreen.tui.row_cursor import RowCursor
from gmscreen.tui.runner import Runner
from gmscreen.tui.widgets import panes
from gmscreen.tui.widgets.line_view import Drawing, LineView

if TYPE_CHECKING:
    from gmscreen.tui.widgets.input_bar import InputBar

# From here, the journal and more get a column at the side.
WIDE = 130


class PanedScreen(BaseScreen):
    HORIZONTAL_BREAKPOINTS = [(WIDE, "-wide")]
    # The lines that these panes keep under their rules, however many rows there are.
    detail_height: ClassVar[int] = 2
    journal_height: ClassVar[int] = 3
    side_panes: ClassVar[tuple[type[panes.Pane], ...]] = panes.AgendaPane, panes.StoresPane

    def __init__(self, runner: Runner) -> None:
        super().__init__()
        self.runner, self.state = runner, runner.state
        self.cursor = RowCursor(self.all_rows)
        self.bar: InputBar | None = None
        self.top_bar = panes.TopBar(self.state)
        self.rows_pane = LineView(self.draw_rows)
        self.journal_pane = panes.JournalPane(self.state, self.first_step)
        self.notice_pane = panes.NoticePane(self.state)
        self.bottom = Vertical(self.notice_pane, id="bottom")

    def compose(self) -> ComposeResult:
        self.settle()
        detail = LineView(self._draw_detail)
        self.rows_pane.floor = detail.floor = self.journal_pane.floor = self._floor
        # It comes first so that it is drawn first, and the panes can make way for it.
        yield self.bottom
        yield self.top_bar
        yield Vertical(self.rows_pane, detail, Vertical(self.journal_pane, id="side"), id="panes")
        yield KeyFooter()

    def _floor(self) -> int:
        width, height = self.app.size
        bar = self.bar.above.drawn(width).rows + 1 if self.bar else 0
        return height - 1 - bar - self.notice_pane.drawn(width).rows

    async def on_resize(self) -> None:
        if self.wide and not self.query(".extra"):
            extra = [pane(self.state, "extra") for pane in self.side_panes]
            await self.query_one("#side").mount_all(extra, before=self.journal_pane)

    # What each screen supplies

    def all_rows(self) -> dict[str, str]:
        raise NotImplementedError

    def draw_rows(self, width: int) -> Drawing:
        raise NotImplementedError

    def draw_detail(self, width: int, height: int) -> Drawing:
        """More about the selection, under a rule. `height` counts the rule."""
        raise NotImplementedError

    def least_detail(self) -> int:
        """The lines of the detail that even the journal's news may not take."""
        return 0

    def selection(self) -> str:
        """The id that fills a verb's selected argument."""
        return self.cursor.row

    def first_step(self) -> str:
        """What stands in an empty journal."""
        hint = self.state.hint
        fight = f"{hint('combat screen')} and then {hint('fight start')} starts a fight"
        return f"Nothing has happened yet. {fight}, and {hint('help')} lists the keys."

    def settle(self) -> None:
        self.cursor.settle()

    def select(self, row: str) -> None:
        if row in self.cursor.rows():
            self.cursor.row = row

    # Sharing the room

    @property
    def wide(self) -> bool:
        return self.app.size.width >= WIDE

    @property
    def room(self) -> int:
        """The lines for the rows and the detail, once the journal has its least."""
        journal = (self.journal_height + 1) * (not self.wide)
        return self.app.size.height - max(1, self.top_bar.drawing.rows) - 1 - journal

    def listed(self, head: list[Line], lines: list[Line], rows: Sequence[str]) -> Drawing:
        """A list with a line for each row, which scrolls if it would crowd out the panes."""
        height = min(len(head) + len(lines), self.room - self.detail_height - 1)
        return Drawing(
            lines, head, self.cursor.place, height, lambda x, y: "".join(rows[y : y + 1]) * (y >= 0)
        )

    def anywhere(self, x: int, y: int) -> str:
        """For a pane that is clicked as a whole."""
        return self.selection()

    def heading(self, left: Line, right: str, width: int, rows: int = 0) -> Line:
        """The line over the rows. It tells of whatever keeps some of them out of sight."""
        cursor, marked = self.cursor, self.state.marked
        notes = [f"/{cursor.filter}"] if cursor.filter else []
        notes += [f"{len(marked)} marked"] if marked else []
        notes += [f"row {cursor.place + 1} of {rows}"] * (rows > self.room - self.detail_height - 3)
        said: Line = [(f" {' · '.join(notes)} " if notes else "", "key")]
        return spread([(" ", "plain"), *left], [*said, (right and f" {right} ", "plain")], width)

    def _draw_detail(self, width: int) -> Drawing:
        """The journal takes the detail's room if it needs it for what has just happened."""
        height = self.room - self.rows_pane.drawing.rows
        if not self.wide:
            news = max(0, self.journal_pane.news(width) - self.journal_height)
            height = max(height - news, min(height, self.least_detail()))
        return self.draw_detail(width, height) if height > 1 else Drawing()
