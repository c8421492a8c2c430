"""The rules of edition 2: points, Chapters, Wounds, and NPCs with one pool."""

import pytest

from support.seat import sitting
from support.table import Table

WISP = """hp = 9
initiative = 7
immune = ["body"]
attacks.chill = { bonus = 5, damage = 2, pool = "spirit" }
[values]
body = 1
mind = 3
spirit = 4
willpower = 5
spirit_defense = 6
mind_armor = 2
expertise_bogs = 2
action_lure = 8
"""


def left(table, who="pip"):
    values = table.values(who)
    return values["attribute_points"], values["training_points"]


def test_points_are_counted_as_they_are_spent_and_never_refused(table):
    assert "fitting MO" in table.do("create Pip --specialize dodge")
    assert left(table) == (20 - 18, 10 - 1)
    table.do("mo add pip Thief --score 2", "set pip strength=5")
    assert left(table) == (20 - 21, 10 - 1 - 5 - 4)
    assert "6 over 10" in table.do("specialize pip Locks --other", "mo add pip Cook --score 1")
    table.do('set pip "exceptional=Keen Nose, Advanced Training"')
    assert left(table)[1] == -6
    table.do("set pip exceptional=advanced-training", "specialize pip locks --other --remove")
    assert left(table)[1] == 13 - 1 - 9 - 5
    grades = [each["origin"] for each in table.json("why pip attribute_points")["parts"]]
    assert grades == ["game", "default"]
    unusual = "create Bo --specialize dodge --exceptional unusual-specialization"
    assert "fitting MO" not in table.do(unusual)


def test_a_level_is_a_chapter_and_pays_for_what_the_gm_raises(table):
    table.do("create Pip --mo Thief", "create Bo --level 9")
    assert (table.values("pip")["chapter"], table.values("bo")["chapter"]) == (2, 5)
    table.do("level-up pip --mo thief --raise toughness")
    assert (table.values("pip")["chapter"], left(table)) == (3, (2, 5))
    table.do("set pip chapter=1 training_points=0", "level-up pip")
    assert (table.values("pip")["chapter"], left(table)) == (2, (2, 0))
    assert "1 to 5" in table.refused("set pip chapter=6")


@pytest.mark.parametrize(("edition", "wounds"), [(1, [None] * 3), (2, [1, 2, 0])])
def test_each_fall_to_zero_gives_one_wound(tmp_path, edition, wounds):
    table = Table.new(tmp_path / "game", "cool-name", edition=edition)
    table.do("create Pip", "damage pip 6", "damage pip 1", "damage pip 9 --pool mind")
    table.do("recover pip mind --total 1", "damage pip 1 --pool mind")
    values = table.values("pip")
    assert [values.get(f"wounds_{pool}") for pool in ("body", "mind", "spirit")] == wounds
    assert table.run("check pip strength --total 3").status == (edition == 2)
    assert table.run("set pip wounds_mind=0").status == (edition == 1)
    assert "mind = 2" not in table.read("characters/pip.toml")


def test_an_npc_is_played_as_it_is_listed(table):
    table.write("bestiary/wisp.toml", WISP)
    table.do("create Pip", "fight start", "fight add wisp")
    values = table.values("wisp")
    listed = "initiative strength intellect willpower presence mind_defense spirit_defense dodge"
    assert [values[key] for key in listed.split()] == [7, 1, 3, 5, 4, 3, 6, None]
    table.do("attack pip wisp", "blast wisp 4 --save dodge")
    assert table.json("show wisp")["pools"] == {"body": {"current": 9, "max": 9, "temp": 0}}
    assert "Mind armor 2" in table.do("attack pip wisp --pool mind --total 3 --damage 2")
    table.do("attack pip wisp --pool spirit --total 6 --damage 3", "damage wisp 1 --pool mind")
    assert table.pool("wisp", "body") == (3, 9)
    assert table.json("check wisp mind --mo bogs --aid 1 --unrolled")["total"] == 3 + 2 + 1
    assert table.json("check wisp lure --unrolled")["total"] == 8
    table.do("damage wisp 3 --pool spirit")
    assert table.statuses("wisp") == ["incapacitated"]


def test_a_forecast_attacks_the_pool_that_can_be_harmed(table):
    table.write("house-rules.toml", '[chart]\n0-99 = "1d6+20"\n')
    table.write("bestiary/wisp.toml", WISP.replace("damage = 2", "damage = 0"))
    table.do("create Pip", "fight start", "fight add wisp")
    assert table.json("forecast --runs 3 --seed 1")["win"]["chance"] == 1


def test_upgrade_keeps_a_monster_of_the_gms_with_body_as_its_one_pool(tmp_path):
    table = Table.new(tmp_path / "old", "cool-name", edition=1)
    table.write("bestiary/imp.toml", "initiative = 1\nvalues = { strength = 4, creativity = 5 }")
    table.do("fight start", "fight add imp", "damage imp 3")
    before = table.values("imp")
    table.do("upgrade")
    assert table.json("show imp")["pools"].keys() == {"body"}
    assert table.pool("imp", "body") == (5, 8)
    after = table.values("imp")
    assert {key for key in before if before[key] != after.get(key)} == {"max_mind", "max_spirit"}


async def test_the_form_shows_what_is_left_as_scores_are_typed(table):
    async with sitting(table.root) as gm:
        await gm.type("n")
        assert "2 of 20 left" in gm.screen
