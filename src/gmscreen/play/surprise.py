"""Being caught unawares as a fight begins. What it costs is each game's to say, in its hooks."""

from msgspec.structs import replace

from gmscreen.model.creatures import Creature, Effect
from gmscreen.model.time import Moment
from gmscreen.play import effects
from gmscreen.play.scene import AnyScene

SURPRISED = "surprised"


def is_surprised(creature: Creature) -> bool:
    return SURPRISED in creature.effects


def for_the_round(scene: AnyScene, effect: Effect) -> Effect:
    return replace(effect, until=Moment(scene.now + scene.rules.time.round_seconds))


def wear_off(scene: AnyScene) -> None:
    """A fight that ends in its first round leaves nobody waiting for the clock."""
    soon = scene.now + scene.rules.time.round_seconds
    for who, effect_id, effect in scene.all_effects():
        if effect_id == SURPRISED and effect.until is not None and effect.until <= soon:
            effects.take_off(scene, who, effect_id)
