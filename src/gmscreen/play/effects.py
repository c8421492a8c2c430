"""Effects: putting them on, timing them, and ending them.

An effect holds the moment when it ends, not a count, so no timer can run twice.
"""

from collections.abc import Callable

from msgspec.structs import replace

from gmscreen.model.creatures import Effect
from gmscreen.model.time import Moment, spell_out
from gmscreen.play import order
from gmscreen.play.scene import AnyScene, without
from gmscreen.words import fresh_id, slug

_ROUNDS_SHOWN = 20


def lasting(scene: AnyScene, effect: Effect, seconds: int) -> Effect:
    """In a fight, whole rounds are counted from the turn in which they begin."""
    in_rounds = scene.fight and seconds % scene.rules.time.round_seconds == 0
    timer = order.holder(scene) if in_rounds and seconds <= _short(scene) else None
    return replace(effect, until=Moment(scene.now + seconds), turn_of=timer or "")


def until_turn(scene: AnyScene, effect: Effect, timer: str, *, end: bool) -> Effect:
    """Until the start, or the end, of someone's next turn."""
    begun = timer in scene.running().acted or timer in order.acting(scene)
    until = Moment(scene.now + scene.rules.time.round_seconds * begun)
    return replace(effect, until=until, turn_of=timer, edge="end" if end else "start")


def put_on(scene: AnyScene, who: str, name: str, effect: Effect) -> str:
    """Adds or renews an effect. Returns what came of it, as `Scene.hurt` does."""
    effect_id, before = slug(name) or fresh_id(name, ()), scene.states(who)
    named = replace(effect, name="" if name == effect_id else name)
    scene.edit(who, effects={**scene.get(who).effects, effect_id: named})
    return scene.take_stock(who, before)


def take_off(scene: AnyScene, who: str, effect_id: str) -> None:
    effects, before = scene.get(who).effects, scene.states(who)
    scene.edit(who, effects=without(effects, effect_id))
    name = effects[effect_id].name or effect_id
    scene.say(f"{scene.name(who)}: {name} ends.{scene.take_stock(who, before)}")


def all_effects(scene: AnyScene) -> list[tuple[str, str, Effect]]:
    return [
        (who, effect_id, effect)
        for creatures in (scene.characters, scene.foes)
        for who, creature in creatures.items()
        if creature.effects
        for effect_id, effect in creature.effects.items()
    ]


def end_where(scene: AnyScene, is_over: Callable[[str, Effect], bool]) -> None:
    for who, effect_id, effect in all_effects(scene):
        if is_over(who, effect):
            take_off(scene, who, effect_id)


def end_at_place(scene: AnyScene, timer: str, edge: str) -> None:
    """The order has come to `timer`'s place, or is leaving it, whether or not they can act."""
    for who, effect_id, effect in all_effects(scene):
        due = effect.until is None or effect.until <= scene.now
        if effect.turn_of == timer and effect.edge == edge and due:
            take_off(scene, who, effect_id)


def retime(scene: AnyScene, leaving: str, heir: str | None) -> None:
    """Passes a leaver's timers to the start of the next place, or to the end of the round."""
    for who, effect_id, effect in all_effects(scene):
        if effect.turn_of == leaving:
            until = scene.now if effect.until is None else effect.until
            until = Moment(until + (0 if heir else scene.rules.time.round_seconds))
            moved = replace(effect, turn_of=heir or "", edge="start", until=until)
            scene.edit(who, effects={**scene.get(who).effects, effect_id: moved})


def last_moment(scene: AnyScene, effect: Effect) -> int | None:
    """When the clock ends an effect. One timed by a turn may last out its round."""
    if effect.until is None:
        return None
    by_turn = scene.fight and effect.turn_of in scene.fight.initiative
    return int(effect.until + (scene.rules.time.round_seconds if by_turn else 0))


def time_left(scene: AnyScene, effect: Effect) -> str:
    if effect.until is None:
        return ""
    left = max(0, effect.until - scene.now)
    if scene.fight and left <= _short(scene):
        return f"{-(-left // scene.rules.time.round_seconds)}r"
    return spell_out(left)


def _short(scene: AnyScene) -> int:
    return int(_ROUNDS_SHOWN * scene.rules.time.round_seconds)
