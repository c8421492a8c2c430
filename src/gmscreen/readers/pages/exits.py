"""The rooms that a room's text leads to."""

import re
from collections.abc import Iterator
from functools import cached_property

from gmscreen.model.pages import Exit, Link, Outline, RoomOutline
from gmscreen.readers.pages import keys
from gmscreen.readers.pages.links import link_of
from gmscreen.readers.pages.markup import LINK, bare, blanked
from gmscreen.words import clip, slug

_MORE = rf"(?:(?:, and |, | and | or | ?& ?)[*_#]{{0,3}}{keys.KEY}[*_]{{0,3}}){{0,12}}"
REFERENCE = re.compile(
    rf"(?:\b(?i:{keys.AREA_WORD})(?:e?s)?\s[*_#]{{0,3}}|(?<![\w#&(])#|\(#)"
    rf"(?P<named>{keys.KEY}[*_]{{0,3}}{_MORE})"
    rf"|\b(?i:see|to|towards?|into)\s(?P<pointed>{keys.KEY}{_MORE})"
    r"(?=\)|[.,;](?!\d)|[ \t]*$| (?:above|below))"
    rf"|\*\*\(?(?P<bold>{keys.KEY})\)?\*\*"
    rf"|(?<=[a-z*_] )\((?P<bracketed>{keys.KEY})\)",
    re.M,
)
_KEY = re.compile(rf"(?<![\w.]){keys.KEY}")
_QUANTITY = re.compile(
    r"[*_]* ?(?:[cegps]p|hp|xp|feet|foot|ft|damage|points?|rounds?|turns?|hours?|days?|miles?)\b",
    re.I,
)
_LEVEL_AFTER = re.compile(
    r"[*_]*,? (?:on|of) (?:the )?((?:level|floor) \w+|\w+ (?:level|floor))", re.I
)
_DIRECTION = re.compile(
    r"\b(?:(?:north|south)(?:-?(?:east|west))?|east|west|up|down)(?=(?:wards?|ern|stairs)?\b)", re.I
)
_OPENING = re.compile(
    r"\b(?:(?:secret|locked|hidden|barred|concealed|stuck) )?(?:(?:trap ?)?door|stair(?:s|way|case)"
    r"|steps|passage|corridor|tunnel|ladder|arch(?:way)?|gate|portcullis|chute|shaft|bridge|path)\b",
    re.I,
)
_MOVING = re.compile(
    r"\b(?:lead|open|descend|ascend|climb|continu|connect|exit|go(?:es)?\b|runs?\b|drop|slope|toward)",
    re.I,
)
_POINTS = re.compile(r"\b(?:to|is|lies|north|south|east|west)(?: the)?[ :(*_]*$", re.I)
_CLAUSE_END = re.compile(r"[.;!?][*_)]*\s|\n\s*[-*\n]")
_CLAUSE = 120


class RoomIndex:
    """A page's rooms, by the ways in which text refers to them."""

    def __init__(self, page: Outline) -> None:
        self._page = page

    @cached_property
    def _by_label(self) -> dict[tuple[str | None, str], RoomOutline]:
        index: dict[tuple[str | None, str], RoomOutline] = {}
        for room in self._page.rooms:
            for group in (None, room.group):
                index.setdefault((group, _folded(room.label)), room)
        for room in self._page.rooms:
            index.setdefault((None, _folded(room.key)), room)
            if "-" in room.label and (span := re.fullmatch(r"(\d+)-(\d+)", room.label)):
                for number in range(int(span[1]), int(span[2]) + 1)[:20]:
                    for group in (None, room.group):
                        index.setdefault((group, str(number)), room)
        return index

    @cached_property
    def _by_name(self) -> dict[tuple[str | None, str], RoomOutline]:
        index: dict[tuple[str | None, str], RoomOutline] = {}
        for room in self._page.rooms:
            for words in (room.name, room.label + room.name):
                for group in (None, room.group):
                    index.setdefault((group, _letters(words)), room)
        return index

    @cached_property
    def levels(self) -> dict[str, str]:
        return {keys.group_tag(group.name): group.name for group in self._page.groups}

    def with_label(self, label: str, group: str = "") -> RoomOutline | None:
        """One on the same level comes first."""
        folded = _folded(label)
        return self._by_label.get((group, folded)) or self._by_label.get((None, folded))

    def called(self, words: str, group: str = "") -> RoomOutline | None:
        """By a key, a name, a heading, or the anchor that GitHub makes of a heading."""
        if room := self.with_label(words, group):
            return room
        letters = _letters(words)
        if letters and (
            room := self._by_name.get((group, letters)) or self._by_name.get((None, letters))
        ):
            return room
        key = keys.keyed(words) or keys.keyed(words.replace("-", " "))
        return self.with_label(key.label, group) if key else None

    def exit_by(self, link: Link, group: str) -> Exit | None:
        own_names = map(slug, (self._page.name, *self._page.aliases))
        if link.page and link.anchor and slug(link.page.rpartition("/")[2]) not in own_names:
            key = keys.keyed(link.anchor) or keys.keyed(link.anchor.replace("-", " "))
            return Exit(key.label, link.page) if key else None
        room = self.called(link.anchor or link.page, group)
        return Exit(room.key) if room else None


def _folded(label: str) -> str:
    return label.casefold().replace("–", "-").replace("−", "-").lstrip("0") or "0"


def _letters(words: str) -> str:
    return re.sub(r"[\W_]+", "", words.casefold())


def guessed_exits(text: str, index: RoomIndex, group: str) -> list[Exit]:
    found: dict[tuple[str, str], Exit] = {}
    done = 0
    for start, stop, to in sorted(_references(text, index, group), key=lambda each: each[0]):
        before = _CLAUSE_END.split(text[max(min(done, start), start - _CLAUSE) : start])[-1]
        after = re.split(r"[.,;\n]| and ", text[stop : stop + 40])[0]
        way = _way(before) or (_way(after) if _DIRECTION.search(after) else "")
        # `The key to the door of room 9` is no way there, nor is a bell in the north corner.
        leads = not re.search(r"\bkeys?\b", before) and bool(
            _MOVING.search(before) or _OPENING.search(way) or (way and _POINTS.search(before))
        )
        way = way if leads else ""
        known = found.get((to.page, to.key))
        if not known or (leads and known.basis == "mention"):
            found[to.page, to.key] = Exit(to.key, to.page, way, "passage" if leads else "mention")
        done = stop
    return list(found.values())


def _references(text: str, index: RoomIndex, group: str) -> Iterator[tuple[int, int, Exit]]:
    links = list(LINK.finditer(text))
    for written in links:
        if (link := link_of(written)) and (to := index.exit_by(link, group)):
            yield *written.span(), to
    prose = blanked(text, (written.span() for written in links))
    for found in REFERENCE.finditer(prose):
        before = prose[max(0, found.start() - 60) : found.start()]
        if _QUANTITY.match(prose, found.end()) and not found["named"]:
            continue
        # `Rises from 2 to 5`, `skeletons (3)` and `a roll of **6**` are only numbers.
        if found["pointed"] and found[0][:3].casefold() != "see" and not _speaks_of_a_way(before):
            continue
        if found["bracketed"] and not _speaks_of_a_way(before):
            room = index.with_label(found["bracketed"], group)
            if not room or not _letters(before).endswith(_letters(room.name)):
                continue
        if found["bold"] and re.search(
            r"(?:\bon an?|\broll(?:s| of)?|\bDC|\bAC|\bHD|\bHP):? $", before
        ):
            continue
        level = _LEVEL_AFTER.match(prose, found.end())
        within = index.levels.get(keys.group_tag(level[1]), group) if level else group
        for place, label in enumerate(_KEY.finditer(found[found.lastgroup or 0].replace("_", " "))):
            counts = (
                place
                and re.match(r" [a-z]+s\b", prose[found.end() :][:20])
                and not re.search(r"s\s", found[0][:12])
            )
            if not counts and (room := index.with_label(label[0], within)):
                yield *found.span(), Exit(room.key)


def _speaks_of_a_way(before: str) -> bool:
    clause = _CLAUSE_END.split(before)[-1]
    return bool(_way(clause) or _MOVING.search(clause)) and not re.search(r"\d $", clause)


def _way(clause: str) -> str:
    last = (pattern.findall(clause)[-1:] for pattern in (_DIRECTION, _OPENING))
    return ", ".join(word.casefold() for words in last for word in words)


def stated_exit(entry: str, index: RoomIndex, group: str) -> Exit | None:
    """One entry of an `Exits:` line, such as `north to 5 (locked door)` or `[[Village]]`."""
    to, rest = None, entry
    if (written := LINK.search(entry)) and (link := link_of(written)):
        to = index.exit_by(link, group) or (Exit("", link.page) if link.page else None)
        rest = entry.replace(written[0], " ")
    else:
        rest = bare(entry)
        outside = re.sub(r"\([^()]*\)", lambda aside: " " * len(aside[0]), rest)
        for label in [*_KEY.finditer(outside), *_KEY.finditer(rest)]:
            if not _QUANTITY.match(rest, label.end()) and (
                room := index.with_label(label[0], group)
            ):
                to, rest = (
                    Exit(room.key),
                    rest[: label.start()] + rest[label.end() :].replace(room.name, ""),
                )
                break
        else:
            name = re.split(r"\bto (?:the )?|:|→|->", outside)[-1].strip()
            if room := index.called(name, group):
                to, rest = Exit(room.key), rest.replace(name, "")
    if not to:
        return None
    rest = re.sub(rf"\b(?:to(?: the)?|{keys.AREA_WORD})\b|[#→]|->", " ", bare(rest), flags=re.I)
    parts = (" ".join(part.split()).strip(" .-–—") for part in re.split(r"[():,]", rest))
    return Exit(to.key, to.page, clip(", ".join(filter(None, parts)), 60), "stated")


def with_ways_back(exits: dict[str, list[Exit]], stated: set[str]) -> dict[str, list[Exit]]:
    """A door is mostly described from one side only. A room with an `Exits:` line gains none."""
    both = {key: list(ways) for key, ways in exits.items()}
    known = {(key, way.key) for key, ways in exits.items() for way in ways if not way.page}
    for key, ways in exits.items():
        for way in ways:
            if not way.page and way.key not in stated and (way.key, key) not in known:
                known.add((way.key, key))
                both[way.key].append(
                    Exit(key, basis="mention" if way.basis == "mention" else "return")
                )
    return both
