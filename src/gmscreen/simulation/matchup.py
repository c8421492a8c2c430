"""What a forecast plays, and how one playing of it came out."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from msgspec import Struct

from gmscreen.actions.fight_start import Start
from gmscreen.dice.rolling import Dice
from gmscreen.model.campaign import Campaign
from gmscreen.play.rule_system import RuleSystem
from gmscreen.play.rulebook import Rulebook
from gmscreen.play.watched_scene import problems_met, refuse_for
from gmscreen.simulation.fight import Ending, SimulatedFight
from gmscreen.simulation.tactics import Tactics

MAX_RUNS = 100_000
# A turn costs about this much, and one more for each combatant.
_TURN_EFFORT = 40


class Outcome(Struct, frozen=True):
    ending: Ending
    rounds: int
    effort: int
    foes_fled: bool
    # For each character: whether they fell, whether they died, and what is left of each pool.
    fates: list[tuple[bool, bool, list[int]]]


class Matchup(Struct, dict=True):
    """It is pickled for other cores, each of which sets the game up anew from its rules."""

    campaign: Campaign
    game: type[RuleSystem[Any, Any]]
    book: Rulebook[Any]
    # Without one, the running fight is played on.
    encounter: str | None
    # The characters to report on, each with their pools.
    party: dict[str, list[str]]
    morale: bool
    seed: int

    @cached_property
    def _tactics(self) -> Tactics:
        return Tactics(self.game(self.book))

    def play(self, number: int, working: Callable[[int], None] = lambda effort: None) -> Outcome:
        """Each number has its own dice, so it comes out the same on whichever core.

        `working` is told the effort of each turn, and may stop the fight by raising.
        """
        dice = Dice(seed=abs(self.seed) * MAX_RUNS + number)
        fight, effort = SimulatedFight(self.campaign, self._tactics, dice), 0

        def each_turn(combatants: int) -> None:
            nonlocal effort
            effort += _TURN_EFFORT + combatants
            working(_TURN_EFFORT + combatants)

        if self.encounter:
            Start(encounter=self.encounter).apply(fight)
            if not number:  # Every fight looks in the same folders.
                refuse_for(problems_met(fight))
            effort += len(fight.foes) ** 2 // 3  # Each finds a place among all the others.
        ending = fight.fight_it_out(each_turn, morale=self.morale)
        dead = [who for who in self.party if fight.is_dead(who)]
        # A death may move the maximum of such a pool, and that is not spending it.
        for who in dead if fight.system.party_pools else ():
            fight.edit(who, dead=False)
        fates = [
            (who in fight.sides.fell, who in dead, [fight.pool(who, each) for each in pools])
            for who, pools in self.party.items()
        ]
        return Outcome(ending, fight.rounds, effort, False in fight.sides.fled.values(), fates)
