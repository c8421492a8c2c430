"""The list on Adventure: places with their rooms, people, factions, threats and other pages."""

from collections.abc import Container, Iterator, Mapping
from contextlib import suppress

from msgspec import Struct

from gmscreen.errors import Refusal
from gmscreen.model.adventure import PlaceState
from gmscreen.model.pages import Outline
from gmscreen.play.places import here, states
from gmscreen.play.scene import AnyScene
from gmscreen.play.threats import threats
from gmscreen.play.world import page_of, place_id
from gmscreen.reports.styled.lines import Line, Look, spread
from gmscreen.words import same_name, slug, title

# No page's id has a colon.
THREAT = "threat:"
PLACES, _THREATS, _OTHERS = "Places", "Threats", "Other pages"
_KINDS = {
    PLACES: "place location site region settlement village town city dungeon road",
    "People": "person people npc character",
    "Factions": "faction",
}
_HEADING_OF = {
    kind + plural: heading
    for heading, kinds in _KINDS.items()
    for kind in kinds.split()
    for plural in ("", "s")
}
PEOPLE_AND_FACTIONS = ("People", "Factions")
_FIRST = (*_KINDS, _THREATS)
_UNTOUCHED = PlaceState()


class Row(Struct, frozen=True):
    """One with no `id` is a heading."""

    id: str
    name: str
    lead: Line = []
    note: Line = []
    look: Look = "plain"

    def line(self, width: int, selected: bool = False) -> Line:
        left: Line = [*self.lead, (self.name, "cursor" if selected else self.look)]
        return spread(left, self.note, width) if self.note else left


def heading_for(path: str, outline: Outline | None) -> str:
    kind = outline.kind if outline else slug(path.rpartition("/")[0].rpartition("/")[2])
    if kind in _HEADING_OF:
        return _HEADING_OF[kind]
    return PLACES if outline and outline.rooms else title(kind) if kind else _OTHERS


def rows_of(
    scene: AnyScene, outlines: Mapping[str, Outline], opened: Container[str], foes: bool = True
) -> list[Row]:
    """`outlines` are those that are known so far. An `opened` page has its rooms under it.

    To mark the `foes`, each of those rooms must be read in full.
    """
    world, played, at = scene.world, dict(states(scene)), page_of(here(scene))
    groups: dict[str, list[Row]] = {heading: [] for heading in _FIRST}
    for page, path in world.paths.items():
        outline, state = outlines.get(page), played.get(page, _UNTOUCHED)
        if page in opened:
            try:
                outline = world.outline(page)
            except Refusal:
                outline = None  # Its own pane says why.
        been = page == at or state.visited
        rows = groups.setdefault(PLACES if been else heading_for(path, outline), [])
        name = outline.name if outline else path.rpartition("/")[2][:-3]
        rooms = outline.rooms if outline else ()
        unfolded = page in opened and bool(rooms)
        mark = _mark(page == here(scene) or (page == at and not unfolded), state)
        note: Line = [(f" +{len(rooms)}", "quiet")] if rooms and not unfolded else _note(state)
        rows.append(Row(page, name, [mark], note))
        rows += _rooms(scene, page, played, foes) if unfolded else ()
    groups[_THREATS] += _threats(scene)
    order = [*_FIRST, *sorted(groups.keys() - {*_FIRST, _OTHERS}), _OTHERS]
    return [
        row
        for heading in order
        if groups.get(heading)
        for row in (Row("", heading, [(" ", "plain")], look="strong"), *groups[heading])
    ]


def _rooms(
    scene: AnyScene, page: str, played: Mapping[str, PlaceState], foes: bool
) -> Iterator[Row]:
    rooms, group = scene.world.outline(page).rooms, ""
    held: set[str] = set()
    with suppress(Refusal):
        held = {room.key for room in scene.world.page(page).rooms if room.foes} if foes else held
    # A key that is only the room's name again would take the width from every name.
    keys = {r.key: "" if same_name(r.label, r.name.partition(":")[0]) else r.key for r in rooms}
    widest, levels = max(map(len, keys.values())), {room.group for room in rooms}
    for room in rooms:
        if room.group and room.group != group and len(levels) > 1:
            yield Row("", group := room.group, [("    ", "plain")], look="quiet")
        state = played.get(place := place_id(page, room.key), _UNTOUCHED)
        lead: Line = [(" ", "plain"), _mark(place == here(scene), state)]
        lead.append((f"{keys[room.key]:>{widest}} ", "quiet"))
        yield Row(place, room.name, lead, _note(state, room.key in held))


def _mark(is_here: bool, state: PlaceState) -> tuple[str, Look]:
    return (" ▶ ", "key") if is_here else (" ✓ ", "good") if state.visited else ("   ", "plain")


def _note(state: PlaceState, foes: bool = False) -> Line:
    if state.cleared:
        return [(" clear", "good")]
    return [(" foes", "warn")] if foes or state.survivors else []


def _threats(scene: AnyScene) -> Iterator[Row]:
    for each in threats(scene):
        note: Line = [(" due", "bad") if each.is_due else (f" {each.pips}", "warn")]
        yield Row(THREAT + each.id, each.name, [("   ", "plain")], note)
