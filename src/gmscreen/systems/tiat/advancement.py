"""Levels: their HP and MP, and what Fighting, Magic and Specialism grant."""

from typing import cast

from msgspec.structs import replace

from gmscreen.dice.odds import average, extremes
from gmscreen.errors import Refusal
from gmscreen.model.events import Kind
from gmscreen.systems.tiat.races import Folk, folk
from gmscreen.systems.tiat.rules import TRACKS, Level, TiatCharacter, TiatRules, TiatScene, Track
from gmscreen.words import (
    counted,
    listing,
    matches,
    nearest,
    pick,
    proper_name,
    same_name,
    slug,
    split_list,
    title,
)


def levels_of(character: TiatCharacter) -> dict[int, Level]:
    """Every level from the first to the highest in the file."""
    top = max(character.levels, default=1)
    return {number: character.levels.get(number, Level()) for number in range(1, top + 1)}


def on_track(character: TiatCharacter, track: Track) -> list[int]:
    return [number for number, level in levels_of(character).items() if level.track == track]


def hp_roll(race: Folk, number: int, level: Level) -> int:
    if level.hp is not None:
        return level.hp
    return extremes(race.hit_die)[1] if number == 1 else average(race.hit_die)


def gains_flat_hp(rules: TiatRules, race: Folk, number: int) -> bool:
    last = rules.advancement.last_hit_die
    return bool(last and number > last and race.class_id in rules.classes)


def least_hp(rules: TiatRules, race: Folk, number: int) -> int:
    lifted = number == 1 and rules.advancement.use_least_first_hp
    return max(
        rules.advancement.least_hp,
        race.advances_as.least_first_hp if lifted else rules.advancement.least_hp,
    )


def racial_skill(rules: TiatRules, race: Folk, skill: str, level: int) -> int:
    """What the race adds to everyone's start."""
    if not (own := race.traits.skills.get(skill)):
        return 0
    return max(0, own.start - rules.specialism.start) + sum(at <= level for at in own.rises_at)


def mp_roll(race: Folk, number: int, level: Level) -> int:
    return average(race.mp_gain(number)) if level.mp is None else level.mp


def xp_for(rules: TiatRules, race: Folk, level: int) -> int:
    last = rules.advancement.xp_doubles_to
    doubled: int = race.xp * 2 ** max(0, min(level, last) - 2)
    return doubled + max(0, level - last) * (doubled // 2)


def bonus_levels(rules: TiatRules, fighting: int) -> list[int]:
    reached = range(1, min(fighting, rules.fighting.top) + 1)
    return [number for number in reached if number not in rules.fighting.choice_levels]


def open_choices(rules: TiatRules, character: TiatCharacter) -> list[int]:
    """The levels that still owe a technique or a weapon specialization."""
    return [
        number
        for fighting, number in enumerate(on_track(character, "fighting"), 1)
        if fighting in rules.fighting.choice_levels
        and not (character.levels[number].technique or character.levels[number].specialize)
    ]


def technique_name(rules: TiatRules, chosen: str) -> str:
    listed = rules.techniques.get(chosen)
    return listed.name or title(chosen) if listed else chosen


def open_tracks(character: TiatCharacter) -> list[int]:
    return [number for number, level in levels_of(character).items() if level.track is None]


def unspent_points(rules: TiatRules, character: TiatCharacter) -> int:
    earned = rules.specialism.points * len(on_track(character, "specialism"))
    return earned - sum(character.skills.values())


def roll_level(scene: TiatScene, character: TiatCharacter, number: int) -> TiatCharacter:
    """HP, then MP. The first level's hit die counts as its maximum, and is not rolled."""
    race = folk(scene.rules, character.race)
    hp = None
    if not gains_flat_hp(scene.rules, race, number):
        hp = extremes(race.hit_die)[1] if number == 1 else scene.roll(race.hit_die).total
    level = Level(hp=hp, mp=scene.roll(race.mp_gain(number)).total)
    return replace(character, levels={**character.levels, number: level})


def choose_track(
    scene: TiatScene, character: TiatCharacter, typed: str, number: int
) -> TiatCharacter:
    track, top = cast(Track, pick(typed, TRACKS, "track")), scene.rules.fighting.top
    if track == "fighting" and len(on_track(character, track)) >= top:
        scene.forbid(f"Fighting stops at {top}.", "Choose magic or specialism")
    if track == "magic" and not folk(scene.rules, character.race).has_mp:
        scene.tell(
            Kind.ADVICE, f"Warning: {character.name} has no MP, so every spell is an overcast."
        )
    level = replace(levels_of(character)[number], track=track)
    return replace(character, levels={**character.levels, number: level})


def choose_feat(
    scene: TiatScene, character: TiatCharacter, technique: str | None, specialize: str | None
) -> TiatCharacter:
    """A technique or a weapon specialization, for a Fighting level that grants one."""
    rules = scene.rules
    if technique:
        known = matches(technique, rules.techniques)
        chosen = known[0] if len(known) == 1 else proper_name(technique)
        character = _grant(scene, character, "technique", chosen)
    if specialize:
        chosen = _weapon_type(scene, specialize)
        character = _grant(scene, character, "specialize", chosen)
    return character


def weapon_type_name(rules: TiatRules, kind: str) -> str:
    """As its weapons spell it, so that a battle axe's type is not shown as `ax`."""
    nouns = (key.rpartition("-")[2] for key, each in rules.weapons.items() if each.type == kind)
    return min((noun for noun in nouns if noun.startswith(kind)), key=len, default=kind)


def _weapon_type(scene: TiatScene, typed: str) -> str:
    """A weapon's own name means its type: `axe` and `longbow` as well as `ax`.

    The page allows any type, so one that is not listed stands, unless it looks like a slip.
    """
    types = {key: weapon.type or key for key, weapon in scene.rules.weapons.items()}
    names = {key.rpartition("-")[2]: kind for key, kind in types.items()} | types
    names |= {kind: kind for kind in types.values()}
    wanted = slug(proper_name(typed))
    if kind := names.get(wanted) or names.get(wanted.removesuffix("s")):
        return kind
    listed = sorted(set(types.values()))
    if matches(typed, listed) or not wanted:
        return pick(typed, listed, "weapon type")
    if near := nearest(typed, listed, likeness=0.75):
        scene.forbid(f"No listed weapon is of type '{wanted}'.", f"Type {near[0]}", about=typed)
    return wanted


def choose_skills(scene: TiatScene, character: TiatCharacter, typed: str | None) -> TiatCharacter:
    """Each skill named takes one point."""
    specialism = scene.rules.specialism
    named = [pick(skill, specialism.skills, "skill") for skill in split_list(typed)]
    if len(named) > (points := max(0, unspent_points(scene.rules, character))):
        has = f"{character.name} has {counted(points, 'skill point')} to spend, not {len(named)}."
        scene.forbid(has, "Name fewer skills" if points else "Take --track specialism")
    skills, race = dict(character.skills), folk(scene.rules, character.race)
    for skill in named:
        skills[skill] = skills.get(skill, 0) + 1
        born = racial_skill(scene.rules, race, skill, len(levels_of(character)))
        if specialism.start + born + skills[skill] > specialism.die:
            top = f"{specialism.die}-in-{specialism.die}"
            scene.forbid(f"{title(skill)} can't pass {top}.", "Choose another skill")
    return replace(character, skills=skills)


def _grant(scene: TiatScene, character: TiatCharacter, field: str, chosen: str) -> TiatCharacter:
    levels = levels_of(character)
    if any(same_name(getattr(level, field), chosen) for level in levels.values()):
        scene.forbid(f"{character.name} already has {chosen}.", "Choose another")
    if not (owed := open_choices(scene.rules, character)):
        at = listing(map(str, scene.rules.fighting.choice_levels))
        scene.forbid(f"Only Fighting {at} grant a technique or specialization, one each.")
        owed = [number for number, level in levels.items() if not getattr(level, field)][-1:]
    if not owed:
        raise Refusal(f"{character.name} has no level left to hold that. Gain a level first.")
    level = replace(levels[owed[0]], **{field: chosen})
    return replace(character, levels={**character.levels, owed[0]: level})
