"""Telling the GM when the foes' morale is due to be checked, where the rules say when that is."""

from gmscreen.actions.morale import FLEEING, is_fearless
from gmscreen.model.events import Kind
from gmscreen.play import order
from gmscreen.play.scene import AnyScene


def _foes(scene: AnyScene) -> list[str]:
    return [who for who, foe in scene.foes.items() if not foe.ally]


def _fighting(scene: AnyScene) -> list[str]:
    standing = (who for who in _foes(scene) if not scene.is_down(who))
    return [who for who in standing if FLEEING not in scene.foes[who].effects]


def _at_half_strength(scene: AnyScene) -> bool:
    """By their number, with those who have been removed. A lone foe goes by its wounds."""
    fight, fighting = scene.running(), _fighting(scene)
    joined = sum(fight.joined.values()) - sum(fight.skipped.values())
    came = max(joined, len(scene.foes)) - sum(foe.ally for foe in scene.foes.values())
    if came == len(fighting) == 1:
        return scene.health(fighting[0]) <= 0.5
    return 2 * len(fighting) <= came


def prompt(before: AnyScene, scene: AnyScene) -> None:
    """`before` is the scene as it was before the action."""
    shaky = [who for who in _fighting(scene) if not is_fearless(scene, who)]
    kinds = {event.kind for event in scene.events}
    if not shaky or kinds & {Kind.MORALE, Kind.FIGHT_RESUME}:
        return
    if not _foes(before):
        party = [who for who in order.running_order(scene) if scene.with_party(who)]
        due = len(_fighting(scene)) <= sum(not scene.is_down(who) for who in party)
        why = "don't outnumber the party"
    else:
        due = _at_half_strength(scene) and not _at_half_strength(before)
        why = "are at half strength"
    if due:
        scene.tell(Kind.REMINDER, f"The foes {why}: check `morale`.", about=shaky, secret=True)
