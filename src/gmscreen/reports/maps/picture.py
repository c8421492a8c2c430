"""A plan as lines for a terminal. An exit that has no line is told in words."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from msgspec import Struct

from gmscreen.reports.maps.placing import placed
from gmscreen.reports.maps.plan import Corridor, MapRoom, Plan
from gmscreen.reports.maps.routing import CROSSING, Canvas
from gmscreen.reports.styled.lines import Line, Look, cells, fit, wrap
from gmscreen.words import clip, plain, slug

# A larger place is drawn in parts, of which those nearest the party are drawn and the rest listed.
_ROOMS_A_PART, _PARTS_DRAWN = 30, 6
# Past this a part is a tangle, and the rest of its exits are told in words.
_CORRIDORS_A_PART = 60
# What 24 lines leave, after the screen's bars, the title and the legend.
_LINES = 20
_ROWS, _LINES_A_ROW, _GAP = 7, 3, 3
_WIDEST_LABEL, _LISTED_WIDTH = 28, 24
_TRIES = 4
_NO_EXITS = "No exits are known. A line such as `Exits: 2, 5` in a room gives it some."


class Picture(Struct, frozen=True):
    lines: list[Line]
    undrawn: list[Corridor]


def picture(plan: Plan, width: int) -> Picture:
    """What has been played changes the marks, and never where anything is."""
    joined = {key for each in plan.corridors for key in (each.start, each.end)}
    parts = _parts([room for room in plan.rooms if room.key in joined], plan.corridors)
    party = next((n for n, part in enumerate(parts) if any(room.here for room in part)), 0)
    first = max(0, min(party - _PARTS_DRAWN // 2, len(parts) - _PARTS_DRAWN))
    under: list[Line] = []
    if alone := [room for room in plan.rooms if room.key not in joined]:
        said = "No exit is known between these and the others:" if parts else _NO_EXITS
        under += [*wrap(said, width, "quiet", margin=0), *_listed(alone, width)]
    under += _told("Ways out", [f"{each.start} to {each.name}" for each in plan.ways_out], width)
    rows = min(_ROWS, (_LINES - len(under) * (len(parts) == 1) + 2) // _LINES_A_ROW)
    lines: list[Line] = []
    drawn: set[Corridor] = set()
    signs: set[str] = set()
    for number, part in enumerate(parts):
        if len(parts) > 1:
            lines += [[]] * bool(number) + wrap(_title(part), width, "strong", margin=0)
        keys = {room.key for room in part}
        own = [each for each in plan.corridors if each.start in keys or each.end in keys]
        if first <= number < first + _PARTS_DRAWN:
            within = [each for each in own if each.start in keys and each.end in keys]
            within = sorted(within, key=lambda each: each.guessed)[:_CORRIDORS_A_PART]
            longest = max(cells(_text(room)) for room in part) + 2
            canvas = _canvas(tuple(room.key for room in part), tuple(within), width, rows, longest)
            drawn |= set(within) - set(canvas.undrawn)
            signs |= set(canvas.signs.values())
            lines += _painted(canvas, part)
        else:
            lines += _listed(part, width)
        left = [f"{e.start}{'→' if e.one_way else '─'}{e.end}" for e in own if e not in drawn]
        lines += _told("Exits not drawn", left, width)
    undrawn = [each for each in plan.corridors if each not in drawn]
    return Picture([*lines, *under, *wrap(_legend(signs), width, "quiet", margin=0)], undrawn)


def _told(heading: str, items: list[str], width: int) -> list[Line]:
    """In batches, since a very long paragraph would be cut."""
    batches = (", ".join(items[start : start + 100]) for start in range(0, len(items), 100))
    return [line for batch in batches for line in wrap(f"{heading}: {batch}", width, margin=0)]


def _parts(rooms: list[MapRoom], corridors: Sequence[Corridor]) -> list[list[MapRoom]]:
    """Level by level, and as far as may be without parting rooms that are joined."""
    if len(rooms) <= _ROOMS_A_PART:
        return [rooms] if rooms else []
    parts: list[list[MapRoom]] = []
    for _, level in groupby(rooms, lambda room: room.level):
        parts.append([])
        for cluster in _clusters(list(level), corridors):
            size = -(-len(cluster) // -(-len(cluster) // _ROOMS_A_PART))
            for start in range(0, len(cluster), size):
                piece = cluster[start : start + size]
                if len(parts[-1]) + len(piece) > _ROOMS_A_PART:
                    parts.append([])
                parts[-1] += piece
    return parts


def _clusters(rooms: list[MapRoom], corridors: Sequence[Corridor]) -> Iterator[list[MapRoom]]:
    """The rooms that can be reached from one another, in the order of the page."""
    order = {room.key: n for n, room in enumerate(rooms)}
    beside: dict[str, list[str]] = {key: [] for key in order}
    for each in corridors:
        if each.start in order and each.end in order:
            beside[each.start].append(each.end)
            beside[each.end].append(each.start)
    for room in rooms:
        found, waiting = [], [room.key]
        while waiting:
            if (key := waiting.pop()) in beside:
                found.append(order[key])
                waiting += beside.pop(key)
        if found:
            yield [rooms[n] for n in sorted(found)]


def _title(part: list[MapRoom]) -> str:
    return ": ".join(filter(None, [part[0].level, f"{part[0].key} to {part[-1].key}"]))


@lru_cache(maxsize=4 * _PARTS_DRAWN)
def _canvas(
    keys: tuple[str, ...], corridors: tuple[Corridor, ...], width: int, rows: int, longest: int
) -> Canvas:
    """The best of a few layouts. Few rooms get few columns, and so longer names."""
    columns = 3 if len(keys) <= 6 else 4 if len(keys) <= 16 else 5
    while columns < 5 and columns * rows < 1.5 * len(keys):
        columns += 1
    rows = min(len(keys), max(rows, -(-len(keys) * 8 // (7 * columns))))
    tried = []
    for seed in range(_TRIES):
        slots = placed(keys, corridors, columns, rows, seed)
        used = max(x for x, _ in slots.values()) + 1
        label = max(5, min((width + _GAP) // used - _GAP, _WIDEST_LABEL, longest))
        labels = {key: (x * (label + _GAP), y * _LINES_A_ROW) for key, (x, y) in slots.items()}
        tried.append(canvas := Canvas(labels, label, width))
        canvas.draw_all(corridors)
        if not canvas.undrawn and CROSSING not in canvas.signs.values():
            return canvas
    return min(tried, key=lambda canvas: (len(canvas.undrawn), canvas.cost))


def _mark(room: MapRoom) -> str:
    return "✓" if room.cleared else "•" if room.visited else " "


def _text(room: MapRoom) -> str:
    mark = _mark(room)
    name = re.sub(r"(?i)^(?:the|an?) (?=\S)", "", clip(room.name, _WIDEST_LABEL * 2))
    if room.key[:4].isalpha() and len(room.key) > 3 and slug(name).startswith(slug(room.key)):
        return plain(f"{mark}{name}")  # Its key is just its name.
    return plain(f"{room.key}{mark}{name}")


def _label(room: MapRoom, width: int) -> Line:
    look: Look = "good" if room.cleared else "strong" if room.visited else "plain"
    text = _text(room)
    if cells(room.key) >= width - 3 and cells(text) > width - 2:
        # The mark matters more than the end of a long key.
        text = _mark(room).strip() + room.key
    inside = "".join(part for part, _ in fit([(text, look)], width - 2))
    return [(f"▶{inside}◀", "cursor") if room.here else (f"[{inside}]", look)]


def _painted(canvas: Canvas, rooms: list[MapRoom]) -> list[Line]:
    labels = {canvas.labels[room.key]: room for room in rooms}
    used = [y for _, y in (*labels, *canvas.signs)]
    lines = []
    for y in range(min(used), max(used) + 1):
        line: Line = []
        x, between = 0, ""
        while x < canvas.width:
            if room := labels.get((x, y)):
                line += [(between, "quiet"), *_label(room, canvas.label_width)]
                x, between = x + canvas.label_width, ""
            else:
                x, between = x + 1, between + canvas.signs.get((x, y), " ")
        lines.append([*line, (between.rstrip(), "quiet")])
    return lines


def _listed(rooms: list[MapRoom], width: int) -> list[Line]:
    label = min(_LISTED_WIDTH, max(cells(_text(room)) for room in rooms) + 2)
    across = max(1, (width + 1) // (label + 1))
    lines: list[Line] = []
    for number, room in enumerate(rooms):
        if not number % across:
            lines.append([])
        lines[-1] += [(" " * bool(number % across), "plain"), *_label(room, label)]
    return lines


def _legend(signs: set[str]) -> str:
    lines = {"╌╎": "╌ only mentioned", "→←↓↑": "→ one way", CROSSING: "┼ no junction"}
    said = ["▶here◀", "• visited", "✓ cleared"]
    said += [meaning for drawn, meaning in lines.items() if signs & set(drawn)]
    return "  ".join(said)
