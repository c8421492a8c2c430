"""Stances, Sneak Attack, cover, weapons, surprise, morale and reactions."""

import shutil

import pytest

from support.table import Table

SCORES = "--scores str=10,dex=13,con=10,int=10,wis=10,cha=18 --seed 1"
POST = "fight add post --hp 500 --ac 15 --init 1 --to-hit 0 --damage 1"


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """Ann has +1 to hit in melee, +2 at range, and AC 12 + 1 DEX + 1 shield. So has Sly, bare."""
    table = Table.new(tmp_path_factory.mktemp("fighting") / "campaign")
    table.do(f"create Ann --track fighting {SCORES}")
    table.do(f"create Sly --track specialism --skills sneak-attack,sneak-attack {SCORES}")
    for item in ("shield", "sword", "dagger", "club", "crossbow", "light-crossbow", "short-bow"):
        table.do(f"gear add ann {item}")
    table.do("gear add sly sword", "fight start --init ann=9,sly=5", POST)
    return table


@pytest.fixture
def table(made, tmp_path):
    return Table(shutil.copytree(made.root, tmp_path / "campaign"))


def dealt(table, line):
    """The damage that an attack would do."""
    changes = table.json(f"attack {line} --dry-run")["pool_changes"]
    return -sum(each["hp"] for each in changes.values())


def needs(table, line, face):
    return (
        dealt(table, f"{line} --dice {face} --seed 1")
        > 0
        == dealt(table, f"{line} --dice {face - 1}")
    )


def ac(table, who="ann"):
    return table.values(who)["ac"]


def test_each_stance_changes_the_attack_and_ac_until_the_next_turn(table):
    for stance, face, armour in (("press", 12, 10), ("defend", 18, 16), ("charge", 14, 12)):
        assert needs(table, f"ann post --weapon sword --stance {stance}", face)
        table.do(f"stance ann {stance}")
        assert ac(table) == armour
    # Twice 3 on the d8, and on a critical twice 3 + 8.
    assert dealt(table, "ann post --weapon sword --dice 14,3") == 6
    assert dealt(table, "ann post --weapon sword --dice 20,3") == 22
    assert dealt(table, "ann post --weapon sword --total 15 --damage 3") == 3
    table.refused("attack ann post --weapon short-bow --stance charge")
    table.refused("attack sly post --stance press")
    table.do("next", "next")
    assert ac(table) == 12
    table.do("next")
    assert ac(table) == 14


def test_a_parry_is_better_with_a_fighting_level_and_allows_no_attack(table):
    table.do("stance ann parry", "stance sly parry")
    assert (ac(table), ac(table, "sly")) == (18, 15)
    table.refused("attack ann post")
    table.do("stance ann none")
    assert ac(table) == 14
    table.refused("attack ann post --stance parry")
    table.do("fight end")
    assert ac(table, "sly") == 13


def test_aiming_costs_dex_and_the_round_and_helps_one_shot(table):
    table.do("stance ann aim")
    assert ac(table) == 13
    table.refused("attack ann post --weapon short-bow")
    table.do("next", "next", "next")
    assert needs(table, "ann post --weapon short-bow", 9)
    assert needs(table, "ann post --weapon short-bow --stance defend", 13)
    assert needs(table, "ann post --weapon sword", 14)
    table.do("attack ann post --weapon short-bow --dice 2")
    assert needs(table, "ann post --weapon short-bow", 13)


def test_sneak_attack_multiplies_damage_and_helps_from_rating_2(table):
    assert needs(table, "sly post --weapon sword --sneak", 12)
    assert dealt(table, "sly post --weapon sword --sneak --dice 12,4") == 12
    assert needs(table, "ann post --weapon sword --sneak", 14)
    table.refused("attack post ann --sneak")


def test_cover_darkness_and_armour_make_a_hit_harder(table):
    table.do("fight add rag --hp 50 --ac 14")
    for options, face in (("--cover half", 16), ("--cover 4", 18), ("--unseen --bonus 3", 17)):
        assert needs(table, f"ann post --weapon sword {options}", face)
    assert not dealt(table, "ann post --weapon sword --total 16 --cover half")
    for weapon in ("dagger", "club"):
        assert needs(table, f"ann post --weapon {weapon}", 16)
        assert needs(table, f"ann rag --weapon {weapon}", 13)


def test_a_shield_is_worth_one_more_against_missiles(table):
    table.do("fight add bandit")
    assert needs(table, "post ann", 14)
    assert needs(table, "post ann --thrown", 15)
    assert needs(table, "post sly --thrown", 13)
    assert needs(table, "bandit ann --weapon bow", 14)


@pytest.mark.parametrize(("bow", "face", "rounds"), [("light-crossbow", 11, 2), ("crossbow", 9, 3)])
def test_a_crossbow_ignores_ac_and_is_slow(table, bow, face, rounds):
    shot = f"ann post --weapon {bow}"
    assert needs(table, shot, face)
    assert table.kinds(f"attack {shot} --times 2 --dice 2") == ["miss"]
    for _ in range(rounds):
        table.refused(f"attack {shot}")
        table.do("next", "next", "next")
    table.do(f"attack {shot} --dice 2", "fight end")
    assert table.statuses("ann") == ["encumbered"]


def test_miece_need_both_hands_for_a_sword_and_cannot_lift_a_glaive(table):
    table.do("set ann race=miece", "gear add ann glaive", "gear wield ann dagger")
    with_shield = ac(table)
    table.do("gear wield ann sword")
    assert ac(table) == with_shield - 1
    table.refused("attack ann post --weapon glaive")
    table.refused("gear wield ann glaive")
    table.do("fight surprise ann")
    assert ac(table) == 10


def test_a_large_weapon_leaves_no_hand_for_a_shield(table):
    table.do("gear add ann glaive", "gear wield ann glaive")
    assert ac(table) == 12 + 1


def test_surprise_is_rolled_for_each_side_and_costs_a_round_and_ac(table):
    for options, caught in (
        ("--dice 2,3", ["ann", "sly"]),
        ("--dice 3,2", ["post"]),
        ("--dice 1,1", []),
        ("--ambush foes --dice 4", ["ann", "sly"]),
        ("--ambush foes --dice 5", []),
        ("--ambush party --dice 4", ["post"]),
    ):
        assert table.json(f"fight surprise {options} --dry-run")["surprised"] == caught
    table.do("gear add ann chain", "fight surprise party")
    assert (table.turn(), ac(table)) == ((1, "post"), 14)
    table.do("next")
    assert (table.turn(), ac(table)) == ((2, "ann"), 18)


def test_a_second_roll_cannot_surprise_the_other_side_too(table):
    table.do("fight surprise --dice 3,2")
    table.refused("fight surprise --dice 2,3")
    assert table.json("fight surprise sly")["surprised"] == ["sly", "post"]


def test_sneak_attack_is_shown_as_a_multiplier_and_a_check_of_it_says_so(table):
    assert table.json("why sly sneak_attack")["text"] == "x3"
    assert "advice" in table.kinds("check sly sneak-attack --dice 1")
    table.as_edition_1()
    assert table.json("why sly sneak_attack")["text"] == "3-in-6"
    assert "advice" not in table.kinds("check sly sneak-attack --dice 1")


def test_morale_is_prompted_on_meeting_and_at_half_strength(table):
    assert "reminder" not in table.kinds("damage post 249")
    assert "reminder" in table.kinds("damage post 1")
    table.do("fight end", "fight start")
    assert "reminder" in table.kinds("fight add goblin --count 2 --dry-run")
    assert "reminder" not in table.kinds("fight add goblin --count 4")
    assert "reminder" not in table.kinds("damage goblin-1 50")
    table.do("fight remove goblin-1")
    assert "reminder" in table.kinds("damage goblin-2 50")
    assert "reminder" not in table.kinds("damage goblin-3 50")
    table.do("fight add skeleton")
    assert table.json("morale --bonus -3 --dice 6,6")["broken"] == ["goblin-4"]


def test_reactions_owe_nothing_to_charisma(table):
    faces = ("1,1", "1,2", "1,4", "3,3", "4,4", "4,5", "5,6", "6,6")
    results = [table.json(f"reaction ann --dice {each}")["result"] for each in faces]
    middling = ["unfriendly"] * 2 + ["indifferent"] * 2 + ["talkative"] * 2
    assert results == ["hostile", *middling, "helpful"]


def test_a_forecast_waits_for_the_crossbow(table):
    table.do("gear wield ann crossbow", "damage post 480", "forecast --runs 5 --seed 1")
    assert "reloading" not in table.read("characters/ann.toml")


def test_edition_1_has_none_of_it(table):
    table.as_edition_1()
    for options in ("--stance press", "--sneak", "--cover half", "--unseen"):
        table.refused(f"attack sly post {options}")
    table.refused("stance ann parry")
    assert needs(table, "ann post --weapon dagger", 14)
    assert needs(table, "ann post --weapon crossbow", 13)
    assert needs(table, "post ann --thrown", 14)
    assert table.json("reaction ann --dice 3,3")["result"] == "willing to talk"
