"""The `?` page, made from the keys as they are really bound."""

from gmscreen.play.verb import EVERYWHERE
from gmscreen.reports.styled.lines import Line, Look, beside, rule, wrap
from gmscreen.tui.keymap import MOVING_RANK, Shortcut
from gmscreen.tui.state import Report, UIState

_KEY_ROOM = 11
_COLUMN = 19


def keys_report(state: UIState) -> Report:
    """All that works now at a glance, and then each key explained, or why it can't be used."""
    reasons = [
        (shortcut, state.unavailable(shortcut)) for shortcut in state.keymap.on(state.showing)
    ]
    working = [shortcut for shortcut, reason in reasons if not reason]

    def lines_at(width: int) -> list[Line]:
        own = [each for each in working if each.key.screens != EVERYWHERE]
        shared = [each for each in working if each.key.screens == EVERYWHERE]
        lines = [*_glance(own, width), [], *_glance(shared, width), [], rule("In full", width)]
        for shortcut in working:
            lines += _entry(shortcut, shortcut.summary, "plain", width)
        lines += [rule("Not now", width)] * (len(working) < len(reasons))
        for shortcut, reason in reasons:
            said = f"{shortcut.key.label.capitalize()}: {reason}"
            lines += _entry(shortcut, said, "quiet", width) if reason else []
        return lines

    return Report(f"Keys on {state.showing.title()}", lines_at)


def _glance(shortcuts: list[Shortcut], width: int) -> list[Line]:
    """Keys whose name says what they do, such as pagedown, are left for the full list."""
    entries: list[Line] = [
        [(f"  {shortcut.shown}", "key"), (f" {shortcut.key.label}", "plain")]
        for shortcut in shortcuts
        if shortcut.key.rank < MOVING_RANK or len(shortcut.shown) == 1
    ]
    across = max(1, width // _COLUMN)
    tall = -(-len(entries) // across) or 1
    columns = [entries[at : at + tall] for at in range(0, len(entries), tall)]
    return beside([(column, width // across) for column in columns])


def _entry(shortcut: Shortcut, said: str, look: Look, width: int) -> list[Line]:
    key: Line = [(f"{shortcut.shown:>{_KEY_ROOM}}", "key")]
    return beside([([key], _KEY_ROOM), (wrap(said, width - _KEY_ROOM, look), width - _KEY_ROOM)])
