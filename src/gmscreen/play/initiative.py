"""Rolling initiative, and finding a place in the order."""

from gmscreen.play.order import holder, running_order
from gmscreen.play.scene import AnyScene


def roll_for(scene: AnyScene, who: str) -> int:
    """Where the table has one initiative a side, a newcomer takes their side's."""
    if scene.settings.initiative.by != "side":
        return scene.system.initiative(scene, who)
    numbers = scene.running().initiative
    for other in running_order(scene):
        if other != who and other in numbers and scene.with_party(other) == scene.with_party(who):
            return numbers[other]
    return scene.roll(scene.rules.initiative_dice).total


def take_place(scene: AnyScene, who: str, number: int) -> None:
    """Stands someone at an initiative, among any ties as the table's rule says."""
    numbers = {**scene.running().initiative, who: number}
    line = [other for other in running_order(scene) if other != who and other in numbers]
    ahead = sum(numbers[other] > number for other in line)
    tied = [other for other in line if numbers[other] == number]
    place = ahead + _place_among(scene, who, tied)
    scene.edit_fight(initiative=numbers, order=[*line[:place], who, *line[place:]])


def join(scene: AnyScene, who: str, number: int | None = None) -> None:
    """One whose place has already passed first acts next round."""
    take_place(scene, who, roll_for(scene, who) if number is None else number)
    fight, turn = scene.running(), holder(scene)
    if not (fight.turn and turn):
        return
    line = fight.order
    same_turn = scene.settings.initiative.by == "side" and (
        scene.with_party(who) == scene.with_party(turn)
    )
    if turn in line and line.index(who) < line.index(turn) and not same_turn:
        scene.edit_fight(acted=[*fight.acted, who])


def roll_again(scene: AnyScene) -> None:
    """A new round's initiative. The dead don't roll, and go to the bottom."""
    line = set(running_order(scene))
    fighting = [who for who in scene.everyone() if who in line]
    dead = [who for who in fighting if scene.is_dead(who)]
    numbers = scene.running().initiative
    scene.edit_fight(initiative={}, order=[])
    for who in fighting:
        if who not in dead:
            take_place(scene, who, roll_for(scene, who))
    rolled = scene.running().initiative
    lowest = min([0, *rolled.values()])
    numbers = numbers | dict.fromkeys(dead, lowest) | rolled
    scene.edit_fight(initiative=numbers, order=scene.running().order + dead)


def _place_among(scene: AnyScene, who: str, tied: list[str]) -> int:
    rule, side = scene.settings.initiative, scene.with_party(who)
    friends = [place for place, other in enumerate(tied) if scene.with_party(other) == side]
    if tied and rule.ties == "roll" and rule.by == "combatant":
        return scene.roll(f"1d{len(tied) + 1}").total - 1
    if friends:
        return friends[-1] + 1
    if tied and rule.ties == "roll":
        return len(tied) * (scene.roll("1d2").total - 1)
    return 0 if side == (rule.ties == "party") else len(tied)
