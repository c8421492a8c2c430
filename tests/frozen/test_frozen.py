"""Campaigns saved in format 1, which every release must open. freeze.py says what was played."""

import shutil
from pathlib import Path

import pytest

from frozen.freeze import PRIVATE
from support.table import GAMES, Table

HOUR = 3600

# One character of each sample: values as the file has them, or worked out from it by the rules.
KNOWN = {
    # HP is rolls of 10 and 6, and +1 a level for CON 14. AC is 12, +3 scale, +1 shield.
    "tiat": ("brann", {"str": 16, "fighting": 2, "max_hp": 18, "ac": 16, "dies_at": -11}),
    "itdatd": ("dagna", {"brawn": 18, "age": 52, "level": 2, "save_poison": 12, "xp": 2300}),
    # FORT is 2, raised by 1.
    "lucky-stars": ("dace", {"str": 3, "fort": 3, "level": 2, "coin": 14}),
    # Dodge is Coordination 4, +2 for the MO, +1 for the specialization.
    "cool-name": ("florian", {"coordination": 4, "mo_cutpurse": 2, "dodge": 7}),
    # Of the 4 rolled for Physique, 3 are spent.
    "slayers": ("edric", {"physique": 3, "repository_physique": 1, "max_life": 22}),
}


@pytest.fixture(params=GAMES)
def game(request):
    return request.param


@pytest.fixture
def thawed(game, tmp_path):
    root = shutil.copytree(Path(__file__).parent / "format-1" / game, tmp_path / game)
    (root / PRIVATE).rename(root / ".gmscreen")
    return Table(root)


def wounds(table, who):
    return sum(
        pool["max"] - pool["current"] for pool in table.json(f"show {who}")["pools"].values()
    )


def test_it_opens_whole_with_its_known_values(thawed, game):
    before = thawed.files()
    assert thawed.do("validate") == "No problems.\n"
    who, values = KNOWN[game]
    assert values.items() <= thawed.values(who).items()
    assert {"level": 2, "xp": 120, "coin": 17}.items() <= thawed.values("ada").items()
    assert thawed.statuses("ada") == ["blessed"]
    assert thawed.turn() == (1, "bog-hound-1")
    # Two dungeon turns, of the house rules' 15 minutes.
    assert thawed.elapsed() == 30 * 60
    assert [each["secret"] for each in thawed.json("log ferryman lies")["entries"]] == [True]
    assert thawed.files() == before


def test_its_history_still_undoes_and_redoes(thawed):
    thawed.do("redo")
    assert [wounds(thawed, f"bog-hound-{number}") for number in (1, 2)] == [2, 3]
    thawed.do("undo", "undo", "undo")
    assert [wounds(thawed, f"bog-hound-{number}") for number in (1, 2)] == [0, 0]
    assert thawed.turn() == (1, "ada")


def test_play_goes_on_from_it(thawed):
    thawed.do("fight end", "fight resume")
    assert "mudman" in thawed.json("fight show")["order"]
    thawed.do("fight end", "recall bodo")
    assert thawed.json("show bodo")["name"] == "Bodo"
    start = thawed.elapsed()
    thawed.do("wait 4t")
    assert thawed.elapsed() - start == HOUR
    assert thawed.statuses("ada") == []
    assert "torch" in thawed.json("log torch out")["entries"][-1]["text"].lower()
    thawed.do("wait 5d --force")
    for words, day in (("ferry leaves", "Day 3"), ("copy the map", "Day 6")):
        assert thawed.json(f"log {words}")["entries"][-1]["at"] == f"{day}, 08:00"
