"""Fits an undo or a redo to the files as they are now.

The history is not in git, so a checkout, stash, reset or pull can take a step out of the files, or
put it back, without its knowing. The files alone are asked, which also covers a restored backup.
"""

from pathlib import Path

from msgspec import Struct

from gmscreen.errors import Refusal
from gmscreen.store import disk, history, journal
from gmscreen.store.document import read_text
from gmscreen.store.folder import Folder
from gmscreen.store.history import Save
from gmscreen.store.steps import Change, Clash, Step
from gmscreen.words import clip


class Replayed(Struct, frozen=True):
    """A step is `passed_over` when it is forced and leaves every file as it is."""

    summary: str
    passed_over: bool


def fitted(folder: Folder, move: int, *, force: bool) -> Step:
    """The next step to undo or redo, with only those changes that are still to be made."""
    root, undo = folder.root, move == history.UNDO
    record = history.to_replay(root, move)
    step = record.step.reversed() if undo else record.step
    changes, out_of_step, clashes = [], [], []
    for change in step.changes:
        if change.journal:
            if _journal_is_done(root, record, change):
                out_of_step.append(change.path)
            else:
                changes.append(journal.replayed(root, change))
            continue
        try:
            merged = folder.replayed(change, force=force)
        except Clash as clash:
            clashes.append(clash)
            continue
        if made := change.already_made(read_text(root, change.path)):
            out_of_step.append(made)
        if merged.before != merged.after:
            changes.append(merged)
    if out_of_step and not force:
        raise _out_of_step(step, out_of_step[0], undo=undo)
    if clashes:
        cure = "Put it back, or add --force to keep it as it is now."
        raise Refusal(f"{clashes[0].cause} {cure}", overrulable=True)
    return Step(step.summary, changes)


def _journal_is_done(root: Path, record: Save, change: Change) -> bool:
    """Whether the entries to take out are gone, or those to put back are there.

    An earlier step may have written the very same lines, so their place counts too.
    """
    disk.refuse_links(root, change.path)
    file, size = root / change.path, record.journal_size
    same_start = record.journal_checksum in (None, journal.checksum(file, size))
    if change.before:
        as_before = same_start and journal.size_of(root, change.path) == size
        return as_before or not journal.holds(root, change.path, change.before)
    lines = (change.after or "").encode()
    return same_start and journal.part(file, size, len(lines)) == lines


def _out_of_step(step: Step, where: str, *, undo: bool) -> Refusal:
    state, word = ("no longer", "undo") if undo else ("already", "redo")
    return Refusal(
        f"'{clip(step.summary.removesuffix('.'), 60)}' is {state} in the files: "
        f"git or a hand edit has changed {where}. "
        f"Put the files back, or add --force to {word} what is left of it.",
        overrulable=True,
    )
