import pytest

POOLS = ("body", "mind", "spirit")
# Made up for these tests. It is not the game's chart.
CHART = '[chart]\n0-2 = "1d4"\n3-9 = "1d12"\n'


@pytest.fixture
def pair(table):
    """Bo has Dodge 1, Parry 3, Block 5, Mind defense 4 and Spirit defense 0; pools 9, 8 and 4."""
    table.do("create Pip", "create Bo --scores 3,1,5,2,4,2,2,0,2")
    return table


def left(table, who="bo"):
    return [table.pool(who, pool)[0] for pool in POOLS]


def test_initiative_is_the_score_unrolled(pair):
    pair.do("fight start", "fight add riddle-moth")
    initiative = pair.json("fight show")["initiative"]
    assert initiative == {"riddle-moth": 4 + 4 + 2, "pip": 6, "bo": 1 + 2 + 0}


def test_with_no_chart_an_attack_shows_the_difficulty_and_asks_for_dice(pair):
    refusal = pair.refused("attack pip bo")
    assert "score 2 against Block 5" in refusal
    assert "--roll" in refusal
    assert "--roll" in pair.refused("check pip strength")


def test_the_best_body_defense_is_the_difficulty(pair):
    pair.do("attack pip bo --total 4 --damage 1", "attack pip bo --total 5 --damage 2")
    assert left(pair) == [7, 8, 4]


def test_another_defense_may_be_named(pair):
    assert "Dodge 1" in pair.do("attack pip bo --defense dodge --total 1 --damage 3")
    assert left(pair) == [6, 8, 4]
    assert "guards body" in pair.refused("attack pip bo --defense dodge --pool mind --total 9")


@pytest.mark.parametrize(
    ("pool", "defense", "after"),
    [("mind", "Mind defense 4", [9, 5, 4]), ("spirit", "Spirit defense 0", [9, 8, 1])],
)
def test_an_attack_names_its_pool(pair, pool, defense, after):
    assert defense in pair.do(f"attack pip bo --pool {pool} --total 4 --damage 3")
    assert left(pair) == after


def test_the_gm_may_type_the_dice_and_a_bonus_adds_to_them(pair):
    pair.do(
        "attack pip bo --roll 2d4 --dice 2,2", "attack pip bo --roll 2d4 --bonus 1 --dice 2,2,2"
    )
    assert left(pair) == [7, 8, 4]


def test_a_house_chart_gives_the_dice_for_the_score(pair):
    pair.write("house-rules.toml", CHART)
    assert "score 2, 1d4 4" in pair.do("check pip strength --dice 4")
    pair.do("mo add pip Porter --score 1")
    assert pair.json("check pip strength --mo porter --against 12 --dice 12")["success"] is True


def test_a_score_past_the_chart_is_never_given_dice(pair):
    pair.write("house-rules.toml", CHART)
    pair.do("set pip strength=10")
    assert "no row for 10" in pair.refused("check pip strength")


def test_a_gap_in_the_chart_is_named(table):
    table.write("house-rules.toml", '[chart]\n1 = "1d4"\n3 = "1d8"\n')
    assert "no row covers 2" in table.run("validate").out


def test_a_forecast_waits_for_the_chart(sample):
    assert "chart of dice" in sample.refused("forecast moor-road --runs 5")
    sample.write("house-rules.toml", CHART)
    assert "Hedda" in sample.do("forecast moor-road --runs 5 --seed 1")


@pytest.mark.parametrize("pool", POOLS)
def test_any_pool_stops_at_zero_and_incapacitates(pair, pool):
    pair.do(f"damage pip 5 --pool {pool}")
    assert pair.statuses("pip") == []
    pair.do(f"damage pip 50 --pool {pool}")
    assert left(pair, "pip") == [0 if each == pool else 6 for each in POOLS]
    assert pair.statuses("pip") == ["incapacitated"]


def test_incapacity_lasts_until_every_pool_is_above_zero(pair):
    pair.do("damage pip 6 --pool mind", "damage pip 6 --pool spirit", "heal pip 1 --pool mind")
    assert pair.statuses("pip") == ["incapacitated"]
    pair.do("heal pip 1")
    assert (left(pair, "pip"), pair.statuses("pip")) == ([6, 1, 1], [])


@pytest.mark.parametrize(
    ("pool", "attribute"), [("body", "Toughness"), ("mind", "Willpower"), ("spirit", "Resilience")]
)
def test_recovery_checks_the_pools_own_attribute(pair, pool, attribute):
    pair.do(f"damage pip 6 --pool {pool}")
    assert attribute in pair.do("recover pip --total 5 --against 2")
    assert pair.pool("pip", pool) == (3, 6)
    pair.do(f"recover pip {pool} --total 50")
    assert pair.pool("pip", pool) == (6, 6)
    assert "is full" in pair.refused(f"recover pip {pool} --total 1")


def test_a_night_restores_each_pool_by_its_recovery_attribute(pair):
    pair.do(*(f"damage bo 9 --pool {pool}" for pool in POOLS), "rest")
    assert left(pair) == [5, 2, 2]


def test_a_monsters_numbers_follow_from_its_attributes_unless_given(pair):
    pair.as_edition_1().do("fight start", "fight add bell-ogre", "fight add orc --hp 10 --ac 4")
    ogre, orc = pair.values("bell-ogre"), pair.values("orc")
    assert (left(pair, "bell-ogre"), ogre["dodge"], ogre["block"]) == ([14, 4, 6], 1, 5)
    assert (left(pair, "orc"), orc["parry"], orc["mind_defense"]) == ([10, 6, 6], 4, 2)


def test_a_monsters_attacks_each_go_for_their_own_pool(pair):
    pair.do("fight start", "fight add bell-ogre", "attack bell bo --roll 9 --dice 3,2")
    assert left(pair) == [6, 6, 4]


def test_a_defense_of_four_halves_a_blast(pair):
    pair.do("blast party 4")
    assert (left(pair, "pip")[0], left(pair)[0]) == (2, 7)


def test_the_sample_is_valid(sample):
    assert sample.do("validate") == "No problems.\n"
