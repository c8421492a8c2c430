"""The month, and what is due on the clock."""

from gmscreen.actions.time import agenda
from gmscreen.model.calendar import day_month_year
from gmscreen.model.time import Moment
from gmscreen.play.scene import AnyScene
from gmscreen.reports.styled.lines import Line, Look, cells, wrap

_LONGEST_WEEK = 10


def coming_up(scene: AnyScene, width: int) -> list[Line]:
    due = agenda(scene)
    room = max((cells(when) for when, _ in due), default=0)
    return [
        [(f"  {'' if number else when:<{room}}", "quiet"), *line]
        for when, what in due
        for number, line in enumerate(wrap(what, max(12, width - room - 2)))
    ]


def month_grid(scene: AnyScene) -> list[Line]:
    """This month by weeks, with today lit and a sign on each day when something is due."""
    calendar, today = scene.settings.calendar, scene.now.day
    if not calendar.months:
        return []
    day, month, _ = day_month_year(calendar, scene.now)
    length = calendar.months[month]
    week = len(calendar.weekdays) or 7
    if week > _LONGEST_WEEK or length > 99:
        return []
    moments = [each.at for each in scene.clock.reminders.values()]
    moments += [each.until for each in scene.clock.projects.values()]
    due, first = {Moment(moment).day for moment in moments}, today - day + 1
    days: Line = [("   ", "plain")] * ((first - 1) % week)
    for number in range(length):
        on = first + number
        look: Look = "cursor" if on == today else "quiet" if on < today else "plain"
        days.append((f"{number + 1:>2}{'*' if on in due else ' '}", look))
    names: Line = [(f"{name[:2]:<3}", "quiet") for name in calendar.weekdays]
    return [*[names] * bool(names), *(days[at : at + week] for at in range(0, len(days), week))]
