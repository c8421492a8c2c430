"""Spending: coin and supplies come from a character's own first, then from the party's."""

from msgspec.structs import replace

from gmscreen.model.creatures import Item
from gmscreen.model.events import Kind
from gmscreen.model.record import Coin
from gmscreen.play.coin import exact, figure, spell, worth
from gmscreen.play.gear import of_kind, with_more
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Name, Names
from gmscreen.words import counted, listing


def funds(scene: AnyScene, who: str) -> Coin:
    return exact(max(0, scene.characters[who].coin) + max(0, scene.party.purse))


def spend(scene: AnyScene, who: str, coin: Coin) -> Coin:
    """Pays what can be paid, and returns what is still owed."""
    own = min(coin, max(0, scene.characters[who].coin))
    common = min(exact(coin - own), max(0, scene.party.purse))
    credit(scene, who, -own)
    credit(scene, None, -common)
    return exact(coin - own - common)


def pay(scene: AnyScene, who: str, coin: Coin) -> None:
    if coin > funds(scene, who):
        has = f"{scene.name(who)} and the party purse have {figure(scene, funds(scene, who))}"
        scene.forbid(f"That costs {spell(scene, coin)}, and {has}.", "Award some coin")
    spend(scene, who, coin)


def credit(scene: AnyScene, who: str | None, coin: Coin) -> None:
    """Adds to someone's coin, or with nobody named, to the party purse."""
    if who is None:
        scene.party = replace(scene.party, purse=exact(scene.party.purse + coin))
    else:
        scene.edit(who, coin=exact(scene.characters[who].coin + coin))


def use_up(scene: AnyScene, who: str, item_id: str, count: int) -> int:
    """Uses what there is of an item, and returns how many were lacking."""
    gear, stores = scene.characters[who].gear, scene.party.gear
    for key, held in of_kind(gear, item_id).items():
        if used := min(count, held):
            gear, count = with_more(gear, key, Item(), -used), count - used
            scene.edit(who, gear=gear)
    for key, held in of_kind(stores, item_id).items():
        if used := min(count, held):
            stores, count = with_more(stores, key, Item(), -used), count - used
            scene.party = replace(scene.party, gear=stores)
    return count


def pay_lodging(scene: AnyScene, nights: int, price: Coin) -> None:
    living, each = scene.living(), exact(price * nights)
    if owed := exact(sum(spend(scene, who, each) for who in living)):
        short = (
            f"The party is {spell(scene, owed)} short for {counted(nights, 'night')} of lodging."
        )
        scene.forbid(short, "Award some coin")
    paid = exact(each * len(living) - owed)
    cost = spell(scene, paid) if paid else "free"
    scene.tell(Kind.UPKEEP, f"Bed and board for {counted(nights, 'night')}: {cost}.")


def pay_upkeep(scene: AnyScene, days: int, *, lodged: bool = False, eating: bool = False) -> None:
    upkeep, living = scene.settings.upkeep, scene.living()
    hungry = _feed(scene, living, days) if (upkeep.rations or eating) and not lodged else {}
    due = exact(worth(scene, upkeep.coin) * days)
    owed = {who: spend(scene, who, due) for who in living if due}
    eaten = sum(days - lack for lack in hungry.values())
    paid = exact(sum(due - debt for debt in owed.values()))
    used = [counted(eaten, "ration")] if eaten else []
    used += [spell(scene, paid)] if paid else []
    if used:
        scene.tell(Kind.UPKEEP, f"Upkeep for {counted(days, 'day')}: {listing(used)}.")
    for lack in sorted(set(hungry.values()) - {0}):
        names = Names([who for who in living if hungry[who] == lack])
        scene.tell(Kind.UPKEEP, f"No rations for {counted(lack, 'day')}: ", names, ".")
    for who, debt in owed.items():
        if debt:
            scene.tell(Kind.UPKEEP, Name(who), f" is {spell(scene, debt)} short.")


def meals_lacking(scene: AnyScene, days: int) -> int:
    ration = scene.rules.company.ration
    own = (sum(of_kind(scene.characters[who].gear, ration).values()) for who in scene.living())
    wanted = sum(max(0, days - held) for held in own)
    return max(0, wanted - sum(of_kind(scene.party.gear, ration).values()))


def days_of_food(scene: AnyScene) -> dict[str, int]:
    """How long each one's own rations and an even share of the stores would last."""
    ration, living = scene.rules.company.ration, scene.living()
    own = {who: sum(of_kind(scene.characters[who].gear, ration).values()) for who in living}
    stores = sum(of_kind(scene.party.gear, ration).values())
    neediest_first = enumerate(sorted(living, key=lambda who: own[who]))
    return {who: own[who] - ((place - stores) // len(living)) for place, who in neediest_first}


def _feed(scene: AnyScene, living: list[str], days: int) -> dict[str, int]:
    """Returns the days that each goes without. Stores that fall short are shared out evenly."""
    ration = scene.rules.company.ration
    own = {who: sum(of_kind(scene.characters[who].gear, ration).values()) for who in living}
    hungry = {}
    for fed, who in enumerate(sorted(living, key=lambda who: -own[who])):
        share = sum(of_kind(scene.party.gear, ration).values()) // (len(living) - fed)
        meals = min(days, own[who] + share)
        use_up(scene, who, ration, meals)
        hungry[who] = days - meals
    return hungry
