"""The few calls through which every byte of a campaign is written."""

import fcntl
import os
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gmscreen.errors import Refusal
from gmscreen.store import access

LOCK_PATIENCE = 30


@contextmanager
def locked(root: Path) -> Iterator[None]:
    """Locks the folder itself. The kernel lets go when the process dies, so no lock goes stale."""
    folder = os.open(root, os.O_RDONLY | os.O_DIRECTORY)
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


def status_of(path: Path | str) -> os.stat_result | None:
    """Of the thing itself, not of what it links to. None if there is nothing to be seen."""
    try:
        return os.lstat(path)
    except OSError:
        return None


def write(
    file: Path,
    content: bytes,
    like: Path | None = None,
    mode: int | None = None,
    acl: bytes | None = None,
) -> None:
    """A new file, on the disk when this returns.

    `like` is the name that it will take. It gets the owner and permissions of the file there, or
    if there is none, `mode` and `acl`.
    """
    discard(file)
    with _opened(file, os.O_CREAT | os.O_EXCL) as handle:
        if like and (status := status_of(like)):
            access.copy(handle, like, status)
        else:
            access.grant(handle, like or file, mode, acl)
        _send(handle, content)


def append(file: Path, content: bytes) -> None:
    with _opened(file, os.O_APPEND) as handle:
        _send(handle, content)


def truncate(file: Path, size: int) -> None:
    with _opened(file, 0) as handle:
        os.ftruncate(handle, size)
        os.fsync(handle)


def discard(path: Path) -> None:
    """Removes whatever stands at one of gmscreen's own names, and follows no link."""
    if status := status_of(path):
        if stat.S_ISDIR(status.st_mode):
            from shutil import rmtree

            rmtree(path)
        else:
            path.unlink()


def sync_folder(folder: Path) -> None:
    """Makes the renames in a folder last through a power cut."""
    handle = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def refuse_links(root: Path, path: str) -> None:
    """A link could lead a write out of the campaign."""
    parts = path.split("/")
    for depth in range(1, len(parts) + 1):
        part = "/".join(parts[:depth])
        if (status := status_of(f"{root}/{part}")) is None:
            return
        if stat.S_ISLNK(status.st_mode):
            raise Refusal(f"{part} is a symbolic link, and is never written through. Use a copy.")
        if part != path and not stat.S_ISDIR(status.st_mode):
            raise Refusal(f"{part} should be a folder, but is a file. Move it away.")
        if part == path and not stat.S_ISREG(status.st_mode):
            raise Refusal(f"{part} is not an ordinary file. Move it away.")


@contextmanager
def _opened(file: Path, flags: int) -> Iterator[int]:
    handle = os.open(file, os.O_WRONLY | os.O_NOFOLLOW | flags, 0o666)
    try:
        yield handle
    finally:
        os.close(handle)


def _send(handle: int, content: bytes) -> None:
    while content:
        content = content[os.write(handle, content) :]
    os.fsync(handle)
