"""Reads someone's gear against the rules' lists of weapons, armour and wares."""

from collections.abc import Mapping

from msgspec.structs import replace

from gmscreen.model.creatures import Character, Item
from gmscreen.model.rules import Rules, Weapon
from gmscreen.play.rulebook import R, Rulebook
from gmscreen.play.sheet import Part
from gmscreen.words import key_for, title

UNARMED = "unarmed"


def item_name(rules: Rules, item_id: str, item: Item) -> str:
    ware = rules.weapons.get(item_id) or rules.armour.get(item_id) or rules.gear.get(item_id)
    return item.name or (ware and ware.name) or title(item_id)


def named_item(name: str) -> tuple[str, Item]:
    """An item's id, and its entry, which spells the name out only if the id doesn't."""
    item_id = key_for(name)
    implied = name in (item_id, title(item_id), title(item_id).lower())
    return item_id, Item(name="" if implied else name)


def weapons_of(rules: Rules, character: Character) -> list[tuple[str, Weapon, list[Part]]]:
    """Each weapon to hand, the usual one first, with its own bonus as parts."""
    found = []
    for item_id, item in {**character.gear, UNARMED: character.gear.get(UNARMED, Item())}.items():
        weapon = rules.weapons.get(item.kind or item_id)
        if item.damage is not None:
            weapon = replace(weapon, damage=item.damage) if weapon else Weapon(damage=item.damage)
        if weapon and item.count and not item.stowed:
            name = item_name(rules, item_id, item)
            bonus = [Part(name, item.bonus, "sheet")] if item.bonus else []
            found.append((item_id, replace(weapon, name=name), bonus))
    return sorted(found, key=lambda entry: entry[0] != character.weapon)


def worn(book: Rulebook[R], character: Character, *, shield: bool) -> list[Part]:
    """The best suit of armour, or the best shield, that is not stowed."""
    parts = [
        Part(
            item_name(book.rules, item_id, item),
            armour.bonus + item.bonus,
            book.origin("armour", item.kind or item_id, "bonus"),
        )
        for item_id, item in character.gear.items()
        if (armour := book.rules.armour.get(item.kind or item_id))
        and armour.shield == shield
        and item.count
        and not item.stowed
    ]
    return sorted(parts, key=lambda part: part.amount)[-1:]


def armour_and_shield(book: Rulebook[R], character: Character) -> list[Part]:
    return worn(book, character, shield=False) + worn(book, character, shield=True)


def with_more(gear: Mapping[str, Item], item_id: str, item: Item, count: int) -> dict[str, Item]:
    """Gear with `count` more of an item, or fewer. The last one takes its line with it."""
    held = gear.get(item_id, replace(item, count=0))
    changed = {**gear, item_id: replace(held, count=held.count + count)}
    if changed[item_id].count <= 0:
        del changed[item_id]
    return changed


def starting_gear(kit: Mapping[str, int]) -> dict[str, Item]:
    """A house rule takes an item out of a kit by giving it a count of 0."""
    return {item_id: Item(count=count) for item_id, count in kit.items() if count}
