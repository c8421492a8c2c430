"""Saves, hit points, racial traits, load and XP, cell by cell."""

import pytest

from gmscreen.model.creatures import Effect
from gmscreen.model.items import Item
from gmscreen.model.normalise import build
from gmscreen.play.rulebook import Rulebook
from gmscreen.store.rulebooks import book_data
from gmscreen.systems.tiat import Tiat
from gmscreen.systems.tiat.rules import Level, TiatCharacter, TiatRules

SAVES = ("paralyze", "poison", "breath", "device", "magic")
PLAIN = "--scores 10,10,10,10,10,10"

# From each level: paralyze, poison, breath, device and magic.
FIGHTER = "1 14 12 15 13 16; 4 12 10 13 11 14; 7 10 8 9 9 12; 10 8 6 7 7 10; 13 6 4 5 5 8"
TABLES = dict.fromkeys(("human", "half-ape", "white-ape", "construct"), FIGHTER) | {
    "darrin": "1 14 11 16 12 15; 5 12 9 14 10 12; 9 10 7 12 8 9; 13 8 3 8 4 6; 17 6 2 6 4 5",
    "leyscarred": "1 14 16 15 14 14; 5 11 12 14 13 12; 9 9 10 12 11 10; 13 7 8 10 9 8;"
    " 17 5 6 8 7 6",
    "miece": "1 10 8 13 9 12; 2 8 6 10 7 10; 4 6 4 7 5 8; 6 4 2 4 3 6; 8 2 2 2 2 4",
    "dwarf": "1 10 8 13 9 12; 4 8 6 10 7 10; 7 6 4 7 5 8; 10 4 2 4 3 6; 12 2 2 2 2 4",
    "elf": "1 13 12 15 13 15; 4 11 10 13 11 13; 7 9 8 9 9 11; 10 7 6 7 7 9; 13 5 4 5 5 7;"
    " 17 3 3 3 3 5",
}


@pytest.fixture(scope="module")
def tiat():
    data, origins = book_data(Tiat, 2)
    return Tiat(Rulebook(build(data, TiatRules), origins, frozenset()))


def someone(race="human", level=1, scores=None, **more):
    """Every hit die came up 4."""
    levels = {number: Level("magic", hp=4, mp=1) for number in range(1, level + 1)}
    return TiatCharacter(name="Ann", race=race, levels=levels, scores=scores or {}, **more)


def totals(tiat, character, *values):
    return tuple(tiat.sheet(character).total(value) for value in values)


def odds_and_ends(count):
    return {f"thing-{number}": Item() for number in range(count)}


def saves(tiat, character):
    return totals(tiat, character, *(f"save_{kind}" for kind in SAVES))


def test_every_race_saves_by_its_class_at_every_level(tiat):
    for race, table in TABLES.items():
        rows = [tuple(map(int, row.split())) for row in table.split(";")]
        for level in range(1, 21):
            expected = [row[1:] for row in rows if row[0] <= level][-1]
            assert saves(tiat, someone(race, level)) == expected, (race, level)


def test_int_bears_on_the_save_against_magic_and_wis_on_the_rest(tiat):
    assert saves(tiat, someone(scores={"int": 4, "wis": 18})) == (11, 9, 12, 10, 18)
    assert saves(tiat, someone("miece", 8, {"int": 18, "wis": 18})) == (2, 2, 2, 2, 2)


def test_past_level_9_hit_points_are_flat_and_only_a_dwarf_adds_con(tiat):
    # CON 16 is +2, and +3 for a dwarf.
    gains = dict.fromkeys(TABLES, 3) | {"dwarf": 6}
    gains |= dict.fromkeys(("darrin", "leyscarred", "miece", "elf"), 2)
    for race, gain in gains.items():
        ninth = 9 * (7 if race == "dwarf" else 6)
        found = [totals(tiat, someone(race, level, {"con": 16}), "max_hp")[0] for level in (9, 11)]
        assert found == [ninth, ninth + 2 * gain], race


def test_level_10_rolls_no_hit_die(table):
    table.do(f"create Ann --level 9 --track magic {PLAIN}")
    before = table.pool("ann")[1]
    table.do("level-up ann --track magic")
    assert table.pool("ann")[1] == before + 3
    assert '10 = { track = "magic", mp = 1 }' in table.read("characters/ann.toml")


def test_the_least_hp_at_level_1_is_a_house_rule(table):
    table.do("create Ann --scores con=3")
    assert table.pool("ann") == (5, 5)
    table.write("house-rules.toml", "[advancement]\nuse_least_first_hp = true\n")
    # With CON 3 a dwarf has 10 - 2, which is over the least of 6.
    least = {"human": 8, "dwarf": 8, "elf": 4, "miece": 4, "darrin": 4, "leyscarred": 4}
    for race, hp in least.items():
        table.do(f"create {race} --race {race} --scores 10,10,3,10,10,10")
        values = table.values(race)
        assert (values["max_hp"], values["dies_at"]) == (hp, -hp), race
    table.edit("house-rules.toml", "true\n", 'true\n[races.dwarf]\nhit_die = "1d4"\n')
    table.do("create Runt --race dwarf --scores con=3")
    assert table.pool("runt") == (6, 6)


def test_racial_skills_rise_with_level(tiat):
    levels = (1, 3, 4, 6, 7, 9, 10, 12, 13, 20)
    for race, skill, expected in (
        ("miece", "stealth", [5] * 10),
        ("miece", "bushcraft", [3, 3, 4, 4, 5, 5, 6, 6, 6, 6]),
        ("dwarf", "architecture", [3, 3, 4, 4, 5, 5, 6, 6, 6, 6]),
        ("elf", "search", [2, 2, 3, 3, 4, 4, 5, 5, 6, 6]),
        ("human", "search", [1] * 10),
    ):
        assert [totals(tiat, someone(race, level), skill)[0] for level in levels] == expected


def test_str_and_int_modify_two_skills_which_stop_at_0(tiat):
    character = someone(scores={"str": 17, "int": 3})
    assert totals(tiat, character, "open_doors", "languages", "climb") == (3, 0, 1)


def test_a_miece_is_quick_and_hard_to_hit_unless_surprised(tiat):
    assert totals(tiat, someone("miece"), "ac", "initiative", "dex") == (14, 1, 10)
    surprised = someone("miece", effects={"surprised": Effect(mods={"ac": -2})})
    assert totals(tiat, surprised, "ac") == (10,)


def test_each_step_of_load_has_its_speeds_and_costs_a_point_of_movement_skills(tiat):
    values = ("load", "feet_a_turn", "speed", "miles_a_day", "stealth", "tinker")
    for counts, expected in (
        ((0, 5), (0, 120, 40, 25, 5, 1)),
        ((6, 10), (1, 120, 40, 25, 5, 1)),
        ((11, 15), (2, 90, 30, 19, 4, 1)),
        ((16, 20), (3, 60, 20, 13, 3, 1)),
        ((21, 25), (4, 30, 10, 7, 2, 1)),
        ((26, 30), (5, 0, 0, 0, 1, 1)),
        ((36,), (7, 0, 0, 0, 1, 1)),
    ):
        for count in counts:
            laden = someone("miece", scores={"con": 13}, gear=odds_and_ends(count))
            assert totals(tiat, laden, *values) == expected, count
            assert bool(tiat.states(laden, tiat.sheet(laden))) == (count > 15)


def test_what_counts_towards_load(tiat):
    """Each is carried besides five items, so that one item more is a point."""
    for gear, coin, points in (
        ({}, 99, 0),
        ({}, 100, 1),
        ({}, 600, 2),
        ({"torch": Item(count=40)}, 0, 1),
        ({"dagger": Item(count=6)}, 0, 1),
        ({"sword": Item(count=6)}, 0, 2),
        ({"leather": Item(), "cloak": Item(), "feather": Item(weight=0)}, 0, 0),
        ({"chain": Item()}, 0, 1),
        ({"plate": Item()}, 0, 2),
        ({"plate": Item(stowed=True)}, 0, 1),
        *(({big: Item()}, 0, 1) for big in ("shield", "great-axe", "greatsword", "glaive")),
        ({"longbow": Item(), "crossbow": Item(), "statue": Item(oversized=True)}, 0, 3),
    ):
        laden = someone(gear=odds_and_ends(5) | gear, coin=coin)
        assert totals(tiat, laden, "load") == (points,), gear


def test_a_dwarf_carries_five_items_more(tiat):
    found = [totals(tiat, someone("dwarf", gear=odds_and_ends(n)), "load")[0] for n in (10, 11, 16)]
    assert found == [0, 1, 2]


def test_the_corrected_weapons_have_their_dice_and_grade_in_each_edition(tiat):
    data, origins = book_data(Tiat, 1)
    first = Tiat(Rulebook(build(data, TiatRules), origins, frozenset()))
    for kind, was, now in (
        ("great-axe", "1d12", "1d10"),
        ("glaive", "1d10", "1d8"),
        ("longbow", "1d8", "1d6"),
    ):
        armed = someone(gear={kind: Item()})
        found = [game.sheet(armed).attacks[kind] for game in (first, tiat)]
        assert [(each.dice, each.dice_origin) for each in found] == [
            (was, "default"),
            (now, "game"),
        ]
    own = someone(gear={"glaive": Item(damage="2d4")})
    assert tiat.sheet(own).attacks["glaive"].dice_origin == "sheet"
    assert [game.rules.armour["plate"].price for game in (first, tiat)] == [800, 1000]


def test_a_number_is_graded_game_only_as_far_as_its_source_goes(tiat):
    for race, level, value, grades in (
        ("human", 5, "next_level_xp", ["game"]),
        ("human", 6, "next_level_xp", ["default"]),
        ("elf", 1, "next_level_xp", ["default"]),
        ("darrin", 1, "save_poison", ["game"]),
        ("dwarf", 1, "save_poison", ["default"]),
        ("miece", 1, "stealth", ["default", "game"]),
        ("miece", 1, "initiative", ["default"]),
        ("elf", 1, "search", ["default", "default"]),
        ("human", 1, "speed", ["game"]),
    ):
        parts = tiat.sheet(someone(race, level)).values[value].parts
        assert [part.origin for part in parts] == grades, (race, value)


def test_a_foe_is_worth_the_xp_of_its_hit_dice(tiat, table):
    worth = [5, 10, 25, 50, 75, 100, 250, 500, 750, 1000, 1250, 1500]
    assert [tiat.rules.from_stat_blocks.xp_at(dice, 0) for dice in range(14)] == [
        *worth,
        1500,
        1500,
    ]
    for kind, monster in tiat.rules.monsters.items():
        dice = 0 if monster.hd == "1/2" else int(monster.hd.replace("-", "+").split("+")[0])
        assert monster.xp == worth[min(dice, 11)], kind
    table.do("monster add Mudman hd=6+1", "monster add Mudboy hd=6 --xp 7")
    assert "xp = 250" in table.read("bestiary/mudman.toml")
    assert "xp = 7" in table.read("bestiary/mudboy.toml")


def test_house_rules_for_saves_from_edition_1_still_count(table):
    table.write("house-rules.toml", "[races.human.saves]\npoison = 10\nfear = 11\n")
    table.do(f"create Ann --level 4 {PLAIN}", f"create Bo --race dwarf {PLAIN}")
    assert (table.values("ann")["save_poison"], table.values("bo")["save_fear"]) == (8, 11)
    table.write("house-rules.toml", "[saves]\nimprove_by = 1\n")
    assert table.values("ann")["save_poison"] == 11


def test_a_house_rule_that_names_nothing_is_reported(table):
    for rule in (
        '[races.elf]\nadvances_as = "bard"',
        '[saves.abilities]\nmagic = "luck"',
        '[privation]\nsave = "famine"',
        "[classes.elf.saves]\n17-18 = { poison = 2 }",
    ):
        table.write("house-rules.toml", rule + "\n")
        ran = table.run("validate")
        assert ran.status == 1, rule
        assert "house-rules.toml:" in ran.out + ran.err
