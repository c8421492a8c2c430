"""Putting a fight aside, and taking it up again."""

from typing import Annotated

from msgspec.structs import replace

from gmscreen.actions.fight_report import fight_data, how_to_join, outside
from gmscreen.errors import Refusal
from gmscreen.model.events import Kind
from gmscreen.model.time import HOUR, Moment
from gmscreen.play import effects, initiative, over_time, uses
from gmscreen.play.order import whose_turn
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Name, gm
from gmscreen.play.verb import (
    COMBAT,
    Arg,
    Choice,
    Draft,
    FightAction,
    Key,
    PeaceAction,
    Reply,
)
from gmscreen.words import (
    fresh_id,
    listing,
    pick,
)

RUNNING = "fights/current.toml"


class Pause(FightAction, frozen=True, kw_only=True):
    """Put the fight aside as it stands, to resume later."""

    verb = "fight pause"
    key = Key("P", "pause", (COMBAT,))

    def apply(self, scene: AnyScene) -> Reply:
        for who in scene.marching_order():
            over_time.leave_turns(scene, who)
        fight = replace(
            scene.running(), foes=scene.foes, paused=scene.now, sitting_out=outside(scene)
        )
        fight_id = fresh_id(fight.name or "fight", scene.paused)
        scene.paused.changes[fight_id] = fight
        scene.moves[f"fights/{fight_id}.toml"] = RUNNING
        scene.fight, scene.foes = None, {}
        paused = f"The fight is paused in round {fight.round}"
        scene.tell(Kind.FIGHT_PAUSE, paused, gm(f", as {fight_id}"), ".")
        return Reply(data={"id": fight_id}, subject=fight_id)


def _paused(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [Choice(fight_id) for fight_id in scene.paused]


class Resume(PeaceAction, frozen=True, kw_only=True):
    """Take up a paused fight where it stood. Newcomers to the party join it."""

    verb = "fight resume"
    key = Key("R", "resume", (COMBAT,), rank=2)

    fight: Annotated[
        str | None, Arg("Which, if several are paused.", "FIGHT", _paused, ask=True, rest=True)
    ] = None

    @classmethod
    def unavailable(cls, scene: AnyScene) -> str:
        return PeaceAction.unavailable(scene) or ("" if scene.paused else "No fight is paused.")

    def apply(self, scene: AnyScene) -> Reply:
        if not self.fight and len(scene.paused) > 1:
            raise Refusal(f"Several fights are paused. Name {listing(scene.paused, 'or')}.")
        fight_id = pick(self.fight or next(iter(scene.paused)), scene.paused, "paused fight")
        fight = scene.paused[fight_id]
        if clash := [who for who in fight.foes if who in scene.characters]:
            raise Refusal(
                f"{clash[0]} is now a character's id too. Rename it in fights/{fight_id}.toml."
            )
        scene.paused.changes[fight_id] = None
        scene.moves[RUNNING] = f"fights/{fight_id}.toml"
        scene.fight, scene.foes = replace(fight, paused=None, sitting_out=None), dict(fight.foes)
        # Time stood still for the monsters.
        away = 0 if fight.paused is None else scene.now - fight.paused
        for who, effect_id, effect in scene.all_effects():
            if who in scene.foes and effect.until is not None:
                later = replace(effect, until=Moment(effect.until + away))
                effects.amend(scene, who, effect_id, later)
        for who in scene.foes if away >= scene.rules.time.night_hours * HOUR else ():
            uses.refresh(scene, who)
        scene.tell(Kind.FIGHT_RESUME, f"The fight resumes in round {fight.round}.")
        # A file without the list can't tell a newcomer from one whom the GM took out.
        if fight.sitting_out is not None:
            for who in outside(scene):
                if who not in fight.sitting_out:
                    initiative.join(scene, who)
                    scene.tell(Kind.JOIN, Name(who), " joins the fight.")
        for who in scene.marching_order():
            over_time.rejoin_turns(scene, who)
        for advice in how_to_join(scene):
            scene.tell(Kind.ADVICE, advice, about=outside(scene), secret=True)
        return Reply([whose_turn(scene)], fight_data(scene), turn=True)
