"""A name is text: shown as typed, found as typed, and never a path, a pattern or an order."""

import re

import pytest

from gmscreen.language.parser import quote
from gmscreen.words import listing

NAMES = [
    "[bold]Grim [/x]",
    "Zoë 影",
    "影",
    "O'Brien",
    'Jo "Ox" \\n',
    "Smith, Jr.",
    "Who?*",
    "../../etc/passwd",
    "{0} %s $HOME",
    "CON",
    "Party",
    "!!!",
    "123",
]


@pytest.mark.parametrize("name", NAMES)
def test_a_character_is_shown_and_found_as_typed(table, name):
    typed = quote(name)
    who = table.json(f"create {typed} --scores con=10")["id"]
    assert re.fullmatch(r"[^\W_]+(-[^\W_]+)*", who)
    assert who not in ("con", "party")
    assert [path for path in table.files() if "characters" in path] == [f"characters/{who}.toml"]
    table.do("create Other")
    assert table.do(f"damage {typed} 3") == f"{name} takes 3 damage.\n"
    assert (table.json(f"show {who}")["name"], table.pool(who)) == (name, (5, 8))
    assert f"{name} takes 3 damage." in table.do("log")


@pytest.mark.parametrize("name", NAMES)
def test_so_is_a_monster_an_effect_an_item_and_a_spell(table, name):
    typed = quote(name)
    table.do("create Mia --track magic", "fight start", f"fight add {typed} --hp 5")
    table.do(f"effect add mia {typed}", f"gear add mia {typed}", f"learn mia {typed} --level 1")
    assert table.do("show mia").count(name) >= 4
    assert table.do(f"damage {typed} 1") == f"{name} takes 1 damage.\n"
    table.do(f"prepare mia {typed}", f"effect remove mia {typed}", f"gear drop mia {typed}")
    table.do(f"fight keep {typed}")
    assert table.json("validate")["problems"] == []


def test_a_name_with_a_comma_is_found_in_any_letter_case(table):
    table.do("create 'Smith, Jr.'")
    assert "takes 1" in table.do("damage 'smith, JR.' 1")


def test_control_characters_never_reach_the_terminal(table):
    table.do("create Pip")
    table.edit("characters/pip.toml", '"Pip"', '"P\\u001b[2J\\u009b\\u202ei\\np"')
    shown = table.do("show", "show pip", "damage pip 1", "log") + table.refused("show \x1b[2J")
    assert not re.search("[\x1b\x9b\u202e]", shown)


@pytest.mark.parametrize(("name", "reason"), [("' '", "blank"), ("x" * 81, "80 characters")])
def test_a_blank_or_endless_name_is_refused(table, name, reason):
    assert reason in table.refused(f"create {name}")


def test_a_long_list_never_hides_just_one_name():
    assert listing("abc", most=2) == "a, b and c"
    assert listing("abcd", most=2) == "a, b and 2 more"
