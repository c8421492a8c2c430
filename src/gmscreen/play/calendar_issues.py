"""What is amiss in `[calendar]`. Dates are still given, without the key at fault."""

from collections.abc import Collection, Iterator

from gmscreen.model.calendar import festivals, has_months, months_of, spelt_as
from gmscreen.model.record import Issue
from gmscreen.model.settings import Calendar
from gmscreen.play.references import required
from gmscreen.words import clip


def calendar_issues(calendar: Calendar) -> Iterator[Issue]:
    months, leap = calendar.months, calendar.leap
    for name in calendar.outside_week:
        yield from _named(name, months, "month", "outside_week")
    if calendar.first_weekday:
        yield from _named(calendar.first_weekday, calendar.weekdays, "weekday", "first_weekday")
    if leap:
        yield from _named(leap.month, months, "month", "leap", "month")
        if leap.but_every and not leap.except_every:
            cause = "`but_every` does nothing without `except_every`. Add that, or remove this."
            yield Issue(("calendar", "leap", "but_every"), cause)
        elif leap.except_every and leap.every % leap.except_every == 0 and not leap.but_every:
            cause = "This leaves no leap year. Make `except_every` a multiple of `every`."
            yield Issue(("calendar", "leap", "except_every"), cause)
    if months and not has_months(calendar):
        yield Issue(("calendar", "months"), "A year needs days. Give a month 1 or more.")
        return
    leaping = spelt_as(leap.month, months) if leap else ""
    for name, length in months.items():
        if not length and name != leaping:
            cause = f"{clip(name)} has no days. Give it some, or name it in `leap`."
            yield Issue(("calendar", "months", name), cause)
    if months and calendar.weekdays and festivals(calendar) == set(months):
        cause = "Every month is outside the week, so no day has a weekday. Take one out."
        yield Issue(("calendar", "outside_week"), cause)
    if months and calendar.first_day > (days := sum(months_of(calendar, calendar.year).values())):
        cause = f"The year has {days:,} days, so the clock starts in a later one. Lower this."
        yield Issue(("calendar", "first_day"), cause)


def _named(name: str, known: Collection[str], what: str, *at: str) -> Iterator[Issue]:
    return required(("calendar", *at), spelt_as(name, known) or name, known, what)
