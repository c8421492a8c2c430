"""Journal entries as a short story, chosen and grouped by their kinds and ids.

All that comes out is the public part of an entry, or the name of a page that the players know.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby

from msgspec import Struct

from gmscreen.model.events import Kind, public
from gmscreen.play.scene import AnyScene
from gmscreen.play.world import key_of, page_of
from gmscreen.reports.revealed import Sort, is_revealed, name_of, sort_of
from gmscreen.store.journal_lines import Entry
from gmscreen.words import listing

# What is told as it stands, under the kind with which it shares a line.
_TOLD_WITH = {
    Kind.AWARD: Kind.AWARD,
    Kind.TREASURE: Kind.AWARD,
    Kind.LEVEL: Kind.LEVEL,
    Kind.CREATE: Kind.CREATE,
    Kind.RETIRE: Kind.RETIRE,
    Kind.DEATH: Kind.DEATH,
    Kind.PROJECT: Kind.PROJECT,
    Kind.REST: Kind.REST,
    Kind.TRAVEL: Kind.TRAVEL,
}
# The GM's own words, or what the GM chose to show. Each has a line to itself.
_ALONE = frozenset({Kind.NOTE, Kind.ROLL, Kind.TABLE, Kind.OTHER})
_OPENS = frozenset({Kind.FIGHT_START, Kind.FIGHT_RESUME})
_CLOSES = frozenset({Kind.FIGHT_END, Kind.FIGHT_PAUSE})
# A fight with more untagged lines than this is an outside game's, and they are its blows.
_UNTAGGED_IN_A_FIGHT = 3
_SENTENCES_TO_A_LINE = 6
_NAMES_TO_A_LINE = 16


class Told(Struct, frozen=True):
    """The public part of one or more journal entries, at a time such as `Day 3` and `14:20`."""

    day: str
    hour: str
    kind: Kind
    text: str


def told(entry: Entry, text: str, kind: Kind | None = None) -> Told:
    day, _, hour = entry.at.partition(", ")
    return Told(day, hour, kind or entry.kind, text)


def outline(scene: AnyScene, entries: Iterable[Entry]) -> Iterator[Told]:
    """A line for each walk, meeting, fight and haul, and for each public note."""
    named: set[str] = set()
    worth_telling = (each for each in _with_fights_summed(entries) if _matters(scene, each))
    for (kind, _), group in groupby(worth_telling, key=_line_of):
        run = list(group)
        if kind is Kind.GO:
            texts = [_walk(scene, [each.ids[0] for each in run], named)]
        elif kind is Kind.PAGE_REVEAL:
            texts = [_discoveries(scene, [each.ids[0] for each in run], named)]
        elif kind in _TOLD_WITH:
            texts = list(_in_lines([public(each.parts) for each in run]))
        else:
            yield from (told(each, public(each.parts)) for each in run)
            continue
        yield from (told(run[0], text, kind) for text in texts if text)


def _line_of(entry: Entry) -> tuple[Kind, str]:
    return _TOLD_WITH.get(entry.kind, entry.kind), entry.at.partition(", ")[0]


def _matters(scene: AnyScene, entry: Entry) -> bool:
    if entry.kind is Kind.GO:
        return bool(entry.ids and name_of(scene, entry.ids[0]))
    if entry.kind is Kind.PAGE_REVEAL:
        # What has been concealed again was a slip, and a room is told of when it is entered.
        return bool(entry.ids) and not key_of(entry.ids[0]) and is_revealed(scene, entry.ids[0])
    known = entry.kind in _TOLD_WITH or entry.kind in _ALONE or entry.kind is Kind.FIGHT_END
    return known and not entry.secret


def _in_lines(sentences: list[str]) -> Iterator[str]:
    for start in range(0, len(sentences), _SENTENCES_TO_A_LINE):
        yield " ".join(sentences[start : start + _SENTENCES_TO_A_LINE])


def _with_fights_summed(entries: Iterable[Entry]) -> Iterator[Entry]:
    fight: list[Entry] = []
    for entry in entries:
        if entry.kind in _OPENS:
            yield from _summed(fight)
            fight = []
        if fight or entry.kind in _OPENS or entry.kind in _CLOSES:
            fight.append(entry)
        else:
            yield entry
        if entry.kind in _CLOSES:
            yield from _summed(fight)
            fight = []
    yield from _summed(fight)


def _summed(fight: list[Entry]) -> Iterator[Entry]:
    """One entry for the whole of it, and then whatever else happened meanwhile."""
    if not fight:
        return
    first, last = fight[0], fight[-1]
    heard = [each for each in fight if not each.secret]
    if last.kind is Kind.FIGHT_END and last.tagged:
        # Its end says who was fought. Its start adds only a name, if it has a public one.
        named = first.ids and not any(secret for _, secret in first.parts)
        course = [first] * bool(first.kind is Kind.FIGHT_START and named) + [last]
    else:
        arrivals = [each for each in heard if each.kind in (Kind.JOIN, Kind.REVEAL)]
        course = [first] * (first.kind in _OPENS) + arrivals[:_SENTENCES_TO_A_LINE]
        course += [last] * (last.kind in _CLOSES)
    sentences = [public(each.parts) for each in course]
    sentences += ["It is not over yet."] * (last.kind not in _CLOSES)
    if text := " ".join(filter(None, sentences)):
        yield Entry(first.date, first.at, text, False, ((text, False),), Kind.FIGHT_END)
    untagged = sum(each.kind is Kind.OTHER for each in heard)
    passed_over = {Kind.FIGHT_END, Kind.DEATH, *[Kind.OTHER] * (untagged > _UNTAGGED_IN_A_FIGHT)}
    yield from (each for each in fight if each.kind not in passed_over)


def _walk(scene: AnyScene, places: list[str], named: set[str]) -> str:
    """Rooms that are passed through again go unsaid, unless the party stops there."""
    sentences = []
    for page, group in groupby(enumerate(places, 1), key=lambda step: page_of(step[1])):
        steps = list(group)
        rooms = [place for _, place in steps if key_of(place)]
        new = [room for room in dict.fromkeys(rooms) if room not in named]
        names = listing((name_of(scene, room) for room in new), most=_NAMES_TO_A_LINE)
        if page not in named and new:
            sentences.append(f"The party explores {name_of(scene, page)}: {names}.")
        elif page not in named:
            sentences.append(f"The party comes to {name_of(scene, page)}.")
        elif new:
            sentences.append(f"In {name_of(scene, page)}, the party goes on to {names}.")
        number, stop = steps[-1]
        if number == len(places) and (stop not in new[-1:] if rooms else page in named):
            sentences.append(f"The party goes back to {name_of(scene, stop)}.")
        named.update([page, *rooms])
    return " ".join(sentences)


_DISCOVERIES = {Sort.PERSON: "meets", Sort.HANDOUT: "is shown", Sort.OTHER: "learns of"}


def _discoveries(scene: AnyScene, pages: list[str], named: set[str]) -> str:
    # A page that is heard of has still to be come to, so it is remembered apart.
    new = [page for page in dict.fromkeys(pages) if not {page, f"{page}/"} & named]
    named.update(f"{page}/" for page in new)
    deeds = [
        f"{does} {listing(names, most=_NAMES_TO_A_LINE)}"
        for sort, does in _DISCOVERIES.items()
        if (names := [name_of(scene, page) for page in new if sort_of(scene, page) is sort])
    ]
    return f"The party {', and '.join(deeds)}." if deeds else ""
