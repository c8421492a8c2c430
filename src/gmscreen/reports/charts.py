"""Charts and tables in plain text, the same in the shell and the TUI."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, groupby

from gmscreen.words import plain

WIDTH = 76


def bar_chart(counts: Mapping[int, int], heading: str, most_rows: int) -> list[str]:
    """A row for each number, or each band of them: its chance, the chance of it or more, a bar."""
    out_of = or_more = sum(counts.values())
    rows, sums = [[heading, "chance", "or more"]], []
    for band in _bands(counts, most_rows):
        sums.append(sum(counts[number] for number in band))
        label = str(band[0]) if len(band) == 1 else f"{band[0]}..{band[-1]}"
        rows.append([label, _fine_percent(sums[-1], out_of), _fine_percent(or_more, out_of)])
        or_more -= sums[-1]
    head, *lines = columns(rows)
    room = WIDTH - len(head) - 2
    bars = ["█" * round(room * count / max(sums)) for count in sums]
    return [head, *(f"{line}  {bar}".rstrip() for line, bar in zip(lines, bars, strict=True))]


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """Each column set flush right."""
    widths = [max(map(cells, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            " " * (width - cells(text)) + text for text, width in zip(row, widths, strict=True)
        )
        for row in rows
    ]


def cells(text: str) -> int:
    """The columns that text takes on a terminal."""
    if text.isascii():
        return len(text)
    # Rich is slow to load, and `roll` seldom needs it.
    from gmscreen.reports.styled import lines

    return lines.cells(text)


def fitted(text: str, width: int) -> str:
    text = plain(text)
    if cells(text) <= width:
        return text
    taken = accumulate(map(cells, text))
    return text[: sum(used < width for used in taken)] + "…"


def _bands(counts: Mapping[int, int], most: int) -> list[list[int]]:
    """Bands of one width, with tails of under 1 in 500 folded into those at the ends."""
    numbers, out_of = sorted(counts), sum(counts.values())
    if len(numbers) <= most:
        return [[number] for number in numbers]
    if len(set(counts.values())) == 1 and numbers[-1] - numbers[0] >= len(numbers):
        # Bands of one width would make a d66 look uneven.
        size = -(-len(numbers) // most)
        return [numbers[start : start + size] for start in range(0, len(numbers), size)]
    likely = [
        number
        for number, so_far in zip(
            numbers, accumulate(map(counts.__getitem__, numbers)), strict=True
        )
        if 500 * min(so_far, out_of - so_far + counts[number]) > out_of
    ]
    low, high = likely[0], likely[-1]
    width = 1 if len(likely) <= most else (high - low) // most + 1
    bands = groupby(numbers, lambda number: (min(max(number, low), high) - low) // width)
    return [list(band) for _, band in bands]


def _fine_percent(count: int, out_of: int) -> str:
    if count == out_of:
        return "100%"
    if 1000 * count < out_of:
        return "<0.1%"
    return ">99.9%" if 1000 * count > 999 * out_of else f"{count / out_of:.1%}"
