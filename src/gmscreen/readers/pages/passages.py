"""The full reading of one room, or of a page."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from gmscreen.errors import Refusal
from gmscreen.model.pages import (
    Exit,
    Outline,
    Page,
    PageFoe,
    PageRemark,
    PageTable,
    Room,
    RoomOutline,
)
from gmscreen.readers import tables
from gmscreen.readers.pages.exits import RoomIndex, guessed_exits, stated_exit, with_ways_back
from gmscreen.readers.pages.foes import Bestiary, FoeReader
from gmscreen.readers.pages.front_matter import front_matter
from gmscreen.readers.pages.links import links_in
from gmscreen.readers.pages.markup import (
    Lines,
    bare,
    blanked,
    has_statistics,
    without_asides,
)
from gmscreen.readers.pages.stated import Stated, entries_of, stated_lines
from gmscreen.readers.pages.treasure import dice_in, treasure_in
from gmscreen.readers.reading import with_unix_lines
from gmscreen.readers.statblocks.record import Sighting
from gmscreen.readers.statblocks.text import find_in
from gmscreen.readers.tables.table import Table
from gmscreen.words import clip, slug

_QUOTE = re.compile(r"^ {0,3}>.*(?:\n {0,3}>.*)*", re.M)
_CALLOUT = re.compile(r"\[!([\w-]+)\][-+]?.*")
_SPOKEN_CALLOUT = re.compile(
    r"read.*|quote|cite|box.*|description|narrat.*|flavou?r|players?", re.I
)
_FOR_THE_GM = re.compile(
    r"(?:(?:gm|dm|referee|judge|warden|designer)\b[^:\n]{0,12}|note|secret|trap|tip):", re.I
)
_WANDERING = re.compile(
    r"wander|random (?:encounter|monster)|\bencounters\b|encounter table|patrols", re.I
)
_LEADING_KEY = re.compile(r"[#*_ -]*(?:[A-Za-z]+ )?#?[A-Z]?\d[\w.-]*")


class PageReader:
    """Reads the parts of one page on demand. Keep it for as long as the text stays the same.

    `coins` are the campaign's names for its coins, beyond the usual metals, and `items` are
    the names of its listed gear.
    """

    def __init__(
        self,
        text: str,
        outline: Outline,
        bestiary: Bestiary | None = None,
        coins: Iterable[str] = (),
        items: Iterable[str] = (),
    ) -> None:
        self._text, self.outline = with_unix_lines(text), outline
        self._bestiary, self._coins = bestiary or Bestiary(), tuple(coins)
        self._items = frozenset(map(slug, items))
        self.index = RoomIndex(outline)
        self._blocks: dict[int, list[PageFoe]] = {}

    def room(self, room: RoomOutline) -> Room:
        text = self._text[room.start : room.stop]
        return Room(
            name=room.name,
            key=room.key,
            label=room.label,
            group=room.group,
            line=room.line,
            last_line=room.last_line,
            text=text,
            **self._contents(text, room),
        )

    def page(self, *, with_rooms: bool = True) -> Page:
        outline, pieces, done = self.outline, [], front_matter(self._text).stop
        # Only line ends are left of the rooms, so that lines keep their numbers.
        spaced = ["\n" * self._text.count("\n", 0, done)]
        for room in outline.rooms:
            pieces.append(self._text[done : room.start])
            spaced += [pieces[-1], "\n" * (room.last_line - room.line)]
            done = room.stop
        pieces.append(self._text[done:])
        contents = self._contents("".join([*spaced, pieces[-1]]), None)
        contents["remarks"] = outline.remarks + contents["remarks"]
        return Page(
            name=outline.name,
            kind=outline.kind,
            aliases=outline.aliases,
            tags=outline.tags,
            text="\n\n".join(piece.strip("\n") for piece in pieces if piece.strip()),
            rooms=tuple(map(self.room, outline.rooms)) if with_rooms else (),
            **contents,
        )

    @cached_property
    def all_exits(self) -> dict[str, list[Exit]]:
        """By room, with the ways back that only the other room describes. For moving and maps."""
        exits, overruled = {}, set()
        for room in self.outline.rooms:
            text = without_asides(self._text[room.start : room.stop])
            stated = [each for each in stated_lines(text) if each.label == "exits"]
            exits[room.key] = self._exits(text, stated, room, Lines(text), [])
            overruled |= {room.key} if stated else set()
        return with_ways_back(exits, overruled)

    def _contents(self, written: str, room: RoomOutline | None) -> dict[str, Any]:
        first = room.line if room else 1
        text, with_code = without_asides(written), without_asides(written, keep_code=True)
        lines, stated = Lines(text, first), list(stated_lines(text))
        remarks: list[PageRemark] = []
        sightings = _stat_blocks(with_code)
        rolled = list(self._tables(text, room, remarks))
        table_spans = [lines.span(table.line, table.last_line) for table in rolled]
        # A stat block in a table's row is met only when that row is rolled.
        sightings = [s for s in sightings if not any(a <= s.start <= b for a, b in table_spans)]
        blocks = [_foe(each, first) for each in sightings]
        prose = blanked(text, [*table_spans, *((each.start, each.end) for each in sightings)])
        if room and (key := _LEADING_KEY.match(prose)):
            # `## 4 Ghouls` is no count of ghouls.
            prose = blanked(prose, [key.span()])

        def said(label: str) -> list[Stated]:
            return [each for each in stated if each.label == label]

        reader = FoeReader(self._bestiary, [*self._blocks_named_in(text, room), *blocks])
        foes = reader.guessed(blocks, prose, first)
        if said("foes"):
            foes = [
                reader.stated(entry, lines.at(each.start))
                for each in said("foes")
                for listed in each.texts
                for entry in entries_of(listed)
            ]
            remarks += [
                PageRemark(
                    foe.line,
                    f"There is no monster '{clip(foe.name)}'. Add it, or its stat block.",
                )
                for foe in foes
                if not (foe.monster or foe.encounter or foe.stat_block)
            ]
        words = bare(prose)
        treasure = list(treasure_in(words, self._coins, _head_count(foes), self._items))
        if said("treasure"):
            treasure = [bare(listed).strip() for each in said("treasure") for listed in each.texts]
        return {
            "exits": tuple(self._exits(text, said("exits"), room, lines, remarks)),
            "links": tuple(links_in(text, lines, room.key if room else "")),
            "read_aloud": tuple(_read_aloud(text, sightings)),
            "foes": tuple(foes),
            "treasure": tuple(treasure),
            "dice": dice_in(words),
            "tables": tuple(rolled),
            "stated": frozenset(each.label for each in stated),
            "remarks": tuple(remarks),
        }

    def _exits(
        self,
        text: str,
        stated: list[Stated],
        room: RoomOutline | None,
        lines: Lines,
        remarks: list[PageRemark],
    ) -> list[Exit]:
        key, group = (room.key, room.group) if room else (None, "")
        exits = [] if stated or not room else guessed_exits(text, self.index, group)
        for each in stated:
            for listed in each.texts:
                entries, held = entries_of(listed), ""
                for place, entry in enumerate(entries, 1):
                    if way := stated_exit(held + entry, self.index, group):
                        exits.append(way)
                    elif (
                        place < len(entries)
                        and not held
                        and ";" not in listed
                        and not re.search(r"\d|\bto\b", entry)
                    ):
                        held = f"{entry}, "  # The `north` of `north, to 5`.
                        continue
                    else:
                        why = f"The exit '{clip(held + entry)}' names no room. Give a key."
                        remarks.append(PageRemark(lines.at(each.start), why))
                    held = ""
        return [way for way in exits if way.page or way.key != key]

    def _blocks_named_in(self, text: str, room: RoomOutline | None) -> Iterator[PageFoe]:
        """Those under their own headings elsewhere in the page, as in an appendix."""
        folded = text.casefold()
        for section in self.outline.stat_blocks if room else ():
            # Less its ending, which a plural may change.
            last_word = slug(section.name).rpartition("-")[2]
            if last_word[: max(3, len(last_word) - 2)] in folded:
                if section.start not in self._blocks:
                    found = _stat_blocks(self._text[section.start : section.stop])
                    self._blocks[section.start] = [_foe(each, section.line) for each in found]
                yield from self._blocks[section.start]

    def _tables(
        self, text: str, room: RoomOutline | None, remarks: list[PageRemark]
    ) -> Iterator[PageTable]:
        above = room.line - 1 if room else 0
        try:
            reading = tables.read(text, strict=True)
        except Refusal as refusal:
            remarks.append(PageRemark(above + 1, str(refusal)))
            return
        remarks += [PageRemark(above + each.line, each.why) for each in reading.remarks]
        for place, found in enumerate(reading.found):
            table, line = found.thing, above + found.line
            around = [g.name for g in self.outline.groups if g.line <= line <= g.last_line]
            yield PageTable(
                table.name,
                table.dice or "",
                text,
                place,
                line,
                max(line, above + table.last_line),
                bool(_WANDERING.search(f"{table.name} {'' if room else table.heading}")),
                room.group if room else "".join(around[-1:]),
            )


def rows_of(table: PageTable) -> Table:
    """`tables.links.Links` makes a `RandomTable` of it."""
    return tables.read(table.source, strict=True).found[table.place].thing


def _stat_blocks(text: str) -> list[Sighting]:
    try:
        return find_in(text)
    except Refusal:
        return []


def _foe(sighting: Sighting, first_line: int) -> PageFoe:
    block, line = sighting.block, first_line + sighting.line - 1
    return PageFoe(
        block.name, sighting.count, stat_block=block.text, hp_each=sighting.hp_each, line=line
    )


def _head_count(foes: list[PageFoe]) -> str:
    return str(sum(int(foe.count) if foe.count.isdecimal() else 1 for foe in foes) or 1)


def _read_aloud(text: str, sightings: list[Sighting]) -> Iterator[str]:
    """The players may be shown these, so a quote that looks like the GM's own is left out."""
    for quote in _QUOTE.finditer(text):
        inner = re.sub(r"(?m)^ {0,3}> ?", "", quote[0]).strip()
        above = text[max(0, quote.start() - 200) : quote.start()].rstrip(" \n").rpartition("\n")[2]
        styled = re.match(r"\{: ?\.([\w-]+)", above)
        callout = _CALLOUT.match(inner)
        if (style := callout or styled) and not _SPOKEN_CALLOUT.fullmatch(style[1]):
            continue
        inner = inner[callout.end() :] if callout else inner
        # A quote within it is an aside.
        words = bare(re.sub(r"(?m)^>.*\n?", "", inner)).strip()
        quoted_block = any(quote.start() <= each.start < quote.end() for each in sightings)
        if words and not (quoted_block or has_statistics(words) or _FOR_THE_GM.match(words)):
            yield "\n\n".join(" ".join(part.split()) for part in re.split(r"\n\s*\n", words))
