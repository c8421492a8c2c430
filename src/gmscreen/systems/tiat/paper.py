"""A character's levels, tracks, skills and spells, as a paper sheet or a spreadsheet has them."""

import re
from collections import Counter

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.play.scores import read_level
from gmscreen.systems.tiat.advancement import levels_of
from gmscreen.systems.tiat.rules import TRACKS, KnownSpell, Level, TiatCharacter, TiatRules, Track
from gmscreen.words import clip, counted, key_for, pick, proper_name, slug, split_list, title

_TRACK_OF_CLASS = {
    **dict.fromkeys(("fighter", "warrior"), "fighting"),
    **dict.fromkeys(("magic-user", "mage", "wizard", "magician"), "magic"),
    **dict.fromkeys(("specialist", "thief", "rogue"), "specialism"),
}


def read_tracks(typed: str, level: int | None) -> list[Track]:
    """A track for each level in turn: `fighting=2,magic=1`. One alone serves for every level."""
    tracks: list[Track] = []
    pieces = split_list(re.sub("[/;]", ",", typed))
    for piece in pieces:
        name = piece.rstrip("0123456789")
        count = piece.removeprefix(name)
        key = pick(_TRACK_OF_CLASS.get(slug(name), name.strip(" =")), TRACKS, "track", about=piece)
        times = read_level(count) if count else 1 if pieces[1:] else level or 1
        tracks += [each for each in TRACKS if each == key] * times
        read_level(str(len(tracks)))
    if level and len(tracks) > level:
        sums = f"'{clip(typed)}' comes to {counted(len(tracks), 'level')}, not {level}."
        raise Refusal(f"{sums} Change one of them.", about=typed)
    return tracks


def at_level(character: TiatCharacter, level: int) -> TiatCharacter:
    """The levels that are added have no rolls, and so count as average."""
    levels = {number: character.levels.get(number, Level()) for number in range(1, level + 1)}
    return replace(character, levels=levels)


def columns(rules: TiatRules, character: TiatCharacter) -> dict[str, str]:
    taken = Counter(level.track for level in character.levels.values() if level.track)
    return {
        "race": title(character.race),
        "level": str(len(levels_of(character))),
        "track": ", ".join(f"{title(track)} {count}" for track, count in taken.items()),
        **{name: str(character.scores.get(name, "")) for name in rules.abilities.names},
        "book": character.book,
        "spells": ", ".join(_spell_cell(key, known) for key, known in character.spells.items()),
    }


def with_tracks(character: TiatCharacter, typed: str) -> TiatCharacter:
    """A level whose track is still among them keeps it, and so keeps its place."""
    levels = levels_of(character)
    left = Counter(read_tracks(typed, len(levels)))
    for number, level in levels.items():
        if level.track and left[level.track]:
            left[level.track] -= 1
        else:
            levels[number] = Level(hp=level.hp, mp=level.mp)
    vacant = [number for number, level in levels.items() if not level.track]
    for number, track in zip(vacant, left.elements(), strict=False):
        levels[number] = replace(levels[number], track=track)
    return replace(character, levels=levels)


def with_spells(rules: TiatRules, character: TiatCharacter, typed: str) -> TiatCharacter:
    names = {key: spell.name or key for key, spell in rules.spells.items()}
    names |= {key: known.name or names.get(key, key) for key, known in character.spells.items()}
    spells = {}
    for piece in split_list(re.sub("[;\n]", ",", typed)):
        name, own, level = piece.removesuffix(")").rpartition("(level ")
        if own:
            key = key_for(name := proper_name(name), names)
            new = KnownSpell("" if name == title(key) else name)
            spells[key] = replace(character.spells.get(key, new), level=read_level(level))
        else:
            key = pick(piece, names, "spell")
            spells[key] = character.spells.get(key, KnownSpell())
    return replace(character, spells=spells)


def _spell_cell(key: str, known: KnownSpell) -> str:
    """One that the rules don't list needs its level."""
    return (known.name or title(key)) + (f" (level {known.level})" if known.level else "")
