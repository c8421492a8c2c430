"""Exports of Fantasy Calendar. Its epoch counts the days from the first of the first year."""

from typing import Any

from msgspec import Struct, convert

from gmscreen.model.settings import Calendar
from gmscreen.readers.calendars.draft import CalendarDraft, Number, Whole, starting_on
from gmscreen.readers.calendars.timespans import LeapDay, Timespan, add_timespans, today_in
from gmscreen.words import clip

# A phase is shown on the day whose start is nearest, unless the moon asks for another rounding.
_INTO_THE_DAY = {"floor": 0.999, "ceil": 0}


class _YearData(Struct, frozen=True):
    timespans: list[Timespan]
    global_week: list[str] = []
    leap_days: list[LeapDay] = []
    first_day: Whole = 1
    overflow: bool = True


class _Moon(Struct, frozen=True):
    name: str = ""
    cycle: Number | None = None
    shift: Number | None = 0
    cycle_rounding: str = "round"
    custom_phase: bool = False
    hidden: bool = False


class _Clock(Struct, frozen=True):
    hours: int = 24
    minutes: int = 60


class _Listed(Struct, frozen=True):
    data: Any = None


class _Settings(Struct, frozen=True):
    year_zero_exists: bool = False
    hide_moons: bool = False


class _Static(Struct, frozen=True):
    year_data: _YearData
    moons: list[_Moon] = []
    clock: _Clock = _Clock()
    seasons: _Listed = _Listed()
    cycles: _Listed = _Listed()
    settings: _Settings = _Settings()
    eras: Any = None


class _Today(Struct, frozen=True):
    year: Whole = 1
    timespan: Whole = 0
    day: Whole = 1
    epoch: int | None = None


class _Export(Struct, frozen=True):
    static_data: _Static
    dynamic_data: _Today | None = None
    events: Any = None


def read(entry: object, draft: CalendarDraft) -> Calendar:
    export = convert(entry, _Export, strict=False)
    static, year_data = export.static_data, export.static_data.year_data
    if not (now := export.dynamic_data):
        now = _Today()
        draft.remark(1, "It gives no date for today, so that is the first day of year 1.")
    for name in year_data.global_week:
        draft.add_weekday("global_week", name)
    draft.weeks_restart = not year_data.overflow
    keys = "timespans", "leap_days"
    parts = add_timespans(draft, year_data.timespans, year_data.leap_days, keys)
    first_year = 0 if static.settings.year_zero_exists else 1
    date = now.year, now.timespan, now.day
    today = today_in(draft, "dynamic_data", draft.counted_from(first_year), parts, date)
    # Whatever has been left out, the epoch still says where the week and the moons stand today.
    if lost := 0 if now.epoch is None else now.epoch - (today - 1):
        counts = f"It counts {now.epoch:,} days to today, and these months give {today - 1:,}"
        draft.remark("dynamic_data", f"{counts}. Its count is followed: check the weekday.")
    if now.year < 1 and first_year:
        draft.remark("dynamic_data", "It has no year 0. Here year -1 is followed by one.")
    for moon in static.moons:
        if moon.hidden or static.settings.hide_moons:
            cause = f"The moon {clip(moon.name)} is hidden from players"
            draft.remark("moons", f"{cause}, so it is left out: they see all that are here.")
        elif moon.custom_phase or moon.cycle is None:
            draft.remark("moons", f"The moon {clip(moon.name)} is left out: it has no even cycle.")
        else:
            new_after = (moon.shift or 0) - lost + _INTO_THE_DAY.get(moon.cycle_rounding, 0.5)
            draft.add_moon("moons", moon.name, moon.cycle, new_after)
    draft.check_day("clock", static.clock.hours, static.clock.minutes)
    draft.leave_out({"seasons": static.seasons.data, "cycles": static.cycles.data})
    draft.leave_out({"eras": static.eras, "events": export.events})
    return starting_on(draft.counted_from(first_year, year_data.first_day - 1 + lost), today)
