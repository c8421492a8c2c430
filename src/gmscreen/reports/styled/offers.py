"""Choices, laid out in rows that keep the one that is up in sight."""

from collections.abc import Sequence

from gmscreen.play.verb import Choice
from gmscreen.reports.styled.lines import Line, beside, cells
from gmscreen.words import clip

_WIDEST = 76
_LONGEST = 22
_BRIEF_NOTE = 8
_MEASURED = 200


def offers(choices: Sequence[Choice], up: int | None, width: int, height: int) -> list[Line]:
    if not choices or height < 1:
        return []
    values = {choice.value for choice in choices[:_MEASURED]}
    # Those that begin alike are shown whole, or they could not be told apart.
    longest = _LONGEST if len({clip(each, _LONGEST) for each in values}) == len(values) else _WIDEST
    some = [(clip(choice.value, longest), choice.note) for choice in choices[:_MEASURED]]
    bare = max(cells(value) for value, _ in some)
    noted = min(_WIDEST, max(cells(f"{value} {note}".rstrip()) for value, note in some))
    # Long notes give way to more choices, and the one that is up then has its own beneath.
    brief = noted - bare <= _BRIEF_NOTE
    with_notes = brief or len(choices) <= max(1, (width - 1) // (noted + 2)) * height
    note = "" if with_notes or up is None else choices[up].note
    height = max(1, height - (not with_notes and up is not None))
    room = min(width - 3, noted if with_notes else bare)
    across = max(1, (width - 1) // (room + 2))
    page = across * height - (len(choices) > across * height and across * height > 1)
    first = (up or 0) // page * page
    entries: list[Line] = [
        [
            (clip(choice.value, longest), "cursor" if number == up else "plain"),
            (f" {choice.note}" if with_notes and choice.note else "", "quiet"),
        ]
        for number, choice in enumerate(choices[first : first + page], first)
    ]
    if (more := len(choices) - len(entries)) and len(entries) < across * height:
        entries.append([(f"+{more} more", "quiet")])
    grid = beside([(entries[column::across], room) for column in range(across)], "  ")
    if note:
        grid.append([(note, "quiet")])
    return [[("  ", "plain"), *line] for line in grid]
