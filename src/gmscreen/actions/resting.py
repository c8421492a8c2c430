"""Resting, and recovering by it."""

from typing import Annotated

from msgspec.structs import replace

from gmscreen.actions.clock import when
from gmscreen.actions.stays import Lodging, Stop, pass_stay, stay_hints, stay_reply
from gmscreen.errors import Refusal
from gmscreen.model.events import Kind
from gmscreen.model.time import DAY, HOUR, rolled_duration, spell_out
from gmscreen.play import uses
from gmscreen.play.ambiguous_dice import Length, length_of
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Name
from gmscreen.play.stay import Stay
from gmscreen.play.upkeep import days_of_food
from gmscreen.play.verb import (
    ADVENTURE,
    DOWNTIME,
    Action,
    Arg,
    Key,
    Opt,
    Reply,
    Role,
)
from gmscreen.words import counted

MAX_REST_DAYS = 3650


def recover(scene: AnyScene, stay: Stay) -> None:
    for who in scene.foes:
        uses.refresh(scene, who)
    for who in scene.living():
        before = scene.pools(who)
        scene.system.begin_recovery(scene, who)
        states = scene.states(who)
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
        return stay_hints(scene, self.meant(scene).seconds, self.stop, self.lodging)

    def apply(self, scene: AnyScene) -> Reply:
        if scene.fight:
            scene.forbid("Nobody can rest during a fight.", "Use `fight end` first")
        meant, night = self.meant(scene), scene.rules.time.night_hours * HOUR
        stay = self.as_stay(scene, 0 if meant.seconds == night else meant.seconds // DAY)
        scene.system.check_rest(scene, stay)
        seconds = pass_stay(scene, meant.seconds, self.stop, self.lodging)
        left = meant.seconds - seconds
        days = 0 if seconds == night else seconds // DAY
        length = counted(days, "day") if days else "the night"
        length = spell_out(seconds) if left else length
        scene.tell(Kind.REST, f"The party rests {length}, until {when(scene, scene.now)}.")
        if not days and seconds < night:
            return stay_reply(
                scene, left, [*meant.caution, "Nobody recovers in less than a night."]
            )
        recover(scene, replace(stay, days=days))
        return stay_reply(scene, left, meant.caution)
