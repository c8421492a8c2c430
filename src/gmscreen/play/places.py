"""Pages and rooms in play: finding one by what was typed, its state, and where the party is."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model.adventure import Jotting, PageState, PlaceState
from gmscreen.play.scene import AnyScene, without
from gmscreen.play.verb import Choice, Draft
from gmscreen.play.world import Way, key_of, page_of, place_id
from gmscreen.words import clip, listing, matches, same_name, slug, suggest

WALKED = "walked"
NOWHERE = "The party is not at any page yet. Use `go PLACE`."

_UNTOUCHED = PlaceState()


def here(scene: AnyScene) -> str:
    """The id of the place where the party is; empty if it has gone nowhere yet. Reads no page."""
    return scene.clock.place


def state_of(scene: AnyScene, place: str) -> PlaceState:
    """Reads no page. It raises the error of a broken file in played/."""
    page = scene.played.get(page_of(place))
    if page is None:
        return _UNTOUCHED
    return page.rooms.get(key_of(place), _UNTOUCHED) if key_of(place) else own_state(page)


def own_state(page: PageState) -> PlaceState:
    return PlaceState(**{name: getattr(page, name) for name in PlaceState.__struct_fields__})


def change_state(scene: AnyScene, place: str, **changes: Any) -> None:
    """`changes` are fields of PlaceState, such as `cleared=True`."""
    old = state_of(scene, place)
    if (new := replace(old, **changes)) != old:
        # The old name is all that tells `page relink` whose state this was.
        astray = place not in scene.world or renumbered(scene, place, old.name)
        name = (astray and old.name) or scene.world.name(place)
        put_state(scene, place, replace(new, name=name))


def renumbered(scene: AnyScene, place: str, name: str) -> list[str]:
    """The other rooms of its page that have the name which this one had, and has no longer."""
    rooms = _rooms_named(scene, page_of(place)) if name and key_of(place) else {}
    if same_name(name, rooms.get(place, "")):
        return []
    return [room for room, called in rooms.items() if same_name(name, called)]


def put_state(scene: AnyScene, place: str, state: PlaceState) -> None:
    page, key = page_of(place), key_of(place)
    held = scene.played.get(page) or PageState(name=scene.world.name(page))
    if not key:
        fields = {name: getattr(state, name) for name in PlaceState.__struct_fields__}
        held = replace(held, **fields)
    elif is_blank(state):
        held = replace(held, rooms=without(held.rooms, key))
    else:
        held = replace(held, rooms={**held.rooms, key: state})
    scene.played.changes[page] = held


def is_blank(state: PlaceState) -> bool:
    return replace(state, name="") == _UNTOUCHED


def states(scene: AnyScene) -> Iterator[tuple[str, PlaceState]]:
    """Every place that play has changed, by id, but for those whose file in played/ is broken."""
    for page in scene.played:
        try:
            held = scene.played[page]
        except Refusal:
            continue
        every = {"": own_state(held), **held.rooms}
        yield from ((place_id(page, key), s) for key, s in every.items() if not is_blank(s))


def find_place(scene: AnyScene, typed: str | None = "") -> str:
    """The id that a PLACE or PAGE means. Nothing typed means where the party is.

    A whole key, id, name or alias comes before a prefix, and the party's own page before others.
    """
    world, words = scene.world, (typed or "").strip()
    if not words:
        if not (place := here(scene)):
            raise Refusal(NOWHERE)
        if place not in world:
            if page_of(place) in world:
                world.text(page_of(place))
            cure = "`page relink` follows a renaming, and `go PLACE` moves the party."
            raise Refusal(f"The party is at {place}, which is in no page now. {cure}")
        return place
    if not world:
        cure = "Put Markdown files in world/, or use `page add NAME`."
        raise Refusal(f"There are no pages yet. {cure}", about=words)
    found = next(filter(None, _meanings(scene, words)), [])
    if len(found) == 1:
        return found[0]
    if found:
        cause = f"'{clip(words)}' could be {listing(found, 'or', 6)}."
        raise Refusal(f"{cause} Type more of it.", about=words)
    known = [*_rooms_named(scene, page_of(here(scene))).values(), *world]
    raise Refusal(f"There is no page or room '{clip(words)}'. {suggest(words, known)}", about=words)


def _rooms_named(scene: AnyScene, page: str) -> dict[str, str]:
    try:
        return {place_id(page, room.key): room.name for room in scene.world.outline(page).rooms}
    except Refusal:
        return {}


def _meanings(scene: AnyScene, words: str) -> Iterator[list[str]]:
    """From the surest to the least sure. The first few need no page but the one that is meant."""
    world, wanted, local = scene.world, slug(words), page_of(here(scene))
    near = _rooms_named(scene, local)
    yield [room for room in near if key_of(room).casefold() == words.casefold()]
    yield [words] if words in world else []
    for mark in "/#":
        page, found, room = words.rpartition(mark)
        if found and len(pages := _pages_meant(scene, page) if page else [local]) == 1:
            if room_id := _room_in(scene, pages[0], room):
                yield room_id
            elif not world.linked_page(words.removesuffix(".md"), ""):
                keys = suggest(room, map(key_of, world.rooms(pages[0])))
                cause = f"{world.name(pages[0])} has no room '{clip(room)}'."
                raise Refusal(f"{cause} {keys}", about=words)
    yield [wanted] if wanted in world.paths else []
    yield [room for room, name in near.items() if slug(name) == wanted]
    yield [page] if (page := world.linked_page(words.removesuffix(".md"), "")) else []
    yield [room] if near and (room := world.linked_room(local, words)) else []
    if not wanted:
        return
    far = {
        place_id(page, room.key): slug(room.name)
        for page, outline in world.outlines.items()
        for room in outline.rooms
    }
    yield [room for room, name in far.items() if name == wanted]
    pages = _pages_meant(scene, words)
    yield [*(room for room, name in near.items() if _begins(name, wanted)), *pages]
    yield [room for room, name in far.items() if _begins(name, wanted)]
    page, _, room = words.rpartition(" ")
    if page and len(pages := _pages_meant(scene, page)) == 1:
        yield _room_in(scene, pages[0], room)
    yield [place for place, name in near.items() if f"-{wanted}" in f"-{slug(name)}"]
    yield [page for page, each in world.outlines.items() if f"-{wanted}" in f"-{slug(each.name)}"]
    # With the party elsewhere, a bare key can still mean only one room.
    yield [] if near else [room for room in far if key_of(room).casefold() == words.casefold()]


def _begins(name: str, wanted: str) -> bool:
    return slug(name).startswith(wanted) or slug(name).startswith(f"the-{wanted}")


def _pages_meant(scene: AnyScene, words: str) -> list[str]:
    world, wanted = scene.world, slug(words)
    if page := wanted and world.linked_page(words, ""):
        return [page]
    names = {page: (page, each.name, *each.aliases) for page, each in world.outlines.items()}
    return [
        page
        for page in world
        if wanted and any(_begins(name, wanted) for name in names.get(page, (page,)))
    ]


def _room_in(scene: AnyScene, page: str, words: str) -> list[str]:
    if not words.strip():
        return [page]
    if room := scene.world.linked_room(page, words.strip()):
        return [room]
    return matches(words, _rooms_named(scene, page))


def place_choices(scene: AnyScene, draft: Draft) -> list[Choice]:
    """For a PLACE or PAGE: the rooms of the party's page, then the pages. None is the default."""
    near = _rooms_named(scene, page_of(here(scene)))
    rooms = [Choice(key_of(room), name, usual=False) for room, name in near.items()]
    return [*rooms, *(Choice(page, usual=False) for page in scene.world)]


def jottings(state: PlaceState) -> list[Jotting]:
    """The oldest first, which a merge may not have left them."""
    return sorted(state.jottings.values(), key=lambda each: each.at)


def own_exits(scene: AnyScene, place: str) -> list[Way]:
    """What its page tells of, and the ways that were walked, which a module may only have drawn."""
    world, page, key = scene.world, page_of(place), key_of(place)
    ways = {way.to: way for way in world.exits(place)}
    rooms = held.rooms if key and (held := scene.played.get(page)) else {}
    ahead = [other for other, state in rooms.items() if state.came_from.get(key)]
    behind = rooms.get(key, _UNTOUCHED).came_from
    for other in (*filter(behind.get, behind), *ahead):
        to = place_id(page, other)
        if to != place and to in world and "exits" not in world.passage(place).stated:
            ways.setdefault(to, Way(to, basis=WALKED))
    return list(ways.values())


def exits(scene: AnyScene, place: str) -> list[Way]:
    """`own_exits`, and the ways back to the other pages that have been played and lead here."""
    world = scene.world
    ways = {way.to: way for way in own_exits(scene, place)}
    if "exits" in world.passage(place).stated and key_of(place):
        return list(ways.values())
    # Only those: to ask every page in the world would hold up each move.
    for page in scene.played:
        if page != page_of(place) and page in world.paths:
            with suppress(Refusal):
                for source in world.leading_to(place, page):
                    ways.setdefault(source, Way(source, basis="return"))
    return list(ways.values())
