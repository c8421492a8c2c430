"""Checks, and attacks as one check against another."""

from typing import Annotated

from gmscreen.model.events import Kind
from gmscreen.play.choices import fixed
from gmscreen.play.game_verbs import Attack, Check, riders_of
from gmscreen.play.rolls import RollWords
from gmscreen.play.sentences import Name, numbers_of, rolled
from gmscreen.play.sheet import Weaponry
from gmscreen.play.verb import Opt
from gmscreen.play.who import find
from gmscreen.systems.lucky_stars import luck
from gmscreen.systems.lucky_stars.rules import LuckyScene
from gmscreen.words import pick, signed

DEGREES = ("minor", "major")

Advantage = Annotated[str | None, Opt("Minor adds 3, major a die.", "DEGREE", fixed(*DEGREES))]
Disadvantage = Annotated[
    str | None, Opt("Minor takes 3 off, major a die.", "DEGREE", fixed(*DEGREES))
]
Lucky = Annotated[bool, Opt("Spend a point of Luck on the roll.")]


def roll_check(
    scene: LuckyScene,
    who: str,
    score: int,
    *,
    total: int | None = None,
    bonus: int = 0,
    more_dice: int = 0,
    lucky: bool = False,
) -> tuple[int, str]:
    """A check's total, and the roll in words. A total that was called out has the score in it."""
    rule = scene.rules.checks
    if total is None:
        count = max(0, rule.dice + more_dice)
        dice = f"{count}d{rule.sides}{'!' * rule.explodes}"
        rolled, bonus = scene.roll(dice).total if count else 0, bonus + score
    else:
        dice, rolled = "total", total
    added = luck.spend(scene, who) if lucky else 0
    sums = signed(bonus) + (f", luck {added:+}" if lucky else "")
    result = rolled + bonus + added
    return result, f"{dice} {rolled}{sums} = {result}" if sums else f"{dice} {rolled}"


def _as_given(
    scene: LuckyScene, who: str, score: int, given: "LuckyCheck | LuckyAttack"
) -> tuple[int, str]:
    rule, edge = scene.rules.checks, dict.fromkeys(DEGREES, 0)
    for typed, sign in ((given.advantage, 1), (given.disadvantage, -1)):
        if typed:
            edge[pick(typed, DEGREES, "degree")] += sign
    return roll_check(
        scene,
        who,
        score,
        total=given.total,
        bonus=given.bonus + rule.minor * edge["minor"],
        more_dice=rule.major * edge["major"],
        lucky=given.luck,
    )


class LuckyCheck(Check, frozen=True, kw_only=True):
    against: Annotated[int | None, Opt("The target number.", ask=True)] = None
    advantage: Advantage = None
    disadvantage: Disadvantage = None
    luck: Lucky = False

    def attempt(self, scene: LuckyScene, who: str, what: str) -> tuple[bool | None, str]:
        total, words = _as_given(scene, who, scene.sheet(who).total(what), self)
        if self.against is None:
            return None, RollWords(words, total)
        return total >= self.against, RollWords(f"{words}, needs {self.against}", total)


class LuckyAttack(Attack, frozen=True, kw_only=True):
    """Attack someone: a check with STR or DEX, at or over the target's check with current DEF."""

    advantage: Advantage = None
    disadvantage: Disadvantage = None
    luck: Lucky = False
    against: Annotated[int | None, Opt("The total that the defender called out.")] = None
    target_luck: Annotated[bool, Opt("The defender spends a point of Luck.")] = False

    def strike(self, scene: LuckyScene, who: str, target: str, weapon: Weaponry) -> bool:
        attack, words = _as_given(scene, who, weapon.to_hit.total, self)
        guard = scene.pool(target, "def")
        defense, answer = roll_check(
            scene, target, guard, total=self.against, lucky=self.target_luck
        )
        blow = Name(target), rolled(f"{words} against {answer}")
        if attack < defense:
            scene.tell(Kind.MISS, Name(who), " misses ", blow, ".")
            return True
        scene.marks.append(("hit", target))
        damage = self.roll_damage(scene, weapon)
        vit = scene.pool(target, "vit")
        news = scene.hurt(target, damage, weapon.pool_on(scene.sheet(target)), types=weapon.types)
        lost = vit - scene.pool(target, "vit")
        cost = numbers_of(target, f", costing {lost} VIT") if lost else ""
        scene.tell(Kind.HIT, Name(who), " hits ", blow, f" for {max(0, damage)}", cost, ".", news)
        return True

    def preview(self, scene: LuckyScene) -> str:
        guard = scene.pool(find(scene, self.target), "def")
        riders = riders_of(self.routine(scene, find(scene, self.who)))
        blows = super().preview(scene).removesuffix(f".{riders}")
        return f"{blows}, who defends at {guard:+}.{riders}"
