"""What is done with gear once it is had: dropping, handing over, wielding, identifying."""

from typing import Annotated

from msgspec.structs import replace

from gmscreen.actions.gear import Carried, Holder, HowMany, carried, holders, some
from gmscreen.errors import Misuse, Refusal
from gmscreen.model.events import Kind
from gmscreen.play import choices, coin, phases
from gmscreen.play.choices import WhoOfParty
from gmscreen.play.gear import (
    item_name,
    with_added,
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
from gmscreen.play.items import true_name
from gmscreen.play.scene import AnyScene, without
from gmscreen.play.sentences import Name, Piece, listed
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
)
from gmscreen.play.wares import what_it_does
from gmscreen.play.who import find_character, find_weapon


def _givable(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [*carried(scene, draft), Choice("all", usual=False)]


def _unidentified(scene: AnyScene, draft: Draft) -> list[Choice]:
    gear = gear_of(scene, find_holder(scene, draft.get("who", "")))
    return [Choice(key, item.unidentified) for key, item in gear.items() if item.unidentified]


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
        what = some(scene, item_id, item, self.count)
        scene.tell(Kind.GEAR, holder_piece(holder), " parts with ", what, ".")


class GiveGear(Action, frozen=True, kw_only=True):
    """Hand an item from one to another."""

    verb = "gear give"
    key = Key("G", "give", (PARTY, CHARACTER, DOWNTIME))

    who: Holder
    item: Annotated[str, Arg("The item, or all for everything and the coin too.", "ITEM", _givable)]
    to: Annotated[str, Arg("Who gets it, or party for its stores.", "TO", holders)]
    count: HowMany = 1

    def apply(self, scene: AnyScene) -> None:
        giver, taker = find_holder(scene, self.who), find_holder(scene, self.to)
        if giver == taker:
            raise Refusal(f"{holder_name(scene, giver)} has it already. Name someone else.")
        everything = self.item.casefold() == "all" and giver != STORES
        counts = {key: item.count for key, item in gear_of(scene, giver).items() if item.count}
        given: list[Piece] = []
        for typed, count in counts.items() if everything else [(self.item, self.count)]:
            item_id, item = part_with(scene, giver, typed, count)
            item = replace(item, stowed=False)
            given.append(some(scene, item_id, item, count))
            receive(scene, taker, item_id, item, count)
            if STORES not in (giver, taker) and (used := scene.get(giver).spent.get(item_id)):
                # The day's uses are the item's, whoever holds it.
                scene.edit(taker, spent={**scene.get(taker).spent, item_id: used})
        if everything and (held := scene.characters[giver].coin) > 0:
            scene.edit(giver, coin=0)
            credit(scene, None if taker == STORES else taker, held)
            given.append(coin.spell(scene, held))
        to = "the party's stores" if taker == STORES else Name(taker)
        scene.tell(
            Kind.GEAR, holder_piece(giver), " gives ", listed(given) or "nothing", " to ", to, "."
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
        if not weapon.count:
            raise Refusal(
                f"{scene.name(who)} can't wield the {weapon.name}. Choose another weapon."
            )
        scene.edit(who, weapon=weapon.id)
        phases.follow_sheets(scene)
        scene.tell(Kind.GEAR, Name(who), f"'s usual weapon is now {weapon.name}.")


class Stow(Action, frozen=True, kw_only=True):
    """Stow an item so that it doesn't count, or take it out again."""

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


class Identify(Action, frozen=True, kw_only=True):
    """Tell the players what an unidentified item really is."""

    verb = "gear identify"
    key = Key("I", "identify", (PARTY, CHARACTER, DOWNTIME))

    who: Holder
    item: Annotated[str, Arg("The item, by either of its names.", "ITEM", _unidentified, rest=True)]

    def apply(self, scene: AnyScene) -> Reply:
        holder, rules = find_holder(scene, self.who), scene.rules
        item_id, item = find_item(scene, holder, self.item)
        name, known = true_name(rules, item_id, item), replace(item, unidentified="")
        if not item.unidentified:
            raise Refusal(f"The players know what {name} is already.", about=self.item)
        gear = gear_of(scene, holder)
        joined = with_added(rules, without(gear, item_id), item_id, known, item.count)
        # A line that joins no other keeps its place, and so its comments.
        keeps_line = item_id in joined or item.stowed or not item.count
        set_gear(scene, holder, {**gear, item_id: known} if keeps_line else joined)
        scene.tell(Kind.GEAR, holder_piece(holder), f"'s {item.unidentified} proves to be {name}.")
        return Reply(list(filter(None, [what_it_does(rules, item_id, known)])))
