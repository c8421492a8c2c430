"""Combat between fights: the prepared encounters, and the fights that are paused."""

from collections.abc import Mapping
from functools import partial

from gmscreen.actions.loot import loot_words
from gmscreen.commands.command import Request
from gmscreen.errors import Refusal
from gmscreen.language.dispatch import Result
from gmscreen.play.spoils import has_spoils, in_words
from gmscreen.play.verb import Role
from gmscreen.reports.styled.lines import Line, Look, at_most, cells, fit, rule, wrap
from gmscreen.tui.keymap import Shortcut
from gmscreen.tui.screens.play import PlayScreen
from gmscreen.tui.widgets.line_view import Drawing
from gmscreen.words import title

_PAUSED, _PREPARED = "fights/", "encounters/"
# Only the rows this near the cursor are read, since each is a file.
_NEAR = 60


class EncountersScreen(PlayScreen):
    """A row's id is its file's path, since a paused fight is named after its encounter."""

    selects = Role.ENCOUNTER

    def all_rows(self) -> dict[str, str]:
        scene = self.state.scene
        paused = {_PAUSED + key: "paused" for key in scene.paused}
        return paused | {_PREPARED + key: title(key) for key in scene.encounters}

    def has_done(self, request: Request, result: Result) -> None:
        self.select(_PREPARED + result.reply.subject)

    def selection(self) -> str:
        return self.cursor.row.partition("/")[2]

    def favours(self, value: str) -> bool:
        return value == self.selection()

    def wanted(self) -> Mapping[str, object]:
        scene, prepared = self.state.scene, self.cursor.row.startswith(_PREPARED)
        return {
            "award spoils": has_spoils(scene),
            "fight resume": scene.paused,
            "fight start": True,
            "fight add": True,
            "encounter add": True,
            "forecast": prepared,
            "bestiary": True,
            "encounter remove": prepared,
            "monster add": True,
            "import": True,
        }

    def others(self, shortcuts: list[Shortcut]) -> list[Shortcut]:
        return []

    def file(self) -> str:
        folder, row = self.state.campaign.folder, self.cursor.row
        return folder.document_at(f"{row}.toml").path if row else super().file()

    def first_step(self) -> str:
        return "Nothing has happened yet."

    async def action_open(self) -> None:
        """It asks first, since Enter is easily pressed to dismiss the end of a fight."""
        if row := self.cursor.row:
            await self.action_begin("fight resume" if row.startswith(_PAUSED) else "fight start")

    async def action_edit_notes(self) -> None:
        if self.cursor.row.startswith(_PREPARED):
            key = self.selection()
            await self.edit_notes(
                self._entry(self.cursor.row)[0],
                partial(self._notes, key),
                lambda text: ["encounter", "notes", "--", key, text],
            )

    def _notes(self, key: str) -> str:
        encounter = self.state.scene.encounters.get(key)
        return encounter.notes if encounter else ""

    def _entry(self, row: str) -> tuple[str, str, str]:
        """Its name, its monsters and its notes."""
        scene, key = self.state.scene, row.partition("/")[2]
        try:
            if row.startswith(_PAUSED):
                fight = scene.paused[key]
                return fight.name or title(key), f"paused in round {fight.round}", fight.notes
            encounter = scene.encounters[key]
            notes = encounter.notes
            if loot := "; ".join(loot_words(scene, encounter.loot)):
                notes = f"{notes.rstrip() or encounter.roster()}\nLoot: {loot}"
            return encounter.name or title(key), encounter.roster(), notes
        except Refusal as refusal:
            return title(key), "its file is broken", str(refusal)

    def draw_rows(self, width: int) -> Drawing:
        rows, hint, scene = self.cursor.rows(), self.state.hint, self.state.scene
        waiting = f"{hint('award spoils')} shares {in_words(scene, scene.party.spoils, most=3)}"
        unread = self.state.campaign.state.faults.fight
        state = "The running fight's file is broken" if unread else "No fight is running"
        heading = self.heading([(state, "strong")], waiting * has_spoils(scene), width, len(rows))
        entries = [
            self._entry(row)[:2]
            if abs(number - self.cursor.place) <= _NEAR
            else (title(row.partition("/")[2]), "")
            for number, row in enumerate(rows)
        ]
        room = min(30, max((cells(name) for name, _ in entries), default=0))
        lines: list[Line] = []
        for row, (name, monsters) in zip(rows, entries, strict=True):
            look: Look = "cursor" if row == self.cursor.row else "plain"
            lines.append([("  ", "plain"), *fit([(name, look)], room), (f"  {monsters}", "quiet")])
        if self.cursor.row.startswith(_PAUSED):
            start = f"{hint('fight resume')} resumes this fight"
        else:
            start = f"{hint('fight start')} starts {'this' if rows else 'a'} fight"
        others = f"{hint('fight add')} fights any monster, and {hint('encounter add')} prepares one"
        said = at_most(wrap(f"{start}, {others}.", width, "quiet"), 1 + (not rows), width)
        return self.listed([heading, *said], lines, rows)

    def draw_detail(self, width: int, height: int) -> Drawing:
        if not self.cursor.row:
            return Drawing()
        name, monsters, notes = self._entry(self.cursor.row)
        lines = [line for text in (notes or monsters).splitlines() for line in wrap(text, width)]
        height = min(height, max(4, len(lines) + 1))
        return Drawing(lines, [rule(name, width)], 0, height, self.anywhere)
