"""Who stands where in a fight, and whose turn it is."""

from gmscreen.play.scene import AnyScene


def running_order(scene: AnyScene) -> list[str]:
    """Highest initiative first, with ties as the fight lists them."""
    fight = scene.running()
    # It is asked for at every turn, and seldom changes.
    grounds = (fight.order, fight.initiative, [*scene.foes], [*scene.characters])
    if scene.last_order[0] != grounds:
        listed = dict.fromkeys([*fight.order, *fight.initiative, *scene.foes])
        here = [
            who
            for who in listed
            if who in scene.foes or (who in scene.characters and who in fight.initiative)
        ]
        scene.last_order = grounds, sorted(here, key=lambda who: -fight.initiative.get(who, 0))
    return list(scene.last_order[1])


def waiting(scene: AnyScene) -> list[str]:
    """Those whose place has not yet passed this round."""
    acted = set(scene.running().acted)
    return [who for who in running_order(scene) if who not in acted]


def holder(scene: AnyScene) -> str | None:
    """Whose turn it is. Before the first `next`, that is the highest who can act."""
    fight = scene.running()
    if fight.turn in scene.foes or fight.turn in scene.characters:
        return fight.turn
    return next((who for who in waiting(scene) if not scene.why_out(who)), None)


def sharing_turn(scene: AnyScene, who: str) -> list[str]:
    """Those who go at the same time as `who`: just them, or all of their side yet to act."""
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
    if turn and scene.settings.initiative.by == "side":
        return scene.with_party(who) == scene.with_party(turn)
    return who == turn


def note_begun(scene: AnyScene, *ids: str) -> None:
    """So that what comes at the start of their turn doesn't come twice in this round."""
    scene.edit_fight(begun=list(dict.fromkeys([*scene.running().begun, *ids])))


def takes_turns(scene: AnyScene, who: str) -> bool:
    return scene.fight is not None and _in_fight(scene, who)


def side_of(scene: AnyScene, who: str) -> list[str]:
    """Those who keep one place in the order with `who`: just them, or their whole side."""
    if scene.settings.initiative.by != "side":
        return [who]
    side = scene.with_party(who)
    return [other for other in running_order(scene) if scene.with_party(other) == side]


def whose_turn(scene: AnyScene) -> str:
    who = holder(scene)
    if who is None:
        return "Nobody can act."
    if scene.settings.initiative.by == "side":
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
