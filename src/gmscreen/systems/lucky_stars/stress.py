"""Stress: a pool that counts up, and whose maximum is the threshold."""

from typing import Annotated

from gmscreen.model.events import Kind
from gmscreen.play.choices import Whom
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Name, numbers_of
from gmscreen.play.verb import CHARACTER, COMBAT, PARTY, Action, Arg, Key
from gmscreen.play.who import find_many
from gmscreen.systems.lucky_stars.conditions import number
from gmscreen.systems.lucky_stars.rules import LuckyScene, lacking


def penalty(scene: LuckyScene, who: str) -> int:
    if not (rule := scene.rules.stress) or not (now := scene.get(who).pools.get("stress")):
        return 0
    return rule.per_point_over * max(0, now - scene.sheet(who).total("stress_threshold"))


def change(scene: LuckyScene, who: str, amount: int) -> str:
    """Returns what came of it, as `Scene.hurt` does."""
    if not (scene.rules.stress and amount):
        return ""
    before = scene.states(who)
    scene.set_pool(who, "stress", now := max(0, scene.pool(who, "stress") + amount))
    return scene.news(who, "", f"has {now} stress") + scene.take_stock(who, before)


def rest(scene: LuckyScene, who: str) -> None:
    """What an unhealed wound brought stays."""
    kept = sum(number(effect, "stress") for effect in scene.get(who).effects.values())
    if scene.rules.stress and (shed := scene.pool(who, "stress") - kept) > 0:
        news = change(scene, who, -shed)
        scene.tell(Kind.HEAL, Name(who), " sheds stress.", news)


class AddStress(Action, frozen=True, kw_only=True):
    """Add stress, or with a negative number, take it off."""

    verb = "stress"
    key = Key("z", "stress", (PARTY, CHARACTER, COMBAT))

    who: Whom
    amount: Annotated[int, Arg("How much.", "N", ask=True)] = 1

    @classmethod
    def unavailable(cls, scene: AnyScene) -> str:
        return "" if scene.rules.stress else lacking("stress")

    def apply(self, scene: LuckyScene) -> None:
        for who in find_many(scene, self.who):
            news = change(scene, who, self.amount)
            told = " sheds" if self.amount < 0 else " gains"
            amount = numbers_of(who, f" {abs(self.amount)}")
            scene.tell(Kind.EFFECT, Name(who), told, amount, " stress.", news)
