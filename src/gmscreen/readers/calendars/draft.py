"""A calendar as it is pieced together from a source, with a remark for all that doesn't fit."""

from collections.abc import Iterable, Mapping, Sized
from fractions import Fraction
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model import calendar as dates
from gmscreen.model.calendar import Date
from gmscreen.model.moons import cycle_of
from gmscreen.model.settings import Calendar, Leap, Moon
from gmscreen.model.time import DAY, MINUTE, Moment
from gmscreen.readers.reading import Remark
from gmscreen.words import MAX_NAME, clip, listing, plain, slug

MAX_ENTRIES = 400

Whole = Annotated[int, Meta(ge=-(10**9), le=10**9)]
Days = Annotated[int, Meta(ge=0, le=100_000)]
Number = Annotated[float, Meta(ge=-(10**9), le=10**9)]
# A line, or the JSON key to look for.
Place = int | str


def starting_on(calendar: Calendar, day: int) -> Calendar:
    """The same dates, weekdays and moons, with that day of the clock as day 1."""
    year, first_weekday = dates.date_on(calendar, day).year, ""
    if (week := calendar.weekdays) and not calendar.weeks_restart:
        first = week.index(calendar.first_weekday) if calendar.first_weekday else 0
        place = (first + dates.week_days_before(calendar, day)) % len(week)
        first_weekday = week[place] if place else ""
    moons = {}
    for name, moon in calendar.moons.items():
        ahead = ((moon.new_on or 0) - (day - 1) * DAY) % (cycle_of(moon) * DAY)
        moons[name] = Moon(moon.cycle, Moment(ahead // MINUTE * MINUTE))
    new_year = dates.day_of(calendar, Date(1, next(iter(calendar.months)), year))
    return replace(
        calendar, year=year, first_day=day - new_year + 1, first_weekday=first_weekday, moons=moons
    )


class CalendarDraft:
    def __init__(self, text: str) -> None:
        self.remarks: list[Remark] = []
        self.months: dict[str, int] = {}
        self.weekdays: list[str] = []
        self.festivals: list[str] = []
        self.leap: Leap | None = None
        self.moons: dict[str, Moon] = {}
        self.weeks_restart = False
        self._text = text
        self._lines: dict[str, int] = {}

    def line_of(self, key: str) -> int:
        if key not in self._lines:
            self._lines[key] = 1 + self._text.count("\n", 0, max(0, self._text.find(f'"{key}"')))
        return self._lines[key]

    def remark(self, at: Place, why: str) -> None:
        self.remarks.append(Remark(at if isinstance(at, int) else self.line_of(at), why))

    def leave_out(self, things: Mapping[str, object]) -> None:
        """What the source has under each key, and a calendar has no place for."""
        for key, held in things.items():
            if held and isinstance(held, Sized):
                self.remark(key, f"Its {key} ({len(held):,}) are left out: there is no such key.")

    def check_day(self, at: Place, hours: int, minutes: int = 60, seconds: int = 60) -> None:
        if (hours, minutes, seconds) != (24, 60, 60):
            its = f"{hours} hours of {minutes} minutes of {seconds} seconds"
            self.remark(at, f"Its day has {its}. The clock keeps 24 ordinary hours.")

    def _name(self, at: Place, given: str, taken: Iterable[str], what: str) -> str:
        used = {slug(each) or each for each in taken}
        if len(used) >= MAX_ENTRIES:
            raise Refusal(f"The limit for a calendar is {MAX_ENTRIES} {what}s. Remove some.")
        name = stem = " ".join(plain(given).split())[: MAX_NAME - 4].strip()
        number = 1 if stem else len(used)
        while not name or (slug(name) or name) in used:
            number += 1
            name = f"{stem or what.capitalize()} {number}"
        if name != stem:
            self.remark(at, f"A {what} needs a name of its own, so one is called {name}.")
        return name

    def add_weekday(self, at: Place, name: str) -> None:
        self.weekdays.append(self._name(at, name, self.weekdays, "weekday"))

    def add_month(self, at: Place, name: str, length: int, festival: bool = False) -> str:
        self.months[name := self._name(at, name, self.months, "month")] = length
        self.festivals += [name] * festival
        return name

    def add_moon(self, at: Place, name: str, cycle: float, new_after: float) -> None:
        """It is new so many days after the start of the year from which the source counts."""
        if cycle < 1:
            self.remark(at, f"The moon {clip(name)} is left out: a cycle needs a day or more.")
        else:
            new_on = Moment(round(Fraction(new_after) * DAY))
            self.moons[self._name(at, name, self.moons, "moon")] = Moon(cycle, new_on)

    def add_leap(
        self, at: Place, month: str, days: int, turns: Iterable[int], offset: int = 0
    ) -> bool:
        """`turns` are the numbers that divide a leap year, and below 0, those that don't."""
        rule = sorted(set(turns), key=abs)
        if rule == [1]:
            self.months[month] += days
            return True
        signs = [each > 0 for each in rule]
        if not rule or 0 in rule or signs != [True, False, True][: len(rule)]:
            why = f"`leap` can't say its rule ({listing(map(str, rule)) or 'none'})"
        elif rule[2:] and rule[2] % rule[0]:
            why = f"`leap` can't say its rule ({listing(map(str, rule))})"
        elif any(offset % each for each in rule):
            why = f"its years are counted from {offset}, and `leap` counts from 0"
        elif days < 0:
            why = "`leap` can't shorten a month"
        elif self.leap is None:
            self.leap = replace(Leap(month, *map(abs, rule)), days=days)
            return True
        elif replace(self.leap, days=1) == Leap(month, *map(abs, rule)):
            self.leap = replace(self.leap, days=self.leap.days + days)
            return True
        else:
            why = "a calendar has one `leap`"
        self.remark(at, f"The leap of {month} is left out, since {why}. Later dates will drift.")
        return False

    def counted_from(self, year: int, first_weekday: int = 0) -> Calendar:
        """As it stands, with day 1 at the start of a year."""
        leaping, week = self.leap and self.leap.month, self.weekdays
        months = {name: days for name, days in self.months.items() if days or name == leaping}
        if not any(months.values()):
            raise Refusal("This calendar has no month with days. Give each month its length.")
        outside = [name for name in self.festivals if name in months]
        calendar = Calendar(
            year, 1, week, months, outside_week=outside, leap=self.leap, moons=self.moons
        )
        if week and self.weeks_restart:
            lengths = [days for name, days in months.items() if name not in outside]
            lengths += [self.leap.days] if self.leap and leaping not in outside else []
            return replace(calendar, weeks_restart=any(days % len(week) for days in lengths))
        return replace(calendar, first_weekday=week[first_weekday % len(week)] if week else "")

    def day_number(self, at: Place, calendar: Calendar, date: Date) -> int:
        """The day of a date that the source gives, or the nearest that there is."""
        length = dates.months_of(calendar, date.year).get(date.month, 0)
        if not 1 <= date.day <= length:
            wanted = f"{date.day} {date.month} {date.year}"
            self.remark(at, f"There is no {wanted} here, so the nearest day is taken.")
        if date.month not in calendar.months:
            names = list(self.months)
            later = (each for each in names[names.index(date.month) :] if each in calendar.months)
            if not (month := next(later, "")):
                return dates.day_of(calendar, Date(0, next(iter(calendar.months)), date.year + 1))
            return dates.day_of(calendar, Date(1, month, date.year))
        return dates.day_of(calendar, date._replace(day=max(1, min(date.day, length))))

    def month_at(self, at: Place, index: int, names: list[str]) -> str:
        if not names:
            raise Refusal("This calendar has no months. Add them, and export it again.")
        nearest = names[max(0, min(index, len(names) - 1))]
        if not 0 <= index < len(names):
            self.remark(at, f"It names month {index}, which there isn't, so {nearest} is taken.")
        return nearest
