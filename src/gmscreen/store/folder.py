"""A campaign folder as a Campaign, and a changed Campaign as changes to its files."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from gmscreen.errors import BrokenFile, Refusal
from gmscreen.model.campaign import Campaign, Faults, Subfolders
from gmscreen.model.creatures import Character
from gmscreen.model.downtime import Clock, Party
from gmscreen.model.fights import Fight
from gmscreen.model.record import Issue, Record
from gmscreen.model.settings import EDITION, FORMAT, Settings
from gmscreen.play.overlay import Overlay
from gmscreen.store import access, disk, layout
from gmscreen.store.cache import Cache
from gmscreen.store.document import Document, Problem, document_of, read_document, read_text
from gmscreen.store.rulebooks import System, load_system
from gmscreen.store.salvage import name_in, salvaged, time_in
from gmscreen.store.steps import Change
from gmscreen.store.subfolder import Subfolder
from gmscreen.store.toml.encode import changed_text, new_text
from gmscreen.store.world import WorldFolder
from gmscreen.systems import system_named

_ON_DEMAND = [name for name in Subfolders.__struct_fields__ if name != layout.WORLD]


class _Versions(Record, frozen=True):
    format: int = FORMAT
    edition: int = 1


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.documents: dict[str, Document] = {}
        self.subfolders: dict[str, Subfolder] = {}
        self.cache = Cache(root)
        self.world = WorldFolder(root, self.cache)
        self.rule_problems: tuple[Problem, ...] = ()
        self._rules_from: tuple[str, int, Document] | None = None
        # While a file is half typed, play goes on with what it last held.
        self._last_good: dict[str, Any] = {}
        self.system: System

    def read(self) -> Campaign:
        """Looks at every file in play, and parses those whose text has changed."""
        settings = self._settings()
        house = self._document(layout.HOUSE_RULES, dict)
        if self._rules_from != (settings.system, settings.edition, house):
            self._load_rules(settings, house)
        for subfolder in self.subfolders.values():
            subfolder.look_again()
        self.world.look_again()
        party = self.subfolders[layout.CHARACTERS]
        documents = {who: party.document(who) for who in party}
        broken = {who: each for who, each in documents.items() if each.fault}
        clock = self._record(self._document(layout.CLOCK, Clock)) or Clock()
        clock, settings, time_fault = self._with_the_time(clock, settings)
        campaign = Campaign(
            settings,
            self._record(self._document(layout.PARTY, Party)) or Party(),
            clock,
            {who: record for who, each in documents.items() if (record := self._record(each))},
            self._record(self._document(layout.FIGHT, Fight)),
            Subfolders(**{name: self.subfolders[name] for name in _ON_DEMAND}, world=self.world),
            {who: str(each.fault) for who, each in broken.items()},
        )
        faults = Faults(
            settings=self._fault(layout.SETTINGS),
            rules=next((str(each) for each in self.rule_problems if each.fatal), ""),
            party=self._fault(layout.PARTY),
            clock=self._fault(layout.CLOCK),
            fight=self._fault(layout.FIGHT),
            now=time_fault,
            roster=tuple(map(str, party.twins)),
            names={who: name for who, each in broken.items() if (name := name_in(each))},
        )
        return replace(campaign, faults=faults)

    def _fault(self, path: str) -> str:
        return str(self.documents[path].fault or "")

    def _with_the_time(self, clock: Clock, settings: Settings) -> tuple[Clock, Settings, str]:
        """Every event has a time, so it is salvaged from a broken file. Last comes any error."""
        if fault := self._fault(layout.CLOCK):
            if (stated := time_in(self.documents[layout.CLOCK], "now")) is None:
                return clock, settings, fault
            clock = replace(clock, now=stated.now)
        if clock.now is None and (fault := self._fault(layout.SETTINGS)):
            if (stated := time_in(self.documents[layout.SETTINGS], "start")) is None:
                return clock, settings, fault
            settings = replace(settings, start=stated.start)
        return clock, settings, ""

    def problems(self) -> list[Problem]:
        """What reading the files in play has found."""
        party = self.subfolders[layout.CHARACTERS]
        documents = [each for path, each in self.documents.items() if path != layout.HOUSE_RULES]
        documents += [party.document(who) for who in party]
        found = [problem for document in documents for problem in document.problems]
        return [*self.rule_problems, *found, *party.twins]

    def _document(self, path: str, kind: type) -> Document:
        self.documents[path] = read_document(self.root, path, kind, self.documents.get(path))
        return self.documents[path]

    def _record(self, document: Document) -> Any:
        if not document.fault:
            self._last_good[document.path] = document.record
        return self._last_good.get(document.path)

    def _settings(self) -> Settings:
        document = self._document(layout.SETTINGS, Settings)
        for key, newest, known in (
            ("format", FORMAT, "reads"),
            ("edition", EDITION, "plays up to"),
        ):
            stated = document.record or salvaged(document, key, _Versions)
            if stated and (wanted := getattr(stated, key)) > newest:
                cause = (
                    f"This campaign has {key} {wanted}, and this gmscreen {known} {key} {newest}."
                )
                issue = Issue((key,), f"{cause} Upgrade gmscreen.", fatal=True)
                raise BrokenFile(document.locate([issue])[0])
        settings: Settings | None = self._record(document)
        settings = settings or salvaged(document, "system|edition|name|start", Settings)
        settings = settings or salvaged(document, "system|edition", Settings)
        if settings is None:
            raise BrokenFile(document.fault) if document.fault else layout.no_campaign(self.root)
        return settings

    def _load_rules(self, settings: Settings, house: Document) -> None:
        try:
            kind = system_named(settings.system)
        except Refusal as refusal:
            issue = Issue(("system",), str(refusal), fatal=True)
            raise BrokenFile(self.documents[layout.SETTINGS].locate([issue])[0]) from None
        same_game = self._rules_from and self._rules_from[0] == settings.system
        system, self.rule_problems = load_system(kind, house, settings.edition, self.cache)
        if not (same_game and any(problem.fatal for problem in self.rule_problems)):
            self.system = system
        if not same_game:
            self._last_good = {layout.SETTINGS: settings}
            self.subfolders = {
                name: Subfolder(self.root, name, self.kind_of(name), self.cache)
                for name in layout.TOML_FOLDERS
            }
        self._rules_from = settings.system, settings.edition, house

    def kind_of(self, path: str) -> type:
        kind = layout.KINDS[path.partition("/")[0]]
        return self.system.character_type if kind is Character else kind

    def document_at(self, path: str) -> Document:
        """`path` names a file by its id, which may differ from how the GM spelled its name."""
        if path in self.documents:
            return self.documents[path]
        folder, _, name = path.partition("/")
        return self.subfolders[folder].document(name.removesuffix(".toml"))

    def changes(
        self,
        before: Campaign,
        after: Campaign,
        moves: dict[str, str],
        progress: Callable[[float], None] = lambda done: None,
    ) -> list[Change]:
        found, written = [], {}
        differences = list(_differences(before, after))
        for number, (path, record) in enumerate(differences):
            progress(number / len(differences))
            target = self.document_at(path)
            source = self.document_at(moves.get(path, path))
            if fault := target.fault or source.fault:
                raise _left_alone(fault)
            text = None
            if record is not None:
                written[path] = self._written(source, record, target.path)
                text = written[path].text
            if text != target.text:
                status = disk.status_of(self.root / source.path)
                mode = status.st_mode & 0o777 if status and None in (text, target.text) else None
                acl = None if mode is None else access.acl_of(self.root / source.path)
                found.append(Change(target.path, target.text, text, mode, acl))
        for path, document in written.items():
            self._remember(path, document)
        if isinstance(world := after.subfolders.world, Overlay):
            found += [
                Change(f"{layout.WORLD}/{within}", was, text)
                for within, text in world.changes.items()
                if (was := self.world.get(within)) != text
            ]
        return found

    def replayed(self, change: Change, *, force: bool) -> Change:
        """An undo's or a redo's change to a file, merged with any edit made by hand since."""
        now = read_text(self.root, change.path)
        if change.page:
            return Change(change.path, now, change.applied_to(now, force=force))
        kind = self.kind_of(change.path)
        edited = now != change.before
        if edited and now is not None and (fault := document_of(change.path, now, kind).fault):
            raise _left_alone(fault)
        text = change.applied_to(now, force=force)
        if edited and text is not None and (fault := document_of(change.path, text, kind).fault):
            raise Refusal(f"With your edit by hand, that would break a file. {fault}")
        return Change(change.path, now, text, change.mode, change.acl)

    def _written(self, source: Document, record: Any, path: str) -> Document:
        """The file that holds `record`, read back and checked before it replaces anything."""
        data = None
        try:
            if source.text is None:
                text = new_text(record, layout.schema_link(path))
            else:
                text, data = changed_text(source.text, source.record, record, source.data)
        except Refusal as refusal:
            raise Refusal(f"{source.path} is unchanged: {refusal}") from None
        document = document_of(path, text, self.kind_of(path), data)
        if document.record != record:
            cause = document.fault or f"{path} would not read back as it should."
            raise Refusal(f"That can't be saved. {cause}")
        return document

    def _remember(self, path: str, document: Document) -> None:
        """Spares parsing it again. If the save then fails, the next read sees other text."""
        folder, _, name = path.partition("/")
        if path in self.documents:
            self.documents[path] = document
        else:
            self.subfolders[folder].remember(name.removesuffix(".toml"), document)


def _left_alone(fault: Problem) -> Refusal:
    return BrokenFile(fault, "Nothing is saved to that file until it is mended.")


def _differences(before: Campaign, after: Campaign) -> Iterator[tuple[str, Any]]:
    pairs: list[tuple[str, Any, Any]] = [
        (layout.SETTINGS, before.settings, after.settings),
        (layout.PARTY, before.party, after.party),
        (layout.CLOCK, before.clock, after.clock),
        (layout.FIGHT, before.fight, after.fight),
    ]
    pairs += [
        (f"{layout.CHARACTERS}/{who}.toml", before.characters.get(who), after.characters.get(who))
        for who in {**before.characters, **after.characters}
    ]
    yield from ((path, new) for path, old, new in pairs if old != new)
    for name in _ON_DEMAND:
        subfolder = getattr(after.subfolders, name)
        if isinstance(subfolder, Overlay):
            yield from ((f"{name}/{key}.toml", entry) for key, entry in subfolder.changes.items())
