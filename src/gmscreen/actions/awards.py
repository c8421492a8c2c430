"""Sharing out XP and coin."""

from fractions import Fraction
from typing import Annotated

from msgspec.structs import replace

from gmscreen.actions.purse import Sum, SumOfCoin, roll_sum, take_coin
from gmscreen.errors import Refusal
from gmscreen.model.coins import exact, fraction, rounded_down, spelt
from gmscreen.model.creatures import Item
from gmscreen.model.downtime import Spoils
from gmscreen.model.events import Kind
from gmscreen.model.record import Coin
from gmscreen.play import choices, coin, spoils
from gmscreen.play.gear import item_name
from gmscreen.play.holders import STORES, receive
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Names
from gmscreen.play.spoils import has_spoils
from gmscreen.play.upkeep import credit
from gmscreen.play.verb import (
    ADVENTURE,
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
from gmscreen.play.who import find_characters
from gmscreen.words import listing, with_count

Among = Annotated[
    str,
    Opt(
        "Who shares it; by default all the living.",
        "WHO",
        choices.characters,
        many=True,
        role=Role.CREATURE,
    ),
]
Each = Annotated[bool, Opt("Give each the whole amount, unshared.")]
NoXp = Annotated[bool, Opt("It earns no XP, though treasure usually does.")]


def share_of(scene: AnyScene, who: str) -> Fraction:
    character = scene.characters[who]
    usual = scene.rules.company.henchman_share if character.serves else 1
    return Fraction(usual if character.share is None else character.share).limit_denominator(100)


def _share_out(scene: AnyScene, field: str, amount: Coin, among: str, each: bool = False) -> Reply:
    """The odd coin goes to the purse, and the odd XP waits with the spoils: nothing vanishes."""
    shares = {who: share_of(scene, who) for who in find_characters(scene, among)}
    if not (whole := sum(shares.values())):
        raise Refusal("None of them has a share. Give one with `hire --share`.")
    coins = scene.settings.coins if field == "coin" else {}
    portions = {
        who: amount if each else rounded_down(coins, fraction(amount) * share / whole)
        for who, share in shares.items()
    }
    given = exact(sum(map(fraction, portions.values())))
    left = 0 if each else exact(amount - given)
    ready = {who for who in shares if scene.sheet(who).can_level}
    bonuses = {
        who: bonus
        for who, portion in portions.items()
        if field == "xp" and (bonus := scene.system.xp_bonus(scene.sheet(who), int(portion)))
    }
    for who, portion in portions.items():
        gained = portion + bonuses.get(who, 0)
        scene.edit(who, **{field: exact(getattr(scene.characters[who], field) + gained)})
    party = scene.party
    if field == "xp":
        scene.party = replace(party, spoils=replace(party.spoils, xp=party.spoils.xp + left))
    else:
        credit(scene, None, left)
    alike: dict[Coin, list[str]] = {}
    for who, portion in portions.items():
        alike.setdefault(portion, []).append(scene.name(who))
    told = "; ".join(
        f"{spelt(coins, portion)}{' each' * (len(names) > 1)} to {listing(names, most=len(names))}"
        for portion, names in alike.items()
    )
    total, odd = (
        f"{some:,} XP" if field == "xp" else coin.spell(scene, some)
        for some in (exact(given + left), left)
    )
    scene.tell(Kind.AWARD, f"{total}: {told}.", about=portions)
    if bonuses:
        extra = ", ".join(f"{scene.name(who)} {bonus:+,}" for who, bonus in bonuses.items())
        scene.tell(Kind.AWARD, f"Bonus XP: {extra}.", about=bonuses)
    if left:
        fate = "waits with the spoils" if field == "xp" else "goes to the purse"
        scene.tell(Kind.SPOILS, f"The odd {odd} {fate}.")
    if risen := [who for who in shares if scene.sheet(who).can_level and who not in ready]:
        scene.tell(Kind.PENDING, Names(risen), " can level up.")
    data = {"shares": portions, "remainder": left}
    return Reply(data=data | {"bonuses": bonuses} if bonuses else data)


class AwardXp(Action, frozen=True, kw_only=True):
    """Share out XP. What doesn't divide waits with the spoils."""

    verb = "award xp"
    key = Key("a", "award XP", (PARTY, DOWNTIME), rank=8)

    amount: Sum
    to: Among = "party"
    each: Each = False

    def apply(self, scene: AnyScene) -> Reply:
        return _share_out(scene, "xp", roll_sum(scene, self.amount), self.to, self.each)


class AwardCoin(Action, frozen=True, kw_only=True):
    """Share out treasure. What doesn't divide goes to the party purse."""

    verb = "award coin"
    key = Key("$", "coin", (PARTY, DOWNTIME), rank=9)

    amount: SumOfCoin
    to: Among = "party"
    each: Each = False
    from_purse: Annotated[bool, Opt("Take it out of the party purse.")] = False
    no_xp: NoXp = False

    def apply(self, scene: AnyScene) -> Reply:
        amount = coin.parse(scene, self.amount)
        if self.from_purse:
            heads = len(find_characters(scene, self.to)) if self.each else 1
            take_coin(scene, None, exact(amount * heads))
        reply = _share_out(scene, "coin", amount, self.to, self.each)
        if self.from_purse or self.no_xp or not (xp := spoils.xp_for(scene, amount)):
            return reply
        return Reply(data=reply.data | {"xp": _share_out(scene, "xp", xp, self.to, self.each).data})


def _sharers(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [Choice("party"), *choices.characters(scene, draft)]


class AwardSpoils(Action, frozen=True, kw_only=True):
    """Share out the XP and coin of the spoils, and put their items in the party's stores."""

    verb = "award spoils"
    key = Key("S", "share spoils", (PARTY, COMBAT, DOWNTIME, ADVENTURE), rank=3)

    to: Annotated[
        str, Arg("Who shares them.", "WHO", _sharers, many=True, ask=True, role=Role.CREATURE)
    ] = "party"
    no_xp: NoXp = False

    @classmethod
    def unavailable(cls, scene: AnyScene) -> str:
        if has_spoils(scene):
            return ""
        if xp := scene.party.spoils.xp:
            return f"Only {xp} XP is waiting, too little to share. Fights earn more."
        return "There are no spoils to share. Fights earn them."

    def apply(self, scene: AnyScene) -> Reply:
        won, data = scene.party.spoils, dict[str, object]()
        scene.party = replace(scene.party, spoils=Spoils())
        worth = exact(won.coin + spoils.total_value(scene, won.gear))
        if earned := 0 if self.no_xp else spoils.xp_for(scene, worth):
            told = f"Treasure worth {coin.spell(scene, worth)} earns {earned:,} XP."
            # The players may not know yet what their gems are worth.
            scene.tell(Kind.AWARD, told, secret=True)
        for field, amount in (("xp", won.xp + earned), ("coin", won.coin)):
            if amount:
                data[field] = _share_out(scene, field, amount, self.to).data
        if gear := {key: item for key, item in won.gear.items() if item.count}:
            _store(scene, gear)
            data["gear"] = {key: item.count for key, item in gear.items()}
        return Reply(data=data)


def _store(scene: AnyScene, gear: dict[str, Item]) -> None:
    for key, item in gear.items():
        receive(scene, STORES, key, item, item.count)
    names = [
        with_count(item_name(scene.rules, key, item), item.count) for key, item in gear.items()
    ]
    scene.tell(Kind.TREASURE, f"To the party's stores: {listing(names, most=len(names))}.")
