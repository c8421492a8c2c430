"""Stat blocks in JSON or YAML: Obsidian's `statblock`, Foundry's actors and plain lists."""

import re
from collections.abc import Iterator
from typing import Any

from gmscreen.readers import data
from gmscreen.readers.reading import Found, Reading, Remark
from gmscreen.readers.statblocks import foundry
from gmscreen.readers.statblocks.fields import Stat, from_stats
from gmscreen.readers.statblocks.labels import Field, field_for, is_a_monster
from gmscreen.readers.statblocks.markup import plain
from gmscreen.readers.statblocks.record import StatBlock, Trait
from gmscreen.words import clip, snake

_FENCE = re.compile(r"^[ \t>]*+(?:```++|~~~++)[ \t]*+(\w*+)[ \t]*+\r?$", re.M)
_OPENING = re.compile(r"(?:```|~~~)[ \t]*+statblock\b", re.I)
_FRONT_MATTER = re.compile(r"\ufeff?---[ \t\r]*+\n(.*?\n)---[ \t\r]*+(?:\n|\Z)", re.S)
_NAME_KEY = re.compile(r"^name[ \t]*+:", re.I | re.M)
_SAVES = "D{} W{} P{} B{} S{}"
# What an entry may hold that is no statistic, and is kept in its text without a remark.
_PROSE = frozenset({"description", "desc", "notes", "text", "flavor", "flavour"})
_POWERS = frozenset({"traits", "abilities", "special", "specials", "special_abilities", "features"})
_IGNORED = re.compile(
    r"_?id|slug|url|page|source|layout|image|img|(sub)?type|tags|aliases|stats|modifier|columns"
    r"|dice|bestiary|statblock|cssclass(es)?|obsidian.*|roll_.*|force.*|actions"
)


def recognise(text: str) -> bool:
    try:
        return bool(_OPENING.search(text)) or any(_is_monster(e.thing) for e in _whole_file(text))
    except data.BadData:
        return False


def read(text: str) -> Reading[StatBlock]:
    reading: Reading[StatBlock] = Reading()
    lines = text.split("\n")
    fences = list(_fences(text)) if _OPENING.search(text) and not data.is_json(text) else []
    for line, source, after in fences:
        try:
            for entry in data.entries(source):
                _take(reading, lines, Found(line, entry.thing), after, source)
        except data.BadData as bad:
            reading.remarks.append(Remark(line + bad.line, str(bad), skipped=True))
    if not fences:
        front = _FRONT_MATTER.match(text)
        entries = _whole_file(text)
        for entry in entries:
            after = text[front.end() :] if front and len(entries) == 1 else ""
            _take(reading, lines, entry, after)
    return reading


def _fences(text: str) -> Iterator[tuple[int, str, str]]:
    """Each one's line, its YAML, and the prose that follows it, up to the next monster's."""
    marks = list(_FENCE.finditer(text))
    line, counted = 1, 0
    for place, mark in enumerate(marks):
        if mark[1].lower() == "statblock":
            line, counted = line + text.count("\n", counted, mark.start()), mark.start()
            closing, following, *_ = [*marks[place + 1 : place + 3], None, None]
            source = text[mark.end() + 1 : closing.start() if closing else None]
            if ">" in mark[0]:
                source = re.sub(r"(?m)^(?:[ \t]*+>)++ ?", "", source)
            after = (
                text[closing.end() : following.start() if following else None] if closing else ""
            )
            after = re.split(r"(?m)^#", after)[0] if following else after
            yield line, source.replace("\xa0", " ").expandtabs(2), after


def _whole_file(text: str) -> list[Found[Any]]:
    if not (data.is_json(text) or data.may_be_yaml(text)):
        return []
    front = _FRONT_MATTER.match(text)
    try:
        entries = data.entries(text)
    except data.BadData:
        if not front:
            raise
        entries = []
    if front and not all(isinstance(each.thing, dict) for each in entries or [Found(1, None)]):
        # A note, whose statistics are its front matter.
        return data.entries(front[1])
    if not data.is_json(text) and len(_NAME_KEY.findall(text)) > len(entries):
        return []  # Labelled lines, of which YAML would keep only the last monster's.
    return [inner for each in entries for inner in _unwrapped(text, each)]


def _unwrapped(text: str, entry: Found[Any]) -> Iterator[Found[Any]]:
    """`{"monsters": [...]}` or `{"Fen Hag": {...}}`. Each line is that of the monster's name."""
    held: list[Any] = []
    if isinstance(entry.thing, dict) and not _is_monster(entry.thing):
        for key, value in entry.thing.items():
            if isinstance(value, dict) and _is_monster(value):
                held.append(value if _name(value) else {"name": key, **value})
            elif isinstance(value, list) and any(map(_is_monster, value)):
                held += value
    if not held:
        yield entry
    line, at = 1, 0
    for each in held:
        # Only nearby, so that names that are spelled with escapes can't make this slow.
        if (place := text.find(_name(each), at, at + 100_000)) >= 0:
            line, at = line + text.count("\n", at, place), place + 1
        yield Found(max(line, entry.line), each)


def _name(entry: object) -> str:
    keys = entry.items() if isinstance(entry, dict) else ()
    names = (value for key, value in keys if field_for(key) is Field.NAME or key == "title")
    return next((str(name).strip() for name in names if isinstance(name, str | int)), "")


def _is_monster(entry: object) -> bool:
    if not isinstance(entry, dict):
        return False
    labels = foundry.fields_of(entry) if foundry.is_actor(entry) else _statistics(entry)
    return is_a_monster(set(filter(None, map(field_for, labels))))


def _statistics(entry: dict[str, Any]) -> dict[str, Any]:
    inner = entry.get("stats")
    return {**inner, **entry} if isinstance(inner, dict) else entry


def _take(
    reading: Reading[StatBlock], lines: list[str], found: Found[Any], after: str, source: str = ""
) -> None:
    line, entry, name = found.line, found.thing, _name(found.thing)
    if not (name and _is_monster(entry)) or entry.get("type") == "character":
        why = f"{clip(name) or 'This entry'} is no monster with hit dice and other statistics."
        why = "This entry has no name. Give it one." if not name and _is_monster(entry) else why
        reading.remarks.append(Remark(line, why, skipped=True))
        return
    if foundry.is_actor(entry):
        fields, traits = foundry.fields_of(entry), foundry.traits_of(entry)
        story = foundry.story_of(entry)
    else:
        fields, traits, story = _plain_entry(entry)
    said = [f"{label}: {value}" for label, value in fields.items()]
    said += [f"{each.name}: {each.text}".removesuffix(": ") for each in traits]
    parts = [source] if source else ["\n".join([name, *said]), story]
    text = "\n\n".join(filter(None, map(str.strip, [*parts, after])))
    stats = [
        Stat(
            field_for(label),
            label,
            plain(value),
            _line_of(label, lines, line) if label in entry else line,
        )
        for label, value in fields.items()
    ]
    block, remarks = from_stats(plain(name), stats, line, text, traits)
    reading.found.append(Found(line, block))
    reading.remarks.extend(remarks)
    reading.remarks.extend(Remark(line, why) for why in _doubts(entry, block))


def _line_of(key: str, lines: list[str], start: int) -> int:
    """Where a key of the entry at `start` stands, if that is nearby."""
    for number, line in enumerate(lines[start - 1 : start + 100], start):
        if len(line) > 2000:
            break
        if f'"{key}"' in line or line.lstrip("->\t ").startswith(f"{key}:"):
            return number
    return start


def _doubts(entry: dict[str, Any], block: StatBlock) -> Iterator[str]:
    armour, dice = block.armour_class, block.hit_dice
    if foundry.is_actor(entry) and block.attack_bonus == 0 and dice and dice.count > 2:
        yield f"{block.name} has +0 to hit at {dice.count} hit dice: it may not be filled in."
    if entry.get("layout") == "BFRPG" and armour and armour.better_by is not None:
        yield f"{block.name}'s AC is read as from 9 [10], but Basic Fantasy's unarmoured is 11."


def _plain_entry(entry: dict[str, Any]) -> tuple[dict[str, str], list[Trait], str]:
    fields: dict[str, str] = {}
    traits: list[Trait] = []
    story: list[str] = []
    for label, value in _statistics(entry).items():
        field, key = field_for(label), snake(label)
        if value in (None, "", [], {}) or field is Field.NAME or key == "title":
            continue
        if key in _PROSE:
            story.append(foundry.prose_of(_spelled(value)))
        elif key in _POWERS and isinstance(value, list | dict):
            traits += _traits(value)
        elif field is Field.SAVES and (targets := _five_saves(value)):
            fields[label] = _SAVES.format(*targets)
        elif field is Field.ATTACKS:
            fields[label] = _attacks(value)
        elif field or not _IGNORED.fullmatch(key):
            fields[label] = _spelled(value)
    if not {Field.ATTACKS, Field.DAMAGE} & set(map(field_for, fields)) and entry.get("actions"):
        fields["attacks"] = _attacks(entry["actions"])
    return fields, traits, "\n".join(story)


def _spelled(value: object) -> str:
    """As a book would print it."""
    if isinstance(value, dict):
        if "value" in value:
            return _spelled(value["value"])
        if {"descending", "ascending"} <= value.keys():
            return f"{_spelled(value['descending'])} [{_spelled(value['ascending'])}]"
        return ", ".join(f"{key} {_spelled(each)}" for key, each in value.items())
    if isinstance(value, list):
        return ", ".join(map(_spelled, value))
    if isinstance(value, float):
        return "1/2" if value == 0.5 else f"{value:g}"
    return "" if value is None else str(value)


def _five_saves(value: object) -> list[str]:
    targets = list(value.values()) if isinstance(value, dict) else value
    if isinstance(value, dict):
        by_initial = {key[:1].lower(): each for key, each in value.items()}
        targets = [by_initial[initial] for initial in "dwpbs" if initial in by_initial]
    spelled = list(map(_spelled, targets)) if isinstance(targets, list) else []
    return spelled if len(spelled) == 5 and all(map(str.isdecimal, spelled)) else []


def _first(entry: dict[str, Any], *keys: str) -> str:
    known = {snake(key): value for key, value in entry.items()}
    return next(filter(None, (_spelled(known.get(key)) for key in keys)), "")


def _attacks(value: object) -> str:
    return ", ".join(map(_attack, value if isinstance(value, list) else [value]))


def _attack(attack: object) -> str:
    if not isinstance(attack, dict) or not _name(attack):
        return _spelled(attack)
    count = _first(attack, "count", "number", "num", "times", "quantity")
    bonus = _first(attack, "bonus", "to_hit", "attack_bonus")
    damage = _first(attack, "damage", "dmg", "damage_dice", "desc", "description")
    damage = re.sub(r"(?i)^d20 to hit,? ?", "", damage)
    effects = " + ".join(filter(None, [damage, _first(attack, "effect", "special")]))
    bonus = f"+{bonus}" if bonus.isdecimal() else bonus
    words = [count and f"{count} ×", _name(attack), bonus, effects and f"({effects})"]
    return " ".join(filter(None, words))


def _traits(listed: list[Any] | dict[str, Any]) -> Iterator[Trait]:
    for each in listed if isinstance(listed, list) else [listed]:
        if isinstance(each, dict) and _name(each):
            yield Trait(_name(each), foundry.prose_of(_first(each, *sorted(_PROSE))))
        elif isinstance(each, dict):
            yield from (Trait(name, _spelled(text)) for name, text in each.items())
        elif text := _spelled(each):
            name, _, rest = text.partition(":")
            yield Trait(clip(name.strip()), rest.strip() or text)
