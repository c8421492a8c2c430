"""A fight played many times over, and the tally of how it went."""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from gmscreen.actions.fights import Start
from gmscreen.dice.rolling import Dice
from gmscreen.errors import NoFight, Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.play import order
from gmscreen.play.rule_system import RuleSystem
from gmscreen.play.scene import AnyScene, Scene
from gmscreen.play.watched_scene import blaming_broken_files, problems_met, refuse_for
from gmscreen.simulation.fight import Ending, SimulatedFight
from gmscreen.simulation.tactics import Tactics
from gmscreen.words import pick, title

USUAL_RUNS = 1000
FEWEST_RUNS = 10
MAX_RUNS = 100_000
# Left to itself, a forecast of a long or crowded fight stops at this much effort: a few seconds.
_EFFORT = 8_000_000
# A turn costs about this much, and one more for each combatant.
_TURN_EFFORT = 40
# Progress is reported, and can be cancelled, about every hundredth of a second.
_REPORT_EFFORT = 15_000


class Risk(Struct):
    """One character's share: in how many fights they fell or died, and what each one cost."""

    name: str
    pools: dict[str, str]
    down: int = 0
    dead: int = 0
    spent: dict[str, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))


class Tally(Struct):
    title: str
    risks: dict[str, Risk]
    runs: int = 0
    deaths: int = 0
    morale: bool = True
    # Fights in which any foe ran.
    flights: int = 0
    endings: Counter[Ending] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)

    def add(self, before: AnyScene, after: SimulatedFight, ending: Ending) -> None:
        self.runs += 1
        self.endings[ending] += 1
        self.rounds[after.rounds] += 1
        self.deaths += any(map(after.is_dead, self.risks))
        self.flights += False in after.sides.fled.values()
        for who, risk in self.risks.items():
            risk.down += who in after.sides.fell
            risk.dead += after.is_dead(who)
            for pool in risk.pools:
                risk.spent[pool][before.pool(who, pool) - after.pool(who, pool)] += 1


def forecast(
    campaign: Campaign,
    system: RuleSystem[Any, Any],
    encounter: str | None,
    runs: int | None,
    dice: Dice,
    progress: Callable[[float], None],
    *,
    morale: bool = True,
) -> Tally:
    """Plays an encounter from its start, or else the running fight from where it stands."""
    if runs is not None and not 1 <= runs <= MAX_RUNS:
        raise Refusal(f"--runs must be from 1 to {MAX_RUNS:,}.")
    # A round reads everything in play, but for a running fight that an encounter sets aside.
    faults = campaign.faults
    needed = [faults.rules, faults.settings, faults.party, faults.clock, *faults.roster]
    refuse_for(filter(None, [*needed, *campaign.broken.values(), faults.fight * (not encounter)]))
    if rule := system.missing_rule():
        raise Refusal(f"A forecast needs a rule that this game lacks: {rule}.")
    if encounter:
        campaign = replace(campaign, fight=None)
    before = Scene(campaign, system, dice)
    with blaming_broken_files(before):
        encounter = encounter and pick(encounter, before.encounters, "encounter")
    tally = Tally(_title(before, encounter), _party(before), morale=morale)
    tactics = Tactics(system)
    effort = next_report = 0

    def each_turn(combatants: int) -> None:
        nonlocal effort, next_report
        effort += _TURN_EFFORT + combatants
        if effort > next_report:
            next_report = effort + _REPORT_EFFORT
            progress(min(0.99, round(_share_done(tally.runs, runs, effort), 2)))

    while _share_done(tally.runs, runs, effort) < 1:
        simulated = SimulatedFight(campaign, tactics, dice)
        if encounter:
            Start(encounter=encounter).apply(simulated)
            refuse_for(problems_met(simulated))
            effort += len(simulated.foes) ** 2 // 3  # Each finds a place among all the others.
        tally.add(before, simulated, simulated.fight_it_out(each_turn, morale=morale))
    return tally


def _share_done(played: int, runs: int | None, effort: int) -> float:
    if runs:
        return played / runs
    return max(played / USUAL_RUNS, min(played / FEWEST_RUNS, effort / _EFFORT))


def _title(scene: AnyScene, encounter: str | None) -> str:
    if encounter:
        prepared = scene.encounters[encounter]
        name = prepared.name or title(encounter)
        if all(group.ally for group in prepared.monsters.values()):
            raise Refusal(f"{name} has no foes yet. Add some with `encounter add`.")
        return name
    if scene.fight is None:
        raise NoFight("No fight is running. Name an encounter to forecast.")
    if all(scene.with_party(who) or scene.is_down(who) for who in scene.foes):
        raise Refusal("No foe is standing. Add one with `fight add`, or name an encounter.")
    return f"{scene.fight.name or 'This fight'}, from round {scene.fight.round}"


def _party(scene: AnyScene) -> dict[str, Risk]:
    here = order.running_order(scene) if scene.fight else scene.characters
    party = [who for who in scene.living() if who in here]
    if all(map(scene.is_down, party)):
        raise Refusal("None of the party is standing. Create a character, or heal one.")
    unspent = (*scene.system.rising_pools, *scene.system.turn_pools)
    return {
        who: Risk(
            scene.name(who),
            {key: most.label for key, most in scene.sheet(who).pools.items() if key not in unspent},
        )
        for who in party
    }
