"""Finds where two lines of play were joined: merges, made or under way, and rebases."""

import re
from collections.abc import Iterator
from itertools import combinations, pairwise

from msgspec import Struct

from gmscreen.store.git.repository import Repository

MAX_MERGES = 100

# `git pull` puts its own words first. The rest is the same in every language.
_REBASED = re.compile(r"\S+ (?:.* \(finish\)|rebase finished): refs/\S+ onto ([0-9a-f]+)")


class Merge(Struct, frozen=True):
    """`result` is empty until it is committed."""

    ours: str
    theirs: str
    result: str = ""
    rebase: bool = False

    @property
    def name(self) -> str:
        if not self.result:
            return "the merge under way"
        return f"{'the rebase to' if self.rebase else 'merge'} {self.result[:7]}"


def recent_merges(repository: Repository) -> list[Merge]:
    """Those that the checked-out commit rests on."""
    if not (head := repository.commit_named("HEAD")):
        return []
    found = []
    listed = _lines(repository, "rev-list", "--merges", "--parents", f"-{MAX_MERGES}", head, "--")
    for result, *parents in map(str.split, reversed(listed)):
        found += [Merge(ours, theirs, result) for ours, theirs in combinations(parents, 2)]
    found += _rebases(repository, head)
    if incoming := repository.commit_named("MERGE_HEAD"):
        found.append(Merge(head, incoming))
    return found


def _rebases(repository: Repository, head: str) -> Iterator[Merge]:
    """A rebase leaves no trace in the commits, but the branch's reflog has its old tip."""
    branch = repository.attempt("symbolic-ref", "-q", "HEAD").stdout.decode(errors="replace")
    if not branch:
        return
    log = repository.attempt("log", "-g", "--format=%H %gs", branch.strip(), "--").stdout
    moves = pairwise(log.decode(errors="replace").splitlines())
    rebases = [
        Merge(before.split()[0], onto[1], after.split()[0], rebase=True)
        for after, before in moves
        if (onto := _REBASED.fullmatch(after))
    ]
    if rebases := rebases[:MAX_MERGES]:
        tips = [each.result for each in rebases]
        abandoned = _lines(repository, "rev-list", *tips, f"^{head}", "--")
        yield from (each for each in reversed(rebases) if each.result not in abandoned)


def bases_of(repository: Repository, merge: Merge) -> list[str]:
    """None if the histories are unrelated, or a shallow clone ends too soon."""
    found = repository.attempt("merge-base", "--all", merge.ours, merge.theirs)
    return found.stdout.decode().split()


def replayed(repository: Repository, merge: Merge) -> list[str]:
    """The commits that a rebase applied one at a time."""
    if not merge.rebase:
        return []
    return _lines(repository, "rev-list", merge.ours, f"^{merge.theirs}", "--", ".")


def changed(repository: Repository, before: str, after: str) -> list[str]:
    options = ("-r", "-z", "--name-only", "--relative", "--no-renames")
    return repository.names("diff-tree", *options, before, after, "--", ".")


def _lines(repository: Repository, *words: str) -> list[str]:
    return repository.ask(*words).decode().splitlines()
