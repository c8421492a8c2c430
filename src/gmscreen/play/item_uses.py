"""Items as things to use, and what pays: a charge, one of the day's uses, or the item itself."""

from functools import partial

from msgspec.structs import replace

from gmscreen.model.abilities import Ability
from gmscreen.model.events import Kind
from gmscreen.model.items import Item
from gmscreen.play import uses
from gmscreen.play.gear import with_more, with_one_changed
from gmscreen.play.holders import set_gear
from gmscreen.play.items import ability_of, filled_in, item_name, true_name
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Name
from gmscreen.play.uses import Usable
from gmscreen.words import counted


def usable_items(scene: AnyScene, who: str) -> list[Usable]:
    if who not in scene.characters:
        return []
    return [
        _as_usable(scene, who, item_id, item, ability)
        for item_id, item in scene.characters[who].gear.items()
        if item.count and (ability := ability_of(scene.rules, item_id, item))
    ]


def _as_usable(scene: AnyScene, who: str, item_id: str, item: Item, ability: Ability) -> Usable:
    rules = scene.rules
    full, name = filled_in(rules, item_id, item), item_name(rules, item_id, item)
    daily = uses.as_usable(scene, who, item_id, uses.free(ability))
    left = [daily.left] if daily.left else []
    if full.charges is not None:
        left.insert(0, counted(full.charges, "charge"))
    spell = isinstance(full.ability, str) and full.ability in rules.spell_abilities()
    magic = full.magic or spell or bool(left)
    return Usable(
        item_id,
        name,
        ability,
        ", ".join(left) or f"{item.count} left",
        daily.ready and full.charges != 0,
        partial(_pay, who, daily),
        (uses.MAGIC,) * magic + ("silver",) * full.silver,
    )


def _pay(who: str, daily: Usable, scene: AnyScene) -> None:
    rules, item_id, gear = scene.rules, daily.id, scene.characters[who].gear
    item = gear[item_id]
    name, charges = item_name(rules, item_id, item), filled_in(rules, item_id, item).charges
    if item.unidentified:
        scene.tell(Kind.GEAR, f"{name} is {true_name(rules, item_id, item)}.", secret=True)
    daily.pay(scene)
    if charges:
        spent = replace(item, charges=charges - 1)
        set_gear(scene, who, with_one_changed(rules, gear, item_id, spent))
        if charges == 1:
            last = f"'s {name} has no charges left."
            scene.tell(Kind.GEAR, Name(who), last, secret=bool(item.unidentified))
    elif charges is None and not daily.left:
        set_gear(scene, who, with_more(gear, item_id, item, -1))
