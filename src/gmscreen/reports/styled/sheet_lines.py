"""A sheet in little room: a line or two for each section."""

from collections.abc import Iterable

from gmscreen.play.sheet import Section
from gmscreen.reports.styled.lines import Line, cells, fit, wrapped_text

_HEADING = 13


def sheet_lines(sections: Iterable[Section], width: int) -> list[Line]:
    """A line breaks between two rows, unless one row is too long for it."""
    lines: list[Line] = []
    room = width - _HEADING - 2
    for section in sections:
        used = room
        for number, row in enumerate(section.rows):
            length = cells(text := f"{row.label} {row.text}".strip())
            if used + 2 + length <= room:
                lines[-1] += [(f"  {row.label}", "plain"), (row.text and f" {row.text}", "strong")]
                used += 2 + length
                continue
            # What follows a comma in a title is a gloss, for which there is no room here.
            title = section.title.partition(",")[0]
            heading = fit([(f"  {title}" * (not number), "quiet")], _HEADING)
            if length <= room:
                lines.append([*heading, (f" {row.label}", "plain"), (f" {row.text}", "strong")])
            else:
                first, *rest = wrapped_text(text, room)
                lines.append([*heading, (f" {first}", "plain")])
                lines += [[(" " * (_HEADING + 1) + part, "plain")] for part in rest]
            used = length
    return lines
