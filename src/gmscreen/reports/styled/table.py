"""People as a table: a name, pools with a bar, the game's columns, and states."""

from collections.abc import Callable, Collection, Sequence

from gmscreen.play.rule_system import Column
from gmscreen.play.scene import AnyScene
from gmscreen.play.status_words import bears_now, pool_left
from gmscreen.reports.styled.lines import Line, Look, cells, fit, width_of

_LONGEST_NAME = 24
_ROOM_FOR_STATES = 24
_LEAST_FOR_STATES = 12
_NAME = " Name"

Cells = tuple[str, list[Line]]


class Table:
    """A heading and a line for each row. Moving the cursor sets only its own line again."""

    def __init__(
        self, columns: list[Cells], rows: Sequence[str], lit_name: Callable[[str], Line]
    ) -> None:
        self._rows, self._lit_name = rows, lit_name
        self._names_at = [heading for heading, _ in columns].index(_NAME)
        self._rooms = [
            _width(column) + (1 if number + 1 == self._names_at else 2)
            for number, column in enumerate(columns[:-1])
        ]
        headings: list[Line] = [[(heading, "quiet")] for heading, _ in columns]
        self._entries = [headings, *map(list, zip(*(each for _, each in columns), strict=True))]
        self._lines = [self._joined(entries) for entries in self._entries]

    def lines(self, cursor: str) -> list[Line]:
        lines = list(self._lines)
        if cursor in self._rows:
            at = self._rows.index(cursor) + 1
            entries = list(self._entries[at])
            entries[self._names_at] = self._lit_name(cursor)
            lines[at] = self._joined(entries)
        return lines

    def _joined(self, entries: list[Line]) -> Line:
        fitted = map(fit, entries, self._rooms)
        return [(" ", "plain"), *(span for entry in fitted for span in entry), *entries[-1]]


def table(
    scene: AnyScene,
    rows: Sequence[str],
    width: int,
    *,
    states: Callable[[AnyScene, str], list[str]],
    columns: Sequence[Column] = (),
    lead: Cells | None = None,
    extras: Sequence[Cells] = (),
    marked: Collection[str] = (),
) -> Table:
    """`extras` are columns to show as far as there is room."""
    sheets = [scene.sheet(who) for who in rows]
    # The party's pools set the order of the columns, whoever stands first.
    leaders = [*map(scene.sheet, list(scene.characters)[:1]), *sheets]
    labels: dict[str, dict[str, str]] = {}
    for sheet in leaders:
        for pool, most in sheet.pools.items():
            labels.setdefault(pool, {})[most.label.casefold()] = most.label
    words = ("State", [_states(scene, who, states(scene, who)) for who in rows])
    numbers = [
        right_aligned("/".join(called.values()), [_pool(scene, who, pool) for who in rows])
        for pool, called in labels.items()
        if bears_now(scene, pool)
    ]
    numbers += [
        right_aligned(column.heading, [column.cell(sheet) for sheet in sheets])
        for column in columns
        if column.is_wanted(sheets)
    ]
    leading = [lead] if lead else []
    longest = max([4, *(cells(scene.name(who)) for who in rows)])
    spare = width - 3 - sum(_width(each) + 2 for each in (*leading, *numbers))
    room = min(longest, max(_LONGEST_NAME, spare // 3), max(8, spare - 14))
    names = [_name(scene, who, room, marked) for who in rows]
    spare -= room + 2 + _ROOM_FOR_STATES
    if (length := min(10, spare - 2)) >= 4:
        healths = (0 if scene.is_down(who) else scene.health(who) for who in rows)
        numbers.insert(0, ("", [bar(health, length) for health in healths]))
        spare -= length + 2
    spare += _ROOM_FOR_STATES - max(_LEAST_FOR_STATES, _width(words))
    for extra in extras:
        if (spare := spare - _width(extra) - 2) >= 0:
            numbers.append(extra)
    shown = [*leading, (_NAME, names), *numbers, words]
    return Table(shown, rows, lambda who: _name(scene, who, room, marked, lit=True))


def bar(health: float, length: int) -> Line:
    """Full only when unhurt, and empty only when down."""
    full = length if health >= 1 else min(length - 1, max(health > 0, round(health * length)))
    look: Look = "good" if health > 0.5 else "warn" if health > 0.25 else "bad"
    return [("■" * full, look), ("·" * (length - full), "quiet")]


def right_aligned(heading: str, texts: list[str]) -> Cells:
    width = max(map(len, [heading, *texts]))
    return heading.rjust(width), [[(text.rjust(width), "plain")] for text in texts]


def _pool(scene: AnyScene, who: str, pool: str) -> str:
    return pool_left(scene, who, pool) if pool in scene.sheet(who).pools else ""


def _name(scene: AnyScene, who: str, room: int, marked: Collection[str], lit: bool = False) -> Line:
    name = scene.name(who)
    look: Look = "strong" if scene.fight and scene.with_party(who) else "plain"
    look = "cursor" if lit else "quiet" if scene.is_dead(who) else look
    stem, _, number = name.rpartition(" ")
    if cells(name) > room and number.isdigit() and len(number) < room - 2:
        # The number is all that tells one monster from the next.
        line = [*fit([(stem, look)], room - len(number) - 1), (f" {number}", look)]
    else:
        line = fit([(name + " " * max(0, room - cells(name)), look)], room)
    return [("*" if who in marked else " ", "key"), *line]


def _states(scene: AnyScene, who: str, words: list[str]) -> Line:
    grave = scene.is_down(who) and not (who in scene.foes and scene.is_dead(who))
    return [(", ".join(words), "bad" if grave else "quiet" if scene.is_dead(who) else "warn")]


def _width(column: Cells) -> int:
    return max([cells(column[0]), *map(width_of, column[1])])
