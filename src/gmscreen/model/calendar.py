"""Dates in the campaign's own calendar."""

import re

from gmscreen.errors import Refusal
from gmscreen.model.settings import Calendar
from gmscreen.model.time import DAY, Moment
from gmscreen.words import matches

USUAL_YEAR = 365

_DAY_FIRST = re.compile(r"\s*(?P<day>\d{1,4})\s*(?P<month>\D+?)[\s,]*(?P<year>\d{1,6})?\s*")
_MONTH_FIRST = re.compile(r"\s*(?P<month>\D+?)\s*(?P<day>\d{1,4})(?:[\s,]+(?P<year>\d{1,6}))?\s*")


def days_in_year(calendar: Calendar) -> int:
    return sum(calendar.months.values()) or USUAL_YEAR


def date_of(calendar: Calendar, moment: Moment) -> str:
    """`Moonday 3 Frostfall 412`, or as much of that as the calendar defines."""
    parts = []
    if calendar.weekdays:
        parts.append(calendar.weekdays[(moment.day - 1) % len(calendar.weekdays)])
    if calendar.months:
        parts += map(str, day_month_year(calendar, moment))
    return " ".join(parts)


def day_month_year(calendar: Calendar, moment: Moment) -> tuple[int, str, int]:
    """In a calendar that has months."""
    years, day = divmod(moment.day + calendar.first_day - 2, days_in_year(calendar))
    for month, length in calendar.months.items():
        if day < length:
            return day + 1, month, calendar.year + years
        day -= length
    raise AssertionError("A year is no longer than its months.")


def next_date(calendar: Calendar, text: str, now: Moment) -> Moment | None:
    """The start of the day that `3 Frostfall` or `Moonday` next names, if it names one."""
    if len(weekday := matches(text, calendar.weekdays)) == 1:
        ahead = (calendar.weekdays.index(weekday[0]) - now.day) % len(calendar.weekdays)
        return Moment((now.day + ahead) * DAY)
    found = _DAY_FIRST.fullmatch(text) or _MONTH_FIRST.fullmatch(text)
    if not found or len(month := matches(found["month"], list(calendar.months))) != 1:
        return None
    if not 1 <= int(found["day"]) <= (length := calendar.months[month[0]]):
        raise Refusal(f"{month[0]} has {length} days. Choose one of them.")
    earlier = list(calendar.months.values())[: list(calendar.months).index(month[0])]
    day = sum(earlier) + int(found["day"]) - calendar.first_day
    if found["year"]:
        return Moment((day + (int(found["year"]) - calendar.year) * days_in_year(calendar)) * DAY)
    return Moment((now.day + (day - now.day) % days_in_year(calendar)) * DAY)
