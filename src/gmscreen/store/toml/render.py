"""Spells new keys and values: one fact a line, and small entries inline."""

import re
from collections.abc import Mapping
from typing import Any

from gmscreen.model.record import KeyPath

Table = dict[str, Any]

_WIDEST_INLINE = 88
_BARE = re.compile(r"[A-Za-z0-9_-]+")
_ESCAPED = re.compile(r'["\\\x00-\x09\x0b-\x1f\x7f]')


def spell_key(path: KeyPath) -> str:
    return ".".join(key if _BARE.fullmatch(key) else spell_value(key) for key in path)


def spell_value(value: object, *, multiline: bool = False) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(
            f"{spell_key((key,))} = {spell_value(each)}" for key, each in value.items()
        )
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(spell_value, value))}]"
    if isinstance(value, int):
        return str(value).lower()
    if isinstance(value, str) and not _ESCAPED.search(value):
        if "\n" not in value:
            return f'"{value}"'
        if multiline:
            return f'"""\n{value}"""'
    # Imported late, and slow: most text needs no escapes.
    import tomlkit

    if isinstance(value, str) and multiline and "\n" in value and "\r" not in value:
        return '"""\n' + tomlkit.string("x" + value, multiline=True).as_string()[4:]
    # TOML 1.1's \e would shut out editors and tools that only know 1.0.
    spelled = tomlkit.item(value).as_string()
    return re.sub(r"\\.", lambda escape: escape[0].replace("\\e", "\\u001b"), spelled)


def spell_pair(path: KeyPath, value: object) -> str:
    return f"{spell_key(path)} = {spell_value(value, multiline=True)}\n"


def wants_section(path: KeyPath, value: object) -> bool:
    """Top-level tables get a header, and so do their entries if too big for one line."""
    if not isinstance(value, dict) or len(path) > 2:
        return False
    nested = any(isinstance(each, dict) for each in value.values())
    return len(path) == 1 or nested or len(spell_pair(path[-1:], value)) > _WIDEST_INLINE


def spell_table(path: KeyPath, table: Mapping[str, Any]) -> str:
    """A table's lines under its header, each section with a blank line above it."""
    sections = {key: each for key, each in table.items() if wants_section((*path, key), each)}
    pairs = "".join(spell_pair((key,), each) for key, each in table.items() if key not in sections)
    header = f"\n[{spell_key(path)}]\n" if path and (pairs or not sections) else ""
    return (
        header + pairs + "".join(spell_table((*path, key), each) for key, each in sections.items())
    )
