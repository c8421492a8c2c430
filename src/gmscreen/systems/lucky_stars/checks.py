"""Checks, with their advantage and penalties, and contests."""

from collections.abc import Callable
from typing import Annotated, Protocol

from msgspec.structs import replace

from gmscreen.errors import Misuse
from gmscreen.play import choices
from gmscreen.play.choices import fixed
from gmscreen.play.game_verbs import Check
from gmscreen.play.rolls import RollWords
from gmscreen.play.verb import Choice, Draft, Opt, Role
from gmscreen.play.who import find
from gmscreen.systems.lucky_stars import luck, stress
from gmscreen.systems.lucky_stars.conditions import is_senseless
from gmscreen.systems.lucky_stars.rules import LuckyScene
from gmscreen.words import pick, signed

DEGREES = ("minor", "major")

Advantage = Annotated[str | None, Opt("Minor adds 3, major a die.", "DEGREE", fixed(*DEGREES))]
Disadvantage = Annotated[
    str | None, Opt("Minor takes 3 off, major a die.", "DEGREE", fixed(*DEGREES))
]
Lucky = Annotated[bool, Opt("Spend a point of Luck on the roll.", quick=True)]


# House rules may leave a check with no dice, and then a tie would never end.
_MOST_TIES = 20


class Options(Protocol):
    """What a verb that makes a check lets the GM say about it."""

    @property
    def total(self) -> int | None: ...
    @property
    def bonus(self) -> int: ...
    @property
    def advantage(self) -> str | None: ...
    @property
    def disadvantage(self) -> str | None: ...
    @property
    def luck(self) -> bool: ...


def situation(scene: LuckyScene, who: str) -> int:
    """What effects and stress add to all of someone's checks."""
    effects = scene.sheet(who).values.get("checks")
    return (effects.total if effects else 0) + stress.penalty(scene, who)


def score_of(scene: LuckyScene, who: str, attribute: str) -> int:
    return 0 if is_senseless(scene, who) else scene.sheet(who).total(attribute)


def roll_check(
    scene: LuckyScene,
    who: str,
    score: int,
    *,
    total: int | None = None,
    bonus: int = 0,
    more_dice: int = 0,
    lucky: bool = False,
    bare: bool = False,
) -> tuple[int, str]:
    """A check's total, and the roll in words. A total that was called out has the score in it.

    A `bare` one is the dice and Luck alone.
    """
    rule = scene.rules.checks
    if total is None:
        count = max(0, rule.dice + more_dice)
        dice = f"{count}d{rule.sides}{'!' * rule.explodes}"
        rolled, bonus = scene.roll(dice).total if count else 0, bonus + score
        bonus += 0 if bare else situation(scene, who)
    else:
        dice, rolled = "total", total
    added = luck.spend(scene, who) if lucky else 0
    sums = signed(bonus) + (f", luck {added:+}" if lucky else "")
    result = rolled + bonus + added
    return result, f"{dice} {rolled}{sums} = {result}" if sums else f"{dice} {rolled}"


def as_given(
    scene: LuckyScene, who: str, score: int, given: Options, edge: int = 0
) -> tuple[int, str]:
    """`edge` is the steps of advantage that the rules give by themselves."""
    rule = scene.rules.checks
    up, down = (
        DEGREES.index(pick(typed, DEGREES, "degree")) + 1 if typed else 0
        for typed in (given.advantage, given.disadvantage)
    )
    up = max(up, edge * (given.total is None))
    if rule.one_scale:
        up, down = max(0, up - down), max(0, down - up)
    return roll_check(
        scene,
        who,
        score,
        total=given.total,
        bonus=given.bonus + rule.minor * ((up == 1) - (down == 1)),
        more_dice=rule.major * ((up == 2) - (down == 2)),
        lucky=given.luck,
    )


Attempt = Callable[[], tuple[int, str]]


def contest(own: Attempt, other: Attempt, again: Attempt | None = None) -> tuple[bool, int, str]:
    """Whether `own` wins, with its total and the rolls. After a tie, `again` replaces it."""
    told = []
    for _ in range(_MOST_TIES):
        (total, words), (to_beat, answer) = own(), other()
        told.append(f"{words} against {answer}")
        if total != to_beat:
            break
        own = again or own
    return total > to_beat, total, ", then ".join(told)


def _targets(scene: LuckyScene, draft: Draft) -> list[Choice]:
    return [
        Choice(str(low), f"{name}, to {high[0]}" if high else name, usual=False)
        for name, (low, *high) in scene.rules.checks.targets.items()
    ]


class LuckyCheck(Check, frozen=True, kw_only=True):
    against: Annotated[int | None, Opt("The target number.", "N", _targets, ask=True)] = None
    advantage: Advantage = None
    disadvantage: Disadvantage = None
    luck: Lucky = False
    versus: Annotated[
        str | None, Opt("A contest with this one.", "WHO", choices.anyone, role=Role.CREATURE)
    ] = None
    their: Annotated[str | None, Opt("Their attribute, if it differs.", "ATTR", choices.checks)] = (
        None
    )

    def attempt(self, scene: LuckyScene, who: str, what: str) -> tuple[bool | None, str]:
        if self.versus or self.their:
            return self.contend(scene, who, what)
        total, words = as_given(scene, who, score_of(scene, who, what), self)
        if self.against is None:
            return None, RollWords(words, total)
        return total >= self.against, RollWords(f"{words}, needs {self.against}", total)

    def contend(self, scene: LuckyScene, who: str, what: str) -> tuple[bool, str]:
        if not self.versus or self.against is not None:
            raise Misuse("A contest needs --versus, in place of --against.")
        other, score = find(scene, self.versus), score_of(scene, who, what)
        theirs = pick(self.their or what, scene.sheet(other).checks, "attribute")
        won, total, words = contest(
            lambda: as_given(scene, who, score, self),
            lambda: roll_check(scene, other, score_of(scene, other, theirs)),
            lambda: as_given(scene, who, score, replace(self, total=None, luck=False)),
        )
        return won, RollWords(words, total)
