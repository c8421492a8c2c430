"""The turn, and changes to the order."""

from typing import Annotated

from gmscreen.actions.fights import fight_data, whose_turn
from gmscreen.actions.roster import in_fight
from gmscreen.errors import Refusal
from gmscreen.play import choices, initiative, order, turns
from gmscreen.play.choices import Who, Whom
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import COMBAT, Arg, Choice, Draft, FightAction, Key, Reply
from gmscreen.play.who import find, find_many
from gmscreen.words import listing, pick


class Next(FightAction, frozen=True, kw_only=True):
    """End this turn, and begin the next."""

    verb = "next"
    key = Key("n", "next", (COMBAT,), rank=1)

    def apply(self, scene: AnyScene) -> Reply:
        if not turns.can_go_on(scene) and not any(
            effect.helpless and effect.until is not None
            for who in order.running_order(scene)
            for effect in scene.get(who).effects.values()
        ):
            raise Refusal("Nobody in the fight can act. Heal someone, or use `fight end`.")
        turns.pass_turn(scene)
        return Reply([whose_turn(scene)], fight_data(scene))


class SetInitiative(FightAction, frozen=True, kw_only=True):
    """Set someone's initiative, or their side's. One of the party who is not in the fight joins."""

    verb = "fight init"
    key = Key("i", "initiative", (COMBAT,), rank=20)

    who: Whom
    number: Annotated[int, Arg("The initiative.", "N")]

    def apply(self, scene: AnyScene) -> Reply:
        named, line = find_many(scene, self.who), order.running_order(scene)
        if scene.settings.initiative.by == "side":
            sides = {scene.with_party(who) for who in named}
            named = list(
                dict.fromkeys([*(w for w in line if scene.with_party(w) in sides), *named])
            )
        for who in named:
            (initiative.take_place if who in line else initiative.join)(scene, who, self.number)
        scene.say(f"Initiative {self.number} for {listing(map(scene.name, named), most=6)}.")
        return Reply(data=fight_data(scene))


class Reroll(FightAction, frozen=True, kw_only=True):
    """Roll everyone's initiative again. Whoever has acted this round still has."""

    verb = "fight reroll"

    def apply(self, scene: AnyScene) -> Reply:
        initiative.roll_again(scene)
        scene.say("Initiative is rolled again.")
        return Reply([whose_turn(scene)], fight_data(scene))


def _stand_by(scene: AnyScene, who: str, other: str, *, behind: bool) -> None:
    """Moves someone next to another, taking their initiative."""
    line = [each for each in order.running_order(scene) if each != who]
    line.insert(line.index(other) + behind, who)
    numbers = scene.running().initiative
    scene.edit_fight(order=line, initiative={**numbers, who: numbers.get(other, 0)})


class Move(FightAction, frozen=True, kw_only=True):
    """Move someone one place up or down the order."""

    verb = "fight move"

    who: Who
    direction: Annotated[str, Arg("Up or down.", "up|down", choices.fixed("up", "down"))]

    def apply(self, scene: AnyScene) -> Reply:
        who, line = in_fight(scene, find(scene, self.who))[0], order.running_order(scene)
        down = pick(self.direction, ("up", "down"), "direction") == "down"
        place = line.index(who) + (1 if down else -1)
        if not 0 <= place < len(line):
            raise Refusal(f"{scene.name(who)} is already {'last' if down else 'first'}.")
        _stand_by(scene, who, line[place], behind=down)
        where = f"{'behind' if down else 'ahead of'} {scene.name(line[place])}"
        scene.say(f"{scene.name(who)} moves {where}.")
        return Reply(data=fight_data(scene))


def _still_to_act(scene: AnyScene) -> list[str]:
    acting = order.acting(scene)
    return [who for who in order.waiting(scene) if who not in acting and not scene.why_out(who)]


def _later(scene: AnyScene, draft: Draft) -> list[Choice]:
    return choices.as_choices(scene, _still_to_act(scene))


class Delay(FightAction, frozen=True, kw_only=True):
    """Put off this turn until someone else has acted. The new place stands."""

    verb = "delay"
    key = Key("D", "delay", (COMBAT,), rank=26)

    after: Annotated[
        str | None,
        Arg("Whom to go after; by default the next.", "WHO", _later, ask=True, rest=True),
    ] = None

    def apply(self, scene: AnyScene) -> Reply:
        turns.pin_turn(scene)
        if not (later := _still_to_act(scene)):
            raise Refusal("Nobody else is still to act this round. Use `next`.")
        other = find(scene, self.after) if self.after else later[0]
        if other not in later:
            raise Refusal(f"{scene.name(other)} has no turn to come this round. Name one who has.")
        delaying, leader = order.acting(scene), order.sharing_turn(scene, other)[-1]
        for who in reversed(delaying):
            _stand_by(scene, who, leader, behind=True)
        scene.say(f"{listing(map(scene.name, delaying))} will wait for {scene.name(other)}.")
        turns.find_next(scene)
        return Reply([whose_turn(scene)], fight_data(scene))
