"""Which conditions someone is under, and what the rules keep count of on them."""

from collections.abc import Iterator

from msgspec.structs import replace

from gmscreen.model.creatures import Creature, Effect
from gmscreen.play import effects
from gmscreen.systems.lucky_stars.fight_rules import LuckyCondition
from gmscreen.systems.lucky_stars.rules import LuckyRules, LuckyScene

UNCONSCIOUS, CRIPPLED, DYING = "unconscious", "crippled", "dying"


def borne(rules: LuckyRules, creature: Creature) -> Iterator[tuple[str, LuckyCondition]]:
    return ((key, rules.conditions[key]) for key in creature.effects if key in rules.conditions)


def under(scene: LuckyScene, who: str) -> list[LuckyCondition]:
    """Those put on them, and those that follow from their VIT and attributes."""
    if not (listed := scene.rules.conditions):
        return []
    states = [UNCONSCIOUS if each.id == DYING else each.id for each in scene.states(who)]
    return [listed[key] for key in (*scene.get(who).effects, *states) if key in listed]


def is_senseless(scene: LuckyScene, who: str) -> bool:
    return any(each.senseless for each in under(scene, who))


def number(effect: Effect, key: str, usual: int = 0) -> int:
    """A hand edit may have left anything there."""
    kept = effect.state.get(key)
    return kept if isinstance(kept, int) else usual


def note(scene: LuckyScene, who: str, effect_id: str, **changes: int | str) -> None:
    """Changes what is kept count of. What comes to 0 is left out of the file."""
    if effect := scene.get(who).effects.get(effect_id):
        state = {key: kept for key, kept in (effect.state | changes).items() if kept}
        effects.amend(scene, who, effect_id, replace(effect, state=state))
