"""Carries the other side's changes to comments into a text that was merged by key.

Comments are counted first, and placed second. So one that was left behind when its key went, and
now stands over another key, is neither lost nor doubled.
"""

from collections import Counter

from msgspec import Struct

from gmscreen.model.record import KeyPath
from gmscreen.store.toml.outline import comments_in, fold, outline


class _Block(Struct):
    """A statement with the lines above it. The last block has only what ends the file."""

    key: KeyPath
    above: list[str]
    code: str = ""
    after: str = ""

    def comments(self) -> list[str]:
        lines = (*self.above, *comments_in(self.code), self.after)
        return [line.strip() for line in lines if line.strip()]

    def spelled(self) -> str:
        own = [self.code + self.after] if self.code else []
        return "".join(f"{line}\n" for line in (*self.above, *own))


def with_their_comments(text: str, base: str, theirs: str) -> str:
    """`text` has our comments. All three are whole TOML, with every line ended by LF."""
    blocks, their_blocks = _blocks(text), _blocks(theirs)
    mine, was, other = (
        Counter(comment for block in each for comment in block.comments())
        for each in (blocks, _blocks(base), their_blocks)
    )
    # What both added, or both took out, counts once.
    to_add, to_drop = other - was - (mine - was), was - other - (was - mine)
    theirs_at = {block.key: block.comments() for block in their_blocks}
    for block in blocks:
        for comment in (Counter(block.comments()) - Counter(theirs_at.get(block.key))).elements():
            if to_drop[comment]:
                to_drop[comment] -= 1
                _drop(block, comment)
    mine_at = {block.key: block for block in blocks}
    was_at = {block.key: block.comments() for block in _blocks(base)}
    for number, source in enumerate(their_blocks):
        # If its key is gone, it goes to the inline table that took it in, or over the next key.
        keys = [source.key[:-1], *(each.key for each in their_blocks[number:])]
        inline = source.key not in mine_at and "=" in mine_at.get(keys[0], blocks[-1]).code
        target = next(mine_at[key] for key in keys[not inline :] if key in mine_at)
        for comment in (Counter(source.comments()) - Counter(was_at.get(source.key))).elements():
            if to_add[comment]:
                to_add[comment] -= 1
                _add(target, source, comment)
    return "".join(block.spelled() for block in blocks)


def _blocks(text: str) -> list[_Block]:
    blocks, at = [], 0
    for each in outline(text):
        blocks.append(
            _Block(
                tuple(map(fold, each.path)),
                text[at : each.start].split("\n")[:-1],
                text[each.start : each.value_end],
                text[each.value_end : each.end].removesuffix("\n"),
            )
        )
        at = each.end
    return [*blocks, _Block((), text[at:].split("\n")[:-1])]


def _drop(block: _Block, comment: str) -> None:
    """One inside a value of several lines stays."""
    if block.after.strip() == comment:
        block.after = ""
    elif comment in (above := [line.strip() for line in block.above]):
        del block.above[above.index(comment)]


def _add(block: _Block, source: _Block, comment: str) -> None:
    if source.after.strip() == comment and source.key == block.key and not block.after.strip():
        block.after = source.after
        return
    mine, other = ([line.strip() for line in each.above] for each in (block, source))
    at = len(mine)
    if comment in other:
        # Before the lines that follow it on their side, as far as ours has them too.
        for line in reversed(other[other.index(comment) + 1 :]):
            if line in mine[:at]:
                at -= 1 + mine[:at][::-1].index(line)
    block.above.insert(at, comment)
