"""Dungeon turns, with their checks for wandering monsters."""

from typing import Annotated

from msgspec.structs import replace

from gmscreen.actions.clock import clock_reply
from gmscreen.dice.notation import die_of
from gmscreen.errors import Refusal
from gmscreen.model.events import Kind
from gmscreen.model.time import MINUTE
from gmscreen.play.scene import AnyScene
from gmscreen.play.timekeeping import ALARMS, pass_time
from gmscreen.play.verb import (
    ADVENTURE,
    DOWNTIME,
    Arg,
    Key,
    Opt,
    PeaceAction,
    Reply,
)
from gmscreen.words import counted

MAX_TURNS = 1000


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
