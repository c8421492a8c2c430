"""Buying and selling."""

from typing import Annotated

from gmscreen.actions.gear import AddGear, Holder, HowMany
from gmscreen.errors import Refusal
from gmscreen.model.coins import exact, fraction, rounded_down
from gmscreen.model.creatures import Item
from gmscreen.model.events import Kind
from gmscreen.model.record import Coin
from gmscreen.play import coin
from gmscreen.play.choices import WhoOfParty
from gmscreen.play.holders import STORES, find_holder, gear_of, holder_piece, part_with
from gmscreen.play.items import item_name, item_piece, true_name
from gmscreen.play.prices import for_sale
from gmscreen.play.scene import AnyScene
from gmscreen.play.spoils import value_of
from gmscreen.play.upkeep import credit
from gmscreen.play.verb import (
    CHARACTER,
    DOWNTIME,
    PARTY,
    Action,
    Arg,
    Choice,
    Draft,
    Key,
    Opt,
    Reply,
)
from gmscreen.words import matches


class BuyGear(Action, frozen=True, kw_only=True):
    """Buy an item at its listed price, with their own coin first and then the party's."""

    verb = "gear buy"
    key = Key("b", "buy", (PARTY, CHARACTER, DOWNTIME), rank=12)

    who: WhoOfParty
    item: Annotated[str, Arg("The item.", "ITEM", for_sale, rest=True)]
    count: HowMany = 1

    def apply(self, scene: AnyScene) -> Reply:
        return AddGear(who=self.who, item=self.item, count=self.count, buy=True).apply(scene)


def _fetches(scene: AnyScene, item_id: str, item: Item, count: int) -> Coin | None:
    """Its value, or else half its listed price, rounded down to the smallest coin."""
    if (value := value_of(scene, item_id, item)) is not None:
        return exact(fraction(value) * count)
    if (ware := scene.rules.wares().get(item.kind or item_id)) and ware.price:
        half = fraction(coin.worth(scene, ware.price)) * count / 2
        return rounded_down(scene.settings.coins, half)
    return None


def _saleable(scene: AnyScene, draft: Draft) -> list[Choice]:
    """Their own and the stores', with gems and goods first."""
    holder, offers = find_holder(scene, draft.get("who", "")), []
    for key, item in (gear_of(scene, STORES) | gear_of(scene, holder)).items():
        price = _fetches(scene, key, item, 1)
        note = ["" if price is None else coin.spell(scene, price)]
        note += [f"x{item.count}"] * (item.count > 1)
        note += ["stores"] * (key not in gear_of(scene, holder))
        offer = Choice(key, " ".join(note).strip(), usual=False)
        offers.append((value_of(scene, key, item) is None, offer))
    return [offer for _, offer in sorted(offers, key=lambda each: each[0])]


class SellGear(Action, frozen=True, kw_only=True):
    """Sell an item for its value, or else for half its listed price.

    The coin goes to whoever held it. What they lack is sold from the stores, for the purse.
    """

    verb = "gear sell"
    key = Key("_", "sell", (PARTY, CHARACTER, DOWNTIME))

    who: Holder
    item: Annotated[str, Arg("The item.", "ITEM", _saleable, rest=True)]
    count: HowMany = 1
    price: Annotated[
        str | None, Opt("What is paid for them all, such as 3gp 5cp.", "AMOUNT", flag="for")
    ] = None

    def apply(self, scene: AnyScene) -> Reply:
        if self.count < 1:
            raise Refusal("The count must be 1 or more.")
        holder = find_holder(scene, self.who)
        if not self.held_by(scene, holder) and self.held_by(scene, STORES):
            holder = STORES
        item_id, item = part_with(scene, holder, self.item, self.count)
        what = item_piece(scene.rules, item_id, item, self.count)
        if self.price is not None:
            paid = coin.parse(scene, self.price)
        elif (usual := _fetches(scene, item_id, item, self.count)) is not None:
            paid = usual
        else:
            name = item_name(scene.rules, item_id, item)
            raise Refusal(f"{name} has no value and no listed price. Give one with --for.")
        credit(scene, None if holder == STORES else holder, paid)
        fetched = f" for {coin.spell(scene, paid)}."
        scene.tell(Kind.GEAR, holder_piece(holder), " sells ", what, fetched)
        return Reply(data={"holder": holder, "coin": paid})

    def held_by(self, scene: AnyScene, holder: str) -> bool:
        gear = gear_of(scene, holder).items()
        return any(
            matches(self.item, {key: called(scene.rules, key, item) for key, item in gear})
            for called in (item_name, true_name)
        )
