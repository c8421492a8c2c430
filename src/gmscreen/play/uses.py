"""Whose abilities are whose, what pays for each, and how they come back."""

from collections.abc import Callable, Mapping
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.model.abilities import Ability
from gmscreen.model.events import Kind
from gmscreen.model.spans import bounds
from gmscreen.play.ability_reminders import abilities_in
from gmscreen.play.scene import AnyScene, without
from gmscreen.play.sentences import Name, numbers_of, rolled
from gmscreen.play.sheet import Castable
from gmscreen.words import counted, listing, title

RECHARGE_DIE = "1d6"
MAGIC = "magic"


class Usable(Struct, frozen=True):
    """Something that `use` takes. `left` is words such as `2 uses`, or empty if it has no limit.

    `types` are what its damage is besides the ability's own type, such as magic.
    """

    id: str
    name: str
    ability: Ability
    left: str
    ready: bool
    pay: Callable[[AnyScene], None]
    types: tuple[str, ...] = ()
    spell: bool = False


def abilities_of(scene: AnyScene, who: str) -> Mapping[str, Ability]:
    owner = scene.defender(who)
    written = abilities_in(owner) if owner.abilities else {}
    inborn = who not in scene.foes and scene.system.inborn_abilities(owner)
    return {**inborn, **written} if inborn else written


def set_off_by_others(scene: AnyScene, who: str) -> set[str]:
    """The ids of riders, and of whatever follows another ability."""
    attacks = scene.monster(who).attacks.values() if who in scene.foes else ()
    own = abilities_of(scene, who)
    following = {each.then for each in own.values()} & own.keys()
    # Of two that name each other, either may be used first.
    follow_only = {key for key in following if not _leads_back(own, key, own[key])}
    return follow_only | {attack.on_hit for attack in attacks}


def _leads_back(own: Mapping[str, Ability], key: str, ability: Ability) -> bool:
    for _ in own:
        if ability.then == key or ability.then not in own:
            break
        ability = own[ability.then]
    return ability.then == key


def as_usable(scene: AnyScene, who: str, key: str, ability: Ability) -> Usable:
    left, ready = [], True
    if ability.uses is not None:
        uses = max(0, ability.uses - scene.get(who).spent.get(key, 0))
        left.append(counted(uses, "use"))
        ready = uses > 0
    if ability.recharge and scene.fight and key in scene.fight.recharging.get(who, ()):
        left.append("recharging")
        ready = False
    elif ability.recharge:
        left.append(f"recharge {ability.recharge}")
    if ability.cost and (pool := scene.system.spell_pool):
        pools = scene.sheet(who).pools
        held, label = (scene.pool(who, pool), pools[pool].label) if pool in pools else (0, pool)
        left.append(f"{ability.cost} of {held} {label}")
        ready = ready and ability.cost <= held
    pay = partial(_pay, who, key, ability)
    return Usable(key, ability.name or title(key), ability, ", ".join(left), ready, pay)


def free(ability: Ability) -> Ability:
    """Without its cost in MP, where an item or another ability has paid for it."""
    return ability if ability.cost is None else replace(ability, cost=None)


def spells_of(scene: AnyScene, who: str) -> list[Usable]:
    """A monster's, or those that the game makes `castable` for a character."""
    if who in scene.characters:
        return [_as_spell(who, each) for each in scene.system.castable(scene.characters[who])]
    if not (listed := scene.monster(who).spells):
        return []
    known = scene.system.spells
    return [
        replace(as_usable(scene, who, key, known[key]), types=(MAGIC,), spell=True)
        for key in listed
        if key in known
    ]


def _as_spell(who: str, spell: Castable) -> Usable:
    def pay(scene: AnyScene) -> None:
        scene.system.spend_spell(scene, who, spell.id)

    name = spell.ability.name or title(spell.id)
    return Usable(spell.id, name, spell.ability, spell.left, spell.ready, pay, (MAGIC,), spell=True)


def _pay(who: str, key: str, ability: Ability, scene: AnyScene) -> None:
    if ability.uses is not None:
        spent = scene.get(who).spent
        scene.edit(who, spent={**spent, key: min(ability.uses, spent.get(key, 0) + 1)})
    if ability.recharge and scene.fight:
        waiting = [*dict.fromkeys([*scene.fight.recharging.get(who, ()), key])]
        scene.edit_fight(recharging={**scene.fight.recharging, who: waiting})
    if ability.cost and (pool := scene.system.spell_pool) in scene.sheet(who).pools:
        scene.set_pool(who, pool, max(0, scene.pool(who, pool) - ability.cost))


def recharge(scene: AnyScene, who: str, own: Mapping[str, Ability]) -> None:
    """A die for each of `own` that waits for one."""
    fight, waiting = scene.running(), []
    for key in fight.recharging[who]:
        if key not in own or not (faces := own[key].recharge):
            continue
        (low, high), face = bounds(faces), scene.roll(RECHARGE_DIE).total
        back = low <= face <= high
        waiting += [] if back else [key]
        told = f"'s {own[key].name or title(key)} {'is ready again' if back else 'is not ready'}"
        roll = rolled(f"d6 {face}, needs {faces}")
        scene.tell(Kind.RECHARGE, numbers_of(who, Name(who), told, roll, "."))
    others = without(fight.recharging, who)
    scene.edit_fight(recharging={**others, who: waiting} if waiting else others)


def refresh(scene: AnyScene, who: str) -> None:
    """After a night's rest."""
    if scene.get(who).spent:
        scene.edit(who, spent={})


def remind(scene: AnyScene, who: str, when: str) -> None:
    """Shows the GM what the rules can't play, on its owner's `turn` or `hit`."""
    if when == "turn" and who in scene.foes and (listed := scene.monster(who).spells):
        _remind_of_spells(scene, who, listed)
    # What a whole race can do needs no reminder on every turn.
    owner = scene.defender(who)
    if not (own := owner.abilities and abilities_in(owner)):
        return
    # These show their text when they are set off.
    apart = set_off_by_others(scene, who)
    for key, ability in own.items():
        due = ability.text and ability.when == when and key not in apart
        if due and not (when == "turn" and ability.is_played):
            each = as_usable(scene, who, key, ability)
            if each.ready:
                show_text(scene, who, each.name, ability)


def _remind_of_spells(scene: AnyScene, who: str, spells: list[str]) -> None:
    if unlisted := listing(title(key) for key in spells if key not in scene.system.spells):
        told = f" knows {unlisted}, which the rules leave to the GM."
        scene.tell(Kind.REMINDER, Name(who), told, secret=True)


def show_text(scene: AnyScene, who: str, name: str, ability: Ability) -> None:
    if ability.text:
        scene.tell(Kind.REMINDER, Name(who), f", {name}: {ability.text}", secret=True)
