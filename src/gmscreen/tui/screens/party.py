"""Party: everyone at a glance, in marching order."""

from gmscreen.play import condition
from gmscreen.tui.lines import Line, wrap
from gmscreen.tui.screens.roster import Roster
from gmscreen.tui.screens.table import right_aligned, table


class Party(Roster):
    def members(self) -> list[str]:
        return self.scene.marching_order()

    def shift(self, direction: str) -> None:
        if self.row:
            self.desk.runner.run(["march", "--", self.row, direction])

    def facts(self, who: str) -> list[str]:
        character = self.scene.characters[who]
        own = [f"{character.xp:,} XP", f"{character.coin:,} coin"]
        own += [f"played by {character.player}"] if character.player else []
        if character.serves in self.scene.characters:
            own.append(f"serves {self.scene.name(character.serves)}")
        first, *rest = super().facts(who)
        return [" · ".join(filter(None, [*own, first])), *rest]

    def title(self) -> Line:
        return [(self.scene.system.name, "plain")]

    def holdings(self) -> str:
        return f"purse {self.scene.party.purse:,}"

    def body(self, width: int, height: int) -> list[Line]:
        scene, rows = self.scene, self.rows()
        shown = self.in_sight(rows, height - 2)
        heading = self.heading(self.title(), self.holdings(), width, len(rows) - len(shown))
        if not scene.characters:
            hint = self.desk.keymap.hint
            where = (
                ""
                if self.desk.keymap["create"] in self.desk.keymap.on(self.desk.showing)
                else f"{hint('party screen')} and then "
            )
            said = f"The party is empty. Press {where}{hint('create')} to create a character."
            return [heading, [], *wrap(said, width), []]
        characters = [scene.characters[who] for who in shown]
        lines = table(
            scene,
            shown,
            width,
            states=condition.party_words,
            columns=scene.system.party_columns,
            extras=[
                right_aligned("XP", [f"{each.xp:,}" for each in characters]),
                right_aligned("Coin", [f"{each.coin:,}" for each in characters]),
                ("Who", [[(scene.sheet(who).summary, "plain")] for who in shown]),
            ],
            cursor=self.row,
            marked=self.desk.marked,
        )
        return [heading, *lines]
