"""Answer keys for bestiaries. They are read without the readers' grammar, which is on trial."""

import json
import re
from pathlib import Path
from typing import Any

from msgspec import Struct

Dice = tuple[int, int, int]


class Answer(Struct, frozen=True):
    """`numbers` has what the key gives, by the names in `monsters.numbers_of`."""

    name: str
    numbers: dict[str, object]


def _first(pattern: str, text: object) -> int | None:
    match = re.match(pattern, str(text).strip().replace(",", ""))
    return int(match[0]) if match else None


def _dice(count: int, sides: int, bonus: int) -> Dice:
    return count, sides if count else 0, bonus


def _first_damage(text: str) -> str:
    dice = re.search(r"\d+d\d+(?: ?[-+] ?\d+(?![\dd]))?|^\d+(?= point| hp|$| \+)", text)
    return dice[0].replace(" ", "") if dice else ""


def _printed(entry: dict[str, Any]) -> Answer:
    """A key that has each value as it is printed, and the hit dice as three numbers."""
    return Answer(
        entry["name"],
        {
            "hit dice": _dice(*entry["hitdiceroll"]),
            "armour class": _first(r"-?\d+", entry["armorclass"]),
            "first damage": _first_damage(entry["damage"]),
            "morale": _first(r"\d+", entry["morale"]),
            "xp": _first(r"\d+", entry["xp"]),
        },
    )


def _parsed(entry: dict[str, Any]) -> Answer:
    """A key whose values are numbers already."""
    dice = entry["hit_dice"]
    attacks = [attack for routine in entry["attacks"] for attack in routine["attacks"]]
    damages = [
        attack["damage"] or attack["fixed_damage"] or next(iter(attack["fixed_damage_options"]), "")
        for attack in attacks
    ]
    ascending = entry["ac_ascending"]
    saves = entry["saves"]["values"]
    return Answer(
        entry["name"],
        {
            "hit dice": _dice(dice["count"], dice["die"], dice["fixed_hp"] or dice["modifier"]),
            "armour class": entry["ac"],
            "first damage": str(next(filter(None, damages), "")).replace("×", "*").replace(" ", ""),
            "morale": entry["morale"],
            "xp": entry["xp"],
            "better than unarmoured": None if ascending is None else ascending - 10,
            "attack bonus": entry["attack_bonus"],
            "first count": attacks[0]["count"] if attacks else None,
            "speed": entry["movement"][0]["encounter_rate_feet"] if entry["movement"] else None,
            "saves": tuple(saves[s] for s in ("death", "wands", "paralysis", "breath", "spells")),
        },
    )


def answers_in(path: Path) -> list[Answer]:
    # One published key ends its list with a comma.
    data = json.loads(re.sub(r",\s*\]\s*$", "]", path.read_text(encoding="utf-8-sig")))
    entries = data["monsters"] if isinstance(data, dict) else data
    return [_printed(entry) if "hitdiceroll" in entry else _parsed(entry) for entry in entries]
