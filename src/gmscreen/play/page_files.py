"""What the rules need of the Markdown files, which a higher layer lists and reads."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Protocol

from msgspec import Struct

from gmscreen.play.overlay import Files

if TYPE_CHECKING:
    from gmscreen.model.pages import Exit, Outline, Page, Room, RoomOutline


class Vocabulary(Struct, frozen=True):
    """What a page's prose may name. The names are by id, and may be empty."""

    monsters: Mapping[str, str]
    encounters: Mapping[str, str]
    coins: tuple[str, ...]
    items: tuple[str, ...] = ()


class OpenPage(Protocol):
    """One page, whose parts are read as they are asked for."""

    def room(self, room: "RoomOutline") -> "Room": ...

    def page(self, *, with_rooms: bool = True) -> "Page": ...

    @property
    def all_exits(self) -> dict[str, list["Exit"]]: ...


class PageFiles(Files[str]):
    """Maps each page's path within world/ to its text. One that can't be read raises its error."""

    def outlines(self) -> Mapping[str, "Outline"]:
        """Of every page that can be read, by path."""
        raise NotImplementedError

    def outline(self, within: str, text: str) -> "Outline":
        raise NotImplementedError

    def opened(self, within: str, text: str, vocabulary: Vocabulary) -> OpenPage:
        raise NotImplementedError
