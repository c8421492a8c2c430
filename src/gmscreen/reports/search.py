"""Finds anything in a campaign, best first.

Files are sifted as folded text, and only the likeliest are then read for what they mean.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice
from weakref import WeakKeyDictionary

from msgspec import Struct

from gmscreen.campaign import OpenCampaign
from gmscreen.errors import Refusal
from gmscreen.model.campaign import MAX_PAGE_BYTES
from gmscreen.play.places import here, states
from gmscreen.play.scene import AnyScene
from gmscreen.play.world import World, key_of, page_of, place_id
from gmscreen.reports import entries
from gmscreen.reports.entries import Entry, Sort
from gmscreen.store import journal, layout
from gmscreen.store.document import MAX_BYTES, read_text
from gmscreen.store.journal_lines import read_line
from gmscreen.store.search_query import Query
from gmscreen.store.search_texts import FoldedFolder, FoldedText
from gmscreen.store.subfolder import Subfolder

# Between things that answer alike, what is in play comes first.
_FAVOUR: dict[Sort, float] = {"character": 3, "page": 2, "threat": 2, "monster": 1}
_NEAR_THE_PARTY = 4
_RECORDS: dict[str, Callable[[AnyScene, str], Entry]] = {
    "bestiary": entries.monster,
    "tables": entries.table,
    "encounters": entries.encounter,
    "archive": entries.character,
}
_FOLDED: WeakKeyDictionary[OpenCampaign, dict[str, FoldedFolder]] = WeakKeyDictionary()


class Hit(Struct, frozen=True):
    """`within` is a room's place. A journal's id is the day of play and the line: `DAY:12`."""

    kind: Sort
    id: str
    name: str
    text: str
    score: float
    within: str = ""


class Results(Struct, frozen=True):
    hits: list[Hit] = []
    more: bool = False


def _kept(campaign: OpenCampaign, name: str, most_bytes: int) -> FoldedFolder:
    folders = _FOLDED.setdefault(campaign, {})
    return folders.setdefault(name, FoldedFolder(campaign.root / name, most_bytes))


def read_ahead(campaign: OpenCampaign, world: World) -> None:
    """Spares the first search the reading of every page. A thread may, with its own `world`."""
    if not (folder := _kept(campaign, layout.WORLD, MAX_PAGE_BYTES)).texts:
        folder.refresh(world.paths.items(), world.text)
        for text in folder.texts.values():
            text.names()


class Finder:
    """Searches the campaign as it is now. A later Finder reads only the files that have changed."""

    def __init__(self, campaign: OpenCampaign) -> None:
        self.campaign, self.scene = campaign, campaign.scene()
        # The errors of the files that could not be searched.
        self.left_out = list(campaign.state.broken.values())
        world, root = self.scene.world, campaign.root
        self._pages = self._folded(layout.WORLD, world.paths, world.text, MAX_PAGE_BYTES)
        self._records = {name: self._toml(name) for name in _RECORDS}
        days = {day: f"{day}.md" for day in reversed(journal.days_of_play(root))}
        self._days = self._folded(layout.JOURNAL, days, self._day, journal.MAX_JOURNAL_BYTES)

    def _folded(
        self, name: str, paths: dict[str, str], read: Callable[[str], str], most_bytes: int
    ) -> dict[str, FoldedText]:
        folder = _kept(self.campaign, name, most_bytes)
        folder.refresh(paths.items(), read)
        self.left_out += folder.problems
        return folder.texts

    def _toml(self, name: str) -> dict[str, FoldedText]:
        subfolder = getattr(self.campaign.state.subfolders, name)
        paths = subfolder.paths() if isinstance(subfolder, Subfolder) else {}
        within = {key: path.partition("/")[2] for key, path in paths.items()}
        root = self.campaign.root
        return self._folded(name, within, lambda key: read_text(root, paths[key]) or "", MAX_BYTES)

    def _day(self, day: str) -> str:
        return journal.text_of_day(self.campaign.root, day)

    def find(self, query: Query, most: int) -> Results:
        if not query.words:
            return Results()
        best: dict[tuple[Sort, str], Hit] = {}
        sources = self._in_pages, self._in_jottings, self._in_entries, self._in_journal
        for hit in (hit for source in sources for hit in source(query, most + 1)):
            if hit.score > (known.score if (known := best.get((hit.kind, hit.id))) else 0):
                best[hit.kind, hit.id] = hit
        hits = sorted(best.values(), key=lambda hit: -hit.score - _FAVOUR.get(hit.kind, 0))
        return Results(hits[:most], len(hits) > most)

    def _leave_out(self, refusal: Refusal) -> None:
        if str(refusal) not in self.left_out:
            self.left_out.append(str(refusal))

    def _in_pages(self, query: Query, most: int) -> Iterator[Hit]:
        likely, local = query.likeliest(self._pages), page_of(here(self.scene))
        for page in dict.fromkeys([*[local] * (local in likely), *likely[:most]]):
            try:
                yield from self._in_page(query, page, _NEAR_THE_PARTY * (page == local))
            except Refusal as refusal:
                self._leave_out(refusal)

    def _in_page(self, query: Query, page: str, bonus: float) -> Iterator[Hit]:
        world = self.scene.world
        outline, lines = world.outline(page), world.text(page).lstrip("\ufeff").split("\n")
        folded = self._pages[page].text.split(b"\n")[2:]
        own, in_a_room = list(lines), False
        for room in outline.rooms:
            span = slice(room.line - 1, room.last_line)
            own[span] = [""] * len(own[span])
            if not query.touches(b"".join(folded[span])):
                continue
            text = "\n".join(lines[span])
            names = room.name, f"{room.label} {room.name}", room.label * bool(bonus)
            if score := query.score(names, text, outline.name):
                place, in_a_room = place_id(page, room.key), True
                body = _under_heading(text)
                yield Hit("page", place, world.label(place), body, score + bonus, outline.name)
        names_of_page = outline.name, *outline.aliases, page
        text = _under_heading(_without_front_matter("\n".join(own)))
        if score := query.score(names_of_page, "\n".join([*own, outline.kind])):
            yield Hit("page", page, outline.name, text, score + bonus)
        elif not in_a_room:
            # The words are all there, but in different rooms.
            yield Hit("page", page, outline.name, "\n".join(lines), 0.75)

    @cached_property
    def _jottings(self) -> dict[str, str]:
        return {
            place: "\n".join(each.text for each in state.jottings.values())
            for place, state in states(self.scene)
            if state.jottings
        }

    def _in_jottings(self, query: Query, most: int) -> Iterator[Hit]:
        world = self.scene.world
        found = ((place, text, query.score((), text)) for place, text in self._jottings.items())
        for place, text, score in islice((f for f in found if f[2] and f[0] in world), most):
            within = world.name(page_of(place)) if key_of(place) else ""
            yield Hit("page", place, world.label(place), text, score, within)

    @cached_property
    def _at_hand(self) -> list[Entry]:
        """What is in memory already."""
        scene, fought = self.scene, self.scene.fight.monsters if self.scene.fight else {}
        kinds = [kind for kind in (*scene.rules.monsters, *fought) if kind not in scene.bestiary]
        found = [entries.character(scene, who) for who in scene.characters]
        found += [*(entries.monster(scene, kind) for kind in kinds), *entries.spells(scene)]
        with suppress(Refusal):  # A broken party.toml is told of elsewhere.
            found += entries.gear(scene)
        with suppress(Refusal):  # And so is a broken clock.toml.
            found += [entries.threat(scene, key) for key in scene.clock.threats]
        return found

    def _in_entries(self, query: Query, most: int) -> Iterator[Hit]:
        found = list(self._at_hand)
        for folder, texts in self._records.items():
            for key in query.likeliest(texts)[:most]:
                try:
                    found.append(_RECORDS[folder](self.scene, key))
                except Refusal as refusal:
                    self._leave_out(refusal)
        for each in found:
            text = "\n".join(each.lines)
            yield Hit(each.kind, each.id, each.name, text, query.score((each.name, each.id), text))

    def _in_journal(self, query: Query, most: int) -> Iterator[Hit]:
        """The newest first, and after everything else."""
        # A line's hidden tags hold words too, so some that are read turn out to be misses.
        lines = islice(self._journal_lines(query), 20 * most)
        read = ((day, number, read_line(day, line)) for day, number, line in lines)
        hits = (
            Hit("journal", f"{day}:{number}", entry.at or day, entry.text, 0.5)
            for day, number, entry in read
            if entry and query.score((), entry.line)
        )
        return islice(hits, most)

    def _journal_lines(self, query: Query) -> Iterator[tuple[str, int, str]]:
        for day, file in self._days.items():
            if query.is_in(file.text):
                folded = file.text.split(b"\n")[2:]
                found = [n for n, line in enumerate(folded) if query.words[0] in line]
                found = [n for n in reversed(found) if query.is_in(folded[n])]
                lines = self._day(day).split("\n") if found else []
                yield from ((day, n + 1, lines[n]) for n in found if n < len(lines))


def _without_front_matter(text: str) -> str:
    if text.startswith("---") and (end := text.find("\n---")) > 0:
        return text[end + 1 :].partition("\n")[2]
    return text


def _under_heading(text: str) -> str:
    """A hit is shown beside its name, which needn't be said twice."""
    text = text.lstrip()
    return text.partition("\n")[2].lstrip() if text.startswith("#") else text
