"""Surprise in a game with no rule of its own for it: the surprised lose the first round."""

import pytest

from support.table import Table


@pytest.fixture
def table(tmp_path):
    table = Table.new(tmp_path / "campaign", edition=1)
    table.do("create Ann --seed 1", "encounter add den goblin")
    return table


def test_those_ambushed_lose_the_first_round(table):
    begun = table.json("fight start den --init ann=20 --ambush foes")
    assert (begun["surprised"], begun["turn"]) == (["ann"], "goblin")
    table.refused("attack ann goblin")
    table.do("next")
    assert table.turn() == (2, "ann")
    table.refused("fight surprise foes")


def test_surprise_can_be_named_after_the_start_and_ends_with_the_fight(table):
    table.refused("fight start --surprised party")
    table.do("fight start den --init ann=20")
    table.refused("fight surprise roll")
    assert table.events("fight surprise party") == [("surprise", "ann")]
    assert ("effect_end", "ann") in table.events("fight end")
