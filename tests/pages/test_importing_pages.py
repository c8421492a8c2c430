import json
import tomllib

import pytest

from gmscreen.readers.pages.outlines import outline
from gmscreen.readers.pages.passages import PageReader
from gmscreen.readers.pages.plain_text import to_markdown
from support.table import Table

FILLER = "The roof drips on the flagstones all the\nday, and moss has grown over everything.\n" * 4
PRINTED = f"""\
Salt Mine Gazetteer
A. UPPER WORKS
{FILLER}1. WINCH ROOM: A rope hangs in the shaft
that the miners dug, and it drops to room
2. Nobody has oiled the winch since the
7
{{feed}}Gazetteer Salt Mine
flood.
2. SUMP. Black water fills half of this room.
3 Newts: AC 12 [7], HD 1, #At 1 bite, Dam 1d4,
Mv 30', Sv F1, ML 7
{FILLER}STORE ROOM: Picks and 30 gp lie on a shelf.
3. CHAPEL: A saint of salt stands in the hall.
8
"""
DUNGEON = {
    "title": "Newt Hole",
    "rects": [
        dict(zip("xywh", each, strict=True))
        for each in [
            (0, 0, 3, 3),
            (3, 1, 1, 1),
            (4, 1, 2, 1),
            (6, 1, 1, 1),
            (7, 0, 2, 2),
            (1, 3, 1, 1),
            (0, 4, 2, 2),
        ]
    ],
    "doors": [
        {"x": 3, "y": 1, "dir": {"x": 1, "y": 0}, "type": 0},
        {"x": 6, "y": 1, "dir": {"x": 1, "y": 0}, "type": 6},
        {"x": 1, "y": 3, "dir": {"x": 0, "y": 1}, "type": 1},
    ],
    "notes": [
        {"text": "A dry font.", "ref": "2", "pos": {"x": 8, "y": 1}},
        {"text": "A gong, cracked.", "ref": "1", "pos": {"x": 1.5, "y": 1.5}},
    ],
}


@pytest.fixture
def table(tmp_path):
    return Table.new(tmp_path / "campaign")


def rooms_in(table, path):
    text = table.read(path)
    return PageReader(text, outline(text)).page().rooms


def test_a_vault_is_copied_as_it_is_once_and_undone_whole(table, tmp_path):
    note = "\ufeffJust a line,\r\nwrapped.\r\n12\r\n"
    (tmp_path / "vault/People").mkdir(parents=True)
    (tmp_path / "vault/People/Marta Quill.md").write_bytes(note.encode())
    (tmp_path / "vault/Keep.md").write_text("---\ntags: [a\n---\n# Keep\n")
    (tmp_path / "vault/prices.csv").write_text("ale,1\n")
    line = f"import {tmp_path}/vault --as pages"
    done = table.json(line)
    assert sorted(each["path"] for each in done["imported"]) == [
        "world/Keep.md",
        "world/People/Marta Quill.md",
    ]
    assert (len(done["skipped"]), len(done["remarks"])) == (1, 1)
    assert table.read("world/People/Marta Quill.md") == note
    assert table.json(line)["imported"] == []
    table.do("undo")
    assert not list(table.root.glob("world/**/*.md"))


@pytest.mark.parametrize("feed", ["", "\f"])
def test_text_from_a_pdf_gets_headings_and_loses_its_running_heads(table, tmp_path, feed):
    (tmp_path / "mine.txt").write_text(PRINTED.format(feed=feed))
    table.do(f"import {tmp_path}/mine.txt")
    winch, sump, store, chapel = rooms_in(table, "world/mine.md")
    assert [room.key for room in (winch, sump, store, chapel)] == ["1", "2", "store-room", "3"]
    assert winch.text.startswith("### 1. Winch Room\n") and winch.text.endswith("since the flood.")
    assert (winch.group, [way.key for way in winch.exits]) == ("A. Upper Works", ["2"])
    assert [(foe.count, foe.name) for foe in sump.foes] == [("3", "Newt")]
    assert chapel.text.endswith("hall.") and "Gazetteer" not in table.read("world/mine.md")


def test_a_one_page_dungeon_has_the_exits_that_its_doors_give(table, tmp_path):
    (tmp_path / "hole.json").write_text(json.dumps(DUNGEON))
    table.do(f"import {tmp_path}/hole.json")
    rooms = rooms_in(table, "world/hole.md")
    assert {room.name: [(way.key, way.way) for way in room.exits] for room in rooms} == {
        "A gong": [("2", "east, secret door"), ("3", "south, door")],
        "A dry font": [("1", "west, secret door")],
        "Empty chamber": [("1", "north, door")],
    }


@pytest.mark.parametrize("value", [{**DUNGEON, "rects": [{"x": "far"}]}, {"name": "Newt"}])
def test_other_json_makes_no_page(table, tmp_path, value):
    (tmp_path / "hole.json").write_text(json.dumps(value))
    assert "hole.json:1" in table.refused(f"import {tmp_path}/hole.json --as pages")


def test_a_printed_table_stays_a_table_and_the_title_is_no_room(table, tmp_path):
    text = "THE PIT\nWandering Monsters (d3)\n1 Rats\n2 Bats\n3 Orcs\n"
    text += "1. Guard Room\nA cold hearth.\n2 STORE ROOM\nSacks.\n"
    (tmp_path / "pit.txt").write_text(text)
    table.do(f"import {tmp_path}/pit.txt --as pages")
    text = table.read("world/pit.md")
    reader = PageReader(text, outline(text))
    assert [room.name for room in reader.outline.rooms] == ["Guard Room", "Store Room"]
    assert len(reader.page().wandering_tables()) == 1


@pytest.mark.parametrize(
    ("first", "name"),
    [
        ("THE DROWNED MILL", "The Drowned Mill"),
        ("Lair of the Newt", "Lair of the Newt"),
        ("Introduction", "Part two"),
        ("Level 1", "Part two"),
        ("Nobody comes here", "Part two"),
    ],
)
def test_plain_text_is_named_by_its_own_title_or_else_by_its_file(first, name):
    made, _ = to_markdown(f"{first}\n\n1. YARD: Weeds.\n\n2. LOFT: Sacks.\n", "Part two")
    assert outline(made).name == name
    assert made.casefold().count(first.casefold()) == 1


def test_a_silver_weapon_in_a_rooms_prose_is_taken_as_one(table, tmp_path):
    (tmp_path / "pit.txt").write_text("1. PIT: The heap hides 3 sp and a silver dagger.\n")
    table.do(f"import {tmp_path}/pit.txt --as pages", "take pit/1")
    (item,) = tomllib.loads(table.read("party.toml"))["spoils"]["gear"].values()
    assert (item["kind"], item["silver"]) == ("dagger", True)
