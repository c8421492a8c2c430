"""Gear: getting it, dropping it, handing it over. `party` stands for the party's stores."""

import re
from typing import Annotated

from msgspec.structs import replace

from gmscreen.dice.rolling import as_amount
from gmscreen.errors import Refusal
from gmscreen.model.creatures import Item
from gmscreen.model.events import Kind
from gmscreen.play import choices
from gmscreen.play.choices import WhoOfParty
from gmscreen.play.gear import item_name, named_item, with_more
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Name, Piece
from gmscreen.play.upkeep import credit, pay
from gmscreen.play.verb import (
    CHARACTER,
    COMBAT,
    DOWNTIME,
    PARTY,
    Action,
    Arg,
    Choice,
    Draft,
    Key,
    Opt,
    Role,
)
from gmscreen.play.who import find_character, find_weapon
from gmscreen.words import listing, matches, pick, plain, proper_name, slug, with_count

STORES = "party"


def _holders(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [*choices.companions(scene, draft), Choice(STORES, "the stores")]


def _holder(scene: AnyScene, typed: str) -> str:
    return STORES if typed.casefold() == STORES else find_character(scene, typed)


def _called(scene: AnyScene, holder: str) -> str:
    return "The party" if holder == STORES else scene.name(holder)


def _named(holder: str) -> Piece:
    return "The party" if holder == STORES else Name(holder)


def _gear(scene: AnyScene, holder: str) -> dict[str, Item]:
    return scene.party.gear if holder == STORES else scene.characters[holder].gear


def _stock(scene: AnyScene, holder: str, gear: dict[str, Item]) -> None:
    if holder == STORES:
        scene.party = replace(scene.party, gear=gear)
    else:
        scene.edit(holder, gear=gear)


def _find(scene: AnyScene, holder: str, typed: str) -> tuple[str, Item]:
    gear = _gear(scene, holder)
    names = {key: item_name(scene.rules, key, item) for key, item in gear.items()}
    item_id = pick(typed, names, f"item of {_called(scene, holder)}'s called")
    return item_id, gear[item_id]


def _some(scene: AnyScene, item_id: str, item: Item, count: int) -> str:
    if count < 1:
        raise Refusal("The count must be 1 or more.")
    return with_count(item_name(scene.rules, item_id, item), count)


def _part_with(scene: AnyScene, holder: str, typed: str, count: int) -> tuple[str, Item]:
    item_id, item = _find(scene, holder, typed)
    if count > item.count:
        raise Refusal(
            f"{_called(scene, holder)} has only {item.count} of those. Give a lower count."
        )
    _stock(scene, holder, with_more(_gear(scene, holder), item_id, item, -count))
    return item_id, item


def _wares(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [Choice(each.value, usual=False) for each in _for_sale(scene, draft)]


def _for_sale(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [
        Choice(key, f"{ware.price}c", usual=False)
        for key, ware in scene.rules.wares().items()
        if ware.price
    ]


def _carried(scene: AnyScene, draft: Draft) -> list[Choice]:
    gear = _gear(scene, _holder(scene, draft.get("who", "")))
    return [Choice(key, f"x{item.count}" * (item.count > 1)) for key, item in gear.items()]


def _givable(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [*_carried(scene, draft), Choice("all", usual=False)]


Holder = Annotated[
    str,
    Arg(
        "One of the party, or party for its stores.",
        "WHO",
        _holders,
        selected=True,
        role=Role.CREATURE,
    ),
]
Carried = Annotated[str, Arg("The item.", "ITEM", _carried, rest=True)]
HowMany = Annotated[int, Opt("How many.")]


class AddGear(Action, frozen=True, kw_only=True):
    """Add an item to someone's gear for nothing: from the game's lists, or anything else."""

    verb = "gear add"
    key = Key("g", "gear", (PARTY, CHARACTER, DOWNTIME), rank=19)

    who: Holder
    item: Annotated[str, Arg("The item.", "ITEM", _wares, rest=True)]
    count: HowMany = 1
    buy: Annotated[bool, Opt("Pay its listed price.")] = False
    kind: Annotated[str | None, Opt("The listed item that it counts as.", "ITEM", _wares)] = None
    bonus: Annotated[int, Opt("A weapon's or armour's own bonus.")] = 0
    damage: Annotated[
        str | None, Opt("Makes it a weapon with this damage.", "DICE", role=Role.DICE)
    ] = None
    weight: Annotated[int | None, Opt("Its weight, in games that count it.")] = None
    notes: Annotated[str, Opt("The GM's notes on it.", "TEXT", role=Role.PROSE)] = ""

    def apply(self, scene: AnyScene) -> None:
        holder, wares = _holder(scene, self.who), scene.rules.wares()
        if (self.weight or 0) < 0:
            raise Refusal("A weight is 0 or more.")
        several = re.fullmatch(r"(.+) x?(\d{1,6})", self.item)
        if several and self.count == 1 and matches(several[1], wares):
            replace(self, item=several[1], count=int(several[2])).apply(scene)
            return
        item_id, item = named_item(self.name(scene))
        item = replace(
            item,
            kind=pick(self.kind, wares, "listed item") if self.kind else "",
            bonus=self.bonus,
            damage=None if self.damage is None else as_amount(self.damage),
            weight=self.weight,
            notes=plain(self.notes),
        )
        _stock(scene, holder, _merged(scene, holder, item_id, item, self.count))
        what = _some(scene, item_id, item, self.count)
        if not self.buy:
            scene.tell(Kind.GEAR, _named(holder), f" gains {what}.")
            return
        if holder == STORES:
            raise Refusal("Name who buys it. `gear give` can then put it in the stores.")
        price = wares[item.kind or item_id].price * self.count
        pay(scene, holder, price)
        scene.tell(Kind.GEAR, _named(holder), f" buys {what} for {price:,} coin.")

    def name(self, scene: AnyScene) -> str:
        """The start of a listed item's name means that item, unless this one is described."""
        wares = scene.rules.wares()
        if self.buy and not self.kind:
            return pick(self.item, [each.value for each in _for_sale(scene, {})], "price for")
        described = self.kind or self.damage or self.notes or self.weight is not None or scene.force
        listed = [] if described or slug(self.item) in wares else matches(self.item, wares)
        return listed[0] if len(listed) == 1 else proper_name(self.item)


class BuyGear(Action, frozen=True, kw_only=True):
    """Buy an item at its listed price, with their own coin first and then the party's."""

    verb = "gear buy"
    key = Key("b", "buy", (PARTY, CHARACTER, DOWNTIME), rank=12)

    who: WhoOfParty
    item: Annotated[str, Arg("The item.", "ITEM", _for_sale, rest=True)]
    count: HowMany = 1

    def apply(self, scene: AnyScene) -> None:
        AddGear(who=self.who, item=self.item, count=self.count, buy=True).apply(scene)


def _merged(scene: AnyScene, holder: str, item_id: str, item: Item, count: int) -> dict[str, Item]:
    """Like joins like. One that differs, such as a sword +1, keeps a line of its own."""
    gear, key, number = _gear(scene, holder), item_id, 1
    plain_one = replace(item, name="", count=1, stowed=False) == Item()
    while key in gear and _essence(gear[key], key) != _essence(item, item_id):
        if plain_one and item_id not in scene.rules.wares():
            break
        number += 1
        key = f"{item_id}-{number}"
    if key != item_id:
        item = replace(item, name=item_name(scene.rules, item_id, item), kind=item.kind or item_id)
    return with_more(gear, key, item, count)


def _essence(item: Item, item_id: str) -> Item:
    return replace(item, name="", count=1, stowed=False, kind=item.kind or item_id)


class DropGear(Action, frozen=True, kw_only=True):
    """Use up, sell or lose an item."""

    verb = "gear drop"
    key = Key("D", "drop", (PARTY, CHARACTER, DOWNTIME))

    who: Holder
    item: Carried
    count: HowMany = 1

    def apply(self, scene: AnyScene) -> None:
        holder = _holder(scene, self.who)
        item_id, item = _part_with(scene, holder, self.item, self.count)
        scene.tell(
            Kind.GEAR, _named(holder), f" parts with {_some(scene, item_id, item, self.count)}."
        )


class GiveGear(Action, frozen=True, kw_only=True):
    """Hand an item from one to another."""

    verb = "gear give"
    key = Key("G", "give", (PARTY, CHARACTER, DOWNTIME))

    who: Holder
    item: Annotated[str, Arg("The item, or all for everything and the coin too.", "ITEM", _givable)]
    to: Annotated[str, Arg("Who gets it, or party for its stores.", "TO", _holders)]
    count: HowMany = 1

    def apply(self, scene: AnyScene) -> None:
        giver, taker = _holder(scene, self.who), _holder(scene, self.to)
        if giver == taker:
            raise Refusal(f"{_called(scene, giver)} has it already. Name someone else.")
        everything = self.item.casefold() == "all" and giver != STORES
        counts = {key: item.count for key, item in _gear(scene, giver).items() if item.count}
        given = []
        for typed, count in counts.items() if everything else [(self.item, self.count)]:
            item_id, item = _part_with(scene, giver, typed, count)
            item = replace(item, stowed=False)
            given.append(_some(scene, item_id, item, count))
            _stock(scene, taker, _merged(scene, taker, item_id, item, count))
        if everything and (coin := scene.characters[giver].coin) > 0:
            scene.edit(giver, coin=0)
            credit(scene, None if taker == STORES else taker, coin)
            given.append(f"{coin:,} coin")
        to = "the party's stores" if taker == STORES else Name(taker)
        scene.tell(Kind.GEAR, _named(giver), f" gives {listing(given) or 'nothing'} to ", to, ".")


class Wield(Action, frozen=True, kw_only=True):
    """Make a weapon the usual one."""

    verb = "gear wield"
    key = Key("W", "wield", (CHARACTER, COMBAT))

    who: WhoOfParty
    weapon: Annotated[str, Arg("The weapon.", "WEAPON", choices.weapons, rest=True)]

    def apply(self, scene: AnyScene) -> None:
        who = find_character(scene, self.who)
        weapon = scene.sheet(who).attacks[find_weapon(scene, who, self.weapon)]
        scene.edit(who, weapon=weapon.id)
        scene.tell(Kind.GEAR, Name(who), f"'s usual weapon is now {weapon.name}.")


class Stow(Action, frozen=True, kw_only=True):
    """Stow armour or a weapon so that it doesn't count, or take it out again."""

    verb = "gear stow"
    key = Key("T", "stow or take out", (CHARACTER,))

    who: WhoOfParty
    item: Carried

    def apply(self, scene: AnyScene) -> None:
        who = find_character(scene, self.who)
        item_id, item = _find(scene, who, self.item)
        _stock(scene, who, {**_gear(scene, who), item_id: replace(item, stowed=not item.stowed)})
        does = "takes out" if item.stowed else "stows"
        scene.tell(Kind.GEAR, Name(who), f" {does} {item_name(scene.rules, item_id, item)}.")
