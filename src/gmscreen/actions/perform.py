"""(campaign, action, dice) -> (campaign, events), with nothing else touched."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.dice.rolling import Dice
from gmscreen.errors import NoFight, Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.model.events import Event, Kind
from gmscreen.play.effects import release_holds
from gmscreen.play.rule_system import RuleSystem
from gmscreen.play.scene import Scene
from gmscreen.play.sentences import Name
from gmscreen.play.verb import Action, FightAction, Reply, Verb
from gmscreen.play.watched_scene import blaming_broken_files, problems_met, refuse_for, scene_for
from gmscreen.words import slug


class Outcome(Struct, frozen=True):
    campaign: Campaign
    events: list[Event]
    reply: Reply
    moves: dict[str, str]
    # What came of the dice, as (outcome, who), and each pool that moved, by how much.
    marks: list[tuple[str, str]]
    pool_changes: dict[str, dict[str, int]]

    @property
    def facts(self) -> dict[str, object]:
        """For scripts, which can't rely on the wording of events."""
        if not self.events:
            return {}
        outcomes = [{"id": who, "outcome": slug(what)} for what, who in self.marks]
        details = [
            {"kind": each.kind, "ids": each.ids, "rolls": each.rolls, "secret": each.secret}
            for each in self.events
        ]
        return {"event_details": details, "outcomes": outcomes, "pool_changes": self.pool_changes}


def perform(
    campaign: Campaign,
    system: RuleSystem[Any, Any],
    action: Action,
    dice: Dice,
    force: bool = False,
) -> Outcome:
    """Having read a broken file, an action is refused, and a report says what it left out."""
    scene = scene_for(campaign, system, dice, force)
    with blaming_broken_files(scene):
        if reason := action.unavailable(scene):
            no_fight = isinstance(action, FightAction) and not scene.fight
            raise NoFight(reason) if no_fight else Refusal(reason)
        reply = action.apply(scene) or Reply()
        # With a file broken, this would count as reading it. The next turn catches up instead.
        if scene.events and not campaign.has_broken_file:
            release_holds(scene)
            _weigh_belongings(campaign, scene)
            if scene.fight and scene.rules.morale.prompted:
                from gmscreen.actions import morale_prompts

                morale_prompts.prompt(Scene(campaign, system, dice), scene)
        if scene.events:
            _tell_deaths(campaign, scene)
    problems, after = problems_met(scene), scene.campaign()
    if problems and (scene.events or _differs(campaign, after, scene)):
        refuse_for(problems)
    for overlay in scene.overlays():
        overlay.check_changes()
    if left_out := [*problems, *reply.left_out]:
        lines = [*reply.lines, *(f"Left out: {problem}" for problem in left_out)]
        data = {**reply.data, "left_out": left_out}
        reply = replace(reply, lines=lines, data=data, left_out=left_out, turn=False)
    return Outcome(
        after, scene.events, reply, scene.moves, scene.marks, _pool_changes(campaign, scene)
    )


def _weigh_belongings(before: Campaign, scene: Scene[Any, Any]) -> None:
    for who, was in before.characters.items():
        now = scene.characters.get(who)
        if now and (now.gear, now.coin) != (was.gear, was.coin):
            scene.system.belongings_changed(scene, who, was)


def _tell_deaths(before: Campaign, scene: Scene[Any, Any]) -> None:
    """The end of a fight names its dead. Any other death needs an event, for the recap."""
    for who, was in () if before.fight else before.characters.items():
        if who in before.broken or was.dead:
            continue
        if who in scene.characters and scene.characters[who].dead and not scene.fight:
            scene.tell(Kind.DEATH, "The party has lost ", Name(who), ", who is dead.")


def why_unavailable(campaign: Campaign, system: RuleSystem[Any, Any], verb: type[Verb]) -> str:
    scene = scene_for(campaign, system, Dice(seed=0))
    reason = verb.unavailable(scene)
    return reason and next(iter(problems_met(scene)), reason)


def _differs(before: Campaign, after: Campaign, scene: Scene[Any, Any]) -> bool:
    in_play = replace(after, subfolders=before.subfolders) != before
    return in_play or any(overlay.changes for overlay in scene.overlays())


def _pool_changes(before: Campaign, scene: Scene[Any, Any]) -> dict[str, dict[str, int]]:
    changes = {}
    for who, was in {**before.characters, **(before.fight.foes if before.fight else {})}.items():
        now = scene.characters.get(who) or scene.foes.get(who)
        if now and now.pools != was.pools:
            sheet = scene.sheet(who)
            held = {pool: scene.system.current(was, sheet, pool) for pool in sheet.pools}
            changes[who] = {
                pool: left - held[pool]
                for pool, left in scene.pools(who).items()
                if left != held[pool]
            }
    return changes
