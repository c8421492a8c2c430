"""One file's part in an import: what a kind's `put` is given, and where it reports."""

from collections.abc import Callable, Iterable
from pathlib import PurePosixPath
from typing import Any, Literal

from msgspec import Struct

from gmscreen.model.campaign import MAX_PAGE_BYTES, is_page
from gmscreen.play.overlay import Overlay
from gmscreen.play.scene import AnyScene
from gmscreen.readers.reading import Remark
from gmscreen.words import clip, fresh_id, ids_from, plain, same_name, slug

Made = Literal["monster", "table", "character", "calendar", "page"]


class ImportOptions(Struct, frozen=True):
    unarmoured: int | None = None
    descending: bool = False
    replace: bool = False


class Source(Struct, frozen=True):
    """`file` is as the GM named it, and `within` its path in the folder that was named, or else its
    own name. `text` is exactly as saved, with its line ends and any byte-order mark.
    """

    file: str
    within: str
    text: str

    @property
    def stem(self) -> str:
        return PurePosixPath(self.within).stem


class Imported(Struct, frozen=True):
    kind: Made
    id: str
    path: str


class Note(Struct, frozen=True):
    file: str
    line: int
    why: str

    def __str__(self) -> str:
        return plain(f"{self.file}:{self.line}: {self.why}")


class Tally(Struct):
    """What the whole import has done so far."""

    imported: list[Imported] = []
    # By path, what the report adds to it.
    gists: dict[str, str] = {}
    skipped: list[Note] = []
    remarks: list[Note] = []
    # How many of the skipped are in the campaign already.
    present: int = 0
    # The armour classes, as "Fen Hag has AC 15", that were skipped for want of their scale.
    unscaled: list[str] = []
    # To be called for each thing that was found.
    advance: Callable[[], None] = lambda: None
    # All that has been offered, by kind and id.
    offered: dict[tuple[Made, str], object] = {}


class Batch:
    def __init__(
        self, scene: AnyScene, options: ImportOptions, source: Source, tally: Tally
    ) -> None:
        self.scene, self.options, self.source, self.tally = scene, options, source, tally

    def made(self, kind: Made, key: str, path: str) -> None:
        """Reports what has been put in the scene. `add` and `add_page` do so themselves."""
        self.tally.imported.append(Imported(kind, key, path))

    def skip(self, line: int, why: str) -> None:
        """A whole entry is left out."""
        self.tally.skipped.append(Note(self.source.file, line, why))

    def remark(self, line: int, why: str) -> None:
        """A field is not understood, or has no place in this game."""
        self.tally.remarks.append(Note(self.source.file, line, why))

    def report(self, remarks: Iterable[Remark]) -> None:
        for each in remarks:
            (self.skip if each.skipped else self.remark)(each.line, each.why)

    def may_write(self, line: int, name: str, path: str, present: object, new: object) -> bool:
        """`present` is what the campaign has in that place, or None. If not, the skip is told."""
        if present is None or (self.options.replace and present != new):
            return True
        self.tally.present += 1
        cure = "" if present == new else ", and differs. Add --replace to overwrite it"
        self.skip(line, f"{clip(name)} is already in {path}{cure}.")
        return False

    def add(self, kind: Literal["monster", "table"], line: int, name: str, record: object) -> str:
        """Gives it a file in bestiary/ or tables/. Returns its id, or nothing if it is skipped.

        Two of one name in one import are numbered, in the same way each time.
        """
        self.tally.advance()
        folder = "bestiary" if kind == "monster" else "tables"
        files: Overlay[Any] = getattr(self.scene, folder)
        if not slug(name):
            self.skip(line, f"'{clip(name)}' can't name a file. Give it letters or digits.")
            return ""
        key = first = fresh_id(name, ())
        number = 1
        while (earlier := self.tally.offered.get((kind, key))) or _is_another(files, key, record):
            if earlier == record:
                self.skip(line, f"{clip(name)} comes twice, and is taken once.")
                return ""
            number += 1
            key = f"{first}-{number}"
        self.tally.offered[kind, key] = record
        path = f"{folder}/{key}.toml"
        if not self.may_write(line, name, path, files.get(key), record):
            return ""
        if (kind, first) in self.tally.offered and key != first:
            self.remark(line, f"{clip(name)} has the name of an earlier {kind}, so it is {key}.")
        files.changes[key] = record
        self.made(kind, key, path)
        return key

    def add_page(self, within: str, text: str) -> bool:
        """Writes `text`, byte for byte, to a Markdown file whose path in world/ is `within`."""
        path, world = f"world/{within}", self.scene.page_files
        if not is_page(within):
            self.skip(1, f"'{clip(within)}' can't name a page. Rename the file.")
        elif len(text.encode()) > MAX_PAGE_BYTES:
            self.skip(1, "The limit for a page is 1 MiB. Split it.")
        elif world.changes.get(within) is not None:
            self.skip(1, f"An earlier file of this import is {path}. Rename one of them.")
        elif self.may_write(1, name := PurePosixPath(within).stem, path, world.get(within), text):
            world.changes[within] = text
            self.made("page", slug(name), path)
            return True
        return False


def _is_another(files: Overlay[Any], key: str, record: object) -> bool:
    """Whether a different name has come to the same id, as Ghül and Ghul do."""
    own, name = (getattr(each, "name", "") for each in (files.get(key), record))
    return bool(own and not same_name(own, name) and ids_from(own, [key]))
