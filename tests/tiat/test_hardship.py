"""Recovery, hunger, thirst, the sun, journeys, mutations, retainers and silver."""

import shutil

import pytest
import tomli

from support.table import Table

PLAIN = "--scores 10,10,10,10,10,10"
DAY = 86_400

CAVE = """# Deep Cave

## 1. Mouth

Open to the sky.

## 2. Gallery

Wet.
"""


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """Ann has 20 HP, saves against poison on 12, and carries 5 rations."""
    table = Table.new(tmp_path_factory.mktemp("hardship") / "campaign", coins=True)
    table.do(f"create Ann {PLAIN} --max-hp 20", "setting travel.chance 0")
    table.write("world/deep-cave.md", CAVE)
    table.write("world/tor.md", "# Tor\n")
    return table


@pytest.fixture
def table(made, tmp_path):
    return Table(shutil.copytree(made.root, tmp_path / "campaign"))


def healed(table, hp, rest):
    table.do(f"set ann hp={hp}", rest)
    return table.pool("ann")[0] - hp


def test_rest_heals_less_under_half_and_more_in_a_bed(table):
    for hp, rest, gain in (
        (10, "rest", 1),
        (9, "rest", 0),
        (10, "rest 1 --dice 3", 4),
        (9, "rest 1", 1),
        (10, "rest 1 --bed --dice 3", 5),
        (1, "rest 1 --lodging 1", 2),
        (10, "rest --bed", 1),
        # The first day reaches half, and the second is a full one.
        (9, "rest 2 --dice 2", 1 + 3),
    ):
        assert healed(table, hp, rest) == gain, (hp, rest)


def test_nothing_heals_in_a_dungeon_but_mp_returns(table):
    table.do("go deep-cave/2", "set ann mp=0")
    assert healed(table, 15, "rest") == 0
    assert table.pool("ann", "mp")[0] > 0
    table.do("underground no")
    assert healed(table, 15, "rest") == 1
    table.do("undo", "undo", "undo", "go deep-cave/1")
    assert healed(table, 15, "rest") == 1


def test_a_hungry_day_costs_con_on_a_failed_save_and_rest_gives_it_back(table):
    table.do("setting upkeep.rations yes", "wait 8d --dice 11,12,1")
    assert (table.values("ann")["con"], table.statuses("ann")) == (8, ["hungry"])
    table.do("gear add ann rations --count 5", "rest")
    assert table.values("ann")["con"] == 8
    table.do("rest 1")
    assert (table.values("ann")["con"], table.statuses("ann")) == (9, [])


def test_thirst_halves_con_and_the_third_failure_kills(table):
    table.do("setting upkeep.water yes", "wait 3d --dice 1,20,1")
    assert (table.values("ann")["con"], table.statuses("ann")) == (2, ["thirsty"])
    table.do("wait 1d --dice 1")
    assert table.statuses("ann") == ["dead"]
    # A day's drink starts the count again.
    table.do("undo", "gear add ann water", "wait 2d --dice 1")
    assert table.statuses("ann") == ["thirsty"]


def test_a_darrin_eats_nothing_and_drinks_double(table):
    table.do(f"create Fern --race darrin {PLAIN}", "gear add party water --count 7")
    table.do("setting upkeep.rations yes", "setting upkeep.water yes", "wait 2d")
    assert (table.statuses("ann"), table.statuses("fern")) == ([], [])
    assert "rations" not in table.read("characters/fern.toml")
    assert "count = 7" not in table.read("party.toml")
    table.do("wait 1d --dice 20")
    assert (table.statuses("ann"), table.statuses("fern")) == ([], ["thirsty"])


def test_a_darrin_withers_every_three_sunless_days_and_dies_at_nine(table):
    table.do("create Fern --race darrin --scores 15,15,15,15,15,15", "go deep-cave/2")
    for wait, score in (("2d 23h", 15), ("1h", 7), ("3d", 3)):
        table.do(f"wait {wait}")
        assert table.values("fern")["wis"] == score
    table.do("wait 3d")
    assert table.statuses("fern") == ["dead"]
    table.do("undo", "go deep-cave/1", "wait 12h")
    assert table.statuses("fern") == ["withered"]
    table.do("wait 12h")
    assert (table.values("fern")["wis"], table.pool("fern")) == (15, (7, 7))
    assert table.values("ann")["wis"] == 10


def test_a_darrins_days_in_the_archive_are_not_sunless(table):
    table.do(f"create Fern --race darrin {PLAIN}", "underground yes", "wait 1h", "retire fern")
    table.do("wait 30d", "recall fern", "wait 1h")
    assert table.statuses("fern") == []


def test_a_darrin_speaks_with_plants_once_a_day(table):
    table.do("create Fern --race darrin", "use fern speak")
    table.refused("use fern speak")
    table.do("rest", "use fern speak")


def test_terrain_and_weather_slow_the_miles(table):
    """Each distance is two days' worth, at 24 miles a day on a road."""
    for miles, going in (
        (48, "--terrain road --weather clear"),
        *((32, f"--terrain {each}") for each in ("plains", "trail")),
        *((24, f"--terrain {each}") for each in ("forest", "hills", "desert")),
        *((16, f"--terrain {each}") for each in ("mountains", "jungle", "swamp")),
        *((24, f"--weather {each}") for each in ("rain", "high-wind")),
        (16, "--weather storm"),
        (8, "--terrain forest --weather storm"),
    ):
        took = table.json(f"travel tor --miles {miles} {going} --dry-run")["elapsed_seconds"]
        assert took == 2 * DAY, going
    table.refused("travel tor --miles 9 --terrain moon")
    table.refused("travel tor --days 2 --weather rain", status=2)


def test_load_and_the_roads_page_set_the_pace(table):
    table.write("world/wold.md", "---\ntags: [hills]\n---\n# The Wold\n")
    table.do("gear add ann plate")
    assert table.json("travel tor --miles 18 --by wold --dry-run")["elapsed_seconds"] == 2 * DAY
    table.do("gear add ann shield --count 3")
    table.refused("travel tor --miles 18")


def test_the_gm_is_told_when_gear_or_coin_changes_a_speed(table):
    def is_told(line):
        return ("advice", "ann") in table.events(line)

    assert not is_told("gear add ann statue --oversized")
    # 3 items and 3 hundreds of coin are a second point.
    assert is_told("award coin 240")
    assert table.values("ann")["speed"] == 30
    assert is_told("gear give ann statue party")


def test_a_leyscarred_whose_rolls_bring_no_mutation_is_offered_some(table):
    def mutations(who):
        return tomli.loads(table.read(f"characters/{who}.toml")).get("mutations", [])

    table.do("create Odd --race leyscarred --dice 20,9,9,1,9,9,1")
    assert [each.rpartition(" ")[2] for each in mutations("odd")] == ["physical", "mental"]
    table.refused("choose odd --mutations one")
    table.do("create Even --race leyscarred --track magic --dice 9,9,9,9,9,9,1")
    assert len(table.json("show even")["pending"]) == 1
    table.do("choose even --mutations three")
    assert [each.split()[0] for each in mutations("even")] == ["helpful", "helpful", "harmful"]
    assert table.json("show even")["pending"] == []
    table.do(f"create Mild --race leyscarred {PLAIN} --mutations one")
    assert len(mutations("mild")) == 1


def test_cha_bears_on_a_henchmans_morale(table):
    table.do("set ann cha=16", "create Lad", "hire lad ann")
    # The usual 7, and 2 for CHA.
    assert table.json("morale lad --dice 4,5 --dry-run")["broken"] == []
    assert table.json("morale lad --dice 5,5 --dry-run")["broken"] == ["lad"]


def test_a_silver_piece_of_treasure_is_one_xp(table):
    table.do("award coin 120sp 5cp")
    assert (table.values("ann")["coin"], table.values("ann")["xp"]) == (180.5, 120)


def test_edition_1_has_none_of_it_until_it_is_upgraded(table):
    table.as_edition_1()
    table.do("create Fern --race darrin --scores 10,10,10,10,16,10", "go deep-cave/2")
    table.do("setting upkeep.rations yes", "set ann hp=1", "rest 10 --seed 1")
    assert (table.statuses("ann"), table.statuses("fern"), table.pool("ann")[0]) == ([], [], 20)
    assert not {"load", "speed", "loyalty"} & table.values("ann").keys()
    sheets = {each["id"]: each["changes"] for each in table.json("upgrade --dry-run")["sheets"]}
    moved = {each["key"]: (each["before"], each["after"]) for each in sheets["fern"]}
    assert moved["save_poison"] == (11, 9)
