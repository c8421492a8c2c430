"""Treasure as a GM writes it: `250 sp`, `1d4 garnets worth 50 gp each`, `{gems}`."""

import re

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.dice.notation import parse
from gmscreen.errors import Refusal
from gmscreen.model.coins import HOW_TO_NAME_COINS, Coins, read
from gmscreen.model.creatures import Item
from gmscreen.model.record import Loot
from gmscreen.model.rules import Rules
from gmscreen.patterns import lazy_pattern
from gmscreen.play.gear import name_and_bonus, named_item, ware_named
from gmscreen.words import MAX_NAME, MAX_TEXT, clip, plain, proper_name, slug
from gmscreen.words.english import singular

MAX_ENTRIES = 100

# A comma or an `and` starts another entry only before a count, an article or a table.
_NEXT = lazy_pattern(r"[;\n]|(?:, (?:and )?| and )(?=\d|an? |\{)", re.I)
_COUNTED = lazy_pattern(r"(\d[\d,]*|\d*d\d+(?:[-+]\d+)?)(?: ?[x×])? (.+)", re.I)
_COUNT_LAST = lazy_pattern(r"(.+) [x×](\d+)", re.I)
_WORTH = lazy_pattern(r"(.+?),? (?:\(?worth |\((?=\d))(.+?)(,? each|,? in all)?\)?", re.I)
_LOOK = lazy_pattern(r",? that looks? like (?:an? )?", re.I)
_COIN_WORD = lazy_pattern(
    r"(?:[cegps]p|(?:copper|silver|electrum|gold|platinum)(?: (?:piece|coin)s?)?)(?: \d.*)?", re.I
)


class Cash(Struct, frozen=True):
    amount: str


class Draws(Struct, frozen=True):
    """Rolls on a table, each of which gives more treasure."""

    table: str
    count: str = "1"


class Goods(Struct, frozen=True):
    """`value` is for one of them, unless it is `in_all`."""

    id: str
    item: Item
    count: str = "1"
    value: str = ""
    in_all: bool = False


Entry = Cash | Draws | Goods


def lines_of(loot: Loot) -> list[str]:
    """The text of each entry."""
    written = loot if isinstance(loot, list) else [str(loot)] if loot else []
    if sum(map(len, written)) > MAX_TEXT:
        raise Refusal(f"Treasure can have {MAX_TEXT:,} characters at most. Shorten it.")
    parts = (" ".join(part.split()).rstrip(".") for text in written for part in _NEXT.split(text))
    lines = [part for part in parts if part.casefold() not in ("", "nothing", "none", "empty")]
    if len(lines) > MAX_ENTRIES:
        raise Refusal(f"Treasure can have {MAX_ENTRIES} entries at most. Put some in a table.")
    return lines


def entry_of(rules: Rules, coins: Coins, text: str) -> Entry:
    """Nothing is rolled, so this also checks what is written."""
    try:
        read(coins, text, lambda dice: 1)
        return Cash(text)
    except Refusal as refusal:
        not_coin = refusal
    count, name = "1", re.sub(r"^(?:an?|one) ", "", text, flags=re.I)
    if several := _COUNTED.fullmatch(text):
        count, name = several[1].replace(",", ""), several[2]
    elif last := _COUNT_LAST.fullmatch(name):
        name, count = last[1], last[2]
    parse(count)
    if table := re.fullmatch(r"\{([^{}]+)\}", name):
        return Draws(table[1], count)
    if several and _COIN_WORD.fullmatch(name):
        cure = f"Use {', '.join(coins)}, or add it to [coins]." if coins else HOW_TO_NAME_COINS
        raise Refusal(f"'{clip(text)}' is in no coin of this campaign. {cure}", about=text)
    if re.match(r"[-(\d]|d[\d%]", name, re.I) and not re.search(r"[^\W\d]{3}", name.split("(")[0]):
        raise not_coin
    if re.match(r"(?:x ?)?\d", name, re.I) and _COIN_WORD.fullmatch(name.split()[-1]):
        raise not_coin
    if "{" in name:
        cure = "Give a table an entry of its own, after a semicolon."
        raise Refusal(f"Can't read '{clip(text)}'. {cure}", about=text)
    value, in_all = "", False
    if (worth := _WORTH.fullmatch(name)) and _is_value(coins, worth[2], "worth" in name.casefold()):
        name, value, in_all = worth[1], worth[2], "all" in (worth[3] or "").casefold()
    name, *look = _LOOK.split(name, maxsplit=1)
    item_id, item = _item(rules, name, plural=bool(several) and count != "1")
    if look:
        item = replace(item, unidentified=proper_name(look[0]))
    return Goods(item_id, item, count, value, in_all)


def _is_value(coins: Coins, text: str, must_be: bool) -> bool:
    """What is in brackets may be a length, as in `rope (50 ft)`."""
    try:
        read(coins, text, lambda dice: 1)
    except Refusal:
        if must_be or _COIN_WORD.fullmatch(text.lstrip("0123456789, ")):
            raise
        return False
    return True


def _item(rules: Rules, name: str, *, plural: bool) -> tuple[str, Item]:
    if plural and not ware_named(rules, name):
        name = singular(name)
    if listed := ware_named(rules, name):
        return listed, Item()
    if not slug(name):
        raise Refusal(f"'{clip(name)}' names no treasure. Give a sum, an item or a {{table}}.")
    short = proper_name(clip(name, MAX_NAME - 1))
    called = short[0].upper() + short[1:]
    item_id, item = named_item(rules, called)
    item = _silver_weapon(rules, called) or item
    return item_id, replace(item, notes=plain(name) * (len(name) >= MAX_NAME))


def _silver_weapon(rules: Rules, name: str) -> Item | None:
    """Treasure has only its name to say so, where `gear add` has --silver."""
    bare, bonus = name_and_bonus(name)
    coated = re.fullmatch(r"silver(?:ed)? (.+)", bare.strip(), re.I)
    if coated and not ware_named(rules, bare):
        kind = ware_named(rules, coated[1])
        if kind in rules.weapons:
            return Item(name=name, kind=kind, bonus=bonus, silver=True)
    return None
