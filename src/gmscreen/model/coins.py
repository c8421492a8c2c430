"""Sums of coin: kept exact, read from text such as `3gp 5cp`, and spelt that way."""

import re
from collections.abc import Callable, Mapping
from fractions import Fraction

from gmscreen.dice.notation import handfuls, parse
from gmscreen.dice.rolling import Dice
from gmscreen.errors import Refusal
from gmscreen.model.record import Coin
from gmscreen.patterns import lazy_pattern
from gmscreen.words import MAX_NUMBER, MAX_TEXT, clip, listing

# With MAX_NUMBER that makes 15 digits, all of which a float keeps.
PLACES = 3
HOW_TO_NAME_COINS = "Name the coins first, as in `setting coins gp=10,sp=1,cp=0.1`."

# Each denomination's worth in the standard coin.
Coins = Mapping[str, Coin]

_NUMBER = lazy_pattern(r"(?:\d{1,3}(?:,\d{3}){1,4}|\d{1,13})(?:\.\d{1,9})?|\.\d{1,9}")
_JOINT = lazy_pattern(r"\s*(?:,\s*)?(?:and\b|&)?\s*([-+]?)\s*")


def exact(amount: Coin | Fraction) -> Coin:
    """Every sum of coin goes through this, so that none drifts and a whole one is an int."""
    if isinstance(amount, int):
        return amount
    rounded = round(Fraction(amount), PLACES)
    return int(rounded) if rounded.denominator == 1 else float(rounded)


def fraction(amount: Coin) -> Fraction:
    return round(Fraction(amount), PLACES)


def smallest(coins: Coins) -> Fraction:
    return min([Fraction(1), *(fraction(worth) for worth in coins.values() if worth)])


def rounded_down(coins: Coins, amount: Fraction) -> Coin:
    """To what can be paid in whole coins."""
    return exact(amount // smallest(coins) * smallest(coins))


def read(coins: Coins, text: str, roll: Callable[[str], int] | None = None) -> Coin:
    """A leading minus is for the whole sum. Dice are taken only if there is a `roll`."""
    typed = text.strip().casefold().replace("−", "-")
    if not typed or len(typed) > MAX_TEXT:
        raise _unreadable(coins, text)
    terms, total = _terms(coins, typed), Fraction(0)
    negative = len(terms) > 1 and typed.startswith("-")
    for at, (term, worth) in enumerate(terms):
        joint = _JOINT.match(term)
        assert joint
        sign, bare = -1 if joint[1] == "-" else 1, term[joint.end() :].strip()
        if _NUMBER.fullmatch(bare):
            count = sign * Fraction(bare.replace(",", ""))
        else:
            count = Fraction(_rolled(coins, text, joint[1].strip("+") + bare, roll))
        total += count * fraction(worth) * (-1 if negative and at and not joint[1] else 1)
    if abs(total) > MAX_NUMBER or total != round(total, PLACES):
        limits = f"12 digits, and {PLACES} more after the point"
        raise Refusal(f"A sum of coin has at most {limits}. Change '{clip(text)}'.", about=text)
    return exact(total)


def _terms(coins: Coins, typed: str) -> list[tuple[str, Coin]]:
    """Each count as it was typed, with the worth of the coin that follows it."""
    worths = {"coin": 1, **coins}
    names = sorted(worths, key=len, reverse=True)
    # Pence are `d`, and so are dice.
    spelt = (re.escape(n).replace(r"\-", "[- ]") + r"(?![\d%])" * (n in ("d", "x")) for n in names)
    pieces = re.split(rf"(?<![^\W\d])({'|'.join(spelt)})s?(?![^\W\d])(?:\.(?!\d))?", typed)
    named = zip(pieces[::2], pieces[1::2], strict=False)
    terms = [(count, worths[name.replace(" ", "-")]) for count, name in named]
    return [*terms, (pieces[-1], 1)] if pieces[-1].strip() else terms


def _rolled(coins: Coins, text: str, dice: str, roll: Callable[[str], int] | None) -> int:
    try:
        thrown = bool(list(handfuls(parse(dice))))
    except Refusal:
        if re.search(r"\d*d\d", dice) and not re.search(r"[a-z]{2}\s*$", dice):
            raise
        raise _unreadable(coins, text) from None
    if thrown and not roll:
        raise Refusal(f"'{clip(text)}' must be a fixed sum. Leave out the dice.", about=text)
    return roll(dice) if roll else Dice().roll(dice).total


def _unreadable(coins: Coins, text: str) -> Refusal:
    cure = "Give a number, such as 35."
    if coins:
        cure = f"Give a number, or a count of {listing(coins, 'or')}, such as 3{next(iter(coins))}."
    elif re.search(r"\d\s*[^\W\d]{2}", text):
        cure = f"Give a number. For denominations: {HOW_TO_NAME_COINS}"
    return Refusal(f"Can't read '{clip(text)}' as a sum of coin. {cure}", about=text)


def spelt(coins: Coins, amount: Coin) -> str:
    """In the largest coins that make it up; with no denominations, as a bare number."""
    largest_first = sorted(((fraction(w), name) for name, w in coins.items() if w), reverse=True)
    left, counts = abs(fraction(amount)), []
    for worth, name in largest_first:
        count, left = divmod(left, worth)
        counts += [f"{count:,}{_after_count(name)}"] if count else []
    if not largest_first:
        return f"{exact(amount):,}"
    standard = next((_after_count(name) for worth, name in largest_first if worth == 1), " coin")
    if left:
        # No coin is small enough for the rest.
        return f"{exact(amount):,}{standard}"
    return "-" * (amount < 0) + " ".join(counts) if counts else f"0{standard}"


def _after_count(name: str) -> str:
    return f" {name}" if len(name) > 2 else name
