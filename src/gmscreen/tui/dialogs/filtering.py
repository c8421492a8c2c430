"""The `/` line: the rows narrow as the GM types."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gmscreen.tui.dialogs.dialog import Dialog
from gmscreen.tui.lines import Line

if TYPE_CHECKING:
    from gmscreen.tui.desk import Desk


class Filtering(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        desk.screen.filter = ""

    def press(self, key: str) -> bool:
        if self.field.is_cancelled_by(key):
            self.field.set("")
            self.desk.close()
        elif key == "enter":
            self.desk.close()
        elif key in ("up", "down"):
            self.desk.screen.move(1 if key == "down" else -1)
        else:
            self.field.press(key)
        self.desk.screen.filter = self.field.text.strip()
        return True

    def paste(self, text: str) -> None:
        super().paste(text)
        self.desk.screen.filter = self.field.text.strip()
        self.desk.screen.settle()

    def hints(self) -> list[tuple[str, str]]:
        return [("enter", "keep it"), ("esc", "show all")]

    def draw(self, width: int, height: int) -> list[Line]:
        return [self.field.line("filter", width)]
