"""A page's name, rooms and links: all that is needed of a page that is not open."""

import re
from bisect import bisect_right
from collections import defaultdict

from msgspec.structs import replace

from gmscreen.model.pages import Outline, PageRemark, RoomOutline, Section
from gmscreen.readers.pages import keys
from gmscreen.readers.pages.front_matter import front_matter
from gmscreen.readers.pages.links import links_in
from gmscreen.readers.pages.marks import Form, Mark, heads_a_stat_block, marks_in
from gmscreen.readers.pages.markup import Lines, blanked, without_asides
from gmscreen.readers.pages.rooms import rooms_among
from gmscreen.readers.reading import with_unix_lines
from gmscreen.words import slug

_AFTER_A_LIST = re.compile(r"\n[ \t]*\n(?=\S)")
_LOOK_BACK = 4000


def outline(text: str, file_name: str = "", folder: str = "") -> Outline:
    """`file_name`, without `.md`, serves if there is no title, and `folder` if there is no kind."""
    text = with_unix_lines(text)
    matter = front_matter(text)
    body = without_asides(blanked(text, [(0, matter.stop)]))
    marks, lines = marks_in(body), Lines(body)
    title = _title(body, marks)
    name = matter.name or (keys.tidy_name(title.words) if title else file_name)
    kind = matter.kind or slug(folder)
    chosen = rooms_among(body, marks, title, name, kind)
    if title in chosen:
        name = matter.name or file_name or name

    def section(mark: Mark, stop: int) -> Section:
        stop = mark.start + len(text[mark.start : stop].rstrip())
        stop = end if (end := text.find("\n", stop)) >= 0 else len(text)
        return Section(mark.name, lines.at(mark.start), lines.at(stop), mark.start, stop)

    placed, groups = _placed(body, marks, chosen, title)
    rooms, remarks = [], list(matter.remarks)
    for (mark, stop, group), (key, twin) in zip(placed, _unique_keys(placed), strict=True):
        at, label = section(mark, stop), _label(mark)
        called, within = at.name or f"Area {label}", keys.tidy_name(group.words) if group else ""
        rooms.append(
            RoomOutline(called, at.line, at.last_line, at.start, at.stop, key, label, within)
        )
        if twin:
            why = f"Two rooms have the key {label}, so this one is {key}. Renumber one."
            remarks.append(PageRemark(at.line, why))
    firsts = [room.line for room in rooms]
    links = []
    for link in links_in(body, lines):
        inside = (n := bisect_right(firsts, link.line)) and link.line <= rooms[n - 1].last_line
        links.append(replace(link, room=rooms[n - 1].key) if inside else link)
    return Outline(
        name=name,
        kind=kind,
        aliases=matter.aliases,
        tags=matter.tags,
        rooms=tuple(rooms),
        groups=tuple(
            replace(section(m, end), name=keys.tidy_name(m.words)) for m, end in groups.items()
        ),
        stat_blocks=tuple(
            section(mark, mark.stop)
            for mark in marks
            if rooms and not mark.key and mark not in chosen and mark not in groups
            if mark is not title and heads_a_stat_block(body, mark)
        ),
        links=tuple(links),
        remarks=tuple(remarks),
    )


def _title(text: str, marks: list[Mark]) -> Mark | None:
    """A first heading that opens the page or outranks all the others."""
    headings = [mark for mark in marks if mark.form is Form.HEADING]
    if not headings:
        return None
    first = headings[0]
    if keys.KEY_HEADING.fullmatch(first.name) or keys.BOOK_PART.fullmatch(first.name):
        return None
    opens = not text[: first.start].strip()
    if not any(mark.depth <= first.depth for mark in headings[1:]):
        return first if opens or first.depth == 1 else None
    # A page that starts with one of several `##` has no title, as is usual in Obsidian.
    return (
        first
        if opens and first.depth != 2 and not (first.key or keys.group_tag(first.words))
        else None
    )


def _label(room: Mark) -> str:
    return room.key.label if room.key else room.name.partition(":")[0]


Placed = list[tuple[Mark, int, Mark | None]]


def _placed(
    text: str, marks: list[Mark], rooms: set[Mark], title: Mark | None
) -> tuple[Placed, dict[Mark, int]]:
    """Each room with its end and its group, and each group with its end."""
    placed: Placed = []
    groups: dict[Mark, int] = {}
    holders = {room.parent for room in rooms if room.form is Form.HEADING}
    open_groups: list[Mark] = []
    room: Mark | None = None
    for mark in marks if rooms else ():
        if mark not in rooms and (mark.form is not Form.HEADING or mark is title):
            if mark.form is not Form.BANNER or not keys.group_tag(mark.words):
                continue
        elif room and mark not in rooms and mark not in holders and _belongs(text, mark, room):
            continue
        if room:
            placed[-1] = (room, min(placed[-1][1], mark.start), placed[-1][2])
        is_level = mark not in rooms and bool(keys.group_tag(mark.words))
        while open_groups and _closes(mark, open_groups[-1], is_level):
            if (closed := open_groups.pop()) in groups:
                groups[closed] = mark.start
        room = mark if mark in rooms else None
        if not room:
            open_groups += [] if keys.KEY_HEADING.fullmatch(mark.name) else [mark]
            continue
        levels = [each for each in open_groups if keys.group_tag(each.words)]
        group = next(reversed(levels or open_groups), None)
        if group:
            groups[group] = len(text)
        stop = len(text)
        if room.form is Form.ITEM and (after := _AFTER_A_LIST.search(text, room.body, room.stop)):
            # What follows a tight list is not its last item's.
            tight = text[max(0, room.start - 2) : room.start] != "\n\n"
            stop = after.start() if tight else stop
        placed.append((room, stop, group))
    return placed, groups


def _closes(mark: Mark, group: Mark, is_level: bool) -> bool:
    """A level lasts until the next, even if its rooms' headings are as large as its own."""
    if not keys.group_tag(group.words):
        return mark.depth <= group.depth
    if is_level:
        return mark.depth <= group.depth
    return (
        not mark.key
        and mark.depth <= group.depth
        and mark.form is Form.HEADING
        and not keys.names_an_area(mark.words)
    )


def _belongs(text: str, heading: Mark, room: Mark) -> bool:
    """A monster's or an item's heading is part of the room, at whatever depth."""
    if heading.depth > room.depth:
        return bool(keys.lettered(heading.words)) or not keys.group_tag(heading.words)
    if keys.group_tag(heading.words) or keys.BOOK_PART.fullmatch(heading.name):
        return False
    parent = room.parent
    if parent and heading.depth <= parent.depth and (parent.depth > 1 or heading.depth == 1):
        return False
    if heads_a_stat_block(text, heading):
        return not keys.LIST_HEADING.search(heading.words) and heading.name.casefold() != "monsters"
    before = text[max(room.start, heading.start - _LOOK_BACK) : heading.start].casefold()
    return (
        bool(heading.name)
        and heading.name.casefold() in before
        and not keys.LIST_HEADING.search(heading.words)
    )


def _unique_keys(placed: Placed) -> list[tuple[str, bool]]:
    """Each key, and whether it is a mistaken twin.

    The first level keeps its bare keys, so that writing a second renames nothing.
    """
    owners: dict[str, Mark | None] = {}
    restarted = set()
    for room, _, group in placed:
        if room.key and owners.setdefault(room.key.label.casefold(), group) is not group:
            restarted.add(group)
    taken: dict[str, int] = defaultdict(int)
    found = []
    for room, _, group in placed:
        key = room.key.label if room.key else slug(_label(room)) or "area"
        if group and (group in restarted or (not room.key and taken[key])):
            key = f"{keys.group_tag(group.words) or slug(group.name)[:20] or 'more'}.{key}"
        taken[key.casefold()] += 1
        times = taken[key.casefold()]
        found.append((f"{key}~{times}" if times > 1 else key, times > 1))
    return found
