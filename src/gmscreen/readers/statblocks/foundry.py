"""A Foundry actor as labels and values. Its game's keys are read by what they mean."""

import re
from html import unescape
from typing import Any

from gmscreen.readers.statblocks.labels import Field, field_for
from gmscreen.readers.statblocks.record import Trait
from gmscreen.words import slug

# Keys that only group others.
_GROUPS = ("attributes", "details", "abilities", "stats")
_SAVES = ("death", "wand", "paralysis", "breath", "spell")
_PROSE = ("biography", "description", "notes")
_LINK = re.compile(r"@\w+\[[^\[\]]*+\](?:\{([^{}]*+)\})?")
_BREAK = re.compile(r"(?i)<(?:/p|br|/li|/tr|/h\d|/div)\b[^<>]*+>")


def is_actor(entry: dict[str, Any]) -> bool:
    return bool(_system(entry)) and "name" in entry


def prose_of(html: object) -> str:
    text = _LINK.sub(lambda link: link[1] or "", " ".join(_text(html).split()))
    text = unescape(
        re.sub(r"</?[a-zA-Z][^<>]*+>", "", _BREAK.sub("\n", text).replace("</td>", " "))
    )
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))


def _system(entry: object) -> dict[str, Any]:
    """Before version 10 it was called `data`."""
    return _table(_table(entry).get("system")) or _table(_table(entry).get("data"))


def _table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _text(value: object, *keys: str) -> str:
    """A value, which may be wrapped as `{value: 7}`, or the first of some keys that has one."""
    if isinstance(value, dict):
        return next(filter(None, (_text(value.get(key)) for key in keys or ("value",))), "")
    return "" if value is None or isinstance(value, bool | list) else str(value).strip()


def _signed(number: str) -> str:
    return "" if number in ("", "0") else number if number[0] in "+-" else f"+{number}"


def _flattened(actor: dict[str, Any]) -> dict[str, Any]:
    system = _system(actor)
    return system | {
        key: each for group in _GROUPS for key, each in _table(system.get(group)).items()
    }


def fields_of(actor: dict[str, Any]) -> dict[str, str]:
    """The rest of an actor is for Foundry's own use, so no key is reported as unknown."""
    fields: dict[str, str] = {}
    for key, value in _flattened(actor).items():
        if (field := field_for(key)) and field not in (Field.NAME, Field.LORE):
            fields |= {label: text for label, text in _stat(field, value).items() if text}
    if attacks := _attacks(actor):
        fields["Attacks"] = attacks
    return fields


def _stat(field: Field, value: Any) -> dict[str, str]:
    parts, label = _table(value), field[0].upper() + field[1:]
    match field:
        case Field.HP:
            # `hd` is a formula to roll, so a bare number is hit points.
            dice = _text(parts.get("hd"))
            dice = f"{dice} hp" if dice.isdecimal() else dice
            return {"Hit dice": dice, label: _text(value, "max", "value").lstrip("0")}
        case Field.HIT_DICE if "number" in parts:
            count, die = _text(parts["number"]), _text(parts.get("size")) or "d8"
            return {label: f"{count}{die}{_signed(_text(parts.get('mod')))}"}
        case Field.THAC0 if _text(parts.get("bba")):
            return {label: f"{_text(value)} [{_signed(_text(parts['bba'])) or '+0'}]"}
        case Field.SAVES if parts:
            by_kind = {key.removesuffix("s"): _text(each) for key, each in parts.items()}
            targets = [by_kind.get(kind.removesuffix("s")) for kind in _SAVES]
            return {label: "D{} W{} P{} B{} S{}".format(*targets)} if all(targets) else {}
        case Field.MOVEMENT if _text(parts.get("base")):
            base, by_round = _text(parts["base"]), _text(parts.get("encounter"))
            walking = f"{base}' ({by_round or _third(base)}')"
            other = re.sub(r"\b(\d{1,4})\b['’′]?(?!['’′]?\s*[()])", _both_rates, _text(value))
            return {label: " / ".join(filter(None, [walking, other]))}
        case Field.APPEARING if "d" in parts:
            dungeon, wild = _text(parts["d"]) or "0", _text(parts.get("w")) or "0"
            return {label: "" if dungeon == wild == "0" else f"{dungeon} ({wild})"}
        case Field.TREASURE:
            return {label: prose_of(_text(value, "type", "value", "table"))}
        case Field.XP | Field.SPECIAL if _text(value) == "0":
            return {}  # Left for Foundry to work out.
    return {label: _text(value, "max", "value")}


def _third(feet: str) -> str:
    return str(int(feet) // 3) if re.fullmatch(r"[0-9]{1,4}", feet) else feet


def _both_rates(by_turn: re.Match[str]) -> str:
    return f"{by_turn[1]}' ({_third(by_turn[1])}')"


def _items(actor: dict[str, Any]) -> list[tuple[str, bool, dict[str, Any]]]:
    """Each one's name, whether it is an attack, and its numbers."""
    items = actor.get("items")
    return [
        (name, slug(_text(item.get("type"))) in ("weapon", "attack", "npc-attack"), _system(item))
        for item in (items if isinstance(items, list) else ())
        if (name := _text(_table(item).get("name")))
    ]


def _attacks(actor: dict[str, Any]) -> str:
    """Weapons of one `pattern` are used together. With no patterns, all are."""
    items = _items(actor)
    causes = {_text(of.get("save")): name for name, attack, of in reversed(items) if not attack}
    choices: dict[str, list[str]] = {}
    for name, _, of in (item for item in items if item[1]):
        count = _text(_table(of.get("counter")), "max") or _text(_table(of.get("attack")), "num")
        bonus = _text(of, "bonusAb") or _text(_table(of.get("bonuses")), "attackBonus")
        damage = _text(of, "damage", "damageFormula")
        damage += _signed(_text(of.get("bonus"))) if damage else ""
        save = _text(of.get("save"))
        effects = " + ".join(filter(None, [damage, save and causes.get(save, f"save vs {save}")]))
        words = re.sub(r"[^\w' -]+|\b(?:or|and)\b", " ", name).lower().split()
        if count.strip("0") or not words[:1] or not words[0].isdecimal():
            words[:0] = [count.lstrip("0") or "1", "×"]
        attack = " ".join(filter(None, [*words, _signed(bonus), effects and f"({effects})"]))
        pattern = _text(of.get("pattern"))
        choices.setdefault(name if pattern == "transparent" else pattern, []).append(attack)
    groups = [(", ".join(each), len(each) > 1 and len(choices) > 1) for each in choices.values()]
    return " or ".join(f"[{text}]" if bracketed else text for text, bracketed in groups)


def traits_of(actor: dict[str, Any]) -> list[Trait]:
    named = ((name, of) for name, attack, of in _items(actor) if not attack)
    return [Trait(name, prose_of(of.get("description"))) for name, of in named]


def story_of(actor: dict[str, Any]) -> str:
    keys = _flattened(actor)
    return "\n".join(filter(None, (prose_of(keys.get(key)) for key in _PROSE)))
