"""The miscounts of recent merges, cached so that git is asked only once HEAD has moved."""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from gmscreen.errors import Refusal
from gmscreen.model.merges import Miscount
from gmscreen.store import disk, layout, private
from gmscreen.store.document import read_text
from gmscreen.store.folder import Folder

_NAME = "merges.json"
CACHE = f"{layout.PRIVATE}/{_NAME}"

# Raise it when merges come to be judged differently.
_VERSION = 1


class _Cache(Struct):
    version: int = _VERSION
    stamp: list[int] = []
    by_merge: dict[str, list[Miscount]] = {}

    def miscounts(self) -> list[Miscount]:
        """Two GMs may each have merged the same two commits."""
        return list({each.id: each for some in self.by_merge.values() for each in some}.values())


def miscounts(folder: Folder, *, afresh: bool = False) -> list[Miscount]:
    """Answered or not. Refuses if git fails. `afresh` trusts nothing that is cached."""
    if not (stamp := _stamp(folder.root)):
        return []
    cache = _Cache() if afresh else _read(folder.root)
    if cache.stamp != stamp:
        cache = _Cache(stamp=stamp, by_merge=_ask_git(folder, cache.by_merge))
        _write(folder.root, cache)
    return cache.miscounts()


def in_repository(root: Path) -> bool:
    return bool(_stamp(root))


def _ask_git(folder: Folder, known: dict[str, list[Miscount]]) -> dict[str, list[Miscount]]:
    from gmscreen.store.git.merges import bases_of, recent_merges
    from gmscreen.store.git.miscounts import miscounts_in
    from gmscreen.store.git.repository import NoRepository
    from gmscreen.store.git.revisions import Revisions

    try:
        revisions = Revisions(folder)
    except NoRepository:
        return {}
    found = {}
    for merge in recent_merges(revisions.repository):
        key = f"{merge.ours} {merge.theirs} {merge.result}"
        if key in known:
            found[key] = known[key]
        elif bases := bases_of(revisions.repository, merge):
            # A partial clone lacks the files of old merges, which must not hide a new one.
            with suppress(Refusal):
                found[key] = miscounts_in(revisions, merge, bases)
    return found


def _stamp(root: Path) -> list[int]:
    """Changes whenever HEAD moves or a merge begins. It is empty outside a repository."""
    root = root.resolve()
    git = next(filter(disk.status_of, (each / ".git" for each in (root, *root.parents))), None)
    if git is None:
        return []
    with suppress(Refusal):
        # In a linked worktree or a submodule it is a file, which names the folder.
        if link := read_text(git.parent, git.name):
            git = git.parent / link.removeprefix("gitdir:").strip().replace("\0", "")
    # The index changes far more often, so it serves only where there is no reflog.
    moves = "logs/HEAD" if disk.status_of(git / "logs/HEAD") else "index"
    names = ("HEAD", "MERGE_HEAD", "reftable/tables.list", "shallow", moves)
    stamp = []
    for status in (disk.status_of(git / name) for name in names):
        stamp += [status.st_ino, status.st_size, status.st_ctime_ns] if status else [0]
    return stamp


def _read(root: Path) -> _Cache:
    with suppress(Refusal, msgspec.MsgspecError, RecursionError):
        disk.refuse_links(root, CACHE)
        cache = msgspec.json.decode(read_text(root, CACHE) or "", type=_Cache)
        if cache.version == _VERSION:
            return cache
    return _Cache()


def _write(root: Path, cache: _Cache) -> None:
    """A folder that can't be written only costs the time to ask again."""
    private.keep(root, _NAME, msgspec.json.encode(cache))
