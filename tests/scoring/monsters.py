"""One bestiary against its key."""

import re

from msgspec import Struct

from gmscreen.readers.statblocks.record import StatBlock
from gmscreen.readers.statblocks.text import read
from scoring.keys import Answer

MAIN = "hit dice", "armour class", "first damage", "morale"
# How a remark names the value that each number comes from.
_REMARKED_AS = {
    "first damage": ("attacks", "damage"),
    "first count": ("attacks",),
    "better than unarmoured": ("armour class",),
    "attack bonus": ("THAC0", "hit dice"),
    "speed": ("movement",),
    "xp": ("XP",),
    "saves": ("saves", "hit dice"),
}


class Score(Struct):
    monsters: int = 0
    right: int = 0
    reported: list[str] = []
    unreported: list[str] = []
    missing: list[str] = []
    extra: list[str] = []


def numbers_of(block: StatBlock) -> dict[str, object]:
    dice, armour = block.hit_dice, block.armour_class
    return {
        "hit dice": dice and (dice.count, dice.sides if dice.count else 0, dice.bonus),
        "armour class": armour and armour.number,
        "first damage": next((attack.damage for attack in block.attacks if attack.damage), ""),
        "morale": block.morale,
        "xp": block.xp,
        "better than unarmoured": armour and armour.better_by,
        "attack bonus": block.attack_bonus,
        "first count": block.attacks[0].count if block.attacks else None,
        "speed": block.movement[0].feet if block.movement else None,
        "saves": block.saves.targets if block.saves else None,
    }


def _words(name: str) -> tuple[str, ...]:
    return tuple(sorted(re.findall(r"\w+", name.lower())))


def _in_range(block: StatBlock, answer: Answer) -> bool:
    """A key has an entry for each size in `3 to 7`, which is read as one monster and reported."""
    dice, wanted = block.hit_dice, answer.numbers["hit dice"]
    assert isinstance(wanted, tuple)
    named = set(_words(block.name)) <= set(_words(answer.name))
    return bool(named and dice and dice.up_to and dice.count <= wanted[0] <= dice.up_to)


def score(text: str, answers: list[Answer]) -> Score:
    reading = read(text)
    blocks = [found.thing for found in reading.found]
    unused, result = set(range(len(blocks))), Score(len(answers))
    for answer in answers:
        places = [p for p in sorted(unused) if _words(blocks[p].name) == _words(answer.name)]
        places = places or [p for p, block in enumerate(blocks) if _in_range(block, answer)]
        if not places:
            result.missing.append(answer.name)
            continue
        place = min(
            places, key=lambda p: numbers_of(blocks[p])["hit dice"] != answer.numbers["hit dice"]
        )
        unused.discard(place)
        block, numbers = blocks[place], numbers_of(blocks[place])
        wrong = [what for what, wanted in answer.numbers.items() if numbers[what] != wanted]
        ranged = {"hit dice"} if _in_range(block, answer) else set()
        result.right += not set(wrong) & set(MAIN) - ranged
        for what in wrong:
            starts = tuple(f"{block.name}, {label} " for label in _REMARKED_AS.get(what, (what,)))
            told = any(remark.why.startswith(starts) for remark in reading.remarks)
            line = (
                f"{answer.name}: {what} is {numbers[what]}, and the key has {answer.numbers[what]}"
            )
            (result.reported if told else result.unreported).append(line)
    result.extra = [blocks[place].name for place in sorted(unused)]
    return result
