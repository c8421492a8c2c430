import pytest

from gmscreen.campaign import OpenCampaign
from gmscreen.dice.odds import extremes
from gmscreen.play.verb import parameters
from gmscreen.systems.itdatd.creation import Choose, ItdatdCreate

MEASURED = "--age 20 --height 70 --weight 150"


@pytest.mark.parametrize("race", ["human", "elf", "dwarf", "halfling"])
def test_a_name_alone_makes_a_legal_character(table, race):
    for seed, calling in enumerate(["", "--class thief", "--class cleric"]):
        table.do(f"create Pip{seed} --race {race} {calling} --seed {seed}")
        assert not [owed for owed in table.pending(f"pip{seed}") if "stage" in owed]
    assert table.json("validate")["problems"] == []


def test_the_dice_go_down_the_line_then_to_age_height_weight_and_grit(table):
    scores = "6,6,6,1, 1,5,5,5, 4,1,4,4, 3,3,2,3, 2,3,4,5, 6,5,1,2, 2,2,2,4, 6,6,5,5"
    table.do(f"create Pip --dice '{scores}, 3,4, 5,7, 1,2,3,4, 6'")
    assert table.scores() == [18, 15, 12, 9, 12, 13, 8, 17]
    assert table.values("pip")["age"] == 13 + 3 + 4
    assert (table.text("height"), table.text("weight")) == ("5 ft 10 in", "155 lb")
    assert table.pool("pip", "grit") == (18, 18)  # 6+3, 4 for Heartiness, 5 for Presence
    assert 'class = "fighter"' in table.read("characters/pip.toml")


@pytest.mark.parametrize(
    ("calling", "most"), [("fighter", 11), ("cleric", 8), ("thief", 7), ("magic-user", 5)]
)
def test_grit_is_the_class_dice_and_both_contributions(table, calling, most):
    face = {"fighter": 8, "magic-user": 4}.get(calling, 6)
    table.recruit(options=f"--class {calling} {MEASURED} --dice {face}")
    assert table.pool("pip", "grit")[1] == most + 3 + 3
    assert "has no face" in table.refused(f"level-up pip --dice {face + 1}")


def test_each_ancestry_has_its_speed_and_a_dwarf_one_more_hp(table):
    found = {}
    for race in ("human", "elf", "dwarf", "halfling"):
        table.recruit(race, f"--race {race}")
        found[race] = table.values(race)["speed"], table.pool(race)[1]
    assert found == {"human": (30, 5), "elf": (25, 5), "dwarf": (20, 6), "halfling": (20, 5)}


def test_starting_ages_run_between_the_ends_of_their_dice(table):
    ancestries = OpenCampaign(table.root).scene().rules.ancestries
    spans = {
        race: [extremes(dice) for dice in ancestry.ages.values()]
        for race, ancestry in ancestries.items()
    }
    # Fighter, thief, cleric, magic-user.
    assert spans == {
        "human": [(15, 25), (15, 29), (21, 42), (24, 52)],
        "elf": [(30, 162), (30, 144), (56, 200), (57, 300)],
        "dwarf": [(26, 56), (20, 65), (45, 100)],
        "halfling": [(15, 25), (15, 26), (22, 40), (25, 40)],
    }


def test_a_dwarf_is_no_magic_user_unless_the_gm_says_so(table):
    assert "fighter, thief or cleric" in table.refused("create Pip --race dwarf --class magic-user")
    assert "overrule" in table.kinds("create Pip --race dwarf --class magic-user --force")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--scores brawn=26", "Brawn runs from 1 to 25"),
        ("--scores str=12", "no score 'str'"),
        ("--race orc", "no ancestry 'orc'"),
        ("--class bard", "no class 'bard'"),
        ("--age 0", "Give 1 or more"),
        ("--saves luck=3", "luck"),
        ("--scores brawn=3 --playable", "Every set is unplayable"),
    ],
)
def test_bad_options_are_refused(table, options, reason):
    assert reason in table.refused(f"create Pip {options}")


@pytest.mark.parametrize(
    ("scores", "unplayable"),
    [
        ("3,18,18,18,18,18,18,18", True),
        ("4,18,18,18,18,18,18,18", False),
        ("6,6,18,18,18,18,18,18", True),
        ("6,7,18,18,18,18,18,18", False),
        ("11,11,11,11,11,11,11,11", True),
        ("11,11,11,11,11,11,11,12", False),
    ],
)
def test_only_an_unplayable_character_is_offered_a_reroll(table, scores, unplayable):
    assert ("unplayable" in table.do(f"create Pip --scores {scores} --age 20")) == unplayable
    assert table.scores() == [int(score) for score in scores.split(",")]
    assert (table.run("reroll pip").status == 0) == unplayable


def test_unplayable_is_judged_before_ageing(table):
    table.do(f"create Pip --race elf --age 120 --prime logic,presence --scores {'11,' * 8}")
    assert max(table.scores()) == 12
    assert "no score above 11" in table.do("why pip unplayable")


def test_a_reroll_takes_all_eight_from_the_top_and_ages_them_again(table):
    table.recruit(options="--race dwarf --age 120", brawn=3, logic=18)
    table.do(
        "choose pip --speaks goblin",
        f"reroll pip --dice {'5,' * 32}",
        "choose pip --prime brawn,reason",
    )
    assert table.scores() == [16, 16, 14, 16, 15, 16, 15, 16]
    assert table.pool("pip") == (8, 8)
    assert table.text("speaks") == "Dwarvish"


def test_the_offer_lapses_with_play(table):
    table.recruit(brawn=3)
    table.do("level-up pip")
    assert "too late" in table.refused("reroll pip")


def test_playable_rolls_on_past_a_bad_set(table):
    table.do(f"create Pip --playable --age 20 --dice {'1,' * 32}{'4,' * 32}")
    assert table.scores() == [12] * 8


def test_a_level_adds_the_class_dice_up_to_the_ninth(table):
    table.recruit(options=f"{MEASURED} --dice 1")
    table.do("damage pip 2", "level-up pip --dice 5 --combat-bonus 2 --saves breath=13")
    assert table.pool("pip", "grit") == (16, 18)
    values = table.values("pip")
    assert (values["level"], values["combat_bonus"], values["save_breath"]) == (2, 2, 13)
    table.do(*["level-up pip --dice 1"] * 8)
    assert table.pool("pip", "grit")[1] == 18 + 7 * 4
    assert table.values("pip")["next_level_xp"] == 500_000


def test_set_gives_the_score_as_it_stands_after_ageing(table):
    table.recruit(options="--young brawn,logic")
    table.do("set pip brawn=18 heartiness=18 class=thief save_poison=9")
    assert table.parts("brawn") == [(17, "sheet"), (1, "game")]
    assert table.pool("pip") == (8, 8)
    assert table.values("pip")["save_poison"] == 9
    assert "Human thief 1" in table.do("show pip")


def form(table, verb, **draft):
    """The rows that come and go, with what each offers."""
    entered = ("combat_bonus", "saves")
    scene = OpenCampaign(table.root).scene()
    return {
        each.name: [choice.value for choice in each.about.choices(scene, draft)]
        for each in parameters(verb)
        if each.about.when and each.about.when(scene, draft) and each.name not in entered
    }


def test_the_create_form_asks_only_for_stages_that_the_age_can_reach(table):
    assert list(form(table, ItdatdCreate)) == ["young", "prime"]
    assert list(form(table, ItdatdCreate, calling="mag")) == ["young", "prime", "mature"]
    assert list(form(table, ItdatdCreate, age="20", scores="logic=18")) == ["young", "speaks"]
    assert form(table, ItdatdCreate, age="2d", scores="logic=") == {}
    elf = {"race": "elf", "age": "40"}
    assert form(table, ItdatdCreate, **elf) == {"young": ["none", "agility", "precision", "logic"]}
    assert form(table, ItdatdCreate, **elf, young="logic,") == {
        "young": ["brawn", "heartiness", "reason"]
    }


def test_the_choose_form_shows_scores_without_the_default_that_it_replaces(table):
    table.recruit(options="--race elf --age 130", agility=15)
    prime = next(each for each in parameters(Choose) if each.name == "prime")
    first, *_ = prime.about.choices(OpenCampaign(table.root).scene(), {"who": "pip"})
    assert (first.value, first.note) == ("agility", "15 +1")


def test_the_choose_form_asks_only_for_what_is_open(table):
    table.recruit(options="--race elf --age 130 --young none", logic=21)
    assert list(form(table, Choose, who="pip")) == ["prime", "speaks", "reads"]
