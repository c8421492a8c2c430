"""A round of simultaneous phases, in place of initiative.

Each stands in the order at the phase of their usual attack, and all in one phase share a turn.
So `next` stops only where someone is due. What is out of its phase is pointed out, not refused.
"""

from typing import Any

from msgspec.structs import replace

from gmscreen.model.events import Kind
from gmscreen.model.fights import Phased
from gmscreen.play import order
from gmscreen.play.scene import AnyScene

# The value on a sheet, if the game writes one, by which all that someone does comes later.
DELAY = "delay"


def edit(scene: AnyScene, **changes: Any) -> None:
    scene.edit_fight(phased=replace(state(scene), **changes))


def state(scene: AnyScene) -> Phased:
    return scene.running().phased or Phased()


def within_round(scene: AnyScene, phase: int) -> int:
    """A fight goes on by phases though a house rule has since switched them off."""
    return max(1, min(phase, scene.rules.phases.count or phase))


def earliest(scene: AnyScene, who: str, speed: int | None) -> int:
    delay = scene.sheet(who).values.get(DELAY)
    return within_round(scene, (speed or scene.rules.phases.usual) + (delay.total if delay else 0))


def usual(scene: AnyScene, who: str) -> int:
    """The phase of the attack that they make unless another is named."""
    attacks = scene.sheet(who).attacks.values()
    return earliest(scene, who, next((each.speed for each in attacks if each.count), None))


def has_struck(scene: AnyScene, who: str) -> bool:
    return bool(scene.fight and scene.fight.phased and who in scene.fight.phased.struck)


def still_due(scene: AnyScene) -> list[str]:
    """Those of this phase who have yet to attack or cast."""
    acting = order.acting(scene)
    return [who for who in acting if order.can_act(scene, who) and not has_struck(scene, who)]


def follow_sheets(scene: AnyScene, after: int | None = None) -> None:
    """A new weapon or a delay moves those who are yet to come, but not to `after` or before it.

    By default that is this phase, once the fight is under way.
    """
    if not (now := order.phase_now(scene)):
        return
    fight, numbers, held = scene.running(), scene.running().initiative, state(scene).held
    if after is None:
        after = now if fight.turn or state(scene).struck or state(scene).felled else 0
    moved = {
        who: max(after + 1, usual(scene, who))
        for who in order.waiting(scene)
        if numbers.get(who, 0) > after and who not in held
    }
    scene.edit_fight(initiative=numbers | moved)


def cautions(scene: AnyScene, who: str, name: str, speed: int | None) -> list[str]:
    """What is against the round's rules in attacking or casting now."""
    if not (now := order.phase_now(scene)):
        return []
    found = [f"{scene.name(who)} has attacked or cast this round."] * has_struck(scene, who)
    if speed and (phase := earliest(scene, who, speed)) > now:
        found.append(f"{name} is not ready until phase {phase}.")
    return found


def note_strike(scene: AnyScene, who: str, name: str, speed: int | None) -> None:
    """Someone attacks or casts, which is all that the round would stop for them to do."""
    if not (now := order.phase_now(scene)):
        return
    for caution in cautions(scene, who, name, speed):
        scene.tell(Kind.REMINDER, caution, about=[who], secret=True)
    edit(scene, passed=now - 1, struck=[*dict.fromkeys([*state(scene).struck, who])])
