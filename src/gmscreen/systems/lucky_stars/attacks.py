"""An attack: one check against another, and the damage that follows."""

import re
from typing import Annotated

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model.events import Kind
from gmscreen.model.record import Amount
from gmscreen.play.game_verbs import Attack, riders_of
from gmscreen.play.sentences import Name, Piece, gm, numbers_of, rolled
from gmscreen.play.sheet import Part, Weaponry
from gmscreen.play.surprise import is_surprised
from gmscreen.play.verb import Draft, Opt
from gmscreen.play.who import find
from gmscreen.systems.lucky_stars import action_points
from gmscreen.systems.lucky_stars.checks import (
    Advantage,
    Disadvantage,
    Lucky,
    as_given,
    roll_check,
    situation,
)
from gmscreen.systems.lucky_stars.conditions import borne, is_senseless, under
from gmscreen.systems.lucky_stars.dying import NONLETHAL
from gmscreen.systems.lucky_stars.fight_rules import Damage
from gmscreen.systems.lucky_stars.rules import LuckyScene, LuckyWeapon, lacking
from gmscreen.words import listing

ATTACK, OPPORTUNITY = "attack", "opportunity-attack"
# These say what a blow is made of or meant for, and it is still physical.
_BESIDES_PHYSICAL = ("magic", "silver", NONLETHAL)


def is_defenseless(scene: LuckyScene, who: str) -> bool:
    surprised = scene.rules.surprise is not None and is_surprised(scene.get(who))
    return surprised or any(each.defenseless for each in under(scene, who))


def defend(
    scene: LuckyScene, who: str, total: int | None = None, *, lucky: bool = False
) -> tuple[int, str]:
    if is_defenseless(scene, who):
        return roll_check(scene, who, 0, total=total, lucky=lucky, bare=True)
    return roll_check(scene, who, scene.pool(who, "def"), total=total, lucky=lucky)


def steps_against(scene: LuckyScene, target: str) -> int:
    return scene.rules.checks.against_senseless if is_senseless(scene, target) else 0


def hits(scene: LuckyScene, attack: int, defense: int) -> bool:
    return attack > defense or (attack == defense and scene.rules.checks.ties_hit)


def _entry(scene: LuckyScene, who: str, weapon: Weaponry) -> LuckyWeapon | None:
    item = scene.characters[who].gear.get(weapon.id) if who in scene.characters else None
    return scene.rules.weapons.get((item and item.kind) or weapon.id)


def _die(scene: LuckyScene, rule: Damage, who: str, target: str, dice: Amount) -> Amount:
    """Size changes only the usual die, and not dice that the GM gave a weapon."""
    if dice != rule.die or not scene.rules.sizes:
        return dice
    gap = scene.sheet(who).total("size") - scene.sheet(target).total("size")
    return dice if abs(gap) < rule.size_gap else rule.larger if gap > 0 else rule.smaller


def _situation(scene: LuckyScene, *sides: str) -> str:
    """For a preview: what bears on the attack, and has no number."""
    found = [
        f"{scene.name(who)} is {key.replace('-', ' ')}"
        for who in sides
        for key, each in borne(scene.rules, scene.get(who))
        if each.situational
    ]
    return f" {listing(found)}: any advantage is yours to give." if found else ""


def _has_dying(scene: LuckyScene, draft: Draft) -> bool:
    return scene.rules.dying is not None


def _has_damage(scene: LuckyScene, draft: Draft) -> bool:
    return scene.rules.damage is not None


def _has_ap(scene: LuckyScene, draft: Draft) -> bool:
    return scene.rules.action_points is not None


class LuckyAttack(Attack, frozen=True, kw_only=True):
    """Attack someone: a check with STR or DEX, against the target's check with current DEF."""

    advantage: Advantage = None
    disadvantage: Disadvantage = None
    luck: Lucky = False
    against: Annotated[int | None, Opt("The total that the defender called out.")] = None
    target_luck: Annotated[bool, Opt("The defender spends a point of Luck.")] = False
    nonlethal: Annotated[
        bool, Opt("At 0 VIT the target is unconscious, and not dying.", when=_has_dying, quick=True)
    ] = False
    two_hands: Annotated[
        bool, Opt("A versatile weapon is held in both hands.", when=_has_damage, quick=True)
    ] = False
    opportunity: Annotated[
        bool, Opt("An opportunity attack, from AP left unspent.", when=_has_ap, quick=True)
    ] = False

    def routine(self, scene: LuckyScene, who: str) -> list[Weaponry]:
        if not self.opportunity:
            return super().routine(scene, who)
        at_hand = super().routine(scene, who)[:1] if self.weapon else None
        for weapon in at_hand or scene.sheet(who).attacks.values():
            if not ((entry := _entry(scene, who, weapon)) and entry.ranged):
                return [weapon]
        raise Refusal("An opportunity attack needs a melee weapon. Name one with --weapon.")

    def paid_for(self, scene: LuckyScene, who: str) -> bool:
        rules = scene.rules
        if self.nonlethal and not rules.dying:
            raise Refusal(lacking("dying"))
        if self.opportunity and not rules.action_points:
            raise Refusal(lacking("action points"))
        if self.two_hands:
            entry = _entry(scene, who, weapon := self.routine(scene, who)[0])
            if not (entry and (entry.versatile or entry.two_handed)):
                scene.forbid(f"{weapon.name} isn't versatile.", "Leave out --two-hands")
        # A monster's routine is one attack. Each of --times is another.
        deed = OPPORTUNITY if self.opportunity else ATTACK
        attacks = len(self.routine(scene, who)) if self.times else 1
        return all(action_points.pay_for(scene, who, deed) for _ in range(attacks))

    def strike(self, scene: LuckyScene, who: str, target: str, weapon: Weaponry) -> bool:
        edge = steps_against(scene, target)
        attack, words = as_given(scene, who, weapon.to_hit.total, self, edge)
        defense, answer = defend(scene, target, self.against, lucky=self.target_luck)
        blow = Name(target), rolled(f"{words} against {answer}")
        if not hits(scene, attack, defense):
            scene.tell(Kind.MISS, Name(who), " misses ", blow, ".")
            return True
        scene.marks.append(("hit", target))
        vit, pool = scene.pool(target, "vit"), weapon.pool_on(scene.sheet(target))
        if rule := scene.rules.damage:
            weapon = self.as_swung(scene, who, target, weapon, attack - defense)
            damage = self.roll_damage(scene, weapon)
            news = self.land(scene, rule, target, damage, pool, weapon)
            damage, dice = max(rule.least, damage), weapon.damage * (self.damage is None)
        else:
            damage, dice = self.roll_damage(scene, weapon), ""
            news = scene.hurt(target, damage, pool, types=weapon.types)
        lost = vit - scene.pool(target, "vit")
        cost = numbers_of(target, f", costing {lost} VIT") if lost else ""
        dealt = f" for {max(0, damage)}", rolled(dice), cost
        scene.tell(Kind.HIT, Name(who), " hits ", blow, dealt, ".", news, _due(scene, target, lost))
        return True

    def as_swung(
        self, scene: LuckyScene, who: str, target: str, weapon: Weaponry, margin: int
    ) -> Weaponry:
        """With the dice that size and a good hit make of it, and what two hands add to each."""
        if not (rule := scene.rules.damage):
            return weapon
        dice, entry = _die(scene, rule, who, target, weapon.dice), _entry(scene, who, weapon)
        # The sheet counts the first die of a weapon that is always held so.
        counted = bool(entry and entry.two_handed and not entry.ranged)
        both = int(counted or self.two_hands)
        if margin >= rule.second_die_at and (found := re.match(r"(\d+)(d\d+.*)", str(dice))):
            dice, both = f"{int(found[1]) + 1}{found[2]}", both * 2
        if more := rule.two_hands * (both - counted):
            extra = replace(weapon.extra, parts=(*weapon.extra.parts, Part("hands", more, "game")))
            return replace(weapon, dice=dice, extra=extra)
        return weapon if dice == weapon.dice else replace(weapon, dice=dice)

    def land(
        self,
        scene: LuckyScene,
        rule: Damage,
        target: str,
        damage: int,
        pool: str | None,
        weapon: Weaponry,
    ) -> str:
        types = [*weapon.types, *[NONLETHAL] * self.nonlethal]
        if all(each in _BESIDES_PHYSICAL for each in types):
            types.append(rule.type)
        if damage >= rule.least:
            return scene.hurt(target, damage, pool, types=types)
        # The least comes after resistance: a weakness doesn't double it, and resistance stops it.
        felt, why = scene.harm_to(target, 2, types)
        if felt < 2:
            return scene.news(target, "", f"{why}, and takes nothing")
        return scene.land(target, rule.least, pool, types)

    def preview(self, scene: LuckyScene) -> str:
        who, target = find(scene, self.who), find(scene, self.target)
        routine = self.routine(scene, who)
        blows = super().preview(scene).removesuffix(f".{riders_of(routine)}")
        for each in routine:
            swung = self.as_swung(scene, who, target, each, 0)
            hit = f"{each.name} {each.to_hit.text}"
            blows = blows.replace(f"{hit} {each.damage}", f"{hit} {swung.damage}", swung != each)
        guard = f"at {scene.pool(target, 'def') + situation(scene, target):+}"
        guard = "with the dice alone" if is_defenseless(scene, target) else guard
        own = f" All checks are at {mod:+}." if (mod := situation(scene, who)) else ""
        notes = own + _situation(scene, who, target) + riders_of(routine)
        return f"{blows}, who defends {guard}.{notes}"


def _due(scene: LuckyScene, target: str, lost: int) -> Piece:
    """One who falls has their wound already."""
    rule = scene.rules.wounds
    if not rule or lost < rule.from_vit or scene.pool(target, "vit") <= 0:
        return ""
    return gm(" That also wounds: pick its kind with `wound`.")
