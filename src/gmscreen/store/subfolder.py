"""A folder of TOML files, each read only when it is asked for."""

import os
import re
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gmscreen.errors import BrokenFile
from gmscreen.play.overlay import Files
from gmscreen.store import layout
from gmscreen.store.cache import Cache
from gmscreen.store.document import Document, Problem, read_document
from gmscreen.words import natural, plain, slug

if TYPE_CHECKING:
    from gmscreen.store.kept_records import KeptRecords

_RUNNING = layout.id_of(layout.FIGHT)
_LITTER = re.compile(layout.LITTER, re.S)
_PLAIN_ID = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")
# A folder's time says that nothing came or went only once it is older than the clock's grain.
_SETTLED_NS = 2 * 10**9


class Subfolder(Files[Any]):
    """Maps ids to records. Asking for one whose file is broken raises its problem."""

    def __init__(self, root: Path, folder: str, kind: type, cache: Cache | None = None) -> None:
        self.root, self.folder, self.kind = root, folder, kind
        self._cache = cache or Cache(root)
        self._kept: KeptRecords | None = None
        self._read_ahead: dict[str, Any] = {}
        self.twins: list[Problem] = []
        self._documents: dict[str, Document] = {}
        self._paths: dict[str, str] = {}
        self._names: list[str] | None = None
        self._listed = False
        self._stamp: tuple[int, int] | None = None
        self._checked: set[str] = set()

    def look_again(self) -> None:
        self._listed = False
        self._checked, self._read_ahead = set(), {}

    def read_ahead(self) -> None:
        from gmscreen.store.kept_records import KeptRecords

        def afresh(key: str) -> Document:
            self._checked.discard(key)  # An earlier reading may be older than the file's stamp.
            return self.document(key)

        self._kept = self._kept or KeptRecords(self._cache, self.folder, self.kind)
        self._read_ahead = self._read_ahead or self._kept.of(self.paths(), afresh)

    def paths(self) -> dict[str, str]:
        if not self._listed:
            self._listed, self.problem = True, ""
            try:
                status = (self.root / self.folder).stat()
                if (stamp := (status.st_ino, status.st_ctime_ns)) != self._stamp:
                    settled = time.time_ns() - status.st_ctime_ns > _SETTLED_NS
                    self._index(os.listdir(self.root / self.folder))  # noqa: PTH208 (thousands)
                    self._stamp = stamp if settled else None
            except OSError as error:
                self._index([])
                self._stamp, self.twins = None, []
                if not isinstance(error, FileNotFoundError):
                    message = f"Can't read this folder: {error.strerror}. Check it."
                    self.twins = [Problem(self.folder, 1, message)]
                    self.problem = str(self.twins[0])
        return self._paths

    def _index(self, names: list[str]) -> None:
        if names == self._names:
            return
        self._names, self._paths, self.twins = names, {}, []
        files = [
            (stem if _PLAIN_ID.fullmatch(stem := name[:-5]) else slug(stem), name)
            for name in names
            if name[-5:].lower() == ".toml" and not _LITTER.match(name)
        ]
        files.sort(key=lambda file: (natural(file[0]), file[1] != f"{file[0]}.toml", file[1]))
        for key, name in files:
            path, cause = f"{self.folder}/{name}", ""
            if not key or not name.isprintable():
                cause = "needs a name of letters or digits"
            elif key in self._paths:
                cause = f"has the same id as {self._paths[key]}"
            elif self.folder != layout.FIGHTS or key != _RUNNING:
                self._paths[key] = path
            elif path != layout.FIGHT:
                cause = f"has the same id as the running fight, {layout.FIGHT}"
            if cause:
                self.twins.append(Problem(plain(path), 1, f"This file {cause}. Rename it."))

    def document(self, key: str) -> Document:
        """An id with no file gives an empty document, at the path that it would have."""
        if key not in self._checked:
            path = self.paths().get(key, f"{self.folder}/{key}.toml")
            known = self._documents.get(key)
            known = known if known and known.path == path else None
            self._documents[key] = read_document(self.root, path, self.kind, known)
            self._checked.add(key)
        return self._documents[key]

    def remember(self, key: str, document: Document) -> None:
        self._documents[key] = document
        self._checked.discard(key)
        self._read_ahead.pop(key, None)

    def __getitem__(self, key: str) -> Any:
        if key in self._read_ahead:
            return self._read_ahead[key]
        if key not in self.paths():
            raise KeyError(key)
        document = self.document(key)
        if document.record is None:
            raise BrokenFile(document.fault or f"{document.path} is gone. Put it back.")
        return document.record

    def __contains__(self, key: object) -> bool:
        return key in self.paths()

    def __iter__(self) -> Iterator[str]:
        return iter(self.paths())

    def __len__(self) -> int:
        return len(self.paths())
