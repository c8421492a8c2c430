import pytest

from support.seat import sitting
from support.table import GAMES, Table


@pytest.mark.parametrize("game", GAMES)
def test_it_lists_then_upgrades_and_one_undo_takes_it_back(tmp_path, game):
    table = Table.released(tmp_path / "old", game)
    before, listed = table.files(), table.json("upgrade --dry-run")
    assert table.files() == before
    assert bool(listed["rules"]) == (game != "slayers")
    assert any(each["changes"] for each in listed["sheets"]) <= (game != "slayers")
    done = table.json("upgrade")
    assert (done["from"], done["edition"], done["upgraded"]) == (1, 2, True)
    assert done["sheets"] == listed["sheets"]
    assert "edition = 2" in table.read("campaign.toml")
    for sheet in (each for each in done["sheets"] if each["where"] == "party"):
        values = table.values(sheet["id"])
        for change in sheet["changes"]:
            if change["key"] in values and isinstance(change["after"], int):
                assert values[change["key"]] == change["after"]
    assert table.json("upgrade")["upgraded"] is False
    table.do("undo")
    assert table.files() == before


def test_a_broken_sheet_stops_it(tmp_path):
    table = Table.released(tmp_path / "old", "tiat")
    table.write("characters/zed.toml", "name = ")
    assert "characters/zed.toml" in table.refused("upgrade")


async def test_the_screens_mention_it_once_and_show_the_list_first(tmp_path):
    table = Table.new(tmp_path / "old", "cool-name", edition=1)
    before = table.files()
    async with sitting(table.root) as gm:
        await gm.until(":upgrade")
    async with sitting(table.root) as gm:
        await gm.command("upgrade")
        assert "For the whole table" in gm.screen
        await gm.type("q")
        assert table.files() == before
        await gm.feed("\x10")
        await gm.type("upgrade")
        await gm.until("newest edition")
        await gm.feed("\r")
        await gm.until("For the whole table")
        await gm.type("y")
        assert gm.state.scene.settings.edition == 2
        await gm.type("u")
    assert table.files() == before
    async with sitting(table.root) as gm:
        assert not gm.state.notice.lines


def test_a_foe_beaten_by_a_pool_that_it_loses_stays_beaten(tmp_path):
    table = Table.released(tmp_path / "old", "cool-name")
    table.do("damage bog-hound-2 99 --pool mind")
    before = table.files()
    table.do("upgrade")
    assert table.statuses("bog-hound-2") == ["incapacitated"]
    assert table.pool("bog-hound-1", "body") == (7, 9)
    table.do("undo")
    assert table.files() == before
