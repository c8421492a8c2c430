"""Names in abilities, monsters and items that lead nowhere, and a `then` that goes round."""

from collections.abc import Iterator, Mapping

from gmscreen.model.abilities import LEVEL, Ability, AbilityEffect
from gmscreen.model.creatures import Character, Foe, Monster
from gmscreen.model.fights import Fight
from gmscreen.model.items import ItemTraits
from gmscreen.model.record import Issue, KeyPath
from gmscreen.model.spans import bounds
from gmscreen.play.draining import SCORE_NAMES
from gmscreen.play.items import named_abilities
from gmscreen.play.references import unknown
from gmscreen.play.saving import saves_known
from gmscreen.play.scene import AnyScene
from gmscreen.play.sheet import Sheet

_RECHARGE_FACES = 6


def monster_issues(scene: AnyScene, monster: Monster, at: KeyPath = ()) -> Iterator[Issue]:
    for key, attack in monster.attacks.items():
        yield from unknown(
            (*at, "attacks", key, "on_hit"), attack.on_hit, monster.abilities, "ability"
        )
    for spell in monster.spells:
        yield from unknown((*at, "spells"), spell, scene.system.spells, "spell")
    yield from abilities_issues(scene, monster.abilities, (*at, "abilities"))


def abilities_issues(
    scene: AnyScene, abilities: Mapping[str, Ability], at: KeyPath
) -> Iterator[Issue]:
    """Of abilities that belong together, and so can name each other."""
    for key, ability in abilities.items():
        yield from ability_issues(scene, ability, (*at, key), {**scene.system.spells, **abilities})
    for loop in _loops(abilities):
        yield _loop_issue(loop, (*at, loop[-1]))


def fight_issues(scene: AnyScene, fight: Fight) -> Iterator[Issue]:
    for kind, monster in fight.monsters.items():
        yield from monster_issues(scene, monster, ("monsters", kind))
    for who, foe in fight.foes.items():
        if not (entry := fight.monsters.get(foe.kind)):
            continue
        own = [*entry.abilities, *entry.spells]
        for key in foe.spent:
            yield from unknown(("foes", who, "spent", key), key, own, "ability")
        for key in fight.recharging.get(who, ()):
            yield from unknown(("recharging", who), key, own, "ability")
        for key, effect in foe.effects.items():
            at = ("foes", who, "effects", key)
            yield from save_issues(scene, effect.ends_on_save, (*at, "ends_on_save"))
            values = scene.system.sheet(foe, entry).moddable if effect.mods else ()
            yield from _value_issues(scene, effect.mods, (*at, "mods"), *values)


def character_issues(scene: AnyScene, character: Character) -> Iterator[Issue]:
    # An outside game may have given this key a meaning of its own.
    own = character.abilities if isinstance(character.abilities, dict) else {}
    if all(isinstance(each, Ability) for each in own.values()):
        yield from abilities_issues(scene, own, ("abilities",))
    yield from gear_issues(scene, character.gear, ("gear",))


def gear_issues(scene: AnyScene, gear: Mapping[str, ItemTraits], at: KeyPath) -> Iterator[Issue]:
    for key, item in gear.items():
        yield from _item_issues(scene, item, (*at, key))


def house_rule_issues(scene: AnyScene) -> Iterator[Issue]:
    """Of the entries that house rules have added or changed."""
    rules = scene.rules

    def is_changed(*at: str) -> bool:
        return scene.system.book.origin(*at) == "house"

    if is_changed("usual_monster"):
        yield from monster_issues(scene, rules.usual_monster, ("usual_monster",))
    for kind, monster in rules.monsters.items():
        if is_changed("monsters", kind):
            yield from monster_issues(scene, monster, ("monsters", kind))
    for table in ("weapons", "armour", "gear"):
        own = {key: each for key, each in getattr(rules, table).items() if is_changed(table, key)}
        yield from gear_issues(scene, own, (table,))
    spells = scene.system.spells
    for key, spell in spells.items():
        if is_changed("spells", key):
            yield from ability_issues(scene, spell, ("spells", key), spells)
    for loop in _loops(spells):
        if own_part := [key for key in loop if is_changed("spells", key)]:
            yield _loop_issue(loop, ("spells", own_part[-1]))


def _item_issues(scene: AnyScene, item: ItemTraits, at: KeyPath) -> Iterator[Issue]:
    spells = scene.system.spells
    yield from ability_issues(scene, item, at, spells)
    yield from _value_issues(scene, item.mods, (*at, "mods"))
    for key, held in (("ability", item.ability), ("on_hit", item.on_hit)):
        if isinstance(held, Ability):
            yield from ability_issues(scene, held, (*at, key), spells)
        elif held:
            yield from unknown((*at, key), held, named_abilities(scene.rules), "spell or ability")


def ability_issues(
    scene: AnyScene, ability: Ability, at: KeyPath, others: Mapping[str, Ability]
) -> Iterator[Issue]:
    yield from save_issues(scene, ability.save, (*at, "save"))
    yield from unknown((*at, "then"), ability.then, others, "ability")
    for score in ability.drain:
        if score != LEVEL and score not in SCORE_NAMES:
            yield from _value_issues(scene, {score: 0}, (*at, "drain"), LEVEL)
    if ability.recharge:
        low, high = bounds(ability.recharge)
        if low < 1 or high > _RECHARGE_FACES:
            yield Issue((*at, "recharge"), "A recharge is faces of a d6. Write it like 5-6.")
    if ability.effect:
        yield from _effect_issues(scene, ability.effect, (*at, "effect"))


def save_issues(scene: AnyScene, save: str, at: KeyPath) -> Iterator[Issue]:
    if save:
        yield from unknown(at, save, saves_known(scene.system), "save")


def _effect_issues(scene: AnyScene, effect: AbilityEffect, at: KeyPath) -> Iterator[Issue]:
    yield from save_issues(scene, effect.ends_on_save, (*at, "ends_on_save"))
    yield from _value_issues(scene, effect.mods, (*at, "mods"))


def _value_issues(
    scene: AnyScene, mods: Mapping[str, int], at: KeyPath, *also: str
) -> Iterator[Issue]:
    """A game's values are known only from its sheets, so with no party none can be faulted."""
    if not (mods and scene.characters):
        return
    sheets = [*map(scene.sheet, scene.everyone()), _usual_sheet(scene)]
    known = sorted({*also, *(key for sheet in sheets for key in sheet.moddable)})
    for key in mods:
        yield from unknown((*at, key), key, known, "value")


def _usual_sheet(scene: AnyScene) -> Sheet:
    return scene.system.sheet(Foe(name="", kind=""), scene.rules.usual_monster)


def _loop_issue(loop: list[str], at: KeyPath) -> Issue:
    named = [*loop[:8], *["…"] * bool(loop[8:]), loop[0]]
    return Issue((*at, "then"), f"`then` goes in a loop: {' → '.join(named)}. Take one out.")


def _loops(abilities: Mapping[str, Ability]) -> Iterator[list[str]]:
    seen: set[str] = set()
    for first in abilities:
        key, path = first, []
        while key in abilities and key not in seen:
            seen.add(key)
            path.append(key)
            key = abilities[key].then
        if key in path:
            yield path[path.index(key) :]
