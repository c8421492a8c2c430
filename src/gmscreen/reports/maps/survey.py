"""The plan of a place, from its page and from what has been played there."""

import re

from gmscreen.play.places import WALKED, here, own_exits, state_of
from gmscreen.play.scene import AnyScene
from gmscreen.play.world import Way, key_of, page_of, place_id
from gmscreen.reports.maps.plan import Bearing, Corridor, MapRoom, Plan, WayOut

_COMPASS = re.compile(r"(?i)\b(?=[nsew])(north|south)?[- ]?(east|west)?(?:ern|wards?)?\b")


def plan_of(scene: AnyScene, page: str) -> Plan:
    world, rooms, ways_out = scene.world, [], []
    outlined = world.outline(page).rooms
    keys = {room.key for room in outlined}
    exits: dict[tuple[str, str], Way] = {}
    for room in outlined:
        state = state_of(scene, place := place_id(page, room.key))
        name = "" if room.label in room.name.split()[-1:] else room.name
        marks = place == here(scene), state.visited, state.cleared
        rooms.append(MapRoom(room.key, name, room.group, *marks))
        for way in own_exits(scene, place):
            if page_of(way.to) == page and key_of(way.to) in keys:
                exits[room.key, key_of(way.to)] = way
            else:
                names = dict.fromkeys([world.name(page_of(way.to)), world.label(way.to)])
                ways_out.append(WayOut(room.key, way.to, ": ".join(names)))
    return Plan(world.name(page), tuple(rooms), _corridors(exits), tuple(ways_out))


def _corridors(exits: dict[tuple[str, str], Way]) -> tuple[Corridor, ...]:
    """An exit and the one that leads back make one corridor."""
    found: dict[tuple[str, str], Corridor] = {}
    for (start, end), way in exits.items():
        if (end, start) in found:
            continue
        back = exits.get((end, start))
        sure = any(each and each.basis in ("stated", "passage", WALKED) for each in (way, back))
        east, south = _bearing(back.way if back else "")
        bearing = _bearing(way.way) if any(_bearing(way.way)) else (-east, -south)
        found[start, end] = Corridor(start, end, not back, not sure, bearing, way.way)
    return tuple(found.values())


def _bearing(way: str) -> Bearing:
    for found in _COMPASS.finditer(way.lower()):
        if found[1] or found[2]:
            east = (found[2] == "east") - (found[2] == "west")
            return east, (found[1] == "south") - (found[1] == "north")
    return 0, 0
