"""A screen whose rows are people and monsters."""

from gmscreen.play import status_words
from gmscreen.play.sheet import Section
from gmscreen.play.verb import CHARACTER
from gmscreen.reports.sheet import condensed, sections
from gmscreen.reports.styled.lines import Line, rule, wrap
from gmscreen.reports.styled.sheet_columns import sheet_columns
from gmscreen.reports.styled.sheet_lines import sheet_lines
from gmscreen.reports.styled.table import Table
from gmscreen.tui.screens.creatures import CreatureScreen, notes_on
from gmscreen.tui.widgets.line_view import Drawing

# With this much room, the detail pane sets the sheet in columns.
_ROOM_FOR_COLUMNS = 18


class RosterScreen(CreatureScreen):
    _table: tuple[object, Table] | None = None

    def members(self) -> list[str]:
        raise NotImplementedError

    def make_table(self, rows: list[str], width: int) -> Table:
        raise NotImplementedError

    def table_lines(self, rows: list[str], width: int) -> list[Line]:
        grounds = self.state.scene, rows, width, tuple(self.state.marked)
        if not self._table or self._table[0] != grounds:
            self._table = grounds, self.make_table(rows, width)
        return self._table[1].lines(self.cursor.row)

    def all_rows(self) -> dict[str, str]:
        """States are worked out only for a filter, which can then find the dead or the prone."""
        scene = self.state.scene
        states = status_words.state_words if self.cursor.filter else lambda scene, who: []
        return {who: " ".join([scene.name(who), *states(scene, who)]) for who in self.members()}

    def settle(self) -> None:
        self.cursor.row = self.state.who
        self.cursor.settle()
        self.state.who = self.cursor.row

    def select(self, row: str) -> None:
        if row in self.cursor.rows():
            self.cursor.row = self.state.who = row

    def action_open(self) -> None:
        self.state.show(CHARACTER)

    def action_mark(self) -> None:
        if (who := self.state.who) in self.state.marked:
            self.state.marked.remove(who)
        elif who:
            self.state.marked.append(who)

    def action_mark_all(self) -> None:
        self.state.marked = [] if self.state.marked else self.cursor.rows()

    def about(self, who: str) -> str:
        """What stands at the end of the detail's rule."""
        return self.state.scene.sheet(who).summary

    def foremost(self, who: str, width: int, height: int) -> list[Line]:
        """What stands over the sheet."""
        return []

    def sheet_of(self, who: str) -> list[Section]:
        return [condensed(section) for section in sections(self.state.scene, who)]

    def in_brief(self, who: str, sheet: list[Section], width: int) -> list[Line]:
        """The sheet for a low pane, without the pools, which the table has."""
        own = {each.title for each in self.state.scene.sheet(who).sections}
        return sheet_lines(sorted(sheet[1:], key=lambda each: each.title in own), width)

    def more_detail(self, who: str, width: int, height: int) -> list[Line]:
        """For the lines that the selected one leaves blank."""
        return []

    def draw_detail(self, width: int, height: int) -> Drawing:
        if not (who := self.cursor.row):
            return Drawing()
        scene = self.state.scene
        pending = (f"To choose: {each}" for each in scene.sheet(who).pending if not scene.fight)
        lines = [line for text in pending for line in wrap(text, width, "warn")]
        notes = [line for text in notes_on(scene, who) for line in wrap(text, width, "secret")]
        lines += self.foremost(who, width, height - 1)
        sheet = self.sheet_of(who)
        # A monster's rows are more often sentences than numbers.
        if height >= _ROOM_FOR_COLUMNS and who not in scene.foes:
            columns = sheet_columns(tuple(sheet), width - 1, 5)
            lines += [*columns.lines(""), *[[]] * bool(notes), *notes]
        else:
            brief = self.in_brief(who, sheet, width)
            # Short notes are worth more than the end of a sheet.
            room = height - 1 - len(lines)
            kept = room - min(len(notes), room // 3)
            lines += [*brief[:kept], *notes, *brief[kept:]]
        lines += self.more_detail(who, width, height - 1 - len(lines))
        # A steady height keeps the journal still while the cursor moves.
        return Drawing(
            lines,
            [rule(scene.name(who), width, self.about(who))],
            0,
            height,
            self.anywhere,
            glance=True,
        )
