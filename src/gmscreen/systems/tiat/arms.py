"""What the kind of weapon changes: who can wield it, whether it is a missile, and reloading."""

from gmscreen.model.creatures import Effect
from gmscreen.model.items import Item
from gmscreen.play import effects, order
from gmscreen.play.rulebook import Origin, Rulebook
from gmscreen.play.scene import without
from gmscreen.play.sheet import Weaponry
from gmscreen.systems.tiat.combat_rules import Grip, Handling
from gmscreen.systems.tiat.rules import TiatCharacter, TiatRules, TiatScene
from gmscreen.systems.tiat.stances import for_rounds

_RELOADING = "reloading-"
# In `grips`, any race that is not named.
USUAL = "usual"
_ANY_SIZE = Grip()


def grip_of(rules: TiatRules, character: TiatCharacter) -> Grip:
    return rules.grips.get(character.race or rules.creation.race, rules.grips.get(USUAL, _ANY_SIZE))


def dice_origin(book: Rulebook[TiatRules], character: TiatCharacter, weapon_id: str) -> Origin:
    item = character.gear.get(weapon_id, Item())
    return "sheet" if item.damage else book.origin("weapons", item.kind or weapon_id, "damage")


def _kind(scene: TiatScene, who: str, weapon: Weaponry) -> str:
    """The listed weapon that it is. A monster's attack goes by its name."""
    item = scene.characters[who].gear.get(weapon.id) if who in scene.characters else None
    return (item and item.kind) or weapon.id


def handling(scene: TiatScene, who: str, weapon: Weaponry) -> Handling | None:
    return scene.rules.handling.get(_kind(scene, who, weapon))


def is_missile(scene: TiatScene, who: str, weapon: Weaponry) -> bool:
    kind = _kind(scene, who, weapon)
    if listed := scene.rules.weapons.get(kind):
        return listed.ranged
    words = scene.rules.to_hit.missile_words
    return any(word.removesuffix("s") in words for word in kind.split("-"))


def is_reloading(scene: TiatScene, who: str, weapon: Weaponry) -> bool:
    effect = scene.get(who).effects.get(_RELOADING + weapon.id)
    return effect is not None and not effects.is_due(scene, effect)


def check_usable(scene: TiatScene, who: str, weapon: Weaponry) -> None:
    cure = "Choose another weapon"
    if is_reloading(scene, who, weapon):
        scene.forbid(f"{scene.name(who)} is still reloading the {weapon.name}.", cure)
    if who in scene.characters and (too_big := grip_of(scene.rules, scene.characters[who]).too_big):
        listed = scene.rules.weapons.get(_kind(scene, who, weapon))
        if listed and listed.size in too_big:
            scene.forbid(f"The {weapon.name} is too big for {scene.name(who)}.", cure)


def start_reloading(scene: TiatScene, who: str, weapon: Weaponry) -> bool:
    """Returns whether the weapon needs it."""
    rule = handling(scene, who, weapon)
    if not (rule and rule.fires_every > 1 and order.takes_turns(scene, who)):
        return False
    effect = for_rounds(scene, who, Effect(name="reloading"), rule.fires_every)
    effects.amend(scene, who, _RELOADING + weapon.id, effect)
    return True


def finish_reloading(scene: TiatScene) -> None:
    for who, effect_id, _ in scene.all_effects() if scene.rules.handling else ():
        if effect_id.startswith(_RELOADING):
            scene.edit(who, effects=without(scene.get(who).effects, effect_id))
