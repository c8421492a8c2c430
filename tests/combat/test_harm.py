"""Types of damage, regeneration and temporary points."""

import pytest

from support.table import GAMES, Table

TROLL = """name = "Troll"
hp = 40
regenerates = 3
regeneration_stopped_by = ["Fire"]
immune = ["poison", "asleep"]
resists = ["cold"]
vulnerable = ["fire"]
"""


@pytest.fixture
def troll(fight):
    """The usual fight, with a troll that goes straight after Ann."""
    fight.write("bestiary/troll.toml", TROLL)
    fight.do("fight add troll --init 7")
    return fight


def lost(table, line, who="troll"):
    return -table.json(line)["pool_changes"].get(who, {}).get("hp", 0)


def test_a_type_is_ignored_halved_or_doubled(troll):
    types = ["poison", "cold", "FIRE", "acid", "cold,fire", "fire,poison"]
    assert [lost(troll, f"damage troll 5 --type {each}") for each in types] == [0, 2, 10, 5, 5, 0]


def test_a_blast_is_halved_by_the_save_and_then_by_resistance(troll):
    assert lost(troll, "blast troll 11 --type cold --dice 20") == 2


def test_a_character_can_resist_too(fight):
    fight.edit("characters/bo.toml", 'name = "Bo"', 'name = "Bo"\nresists = ["cold"]')
    assert lost(fight, "damage bo 5 --type cold", "bo") == 2


def test_only_silver_or_the_gms_word_harms_a_werewolf(fight):
    fight.write("bestiary/wolf.toml", 'hp = 30\nharmed_only_by = ["magic", "silver"]\n')
    fight.do("fight add wolf --init 1")
    blows = ["attack ann wolf --total 30 --damage 4", "damage wolf 4 --type fire"]
    blows += ["damage wolf 4 --type fire,silver", "damage wolf 4"]
    assert [lost(fight, each, "wolf") for each in blows] == [0, 0, 4, 4]


def test_a_mistyped_type_is_pointed_out(troll):
    assert "fire?" in troll.do("damage troll 1 --type frie")


def test_an_immunity_keeps_an_effect_off_unless_the_gm_overrules(troll):
    troll.refused("effect add troll Asleep")
    troll.do("effect add foes asleep")
    assert (troll.statuses("troll"), troll.statuses("orc-1")) == ([], ["asleep"])
    troll.do("effect add troll asleep --force")
    assert troll.statuses("troll") == ["asleep"]


def test_regeneration_comes_once_a_round_and_fire_costs_it_one_turn(troll, turns):
    troll.do("damage troll 20")
    assert lost(troll, "next") == -3
    troll.do("delay", "damage troll 1 --type fire")
    assert (turns(troll, 1), troll.pool("troll")) == (["1:troll"], (21, 40))
    assert (turns(troll, 5)[-1], troll.pool("troll")) == ("2:troll", (21, 40))
    assert (turns(troll, 5)[-1], troll.pool("troll")) == ("3:troll", (24, 40))
    troll.do("wait 2r")
    assert troll.pool("troll") == (30, 40)
    troll.do("damage troll 30", "wait 1h")
    assert troll.pool("troll") == (0, 40)


def test_in_a_wait_regeneration_keeps_pace_with_a_wound_unless_it_burns(troll):
    troll.do("effect add troll bleeding --damage 2", "wait 1d")
    assert troll.pool("troll")[0] >= 38
    troll.do("effect add troll burning --damage 1 --type fire", "wait 1d")
    assert troll.statuses("troll")[0] == "dead"


def test_the_players_learn_neither_its_rate_nor_its_defences(troll):
    troll.do("damage troll 20 --type cold", "next")
    recap = troll.do("export recap --full")
    assert "Troll regenerates." in recap
    assert "resists" not in recap


def test_temporary_points_are_lost_first_and_never_healed(fight):
    def hp():
        return fight.json("show bo")["pools"]["hp"]

    fight.do("heal bo 5 --temp", "heal bo 3 --temp")
    assert hp() == {"current": 8, "max": 8, "temp": 5}
    assert "8/8+5" in fight.do("fight show")
    fight.do("damage bo 7")
    assert hp() == {"current": 6, "max": 8, "temp": 0}
    fight.do("heal bo 20")
    assert hp() == {"current": 8, "max": 8, "temp": 0}
    fight.do("undo", "undo", "heal bo 6 --temp")
    assert hp()["temp"] == 6


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_temporary_points_and_wounds_over_time(tmp_path, game):
    table = Table.new(tmp_path / game, game)
    table.do("create Ann --seed 1")
    before = table.json("show ann")["pools"]
    table.do("heal ann 3 --temp", "effect add ann bleeding --damage 1 --for 3r", "wait 5r")
    assert table.json("show ann")["pools"] == before
    table.do("effect add ann bleeding --damage 1 --for 1r")
    assert sum(table.json("wait 5r")["pool_changes"]["ann"].values()) == -1


def test_itdatds_wards_count_in_a_blast(tmp_path):
    table = Table.new(tmp_path / "it", "itdatd")
    table.do("create Ann --seed 1", "set ann logic=19 reason=3 grit=0 hp=50")
    blows = ["damage ann 4 --type illusion", "blast ann 4 --save illusion"]
    blows += ["blast ann 4 --type illusion-2 --dice 20", "blast ann 4 --type mind"]
    assert [lost(table, each, "ann") for each in blows] == [0, 0, 2, 4]
