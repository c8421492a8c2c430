"""The page reader, with what it has made of the pages that were last open."""

from functools import lru_cache

from gmscreen.model.pages import Outline, Page, Room, RoomOutline
from gmscreen.play.page_files import Vocabulary
from gmscreen.readers.pages.foes import Bestiary
from gmscreen.readers.pages.passages import PageReader


class RememberingReader(PageReader):
    """It is kept for as long as the page's text and the vocabulary stay the same."""

    def __init__(self, text: str, outline: Outline, vocabulary: Vocabulary) -> None:
        names = (tuple(each.items()) for each in (vocabulary.monsters, vocabulary.encounters))
        super().__init__(text, outline, _bestiary(*names), vocabulary.coins)
        self.made_from = text, vocabulary
        self._read_rooms: dict[str, Room] = {}
        self._read_pages: dict[bool, Page] = {}

    def room(self, room: RoomOutline) -> Room:
        if room.key not in self._read_rooms:
            self._read_rooms[room.key] = super().room(room)
        return self._read_rooms[room.key]

    def page(self, *, with_rooms: bool = True) -> Page:
        if with_rooms not in self._read_pages:
            self._read_pages[with_rooms] = super().page(with_rooms=with_rooms)
        return self._read_pages[with_rooms]


@lru_cache(maxsize=4)
def _bestiary(
    monsters: tuple[tuple[str, str], ...], encounters: tuple[tuple[str, str], ...]
) -> Bestiary:
    return Bestiary(dict(monsters), dict(encounters))
