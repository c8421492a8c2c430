"""Reads someone's gear against the rules' lists of weapons, armour and wares."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from gmscreen.model.creatures import Character, Item
from gmscreen.model.rules import Rules, Weapon
from gmscreen.play.items import item_name as item_name
from gmscreen.play.items import true_name
from gmscreen.play.rulebook import R, Rulebook
from gmscreen.play.sheet import Part
from gmscreen.play.weapons import UNARMED as UNARMED
from gmscreen.play.weapons import wielded
from gmscreen.words import key_for, numbered, same_name, slug, title


def ware_named(rules: Rules, name: str) -> str:
    """The id of the listed item that is called just this; empty if none is."""
    listed = rules.wares().items()
    return next((key for key, ware in listed if slug(name) in (key, slug(ware.name) or key)), "")


def name_and_bonus(name: str) -> tuple[str, int]:
    """`Sword +1`, `+1 sword` or `Sword (+1)`, taken apart."""
    found = re.search(r"(?:\+|(?<![^\s(])[-−])\d{1,6}(?![^\s),])", name)
    if not found:
        return name, 0
    return name[: found.start()] + name[found.end() :], int(found[0].replace("−", "-"))


def named_item(rules: Rules, name: str) -> tuple[str, Item]:
    """An item's id, and its entry, which spells the name out only if the id doesn't.

    A listed weapon or armour with a bonus in its name counts as that, with that bonus.
    """
    item_id, (bare, bonus) = key_for(name), name_and_bonus(name)
    kind = ware_named(rules, bare)
    if bonus and (kind in rules.weapons or kind in rules.armour):
        return item_id, Item(name=name, kind=kind, bonus=bonus)
    if item_id in rules.wares():
        plain = same_name(name, item_id) or same_name(name, item_name(rules, item_id, Item()))
        return item_id, Item(name="" if plain else name)
    implied = name in (item_id, title(item_id), title(item_id).lower())
    return item_id, Item(name="" if implied else name)


def weapons_of(rules: Rules, character: Character) -> list[tuple[str, Weapon, list[Part]]]:
    """Each weapon to hand, the usual one first, with its own bonus as parts."""
    return [(each.id, each.weapon, each.bonus) for each in wielded(rules, character)]


def best_worn(rules: Rules, character: Character, *, shield: bool = False) -> str:
    """The id of the best suit, or shield, that is not stowed: the later of two that are as good."""
    bonuses = {
        item_id: armour.bonus + item.bonus
        for item_id, item in character.gear.items()
        if (armour := rules.armour.get(item.kind or item_id))
        and armour.shield == shield
        and item.count
        and not item.stowed
    }
    return max(reversed(bonuses), key=bonuses.__getitem__, default="")


def worn(book: Rulebook[R], character: Character, *, shield: bool) -> list[Part]:
    """What `best_worn` adds to armour class."""
    if not (item_id := best_worn(book.rules, character, shield=shield)):
        return []
    item = character.gear[item_id]
    kind = item.kind or item_id
    bonus = book.rules.armour[kind].bonus + item.bonus
    return [Part(item_name(book.rules, item_id, item), bonus, book.origin("armour", kind, "bonus"))]


def armour_and_shield(book: Rulebook[R], character: Character) -> list[Part]:
    return worn(book, character, shield=False) + worn(book, character, shield=True)


def with_more(gear: Mapping[str, Item], item_id: str, item: Item, count: int) -> dict[str, Item]:
    """Gear with `count` more of an item, or fewer. The last one takes its line with it."""
    held = gear.get(item_id, replace(item, count=0))
    changed = {**gear, item_id: replace(held, count=held.count + count)}
    if changed[item_id].count <= 0:
        del changed[item_id]
    return changed


def with_added(
    rules: Rules, gear: Mapping[str, Item], item_id: str, item: Item, count: int
) -> dict[str, Item]:
    """Like joins like. One that differs, in its name or its numbers, keeps a line of its own."""
    name, essence = true_name(rules, item_id, item), _essence(rules, item_id, item)
    namesakes = [key for key, held in gear.items() if same_name(name, true_name(rules, key, held))]
    alike = [key for key in namesakes if _essence(rules, key, gear[key]) == essence]
    # A bare name that is not listed means more of what they have, notes and all.
    known = [key for key in namesakes if not gear[key].unidentified]
    if joined := alike or known * (essence == Item()):
        return with_more(gear, joined[0], item, count)
    if item_id in gear:
        item = replace(item, name=name, kind=essence.kind)
        item_id = numbered(item_id, {*gear, *rules.wares()})
    return with_more(gear, item_id, item, count)


def _essence(rules: Rules, item_id: str, item: Item) -> Item:
    kind = item.kind or item_id
    return replace(item, name="", count=1, stowed=False, kind=kind * (kind in rules.wares()))


def with_one_changed(
    rules: Rules, gear: Mapping[str, Item], item_id: str, changed: Item
) -> dict[str, Item]:
    """One of a line changes, as when a wand loses a charge, and leaves the others behind."""
    if gear[item_id].count <= 1:
        return {**gear, item_id: changed}
    return with_added(rules, with_more(gear, item_id, changed, -1), item_id, changed, 1)


def of_kind(gear: Mapping[str, Item], kind: str) -> dict[str, int]:
    """How many are on each line that counts as a listed item, the plain ones first."""
    lines = sorted(gear, key=lambda key: key != kind)
    return {key: gear[key].count for key in lines if kind in (key, gear[key].kind)}


def starting_gear(kit: Mapping[str, int]) -> dict[str, Item]:
    """A house rule takes an item out of a kit by giving it a count of 0."""
    return {item_id: Item(count=count) for item_id, count in kit.items() if count}
