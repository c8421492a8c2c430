"""Character: one whole sheet, with a cursor on its numbers."""

from collections.abc import Mapping

from gmscreen.actions.edits import settable
from gmscreen.errors import Refusal
from gmscreen.language.parser import quote
from gmscreen.play import status_words
from gmscreen.play.sheet import Section
from gmscreen.reports.sheet import AT_BASE_RATE, condensed, explain, sections
from gmscreen.reports.styled.lines import Line, rule, wrap
from gmscreen.reports.styled.sheet_columns import SheetColumns, sheet_columns
from gmscreen.tui.screens.creatures import CreatureScreen, notes_on
from gmscreen.tui.state import Report
from gmscreen.tui.widgets.line_view import Drawing
from gmscreen.words import snake

# On a tall terminal the sheet spreads across, and leaves the rest to the notes and the journal.
_TALLEST = 20


class CharacterScreen(CreatureScreen):
    detail_height = 1
    journal_height = 1
    enter_label = "set"

    def _sections(self) -> list[Section]:
        """A filter finds even the skills that are folded into one line."""
        scene, who = self.state.scene, self.state.who
        found = sections(scene, who) if who in scene.everyone() else []
        return found if self.cursor.filter else [condensed(section) for section in found]

    def all_rows(self) -> dict[str, str]:
        return {
            row.id: f"{section.title} {row.label}"
            for section in self._sections()
            for row in section.rows
        }

    def settle(self) -> None:
        if self.state.who not in (everyone := self.state.scene.everyone()):
            self.state.who = next(iter(everyone), "")
        super().settle()

    def favours(self, value: str) -> bool:
        return f"_{snake(self.cursor.row)}".endswith(f"_{snake(value)}")

    def wanted(self) -> Mapping[str, object]:
        scene, who = self.state.scene, self.state.who
        sheet = scene.sheet(who) if who in scene.characters else None
        return {
            "explain": who,
            "open": who,
            "next sheet": scene.everyone()[1:],
            "level-up": sheet and sheet.can_level,
            "choose": sheet and sheet.pending,
        }

    def action_leaf(self, step: int) -> None:
        if everyone := self.state.scene.everyone():
            self.state.who = everyone[(everyone.index(self.state.who) + step) % len(everyone)]

    def action_explain(self) -> None:
        state, at = self.state, self.cursor.row
        if at.startswith(AT_BASE_RATE):
            row = next(row for each in self._sections() for row in each.rows if row.id == at)
            state.tell(explain(state.scene, state.who, row), answer=True)
        elif at:
            self.carry_out(["why", "--", state.who, at])

    async def action_open(self) -> None:
        state, row = self.state, self.cursor.row
        if not row:
            return
        if snake(row) not in map(snake, settable(state.scene, state.who)):
            raise Refusal(
                f"That follows from the rest of the sheet. {state.hint('explain')} shows how, "
                f"and {state.hint('edit')} opens the file."
            )
        await self.action_command_line(f"set {quote(state.who)} {row}=")

    def action_move_across(self, columns: int) -> None:
        self.select(self._columns(self.rows_pane.outer_size.width).beside(self.cursor.row, columns))

    def action_read_notes(self) -> None:
        if who := self.state.who:
            lines = [*self._warnings(), *notes_on(self.state.scene, who)]
            title = f"Notes on {self.state.scene.name(who)}"
            self.state.page = Report.of_text(title, lines or [self._no_notes()])

    def _columns(self, width: int) -> SheetColumns:
        shown = set(self.cursor.rows())
        sections = [
            Section(section.title, rows)
            for section in self._sections()
            if (rows := tuple(row for row in section.rows if row.id in shown))
        ]
        height = min(self.room - self.detail_height - 2, _TALLEST)
        return sheet_columns(tuple(sections), width - 1, height)

    def draw_rows(self, width: int) -> Drawing:
        who, scene, hint = self.state.who, self.state.scene, self.state.hint
        if not who:
            said = f"Nobody is here yet. Press {hint('party screen')} and then {hint('create')}."
            return Drawing([[], *wrap(said, width), []])
        columns = self._columns(width)
        lines, at = columns.lines(self.cursor.row), columns.place(self.cursor.row)[1]
        states = status_words.party_words if who in scene.characters else status_words.state_words
        words = ", ".join(states(scene, who))
        title: Line = [
            (scene.name(who), "strong"),
            (f" · {scene.sheet(who).summary}", "plain"),
            (words and f" · {words}", "bad" if scene.is_down(who) else "warn"),
        ]
        height = min(len(lines) + 1, self.room - self.detail_height - 1)
        # On a column's first row, its heading comes into sight too.
        return Drawing(
            lines, [self.heading(title, "", width)], at * (at > 1), height, columns.row_at
        )

    def _warnings(self) -> list[str]:
        who, scene = self.state.who, self.state.scene
        issues = scene.system.validate_character(scene.get(who)) if who in scene.characters else ()
        pending = (f"To choose: {each}" for each in scene.sheet(who).pending)
        return [*pending, *(issue.message for issue in issues)]

    def _no_notes(self) -> str:
        return f"{self.state.hint('jot')} adds a note, and {self.state.hint('edit notes')} many."

    def draw_detail(self, width: int, height: int) -> Drawing:
        if not self.state.who:
            return Drawing()
        hint, notes = self.state.hint, notes_on(self.state.scene, self.state.who)
        lines = [line for each in self._warnings() for line in wrap(each, width, "warn")]
        lines += [line for each in notes for line in wrap(each, width)]
        more = f"{hint('read notes')} shows all · " * (len(lines) >= height)
        head = rule("Notes", width, f"{more}{hint('edit notes')} edits")
        lines = lines or wrap(self._no_notes(), width, "quiet")
        return Drawing(lines, [head], 0, min(height, len(lines) + 1), self.anywhere)
