"""The yardstick: a header, a six-row table and a footer. `n` changes one cell."""

from textual.app import App
from textual.widgets import DataTable, Footer, Header


class Bare(App):
    BINDINGS = (("n", "count", "next"), ("q", "quit", "quit"))
    counted = 0

    def compose(self):
        yield Header()
        yield DataTable(cursor_type="row")
        yield Footer()

    def on_mount(self):
        table = self.query_one(DataTable)
        table.add_columns("Name", "HP", "MP", "AC")
        table.add_rows((name, 100, 5, 14) for name in ("Ann", "Bo", "Cy", "Di", "Ed", "Pip"))

    def action_count(self):
        self.counted += 1
        self.query_one(DataTable).update_cell_at((0, 1), 100 + self.counted)


Bare().run()
