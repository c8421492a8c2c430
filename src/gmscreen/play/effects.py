"""Effects: putting them on, timing them, and ending them.

An effect holds the moment when it ends, not a count, so no timer can run twice.
"""

from collections.abc import Callable
from math import ceil, inf

from msgspec.structs import replace

from gmscreen.model.abilities import AbilityEffect
from gmscreen.model.creatures import Effect
from gmscreen.model.events import Kind
from gmscreen.model.time import Moment, spell_out
from gmscreen.play import conditions, order
from gmscreen.play.scene import AnyScene, without
from gmscreen.play.sentences import Name, News, gm
from gmscreen.play.sheet import Sheet
from gmscreen.words import key_for

_ROUNDS_SHOWN = 20


def lasting(scene: AnyScene, effect: Effect, seconds: int) -> Effect:
    """In a fight, whole rounds are counted from the turn or the phase in which they begin."""
    in_rounds = scene.fight and seconds % scene.rules.time.round_seconds == 0
    if in_rounds and (phase := order.phase_now(scene)):
        return replace(effect, until=Moment(scene.now + seconds), turn_of="", phase=phase)
    timer = order.holder(scene) if in_rounds else None
    return replace(effect, until=Moment(scene.now + seconds), turn_of=timer or "")


def lasting_on(scene: AnyScene, who: str, effect: Effect, seconds: int) -> Effect:
    """One that recurs is timed by its bearer's turns, so no change of order adds or drops one."""
    round_seconds = scene.rules.time.round_seconds
    if not (effect.recurs and order.takes_turns(scene, who)) or seconds % round_seconds:
        return lasting(scene, effect, seconds)
    until = Moment(scene.now + seconds - round_seconds * (not order.has_begun(scene, who)))
    # What it does besides must hold for the last of those turns too.
    outlasts = (effect.helpless or effect.mods) and who not in order.acting(scene)
    return replace(effect, until=until, turn_of=who, edge="end" if outlasts else "start")


def inflict(scene: AnyScene, who: str, effect: AbilityEffect, source: str) -> str:
    """What `source`'s ability leaves on someone. Returns a sentence, as `Scene.hurt` does.

    If it lands, it leaves the mark (its name, who).
    """
    effect = conditions.filled_in(scene.rules, effect)
    if immunity := scene.immunity(who, effect.name, effect.type):
        return scene.news(who, "is unaffected", f", being immune to {immunity}")
    landed = Effect(
        helpless=effect.helpless,
        mods=effect.mods,
        damage=effect.damage,
        type=effect.type,
        healing=effect.healing,
        ends_on_save=effect.ends_on_save,
        held_by=source if effect.held else "",
    )
    how_long = ""
    if effect.lasts:
        from gmscreen.play.ambiguous_dice import length_of

        length = length_of(scene, effect.lasts)
        landed, how_long = lasting_on(scene, who, landed, length.seconds), f" for {length.words}"
    scene.marks.append((effect.name, who))
    if effect.helpless and not scene.why_out(who):
        scene.note_felled(who)
    terms = how_long + (f" ({gist})" if (gist := terms_of(landed)) else "")
    # The party knows the terms of its own spells, but not those of a monster's.
    told: str = News(terms, terms if source in scene.characters else gm(terms))
    piece = (" ", Name(who), f" is {effect.name}", told, ".")
    hidden = who in scene.foes and scene.foes[who].hidden
    news = News(f" {scene.name(who)} is {effect.name}{terms}.", gm(piece) if hidden else piece)
    return news + put_on(scene, who, effect.name, landed)


def give_condition(scene: AnyScene, who: str, name: str, lasts: str | None = None) -> str:
    """Puts on one of the rules' `conditions`. Returns a sentence, as `Scene.hurt` does."""
    return inflict(scene, who, AbilityEffect(name, lasts), who)


def terms_of(effect: Effect) -> str:
    """Such as `ac -2, 1d4 fire a round`; empty for one that just lasts."""
    terms = (
        *(f"{key} {amount:+}" for key, amount in effect.mods.items()),
        effect.damage is not None and f"{effect.damage} {effect.type or 'damage'} a round",
        effect.healing is not None and f"heals {effect.healing} a round",
        effect.ends_on_save and f"until a save against {effect.ends_on_save}",
    )
    return ", ".join(term for term in terms if term)


def until_turn(scene: AnyScene, effect: Effect, timer: str, *, end: bool) -> Effect:
    """Until the start, or the end, of someone's next turn."""
    until = Moment(scene.now + scene.rules.time.round_seconds * order.has_begun(scene, timer))
    return replace(effect, until=until, turn_of=timer, edge="end" if end else "start")


def put_on(scene: AnyScene, who: str, name: str, effect: Effect) -> str:
    """Adds or renews an effect. Returns what came of it, as `Scene.hurt` does."""
    effect_id = key_for(name, scene.get(who).effect_names())
    named = replace(effect, name="" if name == effect_id else name)
    if effect.recurs and scene.fight and not scene.fight.turn and who in order.acting(scene):
        order.note_begun(scene, who)
    if renewed := scene.get(who).effects.get(effect_id):
        named = replace(named, state=named.state or renewed.state)
    news = _change(scene, who, {**scene.get(who).effects, effect_id: named})
    if renewed:
        return news + scene.system.effect_renewed(scene, who, effect_id)
    if (ready := conditions.named(scene.rules, name)) and ready.text:
        news += News(f" {ready.text}", gm(f" {ready.text}"))
    return news + scene.system.effect_began(scene, who, effect_id)


def take_off(scene: AnyScene, who: str, effect_id: str, *, on_time: bool = True) -> None:
    """That an effect has run out on the dead is not news."""
    effects, was_dead = scene.get(who).effects, scene.is_dead(who)
    if effect_id not in effects:
        return
    news = _change(scene, who, without(effects, effect_id))
    if news or not (was_dead and on_time):
        scene.tell(
            Kind.EFFECT_END, Name(who), f": {effects[effect_id].name or effect_id} ends.", news
        )
    scene.system.effect_ended(scene, who, effects[effect_id])


def _change(scene: AnyScene, who: str, effects: dict[str, Effect]) -> str:
    sheet, states = scene.sheet(who), scene.states(who)
    scene.edit(who, effects=effects)
    shift_pools(scene, who, sheet)
    return scene.take_stock(who, states)


def amend(scene: AnyScene, who: str, effect_id: str, effect: Effect) -> None:
    """For a change to an effect's timing, which moves nothing on the sheet."""
    scene.edit(who, effects={**scene.get(who).effects, effect_id: effect})


def shift_pools(scene: AnyScene, who: str, before: Sheet) -> None:
    """A pool moves with its maximum, so an effect leaves the wounds as it found them.

    That alone neither fells nor raises anyone.
    """
    for pool, maximum in scene.sheet(who).pools.items():
        now = scene.get(who).pools.get(pool, 0)
        if pool in scene.system.rising_pools:
            continue
        if now > 0 and (moved := maximum.total - before.pools.get(pool, maximum).total):
            scene.set_pool(who, pool, max(1, now + moved))


def end_where(scene: AnyScene, is_over: Callable[[Effect], bool]) -> None:
    for who, effect_id, effect in scene.all_effects():
        if is_over(effect):
            take_off(scene, who, effect_id)


def release_holds(scene: AnyScene) -> None:
    """Ends each grab or the like whose holder has gone, or can no longer act."""
    for who, effect_id, effect in scene.all_effects():
        if (holder := effect.held_by) and (
            not (holder in scene.foes or holder in scene.characters) or scene.why_out(holder)
        ):
            take_off(scene, who, effect_id)


def is_due(scene: AnyScene, effect: Effect) -> bool:
    """Whether this is the round in which an effect that is timed by a turn ends."""
    return effect.until is None or effect.until <= scene.now


def end_at_place(scene: AnyScene, timer: str, edge: str) -> None:
    """The order has come to `timer`'s place, or is leaving it, whether or not they can act."""
    for who, effect_id, effect in scene.all_effects():
        if effect.turn_of == timer and effect.edge == edge and is_due(scene, effect):
            take_off(scene, who, effect_id)


def end_with_phase(scene: AnyScene, phase: float = inf) -> None:
    """That phase is over, and so is each before it. By default, all are."""
    end_where(scene, lambda effect: 0 < effect.phase <= phase and is_due(scene, effect))


def retime(scene: AnyScene, leaving: str) -> None:
    """Passes a leaver's timers on, so that each still ends where their place was."""
    for who, effect_id, effect in scene.all_effects():
        if effect.turn_of == leaving:
            amend(scene, who, effect_id, _inherited(scene, effect))


def _inherited(scene: AnyScene, effect: Effect) -> Effect:
    """One who shares the leaver's turn takes it over; or the next place; or the round's end."""
    leaving, line = effect.turn_of, order.running_order(scene)
    until = scene.now if effect.until is None else effect.until
    able = set(order.waiting(scene) if until <= scene.now else line) - {leaving}
    if mates := [who for who in order.side_of(scene, leaving) if who in able]:
        return replace(effect, turn_of=mates[0], until=until)
    if until <= scene.now and scene.running().turn != leaving:
        able -= set(order.acting(scene))
    heir = next((who for who in line[line.index(leaving) :] if who in able), "")
    until = Moment(until + (0 if heir else scene.rules.time.round_seconds))
    return replace(effect, turn_of=heir, edge="start", until=until)


def last_moment(scene: AnyScene, effect: Effect) -> int | None:
    """When the clock ends an effect. One timed by a turn may last out its round."""
    if effect.until is None:
        return None
    by_turn = scene.fight and effect.turn_of in scene.fight.initiative
    by_turn = by_turn or (effect.phase > 0 and order.by_phase(scene))
    return int(effect.until + (scene.rules.time.round_seconds if by_turn else 0))


def time_left(scene: AnyScene, effect: Effect) -> str:
    if effect.until is None:
        return ""
    left = max(0, effect.until - scene.now)
    rounds = ceil(left / scene.rules.time.round_seconds)
    if scene.fight and rounds <= _ROUNDS_SHOWN:
        return f"{rounds_left(scene, effect)}r"
    if scene.fight and effect.recurs:
        # It runs down at its bearer's turn, as its count of rounds will.
        left = (rounds_left(scene, effect) or 0) * scene.rules.time.round_seconds
    return spell_out(left)


def rounds_left(scene: AnyScene, effect: Effect) -> int | None:
    """None outside a fight, or for an effect with no timer."""
    if effect.until is None or not scene.fight:
        return None
    rounds = ceil(max(0, effect.until - scene.now) / scene.rules.time.round_seconds)
    # The count drops at its timer's turn, not at the top of the round.
    timer = effect.turn_of
    here = timer in scene.foes or timer in scene.characters
    to_come = here and not order.has_begun(scene, timer)
    if effect.phase and (now := order.phase_now(scene)):
        to_come = effect.phase > now
    return max(1, rounds + to_come)
