"""A screen whose rows are people and monsters."""

from abc import abstractmethod

from gmscreen.play import condition
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import CHARACTER
from gmscreen.reports.sheet import sections
from gmscreen.tui.lines import Line, at_most, padded, rule, wrap
from gmscreen.tui.screens.screen import Screen
from gmscreen.tui.screens.sheet_columns import sheet_columns

# With this much room, the detail pane holds the whole sheet.
_ROOM_FOR_A_SHEET = 16


class Roster(Screen):
    @abstractmethod
    def members(self) -> list[str]: ...

    def all_rows(self) -> dict[str, str]:
        """States are worked out only for a filter, which can then find the dead or the prone."""
        scene = self.scene
        states = condition.state_words if self.filter else lambda scene, who: []
        return {who: " ".join([scene.name(who), *states(scene, who)]) for who in self.members()}

    def settle(self) -> None:
        self.row = self.desk.who
        super().settle()

    def put_cursor(self, row: str) -> None:
        self.row = self.desk.who = row

    def enter(self) -> None:
        self.desk.show(CHARACTER)

    def file(self) -> str:
        return self.file_of(self.row)

    def mark(self) -> None:
        marked = self.desk.marked
        if self.row in marked:
            marked.remove(self.row)
        elif self.row:
            marked.append(self.row)

    def mark_all(self) -> None:
        self.desk.marked = [] if self.desk.marked else self.rows()

    def facts(self, who: str) -> list[str]:
        """What the detail pane says of someone, a paragraph each."""
        sheet = self.scene.sheet(who)
        return [
            " · ".join(filter(None, [condition.attacks_line(self.scene, who), sheet.brief])),
            *(f"To choose: {pending}" for pending in sheet.pending),
            notes_on(self.scene, who),
        ]

    def detail(self, width: int, height: int) -> list[Line]:
        if not self.row or height < 2:
            return []
        who, scene = self.row, self.scene
        lines = [line for fact in self.facts(who) if fact for line in wrap(fact, width)]
        head = rule(scene.name(who), width, scene.sheet(who).summary)
        if height < _ROOM_FOR_A_SHEET:
            # A steady height keeps the journal still while the cursor moves.
            room = min(height - 1, self.detail_height + (height > self.detail_height + 2))
            return [head, *padded(at_most(lines, room, width), room)]
        lines = at_most(lines, 3, width)
        room = height - len(lines) - 2
        sheet = sheet_columns(tuple(sections(scene, who)), width, room).lines("")
        return [head, *lines, [], *at_most(sheet, room, width)]


def notes_on(scene: AnyScene, who: str) -> str:
    notes = scene.get(who).notes or (scene.monster(who).notes if who in scene.foes else "")
    return " · ".join(filter(None, notes.splitlines()))
