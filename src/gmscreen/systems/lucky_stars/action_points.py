"""Action points: refilled as a turn starts, spent by deeds, and what spending them stirs up."""

from gmscreen.model.creatures import Creature, Effect
from gmscreen.model.events import Kind
from gmscreen.play import effects, order
from gmscreen.play.scene import without
from gmscreen.play.sentences import Name, rolled
from gmscreen.systems.lucky_stars import features, injuries, stress
from gmscreen.systems.lucky_stars.checks import roll_check, score_of
from gmscreen.systems.lucky_stars.conditions import CRIPPLED, under
from gmscreen.systems.lucky_stars.fight_rules import Nausea
from gmscreen.systems.lucky_stars.rules import LuckyScene

_CURE = "Pass the turn with `next`"


def are_counted(scene: LuckyScene, who: str) -> bool:
    return scene.rules.action_points is not None and order.takes_turns(scene, who)


def refill(scene: LuckyScene, who: str) -> None:
    """A full pool is left out of the file."""
    if "ap" in (pools := scene.get(who).pools):
        scene.edit(who, pools=without(pools, "ap"))
    if scene.fight and who in scene.fight.done:
        scene.edit_fight(done=without(scene.fight.done, who))


def why_motionless(scene: LuckyScene, who: str) -> str:
    held = any(each.motionless for each in under(scene, who))
    return f"{scene.name(who)} can take no physical action." if held else ""


def why_not(scene: LuckyScene, who: str, deed_id: str) -> str:
    if not (deed := scene.rules.actions.get(deed_id)) or not are_counted(scene, who):
        return ""
    if deed.once and deed_id in scene.running().done.get(who, ()):
        return f"{scene.name(who)} has had this round's {deed_id.replace('-', ' ')}."
    return why_short(scene, who, deed.ap)


def why_short(scene: LuckyScene, who: str, cost: int) -> str:
    left = scene.pool(who, "ap")
    return f"{scene.name(who)} has {left} AP, and that takes {cost}." if left < cost else ""


def pay_for(scene: LuckyScene, who: str, deed_id: str) -> bool:
    """Returns False if the deed is lost."""
    if reason := why_motionless(scene, who):
        scene.forbid(reason, "End it with `effect remove`")
    if not (deed := scene.rules.actions.get(deed_id)) or not are_counted(scene, who):
        return True
    if reason := why_not(scene, who, deed_id):
        scene.forbid(reason, _CURE)
    if deed.once:
        done = scene.running().done
        scene.edit_fight(done={**done, who: [*done.get(who, ()), deed_id]})
    return spend(scene, who, deed.ap)


def spend(scene: LuckyScene, who: str, cost: int) -> bool:
    """Returns False if the deed is lost."""
    if not (rule := scene.rules.action_points):
        return True
    left = scene.pool(who, "ap")
    scene.set_pool(who, "ap", max(0, left - cost))
    was_used = max(0, scene.sheet(who).pools["ap"].total - left)
    used = was_used + cost
    for condition in under(scene, who):
        nausea = condition.nausea
        if nausea and was_used < nausea.ap <= used and not _keeps_it_down(scene, who, nausea):
            return False
    if was_used < rule.strain_at <= used and _is_crippled(scene, who):
        news = stress.change(scene, who, rule.strain_stress)
        scene.tell(Kind.EFFECT, Name(who), " strains, being crippled.", news)
    if scene.get(who).effects:
        injuries.reopen(scene, who, was_used, used)
    return True


def _is_crippled(scene: LuckyScene, who: str) -> bool:
    return CRIPPLED in (*scene.get(who).effects, *(status.id for status in scene.states(who)))


def _keeps_it_down(scene: LuckyScene, who: str, rule: Nausea) -> bool:
    total, words = roll_check(scene, who, score_of(scene, who, rule.attribute))
    passed = total >= rule.against
    news = "" if passed else effects.give_condition(scene, who, rule.brings)
    verdict = " fights down the sickness" if passed else " is too sick to go on"
    scene.tell(Kind.SAVE, Name(who), verdict, rolled(f"{words}, needs {rule.against}"), ".", news)
    return passed


def flare_up(scene: LuckyScene, who: str, was: Creature) -> str:
    """Hot-Headed, and its like: more AP on first losing VIT in an evening."""
    character = scene.characters.get(who)
    if (
        not character
        or not character.features
        or character.hot_headed_used
        or not are_counted(scene, who)
    ):
        return ""
    if not 0 < scene.pool(who, "vit") < scene.system.current(was, scene.sheet(who), "vit"):
        return ""
    for each in features.held(scene.rules, character):
        if more := each.rule.ap_when_hurt:
            left = scene.pool(who, "ap")
            effect = effects.until_turn(scene, Effect(mods={"max_ap": more}), who, end=True)
            effects.put_on(scene, who, each.id, effect)
            scene.set_pool(who, "ap", left + more)
            scene.edit(who, hot_headed_used=True)
            return scene.news(who, f"is {each.name}, and gains {more} AP")
    return ""
