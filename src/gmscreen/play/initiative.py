"""Rolling initiative, and finding a place in the order."""

from bisect import bisect_left, bisect_right

from gmscreen.dice.notation import die_of
from gmscreen.model.fights import Phased
from gmscreen.play import phases
from gmscreen.play.order import by_phase, by_side, holder, phase_now, running_order, side_of
from gmscreen.play.scene import AnyScene


def roll_for(scene: AnyScene, who: str) -> int:
    """Where the table has one initiative a side, a newcomer takes their side's."""
    if not by_side(scene):
        return scene.system.initiative(scene, who)
    numbers, side = scene.running().initiative, scene.with_party(who)
    for other in running_order(scene):
        if other != who and other in numbers and scene.with_party(other) == side:
            return numbers[other]
    return scene.roll(scene.rules.initiative_dice).total


def take_place(scene: AnyScene, who: str, number: int) -> None:
    """Stands someone at an initiative, with their side if it goes as one."""
    numbers = dict(scene.running().initiative)
    mates = [each for each in side_of(scene, who) if numbers.get(each, number) != number]
    moving = dict.fromkeys([*mates, who], number)
    line = [each for each in running_order(scene) if each in numbers and each not in moving]
    numbers |= moving
    for each in moving:
        _slot_in(scene, line, numbers, each)
    scene.edit_fight(initiative=numbers, order=line)


def join(scene: AnyScene, who: str, number: int | None = None) -> None:
    """One whose place has already passed first acts next round."""
    if by_phase(scene):
        _join_phase(scene, who, number)
        return
    take_place(scene, who, roll_for(scene, who) if number is None else number)
    fight = scene.running()
    if not fight.turn or not (turn := holder(scene)) or who in fight.acted:
        return
    if by_side(scene) and scene.with_party(who) == scene.with_party(turn):
        return
    line = fight.order
    passed = turn in line and line.index(who) < line.index(turn)
    if mates := set(side_of(scene, who)) - {who}:
        passed = mates <= set(fight.acted)
    if passed:
        scene.edit_fight(acted=[*fight.acted, who])


def _join_phase(scene: AnyScene, who: str, number: int | None) -> None:
    fight = scene.running()
    now = phase_now(scene) if fight.turn else None
    phase = phases.usual(scene, who) if number is None else phases.within_round(scene, number)
    late = now and phase < now and who not in fight.acted
    scene.edit_fight(
        initiative=fight.initiative | {who: phase},
        order=[*dict.fromkeys([*fight.order, who])],
        acted=[*fight.acted, who] if late else fight.acted,
    )
    if number is not None:
        phases.edit(scene, held=[*phases.state(scene).held, who])


def new_round(scene: AnyScene) -> None:
    if by_phase(scene):
        usual = {who: phases.usual(scene, who) for who in running_order(scene)}
        scene.edit_fight(phased=Phased(), initiative=scene.running().initiative | usual)
    elif scene.settings.initiative.reroll:
        roll_again(scene)


def roll_again(scene: AnyScene) -> None:
    """A new round's initiative. The dead don't roll, and go to the bottom."""
    here = set(running_order(scene))
    fighting = [who for who in scene.everyone() if who in here]
    dead = dict.fromkeys(who for who in fighting if scene.is_dead(who))
    line: list[str] = []
    numbers: dict[str, int] = {}
    sides: dict[bool, int] = {}
    for who in fighting:
        if who in dead:
            continue
        if not by_side(scene):
            numbers[who] = scene.system.initiative(scene, who)
        elif (side := scene.with_party(who)) in sides:
            numbers[who] = sides[side]
        else:
            numbers[who] = sides[side] = scene.roll(scene.rules.initiative_dice).total
        _slot_in(scene, line, numbers, who)
    lowest = min([0, *numbers.values()])
    numbers |= dict.fromkeys(dead, lowest)
    numbers = scene.running().initiative | numbers
    scene.edit_fight(initiative=numbers, order=[*line, *dead], struck_first=[])


def _slot_in(scene: AnyScene, line: list[str], numbers: dict[str, int], who: str) -> None:
    """Puts someone into a line that is in order, among any ties as the table's rule says."""
    start = bisect_left(line, -numbers[who], key=lambda other: -numbers[other])
    end = bisect_right(line, -numbers[who], key=lambda other: -numbers[other])
    line.insert(start + _place_among(scene, who, line[start:end]), who)


def _place_among(scene: AnyScene, who: str, tied: list[str]) -> int:
    rule, side = scene.settings.initiative, scene.with_party(who)
    if tied and rule.ties == "roll" and rule.by == "combatant":
        return scene.roll(die_of(len(tied) + 1)).total - 1
    for place in range(len(tied), 0, -1):
        if scene.with_party(tied[place - 1]) == side:
            return place
    if tied and rule.ties == "roll":
        return len(tied) * (scene.roll("1d2").total - 1)
    return 0 if side == (rule.ties == "party") else len(tied)
