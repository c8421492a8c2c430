"""What has been won and not yet shared: adding it up, valuing it, and saying what it is."""

from collections.abc import Mapping

from gmscreen.model.coins import exact, fraction
from gmscreen.model.creatures import Item
from gmscreen.model.downtime import Spoils
from gmscreen.model.record import Coin
from gmscreen.play import coin
from gmscreen.play.gear import with_added
from gmscreen.play.items import true_name
from gmscreen.play.scene import AnyScene
from gmscreen.words import listing, with_count


def joined(scene: AnyScene, one: Spoils, other: Spoils) -> Spoils:
    gear = one.gear
    for key, item in other.gear.items():
        gear = with_added(scene.rules, gear, key, item, item.count)
    return Spoils(one.xp + other.xp, exact(one.coin + other.coin), gear)


def value_of(scene: AnyScene, item_id: str, item: Item) -> Coin | None:
    """What one of them is worth, if it or its entry in the rules says."""
    value = item.value
    if value is None and (ware := scene.rules.wares().get(item.kind or item_id)):
        value = ware.value
    return None if value is None else coin.worth(scene, value)


def total_value(scene: AnyScene, gear: Mapping[str, Item]) -> Coin:
    each = (fraction(value_of(scene, key, item) or 0) * item.count for key, item in gear.items())
    return exact(sum(each))


def xp_for(scene: AnyScene, worth: Coin) -> int:
    per = coin.worth(scene, scene.settings.treasure.xp_per)
    return fraction(worth) // fraction(per) if per else 0


def item_words(scene: AnyScene, gear: Mapping[str, Item]) -> list[str]:
    """For the GM: `Garnet x2 (50gp each)`."""
    words = []
    for key, item in gear.items():
        value, named = value_of(scene, key, item), true_name(scene.rules, key, item)
        worth = f" ({coin.spell(scene, value)}{' each' * (item.count > 1)})" if value else ""
        words.append(with_count(named, item.count) + worth)
    return words


def in_words(scene: AnyScene, spoils: Spoils, *, most: int = 12) -> str:
    """XP always, and then any coin and items."""
    cash = [coin.spell(scene, spoils.coin)] * bool(spoils.coin)
    words = [f"{spoils.xp:,} XP", *cash, *item_words(scene, spoils.gear)]
    return listing(words, most=most)


def as_data(spoils: Spoils) -> dict[str, object]:
    gear = {key: item.count for key, item in spoils.gear.items()}
    return {"xp": spoils.xp, "coin": spoils.coin, "gear": gear}


def has_spoils(scene: AnyScene) -> bool:
    """The few XP left over from the last sharing are not worth offering by themselves."""
    waiting = scene.party.spoils
    return bool(waiting.coin or waiting.gear or waiting.xp >= max(1, len(scene.living())))
