"""`Exits:`, `Foes:` and `Treasure:` lines, by which the GM overrules what is guessed."""

import re
from collections.abc import Iterator

from msgspec import Struct

_LABELS = {"exit": "exits", "foe": "foes", "treasure": "treasure"}
_LINE = re.compile(
    r"^(?:[ \t]{0,8}[-*+] )?[ *_]{0,6}(?P<label>exit|foe|treasure)s?"
    r"[*_]{0,3} ?::?[*_]{0,3}(?P<rest>.*)",
    re.I | re.M,
)
_NOTHING = re.compile(r"|none|nothing|no|nil|empty|n/a|[-–—]", re.I)
_KEPT_WHOLE = r"\[\[[^\[\]]{0,200}\]\]|\[[^\[\]]{0,200}\]|\([^()]{0,200}\)|\d,\d{3}"
_ITEM = re.compile(r"\n?\n[ \t]{0,8}[-*+] (.*)")


class Stated(Struct, frozen=True):
    """`texts` are what follows the label, or the items of the list below it."""

    label: str
    start: int
    stop: int
    texts: list[str]


def stated_lines(text: str) -> Iterator[Stated]:
    for line in _LINE.finditer(text):
        texts, at = [line["rest"]], line.end()
        while not texts[0].strip() and (item := _ITEM.match(text, at)) and not _LINE.match(item[1]):
            texts.append(item[1])
            at = item.end()
        kept = [each.strip().rstrip(".") for each in texts]
        kept = [each for each in kept if not _NOTHING.fullmatch(each.strip("*_"))]
        yield Stated(_LABELS[line["label"].casefold()], line.start(), at, kept)


def entries_of(text: str) -> list[str]:
    """Split at semicolons, or if there are none, at commas and `and`, but never within brackets."""
    between = ";" if ";" in text else r",(?: and )?| and "
    entries, done = [], 0
    for found in re.finditer(rf"{_KEPT_WHOLE}|({between})", text):
        if found[1]:
            entries.append(text[done : found.start()])
            done = found.end()
    return [entry.strip() for entry in [*entries, text[done:]] if entry.strip()]
