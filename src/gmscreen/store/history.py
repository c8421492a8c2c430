"""The undo history: a numbered file for each step, named for whether it stands or is undone."""

import os
import re
from pathlib import Path

from msgspec import MsgspecError, Struct, json

from gmscreen.errors import Refusal
from gmscreen.store import layout
from gmscreen.store.document import MAX_BYTES, read_text
from gmscreen.store.steps import Step

MAX_STEPS = 1000
MAX_RECORD_BYTES = 256 * MAX_BYTES
FOLDER = f"{layout.PRIVATE}/undo"

_STEP = re.compile(r"^\d{9}\.(?:un)?done$", re.M)


class Record(Struct, frozen=True):
    """A save, written before any file is touched, and then kept as its undo step.

    `replays` names the step that it undoes or redoes. `digests` are of the files as they were.
    """

    step: Step
    digests: list[str]
    replays: str = ""


def read_record(root: Path, path: str) -> Record | None:
    """None if it is damaged, or would write anywhere that play doesn't."""
    try:
        record = json.decode(read_text(root, path, MAX_RECORD_BYTES) or "", type=Record)
    except (MsgspecError, Refusal, RecursionError):
        return None
    sound = (
        len(record.digests) == len(record.step.changes)
        and (not record.replays or _STEP.fullmatch(record.replays))
        and all(layout.is_played(change.path) for change in record.step.changes)
    )
    return record if sound else None


def _names(root: Path) -> list[str]:
    try:
        return sorted(_STEP.findall("\n".join(os.listdir(root / FOLDER))))  # noqa: PTH208
    except OSError:
        return []


def to_replay(root: Path, *, undo: bool) -> tuple[str, Step]:
    """The last step that stands, reversed, or the first that is undone."""
    word, ending = ("undo", ".done") if undo else ("redo", ".undone")
    names = [name for name in _names(root) if name.endswith(ending)]
    if not names:
        raise Refusal(f"There is nothing to {word}.")
    name = names[-1 if undo else 0]
    if (record := read_record(root, f"{FOLDER}/{name}")) is None:
        raise Refusal(
            f"The history is damaged, so there is nothing to {word}. The campaign is whole."
        )
    return name, record.step.reversed() if undo else record.step


def file_away(root: Path, pending: Path, record: Record) -> None:
    """Each part can be done twice, since a kill may come between any two."""
    folder = root / FOLDER
    if record.replays:
        step = folder / record.replays
        if step.exists():
            step.replace(step.with_suffix(".undone" if step.suffix == ".done" else ".done"))
        pending.unlink()
        return
    names = _names(root)
    number = int(names[-1][:9]) + 1 if names else 1
    while names and names[-1].endswith(".undone"):
        (folder / names.pop()).unlink()
    for name in names[: max(0, len(names) + 1 - MAX_STEPS)]:
        (folder / name).unlink()
    pending.replace(folder / f"{number:09}.done")
