"""Attribute tests: a d20 at or under the score, alone or against someone else's."""

from gmscreen.play.rolls import RollWords
from gmscreen.systems.itdatd.rules import ItdatdScene

# The values that change the score of every test, and of physical ones.
ALL, PHYSICAL = "tests", "physical_tests"


def score_for(
    scene: ItdatdScene,
    who: str,
    attribute: str,
    bonus: int = 0,
    *,
    trained: bool = False,
    partly: bool = False,
) -> int:
    """A monster that lists no such score has the usual one."""
    values = scene.sheet(who).values
    keys = [attribute, ALL]
    keys += [PHYSICAL] * (attribute in scene.rules.checks.physical)
    keys += ["skill_bonus"] * (trained or partly)
    score = bonus + sum(values[key].total for key in keys if key in values)
    score += scene.rules.attributes.usual * (attribute not in values)
    return score // 2 if partly else score


def roll_test(scene: ItdatdScene, score: int, total: int | None) -> tuple[bool, RollWords]:
    rule = scene.rules.checks
    roll = scene.roll(rule.dice).total if total is None else total
    words = RollWords(f"rolls {roll}, needs {score} or under", roll)
    if roll != rule.rolls_again_on or score < roll:
        return roll <= score, words
    again, needed = scene.roll(rule.dice).total, score - roll + 1
    return again <= needed, RollWords(
        f"rolls {roll} and then {again}, needs {needed} or under", roll
    )


def winner(own: tuple[bool, RollWords], other: tuple[bool, RollWords]) -> bool | None:
    """Whether the first wins: the highest roll that passes does. None if nothing changes."""
    ours, theirs = ((made, made * (words.total or 0)) for made, words in (own, other))
    return None if ours == theirs else ours > theirs
