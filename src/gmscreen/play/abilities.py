"""The one resolver, for a spell, a rider on a hit, a breath, a potion and a wand alike.

Damage, healing and temporary points are rolled once for all. Then each target rolls their save,
and if it lands, the effect's duration and any drain are rolled.
"""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.model.abilities import LEVEL, Ability
from gmscreen.model.creatures import Monster
from gmscreen.model.events import Kind
from gmscreen.model.fights import Casting
from gmscreen.model.record import Amount
from gmscreen.play import draining, effects, harm, saving, uses
from gmscreen.play.gist import gist
from gmscreen.play.item_uses import usable_items
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Name, Piece, gm, listed, numbers_of, rolled
from gmscreen.play.sheet import Weaponry
from gmscreen.play.uses import Usable
from gmscreen.words import slug

__all__ = ["Usable", "after_hit", "finish", "gist", "recharge", "resolve", "usable"]


def usable(scene: AnyScene, who: str, *, riders: bool = False) -> list[Usable]:
    """What someone could do with their turn. `riders` adds what usually needs no asking."""
    own = uses.abilities_of(scene, who)
    apart = uses.set_off_by_others(scene, who) if own else ()
    return [
        *(
            uses.as_usable(scene, who, key, ability)
            for key, ability in own.items()
            if riders or (key not in apart and not ability.is_reminder)
        ),
        *uses.spells_of(scene, who),
        *usable_items(scene, who),
    ]


def resolve(
    scene: AnyScene,
    user: str,
    ability: Ability,
    targets: Sequence[str],
    *,
    name: str,
    types: Iterable[str] = (),
    kind: Kind = Kind.ABILITY,
) -> list[str]:
    """Plays an ability that is paid for, and whatever follows it. Returns those it landed on.

    `types` are what it is besides its own `type`, such as magic.
    """
    landed = targets = _Landing(scene, user, ability, name, tuple(types), kind).on(targets)
    if not ability.then:
        return landed
    known = {**scene.system.spells, **uses.abilities_of(scene, user)}
    # Each is played once at most, so abilities that name each other come to an end.
    played = {key for key, each in known.items() if each is ability or _renamed(each, ability)}
    while targets and (key := ability.then) in known and key not in played:
        played.add(key)
        following = uses.as_usable(scene, user, key, uses.free(ability := known[key]))
        if not following.ready:
            break
        following.pay(scene)
        targets = _Landing(scene, user, ability, following.name, tuple(types), kind).on(targets)
        uses.show_text(scene, user, following.name, ability)
    return landed


def _renamed(known: Ability, ability: Ability) -> bool:
    return known.then == ability.then and replace(known, name=ability.name) == ability


def finish(scene: AnyScene, who: str, casting: Casting) -> None:
    """What took more than one turn goes off."""
    if not (ability := casting.ability):
        scene.system.finish_casting(scene, who, casting)
        return
    scene.tell(Kind.CASTING, Name(who), f"'s {ability.name} goes off.")
    resolve(scene, who, ability, casting.targets, name=ability.name, types=casting.types)


def recharge(scene: AnyScene, who: str) -> None:
    """At the start of someone's turn, for whatever they have that is spent."""
    if who in scene.running().recharging and not scene.is_dead(who):
        weapons = scene.sheet(who).attacks.values()
        riders = {each.id: each.on_hit for each in weapons if each.on_hit}
        options = usable(scene, who, riders=True)
        own = {each.id: replace(each.ability, name=each.name) for each in options}
        uses.recharge(scene, who, {**scene.system.spells, **riders, **own})


def after_hit(scene: AnyScene, who: str, target: str, weapon: Weaponry) -> None:
    """The blow's rider, and whatever else the GM should know on a hit."""
    if (rider := weapon.on_hit) and not scene.is_dead(target):
        attack = scene.monster(who).attacks.get(weapon.id) if who in scene.foes else None
        key, priced = (attack.on_hit, rider) if attack else (weapon.id, uses.free(rider))
        own = uses.as_usable(scene, who, key, priced)
        if own.ready:
            own.pay(scene)
            name = rider.name or weapon.name
            resolve(scene, who, rider, [target], name=name, types=weapon.types, kind=Kind.RIDER)
            uses.show_text(scene, who, name, rider)
    uses.remind(scene, who, "hit")


class _Landing(Struct):
    """One ability landing on its targets."""

    scene: AnyScene
    user: str
    ability: Ability
    name: str
    types: tuple[str, ...]
    kind: Kind

    def on(self, targets: Sequence[str]) -> list[str]:
        scene, ability = self.scene, self.ability
        present = (who for who in targets if who in scene.foes or who in scene.characters)
        if not (here := [who for who in present if not scene.is_dead(who)]):
            return []
        if not ability.is_played and self.kind is Kind.RIDER:
            return here
        if ability.damage_is_hp:
            damage: int | None = _hit_points(scene, self.user)
        else:
            damage = self.roll(ability.damage)
        amounts = damage, self.roll(ability.healing), self.roll(ability.temp)
        return [who for who in here if self.befall(who, *amounts) and not scene.is_dead(who)]

    def roll(self, dice: Amount | None) -> int | None:
        return None if dice is None else max(0, self.scene.roll(dice).total)

    def befall(self, who: str, damage: int | None, healing: int | None, temp: int | None) -> bool:
        """Whether it lands. Even the immune roll, so that the dice always come in one order."""
        scene, ability = self.scene, self.ability
        save = self.at_level(ability.save)
        saved, words = saving.roll(scene, who, save) if save else (False, "")
        if immunity := scene.immunity(who, self.at_level(ability.type), save):
            self.tell(who, [], [scene.news(who, "is unaffected", f", being immune to {immunity}")])
            return False
        verdict = "saves" if saved else "fails to save"
        results: list[Piece] = [(verdict, rolled(words))] if ability.save else []
        news: list[Piece] = []
        # Beside the chance to hit, the chance of a hit that is then saved against would mislead.
        if saved and self.kind is not Kind.RIDER:
            scene.marks.append(("save", who))
        if damage is not None and (ability.half or not saved):
            taken = damage // 2 if saved else damage
            results.append(f"takes {taken}")
            if self.kind is Kind.RIDER and not saved:
                scene.marks.append((self.name.lower(), who))
            news.append(scene.hurt(who, taken, types=self.damage_types()))
        if healing is not None and not scene.is_dead(who):
            before = scene.pools(who)
            news.append(scene.heal(who, healing))
            results.append(f"regains {scene.gains(who, before) or 'nothing'}")
        landed = not saved and not scene.is_dead(who) and self.land(who, temp, results, news)
        self.tell(who, results, news)
        for each in _curable(scene, who, ability.cures) if landed else ():
            _cure(scene, who, each)
        return landed

    def tell(self, who: str, results: list[Piece], news: list[Piece]) -> None:
        befalls = (" ", Name(who), " ", listed(results) or "is its target", ".")
        opening = befalls if results or not news else ()
        self.scene.tell(self.kind, f"{self.name}:", opening, *news, about=[who])

    def damage_types(self) -> tuple[str, ...]:
        """A flaming sword's flame is magic if the sword is, but it is not a cut."""
        own = self.at_level(self.ability.type)
        if self.kind is Kind.RIDER and own:
            return own, *(each for each in self.types if each == uses.MAGIC)
        return tuple(filter(None, (own, *self.types)))

    def at_level(self, against: str) -> str:
        return self.scene.system.at_level(against, self.ability.level)

    def land(self, who: str, temp: int | None, results: list[Piece], news: list[Piece]) -> bool:
        """All that a made save would have kept off, besides damage. False if it can't take hold."""
        scene, ability = self.scene, self.ability
        if temp is not None:
            news.append(harm.grant_temp(scene, who, temp))
        if ability.kills:
            states = scene.states(who)
            scene.edit(who, dead=True)
            news.append(scene.take_stock(who, states))
            return True
        if effect := ability.effect:
            news.append(effects.inflict(scene, who, effect, self.user))
        for score, dice in ability.drain.items():
            key = score if score == LEVEL else draining.own_score(scene, who, score)
            if not key or (key == LEVEL and draining.why_no_levels(scene, who)):
                news.append(gm(f" Left for the GM to apply: a drain of {dice} {score}."))
            elif not scene.is_dead(who) and (amount := self.roll(dice)):
                scene.marks.append((draining.DRAINED, who))
                lost, came = draining.drain(scene, who, key, amount)
                results.append(lost)
                news.append(came)
        return not (effect and scene.immunity(who, effect.name, effect.type))


def _hit_points(scene: AnyScene, who: str) -> int:
    """In whichever pool a monster's `hp` goes to, such as life or VIT."""
    pool = next(iter(scene.system.monster_pools(Monster(hp=1))), "")
    sheet = scene.sheet(who)
    return max(0, scene.pool(who, pool if pool in sheet.pools else sheet.first_pool))


def _curable(scene: AnyScene, who: str, cures: list[str]) -> list[str]:
    """The ids of the effects that are named, and DRAINED if that is named and applies."""
    if not cures:
        return []
    names = scene.get(who).effect_names()
    found = [key for key, name in names.items() if key in cures or slug(name) in cures]
    drained = draining.DRAINED in cures and scene.get(who).drained
    return list(dict.fromkeys([*found, *[draining.DRAINED] * bool(drained)]))


def _cure(scene: AnyScene, who: str, effect_id: str) -> None:
    effects.take_off(scene, who, effect_id, on_time=False)
    for key, amount in scene.get(who).drained.items() if effect_id == draining.DRAINED else ():
        back, news = draining.restore(scene, who, key, amount)
        scene.tell(Kind.RESTORE, Name(who), " is restored", numbers_of(who, f": {back}"), ".", news)
