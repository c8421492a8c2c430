"""One Page Dungeon's JSON as Markdown. Its rectangles are chambers, corridors and doorways."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from gmscreen.errors import Refusal
from gmscreen.readers.pages import keys
from gmscreen.readers.reading import Remark
from gmscreen.words import clip, natural, plain

MAX_PARTS = 1000
_FEET_IN_A_SQUARE = 10
_DOORS = {
    0: "",
    1: "door",
    2: "archway",
    3: "stairs",
    4: "portcullis",
    5: "locked door",
    6: "secret door",
    7: "barred door",
    8: "stairs down",
    9: "steps",
}
_COMPASS = {(0, -1): "north", (1, 0): "east", (0, 1): "south", (-1, 0): "west"}


class Point(Struct, frozen=True):
    x: float
    y: float


class Rect(Point, frozen=True):
    w: int
    h: int
    rotunda: bool = False

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.x + self.w and self.y <= y < self.y + self.h


class Door(Point, frozen=True):
    dir: Point
    type: int = 1


class Note(Struct, frozen=True):
    text: str
    pos: Point
    ref: str | int = ""


class Dungeon(Struct, frozen=True):
    rects: list[Rect]
    doors: list[Door] = []
    notes: list[Note] = []
    columns: list[Point] = []
    water: list[Point] = []
    title: str = ""
    story: str = ""


class Way(Struct, frozen=True):
    """`to` is None for the outside."""

    direction: str
    door: str
    to: Rect | None


def is_dungeon(value: Any) -> bool:
    return isinstance(value, dict) and "rects" in value and ("doors" in value or "notes" in value)


def to_markdown(value: Any, name: str) -> tuple[str, list[Remark]]:
    dungeon, remarks = _checked(value), []
    doorways = {(door.x, door.y, 1, 1) for door in dungeon.doors}
    spaces = [r for r in dict.fromkeys(dungeon.rects) if (r.x, r.y, r.w, r.h) not in doorways]
    notes: dict[Rect, list[str]] = defaultdict(list)
    numbers: dict[Rect, str] = {}
    about = [_line(dungeon.story)]
    for note in sorted(dungeon.notes, key=lambda note: natural(str(note.ref))):
        if space := _space_at(spaces, note.pos.x, note.pos.y):
            notes[space].append(_line(note.text))
            if re.fullmatch("[0-9]{1,3}", ref := str(note.ref)) and ref not in numbers.values():
                numbers.setdefault(space, ref)
        else:
            about.append(_line(note.text))
            remarks.append(
                Remark(1, f"The note '{clip(note.text)}' is in no room, so it is at the top.")
            )
    ways = _ways(dungeon, spaces, remarks)
    first = max(map(int, numbers.values()), default=0) + 1
    others = [
        s
        for s in spaces
        if s not in numbers and (s in notes or min(s.w, s.h) > 1 or len(ways[s]) > 2)
    ]
    numbers |= {space: str(number) for number, space in enumerate(others, first)}
    if others and first > 1:
        about.append(f"The rooms from {first} on have no number on the drawn map.")
    parts = [f"# {keys.tidy_name(dungeon.title) or name}", *about]
    for space, number in numbers.items():
        leads = [_followed(way, space, ways, numbers) for way in ways[space]]
        outside = [way for way in leads if way and not way.to]
        called = keys.opening_words("".join(notes[space][:1]))
        bare = (
            "Entrance" if outside else "Empty chamber" if min(space.w, space.h) > 1 else "Junction"
        )
        exits = (
            f"{way.direction} to {numbers[way.to]}" + f" ({way.door})" * bool(way.door)
            for way in leads
            if way and way.to
        )
        parts += [
            f"## {number}. {called or bare}",
            *notes[space],
            " ".join(_features(dungeon, space, outside)),
            f"Exits: {'; '.join(exits) or 'none'}",
        ]
    return "\n\n".join(filter(None, parts)) + "\n", remarks


def _checked(value: Any) -> Dungeon:
    try:
        dungeon = msgspec.convert(value, Dungeon, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(f"This dungeon can't be read ({error}). Export it again.") from None
    if max(len(dungeon.rects), len(dungeon.doors), len(dungeon.notes)) > MAX_PARTS:
        raise Refusal(
            f"The limit for a dungeon is {MAX_PARTS:,} spaces, doors or notes. Make it smaller."
        )
    return dungeon


def _line(text: str) -> str:
    return re.sub(r"^(?=[#>`~])", r"\\", " ".join(plain(text).split()))


def _space_at(spaces: list[Rect], x: float, y: float) -> Rect | None:
    return next((space for space in spaces if space.holds(x, y)), None)


def _ways(dungeon: Dungeon, spaces: list[Rect], remarks: list[Remark]) -> dict[Rect, list[Way]]:
    ways = defaultdict(list)
    for door in dungeon.doors:
        if door.type not in _DOORS:
            remarks.append(Remark(1, f"A door of type {door.type} is taken for a plain door."))
        dx, dy = door.dir.x, door.dir.y
        sides = [_space_at(spaces, door.x + sign * dx, door.y + sign * dy) for sign in (-1, 1)]
        for sign, (here, there) in ((1, sides), (-1, sides[::-1])):
            heading = next(
                (word for step, word in _COMPASS.items() if step == (sign * dx, sign * dy)), ""
            )
            if here and heading:
                ways[here].append(Way(heading, _DOORS.get(door.type, "door"), there))
    return ways


def _followed(
    way: Way, start: Rect, ways: dict[Rect, list[Way]], rooms: dict[Rect, str]
) -> Way | None:
    """Along corridors to the next room, with each door on the way. None for a dead end."""
    doors, seen, to = [way.door], {start}, way.to
    while to and to not in rooms:
        seen.add(to)
        if not (onward := next((each for each in ways[to] if each.to not in seen), None)):
            return None
        doors.append(onward.door)
        to = onward.to
    return Way(way.direction, ", ".join(dict.fromkeys(filter(None, doors))), to)


def _features(dungeon: Dungeon, space: Rect, outside: list[Way]) -> Iterator[str]:
    wide, long = space.w * _FEET_IN_A_SQUARE, space.h * _FEET_IN_A_SQUARE
    yield f"Round, {wide} feet across." if space.rotunda else f"{wide} by {long} feet."
    for points, words in (
        (dungeon.columns, "It has columns."),
        (dungeon.water, "Water lies on the floor."),
    ):
        if any(space.holds(point.x, point.y) for point in points[: MAX_PARTS * 2]):
            yield words
    for way in outside:
        yield f"The way out is {way.direction}" + f" ({way.door})" * bool(way.door) + "."
