"""Draws corridors between rooms' labels.

Two lines never share a cell, except to cross at right angles, so each line joins just two rooms.
"""

from collections.abc import Mapping, Sequence
from heapq import heapify, heappop, heappush
from itertools import pairwise

from gmscreen.reports.maps.plan import Corridor

# A column and a line of the picture, or a step from one cell to the next.
Cell = tuple[int, int]
_Heading = tuple[Cell, Cell]

_EAST, _WEST, _SOUTH, _NORTH = _STEPS = (1, 0), (-1, 0), (0, 1), (0, -1)
_ARROWS = dict(zip(_STEPS, "→←↓↑", strict=True))
# By the step into the cell and the step out of it.
_CORNERS = {
    (_EAST, _SOUTH): "┐",
    (_NORTH, _WEST): "┐",
    (_EAST, _NORTH): "┘",
    (_SOUTH, _WEST): "┘",
    (_WEST, _SOUTH): "┌",
    (_NORTH, _EAST): "┌",
    (_WEST, _NORTH): "└",
    (_SOUTH, _EAST): "└",
}
_ACROSS, _DOWN, CROSSING = "─╌", "│╎", "┼"
_BEND, _CROSS, _MARGIN = 3, 25, 4
# A line that is longer than this can't be followed by eye.
_DEAREST = 170


class Canvas:
    """`labels` has the first cell of each room's label, and all are `label_width` wide."""

    def __init__(self, labels: Mapping[str, Cell], label_width: int, width: int) -> None:
        self.labels, self.label_width, self.width = labels, label_width, width
        self.last_line = max(y for _, y in labels.values())
        self.signs: dict[Cell, str] = {}
        self.undrawn: list[Corridor] = []
        self.cost = 0.0
        self._walls = {(x + n, y) for x, y in labels.values() for n in range(label_width)}
        # A line at a label's very end seems to join it, so it may only go straight in or out.
        self._sides = {(x + n, y) for x, y in labels.values() for n in (-1, label_width)}

    def draw_all(self, corridors: Sequence[Corridor]) -> None:
        def length(corridor: Corridor) -> tuple[bool, int]:
            (x1, y1), (x2, y2) = self.labels[corridor.start], self.labels[corridor.end]
            return x1 != x2 and y1 != y2, abs(x1 - x2) + 6 * abs(y1 - y2)

        for corridor in sorted(corridors, key=length):
            if path := self._path(corridor):
                self._draw(path, corridor)
            else:
                self.undrawn.append(corridor)

    def _doors(self, key: str) -> dict[_Heading, float]:
        """Each cell beside a label, with the step that leaves by it. The middle is the best."""
        (x, y), width = self.labels[key], self.label_width
        doors = {((x - 1, y), _WEST): 0.0, ((x + width, y), _EAST): 0.0}
        for n in range(1, width - 1):
            aside = abs(n - width // 2) * 0.6
            doors |= {((x + n, y - 1), _NORTH): aside, ((x + n, y + 1), _SOUTH): aside}
        return {door: cost for door, cost in doors.items() if self._is_free(door[0])}

    def _is_free(self, cell: Cell) -> bool:
        inside = 0 <= cell[0] < self.width and -1 <= cell[1] <= self.last_line + 1
        return inside and cell not in self._walls and cell not in self.signs

    def _path(self, corridor: Corridor) -> list[_Heading]:
        """By A*: each cell with the step into it, and last the step into the other label."""
        left, line = self.labels[corridor.end]
        right = left + self.label_width - 1
        ends = {
            cell: ((-dx, -dy), cost) for (cell, (dx, dy)), cost in self._doors(corridor.end).items()
        }

        def least(cell: Cell) -> int:
            return max(left - cell[0], cell[0] - right, 0) + 2 * abs(cell[1] - line)

        starts = self._doors(corridor.start).items()
        queue: list[tuple[float, float, _Heading, list[_Heading]]]
        queue = [(cost + least(door[0]), cost, door, []) for door, cost in starts]
        heapify(queue)
        seen: set[_Heading] = set()
        while queue and ends:
            hope, cost, heading, before = heappop(queue)
            if hope > _DEAREST:
                break
            if heading in seen:
                continue
            seen.add(heading)
            (cell, came), path = heading, [*before, heading]
            if cell in self._walls:
                self.cost += cost
                return path
            for step in (came,) if cell in self.signs or cell in self._sides else _STEPS:
                if step == (-came[0], -came[1]):
                    continue
                to = cell[0] + step[0], cell[1] + step[1]
                more: float = 1 + abs(step[1]) + _BEND * (step != came)
                if cell in ends and ends[cell][0] == step:
                    more += ends[cell][1]
                elif to in self._sides and (to not in ends or ends[to][0] != step):
                    continue
                elif self._is_free(to):
                    more += _MARGIN * (not 0 <= to[1] <= self.last_line)
                elif self.signs.get(to, "?") in (_DOWN if step[0] else _ACROSS):
                    more += _CROSS
                else:
                    continue
                heappush(queue, (cost + more + least(to), cost + more, (to, step), path))
        return []

    def _draw(self, path: list[_Heading], corridor: Corridor) -> None:
        for (cell, came), (_, goes) in pairwise(path):
            straight = (_ACROSS if came[0] else _DOWN)[corridor.guessed]
            self.signs[cell] = (
                CROSSING if cell in self.signs else _CORNERS.get((came, goes), straight)
            )
        if corridor.one_way:
            self.signs[path[-2][0]] = _ARROWS[path[-1][1]]
