"""The undo history: a ring of numbered steps, and an empty file whose name marks the latest.

The place after the newest step is always empty. That one gap stops redo, and stops undo when
it has come all the way round, so no action has to list or count the steps.
"""

import os
import re
import stat
from pathlib import Path
from typing import Annotated
from zlib import crc32

from msgspec import Meta, MsgspecError, Struct, json

from gmscreen.errors import Refusal
from gmscreen.store import disk, journal, layout
from gmscreen.store.document import MAX_BYTES, read_text
from gmscreen.store.steps import Step

MAX_STEPS = 1000
MAX_RECORD_BYTES = 256 * MAX_BYTES
FOLDER = f"{layout.PRIVATE}/undo"

NEW, UNDO, REDO = 0, -1, 1

_MARK = re.compile(r"at-(0|[1-9][0-9]{0,8})")


class Save(Struct, frozen=True):
    """A save, written before any file is touched. A new action's is then kept as its undo step.

    `latest` is the place of the last step that stands once this is saved. `journal_size`
    and `journal_checksum` tell how the day's journal ended before it. Format 1 had no checksum.
    """

    step: Step
    latest: Annotated[int, Meta(ge=0, lt=10**9)]
    is_new: bool
    journal_size: Annotated[int, Meta(ge=0, lt=10**12)]
    journal_checksum: int | None = None


def record_of(root: Path, step: Step, move: int, journal_size: int) -> Save:
    days = [root / change.path for change in step.changes if change.journal]
    checksum = journal.checksum(days[0], journal_size) if days else None
    latest = _ring((_latest(root) or 0) + (move or 1))
    return Save(step, latest, move == NEW, journal_size, checksum)


def sealed(record: Save) -> bytes:
    """With a checksum on the first line, so that damage is never replayed into the files."""
    body = json.encode(record)
    return b"%08x\n%b\n" % (crc32(body), body)


def read_record(root: Path, path: str) -> Save | None:
    """None if it is damaged, or would write anywhere that play doesn't."""
    try:
        disk.refuse_links(root, path)
        seal, _, body = (read_text(root, path, MAX_RECORD_BYTES) or "").strip().partition("\n")
        record = json.decode(body, type=Save)
    except (MsgspecError, Refusal, RecursionError):
        return None
    changes = record.step.changes
    sound = (
        seal.strip() == f"{crc32(body.encode()):08x}"
        and len({change.path for change in changes}) == len(changes)
        and all(layout.is_played(change.path) for change in changes)
    )
    return record if sound else None


def to_replay(root: Path, move: int) -> Save:
    """The record of the last step that stands, or of the first that is undone."""
    word, latest = "undo" if move == UNDO else "redo", _latest(root)
    place = _ring((latest or 0) + (move == REDO))
    if latest is None or not disk.status_of(root / FOLDER / str(place)):
        raise Refusal(f"There is nothing to {word}.")
    record = read_record(root, f"{FOLDER}/{place}")
    if record is None or record.latest != place:
        raise Refusal(
            f"The history is damaged, so there is nothing to {word}. The campaign is whole."
        )
    return record


def make_room(root: Path) -> None:
    """Whatever stands where gmscreen's own things belong is damage, and goes."""
    private = root / layout.PRIVATE
    _make_folder(private)
    if _latest(root) is None:
        # Without the mark, nothing tells which steps stand.
        for name in ("undo", *_marks(root)):
            disk.discard(private / name)
        (private / "at-0").touch()
    _make_folder(root / FOLDER)
    ignore = disk.status_of(private / ".gitignore")
    if not (ignore and stat.S_ISREG(ignore.st_mode) and ignore.st_size == 2):
        disk.write(private / ".gitignore", b"*\n")


def file_away(root: Path, pending: Path, record: Save) -> None:
    """Each part can be done twice, since a kill may come between any two."""
    private, folder = root / layout.PRIVATE, root / FOLDER
    (private / f"at-{_latest(root)}").replace(private / f"at-{record.latest}")
    if record.is_new:
        for place in (_ring(record.latest + 1), record.latest):
            disk.discard(folder / str(place))
        pending.replace(folder / str(record.latest))
    else:
        pending.unlink()


def _ring(place: int) -> int:
    return place % (MAX_STEPS + 1)


def _marks(root: Path) -> list[str]:
    try:
        return list(filter(_MARK.fullmatch, os.listdir(root / layout.PRIVATE)))  # noqa: PTH208
    except OSError:
        return []


def _latest(root: Path) -> int | None:
    marks = _marks(root)
    return int(marks[0].removeprefix("at-")) if len(marks) == 1 else None


def _make_folder(folder: Path) -> None:
    status = disk.status_of(folder)
    if not (status and stat.S_ISDIR(status.st_mode)):
        disk.discard(folder)
        folder.mkdir()
