"""A subfolder of files as one action sees it."""

from collections.abc import Iterator, Mapping
from itertools import chain
from typing import TypeVar

Entry = TypeVar("Entry")


class Files(Mapping[str, Entry]):
    """A folder on the disk. One that can't be listed seems empty, and `problem` says why."""

    problem = ""

    def read_ahead(self) -> None:
        """Every entry is about to be asked for, and there may be a quicker way to read them all."""


class Overlay(Mapping[str, Entry]):
    """A subfolder with this action's changes on top. None marks an entry as taken away."""

    def __init__(self, subfolder: Mapping[str, Entry]) -> None:
        self.subfolder = subfolder
        self.changes: dict[str, Entry | None] = {}
        self._looked_at = False

    @property
    def problem_met(self) -> str:
        """Why the folder can't be listed, if this action has looked in it."""
        inner = self.subfolder
        while isinstance(inner, Overlay):
            inner = inner.subfolder
        return inner.problem if self._looked_at and isinstance(inner, Files) else ""

    def read_ahead(self) -> None:
        if isinstance(self.subfolder, Overlay | Files):
            self.subfolder.read_ahead()

    def check_changes(self) -> None:
        """Raises the error of any broken file that a change would be saved over."""
        for key in self.changes:
            self.subfolder.get(key)

    def __getitem__(self, key: str) -> Entry:
        self._looked_at = True
        entry = self.changes[key] if key in self.changes else self.subfolder[key]
        if entry is None:
            raise KeyError(key)
        return entry

    def __contains__(self, key: object) -> bool:
        self._looked_at = True
        return self.changes[key] is not None if key in self.changes else key in self.subfolder

    def __iter__(self) -> Iterator[str]:
        self._looked_at = True
        if not self.changes:
            return iter(self.subfolder)
        kept = (key for key in self.subfolder if key not in self.changes)
        return chain(kept, (key for key, entry in self.changes.items() if entry is not None))

    def __len__(self) -> int:
        self._looked_at = True
        return sum(1 for _ in self) if self.changes else len(self.subfolder)
