"""What action points buy, besides an attack; and what those gain who begin a fight."""

from typing import Annotated

from gmscreen.errors import Refusal
from gmscreen.model.events import Kind
from gmscreen.play import choices, effects, order, turns
from gmscreen.play.choices import Who
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Name, Piece, gm, numbers_of, rolled
from gmscreen.play.verb import COMBAT, Action, Arg, Choice, Draft, Key, Role
from gmscreen.play.who import find
from gmscreen.systems.lucky_stars import action_points, attacks, load
from gmscreen.systems.lucky_stars.checks import contest, roll_check, score_of
from gmscreen.systems.lucky_stars.conditions import borne, note, number
from gmscreen.systems.lucky_stars.fight_rules import Deed
from gmscreen.systems.lucky_stars.rules import LuckyScene, lacking
from gmscreen.words import pick, title, whole_number


def _listed(scene: LuckyScene) -> dict[str, Deed]:
    own_verb = (attacks.ATTACK, attacks.OPPORTUNITY)
    return {key: deed for key, deed in scene.rules.actions.items() if key not in own_verb}


def _deeds(scene: LuckyScene, draft: Draft) -> list[Choice]:
    return [Choice(key, f"{deed.ap} AP") for key, deed in _listed(scene).items()]


def _needs_target(deed: Deed) -> bool:
    return bool(deed.hit or deed.contest or deed.on_another)


def _takes_target(scene: LuckyScene, draft: Draft) -> bool:
    listed, typed = _listed(scene), draft.get("what", "")
    try:
        deed = listed[pick(typed, listed, "action")]
    except Refusal:
        return not typed.isdecimal()
    return _needs_target(deed) or deed.does == "press"


def _targets(scene: LuckyScene, draft: Draft) -> list[Choice]:
    listed = _listed(scene)
    deed = listed[pick(draft.get("what", ""), listed, "action")]
    if deed.hit or deed.contest:
        return choices.targets(scene, draft)
    needy = [who for who in scene.everyone() if deed.ends in scene.get(who).effects]
    if deed.does == "press":
        needy = [who for who in scene.everyone() if _bleeding(scene, who)]
    return choices.as_choices(scene, needy) if deed.on_another or deed.does == "press" else []


def _bleeding(scene: LuckyScene, who: str) -> str:
    return next((key for key, each in borne(scene.rules, scene.get(who)) if each.blood_die), "")


class Act(Action, frozen=True, kw_only=True):
    """Spend action points: on a move, a grapple or the like, or just a number of them."""

    verb = "act"
    risky = True
    key = Key("c", "act", (COMBAT,), rank=7)

    who: Who
    what: Annotated[str, Arg("The action, or a number of AP.", "ACTION", _deeds)]
    target: Annotated[
        str,
        Arg(
            "On whom, if it needs anyone.",
            "TARGET",
            _targets,
            ask=True,
            when=_takes_target,
            role=Role.TARGET,
        ),
    ] = ""

    @classmethod
    def unavailable(cls, scene: AnyScene) -> str:
        return "" if scene.rules.action_points else lacking("action points")

    def apply(self, scene: LuckyScene) -> None:
        who = find(scene, self.who)
        turns.ready_to_act(scene, who)
        with turns.deed_of(scene, who):
            if self.what.isdecimal():
                _just_spend(scene, who, whole_number(self.what, "AP"))
            else:
                self.carry_out(scene, who, pick(self.what, _listed(scene), "action"))

    def carry_out(self, scene: LuckyScene, who: str, key: str) -> None:
        deed = scene.rules.actions[key]
        target = find(scene, self.target) if self.target else who
        if _needs_target(deed) and target == who:
            raise Refusal(f"{title(key)} needs someone else. Name a target.")
        target = target if _needs_target(deed) or deed.does == "press" else who
        _check_possible(scene, who, target, deed)
        if not action_points.pay_for(scene, who, key):
            return
        won, roll = _wins(scene, who, target, deed)
        if won and (deed.hit or deed.contest):
            scene.marks.append(("success", who))
        news = effects.give_condition(scene, target, deed.gives) if won and deed.gives else ""
        whom: Piece = (" ", Name(target)) if target != who else ""
        verdict = (", and succeeds" if won else ", and fails") if roll else ""
        text = gm(f" {deed.text}") if won and deed.text else ""
        told = f": {key.replace('-', ' ')}", whom, verdict, rolled(roll), _left(scene, who)
        scene.tell(Kind.USE, Name(who), told, ".", news, text)
        if won:
            _follow(scene, target, deed)


def _left(scene: LuckyScene, who: str) -> Piece:
    counted = action_points.are_counted(scene, who)
    return numbers_of(who, f", with {scene.pool(who, 'ap')} AP left") if counted else ""


def _just_spend(scene: LuckyScene, who: str, cost: int) -> None:
    if not action_points.are_counted(scene, who):
        raise Refusal(f"{scene.name(who)} is in no fight, so AP aren't counted. Start one first.")
    if reason := action_points.why_short(scene, who, cost):
        scene.forbid(reason, "Pass the turn with `next`")
    if action_points.spend(scene, who, cost):
        scene.tell(Kind.COST, Name(who), f" spends {cost} AP", _left(scene, who), ".", secret=True)


def _check_possible(scene: LuckyScene, who: str, target: str, deed: Deed) -> None:
    name = scene.name(target)
    if deed.moves and load.is_overloaded(scene.sheet(who)):
        scene.forbid(f"{scene.name(who)} carries too much to move.", "Use `gear drop`")
    if deed.does == "press" and not _bleeding(scene, target):
        raise Refusal(f"{name} isn't bleeding. Name someone who is.")
    if deed.on_another and deed.ends and scene.pool(target, "vit") <= 0:
        raise Refusal(f"{name} has no VIT. Use `treat` or `heal`.")
    if deed.on_another and deed.ends and deed.ends not in scene.get(target).effects:
        raise Refusal(f"{name} has no effect '{deed.ends}'. Name someone who has.")


def _wins(scene: LuckyScene, who: str, target: str, deed: Deed) -> tuple[bool, str]:
    told = []
    if deed.hit:
        edge = scene.rules.checks.minor * attacks.steps_against(scene, target)
        score = score_of(scene, who, scene.rules.combat.melee)
        attack, words = roll_check(scene, who, score, bonus=edge)
        defense, answer = attacks.defend(scene, target)
        told.append(f"{words} against {answer}")
        if not attacks.hits(scene, attack, defense):
            return False, told[0]
    if not deed.contest:
        return True, "".join(told)

    def attempt(roller: str, names: list[str]) -> tuple[int, str]:
        return roll_check(scene, roller, sum(score_of(scene, roller, name) for name in names))

    won, _, words = contest(
        lambda: attempt(who, deed.contest), lambda: attempt(target, deed.against or deed.contest)
    )
    return won, "; ".join([*told, words])


def _follow(scene: LuckyScene, target: str, deed: Deed) -> None:
    if deed.ends:
        effects.take_off(scene, target, deed.ends)
    if deed.does == "reset-def":
        scene.set_pool(target, "def", scene.sheet(target).pools["def"].total)
    elif deed.does == "press":
        key = _bleeding(scene, target)
        note(scene, target, key, pressed=number(scene.get(target).effects[key], "pressed") + 1)


def strike_first(scene: LuckyScene, ambushers: list[str], bonus: int) -> None:
    """They gain initiative, and their whole side wins ties."""
    side = scene.with_party(ambushers[0])
    gaining = {mate for who in ambushers for mate in order.side_of(scene, who)}
    numbers = {who: n + bonus * (who in gaining) for who, n in scene.running().initiative.items()}
    line = sorted(
        order.running_order(scene),
        key=lambda who: (-numbers.get(who, 0), scene.with_party(who) != side),
    )
    scene.edit_fight(initiative=numbers, order=line)
    scene.tell(Kind.INITIATIVE, f"Striking first gives {bonus:+} to initiative.", secret=True)


class Wait(Action, frozen=True, kw_only=True):
    """A forecast's turn for one who can't attack."""

    def apply(self, scene: LuckyScene) -> None:
        return
