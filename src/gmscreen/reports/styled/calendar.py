"""The month, and what is due on the clock."""

from gmscreen.actions.clock import agenda
from gmscreen.model.calendar import date_on, has_months, months_of, place_in_week
from gmscreen.model.moons import FULL, NEW, outlook, phases_on
from gmscreen.model.time import Moment
from gmscreen.play.scene import AnyScene
from gmscreen.play.threats import threats
from gmscreen.reports.styled.lines import Line, Look, cells, wrap
from gmscreen.words import clip

_LONGEST_WEEK = 10
_MOON_SIGNS = {FULL: "○", NEW: "●"}


def coming_up(scene: AnyScene, width: int) -> list[Line]:
    due = agenda(scene)
    room = max((cells(when) for when, _ in due), default=0)
    return [
        [(f"  {'' if number else when:<{room}}", "quiet"), *line]
        for when, what in due
        for number, line in enumerate(wrap(what, max(12, width - room - 2)))
    ]


def moon_lines(scene: AnyScene, width: int) -> list[Line]:
    moons = outlook(scene.settings.calendar, scene.now.day)
    return [line for moon in moons for line in wrap(moon, width)]


def month_grid(scene: AnyScene) -> list[Line]:
    """This month by weeks, with today lit, and signs for what is due and for the moons."""
    calendar, today = scene.settings.calendar, scene.now.day
    if not has_months(calendar):
        return []
    day, month, year = date_on(calendar, today)
    length = months_of(calendar, year)[month]
    week = len(calendar.weekdays) or 7
    if week > _LONGEST_WEEK or length > 99:
        return []
    moments = [each.at for each in scene.clock.reminders.values()]
    moments += [each.until for each in scene.clock.projects.values()]
    moments += [each.due_at for each in threats(scene) if each.due_at]
    due, first = {Moment(moment).day for moment in moments}, today - day + 1
    place = place_in_week(calendar, first)
    days: Line = [("   ", "plain")] * (place or 0)
    for on in range(first, first + length):
        look: Look = "cursor" if on == today else "quiet" if on < today else "plain"
        phases = phases_on(calendar, on).values()
        moon = next((sign for phase, sign in _MOON_SIGNS.items() if phase in phases), " ")
        days.append((f"{on - first + 1:>2}{'*' if on in due else moon}", look))
    names: Line = [(f"{name[:2]:<3}", "quiet") for name in calendar.weekdays]
    names = [(clip(month, 3 * week), "quiet")] if place is None else names
    return [*[names] * bool(names), *(days[at : at + week] for at in range(0, len(days), week))]
