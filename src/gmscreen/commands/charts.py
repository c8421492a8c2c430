"""A bar chart in plain text, the same in the shell and the TUI."""

from collections.abc import Callable, Mapping
from fractions import Fraction

_ROWS = 18
_WIDTH = 44
# Tails thinner than this are folded into the end rows.
_TAIL = Fraction(1, 2000)


def bar_chart(chances: Mapping[int, Fraction], spell: Callable[[Fraction], str]) -> list[str]:
    """A row for each total, or each band of totals: its chance, the chance of it or more, a bar."""
    totals = sorted(chances)
    likely = totals
    if len(totals) > _ROWS:
        below, likely = Fraction(0), []
        for total in totals:
            if below + chances[total] > _TAIL and below < 1 - _TAIL:
                likely.append(total)
            below += chances[total]
    width = 1 if len(likely) <= _ROWS else -(-(likely[-1] - likely[0] + 1) // _ROWS)
    bands: dict[int, list[int]] = {}
    for total in totals:
        bands.setdefault((max(likely[0], min(total, likely[-1])) - likely[0]) // width, []).append(
            total
        )
    sums = [sum((chances[total] for total in band), Fraction(0)) for band in bands.values()]
    lines, or_more = [], Fraction(1)
    for band, chance in zip(bands.values(), sums, strict=True):
        label = str(band[0]) if len(band) == 1 else f"{band[0]}..{band[-1]}"
        bar = "█" * round(_WIDTH * chance / max(sums))
        lines.append(f"{label:>9} {spell(chance):>7} {spell(or_more):>8}  {bar}".rstrip())
        or_more -= chance
    return lines
