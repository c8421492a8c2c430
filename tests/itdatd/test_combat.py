import pytest


@pytest.fixture
def pip(table):
    """Grit 14 (5+3, 3 and 3), HP 5, AC 13."""
    table.recruit(options="--height 70 --weight 150 --dice 5")
    return table


def pools(table):
    return table.pool("pip", "grit")[0], table.pool("pip")[0]


@pytest.mark.parametrize(
    ("weapon", "attack"),
    [
        ("sword", "+3 1d8+5"),
        ("longbow", "+0 1d8"),
        ("dagger", "+0 1d4"),
        ("throwing-axe", "+3 1d6+5"),
        ("fire-flask", "+1 1d8+1"),
    ],
)
def test_melee_uses_brawn_and_ranged_and_finesse_use_precision(table, weapon, attack):
    table.recruit(options="--combat-bonus 1", brawn=20, precision=7)
    table.do(f"gear add pip {weapon}")
    assert table.text(weapon) == attack


def test_an_attack_hits_at_or_over_ac(table):
    table.recruit(options="--combat-bonus 2", brawn=18)
    table.do("fight start", "fight add orc --hp 20 --ac 14")
    assert ("miss", "pip", "orc") in table.events("attack pip orc --dice 10")
    table.do("attack pip orc --dice 11,3")
    assert table.pool("orc") == (20 - 3 - 2 - 2, 20)
    table.do("attack pip orc --total 14 --damage 13")
    assert table.statuses("orc") == ["dead"]


def test_a_feeble_blow_never_heals(table):
    table.recruit(brawn=1)
    table.do("fight start", "fight add orc --hp 5", "attack pip orc --dice 20,1")
    assert table.pool("orc") == (5, 5)


def test_damage_drains_grit_then_hp_and_0_hp_is_death(pip):
    pip.do("damage pip 14")
    assert (pools(pip), pip.statuses("pip")) == ((0, 5), [])
    pip.do("undo", "damage pip 18")
    assert pools(pip) == (0, 1)
    pip.do("damage pip 9")
    assert (pools(pip), pip.statuses("pip")) == ((0, 0), ["dead"])
    pip.do("set pip hp=2")
    assert pip.statuses("pip") == []


def test_a_named_pool_takes_the_damage_alone(pip):
    pip.do("damage pip 20 --pool grit")
    assert pools(pip) == (0, 5)
    pip.do("undo", "fight start", "fight add chokedamp", "attack chokedamp pip --dice 20,2")
    assert pools(pip) == (14, 3)


def test_healing_fills_hp_and_then_grit(pip):
    pip.do("damage pip 17", "heal pip 5")
    assert pools(pip) == (2, 5)


def test_a_monster_with_grit_loses_it_first(sample):
    sample.do("fight start", "fight add last-foreman --dice 2,2,2", "damage last-foreman 7")
    assert (sample.pool("last-foreman", "grit"), sample.pool("last-foreman")) == ((0, 6), (7, 8))


def test_a_night_restores_a_quarter_of_grit_and_a_day_1_hp_too(pip):
    pip.do("damage pip 18", "rest")
    assert pools(pip) == (3, 1)
    pip.do("rest 2d")
    assert pools(pip) == (9, 3)
    pip.do("rest 1w")
    assert pools(pip) == (14, 5)


def test_a_night_restores_at_least_1(table):
    table.recruit(
        options="--class magic-user --height 70 --weight 150 --dice 2", heartiness=3, presence=3
    )
    table.do("damage pip 3", "rest")
    assert table.pool("pip", "grit") == (1, 3)


def laden(table, ep):
    table.write("characters/mule.toml", f'name = "Mule"\n[gear]\nsack = {{ weight = {ep} }}\n')
    return table.values("mule")["speed"]


def test_each_breakpoint_slows_from_its_first_ep(table):
    speeds = {ep: laden(table, ep) for ep in (4, 7.9, 8, 11, 12, 15, 16, 19, 20)}
    assert speeds == {4: 30, 7.9: 30, 8: 25, 11: 25, 12: 20, 15: 20, 16: 5, 19: 5, 20: 0}


def test_agility_applies_before_the_load_and_brawn_shifts_it(table):
    table.recruit(brawn=4, agility=18)
    table.do("gear add pip anvil --weight 7", "gear stow pip anvil")
    assert table.values("pip")["encumbrance"] == 10
    assert table.parts("speed") == [(30, "text"), (5, "text"), (-10, "game")]
    assert table.statuses("pip") == ["encumbered"]
    table.do("gear add pip safe --weight 4")
    assert table.values("pip")["speed"] == 5


def test_a_heavy_load_is_never_slower_than_an_overload(table):
    table.recruit(options="--race halfling", agility=2)
    table.do("gear add pip anvil --weight 9")
    assert table.values("pip")["speed"] == 5


def test_small_things_add_up_exactly(table):
    table.recruit()  # 3 EP, three torches and five rations
    table.do("gear add pip iron-spike")
    assert table.values("pip")["encumbrance"] == 3
    table.do("gear add pip torch")
    assert table.values("pip")["encumbrance"] == 4


def test_a_forecast_counts_grit_and_hp(pip):
    pip.write("bestiary/crusher.toml", "hp = 999\nattacks.fist = { bonus = 20, damage = 10 }\n")
    pip.write("encounters/doom.toml", "[monsters]\ncrusher = {}\n")
    # Two blows of 10 pass 14 grit and 5 HP.
    assert "rounds 2.0" in pip.do("forecast doom --runs 20 --seed 1")
