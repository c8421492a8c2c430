"""Every page's outline, kept in .gmscreen/ so that a large world is read through only once.

An outline is used again only while its file has the same inode, size and times, and was already
old when it was read. So the file always has the last word.
"""

import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from msgspec import DecodeError, Struct, msgpack

from gmscreen.errors import Refusal
from gmscreen.model.pages import Outline
from gmscreen.store import disk, layout, private
from gmscreen.store.cache import SETTLED_NS, Cache, Stamp, code_stamp, stamp_of

_NAME = "outlines"
CACHE = f"{layout.PRIVATE}/{_NAME}"
# Less text than this is read as fast as a cache is written.
_WORTH_KEEPING = 100_000
_MAX_CACHE_BYTES = 256 * 1024 * 1024


class _Cache(Struct):
    code: bytes
    outlines: dict[str, tuple[Stamp, Outline]]


def _outline(within: str, text: str) -> Outline:
    from gmscreen.readers.pages.outlines import outline

    folder, _, name = within.rpartition("/")
    return outline(text, name[:-3], folder.rpartition("/")[2])


class Outlines:
    def __init__(self, root: Path, texts: Mapping[str, str], cache: Cache) -> None:
        self.root, self.texts, self._cache = root, texts, cache
        self._stamped: dict[str, tuple[Stamp, Outline]] | None = None
        self._of_text: dict[str, tuple[str, Outline]] = {}

    def of_text(self, within: str, text: str) -> Outline:
        if (known := self._of_text.get(within)) is None or known[0] != text:
            made = self._cache.recall(
                f"outline of {within}", text, Outline, lambda: _outline(within, text)
            )
            known = self._of_text[within] = text, made
        return known[1]

    def of_all(self) -> dict[str, Outline]:
        known = self._load() if self._stamped is None else self._stamped
        found, stamped, read = {}, {}, 0
        top, settled = f"{self.root}/{layout.WORLD}/", time.time_ns() - SETTLED_NS
        for within in self.texts:
            stamp = stamp_of(top + within)
            if (kept := known.get(within)) and kept[0] == stamp:
                found[within], stamped[within] = kept[1], kept
                continue
            try:
                text = self.texts[within]
            except (KeyError, Refusal):
                continue
            found[within] = self.of_text(within, text)
            if stamp and stamp[3] < settled:
                stamped[within] = stamp, found[within]
                read += len(text)
        self._stamped = stamped
        if read > _WORTH_KEEPING:
            self._save(stamped)
        return found

    def _load(self) -> dict[str, tuple[Stamp, Outline]]:
        with suppress(OSError, Refusal, DecodeError, UnicodeError, RecursionError):
            disk.refuse_links(self.root, CACHE)
            if (self.root / CACHE).stat().st_size <= _MAX_CACHE_BYTES:
                cache = msgpack.decode((self.root / CACHE).read_bytes(), type=_Cache)
                if cache.code == code_stamp():
                    return cache.outlines
        return {}

    def _save(self, stamped: dict[str, tuple[Stamp, Outline]]) -> None:
        """A campaign that can't be written is only slower."""
        # It quotes pages that others may not be allowed to read.
        private.keep(self.root, _NAME, msgpack.encode(_Cache(code_stamp(), stamped)), 0o600)
