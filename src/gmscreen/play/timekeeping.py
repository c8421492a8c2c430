"""The one clock. Time jumps from one due thing to the next, so a wait costs what its events do."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.model.events import Kind
from gmscreen.model.record import Coin
from gmscreen.model.time import DAY, HOUR, Moment
from gmscreen.play import effects, threats
from gmscreen.play.gear import named_item, with_added
from gmscreen.play.scene import AnyScene, without
from gmscreen.play.sentences import Name, gm
from gmscreen.words import title

# Past this, a repeating reminder is told once, with its count.
_REPEATS_TOLD = 12

_Due = tuple[int, Callable[[], None]]

# The events after which `--stop` lets no more time pass.
ALARMS = frozenset({Kind.REMINDER, Kind.THREAT_DUE})


class Alarm(Struct, frozen=True):
    """A reminder or a threat that will come due."""

    at: Moment
    text: str


def pass_time(
    scene: AnyScene,
    seconds: int,
    lodging: Coin | None = None,
    *,
    by_turns: bool = False,
    eating: bool = False,
) -> None:
    """`lodging` is the price a head a night of bed and board, which stands in for rations.

    With `by_turns` it is a round of a fight, whose combatants bleed and mend at their own turns.
    With `eating`, rations are used even if the upkeep counts none.
    """
    from gmscreen.play.upkeep import pay_lodging, pay_upkeep

    start, end = scene.now, Moment(scene.now + seconds).checked()
    # After a night or more, nothing tells where the party is.
    stays = seconds < scene.rules.time.night_hours * HOUR
    for moment, happen in sorted(_due_by(scene, end, stays), key=lambda due: due[0]):
        _move_clock(scene, Moment(max(moment, start)), by_turns)
        happen()
    _move_clock(scene, end, by_turns)
    if not stays:
        scene.clock = replace(scene.clock, dark=None)
    midnights = end // DAY - start // DAY
    if lodging is not None and (midnights or not stays):
        pay_lodging(scene, max(1, midnights), lodging)
    if seconds and not by_turns:
        scene.system.time_spent(scene, start, lodged=lodging is not None)
    if midnights:
        pay_upkeep(scene, midnights, lodged=lodging is not None, eating=eating)
        scene.system.time_passed(scene, start)


def _move_clock(scene: AnyScene, to: Moment, by_turns: bool) -> None:
    from gmscreen.play import over_time

    since, scene.clock = scene.now, replace(scene.clock, now=to)
    over_time.as_time_passes(scene, since, by_turns=by_turns)


def alarms(scene: AnyScene, seconds: int) -> list[Alarm]:
    """Those that would come before that much time is up, the soonest first."""
    found = [Alarm(each.at, each.text) for each in scene.clock.reminders.values()]
    found += [
        Alarm(each.due_at, each.name) for each in threats.threats(scene) if each.due_at is not None
    ]
    ahead = (each for each in found if 0 < each.at - scene.now < seconds)
    return sorted(ahead, key=lambda each: each.at)


def is_dark(scene: AnyScene) -> bool:
    return bool(scene.clock.dark) and not _is_lit(scene)


def _is_lit(scene: AnyScene) -> bool:
    return any(light.until is not None for light in scene.clock.lights.values())


def after_light_ends(scene: AnyScene) -> None:
    """A party that burned a light needed it, unless the GM has said otherwise since."""
    if scene.clock.dark is not False and not _is_lit(scene):
        scene.clock = replace(scene.clock, dark=True)
        scene.tell(Kind.LIGHT, "It is dark.", gm(" If it isn't, use `dark no`."))


def tell_of_light(scene: AnyScene, light_id: str, what: str) -> None:
    holder = {scene.clock.lights[light_id].holder} & scene.characters.keys()
    scene.tell(Kind.LIGHT, f"{light_name(scene, light_id)} {what}.", about=holder)


def light_name(scene: AnyScene, light_id: str) -> str:
    light = scene.clock.lights[light_id]
    what = title(light.kind).lower()
    held = light.holder in scene.characters
    return f"{scene.name(light.holder)}'s {what}" if held else f"The {what}"


def finish_project(scene: AnyScene, project_id: str) -> None:
    project = scene.clock.projects[project_id]
    scene.clock = replace(scene.clock, projects=without(scene.clock.projects, project_id))
    if project.who not in scene.characters or scene.is_dead(project.who):
        scene.tell(Kind.PROJECT, f"{project.name} is left unfinished: its worker is gone.")
        return
    scene.tell(Kind.PROJECT, Name(project.who), f" finishes {project.name}.")
    if project.makes:
        item_id, item = named_item(scene.rules, project.makes)
        gear = scene.characters[project.who].gear
        scene.edit(project.who, gear=with_added(scene.rules, gear, item_id, item, 1))
    scene.system.finish_project(scene, project)


def _due_by(scene: AnyScene, end: int, stays: bool) -> Iterator[_Due]:
    for who, effect_id, effect in scene.all_effects():
        last = effects.last_moment(scene, effect)
        if last is not None and last <= end:
            yield last, partial(effects.take_off, scene, who, effect_id)
    for light_id, light in scene.clock.lights.items():
        if light.until is not None and light.until <= end:
            yield light.until, partial(_burn_out, scene, light_id, stays)
    for project_id, project in scene.clock.projects.items():
        if project.until <= end:
            yield project.until, partial(finish_project, scene, project_id)
    for moment, threat_id in threats.last_steps_by(scene, end):
        yield moment, partial(threats.tell_of_threat, scene, threat_id)
    for reminder_id, reminder in scene.clock.reminders.items():
        if reminder.at <= end:
            step = scene.rules.time.seconds(reminder.every) if reminder.every else 0
            moments: Sequence[int] = range(reminder.at, end + 1, step) if step else [reminder.at]
            if len(moments) > _REPEATS_TOLD:
                yield moments[-1], partial(_remind, scene, reminder_id, step, len(moments))
            else:
                yield from ((at, partial(_remind, scene, reminder_id, step, 1)) for at in moments)


def _burn_out(scene: AnyScene, light_id: str, stays: bool) -> None:
    tell_of_light(scene, light_id, "goes out")
    scene.clock = replace(scene.clock, lights=without(scene.clock.lights, light_id))
    if stays:
        after_light_ends(scene)


def _remind(scene: AnyScene, reminder_id: str, step: int, times: int) -> None:
    reminders = scene.clock.reminders
    reminder = reminders[reminder_id]
    scene.tell(
        Kind.REMINDER,
        f"Reminder: {reminder.text}{f' ({times:,} times)' * (times > 1)}",
        secret=True,
    )
    again = replace(reminder, at=Moment(reminder.at + step * times))
    left = {**reminders, reminder_id: again} if step else without(reminders, reminder_id)
    scene.clock = replace(scene.clock, reminders=left)
