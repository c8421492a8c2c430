"""One clock for rounds, turns and days: lights, projects, reminders, upkeep and the calendar."""

import cProfile
import pstats

import pytest


@pytest.fixture
def pip(table):
    """Pip has 60 coin, 3 torches and 5 rations. It is day 1, 08:00."""
    table.do("create Pip")
    return table


def gear(table, who="pip"):
    return table.json(f"show {who}")["gear"]


@pytest.mark.parametrize(
    ("duration", "seconds"),
    [
        ("3r", 18),
        ("2t", 1200),
        ("10m", 600),
        ("8h", 28_800),
        ("3d", 259_200),
        ("2w", 1_209_600),
        ("1H 30 minutes", 5400),
    ],
)
def test_durations(table, duration, seconds):
    assert table.json(f"wait {duration}")["elapsed_seconds"] == table.elapsed() == seconds


def test_what_is_no_duration_is_refused(table):
    for typed in ("3", "-1h", "1.5h", "soon", "2q"):
        assert "Write 3r" in table.refused(f"wait {typed}")
    assert "52000w" in table.refused("wait 52001w")


def test_the_clock_stops_before_a_file_could_not_spell_it(table):
    table.write("clock.toml", 'now = "day 99999999, 08:00"\n')
    assert "clock stops" in table.refused("wait 1d")


def test_rounds_turns_and_waits_all_burn_one_torch(pip):
    pip.do("light pip", "fight start", *["next"] * 10, "fight end", "turn 5 --dice 6,6")
    assert gear(pip)["torch"] == 2
    assert "light" not in pip.kinds("wait 8m 59s")
    assert ("light", "pip") in pip.events("wait 1s")


def test_a_doused_light_keeps_its_time_and_takes_no_more_fuel(pip):
    pip.do("light pip", "wait 20m", "douse pip", "wait 3d")
    assert "40m" in pip.do("light pip")
    assert gear(pip)["torch"] == 2


def test_a_lantern_needs_oil_from_its_bearer_or_the_stores(pip):
    assert "gear add pip oil" in pip.refused("light pip lantern")
    pip.do("gear add party oil")
    assert "4h" in pip.do("light pip lantern")


def test_wandering_monsters_are_checked_every_second_turn_and_stop_the_count(sample):
    assert not sample.json("turn --dice 1")["wandering"]
    passed = sample.json("turn 9 --dice 2,1,8")
    assert (passed["wandering"], passed["elapsed_seconds"]) == (True, 4 * 600)
    assert "ley wisp" in passed["events"][-1]


def test_seven_days_pass_and_the_journal_has_a_five_day_project_finishing_on_its_day(pip):
    pip.do("project pip a lute --days 5 --cost 25 --makes lute", "wait 7d")
    (line,) = [line for line in pip.journal().splitlines() if "finishes a lute" in line]
    assert "Day 6, 08:00" in line
    assert (gear(pip)["lute"], pip.values("pip")["coin"]) == (1, 35)


def test_things_come_due_in_the_order_of_their_dates(pip):
    pip.do("project pip Maps --days 2", "remind 1d Rent", "effect add pip ill --for 3d")
    pip.do("light pip")
    assert pip.json("wait 1w")["events"][:4] == [
        "Pip's torch goes out.",
        "Reminder: Rent",
        "Pip finishes Maps.",
        "Pip: ill ends.",
    ]


def test_a_project_is_paid_from_the_workers_coin_and_then_the_purse(pip):
    assert "costs 100 coin" in pip.refused("project pip Maps --cost 100")
    pip.do("purse 50", "project pip Maps --cost 100")
    assert (pip.values("pip")["coin"], pip.json("purse")["purse"]) == (0, 10)


def test_a_project_does_not_finish_if_cancelled_or_its_worker_is_dead(pip):
    pip.do("project pip Maps", "project pip Lute --makes lute", "cancel maps", "damage pip 99")
    assert pip.json("wait 1w")["events"][0] == "Lute is left unfinished: its worker is gone."
    assert "lute" not in gear(pip)


def test_a_reminder_repeats(pip):
    pip.do("remind 'day 2, 09:00' Market --every 2d")
    assert pip.do("wait 6d").count("Market") == 3
    assert "in 1d 1h: Market" in pip.do("clock")
    assert "has passed" in pip.refused("remind 'day 2' Late")


def test_the_campaigns_calendar_names_the_days(sample):
    assert sample.json("clock")["date"] == "Leyday 1 Thaw 412"
    assert sample.json("wait 37d")["date"] == "Ashday 2 Sowing 412"
    assert sample.json("wait 179d")["date"] == "Leyday 1 Thaw 413"


@pytest.mark.parametrize(
    ("when", "day"), [("stoneday", 3), ("leyday", 7), ("'3 Sowing'", 39), ("'Thaw 1, 413'", 217)]
)
def test_a_reminder_may_be_set_for_a_weekday_or_a_date(sample, when, day):
    assert f"Day {day}, 00:00" in sample.do(f"remind {when} Feast")


def test_a_calendar_can_be_defined_without_an_editor(table):
    table.do("setting calendar.months Wet=2,Dry=3", "setting calendar.weekdays Dayspring,Dusk")
    assert table.json("wait 3d")["date"] == "Dusk 2 Dry 1"
    assert "Day 5, 00:00" in table.do("remind dayspring Feast")


def test_upkeep_is_off_until_the_table_wants_it_and_then_falls_at_midnight(pip):
    pip.do("wait 1d", "setting upkeep.rations yes", "setting upkeep.coin 2", "wait 15h")
    assert gear(pip)["rations"] == 5
    pip.do("wait 1h", "rest 2d")
    assert (gear(pip)["rations"], pip.values("pip")["coin"]) == (2, 54)


def test_stores_that_fall_short_are_shared_evenly(pip):
    pip.do("create Bo", "gear add party rations --count 4", "setting upkeep.rations yes")
    assert "No rations for 3 days: Pip and Bo." in pip.do("wait 10d")


def test_rest_takes_a_night_or_whole_days_and_not_in_a_fight(pip):
    pip.do("rest 8h", "rest 2", "rest 1 week")
    assert pip.elapsed() == 8 * 3600 + 9 * 86_400
    assert "whole days" in pip.refused("rest 3h")
    pip.do("fight start")
    assert "fight end" in pip.refused("rest")


def calls(table, line):
    with cProfile.Profile() as profile:
        table.do(f"{line} --dry-run")
    return pstats.Stats(profile).total_calls


def test_a_wait_costs_what_its_events_do_and_not_what_its_seconds_do(sample):
    sample.do("light brann", "project pip Maps", "remind 1h Tick --every 1r", "wait 1s")
    calls(sample, "wait 20w")
    assert calls(sample, "wait 520w") < 1.1 * calls(sample, "wait 20w")
    # From the first hour's end to the last second of the 520th week, every 6 seconds.
    ticks = (520 * 604_800 - 3600) // 6 + 1
    assert f"Tick ({ticks:,} times)" in sample.do("wait 520w")
