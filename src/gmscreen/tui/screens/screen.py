"""What the four screens have in common: rows, a cursor on one, and a filter."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, ClassVar

from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import COMBAT
from gmscreen.store import layout
from gmscreen.tui.bindings import Binding
from gmscreen.tui.lines import Line, scrolled, spread

if TYPE_CHECKING:
    from gmscreen.tui.desk import Desk


class Screen(ABC):
    # The lines that these panes keep at 80x24, under their rules.
    detail_height: ClassVar[int] = 2
    journal_height: ClassVar[int] = 3
    # What its rows are, as a verb's usage names it.
    selects: ClassVar[str] = "WHO"
    enter_label: ClassVar[str] = "sheet"

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.filter = ""
        self.row = ""
        self._place = self._top = 0

    @property
    def scene(self) -> AnyScene:
        return self.desk.scene

    @abstractmethod
    def all_rows(self) -> dict[str, str]:
        """Each row's id, with the text that the filter searches."""

    @abstractmethod
    def body(self, width: int, height: int) -> list[Line]:
        """As many lines as it needs, up to `height`."""

    def fitted(self, width: int, usual: int, now: int) -> list[Line]:
        """The body in its usual room, or in less while something lies over part of that."""
        return self.body(width, min(usual, now))

    @abstractmethod
    def detail(self, width: int, height: int) -> list[Line]:
        """More about the selection, under a rule, in at most `height` lines."""

    @abstractmethod
    def enter(self) -> None: ...

    def rows(self) -> list[str]:
        wanted = self.filter.casefold()
        rows = self.all_rows().items()
        return [row for row, text in rows if wanted in f"{row} {text}".casefold()]

    def settle(self) -> None:
        """Keeps the cursor on its row, or if that has gone, at its place."""
        rows = self.rows()
        if self.row not in rows:
            self.put_cursor(rows[min(self._place, len(rows) - 1)] if rows else "")
        self._place = rows.index(self.row) if rows else 0

    def put_cursor(self, row: str) -> None:
        self.row = row

    def select(self, row: str) -> None:
        if row in self.rows():
            self.put_cursor(row)

    def move(self, by: int) -> None:
        if rows := self.rows():
            self.put_cursor(rows[max(0, min(self._place + by, len(rows) - 1))])

    def in_sight(self, rows: list[str], height: int) -> list[str]:
        self._top = scrolled(self._top, self._place, len(rows), height)
        return rows[self._top : self._top + max(0, height)]

    def heading(self, left: Line, right: str, width: int, hidden: int = 0) -> Line:
        """The line over the rows. It tells of whatever keeps some of them out of sight."""
        notes = [f"/{self.filter}"] if self.filter else []
        notes += [f"{len(self.desk.marked)} marked"] if self.desk.marked else []
        notes += [f"row {self._place + 1} of {len(self.rows())}"] if hidden else []
        said: Line = [(f" {' · '.join(notes)} " if notes else "", "key")]
        said += [(f" {right} ", "plain")] if right else []
        return spread([(" ", "plain"), *left], said, width)

    # What keys ask of a screen. Each does nothing where it has no meaning.

    def selection(self) -> str:
        """The id that fills a verb's selected argument."""
        return self.row

    def favours(self, value: str) -> bool:
        """Whether a prompt should offer this first, because the cursor is on it."""
        return False

    def offers(self, bindings: list[Binding]) -> list[Binding]:
        """The keys for the footer. Those that nearly every screen has go behind its own."""
        return sorted(bindings, key=lambda each: each.key.rank + 12 * (COMBAT in each.key.screens))

    def label(self, binding: Binding) -> str:
        return self.enter_label if binding.name == "open" else binding.key.label

    def file(self) -> str:
        return layout.SETTINGS

    def file_of(self, who: str) -> str:
        if who in self.scene.characters:
            return self.desk.campaign.folder.document_at(f"{layout.CHARACTERS}/{who}.toml").path
        return layout.FIGHT if who else layout.SETTINGS

    def first_step(self) -> str:
        """What stands in an empty journal."""
        hint = self.desk.keymap.hint
        fight = f"{hint('combat screen')} and then {hint('fight start')} starts a fight"
        return f"Nothing has happened yet. {fight}, and {hint('help')} lists the keys."

    def arrive(self) -> None:
        return

    def has_acted(self, who: str) -> None:
        return

    def mark(self) -> None:
        return

    def mark_all(self) -> None:
        return

    def shift(self, direction: str) -> None:
        return

    def move_across(self, columns: int) -> None:
        return

    def read_notes(self) -> None:
        return

    def explain(self) -> None:
        return
