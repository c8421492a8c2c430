import pytest

from gmscreen.systems.itdatd.tables import ATTRIBUTES

# Each stage: its age, a choice, and where it leaves B H A Pc L R S Ps, from 12 in each.
LIVES = {
    "human": [
        (15, "--young savvy,agility", "12 12 11 12 12 12 13 12"),
        (25, "--prime brawn,logic,presence", "13 12 11 12 13 12 13 11"),
        (40, "--mature brawn,precision", "12 12 11 11 14 13 14 12"),
        (55, "--aging heartiness,agility", "12 11 10 11 15 14 15 13"),
        (70, "", "11 10 9 10 16 15 16 14"),
    ],
    "elf": [
        (30, "--young precision,reason", "12 12 12 13 12 11 12 12"),
        (120, "--prime agility,presence", "12 12 13 13 12 11 12 13"),
        (300, "", "11 11 13 13 13 12 12 14"),
        (400, "", "9 9 13 13 14 13 13 15"),
        (500, "", "7 7 13 13 14 14 14 16"),
    ],
    "dwarf": [
        (20, "--young precision", "12 12 12 13 12 12 12 11"),
        (50, "--prime heartiness,reason", "12 13 12 13 12 13 12 11"),
        (120, "", "12 14 11 14 12 13 12 12"),
        (170, "", "11 14 9 14 13 14 13 13"),
        (200, "", "10 13 7 14 13 15 14 14"),
    ],
    "halfling": [
        (15, "--young savvy,logic", "12 12 12 12 11 12 13 12"),
        (30, "--prime agility,reason", "12 12 13 12 11 13 13 12"),
        (60, "", "11 11 14 13 11 14 14 12"),
        (80, "", "10 10 13 12 11 15 15 13"),
        (100, "", "8 8 11 10 11 16 16 14"),
    ],
}


@pytest.mark.parametrize("race", LIVES)
def test_each_stage_comes_at_its_age_with_its_changes(table, race):
    table.recruit(options=f"--race {race} --age 1")
    for age, choice, after in LIVES[race]:
        table.do(f"set pip age={age - 1}")
        assert not [owed for owed in table.pending() if "stage" in owed]
        table.do(f"set pip age={age}", f"choose pip {choice}")
        assert table.scores() == [int(score) for score in after.split()]


@pytest.mark.parametrize("race", LIVES)
def test_an_elderly_recruit_has_lived_every_stage(table, race):
    choices = " ".join(choice for _, choice, _ in LIVES[race])
    age, _, after = LIVES[race][-1]
    table.recruit(options=f"--race {race} --age {age} {choices}")
    assert table.scores() == [int(score) for score in after.split()]


@pytest.mark.parametrize(
    ("race", "stage", "choice", "allowed"),
    [
        ("elf", "young", "{},brawn", "agility precision logic"),
        ("elf", "young", "logic,{}", "brawn heartiness reason"),
        ("elf", "prime", "logic,{}", "agility precision presence"),
        ("dwarf", "young", "{}", "brawn precision"),
        ("dwarf", "prime", "brawn,{}", "heartiness precision reason"),
        ("halfling", "young", "{},brawn", "agility precision savvy"),
        ("halfling", "young", "savvy,{}", "brawn logic"),
        ("halfling", "prime", "savvy,{}", "agility precision reason"),
        ("human", "prime", "brawn,logic,{}", "heartiness agility precision reason savvy presence"),
        ("human", "mature", "brawn,{}", "heartiness agility precision"),
        ("human", "aging", "brawn,{}", "heartiness agility precision"),
    ],
)
def test_a_choice_is_among_the_stages_own_attributes(table, race, stage, choice, allowed):
    table.recruit(options=f"--race {race} --age 130")
    taken = [
        each
        for each in ATTRIBUTES
        if table.run(f"choose pip --{stage} {choice.format(each)} --dry-run").status == 0
    ]
    assert taken == allowed.split()


def test_by_default_an_optional_stage_is_declined_and_a_mandatory_one_takes_the_best(table):
    table.recruit(options="--race elf --age 120", agility=19, logic=15, presence=14)
    assert table.scores() == [12, 12, 19, 12, 16, 12, 12, 15]


def test_a_default_can_be_chosen_once_and_is_then_settled(table):
    table.recruit(options="--race elf --age 120")
    table.do("choose pip --prime logic,presence")
    assert table.moved() == {"logic": 1, "presence": 1}
    assert "settled" in table.refused("choose pip --prime agility,precision")
    table.do("choose pip --young none")
    assert "nothing to choose" in table.refused("choose pip")


def test_a_late_choice_still_applies_in_order_from_young(table):
    table.recruit(options="--race elf --age 120 --prime logic,agility", logic=18)
    assert "Logic +1 skipped" in table.do("choose pip --young logic,brawn")
    assert table.moved() == {"brawn": -1, "agility": 1, "logic": 7}


def test_signs_may_say_which_way_each_goes(table):
    table.recruit(options="--young -brawn,+logic")
    assert table.moved() == {"brawn": -1, "logic": 1}


def test_an_optional_step_past_19_is_refused(table):
    table.recruit(brawn=19)
    assert "Brawn 19 above 19" in table.refused("choose pip --young brawn,logic")


def test_a_mandatory_step_past_a_limit_is_skipped_whole(table):
    # Brawn 8 falls to 7 at 300, and the -2 at 400 would leave 5.
    table.recruit(options="--race elf --age 400 --prime agility,precision", brawn=8, reason=19)
    assert table.scores() == [7, 9, 13, 13, 14, 19, 13, 14]


def test_a_score_already_under_6_may_rise(table):
    table.recruit(options="--young brawn,logic", brawn=4)
    assert table.values("pip")["brawn"] == 5


def test_a_mandatory_stage_cannot_be_declined(table):
    assert "can't be declined" in table.refused("create Pip --race elf --age 120 --prime none")


def test_a_choice_for_a_stage_not_reached_is_refused_unless_the_age_was_rolled(table):
    assert "begins at 25" in table.refused("create Pip --age 20 --prime brawn,logic,savvy")
    table.do(f"create Pip --scores {'12,' * 8} --prime brawn,logic,savvy --dice 1,1")
    assert table.moved() == {}


def test_a_birthday_comes_a_year_after_joining(table):
    table.do("wait 100d")
    table.recruit()
    table.do("wait 364d")
    assert table.values("pip")["age"] == 20
    assert "Pip is now 21" in table.do("wait 1d")
    table.do("undo")
    assert table.values("pip")["age"] == 20


def test_after_a_year_on_the_road_ageing_passes_the_limits(table):
    table.recruit(options="--race elf --age 299 --prime agility,precision", logic=19, heartiness=6)
    table.do("wait 365d")
    assert table.scores() == [11, 5, 13, 13, 20, 13, 12, 13]
    assert table.pool("pip") == (2, 2)


def test_sudden_age_within_the_first_year_keeps_the_limits(table):
    table.recruit(options="--race elf --age 299 --prime agility,precision", logic=19, heartiness=6)
    table.do("set pip age=300", "choose pip")
    assert table.scores() == [11, 6, 13, 13, 19, 13, 12, 13]


def test_a_natural_stage_with_a_choice_waits_and_holds_back_the_later_ones(table):
    table.recruit(options="--race halfling --age 29", agility=19)
    table.do(f"wait {31 * 365}d")
    assert table.pending() == ["the prime stage", "the mature stage"]
    assert "settled" in table.refused("choose pip --young agility,brawn")
    table.do("choose pip --prime agility,savvy")
    assert table.scores() == [11, 11, 21, 13, 12, 13, 14, 12]
    assert table.pending() == []


def test_the_dead_do_not_age_and_the_retired_catch_up(table):
    table.recruit()
    table.recruit("Bo")
    table.do("damage pip 99", "retire bo", "wait 800d", "recall bo", "wait 1d")
    assert (table.values("pip")["age"], table.values("bo")["age"]) == (20, 22)


def test_the_year_is_the_calendars(sample):
    sample.do("wait 364d")
    assert sample.pending("maud") == ["the mature stage"]
