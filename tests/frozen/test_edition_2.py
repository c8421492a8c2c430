"""Campaigns of edition 2, which every release must open. freeze_edition_2.py played them."""

import shutil

import pytest

from frozen.freeze import PRIVATE
from frozen.freeze_edition_2 import FOLDER
from support.table import GAMES, Table

# Of Ada: what was typed, or what the game's rules make of it.
KNOWN = {
    "tiat": {"str": 16, "level": 2, "max_hp": 15},
    # A fighter's level 5. Heartiness 10 gives 4 HP, and the injury cuts 1.
    "itdatd": {"combat_bonus": 4, "save_doom": 12, "save_spell": 14, "max_hp": 3},
    # Initiative is AGI 3 + DEX 1 + INS 2, and +4 for Alert. The threshold is (4 + WILL 2) / 2.
    "lucky-stars": {"initiative": 10, "stress_threshold": 3},
    # An MO at 2 costs 5 + 4 of 10 points. Block is Toughness 4, and +2 for that MO.
    "cool-name": {"attribute_points": 0, "training_points": 1, "wounds_mind": 1, "block": 6},
    "slayers": {"physique": 2, "intellect": -5, "max_life": 30},
}


@pytest.fixture(params=GAMES)
def game(request):
    return request.param


@pytest.fixture
def thawed(game, tmp_path):
    root = shutil.copytree(FOLDER / game, tmp_path / game)
    (root / PRIVATE).rename(root / ".gmscreen")
    return Table(root)


def hexes_left(table):
    return table.json("show fen-hag-1")["abilities"]["hex"]["uses_left"]


def test_it_opens_whole_and_play_goes_on(thawed, game):
    before = thawed.files()
    assert thawed.json("validate")["problems"] == []
    ada, yard = thawed.json("show ada"), thawed.json("page the-mill/1")
    assert KNOWN[game].items() <= ada["values"].items()
    assert ada["items"]["tonic"]["charges"] == 3
    assert (yard["taken"], yard["revealed"], len(yard["jottings"])) == (True, True, 1)
    assert thawed.json("here")["id"] == "the-mill/2"
    assert thawed.json("threat")["threats"][0]["filled"] == 1
    assert hexes_left(thawed) == 1
    assert thawed.files() == before

    thawed.do("redo")
    assert hexes_left(thawed) == 0
    if game == "itdatd":
        # The hit for 9 is still open. Block is the shield's 2, and Combat Bonus 4.
        thawed.do("block ada")
        assert thawed.pool("ada", "grit") == (27, 30)
    thawed.do("fight end", "wait 1d --force")
    assert "hexed" not in thawed.statuses("bodo")
    assert thawed.json("threat")["threats"][0]["filled"] == 2
