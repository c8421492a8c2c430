"""Levels: HP, MP, saves, XP, and the three tracks."""

import pytest

PLAIN = "--scores 10,10,10,10,10,10"


@pytest.mark.parametrize(
    ("races", "gains"),
    [
        (("dwarf", "white-ape"), [3, 3, 3, 1, 1]),
        (("human", "half-ape", "elf", "miece"), [4, 4, 4, 4, 4, 1, 1]),
        (("darrin", "leyscarred"), [6, 4, 4, 4, 4, 4, 4, 1, 1]),
        (("construct",), [0, 0, 0]),
    ],
)
def test_mp_is_rolled_up_to_and_including_the_races_level_and_is_then_1(table, races, gains):
    for race in races:
        table.do(f"create {race} --race {race} {PLAIN} --dice {gains[0]}")
        for level, gain in enumerate(gains[1:], 2):
            if gain > 1:
                assert f"d{gain} has no" in table.refused(f"level-up {race} --dice 1,{gain + 1}")
            # Where no MP is rolled, a face that no die has is left over and ignored.
            track = ("fighting", "magic", "specialism")[level % 3]
            table.do(f"level-up {race} --track {track} --dice 1,{gain if gain > 1 else 99}")
            assert table.pool(race, "mp")[1] == sum(gains[:level])


def test_a_level_rolls_hp_and_then_mp_and_earlier_rolls_stand(table):
    table.do("create Pip --race human --scores 10,10,13,10,10,10 --dice 2")
    table.do("level-up pip --dice 7,3", "level-up pip --dice 1,4")
    assert [part["amount"] for part in table.json("why pip hp")["parts"]] == [9, 8, 2]
    assert [part["amount"] for part in table.json("why pip mp")["parts"]] == [2, 3, 4]


def test_a_level_gives_at_least_1_hp(table):
    table.do("create Pip --race human --scores con=3", "level-up pip --dice 1")
    assert table.pool("pip") == (5 + 1, 5 + 1)


def test_a_level_keeps_the_wounds_already_taken(table):
    table.do(f"create Pip {PLAIN}", "damage pip 3", "level-up pip --dice 5")
    assert table.pool("pip") == (10, 13)


def test_the_fighting_table_level_by_level(table):
    table.do(f"create Pip {PLAIN} --track fighting")
    bonuses = [0, 1, 2, 3, 4, 4, 5, 6, 7, 8, 8, 9, 10, 11, 12]
    for level, bonus in enumerate(bonuses, 1):
        if level > 1:
            table.do("level-up pip --track fighting")
        sheet = table.json("show pip")
        assert (sheet["values"]["fighting"], sheet["values"]["fighting_bonus"]) == (level, bonus)
        assert bool(sheet["pending"]) == (level in (1, 6, 11))
        if sheet["pending"]:
            table.do(f"choose pip --technique 'Style {level}'")
    assert table.json("why pip sword")["total"] == 1 + 12
    assert "Fighting stops at 15" in table.refused("level-up pip --track fighting")


def test_level_is_the_sum_of_the_tracks_and_fighting_counts_its_own_levels(table):
    table.do("create Pip --track magic", "level-up pip --track specialism")
    table.do("level-up pip --track fighting --specialize bow", "level-up pip --track fighting")
    values = table.values("pip")
    keys = ("level", "fighting", "magic", "specialism", "fighting_bonus", "skill_points")
    assert [values[key] for key in keys] == [4, 2, 1, 1, 1, 2]


@pytest.mark.parametrize(
    "technique",
    [
        "Dual Wielding",
        "Improvised Weaponry",
        "Pressure Points",
        "Close Combat",
        "Shield Specialization",
        "Drunken Heron",
    ],
)
def test_a_technique_is_recorded_and_changes_no_number(table, technique):
    table.do(f"create Pip {PLAIN} --technique '{technique}' --dice 1")
    table.do(f"create Bo {PLAIN} --dice 1")
    assert technique.lower() in table.do("show pip").lower()
    assert table.values("pip") == table.values("bo")
    assert table.json("why pip sword")["total"] == 1


def test_a_house_rule_can_give_a_technique_a_bonus(table):
    table.write("house-rules.toml", "[techniques]\ndual-wielding = { to_hit = 2 }\n")
    table.do(f"create Pip {PLAIN} --technique dual")
    why = table.json("why pip sword")
    assert (why["total"], why["parts"][-1]["origin"]) == (3, "house")


@pytest.mark.parametrize(
    ("typed", "weapon"),
    [("bow", "longbow"), ("spear", "spear"), ("ax", "hand-axe"), ("Axes", "great-axe")],
)
def test_a_specialization_adds_1_to_hit_with_that_type_alone(table, typed, weapon):
    table.do(f"create Pip {PLAIN} --specialize {typed}", f"gear add pip {weapon}")
    assert table.json(f"why pip {weapon}")["total"] == 2
    table.do("gear add pip sword")
    assert table.json("why pip sword")["total"] == 1


def test_any_weapon_type_may_be_chosen_but_a_slip_is_caught(table):
    assert "Type sword" in table.refused("create Pip --specialize swrod")
    table.do(f"create Pip {PLAIN} --specialize whip", "gear add pip whip --damage 1d3")
    assert table.json("why pip whip")["total"] == 2


def test_each_specialism_level_gives_two_skill_points(table):
    table.do("create Pip --track specialism --skills climb,stealth")
    told = table.do("level-up pip --track specialism --skills cli,cli")
    values = table.values("pip")
    assert [values[key] for key in ("skill_points", "climb", "stealth", "tinker")] == [4, 4, 2, 1]
    assert "Specialism 2, Climb 4-in-6" in told
    assert "2 skill points" in table.refused("level-up pip --track spec --skills cli,cli,tin")


def test_the_ten_skills_start_at_1_in_6_and_stop_at_6(table):
    table.as_edition_1()
    table.do("create Pip --track specialism", *["level-up pip --track specialism"] * 2)
    skills = ["architecture", "bushcraft", "climb", "languages", "open_doors", "search"]
    skills += ["sleight_of_hand", "sneak_attack", "stealth", "tinker"]
    assert [table.values("pip")[skill] for skill in skills] == [1] * 10
    table.do(f"choose pip --skills {'climb,' * 5}")
    assert "can't pass 6-in-6" in table.refused("choose pip --skills climb")


def test_choices_not_made_stay_pending_until_chosen(table):
    table.do("create Pip --track magic", "level-up pip")
    assert table.json("show pip")["pending"] == ["a track for level 2"]
    table.do("choose pip --track specialism --skills climb")
    assert table.json("show pip")["pending"] == ["1 skill point"]
    table.do("choose pip --skills search")
    assert "nothing to choose" in table.refused("choose pip")


def test_saves_improve_by_2_at_4_7_10_and_13_down_to_2(table):
    table.as_edition_1()
    table.do("create Pip --race dwarf --track magic")
    found = {}
    for level in range(2, 17):
        table.do("level-up pip --track magic")
        values = table.values("pip")
        found[level] = (values["save_breath"], values["save_poison"])
    assert [found[level] for level in (3, 4, 6, 7, 9, 10, 12, 13, 16)] == [
        *[(13, 8), (11, 6), (11, 6), (9, 4), (9, 4)],
        *[(7, 2), (7, 2), (5, 2), (5, 2)],
    ]


def test_xp_doubles_to_the_ninth_level_and_then_grows_evenly(table):
    table.do("create Pip --race human")
    needed = []
    for _ in range(10):
        needed.append(table.values("pip")["next_level_xp"] // 1000)
        table.do("level-up pip")
    assert needed == [2, 4, 8, 16, 32, 64, 128, 256, 384, 512]


def test_the_dead_gain_no_level(table):
    table.do("create Pip", "damage pip 99")
    assert "dead" in table.refused("level-up pip")
