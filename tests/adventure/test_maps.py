"""A map is checked as a reader would use it: by following its lines from room to room."""

import re
from itertools import combinations
from random import Random

import pytest

from gmscreen.reports.signs import STAND_INS

N, S, E, W = (0, -1), (0, 1), (1, 0), (-1, 0)
OPENS = dict.fromkeys("─╌→←", (E, W)) | dict.fromkeys("│╎↑↓", (N, S))
OPENS |= {"┌": (E, S), "┐": (W, S), "└": (E, N), "┘": (W, N), "┼": (N, S, E, W)}


def write_place(table, count, joins, name="Old hall"):
    def exits(room):
        return ", ".join(str(a + b - room) for a, b in sorted(joins) if room in (a, b)) or "none"

    rooms = (f"## {n}. {name}\n\nDust.\n\nExits: {exits(n)}\n\n" for n in range(1, count + 1))
    table.write("world/keep.md", "# The Keep\n\n" + "".join(rooms))


def warren(count, seed):
    chance = Random(seed)
    rooms = [*range(2, count + 1), *range(6, count, 5)]
    return {(chance.randint(max(1, n - 4), n - 1), n) for n in rooms}


def labels(picture):
    return {
        (x, y): int(found[1])
        for y, line in enumerate(picture.splitlines())
        for found in re.finditer(r"[\[▶](\d+)[^\]◀]*[\]◀]", line)
        for x in range(*found.span())
    }


def followed(picture):
    rooms = labels(picture)
    signs = {(x, y): c for y, line in enumerate(picture.splitlines()) for x, c in enumerate(line)}
    joins = set()
    for start, room in rooms.items():
        for dx, dy in (N, S, E, W):
            at, steps = (start[0] + dx, start[1] + dy), 0
            while (-dx, -dy) in (opens := OPENS.get(signs.get(at), ())):
                if len(opens) == 2:
                    dx, dy = next(way for way in opens if way != (-dx, -dy))
                at, steps = (at[0] + dx, at[1] + dy), steps + 1
            if steps:
                joins.add(tuple(sorted((room, rooms[at]))))
    return joins


def undrawn(drawn):
    keys = ((each["from"], each["to"]) for each in drawn["undrawn"])
    return {tuple(sorted(int(end.partition("/")[2]) for end in pair)) for pair in keys}


@pytest.mark.parametrize("seed", range(3))
def test_25_rooms_fit_a_screen_with_every_exit_and_no_other(table, seed):
    write_place(table, 25, joins := warren(25, seed))
    picture = table.json("map keep")["picture"]
    assert set(labels(picture).values()) == set(range(1, 26))
    assert followed(picture) == joins
    assert len(picture.splitlines()) <= 22
    assert max(map(len, picture.splitlines())) <= 78
    assert picture.translate(STAND_INS).isascii()


@pytest.mark.parametrize(
    ("count", "joins"), [(9, set(combinations(range(1, 10), 2))), (70, warren(70, 1))]
)
def test_an_exit_is_either_drawn_or_listed(table, count, joins):
    write_place(table, count, joins)
    drawn = table.json("map keep")
    assert undrawn(drawn) == joins - followed(drawn["picture"]) != set()
    assert followed(drawn["picture"]) <= joins
    assert all(f"{a}─{b}" in drawn["picture"] for a, b in undrawn(drawn))
    assert set(labels(drawn["picture"]).values()) == set(range(1, count + 1))


def test_play_changes_the_marks_and_moves_nothing(table):
    write_place(table, 6, {(1, 2), (2, 3), (2, 4)})
    before = table.json("map keep")["picture"]
    table.do("go keep/1", "clear", "go 2")
    after = table.json("map")
    assert labels(after["picture"]) == labels(before)
    assert set(labels(before).values()) == {1, 2, 3, 4, 5, 6}
    assert all(mark in after["picture"] for mark in ("[1✓Old", "▶2•Old", "[3 Old"))
    marks = [(room["here"], room["visited"], room["cleared"]) for room in after["rooms"]]
    assert marks[:3] == [(False, True, True), (True, True, False), (False, False, False)]


def test_the_compass_one_way_exits_and_ways_out(table):
    table.write("world/village.md", "# Village\n")
    rooms = "## 1. Gate\nExits: north to 2, [[Village]]\n## 2. Hall\nExits: 1, west to 3\n"
    table.write("world/keep.md", f"{rooms}## 3. Pit\nExits: none\n")
    drawn = table.json("map keep")
    at = {room: cell for cell, room in labels(drawn["picture"]).items()}
    assert at[2][1] < at[1][1]
    assert at[3][0] < at[2][0]
    assert "]←──[2" in drawn["picture"]
    assert drawn["ways_out"] == [{"from": "keep/1", "to": "village"}]
    assert "no rooms" in table.refused("map village")


def test_mermaid_keeps_a_name_as_text(table):
    write_place(table, 2, {(1, 2)}, name='Say "end"] --> x; 5% & #1')
    lines = table.json("map keep --mermaid")["mermaid"].splitlines()
    label = re.fullmatch(r' +r1\["([^"<>\]%&]*)"\]', lines[1])[1]
    assert re.sub(r"#(\d+);", lambda n: chr(int(n[1])), label) == '1 Say "end"] --> x; 5% & #1'
    assert lines[3].split() == ["r1", "---", "r2"]
