"""Months and leap days as Fantasy Calendar has them, and Calendarium after it."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from gmscreen.model.calendar import Date, day_of, months_of
from gmscreen.model.settings import Calendar
from gmscreen.readers.calendars.draft import CalendarDraft, Days, Whole
from gmscreen.words import clip, slug


class Timespan(Struct, frozen=True):
    length: Days
    name: str | None = ""
    type: str = "month"
    interval: Whole | None = 1
    offset: Whole | None = 0
    week: list[Any] | None = None


class Turn(Struct, frozen=True):
    interval: Whole
    exclusive: bool = False


class LeapDay(Struct, frozen=True):
    """One that is `intercalary` has no weekday, and stands after `day` days, or `after`."""

    timespan: Whole
    interval: str | Whole | list[Turn]
    name: str | None = ""
    intercalary: bool = False
    offset: Whole | None = 0
    day: Whole | None = None
    after: Whole | None = None
    not_numbered: bool = False
    adds_week_day: bool = False
    removes_day: bool = False

    @property
    def turns(self) -> list[int]:
        if isinstance(self.interval, list):
            return [-each.interval if each.exclusive else each.interval for each in self.interval]
        found = re.findall(r"(!?)\+?(\d{1,9})", str(self.interval)[:200])
        return [-int(number) if excluded else int(number) for excluded, number in found]


def add_timespans(
    draft: CalendarDraft,
    spans: Sequence[Timespan],
    leap_days: Sequence[LeapDay],
    keys: tuple[str, str],
) -> list[list[str]]:
    """For each timespan, the months that it has become. `keys` are where the two lists stand."""
    (at, leaps_at), parts = keys, []
    by_span: dict[int, list[LeapDay]] = {}
    for leap in leap_days:
        if 0 <= leap.timespan < len(spans):
            by_span.setdefault(leap.timespan, []).append(leap)
        else:
            draft.remark(leaps_at, f"{_name(leap)} is left out, since it is in no month.")
    for index, span in enumerate(spans):
        own, festival = by_span.get(index, []), span.type == "intercalary"
        apart = [leap for leap in own if leap.intercalary]
        first = [leap for leap in apart if leap.day == 0 or leap.after == 0]
        names = [_apart(draft, leaps_at, leap) for leap in first]
        names.append(month := draft.add_month(at, span.name or "", 0, festival))
        draft.add_leap(at, month, span.length, [span.interval or 1], span.offset or 0)
        if span.week and not festival:
            draft.remark(at, f"{month} has a week of its own. Here it has the calendar's.")
        for leap in own:
            if not leap.intercalary:
                _within(draft, leaps_at, leap, month)
            elif leap.day == 0 or leap.after == 0:
                if leap.day == 0 and not leap.not_numbered:
                    cause = f"{_name(leap)} stands apart, before {month}"
                    draft.remark(leaps_at, f"{cause}, whose days are then numbered one lower.")
            else:
                names.append(_apart(draft, leaps_at, leap))
                if (leap.day or leap.after or span.length) < span.length:
                    cause = f"{_name(leap)} falls within {month}"
                    draft.remark(leaps_at, f"{cause}. Here it follows that month.")
        parts.append(names)
    return parts


def _name(leap: LeapDay) -> str:
    return clip(leap.name or "Leap day")


def _apart(draft: CalendarDraft, at: str, leap: LeapDay) -> str:
    name = draft.add_month(at, leap.name or "Leap day", 0, festival=True)
    draft.add_leap(at, name, 1, leap.turns, leap.offset or 0)
    return name


def _within(draft: CalendarDraft, at: str, leap: LeapDay, month: str) -> None:
    if draft.add_leap(at, month, -1 if leap.removes_day else 1, leap.turns, leap.offset or 0):
        if slug(_name(leap)) != "leap-day":
            draft.remark(at, f"{_name(leap)} is the last day of {month}, without its own name.")
        if leap.adds_week_day:
            draft.remark(at, f"{_name(leap)} adds a weekday. Here the week keeps its length.")


def today_in(
    draft: CalendarDraft,
    at: str,
    calendar: Calendar,
    parts: list[list[str]],
    date: tuple[int, int, int],
) -> int:
    """`date` is the year, the timespan from 0 and the day from 1, which counts leap days too."""
    year, index, number = date
    last = draft.month_at(at, index, [names[-1] for names in parts])
    lengths = months_of(calendar, year)
    for name in next(names for names in parts if names[-1] == last):
        if 1 <= number <= lengths.get(name, 0):
            return day_of(calendar, Date(number, name, year))
        number -= lengths.get(name, 0) if name != last else 0
    return draft.day_number(at, calendar, Date(number, last, year))
