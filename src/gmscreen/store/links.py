"""The tokens of the players' links. They are kept with the user's own files, where git and a copy
of the campaign never go, and where a stranger's campaign can't plant any.

Each is derived from one key, so a new character has a link without anything being written.
"""

import fcntl
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from msgspec import DecodeError, Struct, json

from gmscreen.errors import Refusal
from gmscreen.play.scene import AnyScene
from gmscreen.store import disk

LOOPBACK, USUAL_PORT = "127.0.0.1", 8420
# Stands for the table where the others are characters' ids.
TABLE = ""
# Of five bits each.
_TOKEN_LETTERS = 26
_FILE, _SERVED = "links.json", "served"


class _Stored(Struct):
    key: bytes
    renewals: dict[str, int] = {}
    address: str = f"http://{LOOPBACK}:{USUAL_PORT}/"


def holders(scene: AnyScene) -> dict[str, str]:
    """The name of each one who has a link, even while their file is broken."""
    names = {who: scene.name(who) for who in scene.marching_order()}
    return {TABLE: "The table", **names} | {w: w for w in scene.broken if w not in names}


class Links:
    def __init__(self, root: Path) -> None:
        # Imported late here and below, since every command loads this module.
        from hashlib import sha256

        from gmscreen.store.home import state_file

        self.folder = state_file("links") / sha256(os.fsencode(root.resolve())).hexdigest()[:16]

    def tokens(self, ids: Iterable[str]) -> dict[str, str]:
        """Read afresh each time, so that a renewal by another process counts at once."""
        from base64 import b32encode
        from hmac import digest

        if (stored := self._read()) is None:
            with self._changing() as stored:
                pass
        said = {who: json.encode([who, stored.renewals.get(who, 0)]) for who in ids}
        return {
            who: b32encode(digest(stored.key, words, "sha256"))[:_TOKEN_LETTERS].decode().lower()
            for who, words in said.items()
        }

    def renew(self, ids: Sequence[str] = ()) -> None:
        """With none named, all."""
        with self._changing() as stored:
            stored.key = stored.key if ids else os.urandom(32)
            stored.renewals |= {who: stored.renewals.get(who, 0) + 1 for who in ids}

    def last_address(self) -> str:
        return (self._read() or _Stored(b"")).address

    @contextmanager
    def served_at(self, address: str) -> Iterator[None]:
        """The lock goes with the process, however that ends."""
        with ExitStack() as held:
            with self._changing() as stored:
                stored.address = address
                fcntl.flock(held.enter_context((self.folder / _SERVED).open("a")), fcntl.LOCK_SH)
            yield

    def is_served(self) -> bool:
        try:
            with (self.folder / _SERVED).open("r+") as mark:
                fcntl.flock(mark, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            return isinstance(error, BlockingIOError)
        return False

    def _read(self) -> _Stored | None:
        with suppress(OSError, DecodeError):
            return json.decode((self.folder / _FILE).read_bytes(), type=_Stored)
        return None

    @contextmanager
    def _changing(self) -> Iterator[_Stored]:
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with disk.locked(self.folder):
                yield (stored := self._read() or _Stored(os.urandom(32)))
                draft = self.folder / f"{_FILE}.new"
                disk.write(draft, json.encode(stored), mode=0o600)
                draft.replace(self.folder / _FILE)
        except OSError as error:
            cause = f"Can't keep the players' links in {self.folder}: {error.strerror}."
            raise Refusal(f"{cause} Check the folder, or set XDG_STATE_HOME.") from None
