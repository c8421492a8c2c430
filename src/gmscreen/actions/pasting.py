"""A stat block's text, straight into the bestiary and the fight."""

from string import ascii_uppercase
from typing import TYPE_CHECKING, Annotated

from msgspec.structs import replace

from gmscreen.actions import bestiary, joining
from gmscreen.actions.monsters import renew_in_fight
from gmscreen.dice.rolling import as_amount
from gmscreen.errors import Misuse, Refusal
from gmscreen.model.creatures import Monster
from gmscreen.model.events import Kind
from gmscreen.model.fights import Fight, Group
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import Action, Arg, Opt, Reply, Role
from gmscreen.words import MAX_NAME, file_and_name, proper_name

if TYPE_CHECKING:
    from gmscreen.readers.statblocks.record import Sighting


class PasteMonster(Action, frozen=True, kw_only=True):
    """Make a monster from the text of a stat block, and with --fight, bring it in.

    On Combat, just paste the text.
    """

    verb = "monster paste"

    text: Annotated[str, Arg("A stat block, or a few.", "TEXT", rest=True, role=Role.PROSE)]
    unarmoured: Annotated[
        int | None, Opt("The source's armour class for an unarmoured person, if it isn't shown.")
    ] = None
    descending: Annotated[bool, Opt("A lower armour class is better in the source.")] = False
    name: Annotated[str, Opt("What it is called, if not as in the text.", role=Role.NAME)] = ""
    fight: Annotated[bool, Opt("It joins the fight, which starts if none is running.")] = False
    count: Annotated[str, Opt("How many join, if not as the text says.", "N", role=Role.DICE)] = ""
    replace: Annotated[bool, Opt("Overwrite the bestiary's monster of that name.")] = False

    rolls = True

    def apply(self, scene: AnyScene) -> Reply:
        from gmscreen.actions.conversion import needs_scale, to_monster
        from gmscreen.actions.pasted_text import read_pasted

        if self.descending and self.unarmoured is None:
            raise Misuse("--descending needs --unarmoured, such as 9 or 10.")
        found, lines = read_pasted(self.text, self.name)
        kinds, ids = [], []
        for each in found:
            block = each.block
            if block.armour_class and needs_scale(scene, block) and self.unarmoured is None:
                raise Refusal(
                    f"{block.name} has AC {block.armour_class.number}, on a scale that the text "
                    "doesn't show. Give --unarmoured, and --descending if lower is better."
                )
            monster, remarks = to_monster(scene, block, self.unarmoured, self.descending)
            kind, said = self._keep(scene, monster)
            kinds.append(kind)
            entry = replace(scene.bestiary[kind], notes="")
            lines += [
                *bestiary.entry_lines(scene, kind, entry) * (not self._joins),
                *said,
                *remarks,
            ]
            ids += self._bring_in(scene, kind, each) if self._joins else []
        return Reply(list(dict.fromkeys(lines)), {"monsters": kinds, "ids": ids})

    @property
    def _joins(self) -> bool:
        return self.fight or bool(self.count)

    def _keep(self, scene: AnyScene, monster: Monster) -> tuple[str, list[str]]:
        """One that is there already serves. One that differs gets a letter after its name."""
        first = proper_name(monster.name)
        here = scene.fight.monsters if scene.fight else {}
        for letter in ("", *ascii_uppercase[1:]):
            name = f"{first[: MAX_NAME - 2]} {letter}" if letter else first
            kind, name = file_and_name(name, scene.bestiary)
            new, old = replace(monster, name=name), scene.bestiary.get(kind)
            fighting = kind in here and not _alike(here[kind], bestiary.filled_in(scene, new))
            if fighting and not self.replace:
                continue
            said = [f"There is another {first}, so this is {name}."] * bool(letter)
            if old and _alike(old, new) and not self.replace:
                return kind, said or [f"{name} is in the bestiary already."] * (not self._joins)
            if old is None or self.replace:
                scene.bestiary.changes[kind] = new
                scene.tell(Kind.PREPARATION, f"{name} goes into the bestiary.", secret=True)
                if fighting and self._joins:
                    # A fight has one entry for each kind, and the newcomers need the new one.
                    renew_in_fight(scene, kind, new)
                shadows = old is None and kind in scene.rules.monsters
                return kind, said + [f"It takes the place of the game's own {name}."] * shadows
        raise Refusal(f"The bestiary has too many called {first}. Give another --name.")

    def _bring_in(self, scene: AnyScene, kind: str, pasted: "Sighting") -> list[str]:
        if not scene.fight:
            joining.begin(scene, Fight(round=1), {})
        monster, fight = scene.bestiary[kind], scene.running()
        count = as_amount(self.count or pasted.count or str(len(pasted.hp_each) or 1))
        ids = joining.muster(scene, kind, monster, Group(count, kind))
        joining.give_hit_points(scene, ids, pasted.hp_each)
        joining.remind_if_first(scene, fight, ids)
        return ids


def _alike(one: Monster, other: Monster) -> bool:
    """`6 Orcs` and `8 Orcs` differ only in their text."""
    return replace(one, name="", notes="") == replace(other, name="", notes="")
