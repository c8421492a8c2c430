"""Knocked out, dead, and getting better."""

import pytest


@pytest.fixture
def pip(table):
    """Pip's level-1 maximum is 6 HP, with 4 MP."""
    table.do("create Pip --race miece --scores 10,10,10,10,10,10 --dice 4")
    return table


@pytest.mark.parametrize("level", [1, 9])
def test_out_at_0_and_dead_at_minus_the_level_1_maximum_at_every_level(pip, level):
    pip.do(*["level-up pip --dice 6"] * (level - 1))
    pip.do(f"damage pip {6 * level - 1}")
    assert pip.statuses("pip") == []
    for amount, hp, status in ((1, 0, "knocked-out"), (5, -5, "knocked-out"), (1, -6, "dead")):
        pip.do(f"damage pip {amount}")
        assert (pip.pool("pip")[0], pip.statuses("pip")) == (hp, [status])


def test_a_later_change_of_con_does_not_move_the_threshold(pip):
    pip.do("set pip con=18")
    assert (pip.pool("pip"), pip.values("pip")["dies_at"]) == ((9, 9), -6)
    pip.edit("characters/pip.toml", "con = 18", "con = 3")
    assert pip.values("pip")["dies_at"] == -6


def test_healing_counts_up_from_the_negative_number(pip):
    pip.do("damage pip 10", "heal pip 4")
    assert (pip.pool("pip")[0], pip.statuses("pip")) == (0, ["knocked-out"])
    pip.do("heal pip 1")
    assert pip.statuses("pip") == []
    pip.do("heal pip 99")
    assert pip.pool("pip") == (6, 6)


def test_the_knocked_out_cannot_act_and_do_not_bleed(pip):
    pip.do("fight start", "fight add orc", "damage pip 9", *["next"] * 5)
    assert "knocked out and can't act" in pip.refused("attack pip orc")
    assert pip.pool("pip")[0] == -3


def test_death_is_recorded_and_no_healing_or_rest_reverses_it(pip):
    pip.do("damage pip 12")
    assert "past healing" in pip.refused("heal pip 10")
    pip.do("rest 7d", "set pip first_hp=20 mp=1")
    assert (pip.pool("pip")[0], pip.statuses("pip")) == (-6, ["dead"])


@pytest.mark.parametrize(("line", "hp"), [("undo", 6), ("set pip hp=3", 3), ("set pip dead=no", 1)])
def test_undo_or_set_reverses_a_death(pip, line, hp):
    pip.do("damage pip 12", line)
    assert (pip.pool("pip")[0], pip.statuses("pip")) == (hp, [])


def test_monsters_die_at_0(pip):
    pip.do("fight start", "fight add orc --hp 5", "damage orc 5")
    assert pip.statuses("orc") == ["dead"]


def test_a_night_takes_8_hours_refills_mp_and_heals_1(pip):
    pip.as_edition_1()
    pip.do("set pip hp=0 mp=0", "rest")
    assert (pip.elapsed(), pip.pool("pip")[0], pip.pool("pip", "mp")[0]) == (8 * 3600, 1, 4)
    assert pip.statuses("pip") == []


def test_each_full_day_heals_1d3_more(pip):
    pip.as_edition_1()
    pip.do("set pip hp=-2", "rest 2d --dice 3,1")
    assert (pip.elapsed(), pip.pool("pip")[0]) == (2 * 86_400, -2 + (1 + 3) + (1 + 1))


def test_house_rules_move_the_threshold_and_the_cost_of_spells(pip):
    pip.write("house-rules.toml", "[dying]\nmultiple = 2\n[magic]\ncost_per_level = 3\n")
    pip.do("level-up pip --track magic --dice 1,1", "learn pip ward", "cast pip ward --from-book")
    assert pip.pool("pip", "mp") == (2, 5)
    why = pip.json("why pip dies_at")
    assert (why["total"], why["parts"][0]["origin"]) == (-12, "house")
