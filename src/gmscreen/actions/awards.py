"""Sharing out XP and coin."""

from fractions import Fraction
from typing import Annotated

from msgspec.structs import replace

from gmscreen.actions.purse import Sum, roll_sum, take_coin
from gmscreen.errors import Refusal
from gmscreen.model.downtime import Spoils
from gmscreen.model.events import Kind
from gmscreen.play import choices
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Names
from gmscreen.play.verb import (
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
from gmscreen.words import listing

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


def share_of(scene: AnyScene, who: str) -> Fraction:
    character = scene.characters[who]
    usual = scene.rules.company.henchman_share if character.serves else 1
    return Fraction(usual if character.share is None else character.share).limit_denominator(100)


def _share_out(scene: AnyScene, field: str, amount: int, among: str, each: bool = False) -> Reply:
    """The odd coin goes to the purse, and the odd XP waits with the spoils: nothing vanishes."""
    shares = {who: share_of(scene, who) for who in find_characters(scene, among)}
    if not (whole := sum(shares.values())):
        raise Refusal("None of them has a share. Give one with `hire --share`.")
    portions = {
        who: amount if each else int(amount * share / whole) for who, share in shares.items()
    }
    left = 0 if each else amount - sum(portions.values())
    ready = {who for who in shares if scene.sheet(who).can_level}
    for who, portion in portions.items():
        scene.edit(who, **{field: getattr(scene.characters[who], field) + portion})
    party = scene.party
    if field == "xp":
        scene.party = replace(party, spoils=replace(party.spoils, xp=party.spoils.xp + left))
    else:
        scene.party = replace(party, purse=party.purse + left)
    alike: dict[int, list[str]] = {}
    for who, portion in portions.items():
        alike.setdefault(portion, []).append(scene.name(who))
    told = "; ".join(
        f"{portion:,}{' each' * (len(names) > 1)} to {listing(names, most=len(names))}"
        for portion, names in alike.items()
    )
    unit, fate = ("XP", "waits with the spoils") if field == "xp" else (field, "goes to the purse")
    scene.tell(Kind.AWARD, f"{sum(portions.values()) + left:,} {unit}: {told}.", about=portions)
    if left:
        scene.tell(Kind.AWARD, f"The odd {left} {unit} {fate}.")
    if risen := [who for who in shares if scene.sheet(who).can_level and who not in ready]:
        scene.tell(Kind.PENDING, Names(risen), " can level up.")
    return Reply(data={"shares": portions, "remainder": left})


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

    amount: Sum
    to: Among = "party"
    each: Each = False
    from_purse: Annotated[bool, Opt("Take it out of the party purse.")] = False

    def apply(self, scene: AnyScene) -> Reply:
        amount = roll_sum(scene, self.amount)
        if self.from_purse:
            heads = len(find_characters(scene, self.to)) if self.each else 1
            take_coin(scene, None, amount * heads)
        return _share_out(scene, "coin", amount, self.to, self.each)


def _sharers(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [Choice("party"), *choices.characters(scene, draft)]


class AwardSpoils(Action, frozen=True, kw_only=True):
    """Share out the XP and coin that fights have earned."""

    verb = "award spoils"
    key = Key("S", "share spoils", (PARTY, COMBAT, DOWNTIME), rank=3)

    to: Annotated[
        str, Arg("Who shares them.", "WHO", _sharers, many=True, ask=True, role=Role.CREATURE)
    ] = "party"

    @classmethod
    def unavailable(cls, scene: AnyScene) -> str:
        if has_spoils(scene):
            return ""
        if xp := scene.party.spoils.xp:
            return f"Only {xp} XP is waiting, too little to share. Fights earn more."
        return "There are no spoils to share. Fights earn them."

    def apply(self, scene: AnyScene) -> Reply:
        spoils, data = scene.party.spoils, {}
        scene.party = replace(scene.party, spoils=Spoils())
        for field, amount in (("xp", spoils.xp), ("coin", spoils.coin)):
            if amount:
                data[field] = _share_out(scene, field, amount, self.to).data
        return Reply(data=data)


def has_spoils(scene: AnyScene) -> bool:
    """The few XP left over from the last sharing are not worth offering by themselves."""
    spoils = scene.party.spoils
    return bool(spoils.coin or spoils.xp >= max(1, len(scene.living())))
