"""A cursor over rows that come and go, and a filter on them."""

from collections.abc import Callable


class RowCursor:
    def __init__(self, all_rows: Callable[[], dict[str, str]]) -> None:
        """`all_rows` gives each row's id, with the text that the filter searches."""
        self._all_rows = all_rows
        self.row = self.filter = ""
        self.place = 0

    def rows(self) -> list[str]:
        wanted, rows = self.filter.casefold(), self._all_rows().items()
        return [row for row, text in rows if not wanted or wanted in f"{row} {text}".casefold()]

    def settle(self) -> None:
        """Keeps the cursor on its row, or if that has gone, at its place."""
        rows = self.rows()
        if self.row not in rows:
            self.row = rows[min(self.place, len(rows) - 1)] if rows else ""
        self.place = rows.index(self.row) if rows else 0

    def after(self, steps: int) -> str:
        rows = self.rows()
        return rows[max(0, min(self.place + steps, len(rows) - 1))] if rows else ""
