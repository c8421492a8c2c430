"""A folder of TOML files, each read only when it is asked for."""

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from gmscreen.errors import Refusal
from gmscreen.store.document import Document, Problem, read_document
from gmscreen.words import slug

RUNNING = "current"

# Editors' backup, swap and lock files, and what `git mergetool` leaves behind.
_IGNORED = re.compile(r"[.#~].*|.*_(BACKUP|BASE|LOCAL|REMOTE)_\d+\.toml", re.S)


class Shelf(Mapping[str, Any]):
    """Maps ids to records. Asking for one whose file is broken raises its problem."""

    def __init__(self, root: Path, folder: str, kind: type) -> None:
        self.root, self.folder, self.kind = root, folder, kind
        self.twins: list[Problem] = []
        self._documents: dict[str, Document] = {}
        self._paths: dict[str, str] = {}
        self._names: list[str] | None = None
        self._listed = False
        self._checked: set[str] = set()

    def look_again(self) -> None:
        self._listed = False
        self._checked = set()

    def paths(self) -> dict[str, str]:
        if not self._listed:
            self._listed = True
            try:
                names = os.listdir(self.root / self.folder)  # noqa: PTH208 (thousands of names)
            except OSError:
                names = []
            if names != self._names:
                self._names = names
                self._index(names)
        return self._paths

    def _index(self, names: list[str]) -> None:
        self._paths, self.twins = {}, []
        files = [
            name for name in names if name[-5:].lower() == ".toml" and not _IGNORED.fullmatch(name)
        ]
        for name in sorted(
            files, key=lambda name: (slug(name[:-5]), name != slug(name[:-5]) + ".toml")
        ):
            key, path = slug(name[:-5]), f"{self.folder}/{name}"
            if self.folder == "fights" and key == RUNNING:
                continue
            if key in self._paths or not key:
                cause = (
                    f"has the same id as {self._paths[key]}" if key else "has no letter in its name"
                )
                self.twins.append(Problem(path, 1, f"This file {cause}. Rename it."))
            else:
                self._paths[key] = path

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

    def __getitem__(self, key: str) -> Any:
        if key not in self.paths():
            raise KeyError(key)
        document = self.document(key)
        if document.record is None:
            raise Refusal(str(document.fault or f"{document.path} is gone. Put it back."))
        return document.record

    def __contains__(self, key: object) -> bool:
        return key in self.paths()

    def __iter__(self) -> Iterator[str]:
        return iter(self.paths())

    def __len__(self) -> int:
        return len(self.paths())
