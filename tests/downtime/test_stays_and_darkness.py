"""Rests and waits that stop or are lodged, and when it is dark."""

import pytest

from support.players import view
from support.seat import sitting

HOUR, DAY = 3600, 86_400


@pytest.fixture
def pip(table):
    """Pip has 60 coin, 3 torches and 5 rations. It is day 1, 08:00."""
    table.do("create Pip --scores 10,10,10,10,10,10")
    return table


@pytest.mark.parametrize("verb", ["rest", "wait"])
def test_a_week_can_stop_at_a_reminder(pip, verb):
    pip.do("remind 'day 2, 12:00' Rent")
    assert pip.json(f"{verb} 1w --dry-run")["elapsed_seconds"] == 7 * DAY
    stopped = pip.json(f"{verb} 1w --stop")
    assert (stopped["elapsed_seconds"], stopped["seconds_left"]) == (28 * HOUR, 140 * HOUR)
    assert stopped["event_details"][0]["kind"] == "reminder"
    assert pip.json(f"{verb} 1d --stop")["seconds_left"] == 0


def test_dungeon_turns_can_stop_at_a_reminder(pip):
    pip.do("remind 25m Flood")
    assert pip.json("turn 9 --stop --dice 6,6")["elapsed_seconds"] == 1800


@pytest.mark.parametrize(("after", "like"), [("2h", "wait 2h"), ("9h", "rest"), ("30h", "rest 1d")])
def test_a_rest_cut_short_heals_for_the_whole_days_or_the_night_that_it_had(sample, after, like):
    sample.do("set brann hp=1", f"remind {after} Alarm")
    expected = sample.json(f"{like} --seed 1 --dry-run")["pool_changes"]
    assert sample.json("rest 1w --stop --seed 1")["pool_changes"] == expected


@pytest.mark.parametrize(
    ("line", "coin"),
    [
        ("rest 1w --lodging 5", 25),
        ("wait 1w --lodging 0", 60),
        ("rest --lodging 5", 55),
        ("rest 1w --lodging 5 --stop", 50),
    ],
)
def test_lodging_stands_in_for_rations(pip, line, coin):
    pip.do("setting upkeep.rations yes", "remind 2d Rent")
    assert "No rations" not in pip.do(line)
    assert (pip.json("show pip")["gear"]["rations"], pip.values("pip")["coin"]) == (5, coin)


def test_lodging_must_be_paid_for(pip):
    assert "10 coin short" in pip.refused("rest 1w --lodging 10")
    pip.refused("rest --lodging -1")
    pip.do("purse 10", "rest 1w --lodging 10")
    assert (pip.values("pip")["coin"], pip.json("purse")["purse"]) == (0, 0)


@pytest.mark.parametrize(
    ("lines", "dark"),
    [
        (["turn --dice 6"], False),
        (["dark yes"], True),
        (["dark yes", "light pip"], False),
        (["light pip", "turn 6 --dice 6,6,6"], True),
        (["light pip", "wait 3599s", "fight start", "next"], True),
        (["light pip", "douse pip"], True),
        (["light pip", "wait 30m", "light pip", "wait 30m"], False),
        (["light pip", "wait 1h", "light pip"], False),
        (["light pip", "wait 1h", "dark no"], False),
        (["light pip", "wait 1h", "rest"], False),
        (["light pip", "wait 1d"], False),
        (["light pip", "dark no", "wait 1h"], False),
        (["dark no", "light pip", "wait 1h"], True),
    ],
)
def test_it_is_dark_from_the_end_of_the_last_light_until_there_is_news(pip, lines, dark):
    pip.do(*lines)
    assert (pip.json("clock")["dark"], view(pip).light == "dark") == (dark, dark)


async def test_the_header_says_that_it_is_dark(pip):
    pip.do("light pip", "wait 1h")
    async with sitting(pip.root) as gm:
        assert "dark" in gm.screen.splitlines()[0]
        assert "dark" not in (await gm.type("4B⏎")).splitlines()[0]
