"""Threats: a faction's plan or a looming doom, which fills by hand or with the clock."""

from collections.abc import Callable
from typing import Annotated, Any

from msgspec.structs import replace

from gmscreen.actions.clock import when
from gmscreen.errors import Misuse, Refusal
from gmscreen.model.downtime import MAX_STEPS, Threat
from gmscreen.model.events import Kind
from gmscreen.model.time import DAY, months_and_years, rolled_duration
from gmscreen.play.ambiguous_dice import length_of
from gmscreen.play.places import find_place, place_choices
from gmscreen.play.scene import AnyScene, without
from gmscreen.play.threats import (
    Progress,
    interval,
    progress,
    steps_by_clock,
    tell_of_threat,
    threats,
    ticked_to,
)
from gmscreen.play.verb import ADVENTURE, Action, Arg, Choice, Chooser, Draft, Key, Opt, Reply, Role
from gmscreen.play.world import page_of
from gmscreen.words import clip, fresh_id, matches, one_line, pick, proper_name, same_name, slug

_NO_THREATS = "There are no threats yet. `threat add NAME --steps N` makes one."
# Given for an option of `threat edit`, it takes that part away.
_NONE = "none"


def _find(scene: AnyScene, typed: str) -> str:
    """Names are often sentences, so any of their words will do."""
    names = {each.id: each.name for each in threats(scene)}
    within = [key for key, name in names.items() if f"-{slug(typed)}" in f"-{slug(name)}"]
    if slug(typed) and len(within) == 1 and not matches(typed, names):
        return within[0]
    return pick(typed, names, "threat")


def _choices(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [Choice(each.id, each.pips, usual=not each.is_due) for each in threats(scene)]


def _as_it_is(part: Callable[[Progress], object]) -> Chooser:
    return lambda scene, draft: [
        Choice(str(part(progress(scene, _find(scene, draft.get("threat", ""))))) or _NONE)
    ]


def _as_data(threat: Progress) -> dict[str, Any]:
    return {
        "id": threat.id,
        "name": threat.name,
        "filled": threat.filled,
        "steps": threat.steps,
        "due": threat.is_due,
        "due_at": None if threat.due_at is None else threat.due_at.label,
        "every": threat.every or None,
        "then": threat.then,
        "faction": threat.faction or None,
    }


def _put(scene: AnyScene, key: str, threat: Threat) -> Reply:
    scene.clock = replace(scene.clock, threats={**scene.clock.threats, key: threat})
    return Reply(data=_as_data(progress(scene, key)), subject=key)


def _unused_name(scene: AnyScene, typed: str, own: str = "") -> str:
    name = proper_name(typed)
    for each in threats(scene):
        if each.id != own and same_name(name, each.name):
            cure = f"Give another name, or use `threat edit {each.id}`."
            raise Refusal(f"{each.name} is a threat already. {cure}", about=typed)
    return name


def _steps(number: int) -> int:
    if not 1 <= number <= MAX_STEPS:
        raise Refusal(f"A threat has 1 to {MAX_STEPS:,} steps. Give --steps in that range.")
    return number


def _every(scene: AnyScene, typed: str) -> str | None:
    """Months differ in length and steps can't, so one is taken as the days to this date in it."""
    if slug(typed) == _NONE or not typed.strip():
        return None
    if rolled_duration(typed):
        raise Refusal("--every can't be rolled. Give a fixed time, such as 3d.", about=typed)
    if not (seconds := length_of(scene, typed).seconds):
        raise Refusal("--every needs some time, such as 3d.", about=typed)
    if any(months_and_years(typed)[:2]):
        return f"{seconds // DAY}d" + f"{seconds % DAY}s" * bool(seconds % DAY)
    return typed.strip()


def _then(typed: str) -> str:
    return "" if typed.strip().casefold() in ("", _NONE) else one_line(typed, "--then")


def _faction(scene: AnyScene, typed: str) -> str:
    return "" if typed.strip().casefold() in ("", _NONE) else page_of(find_place(scene, typed))


class ListThreats(Action, frozen=True, kw_only=True):
    """List the threats, with how far each has come and when it will be due."""

    verb = "threat"
    heads_group = True

    threat: Annotated[str, Arg("Only this one.", "NAME", _choices, rest=True)] = ""

    def apply(self, scene: AnyScene) -> Reply:
        shown = [progress(scene, _find(scene, self.threat))] if self.threat else threats(scene)
        lines = []
        for each in shown:
            owner = scene.world.name(each.faction) if each.faction in scene.world else each.faction
            facts = [f"{each.filled} of {each.steps}", each.outlook(scene.now)]
            lines.append(
                f"{each.name}{f' ({owner})' * bool(owner)}  "
                f"{f'{each.pips}  ' * ('/' not in each.pips)}{', '.join(filter(None, facts))}"
            )
            if each.due_at is not None:
                lines.append(f"  A step every {each.every}, until {when(scene, each.due_at)}.")
            lines += [f"  Then: {each.then}"] * bool(each.then)
        return Reply(lines or [_NO_THREATS], {"threats": [_as_data(each) for each in shown]})


class AddThreat(Action, frozen=True, kw_only=True):
    """Start a faction's plan or a looming doom. It fills by hand, or with the clock."""

    verb = "threat add"
    key = Key("A", "add a threat", (ADVENTURE,), form=True)

    name: Annotated[str, Arg("What looms, such as The ley sinks.", rest=True, role=Role.PROSE)]
    steps: Annotated[int, Opt("How many steps fill it.")] = 6
    every: Annotated[
        str, Opt("The clock fills a step this often.", "DURATION", role=Role.DURATION)
    ] = ""
    then: Annotated[str, Opt("What happens when it is full.", "TEXT", role=Role.PROSE)] = ""
    faction: Annotated[str, Opt("The page whose plan it is.", "PAGE", place_choices)] = ""

    def apply(self, scene: AnyScene) -> Reply:
        every = _every(scene, self.every)
        threat = Threat(
            name=_unused_name(scene, self.name),
            steps=_steps(self.steps),
            every=every,
            since=scene.now if every else None,
            then=_then(self.then),
            faction=_faction(scene, self.faction),
        )
        key = fresh_id(threat.name, scene.clock.threats)
        reply = _put(scene, key, threat)
        tell_of_threat(scene, key, new=True)
        return reply


class ThreatAction(Action, frozen=True, kw_only=True):
    @classmethod
    def unavailable(cls, scene: AnyScene) -> str:
        return "" if scene.clock.threats else _NO_THREATS


class TickThreat(ThreatAction, frozen=True, kw_only=True):
    """Fill steps of a threat, or with a number below 0, set it back."""

    verb = "threat tick"
    key = Key("+", "tick a threat", (ADVENTURE,))

    threat: Annotated[str, Arg("The threat.", "NAME", _choices, selected=True, role=Role.THREAT)]
    count: Annotated[int, Arg("How many steps.", "N", ask=True)] = 1

    def apply(self, scene: AnyScene) -> Reply:
        was = progress(scene, _find(scene, self.threat))
        filled = max(0, min(was.steps, was.filled + self.count))
        if not self.count:
            raise Refusal("0 steps change nothing. Give 1 or more, or -1 to set it back.")
        if filled == was.filled and was.is_due:
            cure = "Tick it by -1 to set it back, or use `threat remove`."
            raise Refusal(f"{was.name} is due already. {cure}", about=self.threat)
        if filled == was.filled:
            raise Refusal(f"{was.name} has no step to take back. Give 1 or more.")
        reply = _put(scene, was.id, ticked_to(scene, scene.clock.threats[was.id], filled))
        tell_of_threat(scene, was.id)
        return reply


class EditThreat(ThreatAction, frozen=True, kw_only=True):
    """Change a threat. It keeps the steps that are filled, and `none` takes a part away."""

    verb = "threat edit"
    key = Key("e", "edit a threat", (ADVENTURE,), form=True)

    threat: Annotated[
        str, Arg("The threat.", "NAME", _choices, selected=True, rest=True, role=Role.THREAT)
    ]
    name: Annotated[
        str | None, Opt("Its new name.", "TEXT", _as_it_is(lambda t: t.name), role=Role.PROSE)
    ] = None
    steps: Annotated[int | None, Opt("How many fill it.", "N", _as_it_is(lambda t: t.steps))] = None
    every: Annotated[
        str | None,
        Opt(
            "A step this often from now, or none.",
            "DURATION",
            _as_it_is(lambda t: t.every),
            role=Role.DURATION,
        ),
    ] = None
    then: Annotated[
        str | None,
        Opt("What happens when it is full.", "TEXT", _as_it_is(lambda t: t.then), role=Role.PROSE),
    ] = None
    faction: Annotated[
        str | None,
        Opt(
            "The page whose plan it is.",
            "PAGE",
            lambda scene, draft: [
                *_as_it_is(lambda t: t.faction)(scene, draft),
                *place_choices(scene, draft),
            ],
        ),
    ] = None

    def apply(self, scene: AnyScene) -> Reply:
        was = progress(scene, _find(scene, self.threat))
        if {self.name, self.steps, self.every, self.then, self.faction} == {None}:
            raise Misuse("Say what to change: --name, --steps, --every, --then or --faction.")
        threat = old = scene.clock.threats[was.id]
        if self.name not in (None, was.name):
            threat = replace(threat, name=_unused_name(scene, self.name or "", was.id))
        if self.then is not None:
            threat = replace(threat, then=_then(self.then))
        if self.faction not in (None, old.faction):
            threat = replace(threat, faction=_faction(scene, self.faction or ""))
        if self.every is not None:
            threat = _at_another_pace(scene, threat, _every(scene, self.every))
        if self.steps not in (None, old.steps):
            threat = replace(threat, steps=_steps(self.steps or 0))
            # Time that passed while it stood full fills none of the new steps.
            threat = ticked_to(scene, threat, min(was.filled, threat.steps))
        reply = _put(scene, was.id, threat)
        if threat == old:
            return replace(reply, lines=[f"{clip(was.name)} is as it was."])
        tell_of_threat(scene, was.id, moved=not was.is_due)
        return reply


def _at_another_pace(scene: AnyScene, threat: Threat, every: str | None) -> Threat:
    changed = replace(threat, every=every, since=scene.now if every else None)
    if interval(scene, changed) == interval(scene, threat):
        return threat
    return replace(changed, filled=threat.filled + steps_by_clock(scene, threat, scene.now))


class RemoveThreat(ThreatAction, frozen=True, kw_only=True):
    """Drop a threat that has been averted or played out."""

    verb = "threat remove"
    key = Key("X", "drop a threat", (ADVENTURE,))

    threat: Annotated[
        str, Arg("The threat.", "NAME", _choices, selected=True, rest=True, role=Role.THREAT)
    ]

    def apply(self, scene: AnyScene) -> Reply:
        was = progress(scene, _find(scene, self.threat))
        scene.clock = replace(scene.clock, threats=without(scene.clock.threats, was.id))
        told = f"Threat dropped: {was.name} ({was.filled} of {was.steps})."
        scene.tell(Kind.THREAT, told, about=filter(None, [was.id, was.faction]), secret=True)
        return Reply(data={"id": was.id})
