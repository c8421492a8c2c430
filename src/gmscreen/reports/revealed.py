"""What the players may know of the pages. A page or a file that is broken tells them nothing."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import Enum, auto

from msgspec import Struct

from gmscreen.errors import Refusal
from gmscreen.model.events import Kind
from gmscreen.play.places import here, state_of, states
from gmscreen.play.scene import AnyScene
from gmscreen.play.world import key_of, page_of
from gmscreen.store.journal_lines import Entry
from gmscreen.words import slug

# Markdown's comments and Obsidian's. One that is left open runs to the end.
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)|%%.*?(?:%%|\Z)", re.S)
# The name behind `![[Name]]`, `[[Name|words]]` or `[words](name.md)` may be the very secret.
_ALIASED = re.compile(
    r"!\[\[[^\[\]\n]*\]\]|!?\[\[[^\[\]|\n]*\|([^\[\]\n]*)\]\]|\[([^\[\]\n]*)\]\((?!https?:)[^()\n]*\)"
)


class Sort(Enum):
    PERSON = auto()
    HANDOUT = auto()
    OTHER = auto()


_SORTS = {
    **dict.fromkeys(("person", "people", "npc", "character"), Sort.PERSON),
    "handout": Sort.HANDOUT,
}


class Shown(Struct, frozen=True):
    """`text` is Markdown: the whole of a handout, and only the read-aloud text of anything else."""

    name: str
    text: str
    handout: bool = False


def sort_of(scene: AnyScene, place: str) -> Sort:
    with suppress(Refusal):
        kind = slug(scene.world.outline(page_of(place)).kind)
        return _SORTS.get(kind.removesuffix("s"), Sort.OTHER)
    return Sort.OTHER


def is_revealed(scene: AnyScene, place: str) -> bool:
    with suppress(Refusal):
        return state_of(scene, place).revealed
    return False


def name_of(scene: AnyScene, place: str) -> str:
    """Of a place that the players know. One that is gone keeps the name that it had."""
    if place in scene.world:
        return scene.world.name(place)
    with suppress(Refusal):
        return state_of(scene, place).name
    return ""


def whereabouts(scene: AnyScene) -> str:
    """A room's name may give away what is in it, so it waits until the room is revealed."""
    if not (place := here(scene)):
        return ""
    known = [page_of(place), *[place] * bool(key_of(place) and is_revealed(scene, place))]
    return " · ".join(filter(None, (name_of(scene, each) for each in known)))


def shown(scene: AnyScene, entries: Sequence[Entry]) -> Iterator[Shown]:
    """The latest first, as far as the entries tell.

    A page stays, but a room goes when the party moves on.
    """
    latest, current, moved = dict[str, None](), {here(scene)}, False
    for entry in reversed(entries):
        if entry.kind is Kind.GO:
            latest |= dict.fromkeys([here(scene), page_of(here(scene))])
            moved = True
        elif entry.kind is Kind.PAGE_REVEAL:
            latest |= dict.fromkeys(entry.ids)
            current.update(() if moved else entry.ids)
    revealed = dict.fromkeys(place for place, state in states(scene) if state.revealed)
    for place in {**latest, here(scene): None, **revealed}:
        if place not in revealed or (key_of(place) and place not in current):
            continue
        with suppress(Refusal):
            handout = sort_of(scene, place) is Sort.HANDOUT
            yield Shown(scene.world.name(place), _text(scene, place, handout), handout)


def _text(scene: AnyScene, place: str, handout: bool) -> str:
    passage = scene.world.passage(place)
    if not handout:
        parts = list(passage.read_aloud)
    else:
        rooms = () if key_of(place) else scene.world.page(place).rooms
        parts = [passage.text, *(room.text for room in rooms)]
    return _ALIASED.sub(r"\1\2", _COMMENT.sub("", "\n\n".join(parts))).strip()
