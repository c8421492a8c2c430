"""Waiting for a length of time, or until a named one."""

from typing import Annotated

from gmscreen.actions.clock import when
from gmscreen.actions.stays import Lodging, Stop, pass_stay, stay_hints, stay_reply
from gmscreen.errors import Misuse, Refusal
from gmscreen.model.events import Kind
from gmscreen.model.moons import FULL, NEW
from gmscreen.model.named_times import HOURS, next_moment
from gmscreen.model.time import HOUR, rolled_duration, spell_out, within_limit
from gmscreen.play import turns
from gmscreen.play.ambiguous_dice import Length, length_of
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import (
    ADVENTURE,
    DOWNTIME,
    Action,
    Arg,
    Choice,
    Draft,
    Key,
    Opt,
    Reply,
    Role,
)
from gmscreen.words import clip, nearest, suggest


def _named_times(scene: AnyScene, draft: Draft) -> list[Choice]:
    calendar = scene.settings.calendar
    names = [*HOURS, *(f"{phase} moon" for phase in (FULL, NEW) if calendar.moons)]
    if len(calendar.moons) > 1:
        names += [f"{moon} {phase}" for moon in calendar.moons for phase in (FULL, NEW)]
    names += [*calendar.weekdays, *calendar.months]
    return [Choice(name, usual=False) for name in dict.fromkeys(names)]


def _time_until(scene: AnyScene, typed: str) -> Length | None:
    if (moment := next_moment(scene.settings.calendar, typed, scene.now)) is None:
        return None
    if moment <= scene.now:
        cause = f"That time has passed: it is {when(scene, scene.now)}."
        raise Refusal(f"{cause} Give a later one.", about=typed)
    return Length(within_limit(moment - scene.now, typed), typed)


class Wait(Action, frozen=True, kw_only=True):
    """Let time pass. Lights, effects, projects and reminders end on their own dates."""

    verb = "wait"
    key = Key("w", "wait", (DOWNTIME, ADVENTURE), rank=2)

    duration: Annotated[
        str,
        Arg(
            "How long: 3r, 2t, 10m, 8h, 3d, 2w, 1mo or 1y. Or until when.",
            choices=_named_times,
            ask=True,
            rest=True,
            role=Role.DURATION,
            unless="--until",
        ),
    ] = ""
    stop: Stop = False
    lodging: Lodging = None
    until: Annotated[
        str, Opt("Dawn, dusk, a time, a date, a weekday or a moon's phase.", "WHEN", _named_times)
    ] = ""

    def meant(self, scene: AnyScene) -> Length:
        if not (self.duration or self.until):
            raise Misuse("Say how long, such as `wait 8h`, or until when: `wait --until dawn`.")
        if not self.until:
            try:
                return length_of(scene, self.duration)
            except Refusal:
                if length := _time_until(scene, self.duration.removeprefix("until ")):
                    return length
                raise
        # Without quotes, the second word of `--until full moon` stands where a duration would.
        if length := _time_until(scene, typed := f"{self.until} {self.duration}".strip()):
            return length
        if self.duration and _time_until(scene, self.until):
            raise Misuse("Give a duration or --until, not both.", about=self.duration)
        names = [choice.value for choice in _named_times(scene, {})]
        cure = "Give dawn, dusk, 14:30, 'day 20', or a date, weekday or phase of the calendar."
        cure = suggest(typed, names) if nearest(typed, names) else cure
        raise Refusal(f"Can't tell when '{clip(typed)}' is. {cure}", about=self.until)

    def preview(self, scene: AnyScene) -> str:
        if rolled_duration(self.duration):
            return ""
        return stay_hints(scene, self.meant(scene).seconds, self.stop, self.lodging)

    def apply(self, scene: AnyScene) -> Reply:
        length = self.meant(scene)
        seconds = pass_stay(scene, length.seconds, self.stop, self.lodging)
        if scene.fight and seconds:
            turns.catch_up(scene)
        scene.tell(Kind.WAIT, f"After {spell_out(seconds)} it is {when(scene, scene.now)}.")
        cautions = filter(None, [*length.caution, self.caution(scene, seconds)])
        return stay_reply(scene, length.seconds - seconds, list(cautions))

    def caution(self, scene: AnyScene, seconds: int) -> str:
        """What a GM who meant to rest, or forgot a fight, would want to hear."""
        if seconds < scene.rules.time.night_hours * HOUR:
            return ""
        if scene.fight:
            return "A fight is still running. `fight end` ends it."
        hurt = any(scene.health(who) < 1 for who in scene.living())
        return "Nobody recovers while waiting: that takes `rest`." if hurt else ""
