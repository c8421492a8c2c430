"""What every dialog is."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, ClassVar

from gmscreen.tui.dialogs.field import Field
from gmscreen.tui.lines import Line, key_hints, width_of

if TYPE_CHECKING:
    from gmscreen.tui.desk import Desk


class Dialog(ABC):
    # It takes the whole screen. The others lie along the bottom, with the table still in sight.
    covers: ClassVar[bool] = False

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.field = Field()

    @abstractmethod
    def press(self, key: str) -> bool:
        """False hands the key on to the screen."""

    @abstractmethod
    def draw(self, width: int, height: int) -> list[Line]: ...

    @abstractmethod
    def hints(self) -> list[tuple[str, str]]:
        """Its keys, the most needed first."""

    def paste(self, text: str) -> None:
        self.field.insert(text)

    def footer(self, width: int) -> Line:
        hints = self.hints()
        while width_of(key_hints(hints)) >= width:
            obvious = [hint for hint in hints if hint in (("esc", "cancel"), ("enter", "do it"))]
            hints.remove((obvious or hints)[-1])
        return key_hints(hints)
