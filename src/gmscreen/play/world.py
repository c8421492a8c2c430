"""The pages under world/ as one action sees them: by id, with their rooms, links and exits.

A page's id is its file's name, folded, and a room's is `PAGE/KEY`. Either is a *place* here.
Only `outlines`, `backlinks` and a link that goes by a title or an alias look at every page.
"""

import posixpath
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache

from msgspec import Struct

from gmscreen.errors import Refusal
from gmscreen.model.pages import Link, Outline, Page, PageTable, Passage, RoomOutline
from gmscreen.play.overlay import Overlay
from gmscreen.play.page_files import OpenPage, PageFiles, Vocabulary
from gmscreen.words import clip, letters, natural, numbered, slug, title


class Way(Struct, frozen=True):
    """An exit that leads somewhere. `to` is a place's id, and `way` and `basis` are an Exit's."""

    to: str
    way: str = ""
    basis: str = "mention"


def page_of(place: str) -> str:
    return place.partition("/")[0]


def key_of(place: str) -> str:
    """Empty for a page."""
    return place.partition("/")[2]


def place_id(page: str, key: str = "") -> str:
    return f"{page}/{key}" if key else page


@lru_cache(maxsize=4)
def page_ids(paths: tuple[str, ...]) -> dict[str, str]:
    """Each path by its id. Of files with one name, all but the topmost add their folder's."""
    ids: dict[str, str] = {}
    twins = []
    for path in sorted(paths, key=lambda path: path.count("/")):
        if (name := slug(path.rpartition("/")[2][:-3]) or "page") in ids:
            twins.append(path)
        else:
            ids[name] = path
    for path in twins:
        ids[numbered(slug(" ".join(path[:-3].split("/")[-2:])) or "page", ids)] = path
    return ids


class World:
    def __init__(self, files: Overlay[str], vocabulary: Callable[[str], Vocabulary]) -> None:
        self.files, self._vocabulary = files, vocabulary
        self._outlines: dict[str, Outline] = {}
        self._pages: dict[str, OpenPage] = {}

    @cached_property
    def paths(self) -> dict[str, str]:
        """Each page's path within world/, by id. No file is read for it."""
        return page_ids(tuple(self.files))

    @cached_property
    def _reader(self) -> PageFiles:
        inner = self.files.subfolder
        while isinstance(inner, Overlay):
            inner = inner.subfolder
        if not isinstance(inner, PageFiles):
            raise Refusal("Pages can be read only in an open campaign.")
        return inner

    def __iter__(self) -> Iterator[str]:
        return iter(self.paths)

    def __len__(self) -> int:
        return len(self.paths)

    def __contains__(self, place: str) -> bool:
        """Whether that page or room is there. A page that can't be read has no rooms."""
        if page_of(place) not in self.paths:
            return False
        try:
            return not key_of(place) or self.room(place) is not None
        except Refusal:
            return False

    def text(self, page: str) -> str:
        """The whole file, as it is stored."""
        if (text := self.files.get(self.paths.get(page, ""))) is None:
            raise Refusal(f"There is no page '{clip(page)}' any more. `validate` says more.")
        return text

    def write(self, within: str, text: str) -> str:
        """Saves a file as part of this action, and returns its page's id."""
        self.files.changes[within] = text
        for derived in ("paths", "outlines", "_by_name", "_by_path"):
            vars(self).pop(derived, None)
        self._outlines, self._pages = {}, {}
        return self._by_path[within[:-3].casefold()]

    def outline(self, page: str) -> Outline:
        if page not in self._outlines:
            text = self.text(page)
            self._outlines[page] = self._reader.outline(self.paths[page], text)
        return self._outlines[page]

    @cached_property
    def outlines(self) -> dict[str, Outline]:
        """Of every page that can be read, by id."""
        stored, changed = self._reader.outlines() if self.paths else {}, set[str]()
        inner: object = self.files
        while isinstance(inner, Overlay):
            changed |= inner.changes.keys()
            inner = inner.subfolder
        found = {
            page: self.outline(page) if path in changed else stored[path]
            for page, path in self.paths.items()
            if path in changed or path in stored
        }
        self._outlines = found | self._outlines
        return found

    def _opened(self, page: str) -> OpenPage:
        if page not in self._pages:
            text = self.text(page)
            self._pages[page] = self._reader.opened(self.paths[page], text, self._vocabulary(text))
        return self._pages[page]

    def page(self, page: str) -> Page:
        """With every room read, which `passage` spares."""
        return self._opened(page).page()

    def room(self, place: str) -> RoomOutline | None:
        key = key_of(place)
        return next((each for each in self.outline(page_of(place)).rooms if each.key == key), None)

    def rooms(self, page: str) -> list[str]:
        return [place_id(page, room.key) for room in self.outline(page).rooms]

    def passage(self, place: str) -> Passage:
        """All that is understood of a Room, or of a Page apart from its rooms."""
        page = self._opened(page_of(place))
        if not key_of(place):
            return page.page(with_rooms=False)
        if room := self.room(place):
            return page.room(room)
        raise Refusal(f"There is no room {clip(place)} any more. `validate` says more.")

    def wandering_tables(self, place: str) -> list[PageTable]:
        """Those that serve it, the nearest first."""
        page, room = self._opened(page_of(place)), self.room(place)
        return page.page(with_rooms=False).wandering_tables(page.room(room) if room else None)

    def name(self, place: str) -> str:
        """Even of what is gone, or can't be read."""
        try:
            named = self.room(place) if key_of(place) else self.outline(place)
        except Refusal:
            named = None
        return named.name if named else title(place)

    def label(self, place: str) -> str:
        """`4. Ossuary`, or a page's name."""
        if not (room := key_of(place) and place in self and self.room(place)):
            return self.name(place)
        return room.name if _says_its_key(room) else f"{room.label}. {room.name}"

    # Links

    @cached_property
    def _by_path(self) -> dict[str, str]:
        return {path[:-3].casefold(): page for page, path in self.paths.items()}

    @cached_property
    def _by_name(self) -> dict[str, str]:
        every = self.outlines.items()
        aliases = {slug(alias): page for page, each in every for alias in each.aliases}
        return aliases | {slug(each.name): page for page, each in reversed(every)}

    def linked_page(self, written: str, source: str) -> str:
        """The page that a link in the page `source` names; empty if none.

        It is only ever looked up among the pages, so no link can lead to any other file.
        """
        if not written:
            return source
        written = written.replace("\\", "/")
        beside = posixpath.join(posixpath.dirname(self.paths.get(source, "")), written)
        for path in (posixpath.normpath(beside), written.lstrip("/").removeprefix("world/")):
            if page := self._by_path.get(path.casefold()):
                return page
        if "/" in written:
            ending = f"/{written.casefold()}"
            if page := next((p for path, p in self._by_path.items() if path.endswith(ending)), ""):
                return page
        name = slug(written.rpartition("/")[2])
        return name if name in self.paths else self._by_name.get(name, "")

    def linked_room(self, page: str, words: str) -> str:
        """The room that a key, a name or a heading means; empty if none."""
        try:
            rooms = self.outline(page).rooms if (wanted := letters(words)) else ()
        except Refusal:
            return ""
        for room in rooms:
            if room.key == words:
                return place_id(page, room.key)
        first = slug(words).removeprefix("area-").removeprefix("room-").partition("-")[0]
        tests: tuple[Callable[[RoomOutline], bool], ...] = (
            lambda room: slug(room.key) == slug(words),
            lambda room: wanted in (letters(room.name), letters(room.label + room.name)),
            lambda room: slug(room.label).lstrip("0") == first.lstrip("0") and not first.isalpha(),
        )
        found = (room.key for test in tests for room in rooms if test(room))
        return place_id(page, key) if (key := next(found, "")) else ""

    def target(self, link: Link, source: str) -> str:
        """The place to which a link in the page `source` leads; empty if it is broken."""
        if page := self.linked_page(link.page, source):
            return (link.anchor and self.linked_room(page, link.anchor)) or page
        return self.linked_room(source, link.page)

    def links(self, place: str) -> list[str]:
        """Where its links lead. A page's include those of its rooms."""
        page, key = page_of(place), key_of(place)
        own = (link for link in self.outline(page).links if not key or link.room == key)
        return _others((self.target(link, page) for link in own), place)

    def backlinks(self, place: str) -> list[str]:
        """The pages and rooms that link to it. A page's include the links to its rooms."""
        page, every = page_of(place), self.outlines
        names = {page, slug(self.paths.get(page, "").rpartition("/")[2][:-3])}
        if page in every:
            names |= {slug(name) for name in (every[page].name, *every[page].aliases)}
        found = []
        for source, outline in every.items():
            for link in outline.links:
                if source == page or slug(link.page.rpartition("/")[2]) in names:
                    to = self.target(link, source)
                    if to == place or (source != page and page_of(to) == place):
                        found.append(place_id(source, link.room))
        return sorted(_others(found, place), key=natural)

    def exits(self, place: str) -> list[Way]:
        """Those that its own page tells of, from either side."""
        page, ways = page_of(place), dict[str, Way]()
        both_ways = self._opened(page).all_exits.get(key_of(place)) if key_of(place) else None
        for each in self.passage(place).exits if both_ways is None else both_ways:
            if not each.page:
                to = place_id(page, each.key)
            else:
                to = self.target(Link(each.page, each.key), page)
            if to and to != place:
                ways.setdefault(to, Way(to, each.way, each.basis))
        return list(ways.values())

    def leading_to(self, place: str, other: str) -> list[str]:
        """The places in another page that have an exit to it."""
        links = (link for link in self.outline(other).links if link.page)
        linking = [link.room for link in links if self.target(link, other) == place]
        sources = (place_id(other, room) for room in dict.fromkeys(linking))
        return [each for each in sources if any(way.to == place for way in self.exits(each))]


def _says_its_key(room: RoomOutline) -> bool:
    """As `Area 4` and `Entrance: The Gate` do."""
    return room.name == f"Area {room.label}" or room.name.partition(":")[0] == room.label


def _others(places: Iterable[str], place: str) -> list[str]:
    return [each for each in dict.fromkeys(places) if each and each != place]
