from itertools import combinations

import pytest

PHYSICAL, MENTAL = ["str", "agi", "dex", "fort"], ["kno", "ins", "cha", "will"]
ZEROS = "--scores 0,0,0,0,0,0,0,0"
# Eight pairs, which give 2 2 0 3 1 1 0 3. The first is the page's example.
PAIRS = "--dice 2,4,4,2,3,3,1,4,1,2,4,3,1,1,4,1"


def scores(table, who="pip"):
    values = table.values(who)
    return [values[name] for name in PHYSICAL + MENTAL]


def test_each_attribute_is_the_higher_d4_less_the_lower(table):
    table.do(f"create Pip {PAIRS}")
    assert scores(table) == [2, 2, 0, 3, 1, 1, 0, 3]
    assert table.do("validate") == "No problems.\n"


def test_rolls_can_be_assigned_highest_first(table):
    table.do(f"create Pip {PAIRS} --assign {','.join(reversed(PHYSICAL + MENTAL))}")
    assert scores(table) == [0, 0, 1, 1, 2, 2, 3, 3]


def test_rolls_can_be_moved_after_they_are_seen(table):
    table.do(f"create Pip {PAIRS}", "assign pip agi=3,fort=3")
    assert scores(table) == [2, 3, 0, 3, 1, 1, 0, 2]
    assert table.pool("pip", "def") == (6, 6)
    assert "No 3 is left" in table.refused("assign pip str=3,agi=3,dex=3")
    assert "once" in table.refused("assign pip dex,dex")


def test_only_the_scores_not_given_are_rolled(table):
    table.do(f"create Pip --scores str=7,dex=-9 {PAIRS}")
    assert scores(table) == [7, 2, -9, 2, 0, 3, 1, 1]


def test_the_cap_is_seven_at_any_level_and_modifiers_pass_it(table):
    assert "can't pass 7" in table.refused("create Pip --scores str=8")
    table.do("create Pip --scores str=7,agi=4")
    assert "can't pass 7" in table.refused("level-up pip --raise str")
    table.do("level-up pip --raise agi", "effect add pip serum --mod str=2")
    assert scores(table)[:2] == [9, 5]
    assert "STR 9 (7)" in table.do("show pip")


@pytest.mark.parametrize(
    ("group", "status"), [(PHYSICAL, "crippled"), (MENTAL, "unconscious")], ids=["body", "mind"]
)
def test_any_two_poor_attributes_of_a_kind_disable_until_one_mends(table, group, status):
    table.do(f"create Pip {ZEROS}")
    for one, other in combinations(group, 2):
        table.do(f"set pip {one}=-1 {other}=-1")
        assert table.statuses("pip") == [status]
        table.do(f"set pip {one}=0")
        assert table.statuses("pip") == []
        table.do(f"set pip {other}=0")


def test_one_poor_attribute_of_each_kind_does_nothing(table):
    table.do("create Pip --scores -1,0,0,0,-1,0,0,0")
    assert table.statuses("pip") == []


def test_poor_is_judged_on_the_modified_value_and_ends_with_the_effect(table):
    table.do(f"create Pip {ZEROS}", "effect add pip gas --for 10m --mod kno=-1,will=-1")
    assert table.statuses("pip") == ["unconscious", "gas"]
    table.do("wait 10m")
    assert table.statuses("pip") == []


def test_the_crippled_act_and_the_unconscious_do_not(table):
    table.do("create Pip --scores -1,-1,0,0,0,0,0,0", "create Bo --scores 0,0,0,0,-1,-1,0,0")
    assert ("miss", "pip", "bo") in table.events("attack pip bo --total 0")
    assert "unconscious" in table.refused("attack bo pip")


def test_null_counts_as_zero_is_never_poor_and_ignores_modifiers(table):
    table.do("create Pip --scores 1,2,-1,3,0,0,0,0", "set pip fort=null")
    table.do("effect add pip rot --mod fort=-5")
    assert scores(table)[3] is None
    assert (table.statuses("pip"), table.pool("pip", "def")) == (["rot"], (2, 2))
    assert "FORT -N-" in table.do("show pip")
    assert table.json("check pip fort --against 5 --dice 2,3")["success"] is True
    assert table.json("check pip fort --against 6 --dice 2,3")["success"] is False


def test_null_cannot_be_raised(table):
    table.do("create Pip --scores cha=-N-")
    assert "is null" in table.refused("level-up pip --raise cha --force")


def test_a_monster_may_have_null_attributes(table):
    table.do("fight start", "fight add loader", "effect add loader hack --mod kno=-3,will=-3")
    assert (table.values("loader")["kno"], table.statuses("loader")) == (None, ["hack"])


@pytest.mark.parametrize(
    ("level", "agi", "fort", "defense", "vit"),
    [(1, 0, 0, 1, 1), (1, 2, 3, 5, 2), (1, -2, 2, 2, 1), (6, 3, -1, 3, 2), (1, -1, -4, 1, 1)],
)
def test_def_and_vit(table, level, agi, fort, defense, vit):
    table.do(f"create Pip --scores agi={agi},fort={fort}", f"set pip level={level}")
    assert (table.pool("pip", "def"), table.pool("pip", "vit")) == ((defense,) * 2, (vit,) * 2)


@pytest.mark.parametrize(
    ("physical", "speed"),
    [("0,0,0,0", 20), ("0,3,0,0", 35), ("0,-2,0,0", 15), ("-1,2,-1,0", 20), ("-1,-1,0,0", 5)],
)
def test_speed(table, physical, speed):
    table.do(f"create Pip --scores {physical}")
    assert table.values("pip")["speed"] == speed


def test_each_even_level_gives_one_point(table):
    table.do(f"create Pip {ZEROS}", "level-up pip --raise dex")
    assert "no attribute point" in table.refused("level-up pip --raise dex")
    table.do("level-up pip", "level-up pip")
    assert table.json("show pip")["pending"] == ["1 attribute point (`choose`)"]
    table.do("choose pip dex")
    assert (scores(table)[2], table.values("pip")["level"]) == (2, 4)
    assert "no attribute point" in table.refused("choose pip dex")


def test_set_gives_the_base_with_level_points_in_it(table):
    table.do(f"create Pip {ZEROS}", "level-up pip --raise str", "set pip str=5")
    assert scores(table)[0] == 5


def test_house_rules_change_the_dice_the_cap_and_what_cripples(table):
    table.do("create Bo --scores str=5")
    table.write("house-rules.toml", '[attributes]\ndice = "1d6"\ncap = 4\n[poor]\ncrippled = 1\n')
    table.do("create Pip --scores str=-1 --dice 1,2,3,4,5,6,1")
    assert (scores(table), table.statuses("pip")) == ([-1, 1, 2, 3, 4, 4, 4, 1], ["crippled"])
    assert "the cap is 4" in table.do("validate")
    assert scores(table, "bo")[0] == 5


def test_a_house_rule_with_a_mistyped_attribute_is_named(table):
    table.write("house-rules.toml", '[vitality]\nattribute = "frot"\n')
    ran = table.run("validate")
    assert ran.status == 1
    assert "Did you mean fort" in ran.out
