"""Showing the time, and what is due."""

from gmscreen.model.calendar import date_of, weekday_on
from gmscreen.model.moons import outlook, phases_on
from gmscreen.model.time import Moment, spell_out
from gmscreen.play.scene import AnyScene
from gmscreen.play.threats import threats
from gmscreen.play.timekeeping import is_dark, light_name
from gmscreen.play.verb import (
    Action,
    Reply,
)
from gmscreen.words import counted, natural


def when(scene: AnyScene, moment: Moment) -> str:
    date = date_of(scene.settings.calendar, moment)
    return f"{moment.label} ({date})" if date else moment.label


def agenda(scene: AnyScene) -> list[tuple[str, str]]:
    """Lights, projects, reminders and threats, the soonest first, each as (when, what)."""
    clock, due = scene.clock, []
    for key, light in clock.lights.items():
        if light.until is not None:
            due.append((light.until, f"{light_name(scene, key)} goes out"))
    for project in clock.projects.values():
        worker = scene.name(project.who) if project.who in scene.characters else project.who
        due.append((project.until, f"{worker} finishes {project.name}"))
    for reminder in clock.reminders.values():
        due.append(
            (reminder.at, reminder.text + (f" (every {reminder.every})" if reminder.every else ""))
        )
    looming = threats(scene)
    due += [(each.due_at, f"{each.name} {each.pips}") for each in looming if each.due_at]
    due.sort(key=lambda each: (each[0], natural(each[1])))
    doused = [
        (f"{light.left} left", f"{light_name(scene, key)}, doused")
        for key, light in clock.lights.items()
        if light.until is None
    ]
    return [
        *(
            ("due", each.name + f": {each.then}" * bool(each.then))
            for each in looming
            if each.is_due
        ),
        *((f"in {spell_out(max(0, at - scene.now))}", what) for at, what in due),
        *doused,
        *(
            (f"{counted(each.steps - each.filled, 'step')} left", f"{each.name} {each.pips}")
            for each in looming
            if not (each.due_at or each.is_due)
        ),
    ]


def clock_reply(scene: AnyScene, lines: list[str]) -> Reply:
    data = {
        "elapsed_seconds": scene.now - scene.settings.began,
        "day": scene.now.day,
        "time": scene.now.hour,
        "date": date_of(scene.settings.calendar, scene.now),
        "weekday": weekday_on(scene.settings.calendar, scene.now.day),
        "moons": phases_on(scene.settings.calendar, scene.now.day),
        "dark": is_dark(scene),
    }
    return Reply(lines, data)


class ShowClock(Action, frozen=True, kw_only=True):
    """Show the time, and the lights, projects, reminders and threats that run on it."""

    verb = "clock"

    def apply(self, scene: AnyScene) -> Reply:
        due = agenda(scene)
        now = when(scene, scene.now) + ", dark" * is_dark(scene)
        moons = outlook(scene.settings.calendar, scene.now.day)
        lines = [now, *moons, *(f"  {at}: {what}" for at, what in due)]
        coming = [{"when": at, "what": what} for at, what in due]
        return Reply(lines, clock_reply(scene, []).data | {"agenda": coming})
