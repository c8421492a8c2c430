"""Journeys: their days, rations and rest, and what stops them."""

import tomllib

import pytest

from gmscreen.systems.tiat import Tiat
from support.seat import sitting

HOUR, DAY = 3600, 86_400

ROAD = """---
kind: road
---
# The Causeway

It runs from [[Mere]] to [[Greyford]], three days on foot.

## Wandering monsters

| d2 | Who |
| --- | --- |
| 1-2 | 1d4 goblins |
"""


@pytest.fixture
def road(table):
    """Pip, with 5 rations, is at Mere. It is day 1, 08:00."""
    table.write("world/mere.md", "# Mere\n")
    table.write("world/greyford.md", "# Greyford\n")
    table.write("world/tor.md", "# Tor\n")
    table.write("world/causeway.md", ROAD)
    table.do("create Pip --scores 10,10,10,10,10,10", "go mere")
    return table


def rations(table):
    held = tomllib.loads(table.read("characters/pip.toml"))["gear"]["rations"]
    return held["count"]


def test_three_days_take_three_days_rations_and_nights(road):
    road.do("set pip hp=1")
    night = road.json("rest --dry-run --seed 1")["pool_changes"]
    assert road.json("travel tor --days 1 --dice 6 --dry-run --seed 1")["pool_changes"] == night
    went = road.json("travel greyford --days 3 --dice 6,6,6")
    assert (went["elapsed_seconds"], went["arrived"], went["journey"]) == (3 * DAY, True, None)
    assert rations(road) == 2
    assert (road.json("here")["id"], road.json("here")["visited"]) == ("greyford", True)
    road.do("undo")
    assert (road.elapsed(), road.json("here")["id"], rations(road)) == (0, "mere", 5)


@pytest.mark.parametrize(
    ("far", "takes"),
    [("--miles 6", 2 * HOUR), ("--miles 60", 2 * DAY + 4 * HOUR), ("--days 48mi", 2 * DAY)],
)
def test_miles_go_at_the_pace_and_a_short_day_has_no_night(road, far, takes):
    road.do("setting travel.chance 0")
    assert road.json(f"travel tor {far}")["elapsed_seconds"] == takes


def test_the_slowest_decides(road, monkeypatch):
    road.do("create Tub --scores 10,10,10,10,10,10", "setting travel.chance 0")
    paces = {"pip": 30, "tub": 12}
    monkeypatch.setattr(Tiat, "miles_a_day", lambda _, scene, who, usual: paces[who])
    assert road.json("travel tor --miles 24 --dry-run")["elapsed_seconds"] == 2 * DAY
    paces["tub"] = 0
    road.refused("travel tor --miles 24")


def test_it_can_stop_on_the_day_that_a_threat_comes_due(road):
    road.do("setting travel.chance 0", "threat add Flood --steps 3 --every 12h")
    stopped = road.json("travel tor --days 5 --stop")
    assert (stopped["elapsed_seconds"], stopped["journey"]["days_left"]) == (2 * DAY, 3)


@pytest.mark.parametrize(
    ("line", "goes_on"), [("go tor", True), ("go greyford", False), ("travel --end", False)]
)
def test_a_side_trip_keeps_the_journey_and_getting_there_ends_it(road, line, goes_on):
    road.do("travel greyford --days 3 --dice 1", line)
    assert bool(road.json("here")["journey"]) == goes_on


def test_the_players_hear_of_no_goal_threat_or_encounter_ahead(road):
    road.do("threat add Flood --steps 1 --every 1h", "travel greyford --days 2 --dice 1")
    told = road.do("export recap")
    assert "sets out" in told
    assert not any(word in told for word in ("Greyford", "Flood", "goblin"))


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("", 1),
        ("--end", 1),
        ("tor", 2),
        ("tor --days 1 --miles 4", 2),
        ("tor --days soon", 2),
        ("tor --days 0", 1),
        ("tor --miles -4", 1),
        ("tor --days 366", 1),
        ("tor --miles 9999999", 1),
        ("mere --days 1", 1),
        ("nowhere --days 1", 1),
    ],
)
def test_bad_input_changes_nothing(road, line, status):
    road.refused(f"travel {line}", status)


async def test_by_keys_the_written_distance_is_offered_and_enter_goes_on(road):
    road.do("setting travel.chance 6")
    async with sitting(road.root) as seat:
        assert "1.5 days to Greyford" in await seat.type("5Tgrey⏎⏎T⏎")
        await seat.command("setting travel.chance 0")
        await seat.type("T⏎")
    assert (road.elapsed(), road.json("here")["id"]) == (3 * DAY, "greyford")
