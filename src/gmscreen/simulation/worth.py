"""A rough worth for each thing that someone could do, in points of damage.

Every attack is taken to hit half the time, and every save to be made half the time.
"""

from gmscreen.dice.odds import average, is_quick
from gmscreen.model.abilities import Ability, AbilityEffect
from gmscreen.model.record import Amount
from gmscreen.play import uses
from gmscreen.play.scene import AnyScene
from gmscreen.play.sheet import Weaponry
from gmscreen.play.uses import Usable
from gmscreen.words import key_for

# For an effect that neither disables nor hurts, such as -2 to hit.
LESSER_EFFECT = 2
# Damage over time counts for this many rounds.
ROUNDS_SUFFERED = 2


def of_attack(scene: AnyScene, who: str, target: str, weapon: Weaponry | None) -> float:
    """A turn of attacks with `weapon`, or else the usual ones, riders included."""
    attacks = list(scene.sheet(who).attacks.values())
    routine = [each for each in attacks for _ in range(each.count)] if who in scene.foes else []
    total = 0.0
    for each in [weapon] if weapon else routine or attacks[:1]:
        total += scene.harm_to(target, _mean(scene, each.damage), each.types)[0] / 2
        if each.on_hit:
            total += _harm(scene, who, each.on_hit, each.types, target) / 2
    return total


def of_harm(scene: AnyScene, who: str, usable: Usable, target: str) -> float:
    ability = usable.ability
    total = _harm(scene, who, ability, usable.types, target)
    if ability.then and (following := uses.abilities_of(scene, who).get(ability.then)):
        total += _harm(scene, who, following, usable.types, target) * _chance(ability)
    return total


def of_help(scene: AnyScene, ability: Ability, friend: str) -> float:
    """Healing is left to first aid."""
    if scene.why_out(friend):
        return 0
    temp = 0 if ability.temp is None or scene.get(friend).temp else _mean(scene, ability.temp)
    effect = ability.effect
    boon = effect and effect.mods and effect.healing is None and _is_new(scene, effect, friend)
    return temp + LESSER_EFFECT * bool(boon)


def _harm(
    scene: AnyScene, who: str, ability: Ability, types: tuple[str, ...], target: str
) -> float:
    damage = 0 if ability.damage is None else _mean(scene, ability.damage)
    if ability.damage_is_hp:
        damage = scene.pool(who, scene.sheet(who).first_pool)
    if damage:
        damage = scene.harm_to(target, damage, [*filter(None, [ability.type]), *types])[0]
    rest = 0.0
    if ability.kills or ability.drain:
        rest += _points(scene, target) * (1 if ability.kills else 0.5)
    if (effect := ability.effect) and _is_new(scene, effect, target):
        if effect.helpless:
            rest += 0 if scene.why_out(target) else _points(scene, target) / 2
        elif effect.damage is not None:
            rest += ROUNDS_SUFFERED * _mean(scene, effect.damage)
        else:
            rest += LESSER_EFFECT
    chance = _chance(ability)
    return chance * (damage + rest) + (1 - chance) * ability.half * damage / 2


def _chance(ability: Ability) -> float:
    return 0.5 if ability.save else 1


def _points(scene: AnyScene, who: str) -> int:
    """A full pool, since in some games one fights on with the first pool empty."""
    sheet = scene.sheet(who)
    return sheet.pools[sheet.first_pool].total


def _is_new(scene: AnyScene, effect: AbilityEffect, who: str) -> bool:
    names = scene.get(who).effect_names()
    has_it = key_for(effect.name, names) in names
    return not has_it and not scene.immunity(who, effect.name, effect.type)


def _mean(scene: AnyScene, dice: Amount) -> int:
    """For dice too many to work out, one roll stands for all."""
    return max(0, average(dice) if is_quick(str(dice)) else scene.roll(dice).total)
