"""The kinds of roll that several games share. Each returns its result, and the roll in words.

A `total` is what the player called out, and then no dice are rolled.
"""

from typing import Self

from gmscreen.dice.notation import die_of
from gmscreen.play.scene import AnyScene
from gmscreen.words import signed


class RollWords(str):
    """A roll in words, with the `total` that was held against the target; None if none was.

    It is a str, since games return plain words too. `+` keeps the total, but an f-string loses it.
    """

    total: int | None

    def __new__(cls, words: str, total: int | None) -> Self:
        told = super().__new__(cls, words)
        told.total = total
        return told

    def __add__(self, more: str) -> "RollWords":
        return RollWords(f"{self}{more}", self.total)


def plus(
    scene: AnyScene, dice: str, score: int, total: int | None = None, bonus: int = 0
) -> tuple[int, str]:
    """Dice plus a score. A total has the score in it already, but not the situation's bonus."""
    if total is not None:
        return total + bonus, RollWords(f"total {total + bonus}", total + bonus)
    roll = scene.roll(dice).total
    total = roll + score + bonus
    return total, RollWords(f"{dice.removeprefix('1')} {roll}{signed(score + bonus)}", total)


def at_or_under(scene: AnyScene, dice: str, score: int, total: int | None) -> tuple[bool, str]:
    roll = scene.roll(dice).total if total is None else total
    return roll <= score, RollWords(f"rolls {roll}, needs {score} or under", roll)


def x_in_y(scene: AnyScene, x: int, y: int, total: int | None) -> tuple[bool, str]:
    roll = scene.roll(die_of(y)).total if total is None else total
    return roll <= x, RollWords(f"d{y} {roll} against {x}-in-{y}", roll)


def save(
    scene: AnyScene, who: str, kind: str, dice: str, total: int | None = None, bonus: int = 0
) -> tuple[bool, RollWords]:
    """At or over the sheet's number for that kind of save. A monster has one for all kinds."""
    values = scene.sheet(who).values
    needed = values.get(f"save_{kind}") or values["save"]
    roll = (scene.roll(dice).total if total is None else total) + bonus
    return roll >= needed.total, RollWords(f"rolls {roll}, needs {needed.total}", roll)
