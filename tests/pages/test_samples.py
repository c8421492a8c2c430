"""Each sample's adventure can be played to its end."""

import pytest

from support.table import GAMES, Table


@pytest.mark.parametrize("game", GAMES)
def test_every_room_is_reached_by_exits_and_its_foes_can_be_fought(tmp_path, game):
    table = Table.new(tmp_path / game, game, adventure=True)
    assert table.json("validate")["problems"] == []
    pages = [table.json(f"page {page['id']}") for page in table.json("page")["pages"]]
    place = max(pages, key=lambda page: len(page["rooms"]))
    rooms = [f"{place['id']}/{room['key']}" for room in place["rooms"]]
    assert len(rooms) >= (15 if game == "tiat" else 5)

    reached, fought = rooms[:1], 0
    for room in reached:
        there = table.json(f"page {room}")
        reached += [each for each in there["exits"] if each in rooms and each not in reached]
        if there["foes"]:
            fought += bool(table.json(f"fight here {room} --dry-run")["events"])
    assert sorted(reached) == sorted(rooms)
    assert fought
