"""Every reader, given noise and damaged files. GMSCREEN_FUZZ_RUNS makes it a long, unseeded run."""

import json
import os
import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from gmscreen.actions.import_batch import ImportOptions, Source
from gmscreen.actions.importing import KINDS, PutIn, read_file
from gmscreen.actions.perform import perform
from gmscreen.campaign import OpenCampaign
from gmscreen.dice.rolling import Dice
from gmscreen.errors import Refusal
from support.table import GAMES, Table

RUNS = int(os.environ.get("GMSCREEN_FUZZ_RUNS", "0"))

HAG = """\
## Fen Hag

Armour Class: 6 [13]
Hit Dice: 3+1** (14hp)
Attacks: 2 × claw (1d4), 1 × bite (1d8 + paralysis) or breath
THAC0: 16 [+3]
Movement: 90’ (30’) / 180’ (60’) swimming
Saving Throws: D12 W13 P14 B15 S16 (3)
Morale: 8
XP: 1,250
Number Appearing: 1d6 (2d8)

- **Paralysis:** For 2d4 turns (save versus paralysis).
- **Breath:** 3d6 fire damage, 3 times per day. Save for half.
- **Regeneration:** Regains 2 hp per round. Immune to poison.

Newt: AC 12 [7], HD 1, #At 1 bite, Dam 1d4, Mv 30', Sv F1, ML 7

| Name | AC | HD | Att | ML |
|-|-|-|-|-|
| Eel | 7 [12] | 1-1 | bite 1d3 | 6 |
"""
TABLES = """\
# Sky

| d6 | Sky | Wind |
|---|---|---|
| 1-3 | Fog for 1d4 days | calm |
| 4–5 | Roll on the Omens table | gale |
| 6+ | [[Omens]] | {2d6} knots |

## Omens (2d4)

2-4. A heron
5-8. `dice: 1d6` crows
"""
BARROW = """\
---
kind: place
aliases: [The Mound]
---
# Barrow

## Wandering monsters

| d4 | Who |
| --- | --- |
| 1-3 | 1d6 wolves |
| 4 | A ghoul |

## 1. Porch

> Wet steps go down.

A door leads to area 2. Three wolves guard 1,200 sp and a garnet (50 gp). Ask [[Barrow#2|Hob]].

## 2. Sump

Exits: 1
Treasure: 2d6 x 10 gp
3 Newts: AC 12 [7], HD 1, #At 1 bite, Dam 1d4, ML 7, hp 3, 4, 5
"""
PRINTED = """\
A. UPPER WORKS
1. WINCH ROOM: A rope hangs in the shaft, and drops to room
2. Nobody has oiled the winch.
7
\fSalt Mine
2. SUMP. Black water fills half of it (see 3).
3 Newts: AC 12 [7], HD 1, #At 1 bite, Dam 1d4,
Mv 30', Sv F1, ML 7
3. CHAPEL: Picks and 30 gp lie on a shelf.
"""
PARTY = """\
Character,Played by,Race,Lvl,Exp.,Str,Dex,Con,Int,Wis,Cha,H.P.,Gold,Equipment
Hild,Ana,Dwarf,3,"4,500",16 (+2),10,13,9,9,9,12/19,35,"Sword +1, 3 torches"
Moth,,Human,2nd,2100,9,10,9,14,8,11,7,3gp 5cp,
"""
YEAR = """\
# The Fen Calendar

Each month has twenty days. Every fifth year, Mire gains a day. Today is 3 Mire 212.

## Days of the week
- Eel
- Heron

## Months
1. Reed
2. **Lantern Night** (1 day, a festival)
3. Mire - 22 days

## Moons
| Moon | Cycle |
| --- | --- |
| Wisp | 12.5 |
"""
IMP = {"name": "Imp", "ac": "7 [12]", "hd": "2", "attacks": ["2 × claw (1d3)"], "morale": 9}
ACTOR = {
    "name": "Reed Stalker",
    "type": "monster",
    "system": {
        "hp": {"hd": "3d8+1", "max": 14},
        "ac": {"value": 5},
        "aac": {"value": 14},
        "thac0": {"value": 16, "bba": 3},
        "details": {"morale": "8", "xp": "75", "biography": "<p>Tall.</p>"},
    },
    "items": [{"name": "Claw", "type": "weapon", "system": {"damage": "1d4", "bonus": 1}}],
}
HOARD = {
    "name": "Hoard",
    "formula": "1d4",
    "results": [
        {"range": [1, 3], "text": "[[1d6]] coins"},
        {"range": [4, 4], "weight": 1, "text": "@UUID[RollTable.g1]{stones}"},
    ],
}
DUNGEON = {
    "title": "Newt Hole",
    "rects": [{"x": x, "y": 0, "w": w, "h": w} for x, w in [(0, 3), (3, 1), (4, 2)]],
    "doors": [{"x": 3, "y": 0, "dir": {"x": 1, "y": 0}, "type": 6}],
    "notes": [{"text": "A gong.", "ref": "1", "pos": {"x": 1.5, "y": 1.5}}],
}
MONTHS = [{"name": name, "type": "month", "length": 20} for name in ("Reed", "Mire")]
SIMPLE_CALENDAR = {
    "currentDate": {"year": 212, "month": 1, "day": 2},
    "leapYear": {"rule": "custom", "customMod": 5},
    "months": [
        {"name": "Reed", "numberOfDays": 20, "numberOfLeapYearDays": 21},
        {"name": "Mire", "numberOfDays": 3, "intercalary": True},
    ],
    "weekdays": [{"name": "Eel"}, {"name": "Heron"}],
    "moons": [
        {"name": "Wisp", "cycleLength": 12.5, "firstNewMoon": {"year": 1, "month": 1, "day": 1}}
    ],
    "year": {"yearZero": 0, "firstWeekday": 1},
}
FANTASY_CALENDAR = {
    "static_data": {
        "year_data": {
            "global_week": ["Eel", "Heron"],
            "timespans": MONTHS,
            "leap_days": [{"name": "Leap", "timespan": 1, "interval": "400,!100,4", "offset": 0}],
        },
        "moons": [{"name": "Wisp", "cycle": 12.5, "shift": 3}],
    },
    "dynamic_data": {"year": 212, "timespan": 1, "day": 3, "epoch": 8500},
}
CALENDARIUM = {
    "static": {
        "weekdays": [{"name": "Eel"}, {"name": "Heron"}],
        "months": MONTHS,
        "leapDays": [{"timespan": 1, "interval": [{"interval": 4, "exclusive": False}]}],
        "moons": [{"name": "Wisp", "cycle": 12.5, "offset": 3}],
    },
    "current": {"year": 212, "month": 1, "day": 3},
}
# Whole files of each kind: text, or data to be written as JSON or YAML.
SOUND = {
    "monsters": [HAG, [IMP], ACTOR],
    "tables": [TABLES, 'd6,Sky\n1-3,Fog\n4-6,"Rain, cold"\n', HOARD],
    "pages": [BARROW, PRINTED, DUNGEON],
    "characters": [PARTY],
    "calendar": [
        YEAR,
        {"calendar": SIMPLE_CALENDAR},
        FANTASY_CALENDAR,
        {"calendars": [CALENDARIUM]},
    ],
}

NUMBERS = ["0", "00", "-1", "1", "²", "٣", "½", "1/0", "0.0", "1e9", "1001", "9" * 20, "9" * 5000]
NUMBERS += ["0d0", "d1", "9999d9999", "6-1", "nan"]
MARKS = [*"\n\t\0|,;:\"'([{}])<>#*-+/\\&!%=", "\n\n", "[[", "]]", "```", "---\n", "<!--", ""]
noise = st.sampled_from(NUMBERS) | st.sampled_from(MARKS) | st.text(max_size=5)
odd_values = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 2) | st.integers() | st.floats() | noise,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(noise, inner, max_size=2),
    max_leaves=3,
)


def slots(data):
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from slots(data[key])


@st.composite
def damaged(draw, sound):
    """A file with some values, words or lines changed, lost or doubled."""
    if not isinstance(sound, str):
        data = json.loads(json.dumps(sound))
        for holder, key in draw(st.lists(st.sampled_from(list(slots(data))), max_size=3)):
            holder[key] = draw(odd_values)
        sound = draw(st.sampled_from([json.dumps, json.dumps, yaml.safe_dump]))(data)
        if draw(st.integers(0, 3)):
            return sound
    pieces = re.findall(draw(st.sampled_from([r"\d+|[^\W\d]+|\W|_", r".*\n|.+"])), sound)
    numbers = [at for at, piece in enumerate(pieces) if piece.isdecimal()]
    places = st.integers(0, len(pieces) - 1) | st.sampled_from(numbers or [0])
    for at in draw(st.lists(places, min_size=1, max_size=6)):
        pieces[at] = draw(noise | st.sampled_from(pieces) | noise.map(pieces[at].__add__))
    return "".join(pieces)


def files_of(kind):
    return st.one_of(*map(damaged, SOUND[kind]), st.text(), st.lists(noise).map("".join))


@pytest.fixture(scope="module")
def campaigns(tmp_path_factory):
    """An empty one of a game, made when it is first asked for."""
    made = {}

    def of(game):
        if game not in made:
            made[game] = OpenCampaign(Table.new(tmp_path_factory.mktemp(game), game).root)
        return made[game]

    return of


def imports(campaign, text, kind):
    """Whether anything would be imported. Only a refusal may be raised on the way."""
    source = Source("any.txt", "any.txt", text)
    read_file(source)
    action = PutIn(files=[read_file(source, kind)], options=ImportOptions(10))
    try:
        perform(campaign.state, campaign.system, action, Dice(seed=0))
    except Refusal:
        return False
    return True


@pytest.mark.parametrize("kind", KINDS)
def test_the_files_are_read_before_they_are_damaged(campaigns, kind):
    for sound in SOUND[kind]:
        text = sound if isinstance(sound, str) else json.dumps(sound)
        assert imports(campaigns("tiat"), text, kind), text


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=RUNS or 12, derandomize=not RUNS)
@given(data=st.data())
def test_any_text_is_imported_or_refused(campaigns, kind, data):
    game = data.draw(st.sampled_from(GAMES)) if RUNS else "tiat"
    imports(campaigns(game), data.draw(files_of(kind)), kind)


USES = {
    "monster": ["fight add {} --start", "next", "fight end"],
    "table": ["table {}"],
    "page": ["page {}", "map {}", "go {}/1", "take", "go {}/2", "fight here"],
    "character": ["show {}", "export csv"],
    "calendar": ["wait 1y", "wait --until 'full moon'", "clock"],
}


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=RUNS // 10 or 1, derandomize=not RUNS)
@given(data=st.data())
def test_whatever_is_imported_is_valid_and_can_be_played(campaigns, kind, data):
    game = data.draw(st.sampled_from(GAMES)) if RUNS else "tiat"
    text = data.draw(st.one_of(*map(damaged, SOUND[kind])))
    with TemporaryDirectory() as folder:
        table = Table(shutil.copytree(campaigns(game).root, Path(folder, "campaign")))
        (file := Path(folder, "any.txt")).write_bytes(text.encode())
        ran = table.run(f"import {file} --as {kind} --unarmoured 10 --json")
        for each in json.loads(ran.out).get("imported", []):
            for line in USES[each["kind"]]:
                assert table.run(line.format(each["id"])).status in (0, 1)
        table.do("validate")
