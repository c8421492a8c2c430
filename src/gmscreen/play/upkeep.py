"""Spending: coin and supplies come from a character's own first, then from the party's."""

from msgspec.structs import replace

from gmscreen.model.creatures import Item
from gmscreen.play.gear import with_more
from gmscreen.play.scene import AnyScene
from gmscreen.words import counted, listing


def funds(scene: AnyScene, who: str) -> int:
    return int(max(0, scene.characters[who].coin) + max(0, scene.party.purse))


def spend(scene: AnyScene, who: str, coin: int) -> int:
    """Pays what can be paid, and returns what is still owed."""
    own = min(coin, max(0, scene.characters[who].coin))
    common = min(coin - own, max(0, scene.party.purse))
    scene.edit(who, coin=scene.characters[who].coin - own)
    scene.party = replace(scene.party, purse=scene.party.purse - common)
    return int(coin - own - common)


def pay(scene: AnyScene, who: str, coin: int) -> None:
    if coin > funds(scene, who):
        has = f"{scene.name(who)} and the party purse have {funds(scene, who):,}"
        scene.forbid(f"That costs {coin:,} coin, and {has}.", "Award some coin")
    spend(scene, who, coin)


def use_up(scene: AnyScene, who: str, item_id: str, count: int) -> int:
    """Uses what there is of an item, and returns how many were lacking."""
    gear, stores = scene.characters[who].gear, scene.party.gear
    own = min(count, gear[item_id].count if item_id in gear else 0)
    common = min(count - own, stores[item_id].count if item_id in stores else 0)
    if own:
        scene.edit(who, gear=with_more(gear, item_id, Item(), -own))
    if common:
        scene.party = replace(scene.party, gear=with_more(stores, item_id, Item(), -common))
    return int(count - own - common)


def pay_upkeep(scene: AnyScene, days: int) -> None:
    upkeep = scene.settings.upkeep
    if not (upkeep.rations or upkeep.coin):
        return
    eaten = paid = 0
    lacks = []
    # Those who go hungry for equally long share a sentence.
    unfed: dict[int, list[str]] = {}
    for who in scene.living():
        if upkeep.rations:
            hungry = use_up(scene, who, scene.rules.company.ration, days)
            eaten += days - hungry
            if hungry:
                unfed.setdefault(hungry, []).append(scene.name(who))
        owed = spend(scene, who, upkeep.coin * days)
        paid += upkeep.coin * days - owed
        if owed:
            lacks.append(f"{scene.name(who)} is {owed:,} coin short.")
    used = [counted(eaten, "ration")] * bool(eaten) + [f"{paid:,} coin"] * bool(paid)
    if used:
        scene.say(f"Upkeep for {counted(days, 'day')}: {listing(used)}.")
    for hungry, names in unfed.items():
        scene.say(f"No rations for {counted(hungry, 'day')}: {listing(names)}.")
    for lack in lacks:
        scene.say(lack)
