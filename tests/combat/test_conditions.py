"""Ready-made effects, from the rules' `[conditions]`."""

import pytest

RULES = """
[conditions.dazzled]
mods = { str = -2, dex = -1 }
lasts = "1d4 rounds"
text = "Can't read."
"""


@pytest.fixture
def ada(table):
    table.write("house-rules.toml", RULES)
    table.do("create Ada")
    return table


def test_a_condition_brings_its_terms_and_its_time(ada):
    before = ada.values("ada")["str"]
    assert "Can't read." in ada.do("effect add ada Dazzled --dice 3")
    ada.do("wait 2r")
    assert ada.values("ada")["str"] == before - 2
    ada.do("wait 1r")
    assert ada.values("ada")["str"] == before


def test_what_is_typed_wins_over_the_condition(ada):
    before = ada.values("ada")
    ada.do("effect add ada dazzled 1h --mod str=-1", "wait 10m")
    now = ada.values("ada")
    assert (now["str"], now["dex"]) == (before["str"] - 1, before["dex"] - 1)


def test_an_ability_need_only_name_a_condition(ada):
    before = ada.values("ada")["str"]
    flash = '\n[abilities.flash]\neffect = { name = "dazzled" }\n'
    ada.write("characters/ada.toml", ada.read("characters/ada.toml") + flash)
    ada.do("use ada flash ada")
    assert ada.values("ada")["str"] == before - 2
