"""The kinds of roll that several games share. Each returns its result, and the roll in words.

A `total` is what the player called out, and then no dice are rolled.
"""

from gmscreen.play.scene import AnyScene
from gmscreen.words import signed


def plus(
    scene: AnyScene, dice: str, score: int, total: int | None = None, bonus: int = 0
) -> tuple[int, str]:
    """Dice plus a score. A total has the score in it already, but not the situation's bonus."""
    if total is not None:
        return total + bonus, f"total {total + bonus}"
    roll = scene.roll(dice).total
    return roll + score + bonus, f"{dice.removeprefix('1')} {roll}{signed(score + bonus)}"


def at_or_under(scene: AnyScene, dice: str, score: int, total: int | None) -> tuple[bool, str]:
    roll = scene.roll(dice).total if total is None else total
    return roll <= score, f"rolls {roll}, needs {score} or under"


def x_in_y(scene: AnyScene, x: int, y: int, total: int | None) -> tuple[bool, str]:
    roll = scene.roll(f"1d{y}").total if total is None else total
    return roll <= x, f"d{y} {roll} against {x}-in-{y}"


def save(
    scene: AnyScene, who: str, kind: str, dice: str, total: int | None = None, bonus: int = 0
) -> tuple[bool, str]:
    """At or over the sheet's number for that kind of save. A monster has one for all kinds."""
    values = scene.sheet(who).values
    needed = values.get(f"save_{kind}") or values["save"]
    roll = (scene.roll(dice).total if total is None else total) + bonus
    return roll >= needed.total, f"rolls {roll}, needs {needed.total}"
