"""An open page. The readers are slow to load, so they are asked only for what no cache has."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec.structs import replace

from gmscreen.model.pages import Exit, Outline, Page, Room, RoomOutline
from gmscreen.play.page_files import Vocabulary
from gmscreen.store.cache import Cache

if TYPE_CHECKING:
    from gmscreen.readers.pages.foes import Bestiary
    from gmscreen.readers.pages.passages import PageReader

T = TypeVar("T")


class RememberingReader:
    """It is kept for as long as the page's text and the vocabulary stay the same."""

    def __init__(
        self, within: str, text: str, outline: Outline, vocabulary: Vocabulary, cache: Cache
    ) -> None:
        self.made_from = text, vocabulary
        self._within, self._outline, self._cache = within, outline, cache
        self._rooms: dict[str, Room] = {}
        self._pages: dict[bool, Page] = {}

    @cached_property
    def _reader(self) -> "PageReader":
        from gmscreen.readers.pages.passages import PageReader

        text, vocabulary = self.made_from
        names = (tuple(each.items()) for each in (vocabulary.monsters, vocabulary.encounters))
        return PageReader(
            text, self._outline, _bestiary(*names), vocabulary.coins, vocabulary.items
        )

    def _recall(self, part: str, kind: Any, read: Callable[[], T]) -> T:
        return self._cache.recall(f"{part} of {self._within}", self.made_from, kind, read)

    def room(self, room: RoomOutline) -> Room:
        if room.key not in self._rooms:
            self._rooms[room.key] = self._reader.room(room)
        return self._rooms[room.key]

    def page(self, *, with_rooms: bool = True) -> Page:
        if with_rooms not in self._pages:
            page = self._recall(
                "all" if with_rooms else "lead", Page, lambda: self._read(with_rooms)
            )
            self._pages[with_rooms] = page
            self._rooms |= {room.key: room for room in page.rooms}
        return self._pages[with_rooms]

    def _read(self, with_rooms: bool) -> Page:
        if not with_rooms:
            return self._reader.page(with_rooms=False)
        rooms = tuple(map(self.room, self._outline.rooms))
        return replace(self.page(with_rooms=False), rooms=rooms)

    @cached_property
    def all_exits(self) -> dict[str, list[Exit]]:
        return self._recall("exits", dict[str, list[Exit]], lambda: self._reader.all_exits)


@lru_cache(maxsize=4)
def _bestiary(
    monsters: tuple[tuple[str, str], ...], encounters: tuple[tuple[str, str], ...]
) -> "Bestiary":
    from gmscreen.readers.pages.foes import Bestiary

    return Bestiary(dict(monsters), dict(encounters))
