"""Coin, valuables and dice in prose, as entries that the spoils and the roller can read."""

import re
from collections.abc import Container, Iterable, Iterator

from gmscreen.dice.notation import parse
from gmscreen.errors import Refusal
from gmscreen.readers.pages.counts import COUNT, count_of
from gmscreen.words import slug
from gmscreen.words.english import singular

_DICE = (
    r"\d{0,3}d(?:\d{1,4}|%)(?:k[hl]?\d)?(?: ?[-+−] ?\d{1,4}(?![\d,]*d\d)|\+\d{0,2}d\d{1,3})?"
    r"(?: ?[x×*] ?\d{1,5}(?:,\d{3})?)?"
)
_ROLL = re.compile(rf"(?<![\w#/-]){_DICE}(?![\d%])(?=\W|$|[cegps]p\b)", re.I)
_AMOUNT = (
    rf"(?<![\w.])(?<!\d,)(?P<amount>{_DICE}|\d{{1,3}}(?:,\d{{3}}){{1,3}}|\d{{1,9}}(?:\.\d\d?)?)"
)
_METAL = (
    r"[cegps]\.?p\b|(?:copper|silver|electrum|gold|platinum)"
    r"(?: (?:piece|coin)s?\b|(?= ?(?:[.,;:)]|$|(?:and|in|each|is|are|lies?)\b)))|coins?\b"
)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s(?=[A-Z])|\n[ \t>]*(?:[-*+] |\n)|\|")
_PRICE = re.compile(
    r"\b(?:paid|sold|bought|lent|bounty|(?:pay|cost|charge|sell|buy|offer|reward|bribe|fee|toll|owe"
    r"|demand|ransom|give|price|fare|wage|rent|hire|tax|debt|lend|wager|bet|promise)s?"
    r"|fined?(?= of| \d|$| $))\b|\b(?:for|asks?|wants?) (?:only |just )?$",
    re.I,
)
_RATE = re.compile(
    r" ?(?:/ ?\w|(?:per|each way|reward|bounty|bribe|fee|fare|toll|fine|tax|debt|buys|to (?:cross"
    r"|enter|hire)|(?:an?|each|the|for (?:an?|the)) (?:night|day|week|month|year|hour|head|mile"
    r"|person|mug|pint|meal|bed|trip))\b)",
    re.I,
)
_PRICE_LIST = re.compile(r"^.*\| *(?:price|cost|fee|wage)s?\b.*(?:\n.*\|.*)*", re.I | re.M)
_WORTH = re.compile(
    r"(?:,? ?\(?(?:(?:which|that) )?(?:(?:is|are) )?(?P<each>each )?(?:worth|valued? at|value:?)"
    r"(?: (?:about|up to|some|a total of))? | \()$",
    re.I,
)
_EACH = re.compile(r" ?(?:each|apiece|ea\b)", re.I)
_STARTS_A_THING = re.compile(rf"\b(?:(?P<count>{COUNT})|the|some|his|her|its|their)\s", re.I)
_TRAILER = re.compile(
    r" (?:on|in|under|with|for|that|which|is|are|lies?|sits?|rests?|hangs?"
    r"|[a-z]{3,}(?:ed|ing)(?= (?:with|in|on|by|to)\b))\b.*|(?<=s),.*|[(—].*"
)
_STORE = r"(?:chest|coffer|strongbox|casket|hoard|cache|stash|treasure|loot)s?"
_STORED = re.compile(
    rf"\b{_STORE}(?: (?:contains?|holds?|includes?)|:) $"
    rf"|\bin(?:side)? (?:\w+ ){{1,3}}{_STORE} (?:is|are|lies?) $",
    re.I,
)
_OPENS_A_LIST = re.compile(
    r"(?:\b(?:contains?|holds?|includes?|hides?|conceals?|guards?|finds?|is|are|lies?)|:) ", re.I
)
_NEXT_IN_LIST = re.compile(r"[,;] (?:and )?| and ")
_LISTED = re.compile(
    rf"(?P<count>{COUNT}) (?P<name>(?:silver(?:ed)? |\+\d )?(?P<kind>[^\d+]+?)(?: \+\d)?)", re.I
)
_LONGEST_LIST = 400
_LOOK_BACK = 160
_NEXT_PRICE = 4


def dice_in(prose: str) -> tuple[str, ...]:
    found = (
        re.sub(r"[ ,]", "", dice).casefold().replace("×", "x").replace("−", "-")
        for dice in _ROLL.findall(prose)
    )
    return tuple(dice for dice in dict.fromkeys(found) if _can_be_rolled(dice))


def _can_be_rolled(dice: str) -> bool:
    try:
        parse(dice)
    except Refusal:
        return False
    return True


def treasure_in(
    prose: str, coins: Iterable[str] = (), bearers: str = "1", items: Container[str] = ()
) -> Iterator[str]:
    """`coins` are the campaign's own names for them. `Each has 1d6 sp` counts for all `bearers`.

    `items` are the slugs of the names of the campaign's gear.
    """
    own = "".join(rf"|{re.escape(name)}s?\b" for name in coins if len(name) > 1)
    sums = re.compile(rf"{_AMOUNT} ?(?P<unit>{_METAL}{own})", re.I)
    for written in _SENTENCE_END.split(_PRICE_LIST.sub("", prose)):
        sentence, done, priced = " ".join(written.split()), 0, False
        for found in sums.finditer(sentence):
            before = sentence[max(done, found.start() - _LOOK_BACK) : found.start()]
            amount, done = f"{found['amount']} {_unit(found['unit'])}", found.end()
            worth = _WORTH.search(before)
            # In `Ale costs 1 cp, stew 3 cp` the word for a price serves both.
            listed_on = priced and len(before.split()) <= _NEXT_PRICE
            priced = listed_on or bool(_PRICE.search(before) or _RATE.match(sentence, done))
            if priced and not (worth and "(" not in worth[0]):
                continue
            if worth:
                each = bool(worth["each"] or _EACH.match(sentence, done))
                yield _valuable(before[: worth.start()], amount, each, prose)
            elif re.search(r"\beach\b[\w ]{0,20} (?:has|carries|holds) $", before, re.I):
                yield _times(bearers, found["amount"], _unit(found["unit"]))
            else:
                yield amount
        if items and not (priced or _PRICE.search(sentence)):
            yield from _items_in(sentence[:_LONGEST_LIST], sums, items)


def _items_in(sentence: str, sums: re.Pattern[str], items: Container[str]) -> Iterator[str]:
    """Only those listed with coin or as a chest's contents: most gear in a room is scenery."""
    for opening in _OPENS_A_LIST.finditer(sentence):
        found, is_treasure = [], bool(_STORED.search(sentence, 0, opening.end()))
        for entry in _NEXT_IN_LIST.split(sentence[opening.end() :].rstrip(".!")):
            if sums.fullmatch(entry):
                is_treasure = True
            elif listed := _LISTED.fullmatch(entry):
                names = listed["name"], listed["kind"], singular(listed["kind"])
                if any(slug(name) in items for name in names):
                    count = count_of(listed["count"])
                    found.append(listed["name"] if count == "1" else f"{count} {listed['name']}")
            elif not _STARTS_A_THING.match(entry):
                break
        if is_treasure and found:
            yield from found
            return


def _unit(written: str) -> str:
    unit = written.casefold().replace(".", "")
    metal = re.match(r"(copper|silver|electrum|gold|platinum)\b", unit)
    return f"{unit[0]}p" if metal else unit


def _times(bearers: str, amount: str, unit: str) -> str:
    dice = re.fullmatch(r"(\d*)d(\d+)", amount)
    if bearers.isdecimal() and dice:
        return f"{int(dice[1] or 1) * int(bearers)}d{dice[2]} {unit}"
    if bearers.isdecimal() and amount.isdecimal():
        return f"{int(amount) * int(bearers)} {unit}"
    return f"{amount} {unit}"


def _valuable(before: str, amount: str, each: bool, prose: str) -> str:
    """The last thing named before the sum, without where it lies or what it bears."""
    before = before.strip(" ,-*>")
    starts = list(_STARTS_A_THING.finditer(before))
    while len(starts) > 1 and re.search(r"\b(?:on|with|for) $", before[: starts[-1].start()]):
        starts.pop()
    start = starts[-1] if starts else None
    name = _TRAILER.sub("", before[start.end() :] if start else before).partition(":")[0]
    name = " ".join(re.sub(r"[,;{}]| and (?=\d|an? )", " ", name).split()[-6:]) or "valuables"
    count = count_of(start["count"]) if start and start["count"] else "1"
    if each and count == "1":
        count = _counted_elsewhere(name, prose)
    if count == "1":
        return f"{name} worth {amount}" + " each" * each
    return f"{count} {name} worth {amount} {'each' if each else 'in all'}"


def _counted_elsewhere(things: str, prose: str) -> str:
    """As in `A nest holds three eggs. The eggs are worth 50 gp each.`"""
    noun = re.escape(things.partition(" of ")[0].rpartition(" ")[2])
    found = re.finditer(
        rf"\b({COUNT})\s+(?:(?!of\s)[a-z-]{{1,20}},?\s+){{0,2}}{noun}\b", prose, re.I
    )
    return next((count for each in found if (count := count_of(each[1])) != "1"), "1")
