"""Calendars as other programs export them, and as people write them."""

import calendar as gregorian
import datetime
import json
import random

import pytest

from gmscreen.model.calendar import date_of
from gmscreen.model.moons import phase_on
from gmscreen.model.settings import Leap
from gmscreen.model.time import DAY, Moment
from gmscreen.readers import calendars

MONTHS = list(zip(list(gregorian.month_name)[1:], gregorian.mdays[1:], strict=True))
WEEK = list(gregorian.day_name)
TODAY = datetime.date(1999, 8, 9)
# The eclipse of 11 August 1999 was a new moon.
ECLIPSE = datetime.date(1999, 8, 11).toordinal() - 1

SIMPLE = {
    "currentDate": {"year": 1999, "month": 7, "day": 8},
    "leapYear": {"rule": "gregorian"},
    "months": [
        {"name": name, "numberOfDays": days, "numberOfLeapYearDays": days + (days == 28)}
        for name, days in MONTHS
    ],
    "weekdays": [{"name": name} for name in WEEK],
    "moons": [
        {
            "name": "Moon",
            "cycleLength": 29.53,
            "firstNewMoon": {"year": 1999, "month": 7, "day": 10},
        }
    ],
    "year": {"yearZero": 1970, "firstWeekday": 3},
}
SPANS = [{"name": name, "type": "month", "length": days} for name, days in MONTHS]
FANTASY = {
    "static_data": {
        "year_data": {
            "global_week": WEEK,
            "timespans": SPANS,
            "leap_days": [{"name": "Leap Day", "timespan": 1, "interval": "400,!100,4"}],
        },
        "moons": [{"name": "Moon", "cycle": 29.53, "shift": ECLIPSE % 29.53}],
    },
    "dynamic_data": {"year": 1999, "timespan": 7, "day": 9, "epoch": TODAY.toordinal() - 1},
}
TURNS = [{"interval": 400}, {"interval": 100, "exclusive": True}, {"interval": 4}]
CALENDARIUM = {
    "static": {
        "weekdays": [{"name": name} for name in WEEK],
        "months": SPANS,
        "leapDays": [{"timespan": 1, "interval": TURNS}],
        "moons": [{"name": "Moon", "cycle": 29.53, "offset": ECLIPSE % 29.53}],
    },
    "current": {"year": 1999, "month": 7, "day": 9},
}
EXPORTS = [{"calendar": SIMPLE}, {"calendars": [SIMPLE]}, FANTASY, {"calendars": [CALENDARIUM]}]
WRITTEN = """# The Fen Calendar

Each month has twenty days. Every fifth year, Mire gains a day. Today is 3 Mire 212.

## Days of the week
- Eel
- Heron
- Otter

## Months
1. Reed
2. **Lantern Night** (1 day, a festival)
3. Mire - 22 days

## Moons
| Moon | Cycle |
| --- | --- |
| Wisp | 12.5 |

## Holidays
- Eel Fair: 4 Reed
"""


def spelt(day):
    return f"{day:%A} {day.day} {day:%B} {day.year}"


@pytest.mark.parametrize("export", EXPORTS)
def test_each_export_of_the_gregorian_calendar_agrees_with_pythons(export):
    text = json.dumps(export)
    reading = calendars.read(text)
    assert calendars.recognise(text) and reading.remarks == []
    calendar = reading.found[0].thing
    for days in (0, 204, 36_728, 36_729, 2_000_000):
        assert date_of(calendar, Moment(days * DAY)) == spelt(TODAY + datetime.timedelta(days))
    assert phase_on(calendar.moons["Moon"], 3) == "new"


def test_an_import_sets_today_moves_no_clock_and_is_one_step(table):
    table.write("earth.json", json.dumps(FANTASY, indent=1))
    table.do("setting calendar.months Wet=3,May=4,January=2", "wait 40d")
    before = table.read("campaign.toml")
    assert table.json("import earth.json")["imported"] == []
    assert [each["kind"] for each in table.json("import earth.json --replace")["imported"]] == [
        "calendar"
    ]
    assert table.json("import earth.json --replace")["imported"] == []
    facts = table.json("wait 2d")
    assert (facts["day"], facts["date"]) == (43, "Wednesday 11 August 1999")
    assert facts["moons"] == {"Moon": "new"}
    assert table.json("wait 5mo")["date"] == spelt(datetime.date(2000, 1, 11))
    table.do("undo", "undo", "undo")
    assert table.read("campaign.toml") == before


def test_what_the_keys_cannot_say_is_reported_on_its_line():
    year = {
        "global_week": ["A", "B", "C"],
        "overflow": False,
        "timespans": [{"name": "Dry", "length": 4}, {"name": "dry", "length": 5}],
        "leap_days": [
            {"name": "Gap", "timespan": 0, "day": 4, "intercalary": True, "interval": "3"},
            {"timespan": 1, "interval": "7"},
        ],
    }
    moons = [{"name": "Secret", "cycle": 9, "hidden": True}]
    export = {"static_data": {"year_data": year, "moons": moons}, "events": [{}]}
    text = json.dumps(export | {"dynamic_data": {"year": 6, "timespan": 0, "day": 5}}, indent=1)
    reading = calendars.read(text)
    calendar = reading.found[0].thing
    dates = [date_of(calendar, Moment(day * DAY)) for day in (0, 1)]
    assert (dates, calendar.moons) == (["1 Gap 6", "A 1 dry 2 6"], {})
    keys = [text.split("\n")[each.line - 1].split('"')[1] for each in reading.remarks]
    assert keys == ["timespans", "leap_days", "moons", "events"]


def test_markdown_gives_its_lists_and_the_rules_in_its_sentences():
    reading = calendars.read(WRITTEN)
    calendar = reading.found[0].thing
    assert calendar.months == {"Reed": 20, "Lantern Night": 1, "Mire": 22}
    assert (calendar.leap, calendar.moons["Wisp"].cycle) == (Leap("Mire", 5), 12.5)
    assert date_of(calendar, Moment(0)) == "Heron 3 Mire 212"
    assert {each.line for each in reading.remarks} == {3, 18, 20}
    assert calendars.recognise(WRITTEN)
    assert not calendars.recognise("# Bestiary\n## Winter months\n- Wolf\n")
    unsaid = calendars.read(WRITTEN.replace("Each month has twenty days.", ""))
    assert unsaid.found == [] and unsaid.remarks[0].skipped


def test_a_leap_week_in_markdown_is_a_month_that_only_leap_years_have():
    rule = "Every 10 years a leap week (Ebb) is added after Reed."
    calendar = (
        calendars.read(WRITTEN.replace("Every fifth year, Mire gains a day.", rule)).found[0].thing
    )
    assert list(calendar.months.items())[:2] == [("Reed", 20), ("Ebb", 0)]
    assert calendar.leap == Leap("Ebb", 10, days=3)


def test_a_damaged_calendar_is_read_or_skipped_and_never_raises():
    chance = random.Random(13)
    junk = [None, 0, -1, 2, 10**9, 1e300, "", "x", "!4", [], {}, True]

    def damaged(value):
        if chance.random() < 0.015:
            return chance.choice(junk)
        if isinstance(value, dict):
            return {key: damaged(each) for key, each in value.items()}
        return [damaged(each) for each in value] if isinstance(value, list) else value

    texts = [json.dumps(damaged(export)) for export in EXPORTS * 100]
    texts += [" ".join(w for w in WRITTEN.split(" ") if chance.random() > 0.1) for _ in range(50)]
    for text in texts:
        reading = calendars.read(text)
        assert reading.found or reading.remarks or not calendars.recognise(text)
        assert all(date_of(each.thing, Moment(999 * DAY)) for each in reading.found)
