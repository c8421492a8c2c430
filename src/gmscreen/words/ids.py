"""The ids of files and entries: making one from a name, and finding it again."""

import re
from collections.abc import Container, Iterable, Mapping

from gmscreen.errors import Refusal
from gmscreen.patterns import lazy_pattern
from gmscreen.words.spelling import same_name, signed_slug, slug, title
from gmscreen.words.typed import proper_name

# Windows reserves the first of these as file names; the rest mean something in a command.
_RESERVED = lazy_pattern(r"con|prn|aux|nul|com\d|lpt\d|party|foes|all|current")


def _file_stem(whole: str) -> str:
    return (slug(whole.encode("ascii", "ignore").decode()) or whole)[:48].strip("-") or "unnamed"


def fresh_id(name: str, taken: Container[str]) -> str:
    """An unused id that is also a safe file name."""
    stem = _file_stem(signed_slug(name))
    candidate, number = stem, 1
    while candidate in taken or _RESERVED.fullmatch(candidate):
        number += 1
        candidate = f"{stem}-{number}"
    return candidate


def key_for(name: str, names: Mapping[str, str] | None = None) -> str:
    """The key of an entry in a file. Even a name with no letter or digit gets one.

    Given the `names` of the entries there, it is the key of the one so named, or an unused one.
    """
    for key, held in (names or {}).items():
        if same_name(name, held):
            return key
    return numbered(signed_slug(name) or fresh_id(name, ()), names or ())


def numbered(stem: str, taken: Container[str]) -> str:
    key, number = stem, 1
    while key in taken:
        number += 1
        key = f"{stem}-{number}"
    return key


def ids_from(name: str, ids: Iterable[str]) -> list[str]:
    """Those that could have been made from a name, in format 1's way too, which dropped signs."""
    wholes = slug(name), signed_slug(name)
    stems = tuple(filter(None, {*wholes, *map(_file_stem, wholes)}))
    return [
        key
        for key in ids
        if key.startswith(stems) and (key in stems or re.sub(r"-\d+$", "", key) in stems)
    ]


def id_named(name: str, entries: Mapping[str, object]) -> str:
    """The id of the record that is called just this; empty if none is. Few files are read.

    A record whose id doesn't come from its own name also goes by that id.
    """
    if name in entries:
        return name
    by_id = unread = ""
    for key in ids_from(name, entries):
        try:
            own = getattr(entries[key], "name", "")
        except Refusal:
            unread = unread or key  # It may be the one, so the caller is to meet its error.
            continue
        if own and same_name(name, own):
            return key
        if key in (slug(name), signed_slug(name)) and not (own and ids_from(own, [key])):
            by_id = key
    return by_id or unread


def file_and_name(typed: str, subfolder: Mapping[str, object]) -> tuple[str, str]:
    """The id of the file that a name means, old or new, and what a new one would be called."""
    name = proper_name(typed)
    key = id_named(name, subfolder) or fresh_id(name, subfolder)
    return key, title(key) if name == key else name
