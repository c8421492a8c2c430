"""What a character's weapon rolls: the attribute that it uses, and its dice."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from gmscreen.model.record import Amount
from gmscreen.model.rules import Weapon
from gmscreen.play.gear import weapons_of
from gmscreen.play.rulebook import Rulebook
from gmscreen.play.sheet import Part, Value, Weaponry
from gmscreen.play.sheet_writer import SheetWriter
from gmscreen.systems.itdatd import classes
from gmscreen.systems.itdatd.encumbrance import in_use
from gmscreen.systems.itdatd.gear_rules import ItdatdWeapon
from gmscreen.systems.itdatd.rules import Adventurer, ItdatdRules, ItdatdScene
from gmscreen.words import title

_UNLISTED = ItdatdWeapon(damage=0)


def times(dice: Amount, count: int) -> Amount:
    """Its dice so many times over, and its bonus once. A plain number is so many dice of 1."""
    if count == 1:
        return dice
    if isinstance(dice, int):
        return dice * count
    return re.sub(
        r"(?i)(?<![a-z0-9])([0-9]*)d(?=[0-9%])", lambda m: f"{int(m[1] or 1) * count}d", dice
    )


def kind_of(character: Adventurer, item_id: str) -> str:
    item = character.gear.get(item_id)
    return (item and item.kind) or item_id


def entry_for(scene: ItdatdScene, who: str, attack_id: str) -> ItdatdWeapon:
    """A monster's attack counts as the weapon of its name, if there is one."""
    kind = kind_of(scene.characters[who], attack_id) if who in scene.characters else attack_id
    return scene.rules.weapons.get(kind, _UNLISTED)


def write_attacks(book: Rulebook[ItdatdRules], sheet: SheetWriter, character: Adventurer) -> None:
    for key, weapon, own in weapons_of(book.rules, character):
        to_hit, dice, damage = _rolls(book, sheet.values, character, key, weapon, thrown=False)
        sheet.attack(key, weapon.name, to_hit + own, dice, damage + own)


def as_thrown(scene: ItdatdScene, who: str, attack: Weaponry) -> Weaponry:
    """It leaves one hand, and uses Brawn."""
    character, values = scene.characters[who], scene.sheet(who).values
    weapon = next(each for key, each, _ in weapons_of(scene.rules, character) if key == attack.id)
    held, thrown = (
        _rolls(scene.system.book, values, character, attack.id, weapon, thrown=each)
        for each in (False, True)
    )
    # The sheet puts these parts first, and the weapon's own and those of effects after them.
    to_hit = replace(attack.to_hit, parts=(*thrown[0], *attack.to_hit.parts[len(held[0]) :]))
    extra = replace(attack.extra, parts=(*thrown[2], *attack.extra.parts[len(held[2]) :]))
    return replace(attack, to_hit=to_hit, dice=thrown[1], extra=extra)


def _rolls(
    book: Rulebook[ItdatdRules],
    values: Mapping[str, Value],
    character: Adventurer,
    item_id: str,
    weapon: Weapon,
    *,
    thrown: bool,
) -> tuple[list[Part], Amount, list[Part]]:
    """The parts to hit, the dice, and the parts of the damage."""
    rules, kind = book.rules, kind_of(character, item_id)
    attribute, rule = ("brawn", []) if thrown else _attribute(book, values, kind, weapon)
    entered, *effects = values["combat_bonus"].parts
    skill = [replace(entered, label="Combat Bonus"), *effects]
    count = 1 + sum(values["combat_bonus"].total >= each for each in rules.blows.more_dice_at)
    if rules.blows.needs_familiarity and not classes.is_familiar(rules, character, kind):
        origin = book.origin("blows", "needs_familiarity")
        skill, count = [Part("unfamiliar: no Combat Bonus", 0, origin)], 1
    steps = classes.trait(rules, character, "weapon_steps", kind)
    if not thrown and _in_both_hands(rules, character, kind):
        steps += rules.blows.two_handed_steps
    to_hit, damage = (
        [*skill, *(values[f"{attribute}_{column}"].parts if attribute else ()), *rule]
        for column in ("attack", "damage")
    )
    if attribute == "brawn":
        damage += classes.trait_parts(book, character, "brawn_damage")
    # What uses no attribute, such as a flask, owes nothing to the arm that throws it.
    return to_hit, times(classes.stepped(weapon.damage, steps), count if attribute else 1), damage


def _in_both_hands(rules: ItdatdRules, character: Adventurer, kind: str) -> bool:
    """Small folk need both for a versatile weapon, and gain nothing by it."""
    return rules.weapons.get(kind, _UNLISTED).versatile and not (
        in_use(rules, character, shield=True) or classes.trait(rules, character, "small")
    )


def _attribute(
    book: Rulebook[ItdatdRules], values: Mapping[str, Value], kind: str, weapon: Weapon
) -> tuple[str, list[Part]]:
    """The attribute that a weapon uses, and the rule that says so where it is not plain."""
    combat = book.rules.combat
    if uses := combat.uses.get(kind):
        label = "uses no attribute" if uses == "neither" else f"uses {title(uses)}"
        rule = Part(label, 0, book.origin("combat", "uses", kind))
        return "" if uses == "neither" else uses, [rule]
    if weapon.ranged or not weapon.finesse:
        return "precision" if weapon.ranged else "brawn", []
    worth = {
        each: values[f"{each}_attack"].total + values[f"{each}_damage"].total
        for each in (("precision", "brawn") if combat.finesse == "better" else ("precision",))
    }
    label = "finesse: the better of the two" if len(worth) > 1 else "finesse: uses Precision"
    return max(worth, key=worth.__getitem__), [Part(label, 0, book.origin("combat", "finesse"))]


def cautions(scene: ItdatdScene, who: str, attack: Weaponry) -> list[str]:
    """What the rules ask of this weapon that gmscreen doesn't keep track of."""
    if not (character := scene.characters.get(who)):
        return []
    entry, small = entry_for(scene, who, attack.id), classes.trait(scene.rules, character, "small")
    both = entry.two_hands or (entry.versatile and small)
    found = (
        small and entry.heavy and f"{attack.name} is too heavy for small folk.",
        both and in_use(scene.rules, character, shield=True) and "It needs the shield hand too.",
        entry.reload and f"Reloading takes {entry.reload} of the round's actions.",
    )
    return [each for each in found if each]
