"""Getting gear. `party` stands for the party's stores."""

import re
from typing import Annotated

from msgspec.structs import replace

from gmscreen.dice.rolling import as_amount
from gmscreen.errors import Misuse, Refusal
from gmscreen.model.abilities import Ability
from gmscreen.model.creatures import Item
from gmscreen.model.events import Kind
from gmscreen.play import choices, coin, prices
from gmscreen.play.ambiguous_dice import as_a_sum
from gmscreen.play.gear import (
    item_name,
    name_and_bonus,
    named_item,
    ware_named,
)
from gmscreen.play.gist import gist
from gmscreen.play.holders import (
    STORES,
    find_holder,
    gear_of,
    holder_piece,
    receive,
)
from gmscreen.play.items import item_piece, named_abilities
from gmscreen.play.saving import saves_known
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Piece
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
    Role,
)
from gmscreen.play.wares import perhaps_meant, shot_by, what_it_does
from gmscreen.play.weapons import UNARMED
from gmscreen.words import (
    listing,
    matches,
    pick,
    plain,
    proper_name,
    same_name,
    slug,
    snake,
    split_pairs,
    whole_number,
)


def holders(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [*choices.companions(scene, draft), Choice(STORES, "the stores")]


def some(scene: AnyScene, item_id: str, item: Item, count: int) -> Piece:
    if count < 1:
        raise Refusal("The count must be 1 or more.")
    return item_piece(scene.rules, item_id, item, count)


def _abilities(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [Choice(key, gist(each), False) for key, each in named_abilities(scene.rules).items()]


def _wares(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [Choice(key, usual=False) for key in scene.rules.wares() if key != UNARMED]


def carried(scene: AnyScene, draft: Draft) -> list[Choice]:
    gear = gear_of(scene, find_holder(scene, draft.get("who", "")))
    return [Choice(key, f"x{item.count}" * (item.count > 1)) for key, item in gear.items()]


Holder = Annotated[
    str,
    Arg(
        "One of the party, or party for its stores.",
        "WHO",
        holders,
        selected=True,
        role=Role.CREATURE,
    ),
]
Carried = Annotated[str, Arg("The item.", "ITEM", carried, rest=True)]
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
        str | None,
        Opt(
            "Makes it a weapon; with --save or --charges, a flask or wand.", "DICE", role=Role.DICE
        ),
    ] = None
    weight: Annotated[
        float | None, Opt("The weight of one, such as 0.1, in games that count it.")
    ] = None
    oversized: Annotated[bool, Opt("Too big for a pack, in games that count that.")] = False
    notes: Annotated[str, Opt("The GM's notes on it.", "TEXT", role=Role.PROSE)] = ""
    mod: Annotated[tuple[str, ...], Opt("A modifier while it is not stowed: ac=1.", "KEY=N")] = ()
    heal: Annotated[str | None, Opt("Using it heals this much.", "DICE", role=Role.DICE)] = None
    ability: Annotated[
        str | None, Opt("The spell or ability that using it sets off.", "NAME", _abilities)
    ] = None
    charges: Annotated[int | None, Opt("How often it can be used. Without, once.")] = None
    save: Annotated[str, Opt("The save against its --damage, for half.", "KIND", choices.saves)] = (
        ""
    )
    type: Annotated[str, Opt("Its type of damage, such as fire.", "T")] = ""
    on_hit: Annotated[
        str | None, Opt("The spell or ability that follows a weapon's hit.", "NAME", _abilities)
    ] = None
    magic: Annotated[bool, Opt("A weapon that counts as magic.")] = False
    silver: Annotated[bool, Opt("A weapon or ammunition that counts as silver.")] = False
    value: Annotated[str | None, Opt("What one of them is worth.", "AMOUNT")] = None
    unidentified: Annotated[
        str, Opt("All that the players know it as, until `gear identify`.", "NAME", role=Role.NAME)
    ] = ""

    def apply(self, scene: AnyScene) -> Reply:
        holder, wares = find_holder(scene, self.who), scene.rules.wares()
        if (self.weight or 0) < 0:
            raise Refusal("A weight is 0 or more.")
        several = re.fullmatch(r"(.+) x?(\d{1,6})", self.item)
        if several and self.count == 1 and matches(several[1], wares):
            return replace(self, item=several[1], count=int(several[2])).apply(scene)
        item_id, item = self.meant(scene, holder)
        item = self.empowered(scene, holder, item_id, self.described(scene, item_id, item))
        receive(scene, holder, item_id, item, self.count)
        what = some(scene, item_id, item, self.count)
        if not self.buy:
            scene.tell(Kind.TREASURE, holder_piece(holder), " gains ", what, ".")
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
        numbers = (self.weight, self.charges, self.value, self.heal, self.ability)
        words = (self.kind, self.damage, self.notes, self.mod, self.unidentified, self.on_hit)
        described = self.oversized or any(words) or any(each is not None for each in numbers)
        item_id, item = named_item(rules, name)
        # Charges or a false name describe no new item.
        if (self.unidentified or self.charges is not None) and not (self.kind or item.kind):
            own = self.damage or self.heal or self.ability or self.mod or self.notes
            if not own and len(listed := matches(name, wares)) == 1:
                return listed[0], Item()
        if described or scene.force or item_id in wares or item.kind:
            return item_id, item
        for key, held in gear_of(scene, holder).items():
            if same_name(name, item_name(rules, key, held)):
                return key, replace(held, stowed=False)
            if name == key:
                return key, replace(held, stowed=False, unidentified="")
        bare, bonus = name_and_bonus(name)
        listed = [ware_named(rules, name)] if ware_named(rules, name) else matches(name, wares)
        if len(listed) == 1 and not bonus:
            return listed[0], Item()
        near = perhaps_meant(rules, bare)
        if near := [key for key in near if not bonus or key not in rules.gear]:
            cure = f"Name {listing(near, 'or')}"
            scene.forbid(f"'{name}' is not listed, and would do nothing.", cure, about=self.item)
        return item_id, item

    def described(self, scene: AnyScene, item_id: str, item: Item) -> Item:
        rules = scene.rules
        item = replace(
            item,
            kind=pick(self.kind, rules.wares(), "listed item") if self.kind else item.kind,
            damage=item.damage if self.damage is None else as_amount(self.damage),
            weight=item.weight if self.weight is None else self.weight,
            oversized=self.oversized or item.oversized,
            notes=plain(self.notes) or item.notes,
        )
        arms = self.damage or (self.kind and item.kind not in rules.gear)
        named = name_and_bonus(item.name)[1] if arms or shot_by(rules, item_id, item) else 0
        return replace(item, bonus=self.bonus or item.bonus or named)

    def empowered(self, scene: AnyScene, holder: str, item_id: str, item: Item) -> Item:
        if (self.charges or 0) < 0:
            raise Refusal("Charges are 0 or more.")
        if self.ability and self.heal:
            raise Misuse("Give only one of --ability and --heal.")
        look = self.unidentified and proper_name(self.unidentified)
        item = replace(
            item,
            mods=_mods(scene, holder, self.mod) or item.mods,
            healing=as_amount(self.heal) if self.heal else item.healing,
            ability=_ability(scene, self.ability) if self.ability else item.ability,
            on_hit=_ability(scene, self.on_hit) if self.on_hit else item.on_hit,
            charges=item.charges if self.charges is None else self.charges,
            save=_save(scene, self.save) if self.save else item.save,
            half=bool(self.save) or item.half,
            type=slug(self.type) or item.type,
            magic=self.magic or item.magic,
            silver=self.silver or item.silver,
            value=coin.parse(scene, self.value) if self.value else item.value,
            unidentified=look or item.unidentified,
        )
        if self.save and item.damage is None:
            raise Misuse("--save is against the item's own damage. Give --damage too.")
        return item


def _mods(scene: AnyScene, holder: str, typed: tuple[str, ...]) -> dict[str, int]:
    """An item changes hands, so it may modify what anyone in the party has."""
    pairs = split_pairs(typed)
    if not pairs:
        return {}
    known = set() if holder == STORES else set(scene.sheet(holder).moddable)
    if not all(snake(key) in known for key in pairs):
        known.update(key for who in scene.characters for key in scene.sheet(who).moddable)
    return {
        pick(key, sorted(known), "value") if known else snake(key): whole_number(text, key)
        for key, text in pairs.items()
    }


def _save(scene: AnyScene, typed: str) -> str:
    return pick(typed, saves_known(scene.system), "save")


def _ability(scene: AnyScene, typed: str) -> Ability | str:
    """One from the campaign's bestiary is copied, so the item outlasts that monster's file."""
    listed = named_abilities(scene.rules)
    names = {key: each.name or key for key, each in listed.items()}
    own: dict[str, Ability] = {}
    if slug(typed) not in listed:
        for kind in scene.bestiary:
            own |= scene.bestiary[kind].abilities
    key = pick(typed, {key: each.name or key for key, each in own.items()} | names, "ability")
    return key if key in listed else replace(own[key], uses=None, recharge=None)
