"""Grit and hit points: what levels give."""

from collections.abc import Iterator

from msgspec.structs import replace

from gmscreen.dice.odds import average
from gmscreen.model.record import Amount
from gmscreen.play.rulebook import Rulebook
from gmscreen.play.sheet import Part
from gmscreen.systems.itdatd.ancestry import calling_of
from gmscreen.systems.itdatd.classes import level_of as level_of
from gmscreen.systems.itdatd.classes import sources, split_flat, stepped
from gmscreen.systems.itdatd.rules import Adventurer, ItdatdRules, ItdatdScene, Level


def at_level(character: Adventurer, level: int) -> Adventurer:
    """The levels that are added have no rolls, and so count as average."""
    levels = {number: character.levels.get(number, Level()) for number in range(1, level + 1)}
    return replace(character, levels=levels)


def grit_dice(rules: ItdatdRules, character: Adventurer, level: int) -> Amount:
    rule, dice = rules.advancement, calling_of(rules, character)[1].grit
    if level > rule.grit_until:
        return rule.grit_after or rule.flat_grit_goes_on * split_flat(dice)[1]
    for *_, traits in sources(rules, character):
        dice = stepped(dice, traits.grit_steps, traits.largest_grit_die)
    return dice


def class_grit(book: Rulebook[ItdatdRules], character: Adventurer) -> Iterator[Part]:
    key, calling = calling_of(book.rules, character)
    for level in range(1, level_of(character) + 1):
        dice = grit_dice(book.rules, character, level)
        roll = character.levels.get(level, Level()).grit
        late = level > book.rules.advancement.grit_until
        at = ("advancement", "grit_after") if late else ("classes", key, "grit")
        if late and book.rules.advancement.flat_grit_goes_on and isinstance(dice, int):
            # Older rules recorded a 0 for such a level.
            roll = roll or None
        amount = average(dice) if roll is None else roll
        if amount:
            how = "" if isinstance(dice, int) else f", {'average' if roll is None else 'on'} {dice}"
            yield Part(f"{calling.name} level {level}{how}", amount, book.origin(*at))


def refit(scene: ItdatdScene, who: str, changed: Adventurer) -> None:
    """Puts in a character whose scores, and so whose maximums, have changed."""
    before = scene.sheet(who)
    scene.put(who, changed)
    scene.refit_pools(who, before)
