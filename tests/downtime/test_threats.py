"""Threats fill by hand and with the clock, and stay the GM's."""

import pytest

from gmscreen.store.merge_driver import merge_files

DAY = 86_400


def filled(table):
    return {each["id"]: each["filled"] for each in table.json("threat")["threats"]}


@pytest.fixture
def ley(table):
    table.do("threat add The ley sinks --steps 6 --every 3d --then 'The well runs black.'")
    return table


def test_the_clock_fills_a_threat_and_it_comes_due_once_on_its_day(ley):
    assert ley.kinds("wait 10d") == ["threat", "wait"]
    assert filled(ley) == {"the-ley-sinks": 3}
    assert ley.json("threat tick ley")["due_at"] == "Day 16, 08:00"
    assert ley.kinds("wait 520w") == ["threat_due", "wait"]
    assert ley.kinds("wait 1w") == ["wait"]
    assert [each["when"] for each in ley.json("clock")["agenda"]] == ["due"]
    ley.do("undo", "undo")
    assert filled(ley) == {"the-ley-sinks": 4}


@pytest.mark.parametrize("verb", ["wait", "rest"])
def test_a_stay_can_stop_when_a_threat_comes_due(ley, verb):
    stopped = ley.json(f"{verb} 4w --stop")
    assert (stopped["elapsed_seconds"], stopped["seconds_left"]) == (18 * DAY, 10 * DAY)


def test_dungeon_turns_stop_for_a_threat_but_not_for_its_steps(table):
    table.do("threat add Flood --steps 3 --every 1t")
    assert table.json("turn 9 --stop --dice 6,6")["elapsed_seconds"] == 1800


def test_time_spent_full_counts_for_nothing_when_it_is_set_back_or_lengthened(ley):
    ley.do("wait 300d")
    assert ley.json("threat tick ley -2")["filled"] == 4
    ley.do("undo")
    longer = ley.json("threat edit ley --steps 8")
    assert (longer["filled"], longer["due_at"]) == (6, "Day 307, 08:00")


def test_another_pace_keeps_the_steps_that_are_filled(ley):
    ley.do("wait 7d")
    assert ley.json("threat edit ley --every 1d")["due_at"] == "Day 12, 08:00"
    ley.do("threat edit ley --every none --then none", "wait 9w")
    assert filled(ley) == {"the-ley-sinks": 2}
    assert ley.kinds("threat tick ley 9") == ["threat_due"]
    ley.refused("threat tick ley")
    ley.do("threat remove ley")
    assert filled(ley) == {}


def test_two_co_gms_who_tick_alike_are_both_counted(ley):
    base, sides = ley.read("clock.toml"), []
    for seed in (1, 2):
        ley.do(f"threat tick ley --seed {seed}")
        sides.append(ley.read("clock.toml"))
        ley.do("undo")
    merged, clean = merge_files("toml", base, *sides)
    ley.write("clock.toml", merged)
    assert clean
    assert filled(ley) == {"the-ley-sinks": 2}


def test_a_threat_written_by_hand_counts_from_the_start(table):
    table.write("clock.toml", 'now = "day 8, 08:00"\n[threats.war]\nsteps = 4\nevery = "1 week"\n')
    assert filled(table) == {"war": 1}


def test_a_factions_threat_concerns_its_page_and_is_never_public(table):
    table.write("world/The Reeves.md", "# The Reeves\n")
    for line in (
        "threat add Coup --steps 3 --every 1d --faction reeves",
        "threat tick coup",
        "threat edit coup --name Putsch",
        "wait 2d",
        "threat remove putsch",
    ):
        told = table.json(line)["event_details"][0]
        assert (told["ids"], told["secret"]) == (["coup", "the-reeves"], True)


@pytest.mark.parametrize(
    "line",
    [
        "add War --steps 0",
        "add War --steps 1001",
        "add War --every 0d",
        "add War --every '1d6 days'",
        "add War --faction nobody",
        "add the LEY sinks",
        "tick war",
        "tick ley 0",
        "tick ley -1",
        "edit ley --steps 0",
    ],
)
def test_bad_input_changes_nothing(ley, line):
    ley.refused(f"threat {line}")
