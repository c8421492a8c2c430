"""Fights as edition 1 plays them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmscreen.systems.lucky_stars.wounds import drain


@pytest.fixture
def pair(table):
    """Pip has STR 2, DEX 1 and a knife (1d3). Bo has DEF 4 and VIT 3."""
    table.as_edition_1()
    table.do("create Pip --scores 2,3,1,0,0,2,0,0", "create Bo --scores 0,1,0,3,0,0,0,0")
    table.do("set bo level=3")
    return table


def left(table, who="bo"):
    return table.pool(who, "def")[0], table.pool(who, "vit")[0]


@pytest.mark.parametrize(
    ("options", "total"),
    [
        ("--dice 3,4", 9),
        ("--dice 6,6,1,4", 19),
        ("--advantage minor --dice 3,4", 12),
        ("--disadvantage minor --dice 3,4", 6),
        ("--advantage major --dice 3,4,5", 14),
        ("--disadvantage major --dice 3,4", 5),
        ("--advantage major --disadvantage minor --dice 3,4,5", 11),
        ("--total 8 --bonus 2", 10),
    ],
)
def test_a_check_is_exploding_sixes_plus_the_attribute_at_or_over_the_target(pair, options, total):
    assert pair.json(f"check pip str --against {total} {options}")["success"] is True
    assert pair.json(f"check pip str --against {total + 1} {options}")["success"] is False


def test_initiative_rolls_with_agi_dex_and_ins(pair):
    pair.do("fight start --dice 1,2,5,5")
    assert pair.json("fight show")["initiative"] == {"pip": 3 + 6, "bo": 10 + 1}


def test_an_attack_must_reach_the_defenders_check_with_current_def(pair):
    pair.do("attack pip bo --dice 3,3,2,3")  # 6+2 against 5+4
    assert left(pair) == (4, 3)
    pair.do("attack pip bo --dice 3,4,2,3,2")  # 7+2 against 5+4
    assert left(pair) == (2, 3)
    pair.do("attack pip bo --dice 2,3,2,3,1")  # 5+2 against 5+2
    assert left(pair) == (1, 3)


def test_a_ranged_attack_uses_dex(pair):
    pair.do("gear add pip pistol")
    assert pair.json("why pip pistol")["total"] == 1


def test_both_sides_may_spend_luck(pair):
    # 5+2+1 against 2+4+3.
    before = pair.pool("pip", "luck")[0], pair.pool("bo", "luck")[0]
    assert "miss" in pair.kinds("attack pip bo --luck --target-luck --dice 2,3,1,1,1,3")
    assert (pair.pool("pip", "luck")[0], pair.pool("bo", "luck")[0]) == tuple(n - 1 for n in before)


@pytest.mark.parametrize(
    ("damage", "after"),
    [(0, (4, 3)), (3, (1, 3)), (4, (4, 2)), (5, (3, 2)), (11, (1, 1)), (10**9, (0, 0))],
)
def test_damage_drains_def_and_each_reset_costs_one_vit(pair, damage, after):
    pair.do(f"damage bo {damage}")
    assert left(pair) == after
    assert pair.statuses("bo") == ["down"] * (after[1] == 0)


@given(st.integers(1, 6), st.integers(0, 5), st.integers(0, 5), st.integers(0, 40))
def test_damage_lands_as_it_would_point_by_point(defense, lacking, vit, damage):
    most, now, life = defense + lacking, defense, vit
    for _ in range(damage):
        now = max(0, now - 1)
        if now == 0 and life > 0:
            now, life = most, life - 1
    assert drain(defense, most, vit, damage) == (now, life)


def test_def_resets_after_a_fight_and_vit_returns_a_point_a_day(pair):
    pair.do("fight start", "damage bo 9", "fight end")
    assert left(pair) == (4, 1)
    pair.do("rest 1d")
    assert left(pair) == (4, 2)
    pair.do("rest 5d")
    assert left(pair) == (4, 3)


def test_healing_goes_to_def_or_for_the_downed_to_vit(pair):
    pair.do("damage bo 6", "heal bo 1")
    assert left(pair) == (3, 2)
    pair.do("damage bo 99", "heal bo 1")
    assert (left(pair), pair.statuses("bo")) == ((4, 1), [])


def test_a_monsters_pools_follow_from_its_attributes_unless_given(pair):
    pair.do("fight start", "fight add debt-collector", "fight add orc --hp 2 --ac 7")
    assert (left(pair, "debt"), left(pair, "orc")) == ((2 + 2, (4 + 2) // 2), (7, 2))
    pair.do("effect add debt numb --mod dex=-2,agi=-1")
    assert (pair.json("why debt carbine")["total"], pair.pool("debt", "def")) == (1, (3, 3))


def test_an_agi_check_of_ten_halves_a_blast(pair):
    pair.do("blast bo 2 --dice 4,5", "blast bo 2 --dice 4,4")
    assert left(pair) == (4 - 1 - 2, 3)


def test_house_rules_change_the_check(pair):
    pair.write("house-rules.toml", "[checks]\nsides = 8\nexplodes = false\nminor = 2\n")
    assert "= 20" in pair.do("check pip str --advantage minor --dice 8,8")
