"""State whose page was renamed or whose room was renumbered, and moving it to its new place."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model.adventure import PageState, PlaceState
from gmscreen.model.downtime import Clock
from gmscreen.model.events import Kind
from gmscreen.model.fights import Fight
from gmscreen.play.places import is_blank, own_state, put_state, renumbered, state_of
from gmscreen.play.scene import AnyScene
from gmscreen.play.world import key_of, page_of, place_id
from gmscreen.words import nearest, numbered, same_name

_JOINED = [name for name in PlaceState.__struct_fields__ if name != "name"]

_Moved = Callable[[str], str]
_Holder = TypeVar("_Holder", bound=Fight | PlaceState)


class Orphan(Struct, frozen=True):
    """`match` is the nearest place, if any. It is `sure` if it alone has the very same name."""

    place: str
    name: str
    match: str = ""
    sure: bool = False


def orphans(scene: AnyScene) -> Iterator[Orphan]:
    """A page that is gone is one orphan, with its rooms. What can't be read is passed over."""
    for page in scene.played:
        try:
            held = scene.played[page]
            if page in scene.world.paths:
                yield from _lost_rooms(scene, page, held)
            elif held.rooms or not is_blank(own_state(held)):
                yield _lost_page(scene, page, held)
        except Refusal:
            continue


def _lost_page(scene: AnyScene, page: str, held: PageState) -> Orphan:
    outlines = scene.world.outlines
    played = {state.name for state in held.rooms.values()}
    titled = [other for other, each in outlines.items() if same_name(each.name, held.name)]
    alike = [
        other
        for other, each in outlines.items()
        if played and played <= {room.name for room in each.rooms} and other not in scene.played
    ]
    if found := [other for other in titled if other in alike] or titled or alike:
        return Orphan(page, held.name, found[0], len(found) == 1)
    names = {each.name: other for other, each in outlines.items()}
    near = [*nearest(page, outlines, 0.5), *(names[name] for name in nearest(held.name, names))]
    return Orphan(page, held.name, next(iter(near), ""))


def _lost_rooms(scene: AnyScene, page: str, held: PageState) -> Iterator[Orphan]:
    world = scene.world
    rooms = {place_id(page, room.key): room.name for room in world.outline(page).rooms}
    for key, state in held.rooms.items():
        place = place_id(page, key)
        if found := renumbered(scene, place, state.name):
            yield Orphan(place, state.name, found[0], len(found) == 1)
        elif place not in rooms:
            moved = [
                place_id(other, room.key)
                for other, outline in world.outlines.items()
                for room in outline.rooms
                if room.name == state.name
            ]
            names = {name: room for room, name in rooms.items()}
            near = [names[name] for name in nearest(state.name, names)]
            near += [place_id(page, each) for each in nearest(key, map(key_of, rooms), 0.5)]
            yield Orphan(place, state.name, next(iter([*moved, *near]), ""))


def move_states(scene: AnyScene, moves: Mapping[str, str]) -> None:
    """From each old id to its new one, all at once, so that rooms may swap their numbers.

    A page takes its rooms along. What is at the new place already is kept too.
    """
    carried, keeps_file = [], dict[str, str]()
    for old, new in moves.items():
        carried.append((new, state_of(scene, old)))
        held = scene.played.get(page_of(old))
        if held and not key_of(old) and not key_of(new):
            carried += [(place_id(new, key), state) for key, state in held.rooms.items()]
            keeps_file |= {} if new in scene.played else {new: old}
    for old, new in moves.items():
        _forget(scene, old, with_rooms=not key_of(new))
    for new, state in carried:
        # A room that came with its page keeps its name, which tells if it was renumbered too.
        name = scene.world.name(new) if new in moves.values() else state.name
        put_state(scene, new, _joined(state_of(scene, new), replace(state, name=name)))
    scene.moves |= {f"played/{new}.toml": f"played/{old}.toml" for new, old in keeps_file.items()}
    _follow(scene, moves)
    for old, new in moves.items():
        told = f"What was played in {old} now belongs to {scene.world.label(new)} ({new})."
        scene.tell(Kind.RELINK, told, about=[new, old], secret=True)


def _forget(scene: AnyScene, place: str, *, with_rooms: bool) -> None:
    if (page := page_of(place)) not in scene.played:
        return
    put_state(scene, place, PlaceState())
    held = scene.played[page]
    emptied = not held.rooms and is_blank(own_state(held))
    if emptied or (with_rooms and not key_of(place)):
        scene.played.changes[page] = None


def _follow(scene: AnyScene, moves: Mapping[str, str]) -> None:
    """Whatever else holds a place's id."""

    def moved(place: str) -> str:
        page = moves.get(page_of(place), "")
        within = place_id(page, key_of(place)) if page and not key_of(page) else place
        return moves.get(place, within)

    scene.clock = _clock_moved(scene.clock, moved)
    if scene.fight:
        scene.fight = _fight_moved(scene.fight, moved)
    for key in list(scene.paused):
        with suppress(Refusal):
            if (fight := _fight_moved(scene.paused[key], moved)) != scene.paused[key]:
                scene.paused.changes[key] = fight
    for page in list(scene.played):
        with suppress(Refusal):
            held = scene.played[page]
            rooms = {
                key: _ways_moved(_people_moved(state, moved), page, moved)
                for key, state in held.rooms.items()
            }
            if (followed := replace(_people_moved(held, moved), rooms=rooms)) != held:
                scene.played.changes[page] = followed


def _clock_moved(clock: Clock, moved: _Moved) -> Clock:
    threats = {key: replace(t, faction=moved(t.faction)) for key, t in clock.threats.items()}
    if journey := clock.journey:
        journey = replace(journey, to=moved(journey.to), by=moved(journey.by))
    if met := clock.wanderers:
        met = replace(met, place=moved(met.place), source=moved(met.source))
    return replace(clock, place=moved(clock.place), threats=threats, journey=journey, wanderers=met)


def _fight_moved(fight: Fight, moved: _Moved) -> Fight:
    rooms: dict[str, list[str]] = {}
    for place, groups in fight.rooms.items():
        rooms[moved(place)] = _either(rooms.get(moved(place), []), groups)
    homes = {who: moved(place) for who, place in fight.homes.items()}
    return replace(_people_moved(fight, moved), rooms=rooms, homes=homes)


def _people_moved(holder: _Holder, moved: _Moved) -> _Holder:
    return replace(holder, people={who: moved(page) for who, page in holder.people.items()})


def _ways_moved(state: PlaceState, page: str, moved: _Moved) -> PlaceState:
    ways = {moved(place_id(page, key)): on for key, on in state.came_from.items()}
    within = {key_of(room): on for room, on in ways.items() if page_of(room) == page}
    return replace(state, came_from=within)


def _joined(there: PlaceState, come: PlaceState) -> PlaceState:
    survivors, people = dict(there.survivors), dict(there.people)
    for who, foe in come.survivors.items():
        key = numbered(who, survivors)
        survivors[key] = foe
        people |= {key: come.people[who]} if who in come.people else {}
    both = {name: _either(getattr(there, name), getattr(come, name)) for name in _JOINED}
    both |= {"survivors": survivors, "people": people, "cleared": both["cleared"] and not survivors}
    return replace(come, **both)


def _either(there: Any, come: Any) -> Any:
    if isinstance(there, dict):
        return come | there
    return list(dict.fromkeys([*there, *come])) if isinstance(there, list) else there or come
