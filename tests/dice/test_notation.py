"""Dice as GMs type them, rolled with faces that the table calls out."""

import json
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmscreen.dice.odds import is_quick, ways_to_roll
from gmscreen.dice.rolling import Dice
from gmscreen.errors import Refusal
from gmscreen.language.shorthand import amount_and_names
from support.table import gmscreen


def total(dice, *faces):
    roll = Dice(faces).roll(dice)
    assert roll.faces == faces
    return roll.total


@pytest.mark.parametrize(
    "dice",
    [
        "3d6x10",
        "3d6*10",
        "3d6 × 10",
        "3D6 X 10",
        " 3 d 6 * 10 ",
        "10·3d6",
        "３ｄ６＊１０",
        "3d6\u00a0×\u200910",
        "\ufeff3d\u200b6✕10",
        "(3d6)*1,000÷100",
    ],
)
def test_every_spelling_of_times_ten_reads_alike(dice):
    assert total(dice, 1, 2, 4) == 70


@pytest.mark.parametrize(
    ("dice", "faces", "expected"),
    [
        ("2D6", (3, 4), 7),
        ("d20", (20,), 20),
        ("1d6+1d4", (6, 1), 7),
        ("d%", (100,), 100),
        ("2d%", (1, 99), 100),
        ("1d6−1", (1,), 0),
        ("1d6 – 3", (1,), -2),
        ("-1d4+10", (3,), 7),
        ("4d6kh3", (1, 5, 3, 6), 14),
        ("4d6k3", (1, 5, 3, 6), 14),
        ("4D6 KH 3", (1, 5, 3, 6), 14),
        ("4d6dl1", (1, 5, 3, 6), 14),
        ("4d6dl", (1, 5, 3, 6), 14),
        ("4d6dh1", (1, 5, 3, 6), 9),
        ("2d20kl", (17, 4), 4),
        ("2d20kh", (17, 4), 17),
        ("2d6!", (6, 6, 1, 2), 15),
        ("2d6!kh1", (5, 6, 1), 7),
        ("2d6kh1!", (5, 6, 1), 7),
        ("1d6/2", (5,), 2),
        ("(1d6-6)/2", (1,), -3),
        ("1+1d6*2", (3,), 7),
        ("(1+1d6)*2", (3,), 8),
        ("10-1d4-1d4", (1, 2), 7),
        ("abs(1d4-1d4)", (1, 4), 3),
        ("ABS (1d4 - 1d4)", (4, 1), 3),
        ("|1d4-1d4|", (2, 4), 2),
        ("0d6+5", (), 5),
        ("2d6!!", (6, 1, 2), 9),
        ("d66", (3, 5), 35),
        ("d66", (35,), 35),
        ("2D66+1", (1, 2, 61), 74),
        ("d666", (6, 1, 4), 614),
        ("d88", (8, 7), 87),
        ("2d44kl", (4, 1, 1, 4), 14),
        ("d066", (17,), 17),
        ("d660", (17,), 17),
        ("4d6r1", (1, 1, 4, 2, 3, 6), 15),
        ("4d6r1kh3", (1, 4, 2, 3, 6), 13),
        ("2d6ro<=2", (2, 1, 5), 6),
        ("1d6r<3", (2, 3), 3),
        ("5d10>=7", (7, 6, 10, 1, 8), 3),
        ("5d10 ≥ 7", (7, 6, 10, 1, 8), 3),
        ("5d10>7", (7, 6, 10, 1, 8), 2),
        ("5d10>=7f1", (7, 6, 10, 1, 8), 2),
        ("2d10>=8!", (10, 9, 3), 2),
        ("4dF+2", (1, -1, 0, -1), 1),
    ],
)
def test_dice_come_to_what_the_faces_say(dice, faces, expected):
    assert total(dice, *faces) == expected


def test_a_die_explodes_ten_times_at_most():
    assert Dice([6] * 20).roll("1d6!").total == 66


@pytest.mark.parametrize(
    ("dice", "cause"),
    [
        ("", "missing"),
        ("2d", "not dice"),
        ("fire", "not dice"),
        ("1.5", "not dice"),
        ("2d6!>5", "two things"),
        ("1d20+5>=15", "must follow its dice"),
        ("2d6>=7", "counts each die"),
        ("d66=17", "no face of a d66"),
        ("4d6r7", "no face of a d6"),
        ("4d6r<=6", "for ever"),
        ("d2r1r2", "for ever"),
        ("4d6r1ro2", "mixes"),
        ("d1001r1", "1,000 faces"),
        ("4dF!", "don't explode"),
        ("4d6kh3kl1", "second rule"),
        ("4d6kh3>=5!", "at once"),
        ("1d6+", "missing"),
        ("2d6 3", "a sign is missing"),
        ("(1d6", "closing )"),
        ("1d6)", "unmatched"),
        ("abs 1d6", "abs needs brackets"),
        ("1d0", "1 to 1,000,000 sides"),
        ("1d1000001", "1 to 1,000,000 sides"),
        ("1d1!", "for ever"),
        ("3d6kh4", "4 dice of 3"),
        ("1d6/0", "divide by zero"),
        ("1d6×1½", "not a plain digit"),
        ("2d6¹", "not a plain digit"),
        ("1001d6", "1,000 dice"),
        ("600d6+600d6", "1,000 dice"),
        ("9" * 50 + "d6", "1,000 dice"),
        ("9" * 13, "limit for a number"),
        ("1000000*1000000*2", "more than 1,000,000,000,000"),
        ("1+" * 100 + "1", "200 characters"),
        ("(" * 21 + "1" + ")" * 21, "20 levels"),
        ("-" * 150 + "1", "20 levels"),
    ],
)
def test_bad_dice_are_refused_with_the_cause(dice, cause):
    with pytest.raises(Refusal) as refusal:
        Dice().roll(dice)
    assert cause in str(refusal.value)


def test_dice_at_each_limit_are_taken():
    assert Dice().roll("1000d1").total == 1000
    assert total("1d1000000", 1_000_000) == 1_000_000
    assert total("(" * 20 + "7" + ")" * 20) == 7
    assert total("1+" * 99 + "10") == 109


PIECES = [*"0123456789dD%!+-*x/()| ,k×−½\n\x1b٣", "kh", "kl", "dl", "abs(", "2d6", "d20", "1000"]
PIECES += ["d66", "dF", "r1", "ro", ">=", "<", "=", "f"]


@settings(max_examples=600)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_gives_a_possible_total_or_a_refusal(text):
    try:
        rolled = Dice(seed=1).roll(text).total
        possible = ways_to_roll(text) if is_quick(text) else [rolled]
    except Refusal as refusal:
        assert str(refusal).endswith(".")
    else:
        assert rolled in possible


def test_the_programs_own_dice_are_fair():
    dice = Dice(seed=1)
    seen = Counter(dice.roll("d%").total for _ in range(20_000))
    assert sorted(seen) == list(range(1, 101))
    # Chi-squared on 99 degrees of freedom passes 149 once in 1,000.
    assert sum((times - 200) ** 2 / 200 for times in seen.values()) < 149


@pytest.fixture
def roll(tmp_path):
    return lambda *words: gmscreen("-C", tmp_path, "roll", *words)


def test_roll_needs_no_campaign_and_shows_the_faces(roll):
    assert roll("2d6", "+", "1", "--dice", "3,4").out == "2d6 + 1 = 8  (3 4)\n"
    assert json.loads(roll("-1d4", "--dice", "3", "--json").out)["total"] == -3


def test_missing_faces_are_rolled_and_spare_ones_ignored(roll):
    faces = json.loads(roll("3d6", "--dice", "6", "--json").out)["faces"]
    assert (faces[0], len(faces)) == (6, 3)
    assert json.loads(roll("1d6", "--dice", "2, 99", "--json").out)["total"] == 2


@pytest.mark.parametrize(
    ("faces", "cause"),
    [("7", "no face 7"), ("0", "no face 0"), ("-1", "like 17,4"), ("two", "like 17,4")],
)
def test_a_face_that_the_die_lacks_is_refused(roll, faces, cause):
    ran = roll("1d6", f"--dice={faces}")
    assert (ran.status, ran.out) == (1, "")
    assert cause in ran.err


@pytest.mark.parametrize(
    ("dice", "faces", "expected"),
    [("d66", "3,5", 35), ("4dF", "-,-,0,+", -1), ("4dF", "-1,+1,1,1", 2), ("d1000", "000", 1000)],
)
def test_faces_are_typed_as_the_dice_show_them(roll, dice, faces, expected):
    assert json.loads(roll(dice, "--dice", faces, "--json").out)["total"] == expected


@pytest.mark.parametrize(("dice", "faces"), [("d66", "17"), ("d66", "3,7"), ("dF", "2")])
def test_a_face_that_an_unusual_die_lacks_is_refused(roll, dice, faces):
    assert f"A {dice} has no face" in roll(dice, "--dice", faces).err


@pytest.mark.parametrize("text", ["d66", "d33r<20", "2d4r1", "1d6ro1", "4dF", "3d4>=3f1", "d3r1!"])
def test_the_programs_own_rolls_follow_the_odds(text):
    dice, ways = Dice(seed=1), ways_to_roll(text)
    seen = Counter(dice.roll(text).total for _ in range(3000))
    assert seen.keys() <= ways.keys()
    for rolled, count in ways.items():
        assert seen[rolled] / 3000 == pytest.approx(count / sum(ways.values()), abs=0.025)


def test_at_a_prompt_a_word_apart_is_a_name_and_no_reroll():
    assert amount_and_names("1d6 r1") == ("1d6", "r1")
    assert amount_and_names("1d6r1 r2") == ("1d6r1", "r2")


def test_a_seed_repeats_a_roll(roll):
    assert roll("20d20", "--seed", 5).out == roll("20d20", "--seed", 5).out
    assert roll("20d20", "--seed", 5).out != roll("20d20", "--seed", 6).out


def test_a_roll_for_damage_or_healing_is_at_least_nothing(sample):
    sample.do("set pip hp=3", "damage pip 1d4-9", "heal pip 1d4-9")
    assert sample.pool("pip")[0] == 3
