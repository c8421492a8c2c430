"""How far each threat has come. That follows from the time and the ticks, and is never stored.

Threats are the GM's alone: every event here is secret, and nothing for the players lists them.
"""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model.downtime import Threat
from gmscreen.model.events import Kind
from gmscreen.model.time import Moment, spell_out
from gmscreen.play.scene import AnyScene
from gmscreen.words import natural, plain, title

_MOST_PIPS = 12


class Progress(Struct, frozen=True):
    """A threat as it stands. `due_at` is when the clock will fill it, if that is still to come."""

    id: str
    name: str
    filled: int
    steps: int
    due_at: Moment | None
    every: str
    then: str
    faction: str

    @property
    def is_due(self) -> bool:
        return self.filled >= self.steps

    @property
    def pips(self) -> str:
        if self.steps > _MOST_PIPS:
            return f"{self.filled}/{self.steps}"
        return "●" * self.filled + "○" * (self.steps - self.filled)

    def outlook(self, now: Moment) -> str:
        """`due`, `due in 3d`, or nothing for one that fills only by hand."""
        if self.due_at is None:
            return "due" * self.is_due
        return f"due in {spell_out(self.due_at - now)}"


def threats(scene: AnyScene, faction: str = "") -> list[Progress]:
    """All, or one page's: those that are due, then the soonest, then those with least to go."""
    every = (progress(scene, key) for key in scene.clock.threats)
    return sorted(
        (each for each in every if faction in ("", each.faction)),
        key=lambda each: (
            not each.is_due,
            each.due_at is None,
            each.due_at or each.steps - each.filled,
            natural(each.name),
        ),
    )


def progress(scene: AnyScene, key: str) -> Progress:
    threat = scene.clock.threats[key]
    filled = filled_at(scene, threat, scene.now)
    timed = filled < threat.steps and interval(scene, threat)
    return Progress(
        key,
        plain(threat.name) or title(key),
        filled,
        threat.steps,
        _reaches(scene, threat, threat.steps) if timed else None,
        threat.every or "",
        plain(threat.then),
        threat.faction,
    )


def interval(scene: AnyScene, threat: Threat) -> int:
    """0 if the clock doesn't fill it, as when a file has it wait past the limit for a duration."""
    try:
        return scene.rules.time.seconds(threat.every) if threat.every else 0
    except Refusal:
        return 0


def _since(scene: AnyScene, threat: Threat) -> Moment:
    return scene.settings.began if threat.since is None else threat.since


def _by_hand(threat: Threat) -> int:
    return threat.filled + sum(threat.ticks.values())


def steps_by_clock(scene: AnyScene, threat: Threat, moment: int) -> int:
    step = interval(scene, threat)
    return max(0, moment - _since(scene, threat)) // step if step else 0


def filled_at(scene: AnyScene, threat: Threat, moment: int) -> int:
    return max(0, min(threat.steps, _by_hand(threat) + steps_by_clock(scene, threat, moment)))


def _reaches(scene: AnyScene, threat: Threat, filled: int) -> Moment:
    return Moment(_since(scene, threat) + (filled - _by_hand(threat)) * interval(scene, threat))


def ticked_to(scene: AnyScene, threat: Threat, filled: int) -> Threat:
    """Each tick has a key of its own, so git keeps those of two co-GMs, even if they are alike."""
    change = filled - _by_hand(threat) - steps_by_clock(scene, threat, scene.now)
    if not change:
        return threat
    while (key := f"day-{scene.now.day}-{scene.dice.token()}") in threat.ticks:
        pass
    return replace(threat, ticks={**threat.ticks, key: change})


def last_steps_by(scene: AnyScene, end: int) -> Iterator[tuple[Moment, str]]:
    """Each threat that the clock moves on before `end`, with when it last does."""
    for key, threat in scene.clock.threats.items():
        step = interval(scene, threat)
        if not step or (scene.now - _since(scene, threat)) % step + end - scene.now < step:
            continue  # No step falls in that time, as in nearly every round of a fight.
        if (filled := filled_at(scene, threat, end)) > filled_at(scene, threat, scene.now):
            yield _reaches(scene, threat, filled), key


def tell_of_threat(scene: AnyScene, key: str, *, new: bool = False, moved: bool = True) -> None:
    """It comes due only as it is `moved` to its last step."""
    threat = progress(scene, key)
    about = filter(None, [key, threat.faction])
    if threat.is_due and moved:
        then = f" {threat.then}" if threat.then else ""
        scene.tell(Kind.THREAT_DUE, f"THREAT DUE: {threat.name}.{then}", about=about, secret=True)
        return
    stands = ", ".join(
        filter(None, [f"{threat.filled} of {threat.steps}", threat.outlook(scene.now)])
    )
    told = f"{'New threat' if new else 'Threat'}: {threat.name} ({stands})."
    scene.tell(Kind.THREAT, told, about=about, secret=True)
