import pytest

NAMES = ["str", "agi", "dex", "fort", "kno", "ins", "cha", "will"]


def luck(table):
    return {one["id"]: one["pools"]["luck"]["current"] for one in table.json("show")["party"]}


def scores(table, who):
    values = table.values(who)
    return [values[name] for name in NAMES]


@pytest.fixture
def pooled(table):
    """Ash rolled eight 3s, and Old Bo four 1s and four 0s."""
    table.do(f"pool Ash, Old Bo --dice {'1,4,' * 8}{'2,3,' * 4}2,2,2,2,2,2,2,2")
    return table


@pytest.fixture
def trio(table):
    """Physical and mental totals: Ash 8 and 8, Bo 2 and 7, Cy 6 and 4."""
    table.do(
        "create Ash --scores 2,2,2,2,2,2,2,2",
        "create Bo --scores 1,1,0,0,2,2,2,1",
        "create Cy --scores 2,2,1,1,1,1,1,1",
    )
    return table


def test_the_party_shares_the_pool_as_it_sees_fit(pooled):
    pooled.do(
        "share --str 0,3 --agi 1,3 --dex 0,3 --fort 1,3 --kno 3,0 --ins 3,1 --cha 3,0"
        " --will old=1,ash=3"
    )
    assert scores(pooled, "ash") == [0, 1, 0, 1, 3, 3, 3, 3]
    assert scores(pooled, "old-bo") == [3, 3, 3, 3, 0, 1, 0, 1]
    assert (pooled.pool("old-bo", "def"), pooled.pool("old-bo", "vit")) == ((6, 6), (2, 2))
    assert pooled.json("show ash")["pending"] == []
    assert "No rolls are pooled" in pooled.refused("share")


def test_each_pooled_roll_is_used_once(pooled):
    assert "No 1 is left for Ash's DEX" in pooled.refused("share --str 1,1 --agi 1,1 --dex 1")
    assert "No 2 is left" in pooled.refused("share --str 2")
    assert "too many" in pooled.refused("share --str 3,3,3")


def test_rolls_not_placed_are_dealt_round(pooled):
    shown = pooled.do("share --will .,3")
    assert scores(pooled, "old-bo")[-1] == 3
    assert sorted(scores(pooled, "ash") + scores(pooled, "old-bo")) == [0] * 4 + [1] * 4 + [3] * 8
    assert shown.split("Luck")[1].count("*") == 15


def test_a_pool_that_was_cut_short_by_hand_is_refused(pooled):
    pooled.edit("party.toml", "rolls = [3, ", "rolls = [")
    assert "1 roll short" in pooled.refused("share")


def test_luck_follows_from_the_partys_extremes(trio):
    assert luck(trio) == {"ash": 3 - 1, "bo": 3 + 1 + 1, "cy": 3 + 1}
    assert [part["amount"] for part in trio.json("why bo luck")["parts"]] == [3, 1, 1]


def test_ties_count_for_all(table):
    table.do("create Ash --scores 1,1,1,1,1,1,1,1", "create Bo --scores 1,1,1,1,1,1,1,1")
    assert luck(table) == {"ash": 3 - 1 + 3, "bo": 3 - 1 + 3}


def test_luck_is_judged_on_base_values(trio):
    trio.do("effect add bo giant --mod str=20")
    assert luck(trio) == {"ash": 2, "bo": 5, "cy": 4}


def test_a_hand_edit_of_one_sheet_moves_everyones_luck(trio):
    trio.edit("characters/cy.toml", "str = 2", "str = 0")
    assert luck(trio) == {"ash": 2, "bo": 4, "cy": 5}


def test_the_dead_and_henchmen_take_no_part(trio):
    trio.do("create Dee --scores 0,0,0,0,0,0,0,0", "hire dee ash", "set bo dead=yes")
    assert luck(trio) == {"ash": 2, "bo": 3, "cy": 6, "dee": 3}


def test_luck_is_at_least_one(trio):
    trio.write("house-rules.toml", "[luck]\nhighest_total = -9\n")
    assert luck(trio)["ash"] == 1
    assert trio.json("why ash luck")["parts"][1]["origin"] == "house"


def test_a_point_adds_a_d4_until_there_are_none(trio):
    assert trio.json("check ash str --luck --against 9 --dice 1,2,4")["success"] is True
    assert trio.json("luck spend ash --dice 3")["total"] == 3
    assert "no Luck left" in trio.refused("check ash str --luck")


def test_luck_refills_each_evening_of_play_and_not_with_rest(trio):
    trio.do("luck spend bo", "luck spend bo", "rest 3d", "level-up bo")
    assert trio.pool("bo", "luck") == (3, 5)
    trio.do("luck refill")
    assert trio.pool("bo", "luck") == (5, 5)


def test_luck_never_stands_above_a_maximum_that_others_lowered(table):
    table.do("create Ash --scores 2,2,2,2,2,2,2,2", "luck spend ash")
    table.do("create Bo --scores 0,0,0,0,0,0,0,0")
    assert table.pool("ash", "luck") == (2, 2)


def test_the_sample_is_valid_and_can_be_forecast(sample):
    assert sample.do("validate") == "No problems.\n"
    assert "Dace" in sample.do("forecast airlock --runs 5 --seed 1")


def test_rolls_do_not_outlast_all_who_pooled_them(pooled):
    pooled.do("retire ash", "retire old-bo")
    assert len(pooled.json("pool Cy")["rolls"]) == 8
