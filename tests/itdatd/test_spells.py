"""Spell slots."""

import pytest
from msgspec.structs import replace

from gmscreen.campaign import OpenCampaign
from gmscreen.systems.itdatd.grit import at_level

FULL = {
    "cantrips": "3 3 3 4 4 4 4 5 5 5 5 6 6 6",
    "cantrip_casts": "4 4 5 5 6 6 7 7 8 8 9 9 9 9",
    "slots_1": "2 3 3 3 3 3 4 4 4 4 5 5 5 5",
    "slots_2": "0 0 2 3 3 3 3 3 4 4 4 4 5 5",
    "slots_3": "0 0 0 0 2 3 3 3 3 3 4 4 4 4",
    "slots_4": "0 0 0 0 0 0 2 3 3 3 3 3 4 4",
    "slots_5": "0 0 0 0 0 0 0 0 1 2 3 3 3 3",
}
ARCANE = {"slots_6": "0 " * 10 + "1 2 3 3", "bonus_slots": "0 0 1 1 1 1 1 1 2 2 2 2 2 2"}
PALADIN = {
    "cantrips": "2 2 2 3 3 3 4 4",
    "cantrip_casts": "3 3 4 4 5 5 6 6",
    "slots_1": "1 2 2 2 2 3 3 3",
    "slots_2": "0 0 0 1 2 2 2 2",
    "slots_3": "0 0 0 0 0 0 1 1",
}


@pytest.fixture
def mage(delve):
    delve.recruit(options="--class magic-user --no-kit")
    return delve


def left(table):
    return {key: each["casts_left"] for key, each in table.json("show pip")["spells"].items()}


def test_every_class_has_its_slots_at_every_level(mage):
    campaign = OpenCampaign(mage.root)
    pip = campaign.state.characters["pip"]
    tables = {"magic-user": (FULL | ARCANE, 0), "theurge": (FULL, 0), "paladin": (PALADIN, 6)}
    tables |= dict.fromkeys(("cleric", "druid", "bard"), (FULL, 1)) | {"thief": ({}, 0)}
    for calling, (rows, lag) in tables.items():
        for level in range(1, 15):
            values = campaign.system.sheet(at_level(replace(pip, calling=calling), level)).values
            for key in FULL | ARCANE:
                row = [0] * lag + rows.get(key, "0 " * 14).split()
                found = values[key].total if key in values else 0
                assert found == int(row[level - 1]), (calling, level, key)


def test_a_slot_refills_only_at_a_safe_rest_and_cantrips_at_any(mage):
    mage.do("prepare pip slag-dart slag-dart flint-spark", "gear add pip rations --count 5")
    mage.do("fight add Brute --hp 30 --start", "cast pip slag brute --dice 1,2")
    assert mage.pool("brute")[0] == 30 - 4
    mage.do("cast pip slag", "cast pip flint", "fight end")
    assert left(mage) == {"flint-spark": 3, "slag-dart": 0}
    assert "0 left" in mage.refused("cast pip slag")
    mage.do("rest --penalties 1")
    assert left(mage) == {"flint-spark": 4, "slag-dart": 0}
    assert "safe rest" in mage.refused("prepare pip end-of-shift")
    mage.do("set pip coin=500", "wait 14h", "rest --lodging 1")
    assert left(mage)["slag-dart"] == 2


def test_preparing_keeps_to_the_slots_and_the_sort_and_takes_unlisted_spells(mage):
    for line in (
        "slag-dart,slag-dart,end-of-shift",
        "clay-boots",
        "second-wind",
        "Glow",
        "Glow=-1",
    ):
        mage.refused(f"prepare pip {line}")
    mage.do("prepare pip Glow=0 slag-dart", "prepare pip 'Feather Step=1'", "cast pip feather")
    assert left(mage) == {"glow": 4, "feather-step": 0}
    assert mage.json("validate")["problems"] == []


def test_a_bonus_slot_goes_first_and_armour_stops_a_magic_user(mage):
    mage.do("level-up pip", "level-up pip", "prepare pip slag-dart --fixed slag-dart")
    mage.do("cast pip slag", "rest --penalties 1")
    assert left(mage) == {"slag-dart": 2}
    mage.do("gear add pip light-armour")
    assert "armour" in mage.refused("cast pip slag")
    mage.do("set pip ancestry=elf", "cast pip slag")


def test_a_paladin_heals_3_grit_a_level_once_a_night(mage):
    mage.do("set pip class=paladin", "level-up pip", "set pip grit=0", "use pip healing-touch")
    assert mage.pool("pip", "grit")[0] == 6
    mage.refused("use pip healing-touch")


def test_a_monster_casts_each_spell_once(mage):
    mage.write("bestiary/witch.toml", 'spells = ["slag-dart"]\n')
    mage.do("fight add witch --start", "cast witch slag-dart pip --dice 1,1")
    mage.refused("cast witch slag-dart pip")


def test_in_a_forecast_a_healer_who_falls_in_their_phase_strikes_and_does_not_heal(mage):
    mage.do("set pip class=theurge", "prepare pip second-wind")
    mage.do("fight add Brute --hp 1 --ac 1 --to-hit 90 --damage 99 --start")
    mage.do("attack brute pip --total 99 --damage 99", "create Bo --no-kit")
    assert mage.json("forecast --runs 20 --seed 1")["rounds"]["fights"] == {"1": 20}
