"""Gear: getting it, dropping it, handing it over. `party` stands for the party's stores."""

import re
from typing import Annotated

from msgspec.structs import replace

from gmscreen.dice.rolling import as_amount
from gmscreen.errors import Misuse, Refusal
from gmscreen.model.creatures import Item
from gmscreen.model.events import Kind
from gmscreen.play import choices, coin, prices
from gmscreen.play.choices import WhoOfParty
from gmscreen.play.gear import (
    item_name,
    name_and_bonus,
    named_item,
    ware_named,
)
from gmscreen.play.holders import (
    STORES,
    find_holder,
    find_item,
    gear_of,
    holder_name,
    holder_piece,
    part_with,
    receive,
    set_gear,
)
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Name
from gmscreen.play.two_readings import as_a_sum
from gmscreen.play.upkeep import credit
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
    Reply,
    Role,
)
from gmscreen.play.wares import perhaps_meant, what_it_does
from gmscreen.play.who import find_character, find_weapon
from gmscreen.words import listing, matches, pick, plain, proper_name, same_name, with_count


def _holders(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [*choices.companions(scene, draft), Choice(STORES, "the stores")]


def _some(scene: AnyScene, item_id: str, item: Item, count: int) -> str:
    if count < 1:
        raise Refusal("The count must be 1 or more.")
    return with_count(item_name(scene.rules, item_id, item), count)


def _wares(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [Choice(each.value, usual=False) for each in prices.for_sale(scene, draft)]


def _carried(scene: AnyScene, draft: Draft) -> list[Choice]:
    gear = gear_of(scene, find_holder(scene, draft.get("who", "")))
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
    item: Annotated[str, Arg("The item.", "ITEM", _wares, rest=True, role=Role.NAME)]
    count: HowMany = 1
    buy: Annotated[bool, Opt("Pay its listed price.")] = False
    kind: Annotated[str | None, Opt("The listed item that it counts as.", "ITEM", _wares)] = None
    bonus: Annotated[int, Opt("A weapon's or armour's own bonus.")] = 0
    damage: Annotated[
        str | None, Opt("Makes it a weapon with this damage.", "DICE", role=Role.DICE)
    ] = None
    weight: Annotated[
        float | None, Opt("The weight of one, such as 0.1, in games that count it.")
    ] = None
    notes: Annotated[str, Opt("The GM's notes on it.", "TEXT", role=Role.PROSE)] = ""

    def apply(self, scene: AnyScene) -> Reply:
        holder, wares = find_holder(scene, self.who), scene.rules.wares()
        if (self.weight or 0) < 0:
            raise Refusal("A weight is 0 or more.")
        several = re.fullmatch(r"(.+) x?(\d{1,6})", self.item)
        if several and self.count == 1 and matches(several[1], wares):
            return replace(self, item=several[1], count=int(several[2])).apply(scene)
        item_id, item = self.meant(scene, holder)
        item = self.described(scene, item)
        receive(scene, holder, item_id, item, self.count)
        what = _some(scene, item_id, item, self.count)
        if not self.buy:
            scene.tell(Kind.GEAR, holder_piece(holder), f" gains {what}.")
        else:
            prices.pay_for(scene, holder, item.kind or item_id, self.count, what)
        does = what_it_does(scene.rules, item_id, item)
        return Reply(list(filter(None, [does, as_a_sum("--damage", self.damage)])))

    def meant(self, scene: AnyScene, holder: str) -> tuple[str, Item]:
        """The start of a listed item's name means that item, unless this one is described."""
        rules, name, wares = scene.rules, proper_name(self.item), scene.rules.wares()
        if self.buy and not self.kind:
            for_sale = [each.value for each in prices.for_sale(scene, {})]
            near = [key for key in perhaps_meant(rules, name) if key in for_sale]
            if near and not matches(name, for_sale):
                raise Refusal(f"Which is '{name}'? Name {listing(near, 'or')}.", about=self.item)
            return pick(self.item, for_sale, "price for"), Item()
        described = self.kind or self.damage or self.notes or self.weight is not None
        item_id, item = named_item(rules, name)
        if described or scene.force or item_id in wares or item.kind:
            return item_id, item
        for key, held in gear_of(scene, holder).items():
            if name == key or same_name(name, item_name(rules, key, held)):
                return key, replace(held, stowed=False)
        bare, bonus = name_and_bonus(name)
        listed = [ware_named(rules, name)] if ware_named(rules, name) else matches(name, wares)
        if len(listed) == 1 and not bonus:
            return listed[0], Item()
        near = perhaps_meant(rules, bare)
        if near := [key for key in near if not bonus or key not in rules.gear]:
            cure = f"Name {listing(near, 'or')}"
            scene.forbid(f"'{name}' is not listed, and would do nothing.", cure, about=self.item)
        return item_id, item

    def described(self, scene: AnyScene, item: Item) -> Item:
        rules = scene.rules
        item = replace(
            item,
            kind=pick(self.kind, rules.wares(), "listed item") if self.kind else item.kind,
            damage=item.damage if self.damage is None else as_amount(self.damage),
            weight=item.weight if self.weight is None else self.weight,
            notes=plain(self.notes) or item.notes,
        )
        arms = self.damage or (self.kind and item.kind not in rules.gear)
        named = name_and_bonus(item.name)[1] if arms else 0
        return replace(item, bonus=self.bonus or item.bonus or named)


class DropGear(Action, frozen=True, kw_only=True):
    """Use up or lose an item."""

    verb = "gear drop"
    key = Key("D", "drop", (PARTY, CHARACTER, DOWNTIME))

    who: Holder
    item: Carried
    count: HowMany = 1

    def apply(self, scene: AnyScene) -> None:
        holder = find_holder(scene, self.who)
        item_id, item = part_with(scene, holder, self.item, self.count)
        scene.tell(
            Kind.GEAR,
            holder_piece(holder),
            f" parts with {_some(scene, item_id, item, self.count)}.",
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
        giver, taker = find_holder(scene, self.who), find_holder(scene, self.to)
        if giver == taker:
            raise Refusal(f"{holder_name(scene, giver)} has it already. Name someone else.")
        everything = self.item.casefold() == "all" and giver != STORES
        counts = {key: item.count for key, item in gear_of(scene, giver).items() if item.count}
        given = []
        for typed, count in counts.items() if everything else [(self.item, self.count)]:
            item_id, item = part_with(scene, giver, typed, count)
            item = replace(item, stowed=False)
            given.append(_some(scene, item_id, item, count))
            receive(scene, taker, item_id, item, count)
        if everything and (held := scene.characters[giver].coin) > 0:
            scene.edit(giver, coin=0)
            credit(scene, None if taker == STORES else taker, held)
            given.append(coin.spell(scene, held))
        to = "the party's stores" if taker == STORES else Name(taker)
        scene.tell(
            Kind.GEAR, holder_piece(giver), f" gives {listing(given) or 'nothing'} to ", to, "."
        )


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
    on: Annotated[bool, Opt("Stow it, or leave it stowed.")] = False
    off: Annotated[bool, Opt("Take it out, or leave it out.")] = False

    def apply(self, scene: AnyScene) -> Reply:
        if self.on and self.off:
            raise Misuse("Give only one of --on and --off.")
        who = find_character(scene, self.who)
        item_id, item = find_item(scene, who, self.item)
        name, stowed = (
            item_name(scene.rules, item_id, item),
            self.on or not (self.off or item.stowed),
        )
        data = {"stowed": stowed}
        if stowed == item.stowed:
            return Reply([f"{name} is {'stowed' if stowed else 'out'} already."], data)
        set_gear(scene, who, {**gear_of(scene, who), item_id: replace(item, stowed=stowed)})
        scene.tell(Kind.GEAR, Name(who), f" {'stows' if stowed else 'takes out'} {name}.")
        return Reply(data=data)
