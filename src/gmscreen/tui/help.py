"""The `?` page, made from the keys as they are really bound."""

from gmscreen.reports.styled.lines import Line, Look, beside, rule, wrap
from gmscreen.tui.keymap import MOVING_RANK, Shortcut
from gmscreen.tui.state import Report, UIState
from gmscreen.tui.topics import by_topic

_KEY_ROOM = 11
_COLUMN = 19
_MOST_COLUMNS = 6


def keys_report(state: UIState) -> Report:
    """All that works now at a glance, and then each key explained, or why it can't be used."""
    reasons = [
        (shortcut, state.unavailable(shortcut)) for shortcut in state.keymap.on(state.showing)
    ]
    working = by_topic(state, (shortcut for shortcut, reason in reasons if not reason))

    def lines_at(width: int) -> list[Line]:
        lines = _glance(working, width)
        for topic, shortcuts in working.items():
            lines += [[], rule(topic, width)]
            for shortcut in shortcuts:
                lines += _entry(shortcut, shortcut.summary, "plain", width)
        lines += [[], rule("Not now", width)] * any(reason for _, reason in reasons)
        for shortcut, reason in reasons:
            said = f"{shortcut.key.label.capitalize()}: {reason}"
            lines += _entry(shortcut, said, "quiet", width) if reason else []
        return lines

    return Report(f"Keys on {state.showing.title()}", lines_at)


def _glance(topics: dict[str, list[Shortcut]], width: int) -> list[Line]:
    """Moving keys, and those of the screens, which the top bar has, are left for the full list."""
    across = max(1, min(_MOST_COLUMNS, width // _COLUMN))
    blocks: list[list[Line]] = []
    for topic, shortcuts in topics.items():
        keys: list[Line] = [
            [(f" {each.shown}", "key"), (f" {each.key.label}", "plain")]
            for each in shortcuts
            if each.key.rank < MOVING_RANK and not each.action.startswith("show(")
        ]
        blocks += [[_heading(topic, width // across), *keys]] if keys else []
    tall = max(2, sum(map(len, blocks)) // across)
    while len(columns := _flowed(blocks, tall)) > across:
        tall += 1
    return beside([(column, width // across) for column in columns])


def _heading(topic: str, width: int) -> Line:
    return [(f" {topic}", "strong"), (f" {'─' * width}"[: max(0, width - len(topic) - 2)], "quiet")]


def _flowed(blocks: list[list[Line]], tall: int) -> list[list[Line]]:
    """A block runs on into the next column only if no column could hold it."""
    columns: list[list[Line]] = [[]]
    for block in blocks:
        left = tall - len(columns[-1])
        if len(block) > left and (len(block) <= tall or left < 2):
            columns.append([])
        for line in block:
            if len(columns[-1]) == tall:
                columns.append([])
            columns[-1].append(line)
    return columns


def _entry(shortcut: Shortcut, said: str, look: Look, width: int) -> list[Line]:
    key: Line = [(f"{shortcut.shown:>{_KEY_ROOM}}", "key")]
    return beside([([key], _KEY_ROOM), (wrap(said, width - _KEY_ROOM, look), width - _KEY_ROOM)])
