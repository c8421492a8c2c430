"""Where the party is, going from room to room, and what it leaves behind."""

from typing import Annotated, Any

from msgspec.structs import replace

from gmscreen.actions.dungeon_turns import DungeonTurn
from gmscreen.actions.place_reports import place_data, place_lines, place_summary
from gmscreen.errors import Refusal
from gmscreen.model.events import Kind
from gmscreen.model.time import spell_out
from gmscreen.play import places
from gmscreen.play.ambiguous_dice import length_of
from gmscreen.play.journeys import ends_at, journey_data, journey_line
from gmscreen.play.places import change_state, find_place, here, place_choices, state_of
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import gm
from gmscreen.play.timekeeping import is_dark, pass_time
from gmscreen.play.verb import (
    ADVENTURE,
    Action,
    Arg,
    Choice,
    Draft,
    Key,
    Opt,
    PeaceAction,
    Reply,
    Role,
)
from gmscreen.play.world import key_of, page_of

SelectedPlace = Annotated[
    str,
    Arg(
        "A room or a page; by default, where the party is.",
        "PLACE",
        place_choices,
        selected=True,
        rest=True,
        role=Role.PLACE,
    ),
]


def _ways_on(scene: AnyScene, draft: Draft) -> list[Choice]:
    """The exits first, and then everywhere else."""
    at, world = here(scene), scene.world
    try:
        ways = places.exits(scene, at) if at else []
    except Refusal:
        ways = []
    exits = {
        (page_of(way.to) == page_of(at) and key_of(way.to)) or way.to: ", ".join(
            filter(None, [world.name(way.to), way.way])
        )
        for way in ways
    }
    others = (each for each in place_choices(scene, draft) if each.value not in exits)
    return [*(Choice(value, note, usual=False) for value, note in exits.items()), *others]


def arrive(scene: AnyScene, place: str) -> None:
    """Puts the party there, in no time and without a word."""
    from gmscreen.play.darkness import darkness_at

    dark = darkness_at(scene, place, here(scene))
    if (journey := scene.clock.journey) and ends_at(journey, place, here(scene)):
        scene.clock = replace(scene.clock, journey=None)
    if page_of(place) != page_of(here(scene)):
        scene.clock = replace(scene.clock, underground=None)
    scene.clock = replace(scene.clock, place=place, arrived=scene.now, dark=dark)
    change_state(scene, place, visited=True)


class Go(PeaceAction, frozen=True, kw_only=True):
    """Move the party to a room or a page.

    Between rooms of one place it takes a dungeon turn, with its light and wandering check.
    """

    verb = "go"
    key = Key("g", "go", (ADVENTURE,), rank=1)

    place: Annotated[
        str, Arg("A room's key or name, or a page.", "PLACE", _ways_on, rest=True, role=Role.PLACE)
    ]
    takes: Annotated[
        str | None,
        Opt("How long it takes instead, such as 3t, 2h or 0.", "DURATION", role=Role.DURATION),
    ] = None

    def preview(self, scene: AnyScene) -> str:
        start, goal = here(scene), find_place(scene, self.place)
        known = goal == start or _has_exit(scene, start, goal)
        return "" if known else self._no_exit(scene, start, goal)

    def _is_new_way(self, scene: AnyScene, start: str, goal: str) -> bool:
        """A move that is given a time, or that goes back to a known room, may span many rooms."""
        stated = any("exits" in scene.world.passage(each).stated for each in (start, goal))
        plain_step = self.takes is None and _same_place(start, goal)
        return plain_step and not stated and not state_of(scene, goal).visited

    def _no_exit(self, scene: AnyScene, start: str, goal: str) -> str:
        if self._is_new_way(scene, start, goal):
            return "This way is now an exit."
        return f"No exit leads there from {scene.world.label(start)}."

    def apply(self, scene: AnyScene) -> Reply:
        world, start, goal = scene.world, here(scene), find_place(scene, self.place)
        world.passage(goal)  # Nobody goes to a page that can't be read.
        if goal == start:
            lines = [f"The party is at {world.label(goal)} already."]
            return Reply(lines, place_data(scene, goal) | {"wandering": False}, subject=goal)
        by_exit, was_dark = _has_exit(scene, start, goal), is_dark(scene)
        aside = "" if by_exit else f" {self._no_exit(scene, start, goal)}"
        if not by_exit and self._is_new_way(scene, start, goal):
            change_state(scene, goal, came_from={key_of(start): True})
        # A room's very name may give it away.
        unknown = not state_of(scene, goal).revealed
        told = f"The party goes to {world.label(goal)}."
        scene.tell(Kind.GO, told, gm(aside), about=[goal], secret=unknown)
        arrive(scene, goal)
        if is_dark(scene) and not was_dark:
            scene.tell(Kind.LIGHT, "It is dark.", gm(" If it isn't, use `dark no`."))
        passed = self._pass_time(scene, _same_place(start, goal))
        data = {"wandering": False, **passed.data, **place_data(scene, goal), "by_exit": by_exit}
        summary = place_summary(scene, goal)
        return Reply([*passed.lines, *summary], data, subject=goal, described=len(summary))

    def _pass_time(self, scene: AnyScene, indoors: bool) -> Reply:
        if self.takes is None:
            return DungeonTurn().apply(scene) if indoors else Reply()
        if self.takes.strip() == "0":
            return Reply()
        length, dark = length_of(scene, self.takes), scene.clock.dark
        turns, rest = length.seconds // scene.rules.time.seconds("1t"), length.seconds
        data: dict[str, Any] = {}
        if indoors and 0 < turns <= _MOST_TURNS:
            began = scene.now
            data = DungeonTurn(count=turns).apply(scene).data
            # Wanderers stop the count of turns, but the way is as long as it was.
            rest = length.seconds - (scene.now - began)
        if rest:
            pass_time(scene, rest)
            scene.clock = replace(scene.clock, dark=scene.clock.dark or dark)
            scene.tell(Kind.WAIT, f"After {spell_out(length.seconds)} it is {scene.now.label}.")
        return Reply(length.caution, {"wandering": data.get("wandering", False)})


# A longer way is a journey, which has no check for each turn.
_MOST_TURNS = 12


def _same_place(start: str, goal: str) -> bool:
    return page_of(start) == page_of(goal) and bool(key_of(start) and key_of(goal))


def _has_exit(scene: AnyScene, start: str, goal: str) -> bool:
    """Only from a room is an exit to be expected."""
    if not key_of(start) or start not in scene.world or goal == page_of(start):
        return True
    ahead = {way.to for way in places.own_exits(scene, start)}
    return goal in ahead or any(way.to == start for way in scene.world.exits(goal))


class Here(Action, frozen=True, kw_only=True):
    """Show the room or page where the party is, and what is understood of it."""

    verb = "here"

    def apply(self, scene: AnyScene) -> Reply:
        ahead = [f"On the road: {line}."] if (line := journey_line(scene)) else []
        data = {"journey": journey_data(scene)}
        if ahead and not here(scene):
            return Reply(ahead, {"id": None, **data})
        place = find_place(scene)
        lines = [*ahead, *place_lines(scene, place)]
        return Reply(lines, place_data(scene, place) | data, subject=place)


_NO_FOES_LEFT: dict[str, Any] = {
    "survivors": {},
    "monsters": {},
    "people": {},
    "at_stake": None,
    "fought": [],
}
_AS_WRITTEN: dict[str, Any] = _NO_FOES_LEFT | {
    "cleared": False,
    "taken": False,
    "carried_off": [],
    "slain": None,
    "wounded": None,
}


class Clear(Action, frozen=True, kw_only=True):
    """Mark a room as cleared of its foes."""

    verb = "clear"
    key = Key("C", "clear", (ADVENTURE,))

    place: SelectedPlace = ""

    def apply(self, scene: AnyScene) -> Reply:
        place = find_place(scene, self.place)
        label, state = scene.world.label(place), state_of(scene, place)
        if state.cleared and not state.survivors:
            return Reply([f"{label} is cleared already."], place_data(scene, place), subject=place)
        change_state(scene, place, cleared=True, **_NO_FOES_LEFT)
        scene.tell(Kind.CLEAR, f"{label} is cleared.", about=[place], secret=True)
        return Reply(data=place_data(scene, place), subject=place)


class Restock(Action, frozen=True, kw_only=True):
    """Put a room's foes and treasure back as they are written; for a page, every room's."""

    verb = "restock"
    key = Key("O", "restock", (ADVENTURE,))

    place: SelectedPlace = ""

    def apply(self, scene: AnyScene) -> Reply:
        place = find_place(scene, self.place)
        label = scene.world.label(place)
        within = [place] if key_of(place) else [place, *scene.world.rooms(place)]
        played = []
        for each in within:
            state = state_of(scene, each)
            change_state(scene, each, **_AS_WRITTEN)
            played += [each] * (state_of(scene, each) != state)
        if played:
            told = f"{label} is stocked as written again."
            scene.tell(Kind.RESTOCK, told, about=[place, *played], secret=True)
        lines = [] if played else [f"{label} is as written already."]
        return Reply(lines, place_data(scene, place), subject=place)
