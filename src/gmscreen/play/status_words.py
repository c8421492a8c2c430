"""How someone is doing, in the few words that every screen and report shares."""

from gmscreen.model.creatures import Effect
from gmscreen.model.time import spell_out
from gmscreen.play import effects, order
from gmscreen.play.scene import AnyScene
from gmscreen.words import signed, with_count


def state_words(scene: AnyScene, who: str) -> list[str]:
    """The gravest first."""
    return _state_words(scene, who, timed=True)


def untimed_words(scene: AnyScene, who: str) -> list[str]:
    """Without how long each effect has left, which the players may not know."""
    return _state_words(scene, who, timed=False)


def _state_words(scene: AnyScene, who: str, *, timed: bool) -> list[str]:
    words = [
        (status.label.upper() if status.out else status.label)
        + (status.note and f", {status.note}")
        for status in scene.states(who)
    ]
    if scene.is_dead(who):
        return words
    if (fight := scene.fight) and who in fight.casting:
        casting = fight.casting[who]
        used = casting.ability and f"readying {casting.ability.name}"
        words.append(used or f"casting {scene.system.spell_name(scene, who, casting)}")
    words += ["drained"] * any(scene.get(who).drained.values())
    for effect_id, effect in effects_apart(scene, who).items():
        left = effects.time_left(scene, effect) if timed else ""
        words.append(f"{effect.name or effect_id} {left}".strip())
    if fight and fight.lost_turns.get(who):
        words.append("loses turn")
    if who in scene.foes:
        words += ["hidden"] * scene.foes[who].hidden + ["ally"] * scene.foes[who].ally
    return words


def effects_apart(scene: AnyScene, who: str) -> dict[str, Effect]:
    """All but those that only keep count for the state of the same name."""
    states = {status.id for status in scene.states(who)}
    borne = scene.get(who).effects.items()
    return {key: effect for key, effect in borne if not (effect.state and key in states)}


def party_words(scene: AnyScene, who: str) -> list[str]:
    """The states, and what waits to be done between fights."""
    words, sheet, character = state_words(scene, who), scene.sheet(who), scene.characters[who]
    if not scene.is_dead(who):
        words += ["can level"] * sheet.can_level + ["choices due"] * bool(sheet.pending)
    return words + ["henchman"] * bool(character.serves)


def pools_line(scene: AnyScene, who: str) -> str:
    pools = scene.sheet(who).pools.items()
    shown = ((pool, most) for pool, most in pools if bears_now(scene, pool))
    return "  ".join(f"{most.label} {pool_left(scene, who, pool)}" for pool, most in shown)


def bears_now(scene: AnyScene, pool: str) -> bool:
    return pool not in scene.system.turn_pools or scene.fight is not None


def pool_left(scene: AnyScene, who: str, pool: str) -> str:
    """`6/8`, or with temporary points, `6/8+5`."""
    total = scene.sheet(who).pools[pool].total
    return f"{scene.pool(who, pool)}/{total}{signed(temp_beside(scene, who, pool))}"


def temp_beside(scene: AnyScene, who: str, pool: str) -> int:
    temp = scene.get(who).temp
    return temp if temp and pool == scene.sheet(who).temp_pool else 0


def attacks_line(scene: AnyScene, who: str, most: int = 3) -> str:
    return ", ".join(
        f"{with_count(each.name, each.count)} {each.to_hit.text} {each.damage}"
        for each in list(scene.sheet(who).attacks.values())[:most]
    )


def round_words(scene: AnyScene) -> str:
    phase = order.phase_now(scene)
    return f"Round {scene.running().round}{f', phase {phase}' if phase else ''}"


def light_left(scene: AnyScene) -> str:
    """The light that will last longest."""
    burning = [(each.until, each.kind) for each in scene.clock.lights.values() if each.until]
    if not burning:
        return ""
    until, kind = max(burning)
    left = max(0, until - scene.now)
    return f"{kind} {spell_out(left - left % 60 or left)} left"
