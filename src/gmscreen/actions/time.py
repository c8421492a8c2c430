"""The clock: waiting, dungeon turns and rest."""

from typing import Annotated

from msgspec.structs import replace

from gmscreen.dice.notation import die_of
from gmscreen.errors import Misuse, Refusal
from gmscreen.model.calendar import date_of, weekday_on
from gmscreen.model.events import Kind
from gmscreen.model.moons import FULL, NEW, outlook, phases_on
from gmscreen.model.named_times import HOURS, next_moment
from gmscreen.model.time import DAY, HOUR, MINUTE, Moment, rolled_duration, spell_out, within_limit
from gmscreen.play import coin, turns, uses
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Name
from gmscreen.play.stay import Stay
from gmscreen.play.threats import threats
from gmscreen.play.timekeeping import ALARMS, alarms, is_dark, light_name, pass_time
from gmscreen.play.two_readings import Length, length_of
from gmscreen.play.upkeep import days_of_food
from gmscreen.play.verb import (
    ADVENTURE,
    DOWNTIME,
    Action,
    Arg,
    Choice,
    Draft,
    Key,
    Opt,
    PeaceAction,
    Reply,
    Role,
)
from gmscreen.words import clip, counted, natural, nearest, suggest

MAX_REST_DAYS = 3650
MAX_TURNS = 1000

Stop = Annotated[bool, Opt("Stop at the first reminder, or threat that comes due.")]
Lodging = Annotated[
    str | None, Opt("Bed and board in place of rations, at this much a head a night.", "COIN")
]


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


def _stay(scene: AnyScene, seconds: int, stop: bool, lodging: str | None) -> int:
    """Passes the time of a wait or a rest, and returns how much of it did pass."""
    price = None if lodging is None else coin.parse(scene, lodging, signed=True)
    if (price or 0) < 0:
        raise Refusal("--lodging must be 0 or more.")
    if stop and (ahead := alarms(scene, seconds)):
        seconds = ahead[0].at - scene.now
    pass_time(scene, seconds, price)
    return seconds


def _stay_reply(scene: AnyScene, left: int, lines: list[str]) -> Reply:
    what = "threat" if any(each.kind is Kind.THREAT_DUE for each in scene.events) else "reminder"
    stopped = [f"Stopped at the {what}, with {spell_out(left)} to go."] * bool(left)
    return Reply([*stopped, *lines], clock_reply(scene, []).data | {"seconds_left": left})


def _ahead(scene: AnyScene, seconds: int, stop: bool, lodging: str | None) -> str:
    """The options that this stay may want."""
    hints = []
    if not stop and (ahead := alarms(scene, seconds)):
        hints.append(f"--stop ends it on {ahead[0].at.label}: {clip(ahead[0].text)}")
    if lodging is None and scene.settings.upkeep.rations and seconds >= DAY:
        hints.append("--lodging COIN stands in for rations")
    return " · ".join(hints)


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
        return _ahead(scene, self.meant(scene).seconds, self.stop, self.lodging)

    def apply(self, scene: AnyScene) -> Reply:
        length = self.meant(scene)
        seconds = _stay(scene, length.seconds, self.stop, self.lodging)
        if scene.fight and seconds:
            turns.catch_up(scene)
        scene.tell(Kind.WAIT, f"After {spell_out(seconds)} it is {when(scene, scene.now)}.")
        cautions = filter(None, [*length.caution, self.caution(scene, seconds)])
        return _stay_reply(scene, length.seconds - seconds, list(cautions))

    def caution(self, scene: AnyScene, seconds: int) -> str:
        """What a GM who meant to rest, or forgot a fight, would want to hear."""
        if seconds < scene.rules.time.night_hours * HOUR:
            return ""
        if scene.fight:
            return "A fight is still running. `fight end` ends it."
        hurt = any(scene.health(who) < 1 for who in scene.living())
        return "Nobody recovers while waiting: that takes `rest`." if hurt else ""


class DungeonTurn(PeaceAction, frozen=True, kw_only=True):
    """Pass dungeon turns: lights burn, and monsters may wander by, which stops the count."""

    verb = "turn"
    key = Key("t", "turn", (DOWNTIME, ADVENTURE), rank=1)

    count: Annotated[int, Arg("How many turns.", "N")] = 1
    stop: Annotated[bool, Opt("Stop after the turn in which a reminder or threat comes due.")] = (
        False
    )

    def apply(self, scene: AnyScene) -> Reply:
        if not 1 <= self.count <= MAX_TURNS:
            raise Refusal(f"Pass 1 to {MAX_TURNS:,} turns, or use `wait`.")
        dungeon, passed, wandering, checks = scene.settings.dungeon, 0, False, []
        reminded, told = False, len(scene.events)
        while passed < self.count and not wandering and not reminded:
            passed += 1
            pass_time(scene, scene.rules.time.turn_minutes * MINUTE)
            reminded = self.stop and any(each.kind in ALARMS for each in scene.events[told:])
            told = len(scene.events)
            since = scene.clock.turns_since_check + 1
            if dungeon.check_every and since >= dungeon.check_every:
                since = 0
                checks.append(scene.roll(die_of(dungeon.die)).total)
                wandering = checks[-1] <= dungeon.chance
            scene.clock = replace(
                scene.clock, turns_since_check=since if dungeon.check_every else 0
            )
        scene.tell(
            Kind.DUNGEON_TURN, f"After {counted(passed, 'dungeon turn')} it is {scene.now.hour}."
        )
        if checks and not wandering:
            scene.tell(
                Kind.WANDERING, f"Nothing wanders by (d{dungeon.die} {checks[-1]}).", secret=True
            )
        if wandering:
            from gmscreen.actions.wandering import bring_wanderers

            bring_wanderers(scene, "", f"d{dungeon.die} {checks[-1]}")
        return Reply(data=clock_reply(scene, []).data | {"wandering": wandering})


def recover(scene: AnyScene, stay: Stay) -> None:
    for who in scene.foes:
        uses.refresh(scene, who)
    for who in scene.living():
        before, states = scene.pools(who), scene.states(who)
        scene.system.recover(scene, who, stay)
        uses.refresh(scene, who)
        if gains := scene.gains(who, before):
            scene.tell(Kind.HEAL, Name(who), f" regains {gains}.", scene.take_stock(who, states))


class Rest(Action, frozen=True, kw_only=True):
    """Rest for a night, or for whole days, and recover by the game's rules."""

    verb = "rest"
    key = Key("z", "rest", (DOWNTIME, ADVENTURE), rank=3)

    length: Annotated[
        str,
        Arg(
            "Whole days, such as 3d or 1w; by default a night.",
            "DAYS",
            ask=True,
            rest=True,
            role=Role.DURATION,
        ),
    ] = ""
    stop: Stop = False
    lodging: Lodging = None
    bed: Annotated[bool, Opt("In a game that counts them: good beds, though not --lodging.")] = (
        False
    )
    penalties: Annotated[
        int, Opt("In a game that counts them: thirst, a short interruption and the like.")
    ] = 0

    def as_stay(self, scene: AnyScene, days: int) -> Stay:
        if self.penalties < 0:
            raise Refusal("--penalties must be 0 or more.")
        lodged = self.lodging is not None
        return Stay(
            days=days,
            lodged=lodged,
            in_bed=lodged or self.bed,
            penalties=self.penalties,
            meals=days_of_food(scene) if scene.settings.upkeep.rations and not lodged else {},
            working=frozenset(project.who for project in scene.clock.projects.values()),
        )

    def meant(self, scene: AnyScene) -> Length:
        typed = f"{self.length}d" if self.length.isdecimal() else self.length
        night = scene.rules.time.night_hours * HOUR
        read = length_of(scene, typed) if typed else Length(night, "")
        seconds = read.seconds
        if not seconds or (seconds != night and seconds % DAY) or seconds > MAX_REST_DAYS * DAY:
            raise Refusal(
                f"Rest for whole days, up to {MAX_REST_DAYS:,}, or give none for a night."
            )
        return read

    def preview(self, scene: AnyScene) -> str:
        if rolled_duration(self.length):
            return ""
        return _ahead(scene, self.meant(scene).seconds, self.stop, self.lodging)

    def apply(self, scene: AnyScene) -> Reply:
        if scene.fight:
            scene.forbid("Nobody can rest during a fight.", "Use `fight end` first")
        meant, night = self.meant(scene), scene.rules.time.night_hours * HOUR
        stay = self.as_stay(scene, 0 if meant.seconds == night else meant.seconds // DAY)
        scene.system.check_rest(scene, stay)
        seconds = _stay(scene, meant.seconds, self.stop, self.lodging)
        left = meant.seconds - seconds
        days = 0 if seconds == night else seconds // DAY
        length = counted(days, "day") if days else "the night"
        length = spell_out(seconds) if left else length
        scene.tell(Kind.REST, f"The party rests {length}, until {when(scene, scene.now)}.")
        if not days and seconds < night:
            return _stay_reply(
                scene, left, [*meant.caution, "Nobody recovers in less than a night."]
            )
        recover(scene, replace(stay, days=days))
        return _stay_reply(scene, left, meant.caution)
