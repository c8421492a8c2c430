"""What is understood of a Markdown page under `world/`. None of it is stored.

Lines count from 1 in the page's file, and a span includes its last line.
"""

from typing import Literal

from msgspec import Struct


class Link(Struct, frozen=True):
    """As it is written: `page` is a name or a path without `.md`, and empty for the same page.

    `room` is the key of the room in which the link stands, if it stands in one.
    """

    page: str
    anchor: str = ""
    text: str = ""
    line: int = 0
    room: str = ""


class Exit(Struct, frozen=True):
    """`page` is empty within a place. `way` is such as `north, locked door`.

    The `basis` is an `Exits:` line, words of passage, a bare mention, or the other room's exit.
    """

    key: str
    page: str = ""
    way: str = ""
    basis: Literal["stated", "passage", "mention", "return"] = "mention"


class PageFoe(Struct, frozen=True):
    """`count` is a number or dice. `monster` and `encounter` are ids, and `stat_block` is text.

    A name on a `Foes:` line that nothing answers to has none of the three.
    """

    name: str
    count: str = "1"
    monster: str = ""
    encounter: str = ""
    stat_block: str = ""
    hp_each: tuple[int, ...] = ()
    line: int = 0
    # The page that is about this one person, which only the open campaign can tell.
    person: str = ""


class PageTable(Struct, frozen=True):
    """It is at `place` among the tables of the Markdown `source`. `group` is its level, if any."""

    name: str
    dice: str
    source: str
    place: int
    line: int
    last_line: int
    wandering: bool = False
    group: str = ""


class PageRemark(Struct, frozen=True):
    line: int
    why: str


class Section(Struct, frozen=True):
    """A run of lines. `start` and `stop` index the text, less any BOM and with LF for line ends."""

    name: str
    line: int
    last_line: int
    start: int
    stop: int


class RoomOutline(Section, frozen=True):
    """`label` is the key as written. `key` is unique in the page: `2.1` if level 2 restarts."""

    key: str
    label: str
    group: str = ""


class Outline(Struct, frozen=True, kw_only=True):
    """What is cheap to know of every page. `stat_blocks` are those under their own headings."""

    name: str
    kind: str = ""
    aliases: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    rooms: tuple[RoomOutline, ...] = ()
    groups: tuple[Section, ...] = ()
    stat_blocks: tuple[Section, ...] = ()
    links: tuple[Link, ...] = ()
    remarks: tuple[PageRemark, ...] = ()


class Passage(Struct, frozen=True, kw_only=True):
    """What a room and a page's own text both hold. `treasure` is entries of loot, as `250 gp`.

    `stated` has `exits`, `foes` or `treasure` where a line of that name overrules the guess.
    """

    name: str
    text: str = ""
    links: tuple[Link, ...] = ()
    exits: tuple[Exit, ...] = ()
    read_aloud: tuple[str, ...] = ()
    foes: tuple[PageFoe, ...] = ()
    treasure: tuple[str, ...] = ()
    dice: tuple[str, ...] = ()
    tables: tuple[PageTable, ...] = ()
    stated: frozenset[str] = frozenset()
    remarks: tuple[PageRemark, ...] = ()


class Room(Passage, frozen=True, kw_only=True):
    """`text` is all of its lines, with the heading or lead-in, so it can be edited in place."""

    key: str
    label: str
    group: str = ""
    line: int
    last_line: int


class Page(Passage, frozen=True, kw_only=True):
    """`text`, and all that is read from it, leaves out the front matter and the rooms."""

    kind: str = ""
    aliases: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    rooms: tuple[Room, ...] = ()

    def wandering_tables(self, room: Room | None = None) -> list[PageTable]:
        """Those that serve a room, nearest first: its own, its level's, and then the page's."""
        own, group = (room.tables, room.group) if room else ((), "")
        serving = [table for table in self.tables if table.group in ("", group)]
        serving.sort(key=lambda table: not table.group)
        return [table for table in (*own, *serving) if table.wandering]
