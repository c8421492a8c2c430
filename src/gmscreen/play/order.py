"""Who stands where in a fight, and whose turn it is.

A turn is one creature's, a side's, or that of all who act in the same phase (see phases.py).
"""

from itertools import filterfalse

from gmscreen.play.scene import AnyScene
from gmscreen.words import listing


def by_phase(scene: AnyScene) -> bool:
    return scene.fight is not None and scene.fight.phased is not None


def by_side(scene: AnyScene) -> bool:
    return scene.settings.initiative.by == "side" and not by_phase(scene)


def running_order(scene: AnyScene) -> list[str]:
    """Highest initiative or earliest phase first, with ties as the fight lists them."""
    return list(_in_order(scene))


def _in_order(scene: AnyScene) -> list[str]:
    fight = scene.running()
    # It is asked for at every turn, and seldom changes.
    grounds = (fight.order, fight.initiative, [*scene.foes], [*scene.characters])
    if scene.last_order[0] != grounds:
        listed = dict.fromkeys([*fight.order, *fight.initiative, *scene.foes], 0)
        here = [
            who
            for who in listed
            if who in scene.foes or (who in scene.characters and who in fight.initiative)
        ]
        numbers = listed | fight.initiative
        here.sort(key=numbers.__getitem__, reverse=not fight.phased)
        scene.last_order = grounds, here
    return scene.last_order[1]


def waiting(scene: AnyScene) -> list[str]:
    """Those whose place has not yet passed this round."""
    acted = set(scene.running().acted)
    return [*filterfalse(acted.__contains__, _in_order(scene))]


def holder(scene: AnyScene) -> str | None:
    """Whose turn it is. Before the first `next`, that is the highest who can act."""
    fight = scene.running()
    if fight.turn in scene.foes or fight.turn in scene.characters:
        return fight.turn
    return next((who for who in waiting(scene) if can_act(scene, who)), None)


def can_act(scene: AnyScene, who: str) -> bool:
    """One who was put out in this phase still can, if it is theirs."""
    phased = scene.running().phased
    return not scene.why_out(who) or bool(phased and who in phased.felled)


def phase_now(scene: AnyScene) -> int | None:
    """None unless the fight goes by phases."""
    if not (scene.fight and scene.fight.phased):
        return None
    return scene.fight.initiative.get(holder(scene) or "", 1)


def sharing_turn(scene: AnyScene, who: str) -> list[str]:
    """Those who go at the same time as `who`: just them, or their side or phase yet to act."""
    if scene.fight and scene.fight.phased:
        phases = scene.fight.initiative
        return [other for other in waiting(scene) if phases.get(other) == phases.get(who)]
    if scene.settings.initiative.by != "side":
        return [who]
    side = scene.with_party(who)
    return [other for other in waiting(scene) if scene.with_party(other) == side]


def acting(scene: AnyScene) -> list[str]:
    who = holder(scene)
    return sharing_turn(scene, who) if who else []


def has_begun(scene: AnyScene, who: str) -> bool:
    """Whether the order has reached someone's place this round."""
    if who in scene.running().acted:
        return True
    turn = holder(scene)
    if turn and by_phase(scene):
        return scene.running().initiative.get(who) == phase_now(scene)
    if turn and by_side(scene):
        return scene.with_party(who) == scene.with_party(turn)
    return who == turn


def note_begun(scene: AnyScene, *ids: str) -> None:
    """So that what comes at the start of their turn doesn't come twice in this round."""
    scene.edit_fight(begun=list(dict.fromkeys([*scene.running().begun, *ids])))


def takes_turns(scene: AnyScene, who: str) -> bool:
    return scene.fight is not None and _in_fight(scene, who)


def side_of(scene: AnyScene, who: str) -> list[str]:
    """Those who keep one place in the order with `who`: just them, or their whole side."""
    if not by_side(scene):
        return [who]
    side = scene.with_party(who)
    return [other for other in running_order(scene) if scene.with_party(other) == side]


def whose_turn(scene: AnyScene) -> str:
    who = holder(scene)
    if who is None:
        return "Nobody can act."
    if by_phase(scene):
        due = [scene.name(each) for each in acting(scene) if can_act(scene, each)]
        return f"Phase {phase_now(scene)}: {listing(due, most=6) or 'nobody'}."
    if by_side(scene):
        return f"The {'party' if scene.with_party(who) else 'other side'} has the turn."
    return f"{scene.name(who)} has the turn."


def allies(scene: AnyScene, who: str) -> list[str]:
    """The living on someone's side, in marching order from the next one behind."""
    side = scene.with_party(who)
    line = [
        other
        for other in scene.everyone()
        if scene.with_party(other) == side
        and (other == who or (_in_fight(scene, other) and not scene.is_dead(other)))
    ]
    return line[line.index(who) + 1 :] + line[: line.index(who)]


def enemies(scene: AnyScene, who: str) -> list[str]:
    """Those still standing on the other side."""
    side = scene.with_party(who)
    return [
        other
        for other in scene.everyone()
        if scene.with_party(other) != side and _in_fight(scene, other) and not scene.is_down(other)
    ]


def _in_fight(scene: AnyScene, who: str) -> bool:
    return scene.fight is None or who in scene.foes or who in scene.fight.initiative
