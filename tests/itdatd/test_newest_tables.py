"""Every cell of the class, ancestry and training tables, as the Player's Guide has them."""

import pytest
from msgspec.structs import replace

from gmscreen.campaign import OpenCampaign
from gmscreen.model.items import Item
from gmscreen.systems.itdatd import grit
from gmscreen.systems.itdatd.beginnings import starting_ages
from gmscreen.systems.itdatd.rules import Adventurer
from gmscreen.systems.itdatd.tables import ATTRIBUTES

TRACKS = {
    "xp": "0 1 2 5 10 20 50 100 200 300 400 500 750 1000",
    "high": "2 2 3 3 4 4 5 5 6 6 7 7 8 8",
    "mid": "2 2 2 3 3 3 4 4 4 5 5 5 6 6",
    "low": "1 1 1 2 2 2 3 3 3 4 4 4 5 5",
    "w": "0 0 0 0 0 1 1 1 1 1 1 2 2 2",
    "x": "1 1 1 1 1 1 1 2 2 2 2 2 2 2",
    "y": "1 1 1 1 1 1 2 2 2 2 2 2 2 3",
    "z": "1 1 1 1 2 2 2 2 2 3 3 3 3 3",
    "a": "14 13 13 12 12 11 11 10 10 9 9 8 8 8",
    "b": "15 14 14 13 13 12 12 11 11 10 10 9 9 9",
    "c": "15 15 14 14 13 13 13 12 12 11 11 11 10 10",
    "d": "15 15 14 14 14 13 13 13 12 12 12 11 11 11",
    "e": "16 15 15 15 14 14 14 13 13 13 12 12 12 11",
    "f": "16 16 16 15 15 15 14 14 14 13 13 13 12 12",
    "g": "16 16 16 15 15 15 15 14 14 14 14 13 13 13",
    "h": "16 16 16 16 15 15 15 15 14 14 14 14 13 13",
}
# Base XP, grit, Combat Bonus, Skill Bonus, saves, primes, armour and shield.
CLASSES = {
    "fighter": "1000 1d8+3 high w ababd B plate body",
    "paladin": "2000 1d8+3 high w adbdf B,R,Ps plate body",
    "barbarian": "1400 1d8+3 high y caeeg B,H medium medium",
    "ranger": "1200 1d8+3 high y cddbg Pc,R medium medium",
    "cleric": "900 1d6+2 mid x cfagd R heavy medium",
    "druid": "1900 1d6+2 mid x cdagf L,R medium medium",
    "bard": "1300 1d6+2 mid z eecdc R,Ps light small",
    "thief": "700 1d6+1 mid z fbgae S medium small",
    "magic-user": "1500 1d4+1 low y gcfda L light small",
    "theurge": "750 1d4+1 low y edcha R light small",
}
SAVES = ("doom", "device", "binding", "breath", "spell")
SHORT = dict(zip(["B", "H", "A", "Pc", "L", "R", "S", "Ps"], ATTRIBUTES, strict=True))


@pytest.fixture
def game(delve):
    return OpenCampaign(delve.root).system


def one(ancestry="human", calling="fighter", level=1, **keys):
    return grit.at_level(Adventurer(name="Pip", ancestry=ancestry, calling=calling, **keys), level)


def cell(track, level):
    return int(TRACKS[track].split()[level - 1])


def test_every_class_at_every_level(game):
    for calling, row in CLASSES.items():
        base, dice, combat, skill, saves, primes, armour, shield = row.split()
        for level in range(1, 15):
            character = one("half-elf", calling, level, xp=10**7)
            sheet = game.describe(replace(character, ancestry="elf"))
            keys = ["combat_bonus", "skill_bonus", *(f"save_{each}" for each in SAVES)]
            assert [*map(sheet.total, keys)] == [cell(t, level) for t in (combat, skill, *saves)]
            assert sheet.total("next_level_xp") == int(base) * cell("xp", min(14, level + 1))
            assert sheet.can_level == (level < 14)
            late = int(dice[-1])
            assert grit.grit_dice(game.rules, character, level) == (dice if level < 10 else late)
        listed = game.rules.classes[calling]
        assert listed.primes == [SHORT[each] for each in primes.split(",")]
        assert (listed.armour, listed.shield) == (armour, shield)


def test_the_xp_bonus_follows_the_lowest_prime_and_the_ancestry(game):
    for ancestry, calling, brawn, heartiness, percent in [
        ("elf", "fighter", 12, 18, 0),
        ("elf", "fighter", 13, 3, 5),
        ("elf", "barbarian", 18, 15, 5),
        ("elf", "barbarian", 16, 16, 10),
        ("human", "fighter", 16, 9, 20),
        ("halfling", "fighter", 9, 9, -5),
        ("gnome", "barbarian", 9, 9, -5),
        ("gnome", "thief", 9, 9, 0),
    ]:
        character = one(ancestry, calling, scores={"brawn": brawn, "heartiness": heartiness})
        assert game.describe(character).total("xp_bonus") == percent


def test_what_ancestry_and_class_add_to_a_sheet(game):
    for character, expected in [
        (one("dwarf"), {"save_doom": 10, "save_spell": 15, "save_arcane": 11, "max_hp": 5}),
        (one("gnome"), {"save_doom": 11, "save_spell": 14, "speed": 20}),
        (one("gnome", "magic-user"), {"save_doom": 14, "save_spell": 13, "save_arcane": 12}),
        (one("gnome", "cleric"), {"save_spell": 14, "save_divine": 13}),
        (one("halfling", "cleric"), {"save_binding": 12}),
        (one("half-elf", benefit="breath-save"), {"save_breath": 14, "speed": 25}),
        (one("half-orc"), {"max_hp": 6, "speed": 25, "light_at": 6, "limit_at": 22}),
        (one("human", "bard"), {"max_henchmen": 5, "loyalty": 8, "limit_at": 20}),
    ]:
        assert {key: game.describe(character).total(key) for key in expected} == expected
    for ancestry, calling, dice in [
        ("dwarf", "cleric", "1d8+2"),
        ("dwarf", "theurge", "1d6+1"),
        ("half-orc", "magic-user", "1d6+1"),
    ]:
        assert grit.grit_dice(game.rules, one(ancestry, calling), 1) == dice
    capped = one("dwarf", "paladin", benefit="priestly-grit")
    assert grit.grit_dice(game.rules, capped, 1) == "1d8+3"


def test_loads_and_coins(game):
    for ep, human, dwarf, tests in [
        (7, 30, 20, 0),
        (8, 25, 20, 0),
        (12, 20, 15, -1),
        (16, 5, 5, -3),
        (20, 5, 5, -3),
        (21, 0, 0, -3),
    ]:
        for ancestry, speed in (("human", human), ("dwarf", dwarf)):
            sheet = game.describe(one(ancestry, "thief", gear={"idol": Item(weight=ep)}))
            hindered = sheet.values.get("physical_tests")
            assert (sheet.total("speed"), hindered.total if hindered else 0) == (speed, tests)
    # 99 silver and 2 copper are 101 coins; 10,000 silver are 100 gold.
    for silver, ep in [(0, 0), (1, 1), (99.02, 2), (10_000, 1), (10_001, 2)]:
        assert game.describe(one(coin=silver)).total("encumbrance") == ep


def test_starting_ages(game):
    ages = {key: starting_ages(game.rules, each) for key, each in game.rules.ancestries.items()}
    for ancestry, row in {
        "gnome": "16+4d6 15+5d4 20+3d8 25+4d8",
        "half-elf": "13+2d6 13+2d8 18+3d8 20+4d8",
        "half-orc": "13+2d6 14+1d10 13+2d12 23+2d8",
    }.items():
        kinds = ("fighter", "thief", "druid", "magic-user")
        assert [ages[ancestry][each] for each in kinds] == row.split()
    assert ages["human"]["paladin"] == "18+3d8+2d6"
    assert ages["gnome"]["ranger"] == "16+5d4+4d6"
    assert {key: len(each) for key, each in ages.items() if len(each) != 10} == {"dwarf": 9}


def test_the_new_stages_of_life(game):
    def spelt(stage):
        short = {name: key for key, name in SHORT.items()}
        picks = [
            f"{sign}{each.count}:{'/'.join(map(short.get, each.among))}"
            for sign, each in (("+", stage.up), ("-", stage.down))
            if each
        ]
        fixed = [f"{short[key]}{step:+}" for key, step in stage.fixed.items()]
        return {f"{stage.age}{'*' * stage.optional}", *picks, *fixed}

    for ancestry, stages in {
        "gnome": "20* +1:A/Pc/L -1:B/H/R, 40* +2:A/Pc/L/R, 75 Pc+1 L+1 S+1 B-1,"
        " 125 Pc+1 L+1 S+1 B-2 H-1, 175 L+1 R+1 S+1 Ps+1 B-2 H-2 A-1 Pc-1",
        "half-elf": "15* +1: -1:, 25* +2:, 80 +2:H/A/Pc/L/R/S/Ps -2:,"
        " 110 L+1 R+1 S+1 Ps+1 B-1 H-1, 140 L+1 R+1 S+1 Ps+1 B-1 H-1 A-1 Pc-1",
        "half-orc": "15* +1:B/H/A/Pc -1:L/R/S, 20 +2:B/H/A/Pc, 35 Pc+1 R+1 Ps+1 B-1 A-1,"
        " 50 R+1 Ps+1 H-1 A-1 Pc-1, 60 L+1 R+1 Ps+1 A-1 Pc-1 S-1",
    }.items():
        listed = game.rules.ancestries[ancestry].stages.values()
        assert [*map(spelt, listed)] == [set(each.split()) for each in stages.split(",")]
    assert game.rules.ancestries["elf"].stages["mature"].fixed["savvy"] == 1


def test_builds_silver_and_least_scores(game):
    assert {
        key: (*each.build.inches, each.build.roll, *each.build.pounds, each.build.times)
        for key, each in game.rules.ancestries.items()
    } == {
        "human": (58, 53, "2d10", 120, 85, "2d4"),
        "elf": (53, 51, "2d6", 90, 80, "1d6"),
        "dwarf": (45, 43, "2d4", 130, 100, "2d6"),
        "half-elf": (55, 53, "2d8", 100, 75, "2d4"),
        "half-orc": (60, 55, "2d10", 150, 125, "2d6"),
        "halfling": (30, 28, "2d8", 30, 25, "1d4"),
        "gnome": (32, 30, "2d6", 30, 25, "1d4"),
    }
    silver = [each.silver for each in game.rules.kinds.values()]
    assert silver == ["5d8*10", "4d6*10", "5d6*10", "3d6*10"]
    least = {
        key: [each.least.get(name, 0) for name in ATTRIBUTES]
        for key, each in game.rules.classes.items()
        if each.least
    }
    assert least == {
        "paladin": [13, 11, 0, 0, 9, 13, 11, 13],
        "druid": [0, 0, 0, 0, 12, 14, 0, 0],
        "theurge": [0, 0, 0, 0, 0, 8, 0, 0],
    }


def test_the_training_tables(game):
    levels = [game.rules.training.levels[str(level)] for level in range(2, 15)]
    assert [each.weeks for each in levels] == [1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7]
    gold = [0.5, 1, 10, 25, 40, 50, 60, 70, 80, 100, 150, 200, 250]
    assert [each.cost / 100 for each in levels] == gold
    assert [
        (each.combat_bonus, each.weeks, each.cost / 100)
        for each in game.rules.training.ranks.values()
    ] == [(1, 1, 5), (2, 1, 10), (3, 2, 25), (4, 4, 50), (5, 8, 100), (6, 12, 200)]
