"""The turn, and changes to the order."""

from typing import Annotated

from gmscreen.actions.fight_report import fight_data
from gmscreen.actions.roster import in_fight
from gmscreen.errors import Refusal
from gmscreen.model.events import Kind
from gmscreen.play import choices, initiative, order, phases, turns
from gmscreen.play.choices import Who, Whom
from gmscreen.play.order import whose_turn
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Name, Names, Piece
from gmscreen.play.verb import COMBAT, Arg, Choice, Draft, FightAction, Key, Reply, Role
from gmscreen.play.who import find, find_many
from gmscreen.words import listing, pick


class Next(FightAction, frozen=True, kw_only=True):
    """End this turn, and begin the next. With phases, go to the next in which anyone is due."""

    verb = "next"
    key = Key("n", "next", (COMBAT,), rank=1)

    def apply(self, scene: AnyScene) -> Reply:
        if not turns.can_go_on(scene) and not any(
            (effect.helpless and (effect.until is not None or effect.ends_on_save))
            or (effect.recurs and not scene.is_dead(who))
            for who in order.running_order(scene)
            for effect in scene.get(who).effects.values()
        ):
            raise Refusal("Nobody in the fight can act. Heal someone, or use `fight end`.")
        turns.pass_turn(scene)
        return Reply([whose_turn(scene)], fight_data(scene), turn=True)


class SetInitiative(FightAction, frozen=True, kw_only=True):
    """Set someone's initiative, or their side's. One of the party who is not in the fight joins.

    In a round of phases, it sets the phase in which they act in this round.
    """

    verb = "fight init"
    key = Key("i", "initiative", (COMBAT,), rank=20)

    who: Whom
    number: Annotated[int, Arg("The initiative, or the phase.", "N")]

    def apply(self, scene: AnyScene) -> Reply:
        named, line = find_many(scene, self.who), set(order.running_order(scene))
        if order.by_phase(scene):
            for who in named:
                if who not in line:
                    initiative.join(scene, who, self.number)
            return _to_phase(scene, named, self.number)
        for who in named:
            if who in line:
                initiative.take_place(scene, who, self.number)
            else:
                initiative.join(scene, who, self.number)
        called = _called(scene, named)
        scene.tell(Kind.INITIATIVE, f"Initiative {self.number} for ", called, ".", about=named)
        return Reply(data=fight_data(scene))


def _to_phase(scene: AnyScene, moving: list[str], phase: int) -> Reply:
    told = len(scene.events)
    turns.change_phase(scene, moving, phase)
    phase = scene.running().initiative[moving[0]]
    # What someone means to do is the GM's to give away.
    scene.tell(Kind.ORDER, Names(moving, most=6), f" will act in phase {phase}.", secret=True)
    scene.events.insert(told, scene.events.pop())
    return Reply([whose_turn(scene)], fight_data(scene), turn=True)


class Reroll(FightAction, frozen=True, kw_only=True):
    """Roll everyone's initiative again. Whoever has acted this round still has."""

    verb = "fight reroll"

    def apply(self, scene: AnyScene) -> Reply:
        if order.by_phase(scene):
            raise Refusal("A round of phases has no initiative. `fight init` sets someone's phase.")
        initiative.roll_again(scene)
        scene.tell(Kind.INITIATIVE, "Initiative is rolled again.")
        return Reply([whose_turn(scene)], fight_data(scene), turn=True)


def _called(scene: AnyScene, named: list[str]) -> Piece:
    return _sides(scene, named) if order.by_side(scene) else Names(named, most=6)


def _opening(scene: AnyScene, who: str) -> Piece:
    """`_called`, at the start of a sentence."""
    return _sides(scene, [who]).capitalize() if order.by_side(scene) else Name(who)


def _sides(scene: AnyScene, named: list[str]) -> str:
    sides = dict.fromkeys(scene.with_party(who) for who in named)
    return listing("the party" if side else "the other side" for side in sides)


def _stand_by(scene: AnyScene, who: str, other: str, *, behind: bool) -> None:
    """Moves someone next to another, taking their initiative. A side passes a side as one."""
    moving, anchors = order.side_of(scene, who), order.side_of(scene, other)
    if other in moving:
        moving, anchors = [who], [other]
    anchor = next((each for each in reversed(anchors) if not scene.is_dead(each)), other)
    anchor = anchor if behind else anchors[0]
    numbers = scene.running().initiative
    moved = dict.fromkeys(moving, numbers.get(anchor, 0))
    line = [each for each in order.running_order(scene) if each not in moved]
    place = line.index(anchor) + behind
    scene.edit_fight(order=[*line[:place], *moved, *line[place:]], initiative=numbers | moved)


class Move(FightAction, frozen=True, kw_only=True):
    """Move someone one place, or one phase, up or down the order."""

    verb = "fight move"

    who: Who
    direction: Annotated[str, Arg("Up or down.", "up|down", choices.fixed("up", "down"))]

    def apply(self, scene: AnyScene) -> Reply:
        who, line = in_fight(scene, find(scene, self.who))[0], order.running_order(scene)
        down = pick(self.direction, ("up", "down"), "direction") == "down"
        if order.by_phase(scene):
            return _to_phase(
                scene, [who], scene.running().initiative.get(who, 1) + (1 if down else -1)
            )
        place = line.index(who) + (1 if down else -1)
        if not 0 <= place < len(line):
            raise Refusal(f"{scene.name(who)} is already {'last' if down else 'first'}.")
        _stand_by(scene, who, line[place], behind=down)
        mover: Piece = Name(who)
        other: Piece = Name(line[place])
        if line[place] not in order.side_of(scene, who):
            mover, other = _opening(scene, who), _called(scene, [line[place]])
        moves = " moves behind " if down else " moves ahead of "
        scene.tell(Kind.ORDER, mover, moves, other, ".", about=[who, line[place]])
        return Reply(data=fight_data(scene))


def _still_to_act(scene: AnyScene) -> list[str]:
    acting = order.acting(scene)
    return [who for who in order.waiting(scene) if who not in acting and not scene.why_out(who)]


def _later(scene: AnyScene, draft: Draft) -> list[Choice]:
    return choices.as_choices(scene, _still_to_act(scene))


def _hold(scene: AnyScene, phase: int) -> Reply:
    if not (due := [who for who in phases.still_due(scene) if not scene.why_out(who)]):
        raise Refusal("Nobody in this phase has an action to hold. Use `next`.")
    now = order.phase_now(scene)
    _to_phase(scene, due, phase)
    if order.phase_now(scene) == now:
        turns.pass_turn(scene)
    return Reply([whose_turn(scene)], fight_data(scene), turn=True)


class Delay(FightAction, frozen=True, kw_only=True):
    """Put off this turn until someone else has acted. The new place stands.

    In a round of phases, all who are still due hold their action for that one's phase.
    """

    verb = "delay"
    key = Key("D", "delay", (COMBAT,), rank=26)

    after: Annotated[
        str | None,
        Arg(
            "Whom to go after; by default the next.",
            "WHO",
            _later,
            ask=True,
            rest=True,
            role=Role.CREATURE,
        ),
    ] = None

    def apply(self, scene: AnyScene) -> Reply:
        turns.pin_turn(scene)
        if not (later := _still_to_act(scene)):
            raise Refusal("Nobody else is still to act this round. Use `next`.")
        other = find(scene, self.after) if self.after else later[0]
        if other not in later:
            raise Refusal(f"{scene.name(other)} has no turn to come this round. Name one who has.")
        if order.by_phase(scene):
            return _hold(scene, scene.running().initiative.get(other, 1))
        who, fight = order.acting(scene)[0], scene.running()
        for each in order.acting(scene):
            # The turn that they would come back to is the one that they owe.
            if each in fight.casting or fight.lost_turns.get(each):
                raise Refusal(f"{scene.name(each)} has used this turn already. Use `next`.")
        order.note_begun(scene, *order.acting(scene))
        _stand_by(scene, who, other, behind=True)
        waiter, awaited = _opening(scene, who), _called(scene, [other])
        scene.tell(Kind.ORDER, waiter, " will wait for ", awaited, ".", about=[who, other])
        turns.find_next(scene)
        return Reply([whose_turn(scene)], fight_data(scene), turn=True)
