"""Saves, skill checks and ability checks."""

from gmscreen.model.events import Kind
from gmscreen.play import rolls
from gmscreen.play.game_verbs import Check
from gmscreen.play.sentences import Name
from gmscreen.systems.tiat.races import folk
from gmscreen.systems.tiat.rules import TiatScene
from gmscreen.words import matches, slug


class TiatCheck(Check, frozen=True, kw_only=True):
    def identify(self, scene: TiatScene, who: str) -> str:
        # A monster has one number for every kind of save.
        if who in scene.foes and matches(self.what, save_kinds(scene)):
            return "save"
        return super().identify(scene, who)

    def is_a_deed(self, what: str) -> bool:
        return what != "save" and not what.startswith("save_")

    def attempt(self, scene: TiatScene, who: str, what: str) -> tuple[bool, str]:
        rules, number = scene.rules, scene.sheet(who).total(what) + self.bonus
        if rules.sneak and slug(what) == rules.sneak.skill:
            told = "'s Sneak Attack needs no roll: it multiplies damage, with `attack --sneak`."
            scene.tell(Kind.ADVICE, Name(who), told, secret=True)
        if slug(what) in rules.specialism.skills:
            return rolls.x_in_y(scene, number, rules.specialism.die, self.total)
        if what in rules.abilities.names:
            return rolls.at_or_under(scene, rules.checks.dice, number, self.total)
        return roll_save(scene, who, what.removeprefix("save_"), self.total, self.bonus)


def save_kinds(scene: TiatScene) -> list[str]:
    return list(folk(scene.rules, "").saves)


def roll_save(
    scene: TiatScene, who: str, kind: str, total: int | None = None, bonus: int = 0
) -> tuple[bool, str]:
    return rolls.save(scene, who, kind, scene.rules.saves.dice, total, bonus)
