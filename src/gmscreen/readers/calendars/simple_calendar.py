"""Exports of Simple Calendar, for Foundry. Its months and days count from 0."""

from typing import Any

from msgspec import Struct, convert

from gmscreen.model.calendar import Date, is_leap
from gmscreen.model.settings import Calendar
from gmscreen.model.time import DAY, MINUTE
from gmscreen.readers.calendars.draft import CalendarDraft, Days, Number, Whole, starting_on
from gmscreen.words import clip


class _Part(Struct, frozen=True, rename="camel"):
    pass


class _Month(_Part, frozen=True):
    number_of_days: Days
    name: str = ""
    number_of_leap_year_days: Days | None = None
    intercalary: bool = False
    intercalary_include: bool = False
    starting_weekday: int | None = None
    numeric_representation_offset: int | None = 0


class _Named(_Part, frozen=True):
    name: str = ""


class _Day(_Part, frozen=True):
    year: Whole = 0
    month: Whole = 0
    day: Whole = 0
    year_reset: str = "none"
    year_x: Whole | None = 0


class _Moon(_Part, frozen=True):
    cycle_length: Number
    name: str = ""
    first_new_moon: _Day = _Day()
    cycle_day_adjust: Number = 0
    phases: list[Any] = []


class _LeapYear(_Part, frozen=True):
    rule: str = "none"
    custom_mod: Whole | None = 0


class _Year(_Part, frozen=True):
    numeric_representation: Whole = 1
    year_zero: Whole = 0
    first_weekday: Whole = 0
    prefix: str = ""
    postfix: str = ""
    year_names: list[Any] = []


class _Time(_Part, frozen=True):
    hours_in_day: int = 24
    minutes_in_hour: int = 60
    seconds_in_minute: int = 60


class _Export(_Part, frozen=True):
    months: list[_Month]
    weekdays: list[_Named] = []
    moons: list[_Moon] = []
    current_date: _Day | None = None
    leap_year: _LeapYear = _LeapYear()
    year: _Year = _Year()
    time: _Time = _Time()
    seasons: Any = None
    notes: Any = None


def read(entry: object, draft: CalendarDraft) -> Calendar:
    export = convert(entry, _Export, strict=False)
    for weekday in export.weekdays:
        draft.add_weekday("weekdays", weekday.name)
    _months(export, draft)
    year, time = export.year, export.time
    if not (now := export.current_date):
        now = _Day(year.numeric_representation)
        draft.remark(1, f"It gives no date for today, so that is the first day of {now.year}.")
    calendar = draft.counted_from(year.year_zero, year.first_weekday)
    for moon in export.moons:
        _moon(moon, calendar, now.year, draft)
    draft.check_day("time", time.hours_in_day, time.minutes_in_hour, time.seconds_in_minute)
    if era := f"{year.prefix} {year.postfix}".strip():
        draft.remark("postfix", f"Years are written without '{clip(era)}'.")
    notes = export.notes
    if isinstance(notes, dict):  # By the id of their calendar.
        notes = [note for some in notes.values() if isinstance(some, list) for note in some]
    draft.leave_out({"seasons": export.seasons, "notes": notes, "yearNames": year.year_names})
    calendar = draft.counted_from(year.year_zero, year.first_weekday)
    return starting_on(calendar, _day(draft, "currentDate", calendar, now, now.year))


def _day(draft: CalendarDraft, at: str, calendar: Calendar, day: _Day, year: int) -> int:
    month = draft.month_at(at, day.month, list(draft.months))
    return draft.day_number(at, calendar, Date(day.day + 1, month, year))


def _months(export: _Export, draft: CalendarDraft) -> None:
    rule, starts = export.leap_year.rule, set()
    turns = {"gregorian": [4, -100, 400], "custom": [export.leap_year.custom_mod or 0]}.get(rule)
    if not turns and rule != "none":
        draft.remark("leapYear", f"The leap rule '{clip(rule)}' is not known, and is left out.")
    for month in export.months:
        festival = month.intercalary and not month.intercalary_include
        name = draft.add_month("months", month.name, days := month.number_of_days, festival)
        if turns and (leaping := month.number_of_leap_year_days) is not None and leaping != days:
            draft.add_leap("leapYear", name, leaping - days, turns)
        if month.numeric_representation_offset:
            draft.remark("months", f"The days of {name} are numbered from 1, with no offset.")
        starts |= set() if festival else {month.starting_weekday}
    draft.weeks_restart = starts == {1}
    if starts - {None} and not draft.weeks_restart:
        draft.remark("months", "Some months begin on a fixed weekday. Here the week runs on.")


def _moon(moon: _Moon, calendar: Calendar, year: int, draft: CalendarDraft) -> None:
    first, name = moon.first_new_moon, clip(moon.name)
    leap_every = calendar.leap.every if calendar.leap else 0
    every = {"leap-year": leap_every, "x-years": first.year_x}.get(first.year_reset) or 0
    since, lead = first.year, moon.cycle_day_adjust
    if every > 0:
        # The cycle starts again on its date, and gains a share of a day in each year after.
        since, lead = year - year % every, lead + year % every / every
        if first.year_reset == "leap-year" and not is_leap(calendar, since):
            since -= every
        restarts = f"{name} starts its cycle again every {every} years"
        draft.remark("yearReset", f"{restarts}. Here it runs on from {since}, and may drift.")
    if len(moon.phases) not in (0, 8):
        draft.remark("phases", f"{name} has {len(moon.phases)} phases. Here it has the usual 8.")
    # It shows a phase on the first day that begins within it, so the phase is put late in the day.
    lead += MINUTE / DAY
    # A day past its month's end is counted on, as some of its own presets need.
    month_start = _day(draft, "firstNewMoon", calendar, _Day(month=first.month), since)
    new_after = month_start + first.day - lead
    draft.add_moon("moons", moon.name, moon.cycle_length, new_after)
