"""An attack: its options, what they add up to, and the roll."""

from math import prod
from typing import Annotated

from msgspec import Struct

from gmscreen.errors import Refusal
from gmscreen.model.events import Kind
from gmscreen.play import choices, order
from gmscreen.play.game_verbs import Attack
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Name, rolled
from gmscreen.play.sheet import Weaponry
from gmscreen.play.surprise import is_surprised
from gmscreen.play.verb import Choice, Draft, Opt, Role
from gmscreen.play.who import find
from gmscreen.systems.tiat import arms, stances
from gmscreen.systems.tiat.armour_class import AGAINST_MISSILES, base_ac
from gmscreen.systems.tiat.criticals import critical_damage, fumble
from gmscreen.systems.tiat.rules import TiatScene
from gmscreen.systems.tiat.stances import absent, held_by
from gmscreen.words import pick, snake


class Blow(Struct):
    """What bears on one attack beyond the sheets, each by its name.

    A total that is called out has the attacker's `own` bonuses in it, but not the `situation`'s.
    """

    ac: int
    own: dict[str, int] = {}
    situation: dict[str, int] = {}
    times: dict[str, int] = {}
    on_ac: dict[str, int] = {}

    def terms(self) -> str:
        if not (self.own or self.situation or self.times or self.on_ac):
            return ""
        return ", ".join(
            [f"{name} {n:+}" for name, n in (self.own | self.situation).items() if n]
            + [f"{name} x{n}" for name, n in self.times.items() if n > 1]
            + [f"{name} AC {n:+}" for name, n in self.on_ac.items() if n]
        )


def _covers(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [Choice(name, f"cover {n:+}") for name, n in scene.rules.to_hit.cover.items()]


def _cover_worth(covers: dict[str, int], typed: str) -> int:
    """By its name, or by its penalty with or without the sign."""
    named = next((key for key, n in covers.items() if typed.removeprefix("-") == str(-n)), "")
    return covers[named or pick(typed, covers, "cover")]


def _has_sneak(scene: AnyScene, draft: Draft) -> bool:
    return scene.rules.sneak is not None


def _has_unseen(scene: AnyScene, draft: Draft) -> bool:
    return scene.rules.to_hit.unseen is not None


def _minds_missiles(scene: AnyScene, draft: Draft) -> bool:
    return bool(scene.rules.to_hit.shield_against_missiles)


def _has_stances(scene: AnyScene, draft: Draft) -> bool:
    return bool(scene.rules.stances)


def _has_cover(scene: AnyScene, draft: Draft) -> bool:
    return bool(scene.rules.to_hit.cover)


def _sneak_rating(scene: TiatScene, who: str) -> int:
    rule = scene.rules.sneak
    value = scene.sheet(who).values.get(snake(rule.skill)) if rule else None
    return value.total if value else 0


class TiatAttack(Attack, frozen=True, kw_only=True):
    ally: Annotated[
        str | None,
        Opt(
            "The closest ally, should a fumble hurt one.", "WHO", choices.anyone, role=Role.CREATURE
        ),
    ] = None
    stance: Annotated[
        str,
        Opt("Press, defend or charge.", "S", stances.for_attacks, when=_has_stances, quick=True),
    ] = ""
    sneak: Annotated[
        bool, Opt("A Sneak Attack, on an unaware target.", when=_has_sneak, quick=True)
    ] = False
    cover: Annotated[
        str, Opt("The target's cover: half or most.", "C", _covers, when=_has_cover, quick=True)
    ] = ""
    unseen: Annotated[bool, Opt("The target can't be seen.", when=_has_unseen, quick=True)] = False
    thrown: Annotated[
        bool, Opt("It is a missile, whatever the weapon.", when=_minds_missiles, quick=True)
    ] = False

    def apply(self, scene: TiatScene) -> None:
        self._get_set(scene, find(scene, self.who))
        super().apply(scene)

    def preview(self, scene: TiatScene) -> str:
        who, target = find(scene, self.who), find(scene, self.target)
        self._get_set(scene, who)
        terms = self._blow(scene, who, target, self.routine(scene, who)[0]).terms()
        said = [super().preview(scene), terms and f"With {terms}."]
        if self.stance:
            said.append(f"AC {scene.sheet(who).total('ac')} until the next turn.")
        if not self.sneak and is_surprised(scene.get(target)) and _sneak_rating(scene, who) > 1:
            said.append("If the target is unaware, add --sneak.")
        if self.sneak and _sneak_rating(scene, who) == 1:
            said.append("Sneak Attack x1 adds nothing.")
        return " ".join(filter(None, said))

    def _get_set(self, scene: TiatScene, who: str) -> None:
        """Settles the attacker's stance."""
        if scene.get(who).effects:
            stances.clear_for_attack(scene, who)
        if not self.stance:
            return
        if not scene.rules.stances:
            raise Refusal(absent("stances"))
        name = pick(self.stance, scene.rules.stances, "stance")
        if not scene.rules.stances[name].attack:
            cure = f"Use `stance {who} {name}`."
            raise Refusal(f"To {name} takes the place of an attack. {cure}", about=self.stance)
        weapon = self.routine(scene, who)[0]
        if scene.rules.stances[name].melee_only and self._is_missile(scene, who, weapon):
            scene.forbid(f"Nobody can {name} with a missile.", "Choose another weapon")
        stances.take(scene, who, name)

    def routine(self, scene: TiatScene, who: str) -> list[Weaponry]:
        """Of a monster's usual attacks, one that is being reloaded is left out."""
        usual = super().routine(scene, who)
        if not scene.get(who).effects:
            return usual
        return [each for each in usual if not arms.is_reloading(scene, who, each)] or usual

    def _is_missile(self, scene: TiatScene, who: str, weapon: Weaponry) -> bool:
        return self.thrown or arms.is_missile(scene, who, weapon)

    def _blow(self, scene: TiatScene, who: str, target: str, weapon: Weaponry) -> Blow:
        rules, defence = scene.rules, scene.sheet(target)
        blow = Blow(defence.total("ac"))
        shielded = defence.values.get(AGAINST_MISSILES)
        if shielded and self._is_missile(scene, who, weapon):
            blow.on_ac["shield"] = shielded.total - blow.ac
        for name in held_by(rules, scene.get(who)):
            stance, missile = rules.stances[name], self._is_missile(scene, who, weapon)
            if missile and stances.is_over(scene, who, name):
                blow.own[name] = stance.next_shot
            if not (missile and stance.melee_only):
                blow.times[name] = stance.damage_times
        if handling := arms.handling(scene, who, weapon):
            blow.on_ac[weapon.name] = -handling.ignores_ac
            if handling.against_armour and base_ac(scene, target) >= handling.armour_from:
                blow.situation["armour"] = handling.against_armour
        if self.sneak or self.cover or self.unseen:
            self._add_options(scene, who, blow)
        return blow

    def _add_options(self, scene: TiatScene, who: str, blow: Blow) -> None:
        sneak, to_hit = scene.rules.sneak, scene.rules.to_hit
        if self.sneak:
            if not sneak:
                raise Refusal(absent("multiplier for Sneak Attack"))
            if not (rating := _sneak_rating(scene, who)):
                raise Refusal(f"{scene.name(who)} has no Sneak Attack rating. Leave out --sneak.")
            blow.times["sneak"] = rating
            blow.own["sneak"] = sneak.to_hit * (rating >= sneak.from_rating)
        if self.cover:
            if not to_hit.cover:
                raise Refusal(absent("cover"))
            blow.situation["cover"] = _cover_worth(to_hit.cover, self.cover)
        if self.unseen:
            if to_hit.unseen is None:
                raise Refusal(absent("penalty for an unseen target"))
            blow.situation["unseen"] = to_hit.unseen

    def strike(self, scene: TiatScene, who: str, target: str, weapon: Weaponry) -> bool:
        closest = find(scene, self.ally) if self.ally else None
        if closest and closest not in order.allies(scene, who):
            name = scene.name(who)
            raise Refusal(f"{scene.name(closest)} is not a living ally of {name}. Name one who is.")
        arms.check_usable(scene, who, weapon)
        blow = self._blow(scene, who, target, weapon)
        # What was called out has these in it already, so the journal doesn't list them.
        blow.own = blow.own if self.total is None else {}
        blow.times = blow.times if self.damage is None else {}
        stances.spend_aim(scene, who)
        reloading = arms.start_reloading(scene, who, weapon)
        criticals, ac = scene.rules.criticals, blow.ac + sum(blow.on_ac.values())
        natural, total, words = self._roll_to_hit(scene, weapon, blow)
        if natural is not None and natural <= criticals.miss:
            fumble(scene, who, words, closest)
            return False
        critical = natural is not None and natural >= criticals.hit
        words = words if critical else f"{words} against AC {ac}"
        roll = rolled(f"{words}; {terms}" if (terms := blow.terms()) else words)
        if total < ac and not critical:
            scene.tell(Kind.MISS, Name(who), " misses ", Name(target), roll, ".")
            return not reloading
        scene.marks.append(("hit", target))
        damage = self.roll_damage(scene, weapon)
        if self.damage is None:
            damage += critical_damage(weapon) * criticals.extra_dice if critical else 0
            damage *= prod(blow.times.values())
        hits = " critically hits " if critical else " hits "
        sheet = scene.sheet(target)
        pool = weapon.pool_on(sheet)
        label = f" {sheet.pools[pool].label}" if pool else ""
        news = scene.hurt(target, damage, pool, types=weapon.types)
        dealt = f" for {max(0, damage)}{label}."
        scene.tell(Kind.HIT, Name(who), hits, Name(target), roll, dealt, news)
        return not reloading

    def _roll_to_hit(
        self, scene: TiatScene, weapon: Weaponry, blow: Blow
    ) -> tuple[int | None, int, str]:
        """A total that was called out says nothing of the die, so it is never a critical."""
        bonus = self.bonus + sum(blow.situation.values())
        if self.total is not None:
            return None, self.total + bonus, f"total {self.total + bonus}"
        dice, criticals = scene.rules.combat.dice, scene.rules.criticals
        natural = scene.roll(dice).total
        bonus += weapon.to_hit.total + sum(blow.own.values())
        counts = bonus and criticals.miss < natural < criticals.hit
        words = f"{dice.removeprefix('1')} {natural}" + (f"{bonus:+}" if counts else "")
        return natural, natural + bonus, words
