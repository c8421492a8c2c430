"""The `/` line: the rows narrow as the GM types."""

from textual.binding import Binding

from gmscreen.tui.keymap import Hint
from gmscreen.tui.row_cursor import RowCursor
from gmscreen.tui.widgets.input_bar import InputBar


class FilterBar(InputBar):
    BINDINGS = [Binding("down", "screen.move(1)"), Binding("up", "screen.move(-1)")]

    def ask(self, cursor: RowCursor) -> None:
        self.cursor, cursor.filter = cursor, ""
        self.label(" filter › ")
        self.open()

    def on_input_changed(self) -> None:
        self.cursor.filter = self.field.value.strip()

    def hints(self) -> list[Hint]:
        return [("enter", "keep it"), ("esc", "show all")]

    def action_cancel(self) -> None:
        self.field.fill("")
        self.close()
