"""A large folder's records, kept in the cache so that a search of them all parses few files.

A record is used again only while its file has the same inode, size and times, and was already
old when it was read. So the file always has the last word.
"""

import time
from collections.abc import Callable, Mapping
from typing import Any
from zlib import crc32

from gmscreen.store.cache import SETTLED_NS, Cache, Stamp, stamp_of
from gmscreen.store.document import Document

# Fewer files are parsed as fast as a cache is read.
_WORTH_KEEPING = 50
# In parts, each stays under the cache's limit, and a changed file has only its own written again.
_PARTS = 16

_Part = dict[str, tuple[Stamp, Any]]


class KeptRecords:
    def __init__(self, cache: Cache, folder: str, kind: Any) -> None:
        self._cache, self._folder = cache, folder
        self._kind = dict[str, tuple[Stamp, kind]]
        self._parts: list[_Part] = []

    def of(self, paths: Mapping[str, str], read: Callable[[str], Document]) -> dict[str, Any]:
        """By id. Those left out, such as the broken and the just changed, are still to be read."""
        if len(paths) < _WORTH_KEEPING:
            return {}
        names = [f"{self._folder} {number}" for number in range(_PARTS)]
        known = self._parts or [self._cache.find(name, (), self._kind) or {} for name in names]
        parts: list[_Part] = [{} for _ in names]
        top, settled, found = f"{self._cache.root}/", time.time_ns() - SETTLED_NS, {}
        for key, path in paths.items():
            number, stamp = crc32(key.encode()) % _PARTS, stamp_of(top + path)
            if stamp is None or stamp[3] >= settled:
                continue
            kept = known[number].get(key)
            record = kept[1] if kept and kept[0] == stamp else read(key).record
            if record is not None:
                parts[number][key], found[key] = (stamp, record), record
        for name, was, part in zip(names, known, parts, strict=True):
            if part != was:
                self._cache.keep(name, (), self._kind, part)
        self._parts = parts
        return found
