"""Lines of styled text, measured in terminal cells. No text here is ever read as markup."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, zip_longest
from typing import Literal

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.text import Text

from gmscreen.words import plain

# Each is given its look in tui/app.tcss.
Look = Literal[
    "plain",
    "quiet",
    "strong",
    "key",
    "cursor",
    "good",
    "warn",
    "bad",
    "secret",
    "emphasis",
    "link",
    "qr",
]
Line = list[tuple[str, Look]]

_CONSOLE = Console()
_LONGEST_WRAPPED = 20_000


@lru_cache(maxsize=4096)
def cells(text: str) -> int:
    return cell_len(plain(text))


def width_of(line: Line) -> int:
    return sum([cells(text) for text, _ in line])


def fit(line: Line, width: int) -> Line:
    """Exactly `width` cells: padded, or cut with an ellipsis."""
    spare = width - width_of(line)
    if spare >= 0:
        return [*line, (" " * spare, "plain")] if spare else line
    kept: Line = []
    for text, look in line if width > 0 else ():
        if cells(text) >= width:
            return [*kept, (set_cell_size(plain(text), width - 1) + "…", look)]
        kept.append((text, look))
        width -= cells(text)
    return kept


def spread(left: Line, right: Line, width: int) -> Line:
    """One at each end. The left gives way."""
    return [*fit(left, width - width_of(right)), *right]


@lru_cache(maxsize=1024)
def wrapped_text(text: str, width: int) -> tuple[str, ...]:
    if cells(text) <= width:
        return (text,)
    lines = Text(plain(text[:_LONGEST_WRAPPED])).wrap(_CONSOLE, width)
    return tuple(line.plain.rstrip() for line in lines)


def wrap(text: str, width: int, look: Look = "plain", margin: int = 2) -> list[Line]:
    """A paragraph, with a margin on the left and a cell to spare on the right."""
    return [
        [(" " * margin, "plain"), (part, look)] for part in wrapped_text(text, width - margin - 1)
    ]


def wrap_hanging(spans: Line, width: int) -> list[Line]:
    """`wrap_spans`, with the later lines set in, so that none is taken for a sentence's start."""
    if width_of(spans) <= width - 3:
        return [[("  ", "plain"), *spans]]
    first, *rest = wrap_spans(spans, width - 2)
    return [first, *([("  ", "plain"), *line] for line in rest)]


def wrap_spans(spans: Line, width: int) -> list[Line]:
    """`wrap`, for a paragraph whose parts have looks of their own."""
    if len(spans) == 1:
        return wrap(spans[0][0], width, spans[0][1])
    text, at = "".join(plain(part) for part, _ in spans), 0
    looks = [look for part, look in spans for _ in plain(part)]
    lines: list[Line] = []
    for part in wrapped_text(text, width - 3):
        at = text.index(part, at)
        runs = groupby(zip(part, looks[at:], strict=False), key=lambda each: each[1])
        lines.append([("  ", "plain"), *(("".join(c for c, _ in run), r) for r, run in runs)])
        at += len(part)
    return lines


def at_most(lines: list[Line], height: int, width: int) -> list[Line]:
    """The first lines, the last of which says if there were more."""
    if len(lines) <= height or height < 1:
        return lines[: max(0, height)]
    last: Line = [*lines[height - 1], (" …", "quiet")]
    return [*lines[: height - 1], fit(last, width)]


def rule(title: str, width: int, note: str = "") -> Line:
    right: Line = [(f" {note} ─ " if note else " ", "quiet")]
    left: Line = [(" ─ ", "quiet"), (f"{title} ", "strong")] if title else [(" ", "quiet")]
    dashes = width - width_of(left) - width_of(right)
    return spread([*left, ("─" * max(0, dashes), "quiet")], right, width)


def beside(blocks: Sequence[tuple[list[Line], int]], gap: str = "") -> list[Line]:
    """Blocks of lines side by side, each with its width."""
    joined = []
    for row in zip_longest(*(lines for lines, _ in blocks)):
        line: Line = []
        for part, (_, width) in zip(row, blocks, strict=True):
            line += [(gap if line else "", "quiet"), *fit(part or [], width)]
        joined.append(line)
    return joined


def scrolled(top: int, cursor: int, count: int, height: int) -> int:
    """The first row to show: as near to `top` as keeps the cursor in sight."""
    return max(0, min(max(top, cursor - height + 1), cursor, count - height))
