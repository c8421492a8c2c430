"""How casters and crossbowmen fight in a forecast. Nobody overcasts, or takes a stance."""

from gmscreen.dice.odds import average
from gmscreen.play import order
from gmscreen.play.uses import MAGIC
from gmscreen.play.verb import Action
from gmscreen.systems.tiat import arms
from gmscreen.systems.tiat.magic import Cast, split_cost
from gmscreen.systems.tiat.rules import TiatScene
from gmscreen.systems.tiat.spellbook import spell_of


class Reload(Action, frozen=True, kw_only=True):
    """The turn goes on the crossbow."""

    def apply(self, scene: TiatScene) -> None:
        return


def reload(scene: TiatScene, who: str) -> Reload | None:
    if not scene.get(who).effects:
        return None
    attacks = scene.sheet(who).attacks.values()
    return Reload() if any(arms.is_reloading(scene, who, each) for each in attacks) else None


def best_spell(scene: TiatScene, who: str, enemies: list[str]) -> Cast | None:
    """Healing for a fallen ally; else the spell that does most damage, if it beats the weapon."""
    character = scene.characters.get(who)
    if not (character and character.spells):
        return None
    sheet = scene.sheet(who)
    ready = {
        key: spell
        for key, known in character.spells.items()
        if known.prepared
        and (spell := spell_of(scene.rules, character, key)).level <= sheet.total("magic")
        and not split_cost(scene, who, spell)[1]
    }
    for key, spell in ready.items():
        if spell.healing is not None and (
            fallen := [ally for ally in order.allies(scene, who) if scene.is_down(ally)]
        ):
            return Cast(who=who, spell=key, targets=tuple(fallen[: spell.targets]))
    worth = {
        key: sum(
            scene.harm_to(enemy, average(spell.damage), (spell.type or MAGIC, MAGIC))[0]
            for enemy in enemies[: spell.targets]
        )
        for key, spell in ready.items()
        if spell.damage is not None
    }
    if not worth:
        return None
    key = max(worth, key=worth.__getitem__)
    # A weapon hits about half the time.
    weapon = next(iter(sheet.attacks.values()))
    if 2 * worth[key] <= max(0, scene.harm_to(enemies[0], average(weapon.damage), weapon.types)[0]):
        return None
    return Cast(who=who, spell=key, targets=tuple(enemies[: ready[key].targets]))
