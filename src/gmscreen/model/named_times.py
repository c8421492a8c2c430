"""The moment that `dawn`, `Moonday`, `3 Frostfall 14:00` or `full moon` next names."""

import re
from collections.abc import Iterator

from gmscreen.errors import Refusal
from gmscreen.model import calendar as dates
from gmscreen.model.calendar import Date
from gmscreen.model.moons import PHASES, next_phase
from gmscreen.model.settings import Calendar
from gmscreen.model.time import DAY, HOUR, MINUTE, Moment
from gmscreen.patterns import lazy_pattern
from gmscreen.words import counted, matches, pick, slug

HOURS = {"dawn": 6, "noon": 12, "dusk": 18, "midnight": 0}
_HOURS = HOURS | {"sunrise": HOURS["dawn"], "midday": HOURS["noon"], "sunset": HOURS["dusk"]}
_LONGEST = 300

_TIME = (
    rf"(?:(?P<named>{'|'.join(_HOURS)})"
    r"|(?P<hour>\d{1,2})(?=:|\s?[ap]m)(?::(?P<minute>\d\d)(?::(?P<second>\d\d))?)?"
    r"\s?(?P<half>[ap]m)?)"
)
_TIME_LAST = lazy_pattern(rf"(?:(?P<day>.*?)[ ,]+)??(?:at )?{_TIME}", re.I)
_TIME_FIRST = lazy_pattern(rf"{_TIME}[ ,]+(?:on |of )?(?P<day>.+)", re.I)
_DAY = r"(?P<day>\d{1,4})(?:(?:st|nd|rd|th)\b)?"
_YEAR = r"(?P<year>-?\d{1,9})"
# A month's name may end in a number, so each form is first tried without a year.
_DATES = (
    rf"{_DAY} ?(?:of )?(?P<month>\D.*)",
    rf"(?P<month>.*?\D) ?{_DAY}",
    rf"{_DAY} ?(?:of )?(?P<month>\D.*?)[ ,]*{_YEAR}",
    rf"(?P<month>.*?\D) ?{_DAY}[ ,]+{_YEAR}",
)
_PHASES = {slug(phase): phase for phase in PHASES} | {"third-quarter": "last quarter"}
_FILLERS = ("the", "next", "moon", "of", "is")


def next_moment(calendar: Calendar, text: str, now: Moment) -> Moment | None:
    """A day without a time is its start. Only `day 3` or a date with its year can be past."""
    if len(text := " ".join(text.split())) > _LONGEST:
        return None
    # A weekday may be called Dusk, and a month Sunrise.
    is_name = dates.spelt_as(text, [*calendar.weekdays, *calendar.months])
    found = None if is_name else _TIME_LAST.fullmatch(text) or _TIME_FIRST.fullmatch(text)
    if found:
        time = _time_of_day(found)
        after = now.day - (time > now % DAY)
        day = next_day(calendar, found["day"], after) if found["day"] else after + 1
        if day is not None:
            return Moment((day - 1) * DAY + time)
    day = next_day(calendar, text, now.day)
    return None if day is None else Moment((day - 1) * DAY)


def _time_of_day(found: re.Match[str]) -> int:
    if found["named"]:
        return _HOURS.get(slug(found["named"]), 0) * HOUR
    hour, minute, second = (int(found[part] or 0) for part in ("hour", "minute", "second"))
    if hour > (12 if found["half"] else 23) or max(minute, second) > 59:
        raise Refusal("There is no such time of day. Write it like 14:30.", about=found.string)
    if found["half"]:
        hour = hour % 12 + 12 * (found["half"].casefold() == "pm")
    return hour * HOUR + minute * MINUTE + second


def next_day(calendar: Calendar, text: str, after: int) -> int | None:
    """The first day after the one given that a weekday, date, month or phase names."""
    if len(text := " ".join(text.split())) > _LONGEST:
        return None
    months = list(calendar.months) if dates.has_months(calendar) else []
    if not dates.spelt_as(text, calendar.weekdays):
        if month := dates.spelt_as(text, months):
            return _next_date(calendar, 1, month, None, after)
        if numbered := re.fullmatch(r"day ?(\d{1,9})", text, re.I):
            return int(numbered[1])
        if calendar.moons and (day := _next_phase(calendar, text, after)):
            return day
    if len(weekday := matches(text, calendar.weekdays)) == 1:
        return _next_weekday(calendar, weekday[0], after)
    for number, name, year in _readings(calendar, text):
        if len(meant := matches(name, months)) == 1:
            return _next_date(calendar, number, meant[0], year, after)
    return after + 1 if slug(text) == "tomorrow" else None


def _readings(calendar: Calendar, text: str) -> Iterator[tuple[int, str, int | None]]:
    """Each way to take the text as a day, a month and a year."""
    # As `clock` writes it, a date begins with its weekday.
    bare = [text[len(day) :].lstrip(" ,") for day in calendar.weekdays if text.startswith(day)]
    for each in (text, *bare[:1]):
        for form in _DATES:
            if found := re.fullmatch(form, each, re.I):
                year = found.groupdict().get("year")
                yield int(found["day"]), found["month"], int(year) if year else None
    yield 1, text, None


def _next_date(calendar: Calendar, number: int, month: str, year: int | None, after: int) -> int:
    if year is not None:
        years = [year]
    else:
        this, every = dates.date_on(calendar, after).year, calendar.leap and calendar.leap.every
        years = [this, this + 1]
        # A leap that is skipped is made at the next turn, unless every one is.
        years += [(this // every + turn) * every for turn in (1, 2)] if every else []
        if every and calendar.leap and (but := calendar.leap.but_every):
            years.append((this // but + 1) * but)
    lengths = {each: dates.months_of(calendar, each)[month] for each in years}
    for each in sorted(lengths):
        day = dates.day_of(calendar, Date(number, month, each))
        if 1 <= number <= lengths[each] and (day > after or year is not None):
            return day
    length, that_year = max(lengths.values()), "" if year is None else f" in {year}"
    cure = "Choose one of them." if length else "Choose another date."
    raise Refusal(f"{month} has {counted(length, 'day')}{that_year}. {cure}")


def _next_weekday(calendar: Calendar, name: str, after: int) -> int:
    wanted, week, day = calendar.weekdays.index(name), len(calendar.weekdays), after + 1
    if not dates.has_months(calendar):
        return day + (wanted - (dates.place_in_week(calendar, day) or 0)) % week
    # A month at a time. Within two years and a week's worth more, it has come if it ever will.
    for _ in range(2 * len(calendar.months) + week * (1 + len(calendar.outside_week))):
        date, place = dates.date_on(calendar, day), dates.place_in_week(calendar, day)
        left = dates.months_of(calendar, date.year)[date.month] - date.day
        if place is not None and (ahead := (wanted - place) % week) <= left:
            return day + ahead
        day += left + 1
    raise Refusal(f"No month has a {name}. Give a date.", about=name)


def _next_phase(calendar: Calendar, text: str, after: int) -> int | None:
    """`Pale full`, or `full moon` for whichever moon is first."""
    words = f"-{slug(text)}-"
    if not (spelt := [each for each in _PHASES if f"-{each}-" in words]):
        return None
    # A moon may be called New Hope, so a phase at the end is preferred.
    key = max(spelt, key=lambda each: words.rfind(f"-{each}-"))
    before, _, behind = words.rpartition(f"-{key}-")
    moons = list(calendar.moons)
    if named := dates.spelt_as(before, moons):
        moons = [named]
    elif rest := " ".join(w for w in f"{before}-{behind}".split("-") if w and w not in _FILLERS):
        if re.search(r"\d", rest) and not matches(rest, moons):
            return None  # A date, such as 3 New Growth.
        holding = [name for name in moons if f"-{slug(rest)}-" in f"-{slug(name)}-"]
        moons = holding if len(holding) == 1 else [pick(rest, moons, "moon", about=text)]
    return min(next_phase(calendar.moons[name], _PHASES[key], after) for name in moons)
