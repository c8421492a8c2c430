"""Luck: how it follows from the party's attributes, spending it, and its refill."""

from collections.abc import Mapping
from typing import Annotated

from msgspec.structs import replace

from gmscreen.model.events import Kind
from gmscreen.play import choices
from gmscreen.play.choices import Who
from gmscreen.play.rulebook import Rulebook
from gmscreen.play.scene import without
from gmscreen.play.sentences import Name, numbers_of, rolled
from gmscreen.play.sheet import Part
from gmscreen.play.verb import CHARACTER, COMBAT, DOWNTIME, PARTY, Action, Arg, Key, Reply, Role
from gmscreen.play.who import find, find_characters
from gmscreen.systems.lucky_stars.rules import LuckyCharacter, LuckyRules, LuckyScene

# Each of the party's extremes that someone holds, as its key in [luck] and the total.
Extremes = tuple[tuple[str, int], ...]

_LABELS = {
    "highest_total": "highest attribute total",
    "lowest_total": "lowest attribute total",
    "lowest_physical": "lowest physical total",
    "lowest_mental": "lowest mental total",
}


def extremes_held(rules: LuckyRules, party: Mapping[str, LuckyCharacter]) -> dict[str, Extremes]:
    """On base values, with ties counting for all. Henchmen and the dead take no part."""
    groups = rules.attributes
    ranked = {who: one for who, one in party.items() if not (one.dead or one.serves or one.pooled)}
    physical = {who: sum(map(one.base, groups.physical)) for who, one in ranked.items()}
    mental = {who: sum(map(one.base, groups.mental)) for who, one in ranked.items()}
    whole = {who: physical[who] + mental[who] for who in ranked}
    extremes = {
        "highest_total": (whole, max(whole.values(), default=0)),
        "lowest_total": (whole, min(whole.values(), default=0)),
        "lowest_physical": (physical, min(physical.values(), default=0)),
        "lowest_mental": (mental, min(mental.values(), default=0)),
    }
    return {
        who: tuple((key, end) for key, (totals, end) in extremes.items() if totals[who] == end)
        for who in ranked
    }


def parts(book: Rulebook[LuckyRules], extremes: Extremes) -> list[Part]:
    rule = book.rules.luck
    return [
        Part("everyone", rule.base, book.origin("luck", "base")),
        *(
            Part(
                f"the party's {_LABELS[key]}, {total}", getattr(rule, key), book.origin("luck", key)
            )
            for key, total in extremes
        ),
    ]


def refill(scene: LuckyScene, who: str) -> None:
    """Full Luck is left out of the file, so that it follows a maximum that others can move."""
    scene.put(who, replace(scene.get(who), pools=without(scene.get(who).pools, "luck")))


def spend(scene: LuckyScene, who: str) -> int:
    """Takes one point, and returns what it adds to a roll."""
    if any(status.id == "stressed" for status in scene.states(who)):
        scene.forbid(f"{scene.name(who)} is stressed, and can't use Luck.")
    if "luck" not in scene.sheet(who).pools:
        scene.forbid(f"{scene.name(who)} is a monster with no Luck.", "Name one of the party")
    elif (left := scene.pool(who, "luck")) > 0:
        scene.set_pool(who, "luck", left - 1)
    else:
        scene.forbid(f"{scene.name(who)} has no Luck left.", "Begin an evening with `luck refill`")
    return scene.roll(scene.rules.luck.dice).total


class SpendLuck(Action, frozen=True, kw_only=True):
    """Spend a point of Luck on a roll made at the table. A roll takes one point at most."""

    verb = "luck spend"
    key = Key("L", "luck", (PARTY, CHARACTER, COMBAT), rank=11)

    who: Who

    def apply(self, scene: LuckyScene) -> Reply:
        who = find(scene, self.who)
        added, dice = spend(scene, who), scene.rules.luck.dice
        left = scene.pool(who, "luck") if "luck" in scene.sheet(who).pools else 0
        gain = numbers_of(who, f": {added:+} to the roll", rolled(dice), f", {left} left")
        scene.tell(Kind.COST, Name(who), " spends Luck", gain, ".")
        return Reply(data={"total": added, "left": left})


class RefillLuck(Action, frozen=True, kw_only=True):
    """Begin an evening of play: Luck refills. Rest and the clock never refill it."""

    verb = "luck refill"
    key = Key("c", "new evening", (PARTY, DOWNTIME), rank=12)

    who: Annotated[
        str, Arg("By default, everyone.", "WHO", choices.characters, many=True, role=Role.CREATURE)
    ] = "party"

    def apply(self, scene: LuckyScene) -> None:
        named = find_characters(scene, self.who)
        for who in named:
            refill(scene, who)
            scene.edit(who, hot_headed_used=False)
        held = ", ".join(f"{scene.name(who)} {scene.pool(who, 'luck')}" for who in named)
        scene.tell(Kind.HEAL, f"Luck refills for the evening: {held}.", about=named)
