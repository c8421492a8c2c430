"""Downtime: the party, over the clock and what is coming on it."""

from gmscreen.actions.time import agenda
from gmscreen.model.calendar import date_of, day_month_year
from gmscreen.model.time import Moment
from gmscreen.play.scene import AnyScene
from gmscreen.store import layout
from gmscreen.tui.lines import Line, Role, at_most, beside, rule, width_of, wrap
from gmscreen.tui.screens.party import Party
from gmscreen.words import counted

_LONGEST_WEEK = 10


class Downtime(Party):
    detail_height = 5

    def file(self) -> str:
        return layout.SETTINGS

    def title(self) -> Line:
        now = self.scene.now
        date = date_of(self.scene.settings.calendar, now) or f"Day {now.day}"
        fight = "  A fight is running." if self.scene.fight else ""
        return [(f"{date}, {now.hour}", "strong"), (fight, "warn")]

    def detail(self, width: int, height: int) -> list[Line]:
        if height < 2:
            return []
        month = month_grid(self.scene)
        month = month if len(month) < height else []
        side = max(map(width_of, month), default=0) + 2
        due = agenda(self.scene)
        room = max((len(when) for when, _ in due), default=0)
        lines: list[Line] = [
            [(f"  {when:<{room}}  ", "quiet"), (what, "plain")] for when, what in due
        ]
        if not lines:
            hint = self.desk.keymap.hint
            empty = (
                f"Nothing is on the clock. {hint('light')} lights a torch, "
                f"{hint('project')} starts a project, and {hint('remind')} sets a reminder."
            )
            lines = wrap(empty, width - side, "quiet")
        lines = at_most(lines, height - 1, width - side)
        panes = beside([(lines, width - side), (month, side)])
        return [rule("Coming up", width, _next_check(self.scene)), *panes]


def _next_check(scene: AnyScene) -> str:
    every = scene.settings.dungeon.check_every
    turns = max(1, every - scene.clock.turns_since_check)
    return f"wandering check in {counted(turns, 'turn')}" if every else ""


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
        role: Role = "cursor" if on == today else "quiet" if on < today else "plain"
        days.append((f"{number + 1:>2}{'*' if on in due else ' '}", role))
    names: Line = [(f"{name[:2]:<3}", "quiet") for name in calendar.weekdays]
    return [*[names] * bool(names), *(days[at : at + week] for at in range(0, len(days), week))]
