"""What a map shows, before anything has a position."""

from msgspec import Struct

# Columns to the east, and rows to the south.
Bearing = tuple[int, int]


class MapRoom(Struct, frozen=True):
    key: str
    name: str = ""
    level: str = ""
    here: bool = False
    visited: bool = False
    cleared: bool = False


class Corridor(Struct, frozen=True):
    """Joins two rooms by their keys. A `guessed` one rests on a bare mention."""

    start: str
    end: str
    one_way: bool = False
    guessed: bool = False
    bearing: Bearing = (0, 0)
    way: str = ""


class WayOut(Struct, frozen=True):
    """An exit to another page, or to a room that isn't there. `to` is an id."""

    start: str
    to: str
    name: str


class Plan(Struct, frozen=True):
    name: str
    rooms: tuple[MapRoom, ...]
    corridors: tuple[Corridor, ...] = ()
    ways_out: tuple[WayOut, ...] = ()
