"""Races, ability scores and the first level."""

import pytest

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
SAVES = ("paralyze", "poison", "breath", "device", "magic")
PLAIN = "--scores 10,10,10,10,10,10"

# Hit die, XP for level 2, saves, and the die for the first MP.
RACES = {
    "human": (8, 2000, (14, 12, 15, 13, 16), 4),
    "half-ape": (8, 2000, (14, 12, 15, 13, 16), 4),
    "white-ape": (10, 2200, (14, 12, 15, 13, 16), 3),
    "construct": (10, 2200, (14, 12, 15, 13, 16), 0),
    "dwarf": (10, 2200, (10, 8, 13, 9, 12), 3),
    "elf": (6, 3000, (13, 12, 15, 13, 15), 4),
    "miece": (6, 2000, (10, 8, 13, 9, 12), 4),
    "darrin": (6, 1750, (14, 11, 16, 12, 15), 6),
    "leyscarred": (6, 1500, (14, 16, 15, 14, 14), 6),
}


@pytest.mark.parametrize("race", RACES)
def test_a_new_character_has_the_numbers_of_the_race(table, race):
    table.as_edition_1()
    hit_die, xp, saves, mp_die = RACES[race]
    table.do(f"create Pip --race {race} {PLAIN} --dice {mp_die}")
    values = table.values("pip")
    assert table.pool("pip") == (hit_die, hit_die)
    assert table.pool("pip", "mp") == (mp_die, mp_die)
    assert (values["dies_at"], values["next_level_xp"]) == (-hit_die, xp)
    assert tuple(values[f"save_{kind}"] for kind in SAVES) == saves
    assert table.json("why pip unarmed")["total"] == 1
    if mp_die:
        reason = table.refused(f"create Bo --race {race} {PLAIN} --dice {mp_die + 1}")
        assert f"A d{mp_die} has no face" in reason


def test_every_score_has_its_modifier(table):
    table.do(f"create Pip {PLAIN}")
    modifiers = [-3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3]
    for score, modifier in zip(range(3, 19), modifiers, strict=True):
        table.do(f"set pip dex={score}")
        values = table.values("pip")
        assert (values["ac"], values["initiative"]) == (12 + modifier, modifier)


def test_the_scores_not_given_are_rolled_in_order_and_then_mp(table):
    table.do("create Pip --scores wis=16,con=10 --dice 1,1,1,2,2,2,3,3,3,6,6,6,4")
    values = table.values("pip")
    assert [values[ability] for ability in ABILITIES] == [3, 6, 10, 9, 16, 18]
    assert table.pool("pip", "mp") == (4, 4)


def test_a_name_alone_makes_a_legal_character(table):
    assert table.json("create Pip")["id"] == "pip"
    values = table.values("pip")
    assert values["level"] == values["fighting"] + values["magic"] + values["specialism"] == 1
    assert all(3 <= values[ability] <= 18 for ability in ABILITIES)
    assert table.json("validate")["problems"] == []


@pytest.mark.parametrize(("con", "hp"), [(3, 5), (10, 8), (18, 11)])
def test_the_first_hit_die_counts_as_its_maximum_plus_con(table, con, hp):
    table.do(f"create Pip --race human --scores con={con}")
    assert table.pool("pip") == (hp, hp)


def test_leyscarred_roll_a_d20_held_to_3_18_and_mutate_beyond_it(table):
    table.do("create Mara --race leyscarred --dice 2,3,18,19,20,1,6")
    assert [table.values("mara")[ability] for ability in ABILITIES] == [3, 3, 18, 18, 18, 3]
    sheet = table.do("show mara")
    assert (sheet.count("harmful"), sheet.count("helpful")) == (2, 2)
    table.do("set mara 'mutation_1=A third elbow'")
    assert "A third elbow" in table.do("show mara")


@pytest.mark.parametrize("spelling", ["Half-Ape", "'half ape'", "half_ape", "HALF"])
def test_a_race_is_one_race_however_it_is_spelt(table, spelling):
    table.do(f"create Pip --race {spelling}")
    assert 'race = "half-ape"' in table.read("characters/pip.toml")


def test_a_construct_may_take_magic_with_a_warning(table):
    assert ("advice", "tok") in table.events("create Tok --race construct --track magic")
    assert table.values("tok")["magic"] == 1
    assert table.pool("tok", "mp") == (0, 0)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--race elff", "Did you mean elf"),
        ("--scores str=19", "STR runs from 3 to 18"),
        ("--scores luck=10", "no score 'luck'"),
        ("--scores 1,2,3,4,5,6,7", "There are 6 scores, not 7"),
        ("--track cooking", "no track 'cooking'"),
        ("--track magic --technique dual", "Only Fighting 1, 6 and 11"),
        ("--technique dual --specialize bow", "one each"),
        ("--track fighting --skills climb", "0 skill points"),
    ],
)
def test_an_illegal_character_is_refused(table, options, reason):
    assert reason in table.refused(f"create Pip {options}")


def test_a_namesake_needs_force_and_gets_another_id(table):
    table.do("create Pip")
    assert "already has" in table.refused("create pip")
    assert table.json("create Pip --force")["id"] == "pip-2"


def test_armour_and_a_shield_add_to_ac_and_only_the_best_suit_counts(table):
    table.do(f"create Pip {PLAIN}", "gear add pip leather", "gear add pip chain")
    table.do("gear add pip shield")
    assert table.values("pip")["ac"] == 12 + 4 + 1
    table.do("gear stow pip chain")
    assert table.values("pip")["ac"] == 12 + 2 + 1


def test_why_gives_each_part_its_origin(table):
    table.do(f"create Pip {PLAIN} --specialize sword")
    parts = table.json("why pip sword")["parts"]
    assert [(part["amount"], part["origin"]) for part in parts] == [
        (1, "default"),
        (0, "default"),
        (1, "text"),
    ]
    assert table.json("why pip mp")["parts"][0]["origin"] == "text"
