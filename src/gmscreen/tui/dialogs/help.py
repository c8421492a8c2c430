"""The `?` page, made from the keys as they are really bound."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gmscreen.play.verb import EVERYWHERE
from gmscreen.tui.bindings import MOVING_RANK, Binding
from gmscreen.tui.dialogs.pager import Pager
from gmscreen.tui.lines import Line, Role, beside, rule, wrap

if TYPE_CHECKING:
    from gmscreen.tui.desk import Desk

_KEY_ROOM = 11
_COLUMN = 19


def keys_page(desk: Desk) -> Pager:
    """All that works now at a glance, and then each key explained, or why it can't be used."""
    reasons = [(binding, binding.unavailable(desk)) for binding in desk.keymap.on(desk.showing)]
    working = [binding for binding, reason in reasons if not reason]

    def lines_at(width: int) -> list[Line]:
        own = [each for each in working if each.key.screens != EVERYWHERE]
        shared = [each for each in working if each.key.screens == EVERYWHERE]
        lines = [*_glance(own, width), [], *_glance(shared, width), [], rule("In full", width)]
        for binding in working:
            lines += _entry(binding, binding.summary, "plain", width)
        lines += [rule("Not now", width)] * (len(working) < len(reasons))
        for binding, reason in reasons:
            said = f"{binding.key.label.capitalize()}: {reason}"
            lines += _entry(binding, said, "quiet", width) if reason else []
        return lines

    return Pager(desk, f"Keys on {desk.showing.title()}", lines_at)


def _glance(bindings: list[Binding], width: int) -> list[Line]:
    """Keys whose name says what they do, such as pagedown, are left for the full list."""
    entries: list[Line] = [
        [(f"  {binding.shown}", "key"), (f" {binding.key.label}", "plain")]
        for binding in bindings
        if binding.key.rank < MOVING_RANK or len(binding.shown) == 1
    ]
    across = max(1, width // _COLUMN)
    tall = -(-len(entries) // across) or 1
    columns = [entries[at : at + tall] for at in range(0, len(entries), tall)]
    return beside([(column, width // across) for column in columns])


def _entry(binding: Binding, said: str, role: Role, width: int) -> list[Line]:
    key: Line = [(f"{binding.shown:>{_KEY_ROOM}}", "key")]
    return beside([([key], _KEY_ROOM), (wrap(said, width - _KEY_ROOM, role), width - _KEY_ROOM)])
