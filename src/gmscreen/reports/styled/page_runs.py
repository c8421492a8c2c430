"""Text whose pieces have a look and may be clicked, and how it is wrapped."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from gmscreen.reports.styled.lines import Line, Look, cells, wrapped_text
from gmscreen.words import plain


class Run(NamedTuple):
    """`target` names what a click on it opens."""

    text: str
    look: Look = "plain"
    target: str = ""


Runs = list[Run]


def as_line(runs: Runs) -> Line:
    return [(run.text, run.look) for run in runs]


def length_of(runs: Runs) -> int:
    return sum(cells(run.text) for run in runs)


def target_at(runs: Runs, column: int) -> str:
    for run in runs:
        if (column := column - cells(run.text)) < 0:
            return run.target
    return ""


def wrapped(runs: Runs, width: int) -> list[Runs]:
    """A paragraph. A run that is only a newline breaks the line."""
    lines: list[Runs] = []
    for is_break, between in groupby(runs, key=lambda run: run.text == "\n"):
        lines += [] if is_break else _wrapped_line(list(between), max(2, width))
    return lines


def _wrapped_line(runs: Runs, width: int) -> list[Runs]:
    text = "".join(plain(run.text) for run in runs)
    owners = [run for run in runs for _ in run.text]
    lines, at, end = [], len(text) - len(text.lstrip()), len(text.rstrip())
    while at < end:  # `wrapped_text` takes only so much at a time.
        for part in filter(None, wrapped_text(text[at:end], width)):
            at = text.index(part, at)
            line = []
            for run, same in groupby(owners[at : at + len(part)]):
                count = len(list(same))
                line.append(run._replace(text=text[at : at + count]))
                at += count
            lines.append(line)
        at = len(text) - len(text[at:].lstrip())
    return lines


def hanging(lead: Runs, lines: Sequence[Runs]) -> list[Runs]:
    """`lead` before the first line, and the others indented as far."""
    indent = [Run(" " * length_of(lead))]
    return [[*(indent if number else lead), *line] for number, line in enumerate(lines or [[]])]


def flowed(entries: Sequence[Runs], width: int) -> list[Runs]:
    """Entries with dots between them. None is split unless it needs more than a line."""
    lines: list[Runs] = []
    for entry in entries:
        if lines and length_of(lines[-1]) + length_of(entry) + 3 <= width:
            lines[-1] += [Run(" · ", "quiet"), *entry]
        else:
            lines += wrapped(entry, width)
    return lines
