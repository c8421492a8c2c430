"""Attack rolls, critical hits, the fumble table, saves and skill checks."""

import pytest

PARTY = ("ann", "bo", "cy")


@pytest.fixture
def fight(table):
    """Ann, Bo, Cy and then Orc, on Ann's turn. Each of the party has 8 HP, AC 12 and +1 to hit."""
    table.do(*(f"create {name.title()} --scores 10,10,10,10,10,10" for name in PARTY))
    table.do("fight start --init ann=9,bo=8,cy=7", "fight add orc --hp 40 --ac 14 --init 1")
    return table


def wounds(table, *named):
    return [most - now for now, most in (table.pool(who) for who in named or PARTY)]


@pytest.mark.parametrize(("dice", "taken"), [("12,5", 0), ("13,5", 5)])
def test_an_attack_hits_at_or_over_ac(fight, dice, taken):
    fight.do(f"attack ann orc --dice {dice}")
    assert wounds(fight, "orc") == [taken]


def test_str_counts_in_melee_and_dex_at_range_and_neither_adds_damage(fight):
    fight.do("set ann str=18 dex=6", "gear add ann longbow")
    fight.do("attack ann orc --dice 10,5", "attack ann orc --weapon longbow --dice 13,6")
    assert wounds(fight, "orc") == [5]
    fight.do("attack ann orc --weapon longbow --dice 14,2")
    assert wounds(fight, "orc") == [7]


@pytest.mark.parametrize(
    ("weapon", "dice", "taken"),
    [("dagger", "20,3", 3 + 4), ("greatsword", "20,2,5", 2 + 5 + 6), ("unarmed", "20,1", 1 + 2)],
)
def test_a_critical_hit_adds_one_die_at_its_maximum(fight, weapon, dice, taken):
    fight.do("gear add ann dagger", "gear add ann greatsword")
    fight.do(f"attack ann orc --weapon {weapon} --dice {dice}")
    assert wounds(fight, "orc") == [taken]


def test_a_natural_20_always_hits_and_a_natural_1_always_misses(fight):
    fight.do("attack ann orc --bonus 50 --dice 1,1,1")
    assert wounds(fight, "orc") == [0]
    fight.do("attack bo orc --bonus -50 --dice 20,1")
    assert wounds(fight, "orc") == [1 + 8]


def test_totals_called_out_stand_in_for_the_dice(fight):
    fight.do("attack ann orc --total 13 --damage 6")
    assert wounds(fight, "orc") == [0]
    fight.do("attack ann orc --total 13 --bonus 1 --damage 6", "attack ann orc --total 20 --dice 2")
    assert wounds(fight, "orc") == [6 + 2]


@pytest.mark.parametrize(
    ("roll", "hurt"),
    [
        *((roll, [0, 0, 0]) for roll in range(2, 7)),
        *((roll, [3, 0, 0]) for roll in range(7, 10)),
        *((roll, [0, 3, 0]) for roll in (10, 11)),
        (12, [3, 3, 3]),
    ],
)
def test_the_fumble_table_row_by_row(fight, roll, hurt):
    fight.do(f"attack ann orc --dice 1,{roll // 2},{roll - roll // 2},3")
    assert wounds(fight, *PARTY, "orc") == [*hurt, 0]
    assert fight.statuses("ann") == ["prone"]
    fight.do(*["next"] * 4)
    assert fight.turn() == (2, "bo")


def test_a_fumbler_loses_one_turn_and_is_prone_until_next_acting(fight):
    fight.do("attack ann orc --dice 1,1,1", *["next"] * 6)
    assert (fight.turn(), fight.statuses("ann")) == ((2, "orc"), ["prone"])
    fight.do("next")
    assert (fight.turn(), fight.statuses("ann")) == ((3, "ann"), [])


def test_prone_ends_with_the_fight(fight):
    fight.do("attack ann orc --dice 1,1,1", "fight end")
    assert fight.statuses("ann") == []


def test_outside_a_fight_a_fumbler_is_prone_until_acting_or_two_rounds_pass(fight):
    fight.do("fight end", "attack ann bo --dice 1,1,1", "attack cy bo --dice 1,1,1", "wait 1r")
    assert fight.statuses("ann") == fight.statuses("cy") == ["prone"]
    fight.do("attack ann bo --dice 2")
    assert (fight.statuses("ann"), fight.statuses("cy")) == ([], ["prone"])
    fight.do("wait 1r")
    assert fight.statuses("cy") == []


def test_the_closest_ally_is_the_next_living_in_marching_order(fight):
    fight.do("march cy 1", "attack bo orc --dice 1,5,5,2")
    assert wounds(fight) == [0, 0, 2]
    fight.do("set bo dead=yes", "attack ann orc --dice 1,5,5,1")
    assert wounds(fight) == [0, 0, 3]


def test_the_gm_may_name_the_closest_ally(fight):
    assert "not a living ally" in fight.refused("attack ann orc --ally orc")
    fight.do("attack ann orc --ally cy --dice 1,5,6,4")
    assert wounds(fight) == [0, 0, 4]


def test_with_no_ally_nobody_is_hurt(fight):
    fight.do("attack orc ann --dice 1,5,5,4")
    assert wounds(fight, *PARTY, "orc") == [0, 0, 0, 0]


def test_monsters_score_criticals_and_fumble_too(fight):
    fight.do("fight add wolf --hp 10 --init 0", "attack orc ann --dice 20,1")
    fight.do("attack orc bo --dice 1,6,6,2")
    assert wounds(fight, *PARTY, "orc", "wolf") == [1 + 8, 0, 0, 2, 2]
    assert fight.statuses("orc") == ["prone"]


def test_a_monster_makes_all_its_attacks_until_the_target_falls_or_it_fumbles(fight):
    fight.do("fight add cave-bear", "attack cave-bear ann --dice 10,1,10,2,10,3")
    fight.do("attack cave-bear bo --dice 10,6,10,6,10,6", "attack cave-bear cy --dice 1,1,1,19,6")
    assert wounds(fight) == [6, 12, 0]


def test_a_weapon_can_be_named_by_a_word_and_made_the_usual_one(fight):
    fight.do("gear add ann short-bow", "gear wield ann bow")
    assert "A d6 has no face 7" in fight.refused("attack ann orc --dice 19,7")


@pytest.mark.parametrize(
    ("check", "success"),
    [
        ("poison --dice 12", True),
        ("poison --dice 11", False),
        ("poison --total 11 --bonus 1", True),
        ("climb --dice 1", True),
        ("climb --dice 2", False),
        ("open doors --dice 2 --bonus 1", True),
        ("str --dice 10", True),
        ("str --total 11", False),
    ],
)
def test_saves_are_rolled_at_or_over_and_skills_and_scores_at_or_under(fight, check, success):
    assert fight.json(f"check ann {check}")["success"] is success


def test_a_monster_has_one_number_for_every_save(fight):
    assert fight.json("check orc poison --dice 15")["success"]
    assert not fight.json("check orc magic --dice 14")["success"]


def test_the_knocked_out_still_save_but_try_no_skill(fight):
    fight.do("set ann hp=0")
    assert fight.json("check ann poison --dice 20")["success"]
    assert "can't act" in fight.refused("check ann climb")
    results = fight.json("check party climb --dice 1,1")["results"]
    assert results == {"ann": False, "bo": True, "cy": True}


def test_initiative_is_a_d6_plus_dex(fight):
    fight.do("fight end", "set ann dex=18", "set cy dex=3")
    rolled = fight.json("fight start --dice 1,5,6")["initiative"]
    assert rolled == {"bo": 5, "ann": 4, "cy": 3}


def test_every_listed_monster_can_join_and_attack(fight):
    kinds = fight.json("bestiary")["monsters"]
    assert len(kinds) >= 20
    fight.do("set ann hp=9999")
    for kind in kinds:
        (who,) = fight.json(f"fight add {kind}")["ids"]
        assert "critically hits Ann" in fight.do(f"attack {who} ann --times 1 --dice 20")
        # Its rider may have killed or drained her.
        fight.do("undo")


def test_a_monsters_attack_wears_down_the_pool_that_it_names(fight):
    fight.write("bestiary/leech.toml", 'hp = 4\n[attacks]\nsip = { damage = 2, pool = "mp" }\n')
    fight.do("set ann mp=3", "fight add leech", "attack leech ann --dice 15")
    assert (fight.pool("ann", "mp")[0], wounds(fight, "ann")) == (1, [0])
