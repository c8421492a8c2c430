"""Stat blocks in JSON and YAML."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmscreen.errors import Refusal
from gmscreen.readers import data
from gmscreen.readers.statblocks.data import read, recognise

NOTE = """---
statblock: inline
---
```statblock
name: Mire Wight
layout: Old School
ac: 4 [15]
hit_dice: 3+1
attack: "2 claws / 1 bite"
damage: "1d4/1d4/1d8"
jds: [10, 11, 12, 13, 14]
moral: "11"
smell: peat
traits:
  - name: Chill
    desc: "Its touch numbs."
```
It sleeps in the bog.

```statblock
name: [unclosed
```
"""


def item(name, kind, **numbers):
    return {"name": name, "type": kind, "data": numbers}


ACTOR = {
    "name": "Reed Stalker",
    "type": "monster",
    "data": {
        "hp": {"hd": "3d8+1", "value": 2, "max": 14},
        "ac": {"value": 5},
        "aac": {"value": 14},
        "thac0": {"value": 16, "bba": 3},
        "movement": {"base": 90, "encounter": 30, "value": "180 Flying"},
        "details": {"morale": "8", "xp": "75", "biography": "<p>Tall &amp; thin.</p>"},
    },
    "items": [
        item("Claw", "weapon", damage="1d4", pattern="green", counter={"max": 2}),
        item("Sting", "weapon", damage="1d6", bonus=1, pattern="green", save="death"),
        item("Dart (thrown)", "weapon", damage="1d3", pattern="red"),
        item("Poison", "ability", save="death", description="<p>Save or die.</p>"),
    ],
}
ACTOR_IN_YAML = """name: Ditch Imp
type: monster
system:
  armorClass: {value: 13, label: X}
  hitDice: {size: d8, number: 1, mod: -1}
  hitPoints: {value: null, max: null}
  morale: {value: 6}
  xp: {value: 0}
items:
  - {name: Knife, type: weapon, system: {damage: {value: 1d4}}}
"""


def blows(block):
    return [(each.count, each.damage, each.choice) for each in block.attacks]


def test_an_obsidian_note():
    reading = read(NOTE)
    (found,) = reading.found
    wight = found.thing
    assert (found.line, wight.name, wight.hit_dice.dice) == (4, "Mire Wight", "3d8+1")
    assert (wight.armour_class.better_by, wight.morale) == (5, 11)
    assert blows(wight) == [(2, "1d4", 0), (1, "1d8", 0)]
    assert wight.saves.targets == (10, 11, 12, 13, 14)
    assert [each.name for each in wight.traits] == ["Chill"]
    assert "It sleeps in the bog." in wight.text
    assert [(each.line, each.skipped) for each in reading.remarks] == [(13, False), (22, True)]


def test_foundry_lines():
    hero = ACTOR | {"type": "character"}
    reading = read("\n".join(map(json.dumps, [hero, ACTOR])))
    (found,) = reading.found
    stalker = found.thing
    assert (found.line, stalker.hit_dice.dice, stalker.hp) == (2, "3d8+1", 14)
    assert (stalker.armour_class.better_by, stalker.morale, stalker.attack_bonus) == (4, 8, 3)
    assert blows(stalker) == [(2, "1d4", 0), (1, "1d6+1", 0), (1, "1d3", 1)]
    assert stalker.attacks[1].rider.lower() == "poison"
    assert [(each.feet, each.mode) for each in stalker.movement] == [(30, ""), (60, "fly")]
    assert "Tall & thin." in stalker.text
    assert [(each.line, each.skipped) for each in reading.remarks] == [(1, True)]


def test_foundry_yaml():
    (imp,) = (each.thing for each in read(ACTOR_IN_YAML).found)
    assert (imp.hit_dice.dice, imp.morale, imp.xp, blows(imp)) == (
        "1d8-1",
        6,
        None,
        [(1, "1d4", 0)],
    )
    assert (imp.armour_class.number, imp.armour_class.better_by) == (13, None)


@pytest.mark.parametrize(
    "text",
    [
        '[{"Name": "Imp", "Hit Dice": 2, "AC": "6 [13]", "Att": ["2 x claw (1d3)"],},]',
        '{"monsters": [{"name": "Imp", "hd": "2", "ac": {"descending": 6, "ascending": 13},'
        ' "attacks": [{"name": "claw", "count": "2", "damage": "1d3"}]}]}',
        '{"Imp": {"hitDice": 2, "armorClass": 6, "aac": 13, "attacks": "2 claws (1d3)"}}',
        "- &imp {hd: 2, ac: '6 [13]'}\n- <<: *imp\n  name: Imp\n  attacks: 2 claws (1d3)\n",
        "---\nname: Imp\nhd: 2\nac: 6 [13]\nattacks: 2 claws (1d3)\n---\n# Imp\nIt is small.\n",
    ],
)
def test_plain_lists(text):
    assert recognise(text)
    (imp,) = (each.thing for each in read(text).found)
    assert (imp.name, imp.hit_dice.dice, imp.armour_class.better_by) == ("Imp", "2d8", 3)
    assert blows(imp) == [(2, "1d3", 0)]


def test_labelled_lines_are_not_taken_for_yaml():
    assert not recognise("Name: Imp\nHD: 1\nAC: 7\n\nName: Hag\nHD: 3\nAC: 5\n")


def test_yaml_obeys_no_tag_and_guesses_no_type():
    text = "a: !!python/object/apply:os.getcwd []\nb: [1:30, 010, no, 1-1, +2, '3', 4, ~]"
    assert data.load(text) == {"a": [], "b": ["1:30", "010", "no", "1-1", "+2", "3", 4, None]}


NAMES = "name system data items type hp hd ac attacks saves movement base traits stats value"
KEYS = st.sampled_from(NAMES.split())
VALUES = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(max_size=8) | st.just("weapon"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=5),
    max_leaves=10,
)


@settings(max_examples=25)
@given(st.dictionaries(KEYS, VALUES, max_size=4), st.text(max_size=30))
def test_any_data_is_read_or_reported(odd, text):
    usual = {"name": "Imp", "hd": 1, "ac": 5}
    for entry in (usual | odd, ACTOR | odd, ACTOR | {"data": ACTOR["data"] | odd}):
        reading = read(json.dumps([entry]))
        assert reading.found or reading.remarks
    with suppress(Refusal):
        read(f"a: {text}")
    assert read(f"```statblock\nname: x\n{text}").remarks
