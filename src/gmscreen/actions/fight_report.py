"""How a fight stands: its round, its order, and who is not in it."""

from typing import Any

from gmscreen.play import order, status_words
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import (
    FightAction,
    Reply,
)
from gmscreen.words import (
    listing,
)


def fight_data(scene: AnyScene) -> dict[str, Any]:
    fight, line = scene.running(), order.running_order(scene)
    return {
        "round": fight.round,
        **({"phase": order.phase_now(scene)} if fight.phased else {}),
        "turn": order.holder(scene),
        "order": line,
        "acting": order.acting(scene),
        "initiative": {who: fight.initiative.get(who, 0) for who in line},
    }


def outside(scene: AnyScene) -> list[str]:
    return [who for who in scene.living() if who not in scene.running().initiative]


def how_to_join(scene: AnyScene) -> list[str]:
    if not (absent := outside(scene)):
        return []
    names = listing(map(scene.name, absent), most=6)
    place = "in phase" if order.by_phase(scene) else "at initiative"
    return [f"Not in the fight: {names}. `fight init {absent[0]} N` joins {place} N."]


class ShowFight(FightAction, frozen=True, kw_only=True):
    """Show the round, the order and whose turn it is."""

    verb = "fight show"

    def apply(self, scene: AnyScene) -> Reply:
        fight, acting = scene.running(), order.acting(scene)
        lines = [" · ".join(filter(None, [status_words.round_words(scene), fight.name]))]
        for who in order.running_order(scene):
            place = f"{'>' if who in acting else ' '} {fight.initiative.get(who, 0):>3}"
            facts = [status_words.pools_line(scene, who), *status_words.state_words(scene, who)]
            lines.append(f"{place}  {scene.name(who)} · {' · '.join(facts)}")
        return Reply([*lines, *how_to_join(scene)], fight_data(scene))
