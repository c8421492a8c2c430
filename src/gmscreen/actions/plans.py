"""Things that come due on the calendar: projects and reminders."""

import re
from typing import Annotated

from msgspec.structs import replace

from gmscreen.actions.clock import when
from gmscreen.errors import Refusal
from gmscreen.model.downtime import Project, Reminder
from gmscreen.model.events import Kind
from gmscreen.model.named_times import next_moment
from gmscreen.model.time import Moment, rolled_duration
from gmscreen.play import coin
from gmscreen.play.ambiguous_dice import length_of
from gmscreen.play.choices import WhoOfParty
from gmscreen.play.projects import begin_project
from gmscreen.play.scene import AnyScene, without
from gmscreen.play.verb import DOWNTIME, Action, Arg, Choice, Draft, Key, Opt, Reply, Role
from gmscreen.play.who import find_character
from gmscreen.words import fresh_id, one_line, pick, proper_name


class StartProject(Action, frozen=True, kw_only=True):
    """Start research, training, crafting or the like. It finishes on its own date."""

    verb = "project"
    key = Key("P", "project", (DOWNTIME,), rank=18, form=True)

    who: WhoOfParty
    name: Annotated[str, Arg("What the work is.", rest=True)]
    days: Annotated[int, Opt("How many days it takes.", role=Role.DURATION)] = 7
    cost: Annotated[str, Opt("Coin, paid now: their own first, then the party's.", "COIN")] = "0"
    makes: Annotated[str, Opt("An item that it adds to their gear.", "ITEM")] = ""

    def apply(self, scene: AnyScene) -> Reply:
        project = Project(
            name=proper_name(self.name),
            who=find_character(scene, self.who),
            until=scene.now,
            cost=coin.parse(scene, self.cost, signed=True),
            makes=self.makes and proper_name(self.makes),
        )
        key = begin_project(scene, project, self.days)
        return Reply(data={"id": key}, subject=key)


def _moment(scene: AnyScene, typed: str) -> tuple[Moment, list[str]]:
    """The moment, and any word on how it was read."""
    if re.match(r"\s*day\s*\d", typed, re.I):
        return Moment.read(typed), []
    try:
        length = length_of(scene, typed)
        return Moment(scene.now + length.seconds), length.caution
    except Refusal as refusal:
        if (date := next_moment(scene.settings.calendar, typed, scene.now)) is None:
            raise refusal.reworded(
                f"{refusal} Or give 'day 20', a time, a date or a weekday."
            ) from None
        return date, []


class Remind(Action, frozen=True, kw_only=True):
    """Have the journal remind you when a time comes."""

    verb = "remind"
    key = Key("m", "remind", (DOWNTIME,), rank=24)

    when: Annotated[str, Arg("After a duration, or at a time, date, weekday or phase.", "WHEN")]
    text: Annotated[str, Arg("What to say then.", rest=True, role=Role.PROSE)]
    every: Annotated[str | None, Opt("Repeat it this often.", "DURATION", role=Role.DURATION)] = (
        None
    )

    def apply(self, scene: AnyScene) -> Reply:
        at, caution = _moment(scene, self.when)
        at, reminders = at.checked(), scene.clock.reminders
        text = one_line(self.text, "A reminder")
        if at <= scene.now:
            raise Refusal(
                f"That time has passed: it is {when(scene, scene.now)}. Give a later one."
            )
        if self.every and rolled_duration(self.every):
            raise Refusal(
                "--every can't be rolled. Give a fixed time, such as 1w.", about=self.every
            )
        if self.every and not scene.rules.time.seconds(self.every):
            raise Refusal("--every needs some time, such as 1w.")
        key = fresh_id(" ".join(text.split()[:4]), {*reminders, *scene.clock.projects})
        reminder = Reminder(text, at, self.every or None)
        scene.clock = replace(scene.clock, reminders={**reminders, key: reminder})
        scene.tell(Kind.REMINDER, f"Reminder for {when(scene, at)}: {text}", secret=True)
        return Reply(caution, {"id": key}, subject=key)


def _names(scene: AnyScene) -> dict[str, str]:
    projects = {key: project.name for key, project in scene.clock.projects.items()}
    return {key: reminder.text for key, reminder in scene.clock.reminders.items()} | projects


def _plans(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [Choice(key) for key in _names(scene)]


class Cancel(Action, frozen=True, kw_only=True):
    """Drop a project or a reminder. What a project cost stays spent."""

    verb = "cancel"
    key = Key("X", "cancel", (DOWNTIME,))

    plan: Annotated[str, Arg("The project or reminder.", "PLAN", _plans, rest=True)]

    @classmethod
    def unavailable(cls, scene: AnyScene) -> str:
        return "" if _names(scene) else "There is no project or reminder to cancel."

    def apply(self, scene: AnyScene) -> None:
        clock, names = scene.clock, _names(scene)
        key = pick(self.plan, names, "project or reminder")
        if key in clock.projects:
            scene.clock = replace(clock, projects=without(clock.projects, key))
        else:
            scene.clock = replace(clock, reminders=without(clock.reminders, key))
        kind = Kind.PROJECT if key in clock.projects else Kind.REMINDER
        scene.tell(kind, f"Cancelled: {names[key]}", secret=kind == Kind.REMINDER)
