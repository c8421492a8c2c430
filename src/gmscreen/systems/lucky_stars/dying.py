"""At 0 VIT: unconscious, or dying against a target that rises."""

from collections.abc import Sequence

from gmscreen.model.creatures import Creature, Effect
from gmscreen.model.events import Kind
from gmscreen.play import effects
from gmscreen.play.scene import without
from gmscreen.play.sentences import Name, News, gm, rolled
from gmscreen.systems.lucky_stars import injuries
from gmscreen.systems.lucky_stars.checks import roll_check
from gmscreen.systems.lucky_stars.conditions import DYING, note, number
from gmscreen.systems.lucky_stars.fight_rules import RisingCheck
from gmscreen.systems.lucky_stars.rules import LuckyScene

NONLETHAL = "nonlethal"
# The type of what costs VIT from within, as bleeding does, and so leaves no new wound.
WASTING = "wasting"


def is_dying(scene: LuckyScene, who: str) -> bool:
    return any(status.id == DYING for status in scene.states(who))


def after_damage(
    scene: LuckyScene, who: str, was: Creature, amount: int, pool: str | None, types: Sequence[str]
) -> str:
    if not (rule := scene.rules.dying) or was.dead or scene.pool(who, "vit") > 0:
        return ""
    sheet, current = scene.sheet(who), scene.system.current
    stood = current(was, sheet, "vit") > 0
    if not stood and DYING in was.effects:
        scene.edit(who, dead=True)
        return ""
    if not stood and pool != "vit" and amount < current(was, sheet, "def"):
        return ""
    if stood and NONLETHAL in types:
        injuries.add(scene, who, rule.nonlethal)
        return scene.news(who, f"has a {rule.nonlethal} wound") if scene.rules.wounds else ""
    if wound := bool(scene.rules.wounds) and WASTING not in types:
        injuries.add(scene, who, rule.lethal)
    effects.amend(scene, who, DYING, Effect(state={"target": rule.check.against}))
    held, words = _cling(scene, who, rule.check)
    verdict = "holds on" if held else "slips away"
    told = f"has a {rule.lethal} wound, and {verdict}" if wound else verdict
    piece = " ", Name(who), f" {told}", rolled(words), "."
    hidden = who in scene.foes and scene.foes[who].hidden
    news = News(f" {scene.name(who)} {told} ({words}).", gm(piece) if hidden else piece)
    if held and scene.rules.wounds and scene.with_party(who):
        hint = " Someone with a medical kit can `treat` that."
        return news + News(hint, gm(hint))
    return news


def _cling(scene: LuckyScene, who: str, rule: RisingCheck) -> tuple[bool, str]:
    """The real attribute counts, though the dying are unconscious."""
    target = number(scene.get(who).effects[DYING], "target", rule.against)
    total, words = roll_check(scene, who, scene.sheet(who).total(rule.attribute))
    if total >= target:
        note(scene, who, DYING, target=target + rule.rises)
    else:
        scene.edit(who, dead=True)
    return total >= target, f"{rule.attribute.upper()} {words}, needs {target}"


def check(scene: LuckyScene, who: str) -> None:
    if (rule := scene.rules.dying) and DYING in scene.get(who).effects and is_dying(scene, who):
        before = scene.states(who)
        held, words = _cling(scene, who, rule.check)
        verdict = " is dying, and holds on" if held else " slips away"
        scene.tell(Kind.SAVE, Name(who), verdict, rolled(words), ".", scene.take_stock(who, before))


def forget_if_over(scene: LuckyScene, who: str) -> None:
    if scene.rules.dying and DYING in scene.get(who).effects and not is_dying(scene, who):
        scene.edit(who, effects=without(scene.get(who).effects, DYING))
