"""Rolling for surprise."""

from gmscreen.model.events import Kind
from gmscreen.play import order
from gmscreen.systems.tiat.combat_rules import Surprise
from gmscreen.systems.tiat.rules import TiatScene


def roll(scene: TiatScene, rule: Surprise, ambushers: list[str]) -> list[str]:
    """The party rolls first. Those who lie in wait don't roll."""
    waiting = {scene.with_party(who) for who in ambushers}
    chance = rule.in_ambush if ambushers else rule.on
    caught = []
    for side, name in ((True, "the party"), (False, "the foes")):
        if side not in waiting:
            total = scene.roll(rule.dice).total
            caught += [side] * (total <= chance)
            told = f"Surprise for {name}, on {chance} or less: {rule.dice} {total}."
            scene.tell(Kind.SURPRISE, told, secret=True)
    if len(caught) != 1:
        both = "Both sides are surprised, so neither gains by it."
        scene.tell(Kind.SURPRISE, both if caught else "Nobody is surprised.", secret=not caught)
        return []
    return [who for who in order.running_order(scene) if scene.with_party(who) in caught]
