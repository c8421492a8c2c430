"""Puts what the readers find into the campaign, as one action. It is imported late."""

from collections.abc import Callable
from itertools import count
from pathlib import PurePath
from typing import Any, Generic

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.actions import (
    import_calendars,
    import_characters,
    import_monsters,
    import_pages,
    import_tables,
)
from gmscreen.actions.import_batch import Batch, ImportOptions, Note, Source, Tally
from gmscreen.errors import NeedsAnswer, Refusal
from gmscreen.model.events import Kind
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import Action, Reply
from gmscreen.readers import calendars, data, spreadsheet, tables
from gmscreen.readers.pages import documents
from gmscreen.readers.reading import Reading, Remark, Thing, with_unix_lines
from gmscreen.words import counted, listing

_MOST_PATHS = 8


class ImportKind(Struct, Generic[Thing], frozen=True):
    """`recognise` and `read` get text with plain line ends and no byte-order mark.

    `put` adds what was found to `batch.scene`. The reading's own remarks are reported for it.
    `link`, for things that name each other, first rewrites the readings of all the kind's files.
    """

    recognise: Callable[[str], bool]
    read: Callable[[str], Reading[Any]]
    put: Callable[[Batch, Reading[Thing]], None]
    link: Callable[[AnyScene, list[tuple[Source, Reading[Any]]]], list[Reading[Any]]] | None = None


# By the word after --as. Without it, a file is of the first kind that recognises it and finds
# something, so keep this order: calendar, characters, pages, monsters, tables.
KINDS: dict[str, ImportKind[Any]] = {
    "calendar": ImportKind(calendars.recognise, calendars.read, import_calendars.put),
    "characters": ImportKind(spreadsheet.recognise, spreadsheet.read, import_characters.put),
    "pages": ImportKind(documents.recognise, documents.read, import_pages.put),
    "monsters": ImportKind(import_monsters.recognise, import_monsters.read, import_monsters.put),
    "tables": ImportKind(tables.recognise, tables.read, import_tables.put, import_tables.link),
}


class ReadFile(Struct, frozen=True):
    """`kind` is empty if nothing was found."""

    source: Source
    kind: str
    reading: Reading[Any]


def read_file(source: Source, wanted: str = "") -> ReadFile:
    """Needs no scene, so the campaign is not held while a long file is read."""
    text = with_unix_lines(source.text)
    text = text if wanted == "pages" else data.unwrapped(text)
    remarks: list[Remark] = []
    try:
        if data.is_json(text) or data.may_be_yaml(text):
            data.entries(text)
    except data.BadData as bad:
        fault = Remark(bad.line, str(bad), skipped=True)
        if isinstance(bad, data.PastLimit) or data.is_json(text):
            return ReadFile(source, "", Reading(remarks=[fault]))
        # Labelled lines and notes begin as YAML does, so this counts only if nothing is found.
        remarks = [fault] * source.within.lower().endswith((".yml", ".yaml"))
    for name, kind in KINDS.items():
        try:
            if name == wanted or (not wanted and kind.recognise(text)):
                if (reading := kind.read(text)).found:
                    return ReadFile(source, name, reading)
                remarks = remarks or reading.remarks
        except Refusal as refusal:
            line = refusal.line if isinstance(refusal, data.BadData) else 1
            remarks = remarks or [Remark(line, str(refusal), skipped=True)]
    if not any(each.skipped for each in remarks):
        remarks = [Remark(1, _nothing_in(wanted), skipped=True), *remarks]
    return ReadFile(source, "", Reading(remarks=remarks))


def _nothing_in(wanted: str) -> str:
    if wanted:
        return f"It has no {wanted} that can be read. Try it without --as."
    return (
        "It has no stat block, table, character or calendar that can be told. "
        "Name its kind with --as, or copy it into world/ with --as pages."
    )


class PutIn(Action, frozen=True, kw_only=True):
    """The pure half of `import`. `unread` are the files that could not be opened."""

    verb = "import"

    files: list[ReadFile]
    options: ImportOptions = ImportOptions()
    unread: list[Note] = []
    may_ask: bool = False
    progress: Callable[[float], None] = lambda done: None

    def apply(self, scene: AnyScene) -> Reply:
        done, total = count(), sum(len(each.reading.found) for each in self.files)
        tally = Tally(
            skipped=list(self.unread), advance=lambda: self.progress(min(1, next(done) / total))
        )
        for each in _linked(scene, self.files):
            batch = Batch(scene, self.options, each.source, tally)
            skipped, remarks = len(tally.skipped), len(tally.remarks)
            batch.report(each.reading.remarks)
            if each.kind:
                KINDS[each.kind].put(batch, each.reading)
            for notes, first in ((tally.skipped, skipped), (tally.remarks, remarks)):
                notes[first:] = sorted(notes[first:], key=lambda note: note.line)
        if tally.unscaled and self.may_ask:
            raise NeedsAnswer(
                f"{listing(tally.unscaled, most=2)}, on a scale that can't be told. "
                "What is an unarmoured person's there? With no answer, they are skipped.",
                ("unarmoured", "descending"),
            )
        if not (tally.imported or tally.present):
            raise Refusal(_why_nothing(tally.skipped))
        if tally.imported:
            # It comes first, since the first event names the step for undo.
            scene.tell(Kind.PREPARATION, f"Imported {_counts(tally)}.", secret=True)
            scene.events.insert(0, scene.events.pop())
        facts = {"imported": tally.imported, "skipped": tally.skipped, "remarks": tally.remarks}
        return Reply(_report(tally), facts)


def _linked(scene: AnyScene, files: list[ReadFile]) -> list[ReadFile]:
    linked = {
        name: iter(kind.link(scene, [(f.source, f.reading) for f in files if f.kind == name]))
        for name, kind in KINDS.items()
        if kind.link
    }
    return [
        ReadFile(each.source, each.kind, next(linked[each.kind])) if each.kind in linked else each
        for each in files
    ]


def _counts(tally: Tally) -> str:
    kinds = [each.kind for each in tally.imported]
    return listing(counted(kinds.count(kind), kind) for kind in dict.fromkeys(kinds))


def _why_nothing(skipped: list[Note]) -> str:
    more = [f"And {len(skipped) - 3} more."] * (len(skipped) > 3)
    return " ".join(["Nothing is imported.", *map(str, skipped[:3]), *more])


def _report(tally: Tally) -> list[str]:
    """What needs the GM's eye must not lie under pages of paths, nor behind each file's folders."""
    paths = [each.path + tally.gists.get(each.path, "") for each in tally.imported[:_MOST_PATHS]]
    if more := len(tally.imported[_MOST_PATHS:]):
        paths.append(f"and {more} more")
    lines = [f"  {path}" for path in paths] or ["Nothing new is imported."]
    files = {note.file: PurePath(note.file).name for note in (*tally.skipped, *tally.remarks)}
    names = files if len({*files.values()}) == len(files) else {}
    for heading, notes in (("Skipped", tally.skipped), ("To check", tally.remarks)):
        said = (f"  {replace(note, file=names.get(note.file, note.file))}" for note in notes)
        lines += [f"{heading} ({len(notes)}):", *said] if notes else []
    return lines
