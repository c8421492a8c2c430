"""Dice and ranges as tables print them."""

import re
from functools import lru_cache

from gmscreen.dice.notation import die_of, parse
from gmscreen.dice.odds import is_quick, ways_to_roll
from gmscreen.errors import Refusal

# The open end of `2 or less` or `10+`, until the dice are known.
OPEN = 10**9
MAX_IMPLIED_SIDES = 10_000
USUAL_SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 100)

_NUMBER = r"[-−–]?\d{1,6}"
_TO = r" ?(?:--?|[‐‑‒–—−~]|\.\.\.?|…|to) ?"
_LESS = r"(?:or|and|&) (?:less|lower|below|under|fewer)"
_MORE = r"(?:or|and|&) (?:more|higher|above|over|greater|better|up)"
_ONE = (
    rf"(?:(?:<=?|>=?|[≤≥]|up to) ?{_NUMBER}"
    rf"|{_NUMBER}(?:{_TO}{_NUMBER}| {_LESS}| {_MORE}|\+)?)"
)
RANGE = rf"{_ONE}(?:(?:, ?| or |/){_ONE}){{0,20}}"
_PART = re.compile(
    rf"(?P<sign><=?|>=?|[≤≥]|up to)? ?(?P<low>{_NUMBER})"
    rf"(?:{_TO}(?P<high>{_NUMBER})|(?P<less> {_LESS}|-$)|(?P<more> {_MORE}|\+))?"
)
_WHOLE = re.compile(rf"{RANGE}|\d{{1,6}}-")

_HANDFUL = r"\d{0,3}d(?:\d{1,6}|%)"
_AMOUNT = r"(?:\d{1,3}(?:,\d{3}){1,2}|\d{1,7})(?![\d%])"
DICE = rf"{_HANDFUL}(?:k[hl]\d)?(?: ?[-+−–×x*] ?(?:{_HANDFUL}|{_AMOUNT}(?!d\d))){{0,4}}"
_DICE_IN_WORDS = re.compile(rf"(?<![^\W_]){DICE}(?![^\W_])", re.I)
_ROLL_WORD = re.compile(r"(?:die|dice)?[ :]*(?:rolls?|range|die|dice)(?: result)?|d|%", re.I)


def ranges_in(cell: str) -> list[tuple[int, int]]:
    """Every range of a cell such as `96-00` or `13,14`. None, if it holds anything else."""
    text = re.sub(r"(?<=\d)(?:\.0|[.):%])$", "", cell.casefold()) if len(cell) < 100 else ""
    if not _WHOLE.fullmatch(text):
        return []
    found: list[tuple[int, int]] = []
    for part in _PART.finditer(text):
        low, high = _number(part["low"]), _number(part["high"] or part["low"])
        last, sign = part["high"] or part["low"], part["sign"] or ""
        if not last.strip("0") and (len(last) > 1 or low > 0):
            # Dice print 100 as 00 and 10 as 0.
            high = 10 ** len(last)
            low = low if part["high"] else high
        if part["less"] or sign in ("<", "<=", "≤", "up to"):
            low, high = -OPEN, high - (sign == "<")
        elif part["more"] or sign:
            low, high = low + (sign == ">"), OPEN
        if low > high:
            return []
        if found and found[-1][1] + 1 == low:
            low = found.pop()[0]
        found.append((low, high))
    return found


def _number(text: str) -> int:
    return int(re.sub("[−–]", "-", text))


def rollable(text: str) -> str:
    """Dice in gmscreen's usual spelling, or nothing if they can't be rolled."""
    dice = re.sub(r"[\s,]", "", text.casefold()).translate(str.maketrans("×x−–", "**--"))
    dice = re.sub(r"(?<![\w)])d", "1d", re.sub(r"d(?:%|00(?!\d))", "d100", dice))
    try:
        return "" if isinstance(parse(dice), int) else dice
    except Refusal:
        return ""


@lru_cache(maxsize=64)
def totals(dice: str) -> list[int]:
    """What the dice can come to, lowest first. Nothing, if there is too much to work out."""
    try:
        return list(ways_to_roll(dice)) if dice and is_quick(dice) else []
    except Refusal:
        return []


def dice_in(words: str) -> list[str]:
    found = (rollable(each) for each in _DICE_IN_WORDS.findall(words)[-5:])
    return [dice for dice in found if totals(dice)]


def names_dice(header: str) -> bool:
    """Whether a column's header says that it holds the rolls."""
    return len(header) < 60 and bool(_ROLL_WORD.fullmatch(header) or _DICE_IN_WORDS.search(header))


def without_dice(words: str) -> str:
    """`Rumours (d6)` and `d6 Rumours` are both called Rumours."""
    bare = re.sub(r"[(\[]roll\b[^()\[\]]*[)\]]", "", words[:300], flags=re.I)
    bare = re.sub(rf"(?:\broll:? (?:an? )?|dice: ?)?{_DICE_IN_WORDS.pattern}", "", bare, flags=re.I)
    bare = " ".join(re.sub(r"\(\s*\)|\[\s*\]", "", bare).split()).strip(" :,.-–—")
    if bare != words.strip(" :.") and (rest := re.match(r"(?:for|on) (?:an? |the )?(.+)", bare)):
        bare = rest[1][0].upper() + rest[1][1:]
    return "" if _ROLL_WORD.fullmatch(bare) else bare


def implied_dice(spans: list[tuple[int, int]]) -> str:
    """The dice that ranges suggest: 2 to 12 is 2d6, and 11 to 66 with no 17 is d66."""
    ends = {end for span in spans for end in span if abs(end) != OPEN}
    low, high = min(ends), max(ends)
    as_digits = re.fullmatch(r"([3468])\1{1,2}", str(high)) and low == int("1" * len(str(high)))
    if as_digits and ends <= set(totals(f"1d{high}")):
        return f"1d{high}"
    if 2 <= low <= 4 and high % low == 0 and high // low in USUAL_SIDES[2:]:
        return f"{low}d{high // low}"
    starts_at_one = low == 1 or (low > 1 and min(spans)[0] == -OPEN)
    return die_of(high) if starts_at_one and 1 < high <= MAX_IMPLIED_SIDES else ""
