"""Saves a step whole or not at all.

The new files are written aside, and then a record of the step. Renaming that record into place
is the instant at which the action happens. Whoever finds the record next can finish the save
from it alone.
"""

import errno
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from gmscreen.errors import Refusal
from gmscreen.store import disk, history, journal, layout, world
from gmscreen.store.history import Save
from gmscreen.store.steps import Change, Step
from gmscreen.store.writes import Write

PENDING = f"{layout.PRIVATE}/pending"
_DRAFT = f"{PENDING}.new"
_CURES = {
    **dict.fromkeys((errno.ENOSPC, errno.EDQUOT, errno.EFBIG), "Free some space."),
    **dict.fromkeys((errno.EACCES, errno.EPERM), "Check the folder's permissions."),
}


def save(
    root: Path,
    step: Step,
    move: int = history.NEW,
    progress: Callable[[float], None] = lambda done: None,
) -> None:
    """The caller holds the lock."""
    size = sum(journal.size_of(root, change.path) for change in step.changes if change.journal)
    writes = _writes(root, step, size)
    try:
        history.make_room(root)
        record = history.record_of(root, step, move, size)
        for number, write in enumerate(writes):
            progress(number / len(writes))
            write.prepare()
        disk.write(root / _DRAFT, history.sealed(record))
        (root / _DRAFT).replace(root / PENDING)
        disk.sync_folder(root / layout.PRIVATE)
        # The last thing that needs space comes while the action can still be taken back.
        for write in writes:
            write.extend()
    except Refusal:
        _abandon(root, writes)
        raise
    except OSError as error:
        _abandon(root, writes)
        cure = _cure(error)
        raise Refusal(f"Can't save ({error.strerror}), so nothing has changed. {cure}") from None
    try:
        _finish(root, record, writes)
    except OSError as error:
        raise _unfinished(error) from None


def add_to_journal(root: Path, change: Change) -> None:
    """Lines that are no step, so undo and redo pass them by. The caller holds the lock."""
    (write,) = _writes(root, Step("", [change]), journal.size_of(root, change.path))
    try:
        history.make_room(root)
        write.prepare()
        write.extend()
        write.put_in_place()
        for folder in write.folders:
            disk.sync_folder(folder)
    except OSError as error:
        with suppress(OSError):
            write.take_back()
        raise Refusal(f"Can't write {change.path} ({error.strerror}). {_cure(error)}") from None


def recover(root: Path) -> None:
    """Finishes a save that was cut short. The caller holds the lock."""
    if not disk.status_of(root / PENDING) or (root / layout.PRIVATE).is_symlink():
        return
    if (record := history.read_record(root, PENDING)) is None:
        with suppress(OSError):
            disk.discard(root / PENDING)
        return
    try:
        history.make_room(root)
        writes = _writes(root, record.step, record.journal_size)
        for write in writes:
            # An edit made since the record that clashes with it is the GM's last word.
            with suppress(Refusal):
                write.prepare()
                write.extend()
        _finish(root, record, writes)
    except OSError as error:
        raise _unfinished(error) from None


def _writes(root: Path, step: Step, journal_size: int) -> list[Write]:
    return [
        Write(root, root / layout.PRIVATE / f"{number}.new", change, journal_size)
        for number, change in enumerate(step.changes)
    ]


def _finish(root: Path, record: Save, writes: list[Write]) -> None:
    for write in writes:
        with suppress(Refusal):
            write.put_in_place()
    for folder in {folder for write in writes for folder in write.folders}:
        disk.sync_folder(folder)
    for change in record.step.changes:
        if change.page and change.after is None:
            world.prune(root, change.path)
    history.file_away(root, root / PENDING, record)


def _abandon(root: Path, writes: list[Write]) -> None:
    try:
        if disk.status_of(root / PENDING) and not (root / layout.PRIVATE).is_symlink():
            for write in writes:
                write.take_back()
            (root / PENDING).unlink()
    except OSError as error:
        raise _unfinished(error) from None
    with suppress(OSError, Refusal):
        disk.refuse_links(root, _DRAFT)
        for file in (root / _DRAFT, *(write.aside for write in writes)):
            disk.discard(file)
        disk.sync_folder(root / layout.PRIVATE)


def _cure(error: OSError) -> str:
    return _CURES.get(error.errno or 0, "Check the disk, and how it is mounted.")


def _unfinished(error: OSError) -> Refusal:
    cure = "It will be finished as soon as the folder can be written."
    return Refusal(f"The last action is recorded, but not all written ({error.strerror}). {cure}")
