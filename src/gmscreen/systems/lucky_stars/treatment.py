"""Giving a wound, dressing one, and saving the dying."""

from typing import Annotated

from gmscreen.errors import Refusal
from gmscreen.model.events import Kind
from gmscreen.play import choices, effects, turns
from gmscreen.play.choices import Who
from gmscreen.play.game_verbs import Bonus, Total
from gmscreen.play.gear import of_kind
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Name, rolled
from gmscreen.play.verb import (
    CHARACTER,
    COMBAT,
    PARTY,
    Action,
    Arg,
    Choice,
    Draft,
    Key,
    Opt,
    Reply,
    Role,
)
from gmscreen.play.who import find
from gmscreen.systems.lucky_stars import action_points, dying, injuries, supplies
from gmscreen.systems.lucky_stars.checks import Advantage, Disadvantage, Lucky, as_given, score_of
from gmscreen.systems.lucky_stars.conditions import DYING, borne, note, number
from gmscreen.systems.lucky_stars.fight_rules import Wounds
from gmscreen.systems.lucky_stars.rules import LuckyScene, lacking
from gmscreen.words import pick, title


def _rule(scene: LuckyScene) -> Wounds:
    if not scene.rules.wounds:
        raise Refusal(lacking("wounds"))
    return scene.rules.wounds


def _kinds(scene: LuckyScene, draft: Draft) -> list[Choice]:
    return [Choice(key, each.brings or each.leaves) for key, each in _rule(scene).kinds.items()]


def _severities(scene: LuckyScene, draft: Draft) -> list[Choice]:
    return [Choice(key, usual=False) for key in _rule(scene).severities]


class AddWound(Action, frozen=True, kw_only=True):
    """Give someone a wound, or say what kind the one is that they fell with."""

    verb = "wound"
    key = Key("w", "wound", (PARTY, COMBAT))

    who: Who
    kind: Annotated[str, Arg("What kind of wound.", "KIND", _kinds)]
    severity: Annotated[
        str, Arg("By default minor, or that of their fall.", "SEVERITY", _severities, ask=True)
    ] = ""
    arm: Annotated[bool, Opt("It makes an arm useless, and doesn't cripple.")] = False

    @classmethod
    def unavailable(cls, scene: AnyScene) -> str:
        return "" if scene.rules.wounds else lacking("wounds")

    def apply(self, scene: LuckyScene) -> None:
        who, rule = find(scene, self.who), _rule(scene)
        kind = pick(self.kind, rule.kinds, "kind of wound")
        severity = self.severity and pick(self.severity, rule.severities, "severity")
        if self.arm and not rule.kinds[kind].arm:
            raise Refusal(f"A {kind} doesn't make an arm useless. Leave out --arm.")
        for wound in injuries.wounds_of(scene, who):
            if not (wound.kind or wound.is_dressed) and severity in ("", wound.severity):
                injuries.forget(scene, who, wound)
                severity = wound.severity
                break
        severity = severity or next(iter(rule.severities))
        news = injuries.add(scene, who, severity, kind, arm=self.arm)
        scene.tell(Kind.EFFECT, Name(who), f" has a {severity} {kind}.", news)


def needs(scene: LuckyScene, who: str) -> dict[str, tuple[int, int]]:
    """Each effect that can be treated, the most urgent first, with its target and its AP."""
    rule, found = _rule(scene), {}
    if scene.is_dead(who):
        return {}
    if scene.rules.dying and dying.is_dying(scene, who):
        found[DYING] = scene.rules.dying.aid_against, 0
    wounds = [each for each in injuries.wounds_of(scene, who) if not each.is_dressed]
    care, stanch = {each.id: each.care for each in wounds}, rule.severities[rule.bleeding_as]
    # Where dressing the cut is no harder than stopping the blood, it does both.
    both = {each.id: each.care for each in wounds if injuries.bleeds(scene, each)}
    first = {key: each for key, each in both.items() if each == stanch}
    first |= {key: stanch for key, each in borne(scene.rules, scene.get(who)) if each.blood_die}
    return found | {key: (each.against, each.ap) for key, each in (first | care).items()}


def _patients(scene: LuckyScene, draft: Draft) -> list[Choice]:
    healer = scene.with_party(choices.subject(scene, draft))
    waiting = {who: list(needs(scene, who)) for who in scene.everyone()}
    ranked = sorted(waiting, key=lambda w: (scene.with_party(w) != healer, DYING not in waiting[w]))
    return [Choice(who, ", ".join(waiting[who])) for who in ranked if waiting[who]]


def _ailments(scene: LuckyScene, draft: Draft) -> list[Choice]:
    waiting = needs(scene, find(scene, draft.get("patient", "")))
    return [Choice(key, f"needs {against}") for key, (against, _) in waiting.items()]


class Treat(Action, frozen=True, kw_only=True):
    """Save the dying, stop bleeding or dress a wound, with a check of KNO.

    In a fight a dressing takes AP, over several turns if need be, and is then rolled.
    """

    verb = "treat"
    risky = True
    key = Key("t", "treat", (PARTY, CHARACTER, COMBAT), rank=25)

    who: Who
    patient: Annotated[str, Arg("Whom to treat.", "PATIENT", _patients, role=Role.TARGET)]
    what: Annotated[str, Arg("By default, the most urgent.", "WHAT", _ailments, rest=True)] = ""
    total: Total = None
    bonus: Bonus = 0
    advantage: Advantage = None
    disadvantage: Disadvantage = None
    luck: Lucky = False

    @classmethod
    def unavailable(cls, scene: AnyScene) -> str:
        return AddWound.unavailable(scene)

    def chosen(self, scene: LuckyScene, patient: str) -> tuple[str, int, int]:
        if not (waiting := needs(scene, patient)):
            raise Refusal(f"{scene.name(patient)} has nothing to treat. Name someone else.")
        what = pick(self.what, waiting, "ailment") if self.what else next(iter(waiting))
        return what, *waiting[what]

    def preview(self, scene: LuckyScene) -> str:
        what, against, ap = self.chosen(scene, find(scene, self.patient))
        cost = f", and {ap} AP" if ap and scene.fight else ""
        return f"{title(what)}: {_rule(scene).attribute.upper()} {against}{cost}."

    def apply(self, scene: LuckyScene) -> Reply:
        who, patient, rule = find(scene, self.who), find(scene, self.patient), _rule(scene)
        what, against, ap = self.chosen(scene, patient)
        turns.ready_to_act(scene, who)
        if reason := action_points.why_motionless(scene, who):
            scene.forbid(reason)
        gear = scene.characters[who].gear if who in scene.characters else {}
        kit = next((key for key, count in of_kind(gear, rule.kit).items() if count), "")
        if what == DYING and not kit:
            lacks = f"{scene.name(who)} has no {title(rule.kit).lower()}."
            scene.forbid(lacks, "Hand one over with `gear give`")
        with turns.deed_of(scene, who):
            if not _worked(scene, who, patient, what, ap):
                return Reply(data={"success": None})
            skill = scene.sheet(who).values.get("medical_kit")
            skilled = skill.total if skill and kit else 0
            total, words = as_given(
                scene, who, score_of(scene, who, rule.attribute) + skilled, self
            )
            verdict = " treats " if total >= against else " fails to treat "
            roll = rolled(f"{words}, needs {against}")
            scene.tell(Kind.CHECK, Name(who), verdict, Name(patient), roll, ".")
            if total >= against:
                scene.marks.append(("success", who))
                _cure(scene, patient, what)
            if kit and (what == DYING or skilled):
                supplies.draw_on(scene, who, kit)
        return Reply(data={"success": total >= against, "total": total}, success=total >= against)


def _worked(scene: LuckyScene, who: str, patient: str, what: str, ap: int) -> bool:
    """Puts what AP there are into a dressing. Returns whether it is finished."""
    if not ap or not action_points.are_counted(scene, who):
        return True
    due = max(1, ap - number(scene.get(patient).effects[what], "worked"))
    if reason := action_points.why_short(scene, who, 1):
        scene.forbid(reason, "Pass the turn with `next`")
    paid = min(due, scene.pool(who, "ap")) or due
    if not action_points.spend(scene, who, paid):
        return False
    note(scene, patient, what, worked=ap - due + paid if paid < due else 0)
    if paid < due:
        scene.tell(Kind.USE, Name(who), " works on ", Name(patient), f": {due - paid} AP to go.")
    return paid == due


def _cure(scene: LuckyScene, patient: str, what: str) -> None:
    if what == DYING and (rule := scene.rules.dying):
        news = scene.heal(patient, rule.aid_vit - scene.pool(patient, "vit"), "vit")
        scene.tell(Kind.HEAL, Name(patient), " pulls through.", news)
    elif wound := next((w for w in injuries.wounds_of(scene, patient) if w.id == what), None):
        injuries.dress(scene, patient, wound)
    else:
        effects.take_off(scene, patient, what)
