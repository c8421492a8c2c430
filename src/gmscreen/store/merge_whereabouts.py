"""clock.toml when a side has moved the party: there is one party, and the later clock has it."""

from gmscreen.errors import Refusal
from gmscreen.model.record import KeyPath
from gmscreen.model.time import Moment
from gmscreen.store.toml.render import Table

_WHERE = ("place", "arrived", "dark", "wanderers", "journey")
# What the passing of time alone changes.
_WITH_TIME = ("now", "turns_since_check", "lights", *_WHERE)


def settled(
    base: Table, ours: Table, theirs: Table, clashes: list[KeyPath]
) -> dict[KeyPath, Table]:
    """The keys that need no human, each with the side whose value stands."""
    moved = [
        side
        for side in (ours, theirs)
        if "arrived" in side and any(side.get(key) != base.get(key) for key in _WHERE[:2])
    ]
    if not moved:
        return {}
    try:
        later = max(ours, theirs, key=lambda side: _order(side, "now"))
        last_moved = max(moved, key=lambda side: _order(side, "arrived"))
    except Refusal:
        return {}
    timed = (path for path in clashes if path[0] in _WITH_TIME or path[::2] == ("reminders", "at"))
    return dict.fromkeys(timed, later) | {(key,): last_moved for key in _WHERE}


def _order(side: Table, key: str) -> tuple[int, str]:
    """A tie goes by the place's id, so that it is all one who merges whom."""
    return Moment.read(side[key]) if key in side else 0, str(side.get("place"))
