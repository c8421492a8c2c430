"""`forecast`: how a fight is likely to go."""

from collections.abc import Mapping
from math import ceil
from random import randrange
from typing import Annotated, Any

from gmscreen.actions.encounters import encounters
from gmscreen.commands.command import Command, Options, Session
from gmscreen.dice.margins import mean, proportion
from gmscreen.play.verb import COMBAT, Arg, Key, Opt, Reply, Role
from gmscreen.reports.charts import WIDTH, bar_chart, cells, columns, fitted
from gmscreen.simulation.fight import MAX_ROUNDS
from gmscreen.simulation.forecast import FEWEST_RUNS, USUAL_RUNS, Tally, forecast
from gmscreen.simulation.matchup import MAX_RUNS
from gmscreen.simulation.preview import percent
from gmscreen.words import counted

_ROWS = 20
_MOST_CHARACTERS = 9
_MOST_POOLS = 3
_TACTICS = "The party goes for the worst hurt, foes for anyone."


class Forecast(Command, frozen=True, kw_only=True):
    """Play a fight many times, to see how it is likely to go. Nothing is saved."""

    verb = "forecast"
    key = Key("f", "forecast", (COMBAT,), rank=40)
    slow = beside_play = True

    encounter: Annotated[
        str | None,
        Arg(
            "By default, the running fight.",
            "ENCOUNTER",
            encounters,
            selected=True,
            rest=True,
            role=Role.ENCOUNTER,
        ),
    ] = None
    runs: Annotated[
        int | None, Opt(f"How many fights: usually {USUAL_RUNS:,}, and at most {MAX_RUNS:,}.")
    ] = None
    no_morale: Annotated[bool, Opt("Nobody checks morale or flees.")] = False

    def run(self, session: Session, options: Options) -> Reply:
        campaign = session.campaign
        campaign.reload()
        seed = randrange(10_000) if options.seed is None else options.seed

        def progress(done: float, tally: Tally) -> None:
            session.estimate = _headline(tally) if tally.runs >= FEWEST_RUNS else ""
            session.progress(done)

        try:
            tally = forecast(
                campaign.state,
                campaign.system,
                self.encounter,
                self.runs,
                seed,
                progress,
                morale=not self.no_morale,
            )
        finally:
            session.estimate = ""
            session.progress(1)
        return Reply(_report(tally, seed), _data(tally, seed))


def _report(tally: Tally, seed: int) -> list[str]:
    def chance(times: int) -> str:
        return _chance(times, tally.runs)

    about = f": {counted(tally.runs, 'fight')}, seed {seed}"
    lines = [fitted(tally.title, WIDTH - len(about)) + about, _headline(tally)]
    if stalled := tally.endings["stalemate"]:
        lines.append(f"Stalemate {chance(stalled)}: undecided after {MAX_ROUNDS} rounds")
    lines += ["", *_risks(tally), ""]
    flight = f"Foes flee in {chance(tally.flights)}." if tally.morale else "Nobody flees."
    chart = bar_chart(tally.rounds, "rounds", _ROWS - len(lines) - 2)
    return [*lines, *chart, f"{_TACTICS} {flight}"]


def _headline(tally: Tally) -> str:
    chances = {
        "Win": tally.endings["win"],
        "any death": tally.deaths,
        "wipe-out": tally.endings["wipe-out"],
    }
    told = [f"{label} {_chance(times, tally.runs)}" for label, times in chances.items()]
    return " · ".join([*told, f"rounds {_mean(tally.rounds)}"])


def _risks(tally: Tally) -> list[str]:
    """A large party shows those in most danger."""
    risks = list(tally.risks.values())
    if len(risks) > _MOST_CHARACTERS:
        risks = sorted(risks, key=lambda risk: (-risk.dead, -risk.down))[: _MOST_CHARACTERS - 1]
    used = {
        pool: label for risk in risks for pool, label in risk.pools.items() if any(risk.spent[pool])
    }
    pools = list(used)[:_MOST_POOLS]
    rows = [["down", "dead", *(f"{fitted(used[pool], 7)} spent" for pool in pools)]]
    for risk in risks:
        spent = [_mean(risk.spent[pool]) if any(risk.spent[pool]) else "-" for pool in pools]
        rows.append([_chance(risk.down, tally.runs), _chance(risk.dead, tally.runs), *spent])
    figures = columns(rows)
    room = max(6, WIDTH - cells(figures[0]) - 2)
    names = ["", *(fitted(risk.name, room) for risk in risks)]
    width = max(map(cells, names)) + 2
    lines = [
        fitted(name + " " * (width - cells(name)) + row, WIDTH)
        for name, row in zip(names, figures, strict=True)
    ]
    if rest := len(tally.risks) - len(risks):
        lines.append(f"and {rest} more in less danger, whom --json lists")
    return lines


def _chance(times: int, runs: int) -> str:
    chance = proportion(times, runs)
    return f"{percent(chance.value)} ±{ceil(100 * chance.margin)}"


def _mean(counts: Mapping[int, int]) -> str:
    found = mean(counts)
    return f"{found.value:.1f} ±{ceil(10 * found.margin) / 10:.1f}"


def _data(tally: Tally, seed: int) -> dict[str, Any]:
    def chance(times: int) -> dict[str, float]:
        found = proportion(times, tally.runs)
        return {"chance": found.value, "margin": round(found.margin, 4)}

    def average(counts: Mapping[int, int]) -> dict[str, float]:
        found = mean(counts)
        return {"mean": round(found.value, 4), "margin": round(found.margin, 4)}

    rounds = {str(number): times for number, times in sorted(tally.rounds.items())}
    return {
        "runs": tally.runs,
        "seed": seed,
        "win": chance(tally.endings["win"]),
        "any_death": chance(tally.deaths),
        "wipe_out": chance(tally.endings["wipe-out"]),
        "stalemate": chance(tally.endings["stalemate"]),
        "foes_flee": chance(tally.flights),
        "rounds": {**average(tally.rounds), "fights": rounds},
        "characters": {
            who: {
                "name": risk.name,
                "down": chance(risk.down),
                "dead": chance(risk.dead),
                "spent": {pool: average(risk.spent[pool]) for pool in risk.pools},
            }
            for who, risk in tally.risks.items()
        },
    }
