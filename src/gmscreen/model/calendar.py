"""Dates in the campaign's own calendar. No sum here takes longer for a far date."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from itertools import accumulate
from math import lcm
from typing import NamedTuple

from gmscreen.model.settings import Calendar, Leap
from gmscreen.model.time import Moment
from gmscreen.words import same_name

USUAL_YEAR = 365
USUAL_MONTH = 30


class Date(NamedTuple):
    day: int
    month: str
    year: int


def spelt_as(name: str, names: Iterable[str]) -> str:
    """The calendar's own spelling of a month or weekday that another key names; empty if none."""
    known = list(names)
    return name if name in known else next((each for each in known if same_name(name, each)), "")


def days_in_year(calendar: Calendar) -> int:
    """In a year that is no leap year. It is here for outside games."""
    return sum(calendar.months.values()) or USUAL_YEAR


def has_months(calendar: Calendar) -> bool:
    return any(calendar.months.values())


def festivals(calendar: Calendar) -> set[str]:
    return {spelt_as(name, calendar.months) for name in calendar.outside_week} - {""}


def _leaps_up_to(leap: Leap | None, year: int) -> int:
    if leap is None:
        return 0
    count = year // leap.every
    if leap.except_every:
        count -= year // lcm(leap.every, leap.except_every)
        if leap.but_every:
            count += year // lcm(leap.every, leap.except_every, leap.but_every)
    return count


def is_leap(calendar: Calendar, year: int) -> bool:
    return _leaps_up_to(calendar.leap, year) != _leaps_up_to(calendar.leap, year - 1)


def _lengths(calendar: Calendar, leaping: bool) -> dict[str, int]:
    leap = calendar.leap
    if leaping and leap and (month := spelt_as(leap.month, calendar.months)):
        return calendar.months | {month: calendar.months[month] + leap.days}
    return calendar.months


def months_of(calendar: Calendar, year: int) -> dict[str, int]:
    """Each month's length in that year. One that only leap years have is otherwise 0."""
    return _lengths(calendar, is_leap(calendar, year))


class _Tally:
    """Counts days, weekdays or months from the start of the calendar's `year`."""

    def __init__(self, calendar: Calendar, worth: Callable[[str, int], int]) -> None:
        self.calendar, self.names = calendar, list(calendar.months)
        self.common, self.leaping = (
            [0, *accumulate(worth(*month) for month in _lengths(calendar, leaping).items())]
            for leaping in (False, True)
        )

    def _before_year(self, year: int) -> int:
        leap, first = self.calendar.leap, self.calendar.year
        leaps = _leaps_up_to(leap, year - 1) - _leaps_up_to(leap, first - 1)
        return (year - first) * self.common[-1] + leaps * (self.leaping[-1] - self.common[-1])

    def _within(self, year: int) -> list[int]:
        return self.leaping if is_leap(self.calendar, year) else self.common

    def before(self, month: str, year: int) -> int:
        return self._before_year(year) + self._within(year)[self.names.index(month)]

    def date_at(self, count: int) -> Date:
        """Where the count reaches so many. A common year must be worth something."""
        low, high = sorted(
            self.calendar.year + count // sums[-1] for sums in (self.common, self.leaping)
        )
        year = low - 1 + bisect_right(range(low, high + 1), count, key=self._before_year)
        sums, rest = self._within(year), count - self._before_year(year)
        month = bisect_right(sums, rest) - 1
        return Date(rest - sums[month] + 1, self.names[month], year)


def _days(calendar: Calendar) -> _Tally:
    return _Tally(calendar, lambda _, length: length)


def date_on(calendar: Calendar, day: int) -> Date:
    """The date of a day of the clock, in a calendar that has months."""
    return _days(calendar).date_at(day + calendar.first_day - 2)


def day_of(calendar: Calendar, date: Date) -> int:
    """The day of the clock on which a date falls; 0 or less if it is before the first."""
    return _days(calendar).before(date.month, date.year) + date.day - calendar.first_day + 1


def week_days_before(calendar: Calendar, day: int) -> int:
    """How many days from day 1 up to this one are no festival."""
    if not (has_months(calendar) and (outside := festivals(calendar))):
        return day - 1
    tally = _Tally(calendar, lambda name, length: 0 if name in outside else length)
    first, last = (
        tally.before(date.month, date.year) + (0 if date.month in outside else date.day - 1)
        for date in (date_on(calendar, 1), date_on(calendar, day))
    )
    return last - first


def place_in_week(calendar: Calendar, day: int) -> int | None:
    """From 0; None on a festival. A week without names has seven days."""
    week = len(calendar.weekdays) or 7
    if has_months(calendar):
        date = date_on(calendar, day)
        if date.month in festivals(calendar):
            return None
        if calendar.weeks_restart:
            return (date.day - 1) % week
    first = spelt_as(calendar.first_weekday, calendar.weekdays)
    start = calendar.weekdays.index(first) if first else 0
    return (start + week_days_before(calendar, day)) % week


def weekday_on(calendar: Calendar, day: int) -> str:
    place = place_in_week(calendar, day) if calendar.weekdays else None
    return "" if place is None else calendar.weekdays[place]


def date_of(calendar: Calendar, moment: Moment) -> str:
    """`Moonday 3 Frostfall 412`, or as much of that as the calendar defines."""
    date = date_on(calendar, moment.day) if has_months(calendar) else ()
    return " ".join(filter(None, [weekday_on(calendar, moment.day), *map(str, date)]))


def _same_day_in(calendar: Calendar, day: int, month: str, year: int) -> int:
    """A month that is too short gives its last day."""
    return day_of(calendar, Date(min(day, months_of(calendar, year)[month]), month, year))


def years_later(calendar: Calendar, day: int, years: int) -> int:
    if not has_months(calendar):
        return day + years * USUAL_YEAR
    date = date_on(calendar, day)
    return _same_day_in(calendar, date.day, date.month, date.year + years)


def years_between(calendar: Calendar, first: int, last: int) -> int:
    """The anniversaries of one day that have come by another."""
    if not has_months(calendar):
        return (last - first) // USUAL_YEAR
    years = date_on(calendar, last).year - date_on(calendar, first).year
    return years - (years_later(calendar, first, years) > last)


def months_later(calendar: Calendar, day: int, months: int) -> int:
    """Festivals are not counted as months: one goes with the end of the month before it."""
    if not (months and has_months(calendar)):
        return day + months * USUAL_MONTH
    outside = festivals(calendar)
    if not any(length for name, length in calendar.months.items() if name not in outside):
        outside = set()
    tally = _Tally(calendar, lambda name, length: bool(length) and name not in outside)
    date = date_on(calendar, day)
    between = date.month in outside
    _, month, year = tally.date_at(tally.before(date.month, date.year) + months - between)
    number = months_of(calendar, year)[month] if between else date.day
    return _same_day_in(calendar, number, month, year)
