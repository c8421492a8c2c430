"""(campaign, action, dice) -> (campaign, events), with nothing else touched."""

from typing import Any

from msgspec import Struct

from gmscreen.dice.rolling import Dice
from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign, Event
from gmscreen.play.rule_system import RuleSystem
from gmscreen.play.scene import Scene
from gmscreen.play.verb import Action, Reply


class Outcome(Struct, frozen=True):
    campaign: Campaign
    events: list[Event]
    reply: Reply
    moves: dict[str, str]


def perform(
    campaign: Campaign,
    system: RuleSystem[Any, Any],
    action: Action,
    dice: Dice,
    force: bool = False,
) -> Outcome:
    scene = Scene(campaign, system, dice, force)
    if reason := action.unavailable(scene):
        raise Refusal(reason)
    reply = action.apply(scene) or Reply()
    return Outcome(scene.campaign(), scene.events, reply, scene.moves)
