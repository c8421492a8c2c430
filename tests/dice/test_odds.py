"""Exact odds, against icepool."""

import json
import operator
from fractions import Fraction

import icepool
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from gmscreen.dice.odds import average, extremes, is_quick, ways_to_roll
from gmscreen.errors import Refusal
from support.table import gmscreen

SIGNS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}


def chances(ways):
    out_of = sum(ways.values())
    return {total: Fraction(count, out_of) for total, count in ways.items()}


@st.composite
def handfuls(draw):
    count, sides = draw(st.integers(1, 5)), draw(st.sampled_from([2, 3, 4, 6, 10]))
    text, die = f"{count}d{sides}", icepool.d(sides)
    if count * sides <= 12 and draw(st.booleans()):
        text, die = text + "!", die.explode(depth=10)
    rule, some = draw(st.sampled_from(["", "kh", "kl", "dh", "dl"])), draw(st.integers(0, count))
    if not rule:
        return text, count @ die
    kept = some if rule[0] == "k" else count - some
    pool = die.pool(count)
    best = pool.highest(kept) if rule in ("kh", "dl") else pool.lowest(kept)
    return f"{text}{rule}{some}", best.sum() if kept else icepool.Die([0])


@st.composite
def sums(draw, parts):
    (left, one), (right, other) = draw(parts), draw(parts)
    sign = draw(st.sampled_from([*SIGNS, "abs"]))
    if sign == "abs":
        return f"abs({left}-{right})", abs(one - other)
    assume(len(one) * len(other) < 5000 and (sign != "/" or 0 not in other))
    return f"({left}{sign}{right})", SIGNS[sign](one, other)


numbers = st.integers(-5, 12).map(lambda number: (str(number), icepool.Die([number])))


@settings(max_examples=250)
@given(st.recursive(handfuls() | numbers, sums, max_leaves=4))
def test_the_odds_of_any_dice_are_icepools(case):
    text, die = case
    assert chances(ways_to_roll(text)) == chances(dict(die.items()))


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("9d6kh7", lambda: icepool.d6.highest(9, 7)),
        ("20d10kl5", lambda: icepool.d10.lowest(20, 5)),
        ("3d6!kh2", lambda: icepool.d6.explode(depth=10).highest(3, 2)),
        ("100d6", lambda: 100 @ icepool.d6),
        ("d%*d%/7", lambda: icepool.d100 * icepool.d100 // 7),
        ("1d20/(1d2*4-6)", lambda: icepool.d20 // (icepool.d2 * 4 - 6)),
        ("1000000000000/1000000*1d6", lambda: icepool.d6 * 1_000_000),
    ],
)
def test_large_and_awkward_dice_agree_with_icepool(text, die):
    assert chances(ways_to_roll(text)) == chances(dict(die().items()))


D66 = 10 * icepool.d6 + icepool.d6
FUDGE = icepool.Die([-1, 0, 1])


# A success on 8 or more, and a 10 is thrown anew.
TEN_AGAIN = icepool.Die([0] * 7 + [1, 1, 1 + icepool.Again], again_depth=10, again_end=0)


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("d66", lambda: D66),
        ("3d66kh2", lambda: D66.highest(3, 2)),
        ("d666", lambda: 10 * D66 + icepool.d6),
        ("d33!", lambda: (10 * icepool.d3 + icepool.d3).explode(depth=10)),
        ("d066", lambda: icepool.d(66)),
        ("4dF", lambda: 4 @ FUDGE),
        ("5dFkl3", lambda: FUDGE.lowest(5, 3)),
        ("4dFro-1", lambda: 4 @ FUDGE.reroll([-1], depth=1)),
        ("4d6r1", lambda: 4 @ icepool.d6.reroll([1], depth="inf")),
        ("4d6r1r2kh3", lambda: icepool.d6.reroll([1, 2], depth="inf").highest(4, 3)),
        ("2d6ro<=2", lambda: 2 @ icepool.d6.reroll([1, 2], depth=1)),
        ("2d4ro1!", lambda: 2 @ icepool.d4.reroll([1], depth=1).explode(depth=10)),
        ("2d4r4!", lambda: 2 @ icepool.d3),
        ("5d10>=7", lambda: 5 @ icepool.d10.map(lambda face: int(face >= 7))),
        ("6d6<3", lambda: 6 @ icepool.d6.map(lambda face: int(face < 3))),
        ("5d10>=7f1", lambda: 5 @ icepool.d10.map(lambda face: (face >= 7) - (face == 1))),
        ("5d6kh3=4", lambda: icepool.d6.pool(5).highest(3).keep_outcomes([4]).size()),
        ("3d10>=8!", lambda: 3 @ TEN_AGAIN),
    ],
)
def test_the_dice_of_other_games_agree_with_icepool(text, die):
    assert chances(ways_to_roll(text)) == chances(dict(die().items()))


def test_a_d66_is_charted_as_even(odds):
    assert {row.split()[1] for row in odds("d66").out.splitlines()[2:]} == {"8.3%"}


def test_the_average_rounds_down_and_the_extremes_are_reachable():
    assert (average("1d8"), average(5), extremes("abs(1d4-1d4)")) == (4, 5, (0, 3))


@pytest.mark.parametrize(
    "text",
    [
        "1000d1000000",
        "1d1000000",
        "1d20001",
        "1000d6!kh1",
        "1000d19000kh1",
        "1000d1kh500",
        "100d100kh50",
        "50d20!",
        "d888888",
        "9d6666",
        "d1000000>=7",
        "1000d10>=7!",
        "d%*d%*d%*d%",
    ],
)
def test_costly_dice_are_refused_before_any_is_worked_out(text, monkeypatch):
    monkeypatch.setattr("gmscreen.dice.odds._ways", lambda node: pytest.fail("It set to work."))
    assert not is_quick(text)
    with pytest.raises(Refusal, match="too many outcomes"):
        ways_to_roll(text)


@pytest.fixture
def odds(tmp_path):
    return lambda *words: gmscreen("-C", tmp_path, "odds", *words)


def test_json_has_the_mean_and_each_total_as_a_fraction(odds):
    told = json.loads(odds("2d6", "--json").out)
    assert told["mean"] == 7.0
    assert list(told["distribution"].items())[:2] == [("2", "1/36"), ("3", "1/18")]


def test_dice_that_might_divide_by_zero_have_no_odds(odds):
    ran = odds("6/(1d2-1)")
    assert (ran.status, "divide by zero" in ran.err) == (1, True)


def test_the_chart_gives_each_chance_and_the_chance_of_that_or_more(odds):
    headline, _, *rows = odds("2d3").out.splitlines()
    assert headline == "2d3: 2 to 6, mean 4.0"
    assert [row.split()[:3] for row in rows] == [
        ["2", "11.1%", "100%"],
        ["3", "22.2%", "88.9%"],
        ["4", "33.3%", "66.7%"],
        ["5", "22.2%", "33.3%"],
        ["6", "11.1%", "11.1%"],
    ]
    assert rows[2].count("█") == pytest.approx(3 * rows[0].count("█"), abs=2)


@pytest.mark.parametrize(
    "text",
    [
        "7",
        "d20",
        "d%",
        "2d6!",
        "100d6",
        "3d6x10",
        "d20*d20",
        "1d20000",
        "100d20kh1",
        "1d6*100000000000-1d20*40000000000",
        "+".join(["1d2"] * 50),
    ],
)
def test_a_chart_fits_the_screen_and_loses_no_chance(odds, text):
    lines = odds(text).out.splitlines()
    assert 3 <= len(lines) <= 18
    assert max(map(len, lines)) <= 76
    shown = [float(line.split()[1].strip("<>%")) for line in lines[2:]]
    assert sum(shown) == pytest.approx(100, abs=1)


def test_totals_too_many_for_a_row_each_are_banded_evenly(odds):
    rows = [row.split()[:2] for row in odds("d20").out.splitlines()[2:]]
    assert rows == [[f"{low}..{low + 1}", "10.0%"] for low in range(1, 21, 2)]
