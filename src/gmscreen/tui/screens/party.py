"""Party: everyone at a glance, in marching order."""

from collections.abc import Mapping

from gmscreen.play import coin, status_words
from gmscreen.play.spoils import has_spoils
from gmscreen.reports.styled.lines import Line, at_most, wrap
from gmscreen.reports.styled.table import Table, right_aligned, table
from gmscreen.tui.keymap import Shortcut
from gmscreen.tui.screens.roster import RosterScreen
from gmscreen.tui.widgets.line_view import Drawing
from gmscreen.words import listing, title


class PartyScreen(RosterScreen):
    def members(self) -> list[str]:
        return self.state.scene.marching_order()

    def wanted(self) -> Mapping[str, object]:
        scene = self.state.scene
        sheets = [scene.sheet(who) for who in scene.living()]
        return {
            "import": not scene.characters,
            "award spoils": has_spoils(scene),
            "level-up": any(sheet.can_level for sheet in sheets),
            "choose": any(sheet.pending for sheet in sheets),
        }

    def others(self, shortcuts: list[Shortcut]) -> list[Shortcut]:
        """With nobody in the party, most keys have nothing to act on."""
        peopled = self.state.scene.characters
        return super().others([each for each in shortcuts if peopled or each.name == "create"])

    def action_shift(self, direction: str) -> None:
        if self.cursor.row:
            self.carry_out(["march", "--", self.cursor.row, direction])

    def about(self, who: str) -> str:
        scene, character = self.state.scene, self.state.scene.characters[who]
        words = [super().about(who)]
        words += [f"played by {character.player}"] if character.player else []
        if character.serves in scene.characters:
            words.append(f"serves {scene.name(character.serves)}")
        return " · ".join(words)

    def title_line(self) -> Line:
        return [(self.state.scene.system.name, "plain")]

    def draw_rows(self, width: int) -> Drawing:
        state, scene, rows = self.state, self.state.scene, self.cursor.rows()
        heading = self.heading(self.title_line(), "", width, len(rows))
        unread = [title(who) for who in scene.broken if who not in scene.characters]
        left_out = (
            wrap(f"Left out until mended: {listing(unread)}.", width, "warn") if unread else []
        )
        if left_out and not scene.characters:
            return Drawing([heading, [], *left_out, []])
        if not scene.characters:
            keys = state.hint("create")
            if state.keymap["create"] not in state.keymap.on(state.showing):
                keys = f"{state.hint('party screen')} and then {keys}"
            said = f"The party is empty. Press {keys} to create a character, or "
            said += f"{state.hint('import')} to import a spreadsheet of them."
            return Drawing([heading, [], *wrap(said, width), []])
        columns, *lines = self.table_lines(rows, width)
        no_stores = self.wide or state.campaign.state.faults.party
        stores = [] if no_stores else at_most(wrap(state.stores, width, "quiet"), 2, width)
        return self.listed([heading, columns], [*lines, *left_out, *stores], rows)

    def make_table(self, rows: list[str], width: int) -> Table:
        scene = self.state.scene
        characters = [scene.characters[who] for who in rows]
        return table(
            scene,
            rows,
            width,
            states=status_words.party_words,
            columns=scene.system.party_columns,
            extras=[
                right_aligned("XP", [f"{each.xp:,}" for each in characters]),
                right_aligned("Coin", [coin.brief(scene, each.coin) for each in characters]),
                ("Who", [[(scene.sheet(who).summary, "plain")] for who in rows]),
            ],
            marked=self.state.marked,
        )
