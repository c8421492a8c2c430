"""Festivals, leap days and moons, and waiting by the calendar."""

import calendar as gregorian
import datetime
import random
from itertools import count, islice

import pytest

from gmscreen.campaign import OpenCampaign
from gmscreen.model import calendar as dates
from gmscreen.model.moons import PHASES, next_phase, phase_on
from gmscreen.model.named_times import next_moment
from gmscreen.model.settings import Calendar, Leap, Moon
from gmscreen.model.time import DAY, HOUR, Moment
from gmscreen.reports.players import players_view
from gmscreen.reports.styled.calendar import month_grid

MONTHS = list(gregorian.month_name)[1:]
EARTH = Calendar(
    weekdays=list(gregorian.day_name),
    months=dict(zip(MONTHS, gregorian.mdays[1:], strict=True)),
    leap=Leap("February", 4, 100, 400),
)
VALE = """
[calendar]
year = 411
weekdays = ["Ash", "Birch", "Cedar", "Elm", "Fir", "Hazel", "Oak", "Yew"]
months = { Frost = 10, Midwinter = 1, Thaw = 9, Sun = 12 }
outside_week = ["midwinter"]
leap = { month = "Thaw", every = 4, except_every = 100, but_every = 400 }
moons = { Pale = { cycle = 29.5, new_on = "day 3" }, Red = { cycle = 8 } }
"""


@pytest.fixture
def vale(table):
    """It is 08:00 on Ash 1 Frost 411, in a year of 32 days."""
    table.write("campaign.toml", f'system = "tiat"\n{VALE}')
    return table


def test_the_gregorian_calendar_agrees_with_pythons():
    for day in [1, 693_655, 730_179, *random.Random(1).sample(range(1, 3_600_000), 400)]:
        real = datetime.date.fromordinal(day)
        date = dates.Date(real.day, MONTHS[real.month - 1], real.year)
        assert (dates.date_on(EARTH, day), dates.day_of(EARTH, date)) == (date, day)
        assert dates.weekday_on(EARTH, day) == EARTH.weekdays[real.weekday()]
        year, month = divmod(real.year * 12 + real.month - 1 + day % 50, 12)
        last = gregorian.monthrange(year, month + 1)[1]
        later = datetime.date(year, month + 1, min(real.day, last))
        assert dates.months_later(EARTH, day, day % 50) == later.toordinal()


def test_the_clocks_last_day_has_its_date():
    # The calendar and its week both repeat after 400 years of 146,097 days.
    cycles, day = divmod(99_999_999, 146_097)
    real = datetime.date.fromordinal(day)
    expected = f"{real:%A} {real.day} {real:%B} {real.year + 400 * cycles}"
    assert dates.date_of(EARTH, Moment(99_999_998 * DAY)) == expected


@pytest.mark.parametrize("leaping", ["B", "Feast", "Rare"])
def test_dates_and_weekdays_are_those_of_counting_day_by_day(leaping):
    months, week = {"A": 4, "Feast": 2, "Rare": 0, "B": 5}, ["x", "y", "z", "w"]
    own = Calendar(-7, 5, week, months, "y", False, ["Feast"], Leap(leaping, 2, 6, 12, days=3))

    def each_day():
        for year in count(-7):
            leaps = year % 2 == 0 and (year % 6 != 0 or year % 12 == 0)
            for month, length in months.items():
                for day in range(length + 3 * (leaps and month == leaping)):
                    yield day + 1, month, year

    place = count(1)
    for day, date in enumerate(islice(each_day(), 4, 400), 1):
        weekday = "" if date[1] == "Feast" else week[next(place) % 4]
        assert (dates.date_on(own, day), dates.weekday_on(own, day)) == (date, weekday)


def test_the_weekday_skips_a_festival_and_leap_days_and_moons_hold_in_any_year(vale):
    def after(duration):
        facts = vale.json(f"wait {duration}")
        return facts["date"], *facts["moons"].values()

    assert after("2d") == ("Cedar 3 Frost 411", "new", "first quarter")
    assert after("7d")[0] == "Birch 10 Frost 411"
    assert after("1d")[0] == "1 Midwinter 411"
    assert after("1d")[0] == "Cedar 1 Thaw 411"
    assert after("5d") == ("Yew 6 Thaw 411", "full", "new")  # Day 3 and 14.75 is in day 17.
    assert after("--until '10 Thaw'")[0] == "Cedar 10 Thaw 412"
    assert "9 days" in vale.refused("wait --until '10 Thaw 500'")
    # 389 years and 94 leap days after 10 Thaw's place in 411, which is day 21: day 12,563.
    # Without 390 festivals that is the 12,173rd weekday. Pale is 22.5 days old, and Red 2.
    assert after("--until '10 Thaw 800'") == ("Fir 10 Thaw 800", "waning crescent", "first quarter")
    assert vale.json("clock")["day"] == 12_563


def test_a_week_is_said_to_be_seven_days_and_until_takes_a_weekday(vale):
    said = vale.do("wait '1 week'")
    assert "`w` is 7 days" in said and "week is 8" in said and "--until" in said
    assert vale.elapsed() == 7 * DAY
    assert vale.json("wait --until cedar")["date"] == "Cedar 1 Thaw 411"


@pytest.mark.parametrize(
    ("typed", "day", "time"),
    [
        ("--until dawn", 2, "06:00"),
        ("--until Dusk", 1, "18:00"),
        ("until 8:00", 2, "08:00"),
        ("--until 2:30pm", 1, "14:30"),
        ("--until ash", 9, "00:00"),
        ("--until ash at dusk", 1, "18:00"),
        ("--until 'day 5, 14:20'", 5, "14:20"),
        ("--until 3rd of Thaw", 14, "00:00"),
        ("--until 'Cedar 1 Thaw 411'", 12, "00:00"),
        ("--until midwinter", 11, "00:00"),
        ("--until full moon", 5, "00:00"),
        ("--until 'dusk of Pale full'", 17, "18:00"),
        ("1mo", 12, "08:00"),
        ("'2 months 1h'", 21, "09:00"),
        ("2y", 66, "08:00"),
        ("'1d4 months' --dice 3", 33, "08:00"),
    ],
)
def test_wait_goes_by_the_calendar(vale, typed, day, time):
    facts = vale.json(f"wait {typed}")
    assert (facts["day"], facts["time"]) == (day, time)


def test_a_wait_that_cannot_be_told_changes_nothing(vale):
    for typed in ("25:00", "'1 Frost 410'", "'40 Sun'", "'Green full'", "never", "'1 Sun 999999'"):
        vale.refused(f"wait --until {typed}")
    vale.refused("wait 999999999999y")
    vale.refused("wait 1d --until dawn", 2)
    vale.refused("wait", 2)


def test_without_months_a_month_is_thirty_days(table):
    assert table.json("wait 1y1mo")["day"] == 1 + 365 + 30


@pytest.mark.parametrize("cycle", [8, 11.3, 29.530588853])
def test_the_next_phase_is_the_first_day_that_shows_it(cycle):
    moon = Moon(cycle, Moment(2 * DAY + 5 * HOUR))
    for today in (1, 2, 3, 4, 90_000_000):
        for phase in PHASES:
            begins = (d for d in count(today + 1) if phase_on(moon, d - 1) != phase_on(moon, d))
            first = next(day for day in begins if phase_on(moon, day) == phase)
            assert next_phase(moon, phase, today) == first


def test_a_leap_day_is_found_past_a_century_that_has_none():
    now = Moment(datetime.date(1896, 3, 1).toordinal() * DAY)
    assert next_moment(EARTH, "Feb 29", now).day == datetime.date(1904, 2, 29).toordinal()


def test_the_grid_and_the_players_see_the_moons(vale):
    vale.do("wait --until thaw")
    scene = OpenCampaign(vale.root).scene()
    rows = ["".join(text for text, _ in line).rstrip() for line in month_grid(scene)]
    assert rows[1:] == ["       1  2○ 3  4  5  6○", " 7  8  9"]
    assert players_view(scene).moons == {"Pale": "waxing gibbous", "Red": "waxing gibbous"}


def test_validate_names_each_key_at_fault_and_dates_go_on(vale):
    assert vale.json("validate")["problems"] == []
    vale.edit("campaign.toml", '"midwinter"', '"Midsummer"')
    vale.edit("campaign.toml", 'month = "Thaw"', 'month = "Thor"')
    assert [each["line"] for each in vale.json("validate")["problems"]] == [7, 8]
    assert vale.json("wait 10d")["date"] == "Cedar 1 Midwinter 411"
    vale.edit("campaign.toml", "cycle = 8", "cycle = 0")
    assert vale.run("validate").status == 1


def test_the_keys_can_be_set_without_an_editor(table):
    table.do("setting calendar.months Dry=3,Wet=2", "setting calendar.months Wet=2,Dry=3")
    table.do("setting calendar.weekdays A,B", "setting calendar.outside_week wet")
    table.do("setting calendar.leap month=wet,every=1", "setting calendar.moons Pale=8@3")
    facts = table.json("wait 2d")
    assert (facts["date"], facts["moons"]) == ("3 Wet 1", {"Pale": "new"})
    assert table.json("setting")["settings"]["calendar.leap"] == {"month": "Wet", "every": 1}
    table.refused("setting calendar.leap month=wet,every=0")
    table.do("setting calendar.leap none")
    assert table.json("clock")["date"] == "A 1 Dry 1"
