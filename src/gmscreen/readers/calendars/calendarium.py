"""The data.json of Calendarium, for Obsidian. Its months count from 0, and its days from 1."""

from typing import Any

from msgspec import Struct, convert

from gmscreen.model.settings import Calendar
from gmscreen.readers.calendars.draft import CalendarDraft, Number, Whole, starting_on
from gmscreen.readers.calendars.timespans import LeapDay, Timespan, add_timespans, today_in


class _Weekday(Struct, frozen=True):
    name: str | None = ""


class _Moon(Struct, frozen=True):
    cycle: Number
    name: str | None = ""
    offset: Number | None = 0


class _Static(Struct, frozen=True, rename="camel"):
    months: list[Timespan]
    weekdays: list[_Weekday] = []
    leap_days: list[LeapDay] = []
    moons: list[_Moon] = []
    first_week_day: Whole | None = 0
    offset: Whole | None = 0
    overflow: bool = True
    eras: Any = None
    years: Any = None


class _Today(Struct, frozen=True):
    year: Whole | None = None
    month: Whole | None = None
    day: Whole | None = None


class _Seasonal(Struct, frozen=True):
    seasons: Any = None


class _Export(Struct, frozen=True):
    static: _Static
    current: _Today = _Today()
    seasonal: _Seasonal = _Seasonal()
    events: Any = None


def read(entry: object, draft: CalendarDraft) -> Calendar:
    export = convert(entry, _Export, strict=False)
    static, now = export.static, export.current
    for weekday in static.weekdays:
        draft.add_weekday("weekdays", weekday.name or "")
    draft.weeks_restart = not static.overflow
    parts = add_timespans(draft, static.months, static.leap_days, ("months", "leapDays"))
    for moon in static.moons:
        # A phase is shown on the day whose start is nearest.
        draft.add_moon("moons", moon.name or "", moon.cycle, (moon.offset or 0) + 0.5)
    if draft.moons and draft.festivals:
        cause = "Moons move on festival days here, which Calendarium may not count"
        draft.remark("moons", f"{cause}. Check today's phase, and mend `new_on` if it differs.")
    if None in (now.year, now.month, now.day):
        draft.remark("current", "It gives no whole date for today, so the first is taken.")
    draft.leave_out({"eras": static.eras, "years": static.years, "events": export.events})
    draft.leave_out({"seasons": export.seasonal.seasons})
    calendar = draft.counted_from(1, (static.first_week_day or 0) + (static.offset or 0))
    date = 1 if now.year is None else now.year, now.month or 0, now.day or 1
    return starting_on(calendar, today_in(draft, "current", calendar, parts, date))
