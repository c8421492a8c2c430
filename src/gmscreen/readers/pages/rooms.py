"""Which marks are rooms. Not every heading with a number is one, and few numbered lists are."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from gmscreen.readers.pages import keys
from gmscreen.readers.pages.marks import Form, Mark

_PLACE = re.compile(
    r"\b(?:dungeon|crypt|tomb|barrow|catacomb|cave|cavern|lair|den|temple|shrine|sanctum|tower|keep"
    r"|castle|fort|fortress|citadel|stronghold|ruin|mine|vault|hall|maze|labyrinth|manor|house|palace"
    r"|monastery|abbey|chapel|prison|sewer|library|mausoleum|sepulch(?:er|re)|village|town|place"
    r"|location|site|level|floor)s?\b",
    re.I,
)
_OF_A_ROOM = re.compile(
    rf"\b(?:{keys.ROOM_WORDS}|door|wall|floor|ceiling|altar|statue|chest|fountain|corpse)s?\b", re.I
)
_NOT_A_PLACE = re.compile(
    r"(?:person|people|npc|character|faction|session|journal|log|rule|handout|item|spell|table)s?"
)
_YEAR = re.compile(r"(?:1[4-9]|20)[3-9]\d|202\d")
_ASKS_A_ROLL = re.compile(r"\b\d*d(?:\d+|%)|\broll\b", re.I)
_EXITS_LINE = re.compile(r"^[-*_ ]{0,6}exits?[*_]{0,2}:", re.I | re.M)


def rooms_among(
    text: str, marks: list[Mark], title: Mark | None, name: str, kind: str
) -> set[Mark]:
    """A room that has only a letter or a Roman numeral is given it as its key."""
    rooms = _keyed_headings(text, marks, title)
    is_place = bool(_PLACE.search(f"{name} {kind}"))
    for form in (Form.LEAD_IN, Form.NAMED_ITEM, Form.ITEM):
        if form is not Form.LEAD_IN and _NOT_A_PLACE.fullmatch(kind):
            break
        sole = not rooms
        for run in _runs(marks, form):
            if owner := _room_above(run[0], rooms):
                whole = owner.key.label if owner.key else ""
                rooms.update(m for m in run if _is_inner_room(m, whole))
            elif _is_a_key(text, run, title, sole=sole, is_place=is_place):
                rooms.update(run)
    rooms.update(_gaps_filled(marks, rooms))
    if _NOT_A_PLACE.fullmatch(kind) and not any(_OF_A_ROOM.search(r.words) for r in rooms):
        return set()
    rooms = rooms or _lettered_headings(marks, is_place)
    return rooms | set(_unnumbered(text, marks, rooms, title))


def _keyed_headings(text: str, marks: list[Mark], title: Mark | None) -> set[Mark]:
    keyed = {m: m.key for m in marks if m.form is Form.HEADING and m.key}
    marked = Counter(m.depth for m, key in keyed.items() if key.marked)
    unmarked = Counter(m.depth for m, key in keyed.items() if not key.marked)
    has_hexes = any(keys.is_hex(k.label) and not _YEAR.fullmatch(k.label) for k in keyed.values())
    # Under `Encounters` there may be a key, or only a list.
    roomy = {mark.parent for mark in keyed if keys.names_an_area(mark.name)}
    rooms: dict[Mark, str] = {}
    for mark, key in keyed.items():
        above = mark.parent
        if (
            above is not title
            and above not in keyed
            and above not in roomy
            and _is_list_heading(above)
        ):
            continue
        if not key.marked and key.label.isdecimal():
            if keys.is_hex(key.label):
                fits = has_hexes or not _YEAR.fullmatch(key.label)
            else:
                # `3 Wolves` among `4. Well` and `5. Pit` is a count.
                fits = unmarked[mark.depth] > max(1, marked[mark.depth])
                fits = (fits and mark.parent not in rooms) or not key.rest
            if not fits:
                continue
        rooms[mark] = key.label
    return set(rooms) - _chapters(rooms)


def _chapters(rooms: dict[Mark, str]) -> set[Mark]:
    """Numbered parts of a book: they hold the rooms, or are called such things as Background."""
    peers = Counter(mark.parent for mark in rooms)
    parts = Counter(mark.parent for mark in rooms if keys.BOOK_PART.fullmatch(mark.name))
    held = Counter(
        mark.parent.parent
        for mark, label in rooms.items()
        if mark.parent in rooms
        and mark.parent
        and not keys.is_hex(rooms[mark.parent])
        and not keys.is_part_of(label, rooms[mark.parent])
    )
    return {
        mark
        for mark in rooms
        if held[mark.parent] >= max(2, peers[mark.parent])
        or parts[mark.parent] * 3 >= peers[mark.parent]
        or keys.BOOK_PART.fullmatch(mark.name)
    }


def _is_list_heading(heading: Mark | None) -> bool:
    if not heading or keys.KEY_HEADING.fullmatch(heading.name) or keys.group_tag(heading.words):
        return False
    listing = keys.LIST_HEADING.search(heading.words)
    return bool(listing) and not re.search(
        r"\b(?:of|keyed|areas|rooms)\b(?! contents)", heading.words, re.I
    )


def _runs(marks: list[Mark], form: Form) -> Iterator[list[Mark]]:
    """Those of one form under one heading, split where the numbers start again."""
    run: list[Mark] = []
    for mark in marks:
        starts_over = mark.form is form and mark.key and mark.key.label == "1"
        if run and (starts_over or (mark.form is form and mark.parent is not run[0].parent)):
            yield run
            run = []
        if mark.form is form:
            run.append(mark)
    if run:
        yield run


def _room_above(mark: Mark, rooms: set[Mark]) -> Mark | None:
    above = mark.parent
    while above and above not in rooms:
        above = above.parent
    return above


def _is_inner_room(mark: Mark, whole: str) -> bool:
    return bool(mark.key and mark.form is Form.LEAD_IN and keys.is_part_of(mark.key.label, whole))


def _is_a_key(
    text: str, run: list[Mark], title: Mark | None, *, sole: bool, is_place: bool
) -> bool:
    first, heading = run[0], run[0].parent
    if all(mark.key and mark.key.worded for mark in run):
        return sole or not _is_list_heading(heading)
    before = text[max(0, first.start - 200) : first.start].rstrip().rpartition("\n")[2].strip("*_ ")
    introduced = before.endswith(":") and not keys.KEY_HEADING.search(before)
    rolled = _ASKS_A_ROLL.search(before) and (introduced or len(before) < 50)
    roomy = sum(bool(_OF_A_ROOM.search(mark.words)) for mark in run) / len(run)
    if rolled and not before[:1].isdigit() and not before.startswith(("#", "|")):
        return False
    if _is_list_heading(heading) and (heading is not title or not is_place):
        # Lead-ins often follow a table with no heading of their own.
        return first.form is Form.LEAD_IN and sole and roomy >= 0.5 and not before.startswith("#")
    if heading and heading is not title and keys.BOOK_PART.fullmatch(heading.name):
        return first.form is Form.LEAD_IN and sole and roomy >= 0.5
    if first.form is Form.LEAD_IN:
        return True
    if not sole or len(run) < 2:
        return False
    if heading and (keys.KEY_HEADING.fullmatch(heading.name) or keys.group_tag(heading.words)):
        return True
    if introduced:
        return False
    if heading is title or not heading:
        return roomy >= 0.5 or (len(run) > 2 and (is_place or roomy >= 0.25))
    return roomy >= 0.5 and first.form is Form.NAMED_ITEM


def _gaps_filled(marks: list[Mark], rooms: set[Mark]) -> Iterator[Mark]:
    """An item among rooms that are items or lead-ins, whose number carries on from theirs."""
    taken = {(m.parent, m.key.label) for m in rooms if m.key and m.form is not Form.HEADING}
    numbered = [
        m for m in marks if m.key and m.key.label.isdecimal() and m.form is not Form.HEADING
    ]
    for step, order in ((1, numbered), (-1, numbered[::-1])):
        last = None
        for mark in order:
            assert mark.key
            place, number = (mark.parent, mark.key.label), int(mark.key.label)
            if mark in rooms:
                last = (mark.parent, number)
            elif last == (mark.parent, number - step) and place not in taken:
                taken.add(place)
                last = (mark.parent, number)
                yield mark
            else:
                last = None


def _lettered_headings(marks: list[Mark], is_place: bool) -> set[Mark]:
    found = {
        m: key
        for m in marks
        if m.form is Form.HEADING and (key := keys.lettered(m.words) or keys.roman(m.words))
    }
    if len(found) < 2 or not (is_place or any(_OF_A_ROOM.search(m.words) for m in found)):
        return set()
    for mark, key in found.items():
        mark.key, mark.name = key, keys.tidy_name(key.rest)
    return set(found)


def _unnumbered(
    text: str, marks: list[Mark], rooms: set[Mark], title: Mark | None
) -> Iterator[Mark]:
    """An `Entrance` set just as the rooms beside it are, or a heading with an `Exits:` line."""
    depths = defaultdict(set)
    for room in rooms:
        depths[room.parent].add(room.depth)
    for mark in marks:
        if (
            mark.key
            or mark is title
            or not mark.start
            or mark in depths
            or keys.group_tag(mark.words)
        ):
            continue
        beside_rooms = mark.depth in depths.get(mark.parent, ())
        if (beside_rooms and keys.names_an_area(mark.words) and not _is_monster(text, mark)) or (
            mark.form is Form.HEADING
            and _EXITS_LINE.search(text, mark.body, mark.stop)
            and not _room_above(mark, rooms)
        ):
            yield mark


def _is_monster(text: str, mark: Mark) -> bool:
    first_line = text[mark.body : mark.stop][:200].strip().partition("\n")[0]
    return bool(re.match(r"[*_]*(?:AC|HD|\d+ HP)\b", first_line))
