"""A fight played many times over, and the tally of how it went."""

from collections import Counter, defaultdict
from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from gmscreen.dice.rolling import Dice
from gmscreen.errors import NoFight, Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.play import order
from gmscreen.play.rule_system import RuleSystem
from gmscreen.play.scene import AnyScene, Scene
from gmscreen.play.watched_scene import blaming_broken_files, refuse_for
from gmscreen.simulation import workers
from gmscreen.simulation.fight import Ending
from gmscreen.simulation.matchup import MAX_RUNS, Matchup, Outcome
from gmscreen.words import pick, title

USUAL_RUNS = 1000
FEWEST_RUNS = 10
# Left to itself, a forecast of a long or crowded fight stops at this much effort: a few seconds.
_EFFORT = 8_000_000
# Another core is worth starting for this much, which takes about as long as its start.
_WORKER_EFFORT = 250_000
# Progress is reported, and can be cancelled, about every hundredth of a second.
# The cores share the fights in batches of the same size.
_REPORT_EFFORT = 15_000


class Risk(Struct):
    """One character's share: in how many fights they fell or died, and what each one cost."""

    name: str
    pools: dict[str, str]
    # What each pool held at the start.
    had: dict[str, int]
    down: int = 0
    dead: int = 0
    spent: dict[str, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))


class Tally(Struct):
    title: str
    risks: dict[str, Risk]
    runs: int = 0
    effort: int = 0
    deaths: int = 0
    morale: bool = True
    # Fights in which any foe ran.
    flights: int = 0
    endings: Counter[Ending] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)

    def add(self, outcome: Outcome) -> None:
        self.runs += 1
        self.effort += outcome.effort
        self.endings[outcome.ending] += 1
        self.rounds[outcome.rounds] += 1
        self.deaths += any(dead for _, dead, _ in outcome.fates)
        self.flights += outcome.foes_fled
        for risk, (down, dead, left) in zip(self.risks.values(), outcome.fates, strict=True):
            risk.down += down
            risk.dead += dead
            for pool, now in zip(risk.pools, left, strict=True):
                risk.spent[pool][risk.had[pool] - now] += 1


def forecast(
    campaign: Campaign,
    system: RuleSystem[Any, Any],
    encounter: str | None,
    runs: int | None,
    seed: int,
    progress: Callable[[float, Tally], None],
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
    before = Scene(campaign, system, Dice(seed=seed))
    with blaming_broken_files(before):
        encounter = encounter and pick(encounter, before.encounters, "encounter")
    tally = Tally(_title(before, encounter), _party(before), morale=morale)
    party = {who: [*risk.pools] for who, risk in tally.risks.items()}
    matchup = Matchup(campaign, type(system), system.book, encounter, party, morale, seed)
    until_report = 0

    def working(effort: int) -> None:
        nonlocal until_report
        if (until_report := until_report - effort) < 0:
            until_report = _REPORT_EFFORT
            progress(min(0.99, round(_share_done(tally, runs), 2)), tally)

    with closing(_outcomes(matchup, runs, working)) as outcomes:
        while _share_done(tally, runs) < 1:
            tally.add(next(outcomes))
    return tally


def _outcomes(
    matchup: Matchup, runs: int | None, working: Callable[[int], None]
) -> Generator[Outcome, None, None]:
    """In the order of their numbers, so that a forecast stops at the same one on any machine."""
    play, most = partial(matchup.play, working=working), runs or USUAL_RUNS
    # The first few show how much work there is, and read the files that the rest will need.
    played = effort = 0
    while effort < _REPORT_EFFORT and played < most:
        yield (outcome := play(played))
        played, effort = played + 1, effort + outcome.effort
    batches = [range(first, min(first + played, most)) for first in range(played, most, played)]
    others = min(workers.cores() - 1, effort * len(batches) // _WORKER_EFFORT, len(batches))
    yield from workers.in_order(play, matchup.play, batches, others)


def _share_done(tally: Tally, runs: int | None) -> float:
    if runs:
        return tally.runs / runs
    return max(tally.runs / USUAL_RUNS, min(tally.runs / FEWEST_RUNS, tally.effort / _EFFORT))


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
            scene.pools(who),
        )
        for who in party
    }
