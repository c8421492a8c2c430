"""Passing the turn.

The fight lists who has acted this round, and the turn goes to the highest who has not. So
whatever joins, leaves, dies or moves, nobody is skipped and nobody acts twice.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from msgspec.structs import replace

from gmscreen.model.events import Kind
from gmscreen.play import abilities, effects, harm, initiative, order, over_time, phases, uses
from gmscreen.play.scene import AnyScene, without
from gmscreen.play.sentences import Name
from gmscreen.play.timekeeping import pass_time

# What happens as the order comes to someone's place: once a round, whether or not they can act.
TURN_START_STEPS: list[Callable[[AnyScene, str], None]] = [
    harm.regenerate,
    over_time.at_turn_start,
    abilities.recharge,
    lambda scene, who: scene.system.turn_starts(scene, who),
]
_AS_IT_IS = nullcontext()


def pin_turn(scene: AnyScene, turn: str | None = None) -> None:
    """Ends the time in which the turn follows whoever stands highest."""
    turn = turn or order.holder(scene)
    if turn and scene.running().turn != turn:
        line, together = order.waiting(scene), order.sharing_turn(scene, turn)
        scene.edit_fight(turn=turn)
        for who in line[: line.index(turn)]:
            if who not in together:
                _start(scene, who)
                effects.end_at_place(scene, who, "start")
                _close(scene, who)
        for who in together:
            # Nothing marked the start of this turn, and a wound must not miss a round for that.
            if who not in scene.running().begun:
                over_time.at_turn_start(scene, who)
        for who in together:
            effects.end_at_place(scene, who, "start")


def deed_of(scene: AnyScene, who: str) -> AbstractContextManager[None]:
    """Before the first `next`, one who falls or raises another by their own deed keeps the turn.

    Otherwise it would slide to someone else, and that `next` would end a turn not yet taken.
    """
    floating = scene.fight and not scene.fight.turn and who in order.acting(scene)
    return _keeping_turn(scene, who) if floating else _AS_IT_IS


@contextmanager
def _keeping_turn(scene: AnyScene, who: str) -> Iterator[None]:
    yield
    # Later rounds have no turn only when nobody could act. Then a newcomer's deed claims it.
    if order.holder(scene) != who or scene.running().round > 1:
        pin_turn(scene, who)


def pass_turn(scene: AnyScene) -> None:
    pin_turn(scene)
    for who in order.acting(scene):
        _close(scene, who)
    if now := order.phase_now(scene):
        effects.end_with_phase(scene, now)
        phases.edit(scene, passed=now)
        phases.follow_sheets(scene, now)
    find_next(scene)


def change_phase(scene: AnyScene, moving: list[str], phase: int) -> None:
    """For this round. The round goes back for them, but not past a phase in which anyone struck."""
    fight, state, acting = scene.running(), phases.state(scene), order.acting(scene)
    now = order.phase_now(scene) or 1
    earliest = now if set(state.felled) & set(acting) else min(now, state.passed + 1)
    phase = max(earliest, phases.within_round(scene, phase))
    scene.edit_fight(initiative=fight.initiative | dict.fromkeys(moving, phase))
    phases.edit(scene, held=[*dict.fromkeys([*state.held, *moving])])
    if not fight.turn:
        return
    order.note_begun(scene, *acting)
    staying = [who for who in acting if who not in moving or phase == now]
    if not staying or (phase < now and not set(moving) <= set(fight.acted)):
        find_next(scene)
        return
    scene.edit_fight(turn=fight.turn if fight.turn in staying else staying[0])
    for who in order.acting(scene):
        if who not in acting:
            _start(scene, who)
            _open(scene, who)


def find_next(scene: AnyScene) -> None:
    """Gives the turn to the highest who is waiting and can act, into a new round if need be."""
    new_round = False
    while True:
        line = order.waiting(scene)
        closed: set[str] = set()
        for who in line:
            if who in closed:
                continue
            together = order.sharing_turn(scene, who)
            if phased := order.by_phase(scene):
                effects.end_with_phase(scene, scene.running().initiative.get(who, 1) - 1)
                # So that what begins as this phase opens is timed by it.
                scene.edit_fight(turn=who)
            for each in together:
                _start(scene, each)
            if phased:
                phases.edit(scene, felled=[])
            if able := [each for each in together if _open(scene, each)]:
                scene.edit_fight(turn=able[0])
                return
            closed.update(together)
        if new_round and not can_go_on(scene):
            scene.edit_fight(turn="")
            return
        _begin_round(scene)
        new_round = True


def can_go_on(scene: AnyScene) -> bool:
    line = order.running_order(scene)
    return any(who in scene.running().casting or not scene.why_out(who) for who in line)


def lose_turns(scene: AnyScene, who: str, turns: int = 1) -> None:
    if scene.fight and turns:
        lost = max(turns, scene.fight.lost_turns.get(who, 0))
        scene.edit_fight(lost_turns={**scene.fight.lost_turns, who: lost})


def acts_as_they_fall(scene: AnyScene, who: str) -> bool:
    return (
        order.by_phase(scene)
        and who in phases.state(scene).felled
        and who in phases.still_due(scene)
    )


def able_to_act(scene: AnyScene, who: str) -> None:
    if (reason := scene.why_out(who)) and not acts_as_they_fall(scene, who):
        scene.forbid(f"{scene.name(who)} is {reason} and can't act.")


def ready_to_act(scene: AnyScene, who: str) -> None:
    """For a deed that takes a turn."""
    able_to_act(scene, who)
    if scene.fight and who in scene.fight.casting:
        scene.forbid(f"{scene.name(who)} is still casting.", "Pass the turn with `next`")
    rise(scene, who)


def rise(scene: AnyScene, who: str) -> None:
    """Ends whatever lasts until someone next acts."""
    for effect_id, effect in scene.get(who).effects.items():
        if effect.until_acts:
            effects.take_off(scene, who, effect_id)


def leave(scene: AnyScene, who: str) -> None:
    """Takes someone out of the fight. If the turn was theirs, it passes."""
    had_turn = scene.running().turn == who
    began = bool(scene.running().turn) and order.has_begun(scene, who)
    heirs = [other for other in order.acting(scene) if other != who] if had_turn else []
    if had_turn and not heirs:
        effects.end_at_place(scene, who, "end")
    if who in scene.characters:
        over_time.leave_turns(scene, who)
    effects.retime(scene, who)
    fight = scene.running()
    acted = [other for other in fight.acted if other != who]
    # A character may come back within the round, and mustn't get a second turn by it.
    if who in scene.characters and (began or who in fight.acted):
        acted.append(who)
    if (foe := scene.foes.pop(who, None)) and foe.hidden:
        scene.edit_fight(left_unseen=[*fight.left_unseen, who])
    scene.edit_fight(
        turn=next(iter(heirs), "") if had_turn else fight.turn,
        order=[other for other in fight.order if other != who],
        acted=acted,
        initiative=without(fight.initiative, who),
        lost_turns=without(fight.lost_turns, who),
        casting=without(fight.casting, who),
    )
    if had_turn and not heirs:
        find_next(scene)


def catch_up(scene: AnyScene) -> None:
    """After a wait in mid-round, ends what was due at a place that the order has reached."""
    acted, acting = set(scene.running().acted), order.acting(scene)
    if now := order.phase_now(scene):
        effects.end_with_phase(scene, now - 1)
    effects.end_where(
        scene,
        lambda effect: (
            effects.is_due(scene, effect)
            and (effect.turn_of in acted or (effect.turn_of in acting and effect.edge == "start"))
        ),
    )


def _begin_round(scene: AnyScene) -> None:
    if order.by_phase(scene):
        effects.end_with_phase(scene)
    scene.edit_fight(round=scene.running().round + 1, acted=[], begun=[], turn="")
    pass_time(scene, scene.rules.time.round_seconds, by_turns=True)
    initiative.new_round(scene)
    scene.tell(Kind.ROUND, f"Round {scene.running().round}.")


def _start(scene: AnyScene, who: str) -> None:
    if who not in scene.running().begun:
        for step in TURN_START_STEPS:
            step(scene, who)


def _open(scene: AnyScene, who: str) -> bool:
    """The order comes to someone's place. Either they get their turn, or the place passes."""
    effects.end_at_place(scene, who, "start")
    fight = scene.running()
    if lost := fight.lost_turns.get(who):
        left = {**fight.lost_turns, who: lost - 1} if lost > 1 else without(fight.lost_turns, who)
        scene.edit_fight(lost_turns=left)
        if not scene.why_out(who):
            scene.tell(Kind.LOST_TURN, Name(who), " loses this turn.")
    elif casting := fight.casting.get(who):
        if casting.turns > 1:
            left_to_do = replace(casting, turns=casting.turns - 1)
            scene.edit_fight(casting={**fight.casting, who: left_to_do})
            scene.tell(Kind.CASTING, Name(who), " is still casting.")
        else:
            scene.edit_fight(casting=without(fight.casting, who), turn=who)
            abilities.finish(scene, who, casting)
    elif not scene.why_out(who) and not phases.has_struck(scene, who):
        rise(scene, who)
        uses.remind(scene, who, "turn")
        return True
    _close(scene, who)
    return False


def _close(scene: AnyScene, who: str) -> None:
    effects.end_at_place(scene, who, "end")
    over_time.at_turn_end(scene, who)
    scene.system.turn_ends(scene, who)
    scene.edit_fight(acted=[*scene.running().acted, who])
