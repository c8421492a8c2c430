"""Someone's options, each behind the key that picks it."""

from collections.abc import Sequence

from gmscreen.reports.options import PICKING_KEYS, Option
from gmscreen.reports.styled.lines import Line, at_most, fit, width_of


def option_lines(options: Sequence[Option], width: int, height: int, spare: int = 0) -> list[Line]:
    """A line each if there is room. If not they run on, and then lose their details.

    `spare` lines are left over, unless an option would then be out of sight.
    """
    keyed = list(zip(PICKING_KEYS, options, strict=False))
    whole = [_entry(key, each, detailed=True) for key, each in keyed]
    if len(whole) <= height - spare:
        return [fit([("  ", "plain"), *entry], width - 1) for entry in whole]
    brief = [_entry(key, each, detailed=each.verb == "attack") for key, each in keyed]
    bare = [_entry(key, each, detailed=False) for key, each in keyed]
    layouts = [_run_on(entries, width - 1) for entries in (whole, brief, bare)]
    tries = [(0, height - spare), (1, height - spare), (1, height - 1), (1, height), (2, height)]
    fitting = (layouts[number] for number, room in tries if len(layouts[number]) <= room)
    return next(fitting, None) or at_most(layouts[-1], height, width)


def _entry(key: str, option: Option, *, detailed: bool) -> Line:
    return [
        (key, "key" if option.ready else "quiet"),
        (f" {option.name}", "strong" if option.ready else "quiet"),
        (option.left and f" ({option.left})", "plain" if option.ready else "warn"),
        (
            f" {option.does}" if detailed and option.does else "",
            "plain" if option.ready else "quiet",
        ),
    ]


def _run_on(entries: list[Line], width: int) -> list[Line]:
    lines: list[Line] = []
    for entry in entries:
        if not lines or width_of(lines[-1]) + 2 + width_of(entry) > width:
            lines.append([])
        lines[-1] += [("  ", "plain"), *entry]
    return [fit(line, width) if width_of(line) > width else line for line in lines]
