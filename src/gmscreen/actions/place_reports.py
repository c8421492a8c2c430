"""A room or a page as the shell shows it, and as `--json` gives it."""

from collections import Counter
from typing import Any

from gmscreen.model.adventure import PlaceState
from gmscreen.model.downtime import Wanderers
from gmscreen.play import places
from gmscreen.play.places import state_of
from gmscreen.play.room_contents import treasure_left, unfought, waiting_wanderers
from gmscreen.play.scene import AnyScene
from gmscreen.play.world import Way, key_of, page_of
from gmscreen.words import packed, plain, title

_MARKS = ("visited", "cleared", "taken", "revealed")


def foes_now(scene: AnyScene, place: str) -> list[tuple[str, str]]:
    """Who is there as (name, count): the survivors, and those written who are yet to be fought."""
    state = state_of(scene, place)
    counts = Counter(foe.kind for foe in state.survivors.values())
    names = {kind: monster.name for kind, monster in state.monsters.items()}
    return [
        *((names.get(kind) or title(kind), str(count)) for kind, count in counts.items()),
        *((foe.name, foe.count) for foe in unfought(scene, place).values()),
    ]


def place_data(scene: AnyScene, place: str) -> dict[str, Any]:
    passage, state = scene.world.passage(place), state_of(scene, place)
    return {
        "id": place,
        "name": passage.name,
        "text": passage.text,
        "exits": [way.to for way in places.exits(scene, place)],
        "foes": [{"name": name, "count": count} for name, count in foes_now(scene, place)],
        "wanderers": met.text if (met := wanderers_at(scene, place)) else None,
        "treasure": treasure_left(scene, place),
        "read_aloud": list(passage.read_aloud),
        "dice": list(passage.dice),
        "tables": [table.name for table in passage.tables],
        "jottings": [{"at": each.at.label, "text": each.text} for each in places.jottings(state)],
        **{mark: getattr(state, mark) for mark in _MARKS},
    }


def wanderers_at(scene: AnyScene, place: str) -> Wanderers | None:
    return waiting_wanderers(scene) if place == places.here(scene) else None


def marks_of(state: PlaceState) -> str:
    return ", ".join(mark for mark in _MARKS if getattr(state, mark))


def place_lines(scene: AnyScene, place: str) -> list[str]:
    """Its text as it is written, and then what was understood of it."""
    world, state = scene.world, state_of(scene, place)
    within = f"{world.name(page_of(place))}: " if key_of(place) else ""
    heading = f"{within}{world.label(place)} ({', '.join(filter(None, [place, marks_of(state)]))})"
    text = world.passage(place).text.expandtabs(4).split("\n")
    jotted = [f"{each.at.label}: {each.text}" for each in places.jottings(state)]
    below = [*place_summary(scene, place), *jotted]
    return [plain(line) for line in (heading, "", *text, *[""] * bool(below), *below)]


def place_summary(scene: AnyScene, place: str) -> list[str]:
    passage, state = scene.world.passage(place), state_of(scene, place)
    foes = [name if count == "1" else f"{count} {name}" for name, count in foes_now(scene, place)]
    lists = {
        "Exits:": [_exit(scene, place, way) for way in places.exits(scene, place)],
        "Wanderers:": [met.text] if (met := wanderers_at(scene, place)) else [],
        "Survivors:" if state.survivors else "Foes:": foes,
        "Treasure:": treasure_left(scene, place),
        "Tables:": [table.name for table in passage.tables if table.name],
    }
    lines = [line for name, items in lists.items() if items for line in packed(name, items)]
    if found := places.renumbered(scene, place, state.name):
        lines.append(f"Its state is that of {state.name}, now {found[0]}. Use `page relink`.")
    return [plain(line) for line in lines]


def _exit(scene: AnyScene, start: str, way: Way) -> str:
    where = way.to if page_of(way.to) != page_of(start) else ""
    aside = ", ".join(filter(None, [where, way.way]))
    return scene.world.label(way.to) + (f" ({aside})" if aside else "")
