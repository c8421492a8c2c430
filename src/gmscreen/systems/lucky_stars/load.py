"""What a character wears and carries."""

from collections.abc import Iterator
from math import ceil

from gmscreen.model.items import Item
from gmscreen.play.gear import best_worn
from gmscreen.play.items import entry_of, filled_in, item_name
from gmscreen.play.sheet import Part, Sheet
from gmscreen.systems.lucky_stars.rules import LuckyCharacter, LuckyRules


def weights(rules: LuckyRules, character: LuckyCharacter) -> Iterator[Part]:
    for key, item in character.gear.items():
        if pounds := ceil(round(_weight(rules, key, item) * item.count, 6)):
            yield Part(item_name(rules, key, item), pounds, "sheet")


def _weight(rules: LuckyRules, key: str, item: Item) -> float:
    entry = entry_of(rules, key, item)
    pounds = item.weight if item.weight is not None else entry.weight if entry else 0
    return pounds if 0 < pounds < 1e9 else 0


def bulky(rules: LuckyRules, character: LuckyCharacter) -> Iterator[Part]:
    worn = best_worn(rules, character)
    for key, item in character.gear.items():
        if filled_in(rules, key, item).oversized and (count := item.count - (key == worn)):
            yield Part(item_name(rules, key, item), count, "sheet")


def is_overloaded(sheet: Sheet) -> bool:
    return "load" in sheet.values and any(
        sheet.total(key) > sheet.total(f"max_{key}") for key in ("load", "bulky")
    )
