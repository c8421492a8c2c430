"""Combat between fights: the prepared encounters, and the fights that are paused."""

from gmscreen.actions.awards import has_spoils
from gmscreen.actions.encounters import describe
from gmscreen.errors import Refusal
from gmscreen.play.verb import parameters
from gmscreen.tui.bindings import Binding
from gmscreen.tui.lines import Line, Role, at_most, cells, fit, padded, rule, wrap
from gmscreen.tui.screens.screen import Screen
from gmscreen.words import title

_PAUSED, _PREPARED = "fights/", "encounters/"


class Encounters(Screen):
    """A row's id is its file's path, since a paused fight is named after its encounter."""

    selects = "ENCOUNTER"

    def all_rows(self) -> dict[str, str]:
        paused = {_PAUSED + key: "paused" for key in self.scene.paused}
        return paused | {_PREPARED + key: title(key) for key in self.scene.encounters}

    def select(self, row: str) -> None:
        super().select(_PREPARED + row)

    def selection(self) -> str:
        return self.row.partition("/")[2]

    def favours(self, value: str) -> bool:
        return value == self.selection()

    def offers(self, bindings: list[Binding]) -> list[Binding]:
        """Nobody is selected here, so keys that act on someone are left to the help."""
        personal = {"mark", "mark all", "move up", "move down", "open"} | {
            name
            for name, verb in self.desk.verbs.items()
            if any(each.name == "who" for each in parameters(verb))
        }
        return [each for each in bindings if each.name not in personal]

    def file(self) -> str:
        folder = self.desk.campaign.folder
        return folder.document_at(f"{self.row}.toml").path if self.row else super().file()

    def enter(self) -> None:
        """It asks first, since Enter is easily pressed to dismiss the end of a fight."""
        if self.row:
            verb = "fight resume" if self.row.startswith(_PAUSED) else "fight start"
            self.desk.begin(self.desk.verbs[verb])

    def first_step(self) -> str:
        return "Nothing has happened yet."

    def _entry(self, row: str) -> tuple[str, str, str]:
        """Its name, its monsters and its notes."""
        key = row.partition("/")[2]
        try:
            if row.startswith(_PAUSED):
                fight = self.scene.paused[key]
                return fight.name or title(key), f"paused in round {fight.round}", fight.notes
            encounter = self.scene.encounters[key]
            return encounter.name or title(key), describe(encounter), encounter.notes
        except Refusal as refusal:
            return title(key), "its file is broken", str(refusal)

    def body(self, width: int, height: int) -> list[Line]:
        rows, hint = self.rows(), self.desk.keymap.hint
        shown = self.in_sight(rows, height - 3)
        spoils = self.scene.party.spoils
        waiting = f"{hint('award spoils')} shares {spoils.xp:,} XP and {spoils.coin:,} coin"
        heading = self.heading(
            [("No fight is running", "strong")],
            waiting if has_spoils(self.scene) else "",
            width,
            len(rows) - len(shown),
        )
        entries = {row: self._entry(row) for row in shown}
        room = min(30, max((cells(name) for name, _, _ in entries.values()), default=0))
        lines: list[Line] = []
        for row, (name, monsters, _) in entries.items():
            role: Role = "cursor" if row == self.row else "plain"
            lines.append([("  ", "plain"), *fit([(name, role)], room), (f"  {monsters}", "quiet")])
        if self.row.startswith(_PAUSED):
            start = f"{hint('fight resume')} resumes this fight"
        else:
            start = f"{hint('fight start')} starts {'this' if rows else 'a'} fight"
        others = f"{hint('fight add')} fights any monster, and {hint('encounter add')} prepares one"
        said = f"{start}, {others}."
        return [heading, *lines, [], *at_most(wrap(said, width), 1 + (not rows), width)]

    def detail(self, width: int, height: int) -> list[Line]:
        if not self.row or height < 2:
            return []
        name, monsters, notes = self._entry(self.row)
        lines = [line for text in (notes or monsters).splitlines() for line in wrap(text, width)]
        room = min(height - 1, max(3, len(lines)))
        return [rule(name, width), *padded(at_most(lines, room, width), room)]
