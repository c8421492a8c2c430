"""Forecasts, against fights whose answers can be worked out."""

from fractions import Fraction
from functools import cache

import pytest

from gmscreen.commands.command import Options, Session
from gmscreen.commands.forecast import Forecast
from gmscreen.dice.margins import mean, proportion
from gmscreen.errors import Refusal
from gmscreen.reports.charts import cells
from gmscreen.systems.tiat import Tiat

ASH = "create Ash --race human --track specialism --scores 10,10,10,10,10,10"
NO_FUMBLES = "[criticals]\nmiss = 0\n"
NO_LUCK = "[criticals]\nmiss = 0\nhit = 21\n"


@pytest.fixture
def ash(table):
    """He has +1 to hit, a 1d6 sword, AC 12, 8 HP, and dies at -8."""
    table.do(ASH)
    return table


def close(told, exact):
    """Within 1.5 margins, which is three standard errors."""
    return abs(told.get("chance", told.get("mean")) - exact) <= 1.5 * told["margin"]


def blows(needed, sides):
    """The chance of each damage. A 20 adds the die's maximum."""
    faces = range(1, sides + 1)
    plain = {face: Fraction(20 - needed, 20 * sides) for face in faces}
    return plain | {sides + face: Fraction(1, 20 * sides) for face in faces}


@cache
def duel(his, its):
    """(win, death, rounds) from the top of a round. Ash hits on 11, and the orc then on 10."""
    if its <= 0:
        return 1, 0, 0
    if his <= 0:
        return 0, his <= -8, 0
    sums = [0, 0, 1]
    for dealt, one in {0: Fraction(10, 20), **blows(11, 6)}.items():
        for taken, other in {0: Fraction(9, 20), **blows(10, 8)}.items():
            if dealt or taken:
                after = duel(his - taken, its - dealt)
                sums = [old + one * other * new for old, new in zip(sums, after, strict=True)]
    # A round in which both miss leaves things as they were.
    return tuple(each / (1 - Fraction(10, 20) * Fraction(9, 20)) for each in sums)


def test_a_duel_comes_out_as_its_exact_answer(ash):
    ash.write("house-rules.toml", NO_FUMBLES)
    ash.write("encounters/duel.toml", "[monsters]\norc = { hp = 7, ac = 12, init = -9 }\n")
    told = ash.json("forecast duel --runs 5000 --seed 1")
    win, death, rounds = duel(8, 7)
    assert told["win"]["margin"] < 0.015
    assert close(told["win"], win)
    assert close(told["wipe_out"], 1 - win)
    assert close(told["any_death"], death)
    assert close(told["rounds"], rounds)
    assert told["characters"]["ash"]["down"] == told["wipe_out"]
    assert told["characters"]["ash"]["dead"] == told["any_death"]


def test_a_running_fight_goes_on_from_its_turn_and_its_wounds(ash):
    ash.write("house-rules.toml", NO_LUCK)
    ash.do("fight start", "fight add brute --hp 1 --ac 0 --to-hit 20 --damage 3 --init 99")
    told = ash.json("forecast --runs 20")
    assert told["characters"]["ash"]["spent"]["hp"] == {"mean": 3, "margin": 0}
    assert (told["win"]["chance"], told["rounds"]["fights"]) == (1, {"1": 20})
    ash.do("set ash hp=3")
    assert ash.json("forecast --runs 20")["wipe_out"]["chance"] == 1
    ash.do("next")
    assert ash.json("forecast --runs 20")["characters"]["ash"]["spent"]["hp"]["mean"] == 0


def test_effects_run_out_on_time(ash):
    ash.write("house-rules.toml", NO_LUCK)
    ash.do("fight start", "fight add dummy --hp 1 --ac 0 --damage 0 --init -9")
    ash.do("effect add dummy warded --for 3r --mod ac=99")
    assert ash.json("forecast --runs 5")["rounds"]["fights"] == {"4": 5}


def test_the_party_finishes_the_worst_hurt_first(ash):
    ash.write("house-rules.toml", NO_LUCK)
    ash.do("fight start", "fight add dummy --hp 9 --ac 0 --damage 0 --init -9")
    ash.do("fight add brute --hp 9 --ac 0 --to-hit 20 --damage 99 --init -9", "set brute hp=1")
    assert ash.json("forecast --runs 20")["win"]["chance"] == 1


def test_foes_strike_at_random(ash):
    ash.write("house-rules.toml", NO_LUCK)
    ash.do(ASH.replace("Ash", "Birch"), "fight start")
    ash.do("fight add brute --hp 1 --ac 0 --to-hit 20 --damage 99 --init 99")
    told = ash.json("forecast --runs 400 --seed 1")
    assert (told["win"]["chance"], told["any_death"]["chance"]) == (1, 1)
    assert close(told["characters"]["ash"]["dead"], 0.5)


def test_a_caster_casts_until_the_mp_is_gone_and_never_overcasts(table):
    table.write("house-rules.toml", NO_LUCK + '[spells.ember-dart]\ndamage = "5"\n')
    table.do("create Wren --race elf --track magic --scores 10,10,10,10,10,10 --dice 4")
    table.do("learn wren ember-dart", "prepare wren ember-dart", "set wren mp=4", "fight start")
    table.do("fight add wall --hp 10 --ac 99 --damage 0")
    told = table.json("forecast --runs 5")
    assert (told["win"]["chance"], told["rounds"]["mean"]) == (1, 2)
    assert told["characters"]["wren"]["spent"]["mp"]["mean"] == 4
    table.do("set wren mp=3")
    told = table.json("forecast --runs 5")
    assert (told["stalemate"]["chance"], told["characters"]["wren"]["down"]["chance"]) == (1, 0)


def test_a_fight_that_nobody_can_win_is_a_stalemate(ash):
    ash.write("house-rules.toml", NO_LUCK)
    ash.do("fight start", "fight add wall --hp 1 --ac 99 --damage 0")
    assert "Stalemate 100%" in ash.do("forecast --runs 3")
    assert ash.json("forecast --runs 3")["rounds"]["fights"] == {"100": 3}


def test_a_long_fight_is_played_fewer_times_unless_told(ash, monkeypatch):
    monkeypatch.setattr("gmscreen.simulation.forecast._EFFORT", 1)
    ash.do("fight start", "fight add orc")
    assert (ash.json("forecast")["runs"], ash.json("forecast --runs 30")["runs"]) == (10, 30)


@pytest.mark.parametrize("rule", ['by = "side"', "reroll = true"])
def test_the_tables_own_initiative_is_played(sample, rule):
    old = 'by = "combatant"' if "side" in rule else "reroll = false"
    usual = sample.json("forecast ossuary --runs 30 --seed 1")
    sample.edit("campaign.toml", old, rule)
    told = sample.json("forecast ossuary --runs 30 --seed 1")
    assert told != usual
    assert told["stalemate"]["chance"] == 0


def test_an_encounter_is_forecast_apart_from_the_running_fight(sample):
    alone = sample.json("forecast crypt --runs 20 --seed 1")
    sample.do("fight start ossuary")
    assert sample.json("forecast crypt --runs 20 --seed 1") == alone


def test_it_writes_nothing_and_repeats_with_the_seed_that_it_shows(sample):
    before = sample.files()
    told = sample.json("forecast ford --runs 20")
    assert sample.json(f"forecast ford --runs 20 --seed {told['seed']}") == told
    assert sample.json(f"forecast ford --runs 20 --seed {told['seed'] + 1}") != told
    assert sample.files() == before


def test_the_report_fits_the_screen_with_a_large_party_and_long_names(sample):
    sample.do(*(f"create {'影' * 30}{number} --seed 1" for number in range(9)), "fight start")
    sample.do("fight add orc --count 20 --seed 1")
    lines = sample.do("forecast --runs 15 --seed 1").splitlines()
    assert len(lines) <= 20
    assert max(map(cells, lines)) <= 76
    assert "and 6 more in less danger, whom --json lists" in lines


def test_progress_rises_to_the_end(sample):
    session, reported = Session(sample.root), []
    session.progress = reported.append
    Forecast(encounter="ossuary", runs=100).run(session, Options(seed=1))
    assert reported == sorted(reported)
    assert (reported[0], reported[-1], len(set(reported)) > 5) == (0, 1, True)


def test_it_can_be_cancelled_within_one_long_fight(ash):
    ash.write("house-rules.toml", NO_LUCK)
    ash.do("fight start", "fight add wall --count 20 --hp 1 --ac 99 --damage 0")
    session, reported = Session(ash.root), []

    def cancel(done):
        reported.append(done)
        if len(reported) == 2:
            raise Refusal("Cancelled.")

    session.progress = cancel
    with pytest.raises(Refusal, match="Cancelled"):
        Forecast(runs=1).run(session, Options())
    assert reported[:2] == [0, 0]


@pytest.mark.parametrize(
    ("before", "line", "cause"),
    [
        ([], "forecast", "No fight is running"),
        ([], "forecast osuary", "Did you mean ossuary?"),
        ([], "forecast ossuary --runs 0", "from 1 to 100,000"),
        ([], "forecast ossuary --runs 100001", "from 1 to 100,000"),
        (["fight start"], "forecast", "No foe is standing"),
        (["damage party 99"], "forecast ossuary", "None of the party is standing"),
    ],
)
def test_what_cannot_be_forecast_is_refused(sample, before, line, cause):
    sample.do(*before)
    assert cause in sample.refused(line)


def test_an_encounter_without_foes_is_refused(sample):
    sample.write("encounters/escort.toml", "[monsters]\nwolf = { ally = true }\n")
    assert "Escort has no foes yet" in sample.refused("forecast escort")


def test_a_game_that_lacks_a_rule_names_it(sample, monkeypatch):
    monkeypatch.setattr(Tiat, "missing_rule", lambda self: "the chart of dice")
    assert "lacks: the chart of dice." in sample.refused("forecast ossuary")


def test_margins_are_those_of_the_textbook():
    # Wilson's 95% intervals: 40.4% to 59.6% for 50 of 100, and up to 3.7% for none.
    assert proportion(50, 100).margin == pytest.approx(0.096, abs=0.001)
    assert proportion(0, 100).margin == pytest.approx(0.037, abs=0.001)
    # Fifty 1s and fifty 3s have a standard deviation of 1.005, and so an error of 0.1005.
    assert mean({1: 50, 3: 50}).value == 2
    assert mean({1: 50, 3: 50}).margin == pytest.approx(0.197, abs=0.001)
