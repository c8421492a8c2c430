"""What `wait` and `rest` share: stopping early, lodging, and the reply."""

from typing import Annotated

from gmscreen.actions.clock import clock_reply
from gmscreen.errors import Refusal
from gmscreen.model.events import Kind
from gmscreen.model.time import DAY, spell_out
from gmscreen.play import coin
from gmscreen.play.scene import AnyScene
from gmscreen.play.timekeeping import alarms, pass_time
from gmscreen.play.verb import (
    Opt,
    Reply,
)
from gmscreen.words import clip

Stop = Annotated[bool, Opt("Stop at the first reminder, or threat that comes due.")]
Lodging = Annotated[
    str | None, Opt("Bed and board in place of rations, at this much a head a night.", "COIN")
]


def pass_stay(scene: AnyScene, seconds: int, stop: bool, lodging: str | None) -> int:
    """Passes the time of a wait or a rest, and returns how much of it did pass."""
    price = None if lodging is None else coin.parse(scene, lodging, signed=True)
    if (price or 0) < 0:
        raise Refusal("--lodging must be 0 or more.")
    if stop and (ahead := alarms(scene, seconds)):
        seconds = ahead[0].at - scene.now
    pass_time(scene, seconds, price)
    return seconds


def stay_reply(scene: AnyScene, left: int, lines: list[str]) -> Reply:
    what = "threat" if any(each.kind is Kind.THREAT_DUE for each in scene.events) else "reminder"
    stopped = [f"Stopped at the {what}, with {spell_out(left)} to go."] * bool(left)
    return Reply([*stopped, *lines], clock_reply(scene, []).data | {"seconds_left": left})


def stay_hints(scene: AnyScene, seconds: int, stop: bool, lodging: str | None) -> str:
    """The options that this stay may want."""
    hints = []
    if not stop and (ahead := alarms(scene, seconds)):
        hints.append(f"--stop ends it on {ahead[0].at.label}: {clip(ahead[0].text)}")
    if lodging is None and scene.settings.upkeep.rations and seconds >= DAY:
        hints.append("--lodging COIN stands in for rations")
    return " · ".join(hints)
