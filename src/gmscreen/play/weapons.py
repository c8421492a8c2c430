"""A weapon as it is wielded: its entry, its own keys and what it shoots, put together."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.model.abilities import Ability
from gmscreen.model.creatures import Character
from gmscreen.model.items import Item
from gmscreen.model.rules import Wares, Weapon
from gmscreen.play.items import ability_of, filled_in, is_weapon, item_name, rider_of
from gmscreen.play.sheet import Part

UNARMED = "unarmed"


class Wielded(Struct, frozen=True):
    """`types` are all that its blows are. `ammo` is the line of gear that it shoots from."""

    id: str
    weapon: Weapon
    bonus: list[Part]
    types: tuple[str, ...]
    on_hit: Ability | None
    ammo: str


def wielded(rules: Wares, character: Character) -> list[Wielded]:
    """Each weapon to hand, with the usual one first unless it has nothing left to shoot."""
    gear = {**character.gear, UNARMED: character.gear.get(UNARMED, Item())}
    found = [
        _wield(rules, gear, item_id)
        for item_id, item in gear.items()
        if item.count and not item.stowed and is_weapon(rules, item_id, item)
    ]
    empty = {each.id for each in found if each.ammo and not gear[each.ammo].count}
    return sorted(found, key=lambda each: (each.id in empty, each.id != character.weapon))


def _wield(rules: Wares, gear: Mapping[str, Item], item_id: str) -> Wielded:
    item, name = filled_in(rules, item_id, gear[item_id]), item_name(rules, item_id, gear[item_id])
    listed = rules.weapons.get(item.kind or item_id) or Weapon(damage=0)
    weapon = replace(listed, name=name, damage=item.damage or 0, speed=item.speed)
    parts = {item_id: item}
    if (ammo := _ammunition(rules, gear, item_id, item)) not in ("", item_id) and gear[ammo].count:
        parts[ammo] = filled_in(rules, ammo, gear[ammo])
    bonus = [
        Part(item_name(rules, key, each), each.bonus, "sheet")
        for key, each in parts.items()
        if each.bonus
    ]
    types = dict.fromkeys(kind for each in parts.values() for kind in types_of(each))
    riders = [
        # A rider's own name would tell the players what they hold.
        replace(rider, name="") if each.unidentified else rider
        for each in parts.values()
        if (rider := rider_of(rules, each))
    ]
    return Wielded(item_id, weapon, bonus, tuple(types), riders[-1] if riders else None, ammo)


def types_of(item: Item) -> list[str]:
    # With charges or the like, `type` is that of what they pay for.
    own = item.damage_type or (item.type if item.charges is None and item.uses is None else "")
    magic = item.magic or bool(item.bonus)
    return [kind for kind in (own, "magic" * magic, "silver" * item.silver) if kind]


def _ammunition(rules: Wares, gear: Mapping[str, Item], weapon_id: str, weapon: Item) -> str:
    """The line that the next shot comes from: plain before special, and an empty one last."""
    if not weapon.ammo:
        return ""
    if weapon.ammo == (weapon.kind or weapon_id):
        return weapon_id
    lines = {
        key: filled_in(rules, key, item)
        for key, item in gear.items()
        if not item.stowed and is_ammunition(rules, weapon.ammo, key, item)
    }

    def turn(key: str) -> tuple[bool, bool]:
        return not lines[key].count, bool(types_of(lines[key]) or lines[key].on_hit)

    return min(lines, key=turn, default="")


def is_ammunition(rules: Wares, ammo: str | list[str], item_id: str, item: Item) -> bool:
    """`arrows` are also `arrow`, `silver-arrows` and `arrows-2`, but a wand of bolts is a wand."""
    words = _singular(item.kind or item_id)
    names = [_singular(name) for name in ([ammo] if isinstance(ammo, str) else ammo) if name]
    if not any(words in (name[-1:], [*words[: -len(name)], *name]) for name in names):
        return False
    return not (
        "of" in words or is_weapon(rules, item_id, item) or ability_of(rules, item_id, item)
    )


def _singular(item_id: str) -> list[str]:
    """Its words, less those of a bonus or of a second line."""
    words = (word for word in item_id.split("-") if not word.isdigit())
    return [word.removesuffix("s") for word in words if word not in ("plus", "minus")]
