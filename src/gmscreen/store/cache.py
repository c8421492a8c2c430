"""Slow results, kept in .gmscreen/cache/ so that the next start needn't load the code behind them.

Each is plain data under a hash of all that it was made from, this program's files included. So
it is never trusted over a file, and one that is missing, damaged or a stranger's is made anew.
"""

import os
import stat
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from importlib.util import source_hash
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import msgpack

from gmscreen.errors import Refusal
from gmscreen.store import disk, layout, private

T = TypeVar("T")
Stamp = tuple[int, int, int, int]

FOLDER = f"{layout.PRIVATE}/cache"
# A file's times tell every change only once they are older than the clock's grain.
SETTLED_NS = 2 * 10**9
_MOST_UNSAVED = 200
_MAX_BYTES = 4 * 1024 * 1024


class Cache:
    """Only the screens `save`, so a shell command gains from a cache and never waits to fill it."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.unsaved: dict[str, tuple[object, Any, object]] = {}

    def recall(self, name: str, source: object, kind: Any, make: Callable[[], T]) -> T:
        """What `make` makes of `source`. It takes the place of the last result with this `name`."""
        found: T | None = self.find(name, source, kind)
        if found is None:
            found = make()
            self.keep(name, source, kind, found)
        return found

    def keep(self, name: str, source: object, kind: Any, result: object) -> None:
        if len(self.unsaved) < _MOST_UNSAVED:
            self.unsaved[name] = source, kind, result

    def find(self, name: str, source: object, kind: Any) -> Any:
        """None if it has not been saved."""
        with suppress(OSError, Refusal, msgspec.MsgspecError, UnicodeError, RecursionError):
            disk.refuse_links(self.root, path := _path_for(name))
            with (self.root / path).open("rb") as file:
                seal, content = file.read(8), file.read(_MAX_BYTES)
            if seal == _seal(name, source, content):
                return msgpack.decode(content, type=kind)
        return None

    def save(self) -> None:
        """A campaign that can't be written is only slower. The seal shows up a torn write."""
        unsaved, self.unsaved = self.unsaved, {}
        for name, (source, kind, result) in list(unsaved.items()):
            with suppress(OSError, Refusal, msgspec.MsgspecError, UnicodeError, OverflowError):
                content = msgpack.encode(result)
                # A date in an outside game's rules would come back as text.
                if len(content) <= _MAX_BYTES and msgpack.decode(content, type=kind) == result:
                    self._write(_path_for(name), _seal(name, source, content) + content)

    def _write(self, path: str, content: bytes) -> None:
        disk.refuse_links(self.root, path)
        private.make_folder(self.root)
        file = self.root / path
        file.parent.mkdir(exist_ok=True)
        file.unlink(missing_ok=True)
        # It may quote a page that others are not allowed to read.
        with open(file, "xb", opener=lambda at, flags: os.open(at, flags, 0o600)) as stream:
            stream.write(content)


def stamp_of(path: str) -> Stamp | None:
    """None unless it is a plain file. A link's own times say nothing of the file behind it."""
    if (status := disk.status_of(path)) is None or not stat.S_ISREG(status.st_mode):
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def stamps(folder: Path | str, ending: str) -> Iterator[tuple[int, ...]]:
    """They differ once any such file in the folder, at any depth, has been changed or replaced."""
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.endswith(ending):
                status = entry.stat()
                yield status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
            elif entry.name != "__pycache__" and entry.is_dir(follow_symlinks=False):
                yield from stamps(entry.path, ending)


@cache
def code_stamp() -> bytes:
    """The libraries' folder has a new time whenever one of them is installed or upgraded."""
    libraries = Path(msgspec.__file__).parents[1].stat().st_mtime_ns
    return source_hash(msgpack.encode([libraries, *stamps(Path(__file__).parents[1], ".py")]))


def _path_for(name: str) -> str:
    return f"{FOLDER}/{source_hash(name.encode(errors='replace')).hex()}"


def _seal(name: str, source: object, content: bytes) -> bytes:
    return source_hash(msgpack.encode([code_stamp(), name, source, content]))
