"""How a campaign differs from one of its commits, in the words of the table."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.dice.rolling import Dice
from gmscreen.model.adventure import PageState
from gmscreen.model.downtime import Light
from gmscreen.model.fights import Fight
from gmscreen.play.scene import AnyScene
from gmscreen.play.sheet import Sheet
from gmscreen.play.threats import threats
from gmscreen.reports.exploration_changes import of_page
from gmscreen.reports.sheet_changes import (
    Difference,
    coin_shift,
    comings,
    of_creature,
    of_gear,
    of_keys,
    shift,
)
from gmscreen.store import layout
from gmscreen.store.document import Document
from gmscreen.store.git.file_history import moves, uncommitted_paths
from gmscreen.store.git.revisions import NOW, Revisions, Snapshot, journal_lines
from gmscreen.store.journal import Entry
from gmscreen.store.layout import ARCHIVE, folder_of, id_of, is_character
from gmscreen.words import counted, natural, plain, title

_SUBJECTS = {
    layout.PARTY: "Party",
    layout.CLOCK: "Clock",
    layout.FIGHT: "Fight",
    layout.SETTINGS: "Campaign",
    layout.HOUSE_RULES: "House rules",
}
_SUBFOLDERS = {
    layout.FIGHTS: "Paused fight",
    "encounters": "Encounter",
    "bestiary": "Monster",
    "tables": "Table",
    layout.PLAYED: "Played in",
}


class Changed(Struct, frozen=True):
    path: str
    subject: str
    differences: list[Difference]

    @property
    def told(self) -> str:
        return plain(", ".join(each.text for each in self.differences))

    @property
    def line(self) -> str:
        return f"{plain(self.subject)}: {self.told}"


class Report(Struct, frozen=True):
    """`entries` are the journal's new ones. `others` are changed files that are not play."""

    changed: list[Changed]
    entries: list[Entry]
    others: list[str]


def since(revisions: Revisions, revision: str) -> Report:
    paths = uncommitted_paths(revisions, revision)
    before, after = revisions.snapshots([(revision, paths), (NOW, paths)])
    paths = [path for path in paths if before.documents[path] != after.documents[path]]
    comparison, moved = Comparison(before, after), moves(before, after, paths)
    changed, entries, others, undone = [], [], [], 0
    for path in sorted(paths, key=_place):
        old, new = before.documents[path], after.documents[path]
        if is_character(path):
            left = path in moved.values()
            if not (left and new.text is None):
                changed.append(comparison.character(moved.get(path, None if left else path), path))
        elif path in _SUBJECTS or folder_of(path) in _SUBFOLDERS:
            changed += comparison.file(old, new)
        elif layout.in_world(path):
            changed.append(_page(old, new))
        elif folder_of(path) == layout.JOURNAL:
            entries += journal_lines(new, old)
            undone += len(journal_lines(old, new))
        else:
            others.append(path)
    if undone:
        gone = Difference("undone", f"{counted(undone, 'line')} taken back", undone, 0)
        changed.append(Changed(layout.JOURNAL, "Journal", [gone]))
    return Report(changed, entries, others)


def _page(old: Document, new: Document) -> Changed:
    edited = old.text is not None and new.text is not None
    found = [Difference("file", "edited")] if edited else list(_by_key(old, new))
    return Changed(new.path, f"Page {new.path.rpartition('/')[2].rpartition('.')[0]}", found)


def _place(path: str) -> tuple[int, object]:
    order = [layout.CHARACTERS, ARCHIVE, *_SUBJECTS, *_SUBFOLDERS]
    group = path if path in _SUBJECTS else folder_of(path)
    return order.index(group) if group in order else len(order), natural(path)


class _Apart(AnyScene):
    """A snapshot holds only some of the party, so what hangs on the others would be wrong."""

    def sheet(self, who: str) -> Sheet:
        character = self.characters.get(who)
        return self.system.sheet(character) if character else super().sheet(who)


class Comparison:
    def __init__(self, before: Snapshot, after: Snapshot) -> None:
        self.before, self.after = before, after
        self.then = _Apart(before.campaign, before.system, Dice(seed=0))
        self.now = _Apart(after.campaign, after.system, Dice(seed=0))

    def character(self, was: str | None, path: str) -> Changed:
        old = self.before.documents[was] if was else Document(path)
        new = self.after.documents[path]
        known = new.record or old.record
        found = list(self._character(old, new))
        if old.text and old.path != path:
            news = {ARCHIVE: "moved to the archive", layout.CHARACTERS: "back from the archive"}
            renamed = folder_of(old.path) == folder_of(path)
            text = f"file renamed to {path}" if renamed else news[folder_of(path)]
            found.append(Difference("path", text, old.path, path))
        name = known.name if known else title(id_of(path))
        return Changed(path, name, found or list(_by_key(old, new)))

    def _character(self, old: Document, new: Document) -> Iterator[Difference]:
        if old.record and new.record:
            yield from of_creature(self.then, old.path, self.now, new.path)
        elif new.record and old.text is None and not old.fault:
            where = "the archive" if folder_of(new.path) == ARCHIVE else "the party"
            summary = self.now.sheet(new.path).summary
            yield Difference("file", f"joined {where} ({summary})", None, summary)

    def file(self, old: Document, new: Document) -> Iterator[Changed]:
        path, found, foes = new.path, [], []
        if not (old.fault or new.fault):
            tellers = {
                layout.PARTY: self._party,
                layout.CLOCK: self._clock,
                layout.FIGHT: self._fight,
            }
            if teller := tellers.get(path):
                found = list(teller())
            if path == layout.FIGHT:
                foes = list(self._foes())
            if folder_of(path) == layout.PLAYED and new.record:
                found = list(of_page(old.record or PageState(), new.record))
        name = getattr(new.record or old.record, "name", "") or title(id_of(path))
        subject = _SUBJECTS.get(path) or f"{_SUBFOLDERS[folder_of(path)]} {name}"
        if found or not foes:
            yield Changed(path, subject, found or list(_by_key(old, new)))
        yield from foes

    def _party(self) -> Iterator[Difference]:
        old, new = self.then.party, self.now.party
        yield from coin_shift(self.now, "purse", "purse", old.purse, new.purse)
        yield from shift("spoils.xp", "XP to share", old.spoils.xp, new.spoils.xp)
        yield from coin_shift(
            self.now, "spoils.coin", "coin to share", old.spoils.coin, new.spoils.coin
        )
        for each in of_gear(self.now, old.spoils.gear, new.spoils.gear):
            yield replace(each, key=f"spoils.{each.key}", text=f"{each.text} (spoils)")
        yield from of_gear(self.now, old.gear, new.gear)
        if old.marching_order != new.marching_order:
            was, now = ", ".join(old.marching_order), ", ".join(new.marching_order)
            yield Difference("marching_order", f"marching order ({now})", was, now)
        yield from of_keys({"rolls": old.rolls}, {"rolls": new.rolls})

    def _clock(self) -> Iterator[Difference]:
        old, new = self.then.clock, self.now.clock
        exact = self.then.now.label == self.now.now.label
        times = (s.now.spelling if exact else s.now.label.lower() for s in (self.then, self.now))
        yield from shift("now", "", *times)
        if new.place and new.place != old.place:
            told = f"the party is at {self._place_name(new.place)}"
            yield Difference("place", told, old.place or None, new.place)
        lights = [_burning(clock.lights) for clock in (old, new)]
        yield from comings("lights", lights[0], lights[1], "{} lit", "{} out")
        texts = [{key: each.text for key, each in clock.reminders.items()} for clock in (old, new)]
        yield from comings(
            "reminders", texts[0], texts[1], "reminder set ({})", "reminder over ({})"
        )
        names = [{key: each.name for key, each in clock.projects.items()} for clock in (old, new)]
        yield from comings("projects", names[0], names[1], "began {}", "ended {}")
        bound = [{each.to: title(each.to)} if each else {} for each in (old.journey, new.journey)]
        yield from comings("journey", bound[0], bound[1], "set out for {}", "journey to {} over")
        were, are = ({each.id: each for each in threats(s)} for s in (self.then, self.now))
        names = [{key: each.name for key, each in held.items()} for held in (were, are)]
        yield from comings("threats", names[0], names[1], "new threat ({})", "threat over ({})")
        for key, each in are.items():
            if key in were:
                yield from shift(f"threats.{key}", each.name, were[key].filled, each.filled)

    def _place_name(self, place: str) -> str:
        page, _, key = place.partition("/")
        document = self.after.documents.get(f"{layout.PLAYED}/{page}.toml")
        held = document and document.record
        state = held and (held.rooms.get(key) if key else held)
        return f"{state.name} ({place})" if state and state.name else place

    def _fight(self) -> Iterator[Difference]:
        old, new = self.then.fight, self.now.fight
        if old and new and _same_fight(old, new):
            yield from shift("round", "round", old.round, new.round)
            yield from shift("turn", "turn", _whose(self.then, old), _whose(self.now, new))
            names = [{key: foe.name for key, foe in each.foes.items()} for each in (old, new)]
            yield from comings("foes", names[0], names[1], "{} joined", "{} left")
            return
        if old:
            paused = any(
                folder_of(path) == layout.FIGHTS
                and path != layout.FIGHT
                and each.record.name == old.name
                for path, each in self.after.documents.items()
                if isinstance(each.record, Fight)
            )
            text = f"{old.name} {'paused' if paused else 'ended'}".strip()
            yield Difference("ended", text, old.name, None)
        if new:
            text = f"{new.name} in round {new.round}, with {counted(len(new.foes), 'monster')}"
            yield Difference("began", text.strip(), None, new.name)

    def _foes(self) -> Iterator[Changed]:
        old, new = self.then.fight, self.now.fight
        for who, foe in new.foes.items() if old and new and _same_fight(old, new) else ():
            if earlier := self.then.foes.get(who):
                found = list(of_creature(self.then, who, self.now, who))
                if earlier.hidden != foe.hidden:
                    found.append(Difference("hidden", "hidden" if foe.hidden else "revealed"))
                if found:
                    yield Changed(layout.FIGHT, foe.name, found)


def _same_fight(old: Fight, new: Fight) -> bool:
    return old.name == new.name and old.round <= new.round


def _whose(scene: AnyScene, fight: Fight) -> str:
    return scene.name(fight.turn) if fight.turn in scene.foes else title(fight.turn)


def _burning(lights: dict[str, Light]) -> dict[str, str]:
    return {key: light.kind for key, light in lights.items() if light.until is not None}


def _by_key(old: Document, new: Document) -> Iterator[Difference]:
    """Always says something, so that no changed file passes in silence."""
    if new.fault:
        yield Difference("file", f"can't be read ({new.fault})")
    elif new.text is None:
        yield Difference("file", "deleted")
    elif old.fault:
        yield Difference("file", "mended")
    elif old.text is None:
        yield Difference("file", "new")
    else:
        found = list(of_keys(old.data, new.data))
        yield from found or [Difference("file", "comments or layout changed")]
