"""One block for several sizes of a monster, whose values are given as `8 / 12 / 16`."""

import re

from msgspec.structs import replace

from gmscreen.readers.statblocks.labels import Field
from gmscreen.readers.statblocks.source import Column

_SIZES = re.compile(r"[1-9]\d?(?:\+\d)?\**(?: ?/ ?[1-9]\d?(?:\+\d)?\**){1,9}(?![\d/])")
_FRACTION = re.compile(r"\d?1 ?/ ?[248](?! ?/)")
_ONE = r"[-+]?\d(?:,(?=\d{3})|[\dd+]){0,9}(?: ?\[[-+]?\d\d?\])?"
_ALTERNATIVES = re.compile(rf"(?<![\w,]){_ONE}(?:\** ?/ ?{_ONE})+")


def size_of(column: Column) -> str:
    """Its hit dice, without stars."""
    return re.split(r"[* (]", column.value(Field.HIT_DICE))[0]


def by_size(column: Column) -> list[Column]:
    dice = column.value(Field.HIT_DICE)
    sizes = _SIZES.match(dice)
    if not sizes or _FRACTION.match(dice):
        return [column]
    count = sizes[0].count("/") + 1

    def chosen(value: str, size: int) -> str:
        def choose(match: re.Match[str]) -> str:
            each = match[0].split("/")
            return each[size].strip() if len(each) == count else match[0]

        return _ALTERNATIVES.sub(choose, value[:400])

    return [
        Column([replace(stat, value=chosen(stat.value, size)) for stat in column.stats])
        for size in range(count)
    ]
