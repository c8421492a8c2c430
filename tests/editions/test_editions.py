"""`release/` has the rules of gmscreen 0.1.0. Never edit it: mend the overlay of edition 1."""

import tomllib
from pathlib import Path

import pytest
import tomli

from gmscreen.store.rulebooks import book_data, lay_over
from gmscreen.systems import system_named
from support.table import GAMES, Table


@pytest.mark.parametrize("game", GAMES)
def test_edition_1_has_exactly_the_data_of_the_release(game):
    released = {}
    for folder in ("common", game):
        for file in sorted((Path(__file__).parent / "release" / folder).glob("*.toml")):
            released = lay_over(released, tomli.loads(file.read_text("utf-8")))
    origins = released.pop("origins")
    data, its_origins = book_data(system_named(game), 1)
    data = dict(data)
    # The release had no import, so its campaigns have these rules as new ones do.
    newest = book_data(system_named(game), 2)[0]
    assert data.pop("from_stat_blocks").keys() == newest["from_stat_blocks"].keys()
    assert data == released
    assert origins.items() <= its_origins.items()
    # Lists and menus follow the order of the entries.
    for table in ("monsters", "weapons", "armour", "gear"):
        assert list(data[table]) == list(released[table])


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("sample", [False, True])
def test_a_new_campaign_is_edition_2(tmp_path, game, sample):
    table = Table.new(tmp_path / "new", game, sample)
    assert tomli.loads(table.read("campaign.toml"))["edition"] == 2


def test_saving_settings_leaves_a_campaign_without_the_key_as_it_is(table):
    table.edit("campaign.toml", "edition = 2\n", "")
    table.do("setting upkeep.coin 3")
    assert "edition" not in table.read("campaign.toml")


@pytest.mark.parametrize("rest", ["", "\nupkeep = 'of a later shape'"])
def test_a_newer_edition_is_refused_with_the_cure(table, rest):
    table.edit("campaign.toml", "edition = 2", f"edition = 3{rest}")
    assert (
        "campaign.toml:3: This campaign has edition 3, and this gmscreen plays up to edition 2."
        " Upgrade gmscreen."
    ) in table.refused("create Ada")


def test_an_unreadable_edition_is_never_taken_for_the_first(sample):
    sample.edit("campaign.toml", "edition = 2", 'edition = "second"')
    assert "campaign.toml:5: `edition` must be a whole number" in sample.refused("show brann")


def test_the_edition_decides_what_a_fight_is_given(table):
    table.do("fight start", "fight add ghoul", "fight add ember-dragon")
    assert "grave-chill" in table.read("fights/current.toml")
    table.do("undo", "undo")
    table.edit("campaign.toml", "edition = 2\n", "")
    table.do("fight add ghoul")
    assert "abilities" not in table.read("fights/current.toml")
    table.refused("fight add ember-dragon")


def test_a_silver_name_alone_makes_no_weapon_of_what_the_gm_adds(tmp_path):
    table = Table.released(tmp_path / "old", "tiat")
    table.do("create Zed --seed 1", "gear add zed 'silver dagger'", "gear add zed 'silver dagger'")
    gear = tomllib.loads(table.read("characters/zed.toml"))["gear"]
    assert {key: gear[key] for key in gear if "silver" in key} == {"silver-dagger": {"count": 2}}
