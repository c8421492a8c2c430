"""A page's Markdown, set as lines for a terminal."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import TYPE_CHECKING

from gmscreen.patterns import lazy_pattern
from gmscreen.reports.styled.lines import wrapped_text
from gmscreen.reports.styled.page_inline import parser, runs_of
from gmscreen.reports.styled.page_runs import Run, Runs, hanging, length_of, wrapped
from gmscreen.words import plain

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode as Node

# Setting more would hold up the keys.
LONGEST_SET = 40_000
# Lines that steer a site generator, such as {: .monster}, and HTML that may span paragraphs.
_UNSEEN = lazy_pattern(
    r"^[ \t>]*\{:[^\n]*\}[ \t]*$|^<!--.{0,2000}?-->|^<(?:div|figure)\s[^<>]*>",
    re.MULTILINE | re.DOTALL,
)
_CALLOUT = lazy_pattern(r"^((?:>[ \t]*)+)\[!([\w-]+)\][+-]?[ \t]*(.*)$", re.MULTILINE)
_GAP = 2
_NARROWEST_COLUMN = 10
_NARROWEST_TEXT = 12


@lru_cache(maxsize=32)
def typeset(text: str, width: int, titled: bool = False) -> Sequence[Runs]:
    """If it is `titled` already, a heading with which it begins is left out."""
    blocks = _blocks(text[:LONGEST_SET])
    if titled and blocks and blocks[0].type == "heading":
        blocks = blocks[1:]
    lines = _stacked(blocks, width)
    if len(text) > LONGEST_SET:
        rest = f"{len(text) - LONGEST_SET:,} more characters are in the file."
        lines += [[], *wrapped([Run(rest, "warn")], width)]
    return lines


def tidied(text: str) -> str:
    """With callouts as plain quotes, and without what no reader sees."""
    text = _CALLOUT.sub(lambda m: f"{m[1]}**{m[3].strip() or m[2].title()}**  ", text)
    return _UNSEEN.sub("", text)


@lru_cache(maxsize=8)
def _blocks(text: str) -> list["Node"]:
    from markdown_it.tree import SyntaxTreeNode

    tokens = parser().parse(tidied(text))
    # The tree would nest emphasis too, however deep it goes.
    inline = {id(token): token.children for token in tokens}
    for token in tokens:
        token.children = None
    tree = SyntaxTreeNode(tokens)
    for token in tokens:
        token.children = inline[id(token)]
    return tree.children


def _stacked(blocks: Sequence["Node"], width: int, spaced: bool = True) -> list[Runs]:
    lines: list[Runs] = []
    close = True
    for block in blocks:
        if more := _block(block, max(width, _NARROWEST_TEXT)):
            lines += more if close or not spaced else [[], *more]
            close = block.type == "heading"
    return lines


def _block(block: "Node", width: int) -> list[Runs]:
    match block.type:
        case "heading":
            return wrapped(_runs(block, bold=True), width)
        case "blockquote":
            return [[Run("┃ ", "key"), *line] for line in _stacked(block.children, width - 2)]
        case "bullet_list" | "ordered_list":
            return _list(block.children, width)
        case "table":
            rows = [row for part in block.children for row in part.children]
            cells = [[_runs(cell, cell.type == "th") for cell in row.children] for row in rows]
            return _table(cells, width)
        case "fence":
            lines = map(plain, block.content.expandtabs(4).splitlines())
            return [[Run(part)] for line in lines for part in wrapped_text(line, width)]
        case "hr":
            return [[Run("─" * width, "quiet")]]
    return wrapped(_runs(block), width)


def _runs(block: "Node", bold: bool = False) -> Runs:
    return [run for each in block.children if each.token for run in runs_of(each.token, bold)]


def _list(items: Sequence["Node"], width: int) -> list[Runs]:
    # Rows that are all written `1.` count up, as in any renderer. Others keep their numbers.
    numbers = [item.info for item in items]
    if numbers[0] and len(set(numbers)) == 1:
        numbers = [str(int(numbers[0]) + place) for place in range(len(items))]
    marks = [f"{number}. " if number else "• " for number in numbers]
    room = max(map(len, marks))
    return [
        line
        for mark, item in zip(marks, items, strict=True)
        for line in hanging([Run(mark.rjust(room))], _stacked(item.children, width - room, False))
    ]


def _table(rows: list[list[Runs]], width: int) -> list[Runs]:
    """The widest columns wrap. If there are too many for that, each row is a paragraph."""
    wanted = [max(1, *map(length_of, column)) for column in zip(*rows, strict=True)]
    room = width - _GAP * (len(wanted) - 1)
    fitting = (most for most in range(width, 0, -1) if sum(min(most, w) for w in wanted) <= room)
    if (most := next(fitting, 0)) < _NARROWEST_COLUMN and rows[1:]:
        return [line for row in rows[1:] for line in _record(rows[0], row, width)]
    widths = [min(max(2, most), each) for each in wanted]
    lines: list[Runs] = []
    for number, row in enumerate(rows):
        for parts in zip_longest(*map(wrapped, row, widths)):
            line: Runs = []
            for part, column in zip(parts, widths, strict=True):
                line += [*(part or []), Run(" " * (column + _GAP - length_of(part or [])))]
            lines.append(line[:-1])
        if number == 0 and lines:
            lines.append([Run((" " * _GAP).join("─" * each for each in widths), "quiet")])
    return lines


def _record(head: list[Runs], row: list[Runs], width: int) -> list[Runs]:
    runs: Runs = []
    for name, cell in zip(head, row, strict=True):
        runs += [Run("; " * bool(runs)), *name, Run(" " * bool(name)), *cell] if cell else []
    return hanging([Run("• ")], wrapped(runs, width - 2))
