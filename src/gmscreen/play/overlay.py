"""A subfolder of files as one action sees it."""

from collections.abc import Iterator, Mapping
from itertools import chain
from typing import TypeVar

Entry = TypeVar("Entry")


class Overlay(Mapping[str, Entry]):
    """A subfolder with this action's changes on top. None marks an entry as taken away."""

    def __init__(self, subfolder: Mapping[str, Entry]) -> None:
        self.subfolder = subfolder
        self.changes: dict[str, Entry | None] = {}

    def __getitem__(self, key: str) -> Entry:
        entry = self.changes[key] if key in self.changes else self.subfolder[key]
        if entry is None:
            raise KeyError(key)
        return entry

    def __contains__(self, key: object) -> bool:
        return self.changes[key] is not None if key in self.changes else key in self.subfolder

    def __iter__(self) -> Iterator[str]:
        if not self.changes:
            return iter(self.subfolder)
        kept = (key for key in self.subfolder if key not in self.changes)
        return chain(kept, (key for key, entry in self.changes.items() if entry is not None))

    def __len__(self) -> int:
        return sum(1 for _ in self) if self.changes else len(self.subfolder)
