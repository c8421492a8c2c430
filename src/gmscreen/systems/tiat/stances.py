"""Pressing, defending, parrying, charging and aiming: effects that last until the next turn."""

from typing import Annotated

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model.creatures import Creature, Effect
from gmscreen.model.events import Kind
from gmscreen.model.time import Moment
from gmscreen.play import effects, order
from gmscreen.play.choices import Who, subject
from gmscreen.play.scene import AnyScene, without
from gmscreen.play.sentences import Name, numbers_of
from gmscreen.play.verb import COMBAT, Arg, Choice, Draft, FightAction, Key
from gmscreen.play.who import find
from gmscreen.systems.tiat.combat_rules import Stance
from gmscreen.systems.tiat.rules import TiatRules, TiatScene
from gmscreen.words import pick

NONE = "none"


def absent(rule: str) -> str:
    return f"This campaign's rules have no {rule}. `upgrade` brings in the newest."


def held_by(rules: TiatRules, creature: Creature) -> list[str]:
    """One stance, and perhaps last round's aim.

    An effect that merely has a stance's name, and is timed by no turn, is not one.
    """
    if not creature.effects:
        return []
    return [key for key, each in creature.effects.items() if key in rules.stances and each.turn_of]


def is_over(scene: TiatScene, who: str, name: str) -> bool:
    """Whether it was taken in an earlier round."""
    return effects.is_due(scene, scene.get(who).effects[name])


def for_rounds(scene: TiatScene, who: str, effect: Effect, rounds: int) -> Effect:
    """Until someone's own turn, that many rounds on."""
    until = Moment(scene.now + rounds * scene.rules.time.round_seconds)
    return replace(effect, until=until, turn_of=who)


def _is_trained(scene: TiatScene, who: str) -> bool:
    """A monster has no levels, so the GM judges."""
    return who in scene.foes or scene.sheet(who).total("fighting") > 0


def _mods(scene: TiatScene, who: str, stance: Stance) -> dict[str, int]:
    better = stance.trained_ac is not None and who in scene.characters and _is_trained(scene, who)
    mods = {"attack": stance.to_hit, "ac": stance.trained_ac if better else stance.ac}
    return {key: amount for key, amount in mods.items() if amount}


def _terms(scene: TiatScene, who: str, stance: Stance) -> str:
    mods = _mods(scene, who, stance)
    terms = (
        "attack" in mods and f"{mods['attack']:+} to hit",
        "ac" in mods and f"AC {mods['ac']:+}",
        stance.damage_times > 1 and f"damage x{stance.damage_times}",
        stance.next_shot and f"{stance.next_shot:+} to next round's shot",
        stance.drops_dex and "no DEX in AC",
        not stance.attack and "no attack",
    )
    return ", ".join(term for term in terms if term)


def _drop(scene: TiatScene, who: str, name: str) -> None:
    scene.edit(who, effects=without(scene.get(who).effects, name))


def _is_aimed(scene: TiatScene, who: str, name: str) -> bool:
    return bool(scene.rules.stances[name].next_shot) and is_over(scene, who, name)


def clear_for_attack(scene: TiatScene, who: str) -> None:
    """An attack out of turn in a new round gains nothing from the last round's stance."""
    for name in held_by(scene.rules, scene.get(who)):
        if _is_aimed(scene, who, name):
            continue
        if is_over(scene, who, name):
            _drop(scene, who, name)
        elif not scene.rules.stances[name].attack:
            reason = f"{scene.name(who)} chose to {name}, and can't attack this round."
            scene.forbid(reason, f"Use `stance {who} {NONE}`")


def spend_aim(scene: TiatScene, who: str) -> None:
    for name in held_by(scene.rules, scene.get(who)):
        if _is_aimed(scene, who, name):
            _drop(scene, who, name)


def take(scene: TiatScene, who: str, name: str) -> None:
    stance = scene.rules.stances[name]
    if not order.takes_turns(scene, who):
        raise Refusal(f"A stance is for a fight, and {scene.name(who)} is not in one.")
    if stance.trained_only and not _is_trained(scene, who):
        scene.forbid(f"{scene.name(who)} needs a Fighting level to {name}.", about=name)
    for held in held_by(scene.rules, scene.get(who)):
        if not (stance.attack and _is_aimed(scene, who, held)):
            _drop(scene, who, held)
    effect = Effect(mods=_mods(scene, who, stance), edge="end" if stance.next_shot else "start")
    effects.put_on(scene, who, name, for_rounds(scene, who, effect, 1))
    terms = _terms(scene, who, stance)
    terms = terms and f": {terms}"
    scene.tell(Kind.EFFECT, Name(who), f" chooses to {name}", numbers_of(who, terms), ".")


def _open_to(scene: AnyScene, draft: Draft) -> list[Choice]:
    who = subject(scene, draft)
    return [
        Choice(name, _terms(scene, who, stance))
        for name, stance in scene.rules.stances.items()
        if not stance.trained_only or _is_trained(scene, who)
    ]


def for_attacks(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [each for each in _open_to(scene, draft) if scene.rules.stances[each.value].attack]


def _offered(scene: AnyScene, draft: Draft) -> list[Choice]:
    """Those that an attack can't bring with it come first."""
    held = held_by(scene.rules, scene.get(subject(scene, draft)))
    stances = sorted(_open_to(scene, draft), key=lambda c: scene.rules.stances[c.value].attack)
    return stances + [Choice(NONE)] * bool(held)


class TakeStance(FightAction, frozen=True, kw_only=True):
    """Parry, aim, press, defend or charge, until the next turn. `none` drops the stance."""

    verb = "stance"
    key = Key("G", "stance", (COMBAT,), rank=12)

    who: Who
    stance: Annotated[str, Arg("Which stance.", "S", _offered)]

    @classmethod
    def unavailable(cls, scene: AnyScene) -> str:
        return FightAction.unavailable(scene) if scene.rules.stances else absent("stances")

    def apply(self, scene: TiatScene) -> None:
        who = find(scene, self.who)
        name = pick(self.stance, [*scene.rules.stances, NONE], "stance")
        if name != NONE:
            from gmscreen.play.turns import ready_to_act

            ready_to_act(scene, who)
            take(scene, who, name)
        elif held := held_by(scene.rules, scene.get(who)):
            for each in held:
                effects.take_off(scene, who, each)
        else:
            raise Refusal(f"{scene.name(who)} has no stance to drop.")
