"""What an item is and does, from its own keys and its entry in the rules."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import compress
from operator import attrgetter, ne
from typing import Any

from msgspec.structs import replace

from gmscreen.model.abilities import Ability
from gmscreen.model.items import Item, ItemTraits
from gmscreen.model.rules import Gear, Wares, Weapon
from gmscreen.play.sentences import Piece, gm
from gmscreen.words import title, with_count

_BLANK = ItemTraits()
_TRAITS = tuple(key for key in ItemTraits.__struct_fields__ if key != "name")
# Any one of these makes an ability. The rest only say how it falls.
_HARMS = ("damage", "damage_is_hp", "save", "kills", "drain", "effect")
_DEEDS = (*_HARMS, "healing", "temp", "cures", "text")
_USED = (*_DEEDS, "ability")
_USED_BESIDES_DAMAGE = _USED[1:]
# Beside an unlisted item's `damage`, these say that it is a weapon's, and these a flask's.
_OF_WEAPONS = ("on_hit", "damage_type", "magic", "silver", "ammo", "ability")
_OF_FLASKS = ("type", "save", "half", "targets", "effect", "charges", "uses", "recharge")


def entry_of(rules: Wares, item_id: str, item: Item) -> Gear | None:
    kind = item.kind or item_id
    return rules.gear.get(kind) or rules.armour.get(kind) or rules.weapons.get(kind)


def filled_in(rules: Wares, item_id: str, item: Item) -> Item:
    """With the traits that it leaves to its entry. A weapon's `type` there is not one of them."""
    if not (entry := entry_of(rules, item_id, item)):
        return item
    own = _given(item)
    gaps = {key: getattr(entry, key) for key in _given(entry) if key not in own}
    if isinstance(entry, Weapon):
        gaps.pop("type", None)
        gaps["bonus"] = entry.bonus + item.bonus
    return replace(item, **gaps)


def _given(traits: ItemTraits) -> list[str]:
    read, blank = _reader(_TRAITS)
    return [*compress(_TRAITS, map(ne, read(traits), blank))]


def _has_any(traits: ItemTraits, keys: tuple[str, ...]) -> bool:
    read, blank = _reader(keys)
    return bool(read(traits) != blank)


@cache
def _reader(keys: tuple[str, ...]) -> tuple[Callable[[ItemTraits], Any], Any]:
    """A forecast asks after every item on every turn."""
    read = attrgetter(*keys)
    return read, read(_BLANK)


# Names


def true_name(rules: Wares, item_id: str, item: Item) -> str:
    ware = rules.weapons.get(item_id) or rules.armour.get(item_id) or rules.gear.get(item_id)
    return item.name or (ware and ware.name) or title(item_id)


def item_name(rules: Wares, item_id: str, item: Item) -> str:
    """What the players call it, and so the name that is safe anywhere."""
    return item.unidentified or true_name(rules, item_id, item)


def item_piece(rules: Wares, item_id: str, item: Item, count: int = 1) -> Piece:
    """For an event, where the GM alone also reads what an unidentified item really is."""
    truth = item.unidentified and f" ({true_name(rules, item_id, item)})"
    return with_count(item_name(rules, item_id, item), count), gm(truth)


# What it does


def modifiers(
    rules: Wares, gear: Mapping[str, Item]
) -> Iterator[tuple[str, Item, Mapping[str, int]]]:
    """Each line whose `mods` count now. A line counts once, however many are on it."""
    for item_id, item in gear.items():
        if item.count and not item.stowed:
            entry = entry_of(rules, item_id, item)
            if mods := item.mods or (entry and entry.mods):
                yield item_id, item, mods


def is_weapon(rules: Wares, item_id: str, item: Item) -> bool:
    if item.damage is not None and not rules.tells_flasks_apart:
        return True
    return _is_only_a_weapon(rules, item_id, item)


def _is_only_a_weapon(rules: Wares, item_id: str, item: Item) -> bool:
    """A listed weapon, or what has `damage` and nothing to say that it is a flask's or a wand's."""
    if (item.kind or item_id) in rules.weapons:
        return True
    if item.damage is None:
        return False
    entry = entry_of(rules, item_id, item)
    flask = _has_any(item, _OF_FLASKS) or (entry and entry.damage is not None)
    return not flask or bool(item.bonus) or _has_any(item, _OF_WEAPONS)


def ability_of(rules: Wares, item_id: str, item: Item) -> Ability | None:
    """What using it does. The item pays, so a spell's own cost and casting time don't count."""
    entry = entry_of(rules, item_id, item)
    listed = _USED_BESIDES_DAMAGE if isinstance(entry, Weapon) else _USED
    if not (_has_any(item, _USED) or (entry and _has_any(entry, listed))):
        return None
    full = filled_in(rules, item_id, item)
    if isinstance(own := full.ability, Ability):
        daily = own.uses if full.uses is None else full.uses
        return replace(own, cost=None, uses=daily, recharge=full.recharge or own.recharge)
    if own:
        named = named_abilities(rules).get(own)
        paid = {key: getattr(full, key) for key in ("uses", "recharge", "actions")}
        return named and replace(named, cost=None, **paid)
    if not _is_only_a_weapon(rules, item_id, item):
        return _own_ability(full)
    return None if _strikes_with_own_keys(full) else _own_ability(replace(full, damage=None))


def rider_of(rules: Wares, full: Item) -> Ability | None:
    """What follows a hit with a weapon that has been `filled_in`."""
    if full.on_hit:
        own = full.on_hit
        rider = own if isinstance(own, Ability) else named_abilities(rules).get(own)
        return rider and replace(rider, cost=None)
    return _own_ability(replace(full, damage=None)) if _strikes_with_own_keys(full) else None


def _strikes_with_own_keys(weapon: Item) -> bool:
    """A `save` or an `effect` straight on a weapon rides on its hits, unless something pays."""
    paid = weapon.charges is not None or weapon.uses is not None or weapon.recharge
    return not paid and _has_any(weapon, (*_HARMS[1:], "text"))


def _own_ability(traits: ItemTraits) -> Ability | None:
    if not _has_any(traits, _DEEDS):
        return None
    keys = {key: getattr(traits, key) for key in Ability.__struct_fields__ if key != "name"}
    return replace(Ability(**keys), cost=None)


def named_abilities(rules: Wares) -> dict[str, Ability]:
    """What `ability` and `on_hit` may name: a spell, a listed item or a listed monster's ability.

    An item lends only what it spells out itself, so no name leads on to another.
    """
    found = {key: each for kind in rules.monsters.values() for key, each in kind.abilities.items()}
    for key, ware in rules.gear.items():
        if own := ware.ability if isinstance(ware.ability, Ability) else _own_ability(ware):
            found[key] = own
    return found | rules.spell_abilities()
