"""The grammar of each value but attacks. A function returns None for what it can't read."""

import re
from collections.abc import Callable

from gmscreen.readers.statblocks.record import (
    UNARMOURED_ASCENDING,
    ArmourClass,
    HitDice,
    Movement,
    Saves,
)

Doubt = Callable[[str], None]


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE | re.ASCII)


_N = r"\d{1,3}(?!\d)"
_DICE = _pattern(
    rf"(?<![\w.])(?:(?P<count>\d{{0,3}})d(?P<sides>[1-9]\d{{0,2}}|%)(?!\d)|(?P<low>{_N})-(?P<high>{_N})(?!d))"
    rf"(?P<bonus> ?[-+] ?{_N}(?!d\d|%|'|/| ?(?:levels?|points?|hp)\b| per))?"
    r"(?: ?[×x] ?(?P<times>\d{1,4})(?![\dd]))?"
)
_NOTHING = _pattern(r"(-*|none|nil|n/?a|no|0|special|varies|variable|see .*)\.?")


def says_nothing(text: str) -> bool:
    return bool(_NOTHING.fullmatch(text))


def _dice_for_range(low: int, high: int) -> str | None:
    """Old modules print the least and the most: `2-8` is 2d4, and `2-7` is 1d6+1."""
    for count in (low, *range(1, min(low, 11))):
        if count and (high - low) % count == 0:
            sides = (high - low) // count + 1
            if sides in (2, 3, 4, 6, 8, 10, 12, 20, 100):
                return f"{count}d{sides}" + (f"+{low - count}" if low > count else "")
    return f"1d{high - low + 1}" + (f"{low - 1:+}" if low != 1 else "") if high > low else None


def first_dice(text: str) -> tuple[str, int, int] | None:
    """The first roll in dice notation, with where it starts and ends."""
    match = _DICE.search(text)
    if not match:
        return None
    if match["sides"]:
        dice = f"{int(match['count'] or 1)}d{match['sides'].replace('%', '100')}"
    elif ranged := _dice_for_range(int(match["low"]), int(match["high"])):
        dice = ranged
    else:
        return None
    dice += (match["bonus"] or "").replace(" ", "")
    if match["times"]:
        dice = (dice if dice.isalnum() else f"({dice})") + f"*{match['times']}"
    return dice, match.start(), match.end()


_HALF = _pattern(r"(½|1/2|0?\.5|half)|(¼|1/4|0?\.25|1/8)")
_ONLY_HP = _pattern(rf"({_N}) ?(?:hp|hit ?points?|points?)\b")
_ROLLED_HP = _pattern(rf"(?:(\d{{0,3}})d([1-9]\d?)|1-(\d)(?= ?h))(?: ?([-+]) ?({_N}))?")
_HIT_DICE = _pattern(
    rf"(?:[a-z]{{1,2}} ?|(?:level|fighter|cleric|thief|magic-user|elf|dwarf):? )?({_N})\**"
    rf"(?: ?([-+]) ?({_N})(?!d))?\**(?: ?(?:to|or) ?({_N}))?"
)
_STATED_HP = _pattern(r"\((\d{1,4})(?: ?/ ?\d+)* ?(?:hp|hit points?)\)|\(hp:? (\d{1,4})\b")
_STARS = re.compile(r"\*+")


def hit_dice(text: str, doubt: Doubt) -> HitDice | None:
    stars = len(found[0]) if (found := _STARS.search(text)) else 0
    if match := _HALF.match(text):
        return HitDice(1, sides=4 if match[1] else 2, stars=stars)
    if match := _ONLY_HP.match(text):
        return HitDice(0, int(match[1]), stars=stars)
    if match := _ROLLED_HP.match(text):
        bonus = int(match[4] + match[5]) if match[4] else 0
        return HitDice(int(match[1] or 1), bonus, int(match[2] or match[3]), stars)
    if not (match := _HIT_DICE.match(text)):
        return None
    count, rest = int(match[1]), text[match.end() :]
    bonus, up_to = int(match[2] + match[3]) if match[2] else 0, int(match[4] or 0) or None
    if -bonus > count:
        bonus, up_to = 0, -bonus
    if rest.startswith("/2") and count % 10 == 1:  # a PDF's 4½
        count, rest = count // 10, "½"
    if up_to or re.match(r" ?[-+/½.,]? ?[\d½]|\+", rest):
        doubt(f"the first is used, {count}" + (f"{bonus:+}" if bonus else ""))
    if not count:
        return HitDice(1, bonus, 4, stars, up_to)  # level 0: an ordinary person
    return HitDice(count, bonus, 8, stars, up_to)


def stated_hp(hit_dice_text: str) -> int | None:
    match = _STATED_HP.search(hit_dice_text)
    return int(match[1] or match[2]) if match else None


_ARMOUR = re.compile(rf"([-+]?{_N})\*? ?(?:([\[(/]) ?(?:AAC )?([-+]?{_N}) ?[\])]?)?")
_WORN = {"unarmo": 0, "none": 0, "leather": 2, "chain": 4, "plate": 6}


def armour_class(text: str, doubt: Doubt) -> ArmourClass | None:
    match = _ARMOUR.match(text)
    if not match:
        worn = [better for word, better in _WORN.items() if word in text.lower()]
        if len(worn) != 1 or re.search(r"\d", text):
            return None
        better_by = worn[0] + ("shield" in text.lower())
        return ArmourClass(UNARMOURED_ASCENDING + better_by, better_by)
    first, second = int(match[1]), int(match[3]) if match[3] else None
    if re.match(r" ?(?:,|/|or|to|-)? ?-?\d", text[match.end() :]):
        doubt(f"the first is used, {match[0].strip()}")
    if second is None:
        return ArmourClass(first)
    # The two scales add up to 19 where unarmoured is 9 [10], and to 20 where it is 10 [10].
    if first + second in (19, 20) and (match[2] == "[" or first < 10):
        return ArmourClass(first, (first if first > 10 else second) - UNARMOURED_ASCENDING)
    if match[2] == "[":
        doubt("its two numbers disagree, so the scale can't be told")
    elif match[2] == "/":
        doubt(f"the first is used, {first}")
    return ArmourClass(first)


_NUMBER = re.compile(r"(?<![\d.])(\d{1,3}(?:,\d{3}){1,2}|\d{1,7})(?!\d|d\d)")
_BONUS = re.compile(rf"[\[(] ?([-+] ?{_N}|0) ?[\])]")


def number(text: str) -> int | None:
    """The number that a value starts with."""
    match = _NUMBER.match(text)
    return int(match[1].replace(",", "")) if match else None


def signed(text: str) -> int | None:
    match = re.match(rf"[-+]? ?{_N}", text)
    return int(match[0].replace(" ", "")) if match else None


def bracketed_bonus(text: str) -> int | None:
    """The +2 of `17 [+2]` or `9 (+2)`."""
    match = _BONUS.search(text)
    return signed(match[1]) if match else None


def thac0_bonus(text: str) -> int | None:
    if (bonus := bracketed_bonus(text)) is not None:
        return bonus
    needed = number(text)
    return None if needed is None or needed > 25 else 19 - needed


def morale(text: str, doubt: Doubt) -> int | None:
    score = number(text)
    if score is None or not 2 <= score <= 12 or "%" in text[:4]:
        return None
    if re.match(r"\d+ ?(?:-|/|to|or| ) ?\d", text):
        doubt(f"the first is used, {score}")
    return score


def xp(text: str, doubt: Doubt) -> int | None:
    text = re.sub(r"^\d+ ?HD:? ?", "", text)
    award = number(text)
    if award is not None and re.match(r"[\d,]+ ?(?:-|/|to|or|\+|;|\.| ) ?\d", text):
        doubt(f"the first is used, {award}")
    return award


_MODES = {"fl": "fly", "sw": "swim", "bu": "burrow", "cl": "climb", "gl": "glide", "we": "web"}
_MODE = r"\b(?:fly|flying|flight|fl|swim\w*|sw|burrow\w*|climb\w*|glid\w+|webs?|unarmou?red)\b"
_FEET = r"(?:'|ft\b\.?|feet\b)"
_SPEED = _pattern(
    rf"(?:(?P<before>{_MODE})[:,]? ?)?(?P<far>\d{{1,4}})(?!\d) ?(?P<unit>{_FEET}|\")?"
    rf"(?: ?\((?P<near>\d{{1,4}}) ?{_FEET}?\))?"
    rf"(?: ?\(?(?:in )?(?P<after>{_MODE})(?!:? ?\d|(?<=red), \d))?"
)
_DISTANCES = {"close": 5, "near": 30, "double near": 60, "triple near": 90, "far": 120}
_DISTANCE = _pattern(rf"\b({'|'.join(_DISTANCES)})\b(?: \(([a-z, ]+)\))?")


def _mode(word: str | None) -> str:
    word = (word or "").lower()
    return _MODES.get(word[:2], word) if re.fullmatch(_MODE, word) else word


def movement(text: str, *, by_round: bool, by_turn: bool) -> tuple[Movement, ...] | None:
    """`120' (40')` is by the turn and by the round, unless the block is known to go `by_round`:
    then the bracket is a turning distance. A lone `120'` is by the round, unless `by_turn`.
    """
    if named := _DISTANCE.findall(text):
        return tuple(Movement(_DISTANCES[far.lower()], _mode(mode)) for far, mode in named)
    speeds: list[Movement] = []
    for match in _SPEED.finditer(text):
        feet, near = int(match["far"]), int(match["near"] or 0)
        if near and not by_round and abs(feet - 3 * near) <= near // 3:
            feet = near
        elif match["unit"] == '"' or (not match["unit"] and not by_round and feet <= 24):
            feet = feet * 10 // 3  # inches on the table, each 10 feet in a turn
        elif by_turn and not near:
            feet //= 3
        mode = _mode(match["before"] or match["after"])
        if not mode.startswith("unarmo") and all(mode != speed.mode for speed in speeds):
            speeds.append(Movement(feet, mode))
    return tuple(speeds) or None


_CLASSES = {
    "f": "fighter",
    "c": "cleric",
    "m": "magic-user",
    "mu": "magic-user",
    "magic user": "magic-user",
    "t": "thief",
    "d": "dwarf",
    "e": "elf",
    "h": "halfling",
}
_TARGETS = _pattern(r"[\[ ]*" + r"[ ,/]+".join([r"(?:[a-z] ?)?(\d\d?)"] * 5) + r"(?!\d)")
_SAVES_AS = _pattern(rf"(?:as )?(magic[- ]user|[a-z]+)?[: -]*({_N})")
_NORMAL = _pattern(r"\b(nm|nh|normal (hu)?man|0[- ]level)\b")


def saves(text: str) -> Saves | None:
    targets: tuple[int, ...] = ()
    if match := _TARGETS.match(text):
        targets, text = tuple(map(int, match.groups())), text[match.end() :].strip(" ()[]")
    elif re.fullmatch(r"\d\d?\+?( \(.*)?", text):
        return Saves((number(text) or 0,) * 5)  # one save against everything
    if _NORMAL.search(text):
        return Saves(targets, "normal man", 0)
    if match := _SAVES_AS.match(text):
        kind = (match[1] or "fighter").lower()
        return Saves(targets, _CLASSES.get(kind, kind), int(match[2]))
    return Saves(targets) if targets else None


def amount(text: str) -> str:
    """The dice or the number that a value starts with, or else nothing."""
    text = text.strip(" :")
    if (dice := first_dice(text)) and dice[1] == 0:
        return dice[0]
    return str(number(text) or "")


def appearing(text: str) -> tuple[str, str] | None:
    """How many are met, and how many in the lair or the wilds."""
    places = {
        place.lower(): amount(rest)
        for place, rest in re.findall(r"(?i)\b(wild|lair)\w*([^,;]*)", text)
    }
    bracket = amount(text.partition("(")[2])
    lair = places.get("lair") or places.get("wild") or bracket
    met = amount(text) or places.get("wild") or ""
    return (met, lair) if met or lair or text.startswith("0") else None


_MODIFIED = {"s": "str", "d": "dex", "c": "con", "i": "int", "w": "wis", "ch": "cha"}


def modifiers(text: str) -> dict[str, int]:
    found = re.findall(r"\b(ch|[sdciw]) ?([-+]?\d\d?)\b", text.lower())
    return {_MODIFIED[letter]: int(bonus) for letter, bonus in found}
