"""Character: one whole sheet, with a cursor on its numbers."""

from gmscreen.actions.edits import settable
from gmscreen.errors import Refusal
from gmscreen.language.parser import quote
from gmscreen.play import condition
from gmscreen.play.sheet import Section
from gmscreen.reports.sheet import sections
from gmscreen.tui.bindings import Binding
from gmscreen.tui.dialogs.command_line import CommandLine
from gmscreen.tui.dialogs.pager import Pager
from gmscreen.tui.lines import Line, at_most, rule, scrolled, wrap
from gmscreen.tui.screens.roster import notes_on
from gmscreen.tui.screens.screen import Screen
from gmscreen.tui.screens.sheet_columns import SheetColumns, sheet_columns
from gmscreen.words import snake

# On a tall terminal the sheet spreads across, and leaves the rest to the notes and the journal.
_TALLEST = 20


class Character(Screen):
    detail_height = 1
    journal_height = 1
    enter_label = "set"

    # The room that the sheet was last given, which decides what lies left and right.
    _size = 80, 17
    _first_line = 0

    def selection(self) -> str:
        return self.desk.who

    def _sections(self) -> list[Section]:
        return sections(self.scene, self.desk.who) if self.desk.who else []

    def all_rows(self) -> dict[str, str]:
        return {
            row.id: f"{section.title} {row.label}"
            for section in self._sections()
            for row in section.rows
        }

    def settle(self) -> None:
        if self.desk.who not in (everyone := self.scene.everyone()):
            self.desk.who = next(iter(everyone), "")
        super().settle()

    def favours(self, value: str) -> bool:
        return f"_{snake(self.row)}".endswith(f"_{snake(value)}")

    def offers(self, bindings: list[Binding]) -> list[Binding]:
        return sorted(
            super().offers(bindings), key=lambda each: each.name not in ("explain", "open")
        )

    def file(self) -> str:
        return self.file_of(self.desk.who)

    def explain(self) -> None:
        if self.row:
            self.desk.runner.run(["why", "--", self.desk.who, self.row])

    def enter(self) -> None:
        if not self.row:
            return
        who = self.desk.who
        if snake(self.row) not in map(snake, settable(self.scene, who)):
            hint = self.desk.keymap.hint
            raise Refusal(
                f"That follows from the rest of the sheet. {hint('explain')} shows how, "
                f"and {hint('edit')} opens the file."
            )
        self.desk.open(CommandLine(self.desk, f"set {quote(who)} {self.row}="))

    def move_across(self, columns: int) -> None:
        self.desk.lay_out()
        self.put_cursor(self._columns().beside(self.row, columns))

    def _columns(self) -> SheetColumns:
        shown = set(self.rows())
        sections = [
            Section(section.title, rows)
            for section in self._sections()
            if (rows := tuple(row for row in section.rows if row.id in shown))
        ]
        return sheet_columns(tuple(sections), *self._size)

    def fitted(self, width: int, usual: int, now: int) -> list[Line]:
        self._size = width, min(usual - 1, _TALLEST)
        return super().fitted(width, usual, now)

    def body(self, width: int, height: int) -> list[Line]:
        who, scene, hint = self.desk.who, self.scene, self.desk.keymap.hint
        if not who:
            said = f"Nobody is here yet. Press {hint('party screen')} and then {hint('create')}."
            return [[], *wrap(said, width), []]
        columns = self._columns()
        lines, at = columns.lines(self.row), columns.place(self.row)[1]
        self._first_line = top = scrolled(self._first_line * (at > 1), at, len(lines), height - 1)
        words = (condition.party_words if who in scene.characters else condition.state_words)(
            scene, who
        )
        title: Line = [
            (scene.name(who), "strong"),
            (f" · {scene.sheet(who).summary}", "plain"),
            (f" · {', '.join(words)}" if words else "", "bad" if scene.is_down(who) else "warn"),
        ]
        more = "more below" if top + height - 1 < len(lines) else ""
        return [self.heading(title, more, width), *lines[top : top + height - 1]]

    def read_notes(self) -> None:
        if who := self.desk.who:
            lines = [*self._warnings(), *self.scene.get(who).notes.splitlines()]
            title = f"Notes on {self.scene.name(who)}"
            self.desk.open(Pager.of_text(self.desk, title, lines or [notes_on(self.scene, who)]))

    def _warnings(self) -> list[str]:
        who, scene = self.desk.who, self.scene
        issues = scene.system.validate_character(scene.get(who)) if who in scene.characters else ()
        pending = (f"To choose: {each}" for each in scene.sheet(who).pending)
        return [*pending, *(issue.message for issue in issues)]

    def detail(self, width: int, height: int) -> list[Line]:
        if not self.desk.who or height < 2:
            return []
        hint, notes = self.desk.keymap.hint, notes_on(self.scene, self.desk.who)
        lines = [line for each in self._warnings() for line in wrap(each, width, "warn")]
        if notes or not lines:
            lines += wrap(
                notes or f"{hint('jot')} adds a note.", width, "plain" if notes else "quiet"
            )
        more = f"{hint('read notes')} shows all" if len(lines) >= height else ""
        return [rule("Notes", width, more), *at_most(lines, height - 1, width)]
