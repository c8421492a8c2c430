"""Cheating death, and the injuries that it leaves."""

from typing import Annotated

from gmscreen.errors import Refusal
from gmscreen.model.creatures import Effect
from gmscreen.model.events import Kind
from gmscreen.play import choices, effects
from gmscreen.play.choices import WhoOfParty
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Name, numbers_of, rolled
from gmscreen.play.verb import COMBAT, PARTY, Action, Arg, Choice, Draft, Key, Opt, Role
from gmscreen.play.who import find_character
from gmscreen.systems.itdatd.blow_rules import absent
from gmscreen.systems.itdatd.rules import ItdatdScene
from gmscreen.words import key_for, proper_name


def _may_cheat(scene: AnyScene, draft: Draft) -> list[Choice]:
    fallen = (who for who in scene.marching_order() if scene.is_dead(who))
    return choices.as_choices(
        scene, [w for w in fallen if scene.characters[w].overkill is not None]
    )


class _WithInjuries(Action, frozen=True, kw_only=True):
    @classmethod
    def unavailable(cls, scene: AnyScene) -> str:
        return "" if scene.rules.blows.cheating_death else absent("lasting injuries")


class CheatDeath(_WithInjuries, frozen=True, kw_only=True):
    """Live on at 1 HP, and roll for an injury. The killing blow must have found some grit."""

    verb = "cheat-death"
    key = Key("L", "cheat death", (PARTY, COMBAT))
    rolls = True

    who: Annotated[str, Arg("One who has just died.", "WHO", _may_cheat, role=Role.CREATURE)]

    def apply(self, scene: ItdatdScene) -> None:
        who, rule = find_character(scene, self.who), scene.rules.blows.cheating_death
        if not rule:
            raise Refusal(self.unavailable(scene))
        if not scene.is_dead(who):
            raise Refusal(f"{scene.name(who)} is not dead.", about=self.who)
        if (overkill := scene.characters[who].overkill) is None:
            scene.forbid(f"{scene.name(who)} was not killed by a blow that found any grit.")
        roll, more = scene.roll(rule.dice).total, (overkill or 0) // rule.per
        states = scene.states(who)
        scene.edit(who, dead=False, overkill=None)
        scene.set_pool(who, "hp", 1)
        scene.take_stock(who, states)
        injury = f", with injury {min(rule.most, roll + more)} of {rule.most}"
        dice = rolled(f"{rule.dice.removeprefix('1')} {roll}+{more}")
        scene.tell(Kind.HEAL, Name(who), " cheats death at 1 HP", injury, dice, ".")
        advice = "'s injury, and what it cuts from maximum HP, with `injure`."
        scene.tell(Kind.ADVICE, "Name ", Name(who), advice, secret=True)

    def preview(self, scene: ItdatdScene) -> str:
        who, rule = find_character(scene, self.who), scene.rules.blows.cheating_death
        more = (scene.characters[who].overkill or 0) // rule.per if rule else 0
        return (
            f"{scene.name(who)} lives at 1 HP, and rolls {rule and rule.dice}+{more} for an injury."
        )


class Injure(_WithInjuries, frozen=True, kw_only=True):
    """Give a lasting injury, which lowers maximum HP until `effect remove`. At 0, it kills."""

    verb = "injure"
    key = Key("w", "injure", (PARTY, COMBAT), form=True)

    who: WhoOfParty
    injury: Annotated[str, Arg("What it is called.", "NAME", rest=True)]
    cut: Annotated[int, Opt("What it takes from maximum HP.", "HP")] = 0

    def apply(self, scene: ItdatdScene) -> None:
        who, name = find_character(scene, self.who), proper_name(self.injury)
        if self.cut < 0:
            raise Refusal("--cut is the HP that are lost. Give 0 or more.", about=str(self.cut))
        if scene.is_dead(who):
            scene.forbid(f"{scene.name(who)} is dead.", "Use `cheat-death` first")
        hp, most = scene.pool(who, "hp"), scene.sheet(who).pools["hp"].total
        # The same injury again is worse, where any other effect would only be renewed.
        earlier = scene.get(who).effects.get(key_for(name, scene.get(who).effect_names()))
        cut = self.cut - (earlier.mods.get("max_hp", 0) if earlier else 0)
        news = effects.put_on(scene, who, name, Effect(mods={"max_hp": -cut} if cut else {}))
        states, left = scene.states(who), max(0, most - self.cut)
        scene.set_pool(who, "hp", min(hp, left))
        maximum = numbers_of(who, f", and a maximum of {left} HP") if self.cut else ""
        fate = scene.take_stock(who, states)
        scene.tell(Kind.EFFECT, Name(who), f" has an injury, {name}", maximum, ".", news, fate)
