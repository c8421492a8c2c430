"""Attack rolls: a d20 at or over AC."""

from typing import Annotated, Self

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.dice.odds import average, is_quick
from gmscreen.errors import Refusal
from gmscreen.model.events import Kind
from gmscreen.play import rolls
from gmscreen.play.game_verbs import Attack
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Name, Piece, numbers_of, rolled
from gmscreen.play.sheet import Weaponry
from gmscreen.play.verb import Draft, Opt
from gmscreen.play.who import find
from gmscreen.systems.itdatd import arms, blocking, classes, shields, wounds
from gmscreen.systems.itdatd.ancestry import calling_of
from gmscreen.systems.itdatd.blow_rules import absent
from gmscreen.systems.itdatd.rules import ItdatdScene

PRONE = "prone"


class Situation(Struct):
    """What bears on an attack beyond the sheets. A total that is called out has none of it."""

    to_hit: dict[str, int]
    ambush: str = ""


def _has_supremacy(scene: AnyScene, draft: Draft) -> bool:
    return scene.rules.blows.supremacy is not None


def _has_subduing(scene: AnyScene, draft: Draft) -> bool:
    return scene.rules.blows.subduing is not None


def _has_blocks(scene: AnyScene, draft: Draft) -> bool:
    return scene.rules.blows.block is not None


class ItdatdAttack(Attack, frozen=True, kw_only=True):
    supremacy: Annotated[
        bool, Opt("With supremacy, and any ambush dice.", when=_has_supremacy, quick=True)
    ] = False
    flank: Annotated[
        bool,
        Opt("An ally is beside the target: a thief's ambush.", when=_has_supremacy, quick=True),
    ] = False
    thrown: Annotated[
        bool, Opt("It is a missile, and uses Brawn.", when=_has_supremacy, quick=True)
    ] = False
    knock_out: Annotated[
        bool, Opt("Strike to subdue, and not to kill.", when=_has_subduing, quick=True)
    ] = False
    block: Annotated[
        bool, Opt("The target blocks a hit, if they can.", when=_has_blocks, quick=True)
    ] = False

    @classmethod
    def in_forecast(cls, scene: AnyScene, who: str, target: str, weapon: str | None) -> Self:
        """A shield wears out, so it is kept for a blow that is likely to get past grit."""
        block = False
        if not blocking.why_no_block(scene, target):
            blow = next(iter(scene.sheet(who).attacks.values())).damage
            block = not is_quick(blow) or average(blow) >= scene.pools(target).get("grit", 0)
        return cls(who=who, target=target, weapon=weapon, block=block)

    def routine(self, scene: ItdatdScene, who: str) -> list[Weaponry]:
        rules = scene.rules.blows
        if (self.supremacy or self.flank or self.thrown) and rules.supremacy is None:
            raise Refusal(absent("supremacy, ambush or throwing"))
        if (self.knock_out and not rules.subduing) or (self.block and not rules.block):
            raise Refusal(absent("blocks" if self.block else "subduing"))
        return [self._as_swung(scene, who, each) for each in super().routine(scene, who)]

    def _as_swung(self, scene: ItdatdScene, who: str, weapon: Weaponry) -> Weaponry:
        if self.thrown and who in scene.characters:
            entry = arms.entry_for(scene, who, weapon.id)
            weapon = weapon if entry.ranged else arms.as_thrown(scene, who, weapon)
        rule = scene.rules.blows.subduing
        if self.knock_out and rule and not arms.entry_for(scene, who, weapon.id).blunt:
            return replace(weapon, dice=classes.stepped(weapon.dice, -rule.steps))
        return weapon

    def _situation(self, scene: ItdatdScene, who: str, target: str, weapon: Weaponry) -> Situation:
        rules, entry = scene.rules.blows, arms.entry_for(scene, who, weapon.id)
        found, supremacy = Situation({}), self.supremacy
        if rules.supremacy is None:
            return found
        if PRONE in scene.get(target).effects:
            if self.thrown or entry.ranged:
                found.to_hit["prone target"] = rules.ranged_at_prone
            else:
                supremacy = True
        if supremacy:
            found.to_hit["supremacy"] = rules.supremacy
        if self.knock_out and rules.subduing and not entry.subdues:
            found.to_hit["subduing"] = rules.subduing.blunt if entry.blunt else rules.subduing.other
        if (supremacy or self.flank) and (character := scene.characters.get(who)):
            ambush = calling_of(scene.rules, character)[1].ambush
            if ambush and (supremacy or ambush.beside_ally):
                found.ambush = classes.ambush_dice(scene.rules, character)
        return found

    def preview(self, scene: ItdatdScene) -> str:
        who, target = find(scene, self.who), find(scene, self.target)
        weapon = self.routine(scene, who)[0]
        situation = self._situation(scene, who, target, weapon)
        terms = [f"{name} {amount:+}" for name, amount in situation.to_hit.items()]
        terms += [f"ambush {situation.ambush}"] * bool(situation.ambush)
        said = [super().preview(scene), *[f"With {', '.join(terms)}."] * bool(terms)]
        if self.block and (reason := blocking.why_no_block(scene, target)):
            said.append(f"{scene.name(target)} {reason}.")
        return " ".join([*said, *arms.cautions(scene, who, weapon)])

    def strike(self, scene: ItdatdScene, who: str, target: str, weapon: Weaponry) -> bool:
        dice, face = scene.rules.combat.dice, scene.rules.blows.critical_on
        situation, ac = self._situation(scene, who, target, weapon), scene.sheet(target).total("ac")
        score, bonus = weapon.to_hit.total, self.bonus + sum(situation.to_hit.values())
        total, words = rolls.plus(scene, dice, score, self.total, bonus)
        critical, words = bool(face) and total - score - bonus == face, f"{words} against AC {ac}"
        if total < ac and not critical:
            scene.tell(Kind.MISS, Name(who), " misses ", Name(target), rolled(words), ".")
            return True
        scene.marks.append(("hit", target))
        # Damage that is called out has been settled at the table.
        if critical and self.damage is None and shields.turns_criticals(scene, target):
            again, second = rolls.plus(scene, dice, score, None, bonus)
            critical, words = again >= ac, f"{words}; past the shield, {second}"
        damage = self._damage(scene, weapon, situation.ambush, 2 if critical else 1)
        hits = " critically hits " if critical else " hits "
        result = self._land(scene, target, weapon, damage)
        scene.tell(Kind.HIT, Name(who), hits, Name(target), rolled(words), result)
        return True

    def _damage(self, scene: ItdatdScene, weapon: Weaponry, ambush: str, times: int) -> int:
        if self.damage is not None:
            return max(0, self.damage)
        damage = self.roll_damage(scene, replace(weapon, dice=arms.times(weapon.dice, times)))
        damage += scene.roll(arms.times(ambush, times)).total if ambush else 0
        return max(scene.rules.combat.least_damage, damage)

    def _land(self, scene: ItdatdScene, target: str, weapon: Weaponry, damage: int) -> Piece:
        """The rest of the hit's sentence, and what came of it."""
        amount: Piece = f" for {damage}"
        hp = scene.pool(target, "hp")
        if blocked := self.block and damage and not blocking.why_no_block(scene, target):
            damage = max(0, damage - blocking.soak(scene, target))
            amount = amount, ", blocked", numbers_of(target, f" to {damage}")
            blocking.spend_reaction(scene, target)
        if self.knock_out and (rule := scene.rules.blows.subduing):
            news = wounds.subdue(scene, target, damage, weapon.types, rule)
        else:
            pool = weapon.pool_on(scene.sheet(target))
            news = blocking.land(scene, target, damage, pool, weapon.types)
        wear = shields.strain(scene, target) if blocked else ""
        return amount, blocking.blood(scene, target, hp), ".", news, wear
