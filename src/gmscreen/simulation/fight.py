"""One fight played to its end by the game's own rules, under simple tactics."""

from collections.abc import Callable
from typing import Any, Literal, cast

from gmscreen.dice.rolling import Dice
from gmscreen.model.campaign import Campaign
from gmscreen.model.creatures import Creature
from gmscreen.play import order, turns
from gmscreen.play.game_verbs import Attack
from gmscreen.play.rule_system import RuleSystem
from gmscreen.simulation.scene import SimulatedScene

MAX_ROUNDS = 100

Ending = Literal["win", "wipe-out", "stalemate"]


class SimulatedFight(SimulatedScene):
    """The party strikes the worst hurt foe, and foes strike at random. Nobody flees."""

    def __init__(self, campaign: Campaign, system: RuleSystem[Any, Any], dice: Dice) -> None:
        super().__init__(campaign, system, dice)
        self.attack = cast(type[Attack], next(v for v in system.verbs if v.verb == "attack"))
        # The health of each, on the party's side (True) and the other.
        self.on_their_feet: dict[bool, dict[str, float]] = {True: {}, False: {}}
        self.changed: dict[str, None] = {}
        self.fell: set[str] = set()
        self.rounds = 0

    def put(self, who: str, creature: Creature) -> None:
        super().put(who, creature)
        self.changed[who] = None

    def fight_it_out(self, each_turn: Callable[[int], None]) -> Ending:
        """`each_turn` is told how many are in the fight, and may stop it by raising."""
        self.changed = dict.fromkeys(order.running_order(self))
        first, combatants = self.running().round, len(self.changed)
        while not (ending := self.ending()):
            if self.running().round - first >= MAX_ROUNDS:
                return "stalemate"
            self.rounds = self.running().round - first + 1
            if not (acting := order.acting(self)):
                each_turn(combatants)
            for who in acting:
                each_turn(combatants)
                self.take_turn(who)
                if ending := self.ending():
                    return ending
            turns.pass_turn(self)
        return ending

    def ending(self) -> Ending | None:
        for who in self.changed:
            side = self.on_their_feet[self.with_party(who)]
            if self.is_down(who):
                side.pop(who, None)
                self.fell.add(who)
            elif who in self.foes or who in self.running().initiative:
                side[who] = self.health(who)
        self.changed.clear()
        if not self.on_their_feet[True]:
            return "wipe-out"
        return None if self.on_their_feet[False] else "win"

    def take_turn(self, who: str) -> None:
        if self.why_out(who) or who in self.running().casting:
            return
        if self.with_party(who):
            foes = self.on_their_feet[False]
            enemies = sorted(foes, key=foes.__getitem__)
        else:
            enemies = self.dice.shuffled(self.on_their_feet[True])
        if action := self.system.tactics(self, who, enemies):
            action.apply(self)
        elif self.sheet(who).attacks:
            self.attack(who=who, target=enemies[0]).apply(self)
