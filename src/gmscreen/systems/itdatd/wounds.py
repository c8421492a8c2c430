"""What a blow does once it is past grit: resisted harm, knocking out, and overkill."""

from collections.abc import Sequence

from gmscreen.model.creatures import Creature, Effect
from gmscreen.play import defences, effects
from gmscreen.play.ambiguous_dice import length_of
from gmscreen.play.sentences import News, gm
from gmscreen.play.sheet import Status
from gmscreen.systems.itdatd.blow_rules import Subduing
from gmscreen.systems.itdatd.rules import ItdatdScene

KNOCKED_OUT = Status("knocked-out", "knocked out")


def is_knocked_out(creature: Creature) -> bool:
    """An effect that merely has the name, and keeps no `state`, is the GM's own."""
    effect = creature.effects.get(KNOCKED_OUT.id)
    return bool(effect and effect.state)


def after_wound(
    scene: ItdatdScene, who: str, was: Creature, amount: int, pool: str | None, types: Sequence[str]
) -> str:
    """Returns news, as `Scene.hurt` does."""
    sheet, rules, system = scene.sheet(who), scene.rules.blows, scene.system
    if "grit" not in sheet.pools or pool == "grit":
        return ""
    grit, hp = (max(0, system.current(was, sheet, each)) for each in ("grit", "hp"))
    past = amount if pool == "hp" else amount - grit
    if past > 0 and not pool and rules.resisted and _is_resisted(scene, who, types):
        past = (past + rules.resisted.add) // rules.resisted.per
        scene.put(who, system.wound(system.wound(was, sheet, grit, "grit"), sheet, past, "hp"))
    if not (rules.cheating_death and who in scene.characters and grit and 0 < hp <= past):
        return ""
    scene.edit(who, overkill=past - hp)
    hint = " With grit left before the blow, `cheat-death` is open."
    return News(hint, gm(hint))


def _is_resisted(scene: ItdatdScene, who: str, types: Sequence[str]) -> bool:
    """One who is vulnerable too takes it as it comes."""
    its = scene.defender(who)
    return bool(defences.among(types, its.resists) and not defences.among(types, its.vulnerable))


def subdue(scene: ItdatdScene, who: str, amount: int, types: Sequence[str], rule: Subduing) -> str:
    """As `Scene.hurt`. A monster with no grit has all but its last HP in place of it."""
    amount, why = scene.harm_to(who, amount, types)
    news = scene.news(who, "", f"{why}, and takes {amount or 'nothing'}") if why else ""
    pools = scene.pools(who)
    bearable = scene.get(who).temp + max(0, pools.get("grit", pools["hp"] - 1))
    news += scene.land(who, min(amount, bearable), None, types)
    if amount <= bearable or scene.is_dead(who):
        return news
    if cost := min(rule.hp, scene.pool(who, "hp") - 1):
        news += scene.lose(who, cost, "hp")
    seconds = length_of(scene, rule.lasts).seconds
    senseless = effects.lasting(scene, Effect(state={"by": "subduing"}), seconds)
    return news + effects.put_on(scene, who, KNOCKED_OUT.id, senseless)
