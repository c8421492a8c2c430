"""Finds whom the GM means: an id, a name, a prefix, a glob, a comma list or `party`."""

import re
from fnmatch import fnmatchcase

from gmscreen.errors import BrokenFile, Refusal
from gmscreen.play.scene import AnyScene
from gmscreen.words import clip, matches, pick, signed_slug, slug, split_list, suggest


def find(scene: AnyScene, typed: str) -> str:
    if typed in scene.characters or typed in scene.foes:
        return typed
    names = scene.names(typed)
    if not matches(typed, names) and (short := re.fullmatch(r"(.+?)-?(\d+)", signed_slug(typed))):
        # `g2` for Ghoul 2.
        found = [who for who in matches(short[1], names) if who.endswith(f"-{short[2]}")]
        found = found or [who for who in names if re.fullmatch(f"{short[1]}.*-{short[2]}", who)]
        if len(found) == 1:
            return _readable(scene, found[0], typed)
    return _readable(scene, pick(typed, names, "character or combatant"), typed)


def _readable(scene: AnyScene, who: str, typed: str) -> str:
    if who in scene.broken and who not in scene.characters:
        raise BrokenFile(scene.broken[who], about=typed)
    return who


def find_character(scene: AnyScene, typed: str) -> str:
    return _of_party(scene, find(scene, typed), typed)


def _of_party(scene: AnyScene, who: str, typed: str) -> str:
    if who not in scene.characters:
        raise Refusal(f"{scene.name(who)} is a monster. Name one of the party.", about=typed)
    return who


def find_many(scene: AnyScene, typed: str) -> list[str]:
    if typed in scene.foes and typed not in ("party", "foes"):
        return [typed]
    return list(_named(scene, typed))


def find_characters(scene: AnyScene, typed: str) -> list[str]:
    return [_of_party(scene, who, part) for who, part in _named(scene, typed).items()]


def _named(scene: AnyScene, typed: str) -> dict[str, str]:
    """Each one that a list names, with the piece of the list that names them."""
    # A name may hold a comma or a star itself.
    if _is_a_name(scene, typed):
        return {find(scene, typed): typed}
    return {who: part for part in split_list(typed) or [typed] for who in _expand(scene, part)}


def _is_a_name(scene: AnyScene, typed: str) -> bool:
    """Someone called Party takes that word from the party only when it is spelled just so."""
    names = scene.names().values()
    if typed.casefold() in ("party", "foes"):
        return typed in names
    return typed.casefold() in map(str.casefold, names)


def _expand(scene: AnyScene, typed: str) -> list[str]:
    if typed.casefold() == "party":
        found, cure = scene.living(), "Nobody in the party is alive: `create` someone."
    elif typed.casefold() == "foes":
        found = [who for who in scene.foes if not scene.with_party(who) and not scene.is_dead(who)]
        cure = "No foe is alive. Name the dead by id, or by a glob such as orc*."
    elif "*" in typed or "?" in typed:
        pattern = typed.casefold().replace("[", "[[]")
        found = [
            _readable(scene, who, typed)
            for who, name in scene.names(typed).items()
            if fnmatchcase(who, pattern) or fnmatchcase(name.casefold(), pattern)
        ]
        cure = "" if found else suggest(typed, list(scene.names()))
    else:
        return [find(scene, typed)]
    if not found:
        raise Refusal(f"'{clip(typed)}' matches nobody. {cure}", about=typed)
    return found


def find_weapon(scene: AnyScene, who: str, typed: str) -> str:
    """By a prefix or, failing that, by a word of its name: `bow` for the short bow."""
    names = {key: each.name for key, each in scene.sheet(who).attacks.items()}
    worded = [key for key, name in names.items() if slug(typed) in slug(name).split("-")]
    if len(worded) == 1 and not matches(typed, names):
        return worded[0]
    return pick(typed, names, f"weapon for {scene.name(who)} called")
