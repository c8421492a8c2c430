"""Saves a step whole or not at all.

The new files are written aside, and then a record of the step. Renaming that record into place
is the instant at which the action happens. Only renames follow, and whoever finds the record
next finishes them.
"""

import os
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from msgspec import json

from gmscreen.errors import Refusal
from gmscreen.store import disk, history, layout
from gmscreen.store.document import MAX_BYTES, read_text
from gmscreen.store.history import Record
from gmscreen.store.journal import MAX_JOURNAL_BYTES
from gmscreen.store.steps import Change, Step

PENDING = f"{layout.PRIVATE}/pending"


def save(root: Path, step: Step, replays: str = "") -> None:
    """The caller holds the lock."""
    try:
        record = _stage(root, step, replays)
    except OSError as error:
        cure = "Free some space, or check the folder's permissions."
        raise Refusal(f"Can't save ({error.strerror}), so nothing has changed. {cure}") from None
    try:
        _finish(root, record)
    except OSError as error:
        raise _unfinished(error) from None


def recover(root: Path) -> None:
    """Finishes a save that was cut short. The caller holds the lock."""
    if not os.path.lexists(root / PENDING) or (root / layout.PRIVATE).is_symlink():
        return
    try:
        if record := history.read_record(root, PENDING):
            _make_room(root)
            _finish(root, record)
        else:
            _discard(root / PENDING)
    except OSError as error:
        raise _unfinished(error) from None


def _unfinished(error: OSError) -> Refusal:
    cure = "It will be finished as soon as the folder can be written."
    return Refusal(f"The last action is recorded, but not all written ({error.strerror}). {cure}")


def _read(root: Path, change: Change) -> str | None:
    return read_text(root, change.path, MAX_JOURNAL_BYTES if change.journal else MAX_BYTES)


def _digest(text: str | None) -> str:
    return "" if text is None else f"{len(text)}-{crc32(text.encode())}"


def _staged(root: Path, number: int, text: str | None = "") -> Path:
    """An empty `.gone` file stands for a removal that is still to be made."""
    return root / layout.PRIVATE / f"{number}.{'gone' if text is None else 'new'}"


def _discard(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        from shutil import rmtree

        rmtree(path)
    else:
        path.unlink(missing_ok=True)


def _make_room(root: Path) -> None:
    """Whatever stands where gmscreen's own folders belong is damage, and goes."""
    for folder in (root / layout.PRIVATE, root / history.FOLDER):
        if folder.is_symlink() or not folder.is_dir():
            _discard(folder)
            folder.mkdir()
    ignore = root / layout.PRIVATE / ".gitignore"
    if not ignore.exists() or not ignore.stat().st_size:
        disk.write(ignore, b"*\n")


def _stage(root: Path, step: Step, replays: str) -> Record:
    _make_room(root)
    digests = []
    for number, change in enumerate(step.changes):
        target = root / change.path
        disk.refuse_links(root, change.path)
        now = _read(root, change)
        text = change.applied_to(now)
        if text and not change.journal and len(text.encode()) > MAX_BYTES:
            raise Refusal(f"{change.path} would pass the limit of 1 MiB. Shorten it first.")
        target.parent.mkdir(exist_ok=True)
        if not os.access(target.parent, os.W_OK) or not (now is None or os.access(target, os.W_OK)):
            raise Refusal(f"{change.path} is read-only, so nothing has changed. Make it writable.")
        for stale in ("", None):
            _discard(_staged(root, number, stale))
        disk.write(_staged(root, number, text), (text or "").encode(), like=target)
        digests.append(_digest(now))
    record, draft = Record(step, digests, replays), root / f"{PENDING}.new"
    _discard(draft)
    disk.write(draft, json.encode(record))
    draft.replace(root / PENDING)
    return record


def _finish(root: Path, record: Record) -> None:
    disk.sync_folder(root / layout.PRIVATE)
    folders = set()
    for number, change in enumerate(record.step.changes):
        # An edit made since the record that clashes with it is the GM's last word, and stands.
        with suppress(Refusal):
            _put_in_place(root, number, change, record.digests[number])
        folders.add((root / change.path).parent)
    for folder in filter(Path.is_dir, folders):
        disk.sync_folder(folder)
    history.file_away(root, root / PENDING, record)


def _put_in_place(root: Path, number: int, change: Change, digest: str) -> None:
    new, gone, target = _staged(root, number), _staged(root, number, None), root / change.path
    if new.is_symlink() or not (new.is_file() or gone.is_file()):
        return
    disk.refuse_links(root, change.path)
    removing, now = gone.is_file(), _read(root, change)
    if _digest(now) != digest:
        text = change.applied_to(now)
        if not (removing := text is None):
            # Through a third name, so that a kill never leaves a half-written `.new`.
            disk.write(again := new.with_suffix(".again"), (text or "").encode(), like=target)
            again.replace(new)
    if removing:
        target.unlink(missing_ok=True)
    else:
        target.parent.mkdir(exist_ok=True)
        new.replace(target)
    gone.unlink(missing_ok=True)
