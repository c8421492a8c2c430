"""One fight played to its end by the game's own rules, under simple tactics."""

from collections.abc import Callable
from typing import Literal

from gmscreen.dice.rolling import Dice
from gmscreen.model.campaign import Campaign
from gmscreen.model.creatures import Creature
from gmscreen.play import order, phases, turns
from gmscreen.simulation.scene import SimulatedScene
from gmscreen.simulation.sides import Sides
from gmscreen.simulation.tactics import Tactics

MAX_ROUNDS = 100

Ending = Literal["win", "wipe-out", "stalemate"]


class SimulatedFight(SimulatedScene):
    """The party strikes the worst hurt foe, and foes strike at random."""

    __slots__ = ("changed", "rounds", "sides", "tactics")

    def __init__(self, campaign: Campaign, tactics: Tactics, dice: Dice) -> None:
        super().__init__(campaign, tactics.system, dice)
        self.tactics = tactics
        self.changed: dict[str, None] = {}
        self.rounds = 0
        self.sides: Sides

    def put(self, who: str, creature: Creature) -> None:
        super().put(who, creature)
        self.changed[who] = None

    def fight_it_out(self, each_turn: Callable[[int], None], *, morale: bool) -> Ending:
        """`each_turn` is told how many are in the fight, and may stop it by raising."""
        everyone = order.running_order(self)
        self.tactics.look_over(self, everyone)
        self.sides, self.changed = Sides(self, everyone, morale=morale), {}
        first, combatants = self.running().round, len(everyone)
        while not (ending := self.ending()):
            if (rounds := self.running().round - first + 1) != self.rounds:
                if rounds > MAX_ROUNDS:
                    return "stalemate"
                self.rounds = rounds
                self.clear_the_field()
            if not (acting := order.acting(self)):
                each_turn(combatants)
            for who in acting:
                each_turn(combatants)
                self.take_turn(who)
                # In a phase, the last to fall may yet strike back.
                if (ending := self.ending()) and not order.by_phase(self):
                    return ending
            if ending:
                return ending
            turns.pass_turn(self)
        return ending

    def ending(self) -> Ending | None:
        if changed := self.changed:
            self.changed = {}
            self.sides.update(self, changed)
        if not self.sides.standing[True]:
            return "wipe-out"
        return None if self.sides.standing[False] else "win"

    def clear_the_field(self) -> None:
        """A dead or fled foe's place in the order costs time, and matters only to a timer."""
        gone = self.sides.fell | self.sides.fled.keys()
        if gone := gone & self.foes.keys():
            gone -= {self.running().turn, *(each.turn_of for _, _, each in self.all_effects())}
            for who in gone:
                if who in self.sides.fled or self.is_dead(who):
                    del self.foes[who]
            self._effects = None

    def take_turn(self, who: str) -> None:
        if not order.can_act(self, who) or phases.has_struck(self, who):
            return
        if who in self.running().casting or who in self.sides.fled:
            return
        if self.with_party(who):
            foes = self.sides.standing[False]
            enemies = sorted(foes, key=foes.__getitem__)
        else:
            enemies = self.dice.shuffled(self.sides.standing[True])
            if self.all_effects():
                enemies.sort(key=self.why_out)
        if enemies:
            self.tactics.take_turn(self, who, enemies, self.sides.fled)
