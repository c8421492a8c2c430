"""Follows a character's file through the commits, into the archive and out of it.

git's own --follow goes by likeness alone, so it takes one fighter for another, and loses someone
whose replacement took the same name.
"""

import os
import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from gmscreen.store import layout
from gmscreen.store.document import Document
from gmscreen.store.git.repository import UNSHALLOW, MissingHistory, is_own, literal
from gmscreen.store.git.revisions import NOTHING, NOW, Revisions, Snapshot
from gmscreen.store.layout import ARCHIVE, folder_of, id_of, is_character


class Commit(Struct, frozen=True):
    """`paths` are the characters' files that it changed."""

    id: str
    parents: tuple[str, ...]
    paths: tuple[str, ...]
    date: str = ""
    author: str = ""
    subject: str = ""


class Chapter(Struct, frozen=True):
    """One commit's effect on someone. `was` is where their file stood before it, if anywhere."""

    commit: Commit
    was: str | None
    path: str
    # One for each parent.
    before: list[Snapshot]
    after: Snapshot


def moves(before: Snapshot, after: Snapshot, paths: Iterable[str]) -> dict[str, str]:
    """Among files that changed, those that changed place: new path to old."""
    pairs = [(before.documents[p], after.documents[p]) for p in paths if is_character(p)]
    left = {old.path: (old, new) for old, new in pairs if old.text and old.text != new.text}
    found = {}
    for arrived in (new for old, new in pairs if old.text is None and new.text):
        fits = [
            (new.text is None, _likeness(old, arrived), old.path)
            for old, new in left.values()
            if _akin(old, arrived)
            # A file that is still there has moved only if a newcomer has taken its place.
            and (
                new.text is None
                or (
                    folder_of(arrived.path) == ARCHIVE != folder_of(old.path)
                    and _likeness(old, arrived) > _likeness(old, new)
                )
            )
        ]
        if fits:
            found[arrived.path] = max(fits)[2]
            del left[max(fits)[2]]
    return found


def _akin(old: Document, new: Document) -> bool:
    named = old.record and new.record and old.record.name == new.record.name
    return bool(named) or id_of(old.path) == id_of(new.path)


def _likeness(one: Document, other: Document) -> int:
    return len(set((one.text or "").split("\n")) & set((other.text or "").split("\n")))


def uncommitted_paths(revisions: Revisions, revision: str) -> list[str]:
    """The files that may differ from a commit, with any ignored one that a character moved to."""
    paths = revisions.touched_since(revision)
    characters = list(filter(is_character, paths))
    if characters and (ignored := list(filter(is_character, revisions.repository.ignored()))):
        characters = list({*characters, *ignored})
        before, after = revisions.snapshots([(revision, characters), (NOW, characters)])
        return sorted({*paths, *moves(before, after, sorted(characters))})
    return paths


def chapters(revisions: Revisions, path: str) -> Iterator[Chapter]:
    """Newest first, from what is not yet committed back to where the character was made.

    If the clone does not reach that far, MissingHistory is raised after the last that it has.
    """
    commits, shallow = [_uncommitted(revisions, path)], False
    while commits:
        try:
            # Asked for all at once, and then found in hand.
            revisions.snapshots((each, [path]) for c in commits for each in (c.id, *c.parents))
        except MissingHistory:
            # One at a time then, as far as the clone goes, and with nothing half read.
            revisions = Revisions(revisions.folder)
        waiting, commits = commits, []
        for commit in waiting:
            if _parents_are_cut_off(revisions, commit):
                shallow = True
                continue
            chapter = _chapter(revisions, commit, path)
            if chapter.after.documents[path].text is not None:
                yield chapter
            elif commit.id != NOW:
                continue
            if chapter.was != path or commit.id == NOW:
                path = chapter.was or ""
                commits = _log(revisions, commit.parents[0], path) if path else []
                break
    if shallow:
        raise MissingHistory(f"This clone is shallow, so the history stops here. {UNSHALLOW}")


def _uncommitted(revisions: Revisions, path: str) -> Commit:
    head = revisions.head()
    touched = tuple(filter(is_character, uncommitted_paths(revisions, head)))
    if (
        folder_of(path) == ARCHIVE
        and path not in touched
        and path in revisions.repository.ignored()
    ):
        # The commits have only their leaving the party, so the story goes on from before that.
        was = layout.CHARACTERS + path.removeprefix(ARCHIVE)
        for last in _log(revisions, head, was)[:1]:
            if revisions.snapshots([(head, [was])])[0].documents[was].text is None:
                return Commit(NOW, last.parents[:1], (was, path))
    return Commit(NOW, (head,), touched)


def _parents_are_cut_off(revisions: Revisions, commit: Commit) -> bool:
    """git shows a shallow clone's oldest commits as first ones, but they name their parents."""
    if commit.id == NOW or commit.parents != (NOTHING,):
        return False
    headers = revisions.repository.ask("cat-file", "commit", commit.id).partition(b"\n\n")[0]
    return b"\nparent " in headers


def _chapter(revisions: Revisions, commit: Commit, path: str) -> Chapter:
    def look(paths: list[str]) -> list[Snapshot]:
        return revisions.snapshots((each, paths) for each in (commit.id, *commit.parents))

    after, *before = look([path])
    held = [each.documents[path].text is not None for each in before]
    if len(before) > 1 and any(held):
        known = [each for each, has in zip(before, held, strict=True) if has]
        return Chapter(commit, path, path, known, after)
    was = path if held[0] else None
    if not was or any(folder_of(each) == ARCHIVE for each in commit.paths):
        after, *before = look([path, *commit.paths])
        moved = moves(before[0], after, commit.paths)
        was = moved.get(path, None if path in moved.values() else was)
    return Chapter(commit, was, path, before[:1], after)


def _log(revisions: Revisions, start: str, path: str) -> list[Commit]:
    if start == NOTHING:
        return []
    ask = revisions.repository.ask
    form = ("--no-commit-header", "--format=%H%x00%as%x00%an%x00%s")
    listed = ask("rev-list", "--date-order", *form, start, "--", literal(path))
    rows = [line.decode(errors="replace").split("\0") for line in listed.split(b"\n") if line]
    hashes = "".join(f"{row[0]}\n" for row in rows).encode()
    # No path begins with a slash, so that marks where each commit begins.
    options = (
        "--stdin",
        "-z",
        "-r",
        "-m",
        "--root",
        "--name-only",
        "--relative",
        "--format=/%H %P",
    )
    told = ask("diff-tree", *options, "--", layout.CHARACTERS, ARCHIVE, given=hashes)
    parents: dict[str, list[str]] = {}
    paths: dict[str, set[str]] = {}
    for word in os.fsdecode(told).split("\0"):
        if re.fullmatch(r"\n?/[0-9a-f ]+", word):
            commit, *parents[commit] = word.lstrip("\n/").split()
            paths.setdefault(commit, set())
        elif is_own(word := word.lstrip("\n")):
            paths[commit].add(word)
    return [
        Commit(row[0], tuple(parents[row[0]] or [NOTHING]), tuple(sorted(paths[row[0]])), *row[1:4])
        for row in rows
    ]
