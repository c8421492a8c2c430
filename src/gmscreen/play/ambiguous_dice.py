"""What can be read as dice or as something else: how it is taken, and how to get the other."""

import re

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.dice.notation import die_of
from gmscreen.dice.rolling import as_amount
from gmscreen.model import calendar as dates
from gmscreen.model.time import (
    DAY,
    UNIT_NAMES,
    months_and_years,
    read_duration,
    rolled_duration,
    within_limit,
)
from gmscreen.play.scene import AnyScene
from gmscreen.words import counted, listing


class Length(Struct, frozen=True):
    """A typed duration. `caution` is for one that may have been meant otherwise."""

    seconds: int
    words: str
    caution: list[str] = []


def length_of(scene: AnyScene, typed: str) -> Length:
    """`2d4 turns` is rolled, and comes to at least one turn. `2d4t` is 2 days and 4 turns."""
    if rolled := rolled_duration(typed):
        dice, unit = rolled
        number = max(1, scene.roll(dice).total)
        length = length_of(scene, f"{number}{unit}")
        return replace(length, words=f"{counted(number, UNIT_NAMES[unit])} ({dice})")
    months, years, rest = months_and_years(typed)
    seconds = scene.rules.time.seconds(rest)
    parts = read_duration(rest)
    if months or years:
        calendar, today = scene.settings.calendar, scene.now.day
        day = dates.months_later(calendar, dates.years_later(calendar, today, years), months)
        seconds = within_limit(seconds + (day - today) * DAY, typed)
        parts = [part for part in [(years, "y"), (months, "mo"), *parts] if part[0]]
    caution = _by_the_calendar(scene, {unit for _, unit in parts})
    if not (dice_like := re.search(r"(\d+d\d+)\s*(mo|[a-z])", typed.casefold())):
        return Length(seconds, typed, caution)
    words = listing(counted(number, UNIT_NAMES[unit]) for number, unit in parts)
    other = f"{dice_like[1]} {UNIT_NAMES[dice_like[2]]}s"
    return Length(seconds, words, [f"{typed} is {words}. To roll it, write '{other}'.", *caution])


def _by_the_calendar(scene: AnyScene, units: set[str]) -> list[str]:
    """Where a unit is not what the campaign's calendar would lead one to think."""
    said = []
    if "w" in units and (week := len(scene.settings.calendar.weekdays)) not in (0, 7):
        said.append(
            f"`w` is 7 days, and this calendar's week is {week}. "
            f"For that, write {week}d; `wait --until` takes a weekday."
        )
    if units & {"mo", "y"} and not dates.has_months(scene.settings.calendar):
        usual = f"a month is {dates.USUAL_MONTH} days and a year {dates.USUAL_YEAR}"
        said.append(f"The calendar has no months, so {usual}.")
    return said


def as_a_sum(flag: str, typed: str | None, *, hit_dice: bool = False) -> str:
    """Old stat blocks write hit dice as `3+1` and damage as `2-7`, which here are sums."""
    found = re.fullmatch(r"\s*(\d{1,3})\s*([-+])\s*(\d{1,3})\s*", typed or "")
    if not found:
        return ""
    first, sign, second = int(found[1]), found[2], int(found[3])
    read = f"{flag} {first}{sign}{second} is a sum, and comes to {as_amount(found[0])}."
    if sign == "-" and first < second:
        return f"{read} To roll that range, write {_dice_for(first, second)}."
    return f"{read} Hit dice are written {first}d8{sign}{second}." if hit_dice else ""


def _dice_for(least: int, most: int) -> str:
    if least and most % least == 0 and most // least in (4, 6, 8, 10, 12, 20):
        return f"{least}d{most // least}"
    return f"{die_of(most - least + 1)}{least - 1:+}".removesuffix("+0")
