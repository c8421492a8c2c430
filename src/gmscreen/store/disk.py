"""The few calls through which every byte of a campaign is written."""

import fcntl
import os
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gmscreen.errors import Refusal

LOCK_PATIENCE = 30


@contextmanager
def locked(root: Path) -> Iterator[None]:
    """Locks the folder itself. The kernel lets go when the process dies, so no lock goes stale."""
    folder = os.open(root, os.O_RDONLY)
    try:
        deadline = time.monotonic() + LOCK_PATIENCE
        while True:
            try:
                fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            except BlockingIOError:
                if time.monotonic() > deadline:
                    cure = "If it is suspended, resume it or end it."
                    raise Refusal(f"Another gmscreen is holding this campaign. {cure}") from None
                time.sleep(0.005)
        yield
    finally:
        os.close(folder)


def write(file: Path, content: bytes, like: Path | None = None) -> None:
    """A new file, on the disk when this returns, with the mode of `like` if that exists."""
    file.unlink(missing_ok=True)
    with file.open("xb") as stream:
        stream.write(content)
        if like and like.exists():
            os.fchmod(stream.fileno(), stat.S_IMODE(like.stat().st_mode))
        stream.flush()
        os.fsync(stream.fileno())


def sync_folder(folder: Path) -> None:
    """Makes the renames in a folder last through a power cut."""
    handle = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def refuse_links(root: Path, path: str) -> None:
    """A link could lead a write out of the campaign."""
    for part in (path, *map(str, Path(path).parents[:-1])):
        if (root / part).is_symlink():
            raise Refusal(f"{part} is a symbolic link, and is never written through. Use a copy.")
