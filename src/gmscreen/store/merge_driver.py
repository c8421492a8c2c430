"""The program that git runs to merge a campaign's file: KIND BASE OURS THEIRS MARKER_SIZE [STATUS].

It writes the result over OURS, and exits with STATUS, or else 1, if that holds a conflict. Users'
git configurations name this module, so it can never move.
"""

import subprocess
import sys
from collections import defaultdict
from difflib import SequenceMatcher
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

from gmscreen.errors import Refusal
from gmscreen.model.record import KeyPath
from gmscreen.store.document import MAX_BYTES, parse_toml
from gmscreen.store.merge_whereabouts import settled
from gmscreen.store.toml.merge import merge
from gmscreen.store.toml.merge_comments import with_their_comments
from gmscreen.store.toml.outline import fold
from gmscreen.store.toml.render import Table
from gmscreen.store.toml.rewrite import rewrite, same

BOM = "\ufeff"

# A merged text, and whether it is free of conflicts.
Merged = tuple[str, bool]


def merge_files(kind: str, base: str, ours: str, theirs: str, marker: int = 7) -> Merged:
    """Line ends are merged as one more fact, so that they make no conflict."""
    texts = [each.removeprefix(BOM).replace("\r\n", "\n") for each in (base, ours, theirs)]
    was, mine, other = [each and each.removesuffix("\n") + "\n" for each in texts]
    if kind == "journal":
        text, clean = merge_journal(was, mine, other), True
    else:
        text, clean = merge_toml(was, mine, other, marker)
    style = theirs if base and ("\r\n" in base) == ("\r\n" in ours) else ours
    text = text.replace("\n", "\r\n") if "\r\n" in style else text
    return BOM * ours.startswith(BOM) + text, clean


def merge_toml(base: str, ours: str, theirs: str, marker: int) -> Merged:
    by_line, clean = _merge_lines(base, ours, theirs, marker)
    was, mine, other = map(_data, (base, ours, theirs))
    if mine is None or other is None:
        return by_line, clean
    # A base that is broken may be two bases, which git has merged with a conflict.
    merged, clashes = merge(was or {}, mine, other)
    for path, side in (decided := settled(was or {}, mine, other, clashes)).items():
        merged = _taking(merged, side, path)
    clashes = [path for path in clashes if path not in decided]
    found = _data(by_line) if clean else None
    # Where git's own way comes out right, it also keeps their layout.
    if found is not None and (was is None or (same(found, merged) and not clashes)):
        return by_line, True
    try:
        text = with_their_comments(rewrite(ours, mine, merged), "" if was is None else base, theirs)
        their_way = merged
        for path in clashes:
            their_way = _taking(their_way, other, path)
        return _marked(text, rewrite(text, merged, their_way), marker), not clashes
    except Refusal:
        return _marked(ours, theirs, marker), False


def _data(text: str) -> Table | None:
    try:
        return parse_toml("", text) if len(text) <= MAX_BYTES else None
    except Refusal:
        return None


def _taking(table: Table, theirs: Table, path: KeyPath) -> Table:
    """`table` with their value at one key, or without the key if they have none."""
    key = path[0]
    found = [value for name, value in theirs.items() if fold(name) == fold(key)]
    if path[1:]:
        return table | {key: _taking(table.get(key, {}), found[0] if found else {}, path[1:])}
    return table | {key: found[0]} if found else {k: v for k, v in table.items() if k != key}


def _lines(text: str) -> list[str]:
    return [f"{line}\n" for line in text.split("\n")[:-1]]


def _marked(ours: str, theirs: str, marker: int) -> str:
    mine, other = _lines(ours), _lines(theirs)
    lines = []
    for step, start, end, their_start, their_end in SequenceMatcher(a=mine, b=other).get_opcodes():
        if step == "equal":
            lines += mine[start:end]
        else:
            lines += [f"{'<' * marker} ours\n", *mine[start:end], f"{'=' * marker}\n"]
            lines += [*other[their_start:their_end], f"{'>' * marker} theirs\n"]
    return "".join(lines)


def _merge_lines(base: str, ours: str, theirs: str, marker: int) -> Merged:
    with TemporaryDirectory(prefix="gmscreen-") as scratch:
        sides = {"ours": ours, "base": base, "theirs": theirs}
        for name, text in sides.items():
            Path(scratch, name).write_bytes(text.encode(errors="surrogateescape"))
        labels = [word for name in sides for word in ("-L", name)]
        files = [Path(scratch, name) for name in sides]
        done = subprocess.run(
            ["git", "merge-file", "-p", f"--marker-size={marker}", *labels, *files],
            capture_output=True,
        )
    if done.returncode > 127:
        # git takes it for a binary file.
        return _marked(ours, theirs, marker), False
    return done.stdout.decode(errors="surrogateescape"), not done.returncode


def merge_journal(base: str, ours: str, theirs: str) -> str:
    """Both sides' new lines, each side's in one run, less the lines that either took back.

    git's `union` would bring back an undone line, and shuffle two evenings that share a sentence.
    """
    was = _lines(base)
    (mine, i_took), (other, they_took) = _edits(was, _lines(ours)), _edits(was, _lines(theirs))
    lines = []
    for at in range(len(was) + 1):
        shared = _alike(mine[at], other[at])
        lines += mine[at] + other[at][shared:]
        lines += [] if at in i_took or at in they_took else was[at : at + 1]
    return "".join(lines)


def _alike(one: list[str], other: list[str]) -> int:
    """How many lines they open with in common."""
    return sum(takewhile(bool, map(str.__eq__, one, other)))


def _edits(was: list[str], now: list[str]) -> tuple[dict[int, list[str]], set[int]]:
    """The lines put in before each old line, and the numbers of the old lines taken out."""
    kept = _alike(was, now)
    added: dict[int, list[str]] = defaultdict(list)
    removed: set[int] = set()
    for step, start, end, first, last in SequenceMatcher(a=was[kept:], b=now[kept:]).get_opcodes():
        if step != "equal":
            added[kept + start] = now[kept + first : kept + last]
            removed.update(range(kept + start, kept + end))
    return added, removed


def main(kind: str, base: str, ours: str, theirs: str, marker: str, status: str = "1") -> int:
    was, mine, other = (
        Path(each).read_bytes().decode(errors="surrogateescape") for each in (base, ours, theirs)
    )
    text, clean = merge_files(kind, was, mine, other, int(marker))
    Path(ours).write_bytes(text.encode(errors="surrogateescape"))
    return 0 if clean else int(status)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
