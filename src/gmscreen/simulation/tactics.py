"""What someone does with a turn in a forecast. docs/dice.md states these tactics."""

from collections.abc import Collection, Iterable
from typing import Any, cast

from gmscreen.actions.abilities import Use
from gmscreen.model.abilities import Ability
from gmscreen.model.creatures import Monster
from gmscreen.play import abilities, order, turns
from gmscreen.play.abilities import Usable
from gmscreen.play.game_verbs import Attack
from gmscreen.play.rule_system import RuleSystem
from gmscreen.play.scene import AnyScene
from gmscreen.play.sheet import Weaponry
from gmscreen.simulation import worth
from gmscreen.words import key_for

BADLY_HURT = 0.5

Plan = tuple[Usable, list[str]]


class Tactics:
    """First aid; else the game's own tactics; else an ability that beats the weapon; else that."""

    def __init__(self, system: RuleSystem[Any, Any]) -> None:
        self.system = system
        self._attack = cast(type[Attack], next(v for v in system.verbs if v.verb == "attack"))
        # Whether a character, or a kind of monster, has anything to use. Most have nothing, and
        # none gains anything, so that is asked once for all the fights.
        self._equipped: dict[str | tuple[str], bool] = {}

    def look_over(self, scene: AnyScene, everyone: Iterable[str]) -> None:
        """At a fight's start, so that the answer can't depend on which fight was played first."""
        for who in everyone:
            if (key := _kind(scene, who)) not in self._equipped:
                self._equipped[key] = bool(_powers(scene, who))

    def take_turn(
        self, scene: AnyScene, who: str, enemies: list[str], fled: Collection[str]
    ) -> None:
        if options := self._options(scene, who):
            friends = [who, *(each for each in order.allies(scene, who) if each not in fled)]
            if plan := _first_aid(scene, friends, options):
                return _use(scene, who, *plan)
        if action := self.system.tactics(scene, who, enemies):
            action.apply(scene)
            return None
        target, weapon = _aim(scene, who, enemies)
        if options:
            to_beat = worth.of_attack(scene, who, target, weapon)
            if plan := _best(scene, friends, enemies, options, to_beat):
                return _use(scene, who, *plan)
        if scene.sheet(who).attacks:
            self._attack.in_forecast(scene, who, target, weapon.id if weapon else None).apply(scene)
        return None

    def _options(self, scene: AnyScene, who: str) -> list[Usable]:
        if not self._equipped.get(_kind(scene, who), True):
            return []
        return [each for each in _powers(scene, who) if each.ready]


def _kind(scene: AnyScene, who: str) -> str | tuple[str]:
    return (scene.foes[who].kind,) if who in scene.foes else who


def _powers(scene: AnyScene, who: str) -> list[Usable]:
    gear = scene.characters[who].gear if who in scene.characters else {}
    return [
        each
        for each in abilities.usable(scene, who)
        if each.ability.changes_targets and not (each.id in gear and gear[each.id].unidentified)
    ]


def _use(scene: AnyScene, who: str, chosen: Usable, targets: list[str]) -> None:
    with turns.deed_of(scene, who):
        Use(who=who, what=chosen.id, targets=tuple(targets)).use(scene, who, chosen)


def _aim(scene: AnyScene, who: str, enemies: list[str]) -> tuple[str, Weaponry | None]:
    """The first enemy whom they can harm, and the weapon for it if that is not the usual one."""
    defender = scene.defender(enemies[0])
    if defender.immune or (isinstance(defender, Monster) and defender.harmed_only_by):
        weapons = [each for each in scene.sheet(who).attacks.values() if _usable(scene, who, each)]
        for enemy in enemies:
            for weapon in weapons:
                if scene.harm_to(enemy, 2, weapon.types)[0]:
                    usual = weapon is weapons[0] or (who in scene.foes and weapon.count)
                    return enemy, None if usual else weapon
    return enemies[0], None


def _usable(scene: AnyScene, who: str, weapon: Weaponry) -> bool:
    if who in scene.characters and not weapon.count:
        return False
    return not weapon.ammo or bool(scene.characters[who].gear[weapon.ammo].count)


def _first_aid(scene: AnyScene, friends: list[str], options: list[Usable]) -> Plan | None:
    """A cure for the helpless, or healing for the fallen or for oneself when badly hurt."""
    for each in options:
        ability = each.ability
        if not ability.is_helpful:
            continue
        if ability.cures and (cured := [who for who in friends if _frees(scene, ability, who)]):
            return each, cured[: ability.targets]
        if ability.healing is not None or (ability.effect and ability.effect.healing is not None):
            hurt = sorted((who for who in friends if _gains(scene, ability, who)), key=scene.health)
            urgent = [
                who
                for who in hurt
                if scene.is_down(who) or (who == friends[0] and scene.health(who) <= BADLY_HURT)
            ]
            if urgent:
                return each, list(dict.fromkeys([*urgent, *hurt]))[: ability.targets]
    return None


def _frees(scene: AnyScene, ability: Ability, who: str) -> bool:
    suffered = scene.get(who).effects.items()
    cured = any(effect.helpless and key in ability.cures for key, effect in suffered)
    return cured and not scene.is_down(who)


def _gains(scene: AnyScene, ability: Ability, who: str) -> bool:
    """Healing over time is no use to one who has it already."""
    effect = ability.effect if ability.healing is None else None
    names = scene.get(who).effect_names()
    has_it = effect and key_for(effect.name, names) in names
    # One who dies in their own phase still acts in it, but is past healing.
    return scene.health(who) < 1 and not has_it and not scene.is_dead(who)


def _best(
    scene: AnyScene, friends: list[str], enemies: list[str], options: list[Usable], to_beat: float
) -> Plan | None:
    best = None
    for each in options:
        ability = each.ability
        if ability.is_helpful:
            gains = {who: worth.of_help(scene, ability, who) for who in friends}
        else:
            gains = {who: worth.of_harm(scene, friends[0], each, who) for who in enemies}
        targets = [who for who, gain in gains.items() if gain > 0][: ability.targets]
        if (total := sum(gains[who] for who in targets) / ability.actions) > to_beat:
            best, to_beat = (each, targets), total
    return best
