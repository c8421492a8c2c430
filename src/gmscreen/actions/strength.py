"""One number to sort monsters by. It is a rough guide: `forecast` is the real test."""

from bisect import bisect_left
from functools import lru_cache
from math import sqrt

from gmscreen.dice.odds import is_quick, ways_to_roll
from gmscreen.dice.rolling import Dice
from gmscreen.model.abilities import Ability
from gmscreen.model.creatures import Foe, Monster
from gmscreen.model.record import Amount
from gmscreen.play.scene import AnyScene
from gmscreen.play.sheet import Sheet

MEASURE = "Strength is √(damage that fells it × damage that it deals in a round)."

_ROUNDS = 3
# What an ability counts for, as damage, if it kills, drains or makes helpless.
_DISABLING = 10
_MOST_CAUGHT = 2
_SAMPLES = 8


def strength(scene: AnyScene, kind: str, monster: Monster) -> int:
    """`monster` is filled in. It goes by the game's own sheet, which may add to its numbers."""
    rolled = scene.system.monster_pools(monster)
    pools = {pool: max(1, round(mean(dice))) for pool, dice in rolled.items()}
    foe = Foe(name=kind, kind=kind, max=pools)
    sheet = scene.system.describe_foe(foe, monster)
    points = _damage_to_fell(scene, foe, sheet)
    toughness = (points + _ROUNDS * monster.regenerates) * (2 if monster.harmed_only_by else 1)
    return round(sqrt(toughness * _damage_dealt(scene, monster, sheet, points)))


@lru_cache(maxsize=1024)
def mean(dice: Amount | None) -> float:
    if not isinstance(dice, str):
        return dice or 0
    if not is_quick(dice):
        thrower = Dice(seed=0)
        return sum(thrower.roll(dice).total for _ in range(_SAMPLES)) / _SAMPLES
    ways = ways_to_roll(dice)
    return sum(total * count for total, count in ways.items()) / sum(ways.values())


def _damage_to_fell(scene: AnyScene, foe: Foe, sheet: Sheet) -> int:
    """Games differ in which pools a blow goes through, so the game is asked."""

    def fells(amount: int) -> bool:
        wounded = scene.system.wound(foe, sheet, amount, None)
        return any(status.out for status in scene.system.states(wounded, sheet))

    most = 2 * sum(max(0, pool.total) for pool in sheet.pools.values())
    return bisect_left(range(most), True, key=fells)


def _damage_dealt(scene: AnyScene, monster: Monster, sheet: Sheet, points: int) -> float:
    """With every attack hitting, or by its best ability or spell if that does more."""

    def worth(ability: Ability | None) -> float:
        if ability is None:
            return 0
        effect = ability.effect
        disables = ability.kills or ability.drain or (effect and effect.helpless)
        damage = points if ability.damage_is_hp else mean(ability.damage)
        return damage + (mean(effect.damage) if effect else 0) + _DISABLING * bool(disables)

    riders = {key: attack.on_hit for key, attack in monster.attacks.items()}
    blows = [
        (each.count, mean(each.dice) + each.extra.total + worth(monster.abilities.get(rider)))
        for key, each in sheet.attacks.items()
        for rider in [riders.get(key, "")]
    ]
    used = [each for key, each in monster.abilities.items() if key not in riders.values()]
    used += [spell for key in monster.spells if (spell := scene.system.spells.get(key))]
    return max(
        0,
        sum(count * damage for count, damage in blows),
        *(damage for _, damage in blows),
        *(worth(each) * min(each.targets, _MOST_CAUGHT) for each in used),
    )
