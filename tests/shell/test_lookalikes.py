"""Things that the GM named differently stay different, and lists of them run in natural order."""

import tomllib

import pytest

from gmscreen.language.parser import quote
from gmscreen.words import matches, natural, same_name, title
from support.table import Table

PAIRS = [
    ("Ring +1", "Ring -1"),
    ("Potion", "Potion?"),
    ("Пещера 1", "Замок 1"),
    ("!!!", "%%%"),
    ("Long " * 10 + "A", "Long " * 10 + "B"),
]


def stored(table, path="characters/pip.toml"):
    return tomllib.loads(table.read(path))


def names(entries):
    return [each.get("name", title(key)) for key, each in entries.items()]


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Half-Ape", "half  ape", True),
        ("Mr. O'Brien", "mr obrien", True),
        ("AC −2", "ac -2", True),
        ("Ghoul 2", "ghoul-2", True),
        ("AC+2", "AC-2", False),
        ("Ring 1", "Ring -1", False),
        ("Vial 1.5", "Vial 1/5", False),
        ("Rose", "Rosé", False),
        ("कील", "काल", False),
    ],
)
def test_what_tells_names_apart(one, other, same):
    assert same_name(one, other) is same


def test_a_sign_never_finds_its_opposite_or_a_numbered_line():
    held = {"ring-1": "Ring +1", "ring": "Ring", "ring-2": "Ring"}
    assert matches("ring +1", held) == ["ring-1"]
    assert matches("Ring -1", held) == matches("Ring +2", held) == []


@pytest.mark.parametrize(("one", "other"), PAIRS)
def test_gear_and_effects_stay_apart(table, one, other):
    table.do("create Pip")
    for name in (one, other, other.upper()):
        table.do(f"gear add pip {quote(name)}", f"effect add pip {quote(name)}")
    assert list(table.json("show pip")["gear"].values())[-2:] == [1, 2]
    assert table.statuses("pip") == [one, other.upper()]
    table.do(f"gear give pip {quote(other)} party --count 2", f"effect remove pip {quote(other)}")
    assert table.statuses("pip") == [one]
    assert names(stored(table)["gear"])[-1] == one
    assert names(stored(table, "party.toml")["gear"]) == [other]


@pytest.mark.parametrize(("one", "other"), PAIRS)
def test_encounters_monsters_and_tables_stay_apart(table, one, other):
    one, other, second = quote(one), quote(other), other
    table.do(f"encounter add {one} orc", f"encounter add {other} {one} --hp 3")
    table.do(f"encounter add {other} {other} --hp 7")
    assert len(table.json("encounter list")["encounters"]) == 2
    table.do(f"fight start {other}", f"fight add {other} --hp 9")
    foes = stored(table, "fights/current.toml")["foes"].values()
    assert [(foe["max"]["hp"], foe["name"].startswith(second)) for foe in foes] == [
        (3, False),
        (7, True),
        (9, True),
    ]
    table.do(f"table add {one} first", f"table add {other} second")
    table.do(f"table add outer {quote('{' + second + '}')}")
    rolled = [table.json(f"table {name}")["result"] for name in (one, other, "outer")]
    assert rolled == ["first", "second", "second"]
    assert table.json("validate")["problems"] == []


@pytest.mark.parametrize(("one", "other"), PAIRS[:2])
def test_people_plans_and_spells_stay_apart(table, one, other):
    for name in map(quote, (one, other)):
        who = table.json(f"create {name} --track magic")["id"]
        table.do(f"project {who} {name}", f"remind 1d {quote(f'Ask {name}')}")
    assert len(table.json("clock")["agenda"]) == 4
    table.do(f"cancel {quote(other.upper())}")
    assert names(stored(table, "clock.toml")["projects"]) == [one]
    table.do(f"learn {who} {quote(one)} --level 1", f"learn {who} {quote(other)} --level 1")
    assert names(stored(table, f"characters/{who}.toml")["spells"])[-2:] == [one, other]
    table.do(f"retire {quote(other.upper())}")
    assert table.json(f"recall {quote(other)}")["id"] == who


def test_ids_that_format_1_made_keep_working(table):
    table.do("create Pip", "create Bo", "gear add pip 'Ring +1'", "effect add pip 'AC +2'")
    table.do("effect add bo 'AC -2'")
    for who, old, new in (("pip", "ring-plus", "ring"), ("pip", "ac-plus", "ac")):
        table.edit(f"characters/{who}.toml", old, new)
    table.edit("characters/bo.toml", "ac-minus", "ac")
    table.write("tables/loot-1.toml", 'name = "Loot +1"\n[rows]\n1 = "gem"\n')
    table.do("gear add pip 'Ring +1'", "gear add pip ring-1", "gear add pip 'Ring -1'")
    assert list(table.json("show pip")["gear"].items())[-2:] == [("ring-1", 3), ("ring-minus-1", 1)]
    table.do("effect add pip 'AC +2' --for 1h", "effect remove party 'AC -2'")
    assert (list(stored(table)["effects"]), table.statuses("bo")) == (["ac-2"], [])
    table.refused("table 'Loot -1'")
    table.do("table add 'Loot +1' coin", "table add 'Loot -1' dust")
    assert list(stored(table, "tables/loot-1.toml")["rows"].values()) == ["gem", "coin"]


def test_what_a_project_makes_keeps_its_own_line(table):
    table.do("create Pip", "gear add pip Brew", "project pip Work --days 1 --makes Brew?")
    table.do("wait 1d")
    assert names(stored(table)["gear"])[-2:] == ["Brew", "Brew?"]


def test_supplies_under_another_name_are_still_used(table):
    table.do("create Pip", "gear drop pip torch --count 3")
    table.do("gear add pip Pitch brand --kind torch", "light pip")
    assert list(table.json("show pip")["gear"]) == ["sword", "rations"]


def test_numbered_things_are_listed_in_natural_order(tmp_path):
    table, order = Table.new(tmp_path / "campaign"), ["1", "2", "10", "11"]
    table.do("create Pip")
    for number in ("10", "2", "11", "1"):
        table.write(f"encounters/{number}.toml", "")
        table.write(f"bestiary/zed-{number}.toml", "hp = 1\n")
        table.do(f"remind 1d bell {number}")
    assert table.json("encounter list")["encounters"] == order
    assert table.json("bestiary zed")["monsters"] == [f"zed-{number}" for number in order]
    assert [each["what"][5:] for each in table.json("clock")["agenda"]] == order
    assert sorted(["b", "a" + "9" * 5000, "A10", "a02"], key=natural)[:2] == ["a02", "A10"]
