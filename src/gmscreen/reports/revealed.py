"""What the players may know of the pages. A page or a file that is broken tells them nothing."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from enum import Enum, auto
from urllib.parse import unquote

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
_TARGET = r"(?!https?:)(?:[^()\n]|\([^()\n]*\))*+"
_NAMING = re.compile(
    r"!\[\[(?P<embedded>[^\[\]|\n]*)(?:\|(?P<caption>[^\[\]\n]*))?\]\]"
    rf"|!\[(?P<alt>[^\[\]\n]*)\]\((?P<path>{_TARGET})\)"
    r"""|<img\s[^<>]*?\bsrc=["'](?P<src>[^"'<>\n]*)["'][^<>]*>"""
    rf"|\[\[[^\[\]|\n]*\|(?P<alias>[^\[\]\n]*)\]\]|\[(?P<words>[^\[\]\n]*)\]\({_TARGET}\)"
)
_TITLE = re.compile(r"""\s+["'].*""")
# Obsidian takes `|300` or `|300x200` as a picture's size.
_SIZE = re.compile(r"(?:^|\|)\d+(?:x\d+)?$")


class Picture(Struct, frozen=True):
    """A file as the page at `page` names it. Obsidian finds one `by_name`, in any folder."""

    page: str
    written: str
    by_name: bool = False


# Gives a picture an address that tells nothing of its file; empty if it is not to be had.
Addresser = Callable[[Picture], str]


def no_address(picture: Picture) -> str:
    return ""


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
    # It is the room or the page where the party is.
    here: bool = False


class Explored(Struct, frozen=True):
    """The rooms of one page that the party has entered. `here` is the index of the one it is in."""

    name: str
    rooms: tuple[str, ...]
    here: int | None = None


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


def unnamed_room(scene: AnyScene) -> str:
    """The party's own room, while its name waits to be revealed."""
    place = here(scene)
    return place if key_of(place) and not is_revealed(scene, place) else ""


def explored(scene: AnyScene) -> Iterator[Explored]:
    """The party's page first. The others go by the names that they had, so no page is read."""
    local, unnamed = page_of(here(scene)), unnamed_room(scene)
    pages: dict[str, dict[str, str]] = {local: {}}
    for place, state in states(scene):
        if state.visited and key_of(place):
            name = name_of(scene, place) if page_of(place) == local else state.name
            pages.setdefault(page_of(place), {})[place] = "" if place == unnamed else name
    for page, rooms in pages.items():
        if rooms:
            name = name_of(scene, page) if page == local else state_of(scene, page).name
            at = list(rooms).index(here(scene)) if here(scene) in rooms else None
            yield Explored(name, tuple(rooms.values()), at)


def shown(
    scene: AnyScene, entries: Sequence[Entry], address: Addresser = no_address
) -> Iterator[Shown]:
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
            text = _text(scene, place, handout, address)
            is_here = place in (here(scene), page_of(here(scene)))
            yield Shown(scene.world.name(place), text, handout, is_here)


def _text(scene: AnyScene, place: str, handout: bool, address: Addresser) -> str:
    passage = scene.world.passage(place)
    if not handout:
        parts = list(passage.read_aloud)
    else:
        rooms = () if key_of(place) else scene.world.page(place).rooms
        parts = [passage.text, *(room.text for room in rooms)]
    page, text = scene.world.paths[page_of(place)], _COMMENT.sub("", "\n\n".join(parts))
    return _NAMING.sub(lambda found: _without_name(found, page, address), text).strip()


def _without_name(found: re.Match[str], page: str, address: Addresser) -> str:
    """A link as its words, and a picture by its address or else by its description."""
    if (embedded := found["embedded"]) is not None:
        at = address(Picture(page, embedded.rstrip("\\").strip(), by_name=True))
        return f"![{_SIZE.sub('', found['caption'] or '')}]({at})" if at else ""
    if path := found["path"] or found["src"]:
        at = address(Picture(page, unquote(_TITLE.sub("", path.strip()).strip("<>"))))
        return f"![{_SIZE.sub('', found['alt'] or '')}]({at})"
    return found["alias"] or found["words"] or ""
