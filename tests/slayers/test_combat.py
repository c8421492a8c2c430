import pytest


@pytest.fixture
def fight(table):
    """Pip has a sword (1d8) and a ring (1d6), and faces an orc of 30 life and AC 13."""
    table.do(
        "create Pip --life 20 --mana 6",
        "set pip level=5 physique=9 artistry=9 intellect=9",
        "set pip martial_accuracy=3 martial_power=2 magic_accuracy=1 spell_power=5",
        "gear add pip ember-ring",
        "fight start",
        "fight add orc --hp 30 --ac 13",
    )
    return table


@pytest.mark.parametrize(("face", "left"), [(9, 30), (10, 30 - 4 - 2)])
def test_martial_accuracy_of_three_is_three_to_hit_and_power_adds_to_damage(fight, face, left):
    fight.do(f"attack pip orc --dice {face},4")
    assert fight.pool("orc", "life") == (left, 30)


@pytest.mark.parametrize("how", ["--spell 1d6", "--weapon ember-ring"])
@pytest.mark.parametrize(("face", "left"), [(11, 30), (12, 30 - 4 - 5)])
def test_spells_use_magic_accuracy_and_spell_power(fight, how, face, left):
    fight.do(f"attack pip orc {how} --dice {face},4")
    assert fight.pool("orc", "life") == (left, 30)


def test_secondaries_cost_no_mana_or_stamina(fight):
    fight.do("attack pip orc --dice 20,1", "attack pip orc --spell 1d6 --dice 20,1")
    assert (fight.pool("pip", "mana"), fight.pool("pip", "stamina")) == ((6, 6), (10, 10))


def test_a_named_cost_comes_from_mana_for_a_spell_and_else_from_stamina(fight):
    fight.do("attack pip orc --spell 1d6 --cost 4", "attack pip orc --cost 1")
    assert (fight.pool("pip", "mana"), fight.pool("pip", "stamina")) == ((2, 6), (9, 10))
    assert "has 2" in fight.refused("attack pip orc --spell 1d6 --cost 3")


def test_called_totals_stand_as_called(fight):
    fight.do("attack pip orc --total 12 --damage 6", "attack pip orc --total 13 --damage 7")
    assert fight.pool("orc", "life") == (23, 30)


def test_speed_and_crit_are_shown_with_their_own_kind_of_attack(fight):
    fight.do("set pip martial_speed=2 spell_crit=4")
    sword, spell = fight.do("attack pip orc"), fight.do("attack pip orc --spell 1d4")
    assert ("Martial Speed 2" in sword, "Spell Crit 4" in sword) == (True, False)
    assert ("Martial Speed 2" in spell, "Spell Crit 4" in spell) == (False, True)


def test_resilience_and_fortitude_are_shown_and_not_applied(fight):
    fight.do("set pip resilience=3 fortitude=4")
    assert "Resilience 3" in fight.do("damage pip 5")
    assert fight.pool("pip", "life") == (15, 20)
    assert "Fortitude 4" in fight.do("effect add pip bleeding --for 3r")


def test_no_life_incapacitates_and_no_mana_does_not(fight):
    fight.do("damage pip 99 --pool mana")
    assert fight.statuses("pip") == []
    fight.do("damage pip 99")
    assert (fight.statuses("pip"), fight.pool("pip", "life")) == (["incapacitated"], (0, 20))
    assert "incapacitated" in fight.refused("attack pip orc")
    fight.do("heal pip 1")
    assert fight.statuses("pip") == []


def test_an_attack_on_a_pool_that_the_target_lacks_takes_life(fight):
    fight.do("fight add hex-monger", "attack hex orc --weapon siphon --total 20 --damage 3")
    fight.do("attack hex pip --weapon siphon --total 20 --damage 4")
    assert (fight.pool("orc", "life"), fight.pool("pip", "mana")) == ((27, 30), (2, 6))


def test_maximums_are_entered(table):
    table.do("create Pip --life 12 --mana 0", "damage pip 2", "level-up pip --life 18")
    table.do("set pip max_stamina=7")
    pools = [table.pool("pip", pool) for pool in ("life", "mana", "stamina")]
    assert pools == [(16, 18), (0, 0), (7, 7)]
    assert "1 or more" in table.refused("create Bo --life 0")
    assert "set pip max_life=5" in table.refused("level-up pip --life 5")


def test_a_night_restores_a_quarter_of_life_and_a_day_half(table):
    table.do("create Pip --life 21", "damage pip 21", "damage pip 10 --pool mana", "rest")
    assert (table.pool("pip", "life"), table.pool("pip", "mana")) == ((6, 21), (10, 10))
    table.do("rest 1d")
    assert table.pool("pip", "life") == (17, 21)


@pytest.mark.parametrize(("face", "success"), [(2, False), (3, True)])
def test_a_check_adds_the_attribute(fight, face, success):
    assert fight.json(f"check pip artistry --against 12 --dice {face}")["success"] is success


def test_a_forecast_waits_for_the_attack_roll(sample):
    assert "attack roll" in sample.refused("forecast mint-gate --runs 5")
    sample.write("house-rules.toml", '[combat]\ndice = "1d20"\n')
    assert "Maud" in sample.do("forecast mint-gate --runs 5 --seed 1")


def test_a_house_attack_roll_is_the_one_rolled(fight):
    fight.write("house-rules.toml", '[combat]\ndice = "2d10"\n')
    fight.do("attack pip orc --dice 5,5,8")
    assert fight.pool("orc", "life") == (20, 30)


def test_the_sample_is_valid(sample):
    assert sample.do("validate") == "No problems.\n"
