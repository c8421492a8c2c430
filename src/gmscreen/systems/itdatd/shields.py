"""A shield's Block, and how it wears out."""

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.play.gear import item_name, with_more, with_one_changed
from gmscreen.play.rulebook import Rulebook
from gmscreen.play.sheet import Part
from gmscreen.play.sheet_writer import SheetWriter
from gmscreen.systems.itdatd import classes
from gmscreen.systems.itdatd.blow_rules import WEAR
from gmscreen.systems.itdatd.encumbrance import in_use
from gmscreen.systems.itdatd.gear_rules import ItdatdArmour
from gmscreen.systems.itdatd.rules import Adventurer, ItdatdRules, ItdatdScene
from gmscreen.words import pick

BLOCK = "block"
_BROKEN = len(WEAR) - 1


def held(rules: ItdatdRules, character: Adventurer) -> tuple[str, ItdatdArmour] | None:
    """Its line of gear and its entry, where the rules have blocks."""
    if not (rules.blows.block and (key := in_use(rules, character, shield=True))):
        return None
    return key, rules.armour[character.gear[key].kind or key]


def _wear(character: Adventurer, key: str) -> int:
    return min(_BROKEN, character.gear[key].wear)


def penalty(book: Rulebook[ItdatdRules], character: Adventurer) -> list[Part]:
    """To AC and to Block."""
    rule, shield = book.rules.blows.block, held(book.rules, character)
    if not (rule and shield and _wear(character, shield[0]) == _BROKEN):
        return []
    return [Part("broken shield", rule.broken, book.origin("blows", "block", "broken"))]


def write_block(book: Rulebook[ItdatdRules], sheet: SheetWriter, character: Adventurer) -> None:
    if not (shield := held(book.rules, character)) or not shield[1].block:
        return
    key, entry = shield
    item, (skill, *effects) = character.gear[key], sheet.values["combat_bonus"].parts
    name, origin = item_name(book.rules, key, item), book.origin("armour", item.kind or key, BLOCK)
    brawny = classes.trait(book.rules, character, "block_adds_brawn")
    sheet.section("Combat")
    sheet.value(
        BLOCK,
        "Block",
        Part(name, entry.block, origin),
        *penalty(book, character),
        replace(skill, label="Combat Bonus"),
        *effects,
        *(sheet.values["brawn_damage"].parts if brawny else ()),
    )
    sheet.fact("shield", "Shield", WEAR[_wear(character, key)], note=f"break die {entry.break_die}")


def turns_criticals(scene: ItdatdScene, who: str) -> bool:
    """A monster has a shield if its `values` have a block."""
    if not (character := scene.characters.get(who)):
        return BLOCK in scene.sheet(who).values
    shield = held(scene.rules, character)
    return bool(shield and classes.is_allowed(scene.rules, character, shield[1]))


def strain(scene: ItdatdScene, who: str) -> str:
    """Rolls the break die after a block. Returns news, as `Scene.hurt` does."""
    character, rule = scene.characters.get(who), scene.rules.blows.block
    shield = held(scene.rules, character) if character else None
    if not (character and rule and shield and shield[1].break_die):
        return ""
    key, item, wear = shield[0], character.gear[shield[0]], _wear(character, shield[0])
    if scene.roll(shield[1].break_die).total > rule.breaks_on[wear]:
        return ""
    if wear == _BROKEN:
        scene.edit(who, gear=with_more(character.gear, key, item, -1))
        return scene.news(who, "has the shield destroyed")
    worse = replace(item, wear=wear + 1)
    scene.edit(who, gear=with_one_changed(scene.rules, character.gear, key, worse))
    return scene.news(who, f"now has a {WEAR[wear + 1]} shield")


def with_wear(rules: ItdatdRules, character: Adventurer, typed: str) -> Adventurer:
    if not (shield := held(rules, character)):
        raise Refusal(f"{character.name} holds no shield. `gear add` gives one.")
    item = replace(character.gear[shield[0]], wear=WEAR.index(pick(typed, WEAR, "state")))
    return replace(character, gear=with_one_changed(rules, character.gear, shield[0], item))
