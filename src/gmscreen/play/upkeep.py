"""Spending: coin and supplies come from a character's own first, then from the party's."""

from typing import Literal

from msgspec.structs import replace

from gmscreen.model.creatures import Item
from gmscreen.model.events import Kind
from gmscreen.model.record import Coin
from gmscreen.play.coin import exact, figure, spell, worth
from gmscreen.play.gear import of_kind, with_more
from gmscreen.play.hooks import Portions
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Name, Names
from gmscreen.words import counted, listing

_Need = Literal["food", "water"]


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
    upkeep, living, company = scene.settings.upkeep, scene.living(), scene.rules.company
    meals = _needs(scene, "food") if (upkeep.rations or eating) and not lodged else {}
    drinks = _needs(scene, "water") if upkeep.water and not lodged else {}
    hungry = _serve(scene, company.ration, meals, days)
    thirsty = _serve(scene, company.water, drinks, days)
    due = exact(worth(scene, upkeep.coin) * days)
    owed = {who: spend(scene, who, due) for who in living if due}
    eaten = sum((days - lack) * meals[who] for who, lack in hungry.items())
    drunk = sum((days - lack) * drinks[who] for who, lack in thirsty.items())
    paid = exact(sum(due - debt for debt in owed.values()))
    used = [counted(eaten, "ration")] if eaten else []
    used += [f"{drunk:,} water"] if drunk else []
    used += [spell(scene, paid)] if paid else []
    if used:
        scene.tell(Kind.UPKEEP, f"Upkeep for {counted(days, 'day')}: {listing(used)}.")
    for what, lacking in (("rations", hungry), ("water", thirsty)):
        for lack in sorted(set(lacking.values()) - {0}):
            names = Names([who for who in living if lacking.get(who) == lack])
            scene.tell(Kind.UPKEEP, f"No {what} for {counted(lack, 'day')}: ", names, ".")
    for who, debt in owed.items():
        if debt:
            scene.tell(Kind.UPKEEP, Name(who), f" is {spell(scene, debt)} short.")
    for who in living:
        scene.system.after_meals(
            scene, who, days, Portions(hungry.get(who, 0), thirsty.get(who, 0))
        )


def supplies_for(scene: AnyScene, need: _Need, days: int) -> tuple[int, int]:
    """How much the party would use in that time, and how much of that it lacks."""
    company, needs = scene.rules.company, _needs(scene, need)
    kind = company.ration if need == "food" else company.water
    wanted = sum(max(0, days * each - _held(scene, who, kind)) for who, each in needs.items())
    return days * sum(needs.values()), max(0, wanted - _held(scene, None, kind))


def days_of_food(scene: AnyScene) -> dict[str, int]:
    """How long each one's own rations and an even share of the stores would last."""
    ration, living = scene.rules.company.ration, scene.living()
    own, stores = {who: _held(scene, who, ration) for who in living}, _held(scene, None, ration)
    neediest_first = enumerate(sorted(living, key=lambda who: own[who]))
    return {who: own[who] - ((place - stores) // len(living)) for place, who in neediest_first}


def _needs(scene: AnyScene, need: _Need) -> dict[str, int]:
    """A day's, for each of the living who has any."""
    portions = {who: scene.system.daily_needs(scene.characters[who]) for who in scene.living()}
    return {who: getattr(each, need) for who, each in portions.items() if getattr(each, need)}


def _held(scene: AnyScene, who: str | None, kind: str) -> int:
    return sum(of_kind(scene.characters[who].gear if who else scene.party.gear, kind).values())


def _serve(scene: AnyScene, kind: str, needs: dict[str, int], days: int) -> dict[str, int]:
    """Returns the days that each goes without. Stores that fall short are shared out evenly."""
    own = {who: _held(scene, who, kind) for who in needs}
    lacking, mouths = {}, sum(needs.values())
    for who in sorted(needs, key=lambda who: (-own[who] / needs[who], -needs[who])):
        share = _held(scene, None, kind) * needs[who] // mouths
        served = min(days, (own[who] + share) // needs[who])
        use_up(scene, who, kind, served * needs[who])
        lacking[who], mouths = days - served, mouths - needs[who]
    return lacking
