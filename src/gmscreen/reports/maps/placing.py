"""Gives each room a slot in a grid, near the rooms that it leads to, by simulated annealing."""

from collections.abc import Sequence
from functools import cache
from math import exp
from random import Random

from gmscreen.reports.maps.plan import Bearing, Corridor

# A column and a row.
Slot = tuple[int, int]

_MOVES_A_ROOM = 400
_HOTTEST, _COLDEST = 6.0, 0.12
_AGAINST_THE_COMPASS = 5


def placed(
    keys: Sequence[str], corridors: Sequence[Corridor], columns: int, rows: int, seed: int
) -> dict[str, Slot]:
    """The same for the same seed. No row or column is left empty."""
    count, slots = len(keys), columns * rows
    number = {key: n for n, key in enumerate(keys)}
    # For each room, its neighbours with what each pair of slots would cost. The rest are blanks.
    ties: list[list[tuple[int, list[list[float]]]]] = [[] for _ in range(slots)]
    for each in corridors:
        one, other, (east, south) = number[each.start], number[each.end], each.bearing
        ties[one].append((other, _costs(columns, rows, (east, south))))
        ties[other].append((one, _costs(columns, rows, (-east, -south))))
    # Where nothing else decides, rooms go in reading order, and the picture stays low.
    pull = [
        [0.3 * (slot // columns) * (1 - 0.8 * room / count) for slot in range(slots)]
        for room in range(count)
    ] + [[0.0] * slots] * (slots - count)
    at = list(range(slots))

    def cost(room: int) -> float:
        slot = at[room]
        total = pull[room][slot]
        for neighbour, costs in ties[room]:
            total += costs[slot][at[neighbour]]
        return total

    # Only `random` is promised to give the same numbers in every Python.
    chance, moves, heat = Random(seed).random, _MOVES_A_ROOM * count, _HOTTEST
    cooling = (_COLDEST / _HOTTEST) ** (1 / moves)
    for _ in range(moves):
        one, other = int(chance() * count), int(chance() * slots)
        before = cost(one) + cost(other)
        at[one], at[other] = at[other], at[one]
        worse = cost(one) + cost(other) - before
        if worse > 0 and chance() > exp(-worse / heat):
            at[one], at[other] = at[other], at[one]
        heat *= cooling
    xs = sorted({slot % columns for slot in at[:count]})
    ys = sorted({slot // columns for slot in at[:count]})
    return {
        key: (xs.index(at[n] % columns), ys.index(at[n] // columns)) for key, n in number.items()
    }


@cache
def _costs(columns: int, rows: int, bearing: Bearing) -> list[list[float]]:
    def cost(east: int, south: int) -> float:
        far = abs(east) + abs(south)
        astray = sum(
            wanted * got <= 0 for wanted, got in zip(bearing, (east, south), strict=True) if wanted
        )
        # A straight line past a slot has to go round the room in it, where a diagonal needn't.
        detour = far > 1 and not (east and south)
        return float(2 * far**1.3 + detour + _AGAINST_THE_COMPASS * astray)

    slots = [(x, y) for y in range(rows) for x in range(columns)]
    return [[cost(x2 - x1, y2 - y1) for x2, y2 in slots] for x1, y1 in slots]
