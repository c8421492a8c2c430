"""What was understood of a page or room, and what has happened there, to stand under its text."""

import re
from collections.abc import Sequence

from msgspec import Struct

from gmscreen.actions.page_tables import rollable
from gmscreen.actions.place_reports import foes_now, wanderers_at
from gmscreen.errors import BrokenFile
from gmscreen.play.places import exits, jottings, state_of
from gmscreen.play.room_contents import treasure_left, unfought, written_foes
from gmscreen.play.scene import AnyScene
from gmscreen.play.threats import Progress, threats
from gmscreen.play.world import key_of, page_of, place_id
from gmscreen.reports.options import PICKING_KEYS
from gmscreen.reports.styled.lines import Look
from gmscreen.reports.styled.page_list import THREAT
from gmscreen.reports.styled.page_runs import Run, Runs, flowed, hanging, length_of, wrapped
from gmscreen.store.journal_lines import Entry

# What a click on these entries begins. A place's id stands for itself.
FIGHT, TAKE, ROLL = "do:fight", "do:take", "do:roll"
_LABEL_ROOM = 9
_MOST_MENTIONS = 40


class Fact(Struct, frozen=True):
    """The entries of a `log` have a line each, and its last ones matter most."""

    label: str
    entries: list[Runs]
    log: bool = False
    # Foes that are cleared, or treasure that is taken.
    spent: bool = False
    # It gives way to the text, when both can't be seen at once.
    minor: bool = False

    def lines(self, width: int, most: int | None = None) -> list[Runs]:
        """With a `most`, it is cut to so many lines."""
        room = width - _LABEL_ROOM
        if self.log:
            entries = [wrapped(entry, room) for entry in self.entries]
            lines = [line for entry in entries for line in entry]
            while most and len(lines) > most and entries[1:]:
                del lines[: len(entries.pop(0))]
        else:
            lines = flowed(self.entries, room)
        if most and len(lines) > most:
            last = lines[most - 1]
            last = last if length_of(last) + 2 <= room else wrapped(last, room - 2)[0]
            lines = [*lines[: most - 1], [*last, Run(" …", "quiet")]]
        return hanging([Run(self.label.ljust(_LABEL_ROOM), "quiet")], lines)


def name_from(scene: AnyScene, place: str, viewpoint: str) -> str:
    """A room of another page is named with its page."""
    world, page = scene.world, page_of(place)
    far = key_of(place) and page != page_of(viewpoint)
    return f"{world.name(page)} › {world.label(place)}" if far else world.label(place)


def numbered_exits(scene: AnyScene, place: str) -> dict[str, tuple[str, str]]:
    """Where each exit leads and by what way, under the keys that pick it.

    A room with a short number is picked by that, so that `g5` never leads anywhere but to room 5.
    Any other exit gets a sign with which no room's key begins.
    """
    world, page = scene.world, page_of(place)
    rooms = world.rooms(page)
    ways = {way.to: way.way for way in exits(scene, place)}
    if rooms and not key_of(place) and not ways.keys() & rooms:
        # A dungeon's opening text seldom names the way in.
        ways = {rooms[0]: "first room"} | ways
    taken = {key_of(room)[0].casefold() for room in rooms}
    free = (key for key in PICKING_KEYS if key not in taken)
    numbered = {}
    for to, way in ways.items():
        own = key_of(to).casefold() if page_of(to) == page else ""
        numbered[own if re.fullmatch(r"\d\w?", own) else next(free, own or to)] = to, way
    return numbered


def exit_runs(scene: AnyScene, place: str, pick: str, to: str, way: str) -> Runs:
    by_own_key = to == place_id(page_of(place), pick)
    name = scene.world.name(to) if by_own_key else name_from(scene, to, place)
    return [Run(name, "plain", to), Run(f" ({way})" if way else "", "quiet", to)]


def facts_of(
    scene: AnyScene, place: str, mentions: Sequence[str], happened: Sequence[Entry]
) -> list[Fact]:
    passage, state = scene.world.passage(place), state_of(scene, place)
    ways = [
        [Run(pick, "key", to), Run(" ", "plain", to), *exit_runs(scene, place, pick, to, way)]
        for pick, (to, way) in numbered_exits(scene, place).items()
    ]
    look: Look = "quiet" if state.taken else "plain"
    treasure = [
        [Run(each, look, TAKE)]
        for each in (passage.treasure if state.taken else treasure_left(scene, place))
    ]
    rolled = [words for words, _ in rollable(scene, place)]
    rolls = [
        [Run(key, "key", ROLL), Run(f" {name}", "plain", ROLL)]
        for key, name in zip(PICKING_KEYS, rolled, strict=False)
    ]
    ahead = {way.to for way in exits(scene, place)}
    mentions = [each for each in mentions if each not in ahead]
    seen = [
        [Run(name_from(scene, each, place), "link", each)] for each in mentions[:_MOST_MENTIONS]
    ]
    seen += [[Run(f"{len(mentions) - len(seen)} more", "quiet")]] * (len(mentions) > len(seen))
    jotted, met = jottings(state), wanderers_at(scene, place)
    facts = [
        Fact("Exits", ways),
        Fact("Coming", [[Run(met.text, "warn", FIGHT)]] if met else []),
        _foes(scene, place),
        Fact("Treasure", [*[[Run("taken", "good")]] * state.taken, *treasure], spent=state.taken),
        Fact("Threats", [_threat(scene, each) for each in threats(scene, place)]),
        Fact("Rolls", rolls),
        Fact("Jotted", [_dated(f"Day {each.at.day}", each.text) for each in jotted], log=True),
        _so_far(happened),
        Fact("Named in", seen, minor=bool(key_of(place))),
        Fact(
            "Doubts",
            [[Run(f"Line {r.line}: {r.why}", "warn")] for r in passage.remarks],
            True,
            minor=True,
        ),
    ]
    return [fact for fact in facts if fact.entries]


def _dated(day: str, text: str) -> Runs:
    return [Run(f"{day}: " if day else "", "quiet"), Run(text)]


def _foes(scene: AnyScene, place: str) -> Fact:
    state = state_of(scene, place)
    encounters = {foe.name: foe.encounter for foe in unfought(scene, place).values()}
    now = [
        [Run(_counted(count, name) + _roster(scene, encounters.get(name)), "warn", FIGHT)]
        for name, count in foes_now(scene, place)
    ]
    if state.survivors or not state.cleared:
        return Fact("Foes", [*now, *[[Run("survivors", "quiet")]] * bool(state.survivors)])
    written = written_foes(scene, place).values()
    gone = [[Run(_counted(foe.count, foe.name), "quiet")] for foe in written]
    return Fact("Foes", [[Run("cleared", "good")], *gone], spent=True)


def _roster(scene: AnyScene, encounter: str | None) -> str:
    try:
        return f" ({scene.encounters[encounter].roster()})" if encounter else ""
    except BrokenFile:
        return " (its file is broken)"


def _threat(scene: AnyScene, threat: Progress) -> Runs:
    outlook = f" {threat.outlook(scene.now)}".rstrip()
    return [Run(threat.name, "plain", THREAT + threat.id), Run(f" {threat.pips}{outlook}", "warn")]


def threat_facts(scene: AnyScene, threat: Progress, happened: Sequence[Entry]) -> list[Fact]:
    steps = [f"{threat.filled} of {threat.steps}", threat.outlook(scene.now)]
    steps.append(f"a step every {threat.every}" if threat.every else "filled by hand")
    owner = threat.faction and Run(scene.world.name(threat.faction), "link", threat.faction)
    facts = [
        Fact("Steps", [[Run(each)] for each in steps if each]),
        Fact("Plan of", [[owner]] if owner else []),
        _so_far(happened),
    ]
    return [fact for fact in facts if fact.entries]


def _so_far(happened: Sequence[Entry]) -> Fact:
    return Fact("So far", [_dated(each.at.partition(",")[0], each.text) for each in happened], True)


def _counted(count: str, name: str) -> str:
    return name if count == "1" else f"{count} {name}"


def shared_out(
    facts: Sequence[Fact], width: int, height: int, text: int
) -> tuple[list[Runs], list[Runs]]:
    """The lines that stay in sight under so many of `text`, and in full the facts that were cut.

    Each fact gets a line before any gets more, and the earlier ones come first.
    """
    whole = [fact.lines(width) for fact in facts]
    if text + sum(map(len, whole)) <= height:
        return [line for lines in whole for line in lines], []
    # Up to half is spent so that the first, which is the exits, can be whole.
    first_whole = sum(map(len, whole[:1])) + sum(not fact.minor for fact in facts[1:])
    spare = max(height * 2 // 5, height - text, min(first_whole, height // 2))
    shares = [0] * len(facts)
    for most in (1, height):
        for number, fact in enumerate(facts):
            more = min(spare, most, len(whole[number]) - shares[number]) * (not fact.minor)
            shares[number], spare = shares[number] + more, spare - more
    brief, cut = [], []
    for fact, lines, share in zip(facts, whole, shares, strict=True):
        brief += fact.lines(width, share) if share else []
        cut += lines if share < len(lines) else []
    return brief, cut
