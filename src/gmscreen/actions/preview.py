"""What an action would do, and its chances, found by running the real rules on a copy."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from math import prod
from typing import Any

from msgspec import Struct

from gmscreen.actions.perform import Outcome, perform
from gmscreen.dice.odds import ways_to_roll
from gmscreen.dice.rolling import Dice, Roll
from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.model.record import Amount
from gmscreen.play.rule_system import RuleSystem
from gmscreen.play.scene import Scene
from gmscreen.play.verb import Action

# Past this many ways for the dice to fall, the chances are sampled instead of counted.
MOST_BRANCHES = 1500
SAMPLES = 400
# A preview is redone at each key, so a long action gets fewer samples, and a huge one none.
_ROLLS_AFFORDED = 6000

Play = Callable[[Dice], Outcome]


class Chances(Struct, frozen=True):
    """For each outcome, such as `hit` or `dead`, the chance that it befalls each creature."""

    of: dict[tuple[str, str], Fraction]
    exact: bool


class _Watched(Dice):
    """Counts the rolls that the GM's own faces don't cover."""

    def __init__(self, faces: tuple[int, ...]) -> None:
        super().__init__(faces, seed=0)
        self.spare, self.by_chance = len(faces), 0

    def roll(self, dice: Amount) -> Roll:
        roll = super().roll(dice)
        self.by_chance += len(roll.faces) > self.spare
        self.spare = max(0, self.spare - len(roll.faces))
        return roll


class _Branching(_Watched):
    """Takes the `path[n]`th total at the nth roll, and the lowest after that."""

    def __init__(self, faces: tuple[int, ...], path: list[int]) -> None:
        super().__init__(faces)
        self.path = path
        self.widths: list[int] = []
        self.ways = self.out_of = 1

    def roll(self, dice: Amount) -> Roll:
        if self.spare or isinstance(dice, int):
            return super().roll(dice)
        ways = ways_to_roll(dice)
        if len(self.widths) == len(self.path):
            self.path.append(0)
        total = list(ways)[self.path[len(self.widths)]]
        self.widths.append(len(ways))
        self.ways, self.out_of = self.ways * ways[total], self.out_of * sum(ways.values())
        return Roll(total)


def chances(play: Play, faces: tuple[int, ...] = (), samples: int = SAMPLES) -> Chances:
    try:
        if (counted := _count(play, faces)) is not None:
            return Chances(counted, exact=True)
    except Refusal:
        pass  # Dice too costly to work out can still be rolled.
    sampled: dict[tuple[str, str], Fraction] = defaultdict(Fraction)
    for seed in range(samples):
        for mark in dict.fromkeys(play(Dice(faces, seed)).marks):
            sampled[mark] += Fraction(1, samples)
    return Chances(sampled, exact=False)


def _count(play: Play, faces: tuple[int, ...]) -> dict[tuple[str, str], Fraction] | None:
    found: dict[tuple[str, str], Fraction] = defaultdict(Fraction)
    path: list[int] = []
    for _ in range(MOST_BRANCHES):
        dice = _Branching(faces, path)
        for mark in dict.fromkeys(play(dice).marks):
            found[mark] += Fraction(dice.ways, dice.out_of)
        if prod(dice.widths) > MOST_BRANCHES * 4:
            break
        while path and path[-1] + 1 == dice.widths[len(path) - 1]:
            path.pop()
        if not path:
            return found
        path[-1] += 1
    return None


def preview(
    campaign: Campaign,
    system: RuleSystem[Any, Any],
    action: Action,
    faces: tuple[int, ...] = (),
    force: bool = False,
) -> list[str]:
    """The outcome if it is certain, and otherwise the chances. No roll is ever given away."""

    def play(dice: Dice) -> Outcome:
        return perform(campaign, system, action, dice, force)

    dice = _Watched(faces)
    outcome = play(dice)
    scene = Scene(campaign, system, Dice(faces, 0), force)
    lines = [own] if (own := action.preview(scene)) else []
    if not dice.by_chance:
        return [*lines, *(event.text for event in outcome.events), *outcome.reply.lines]
    samples = min(SAMPLES, _ROLLS_AFFORDED // dice.by_chance)
    if not action.risky or samples < SAMPLES // 4:
        return lines
    odds = chances(play, faces, samples)
    told: dict[str, list[str]] = defaultdict(list)
    for (what, who), chance in sorted(odds.of.items(), key=lambda entry: -entry[1]):
        told[scene.name(who)].append(f"{what} {percent(chance)}")
    spelled = "; ".join(f"{name}: {', '.join(each)}" for name, each in told.items())
    return [*lines, spelled + ("" if odds.exact else " (sampled)")] if told else lines


def percent(chance: Fraction | float) -> str:
    """Never rounds a small risk down to 0%, or a large one up to 100%."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{float(chance):.0%}"
