"""Stat blocks in tables, ruled with bars or spaced with tabs."""

import re
from collections.abc import Iterator
from itertools import groupby

from gmscreen.readers.statblocks.fields import Stat
from gmscreen.readers.statblocks.labels import DEFENCE, HEALTH, Field, field_for, is_a_monster
from gmscreen.readers.statblocks.markup import closed_up
from gmscreen.readers.statblocks.source import Column, Region, Source

MOST_COLUMNS = 40
_RULE = re.compile(r"[-|:+= \t]*")
_DITTO = re.compile(r'(?i)"?|same|ditto')
_FOR_ALL_COLUMNS = re.compile(r"^-+ (.*?) -+$")
Row = tuple[int, list[str]]


def _cells(line: str) -> list[str]:
    if "|" in line:
        cells = line.strip().removeprefix("|").removesuffix("|").split("|")
    else:
        cells = line.rstrip().split("\t")
    return [closed_up(cell) for cell in cells[: MOST_COLUMNS + 1]]


def _down(rows: list[Row]) -> list[Column]:
    """Labels down the side, and a monster in each column."""
    names: list[str] = []
    if field_for(rows[0][1][0]) in (None, Field.NAME):
        names, rows = rows[0][1], rows[1:]
    width = max(len(cells) - cells[::-1].index(last) for _, cells in rows if (last := _last(cells)))
    columns = [Column([]) for _ in range(1, width)]
    if len(names) == width - 1 and names[0]:
        names = ["", *names]  # a head whose empty corner was lost
    for column, name in zip(columns, names[1:], strict=False):
        column.name = "" if name.lower() in ("value", "stat", "stats", "details") else name
    if len(columns) == 1 and names and not any(names[1:]):
        columns[0].name = names[0]
    for row, (label, *cells) in rows:
        value = ""
        for place, column in enumerate(columns):
            if place < len(cells) and not _DITTO.fullmatch(cells[place]):
                value = _FOR_ALL_COLUMNS.sub(r"\1", cells[place])
            elif not place:  # one value, centred under them all
                value = _FOR_ALL_COLUMNS.sub(r"\1", next(filter(None, cells), ""))
            column.stats.append(Stat(field_for(label), label.rstrip(":"), value, row + 1))
    return columns


def _last(cells: list[str]) -> str:
    return next(filter(None, reversed(cells)), "")


def _paired(rows: list[Row]) -> Column:
    """Several labels to a row, each with its value beside it."""
    return Column(
        [
            Stat(field_for(label), label.rstrip(":"), value, row + 1)
            for row, cells in rows
            for label, value in zip(cells[::2], cells[1::2], strict=False)
        ]
    )


def _across(source: Source, rows: list[Row]) -> Iterator[Region]:
    """Labels along the top, and a monster in each row."""
    (head, labels), *body = rows
    fields = [field_for(label) for label in labels]
    if Field.NAME not in fields and fields[0] is None:
        fields[0] = Field.NAME
    for row, cells in body:
        stats = [Stat(*stat, row + 1) for stat in zip(fields, labels, cells, strict=False)]
        start = source.starts[head if len(body) == 1 else row]
        yield Region(start, source.end_of(row), [Column(stats)], alone=len(body) > 1)


def _fields(labels: list[str]) -> set[Field]:
    return {field for label in labels if (field := field_for(label))}


def _regions(source: Source, rows: list[Row]) -> Iterator[Region]:
    start, end = source.starts[rows[0][0]], source.end_of(rows[-1][0])
    side, top = _fields([cells[0] for _, cells in rows]), _fields(rows[0][1])
    third = _fields([cells[2] for _, cells in rows if len(cells) > 3])
    if is_a_monster(top) and top & DEFENCE and not _fields(rows[0][1][1::2]) <= {Field.NAME}:
        yield from _across(source, rows)
    elif len(third) > 1 and is_a_monster(side | third):
        yield Region(start, end, [_paired(rows)])
    # A table of a dragon's ages has hit dice and damage, but is no stat block.
    elif side & DEFENCE and (side & HEALTH or len(side) > 3):
        yield Region(start, end, _down(rows))
    elif side & HEALTH:
        yield Region(start, end, [])


def in_tables(source: Source) -> Iterator[Region]:
    """A region without columns is a table that only looks like a stat block."""
    if "|" not in source.text and "\t" not in source.text:
        return
    lines = enumerate(source.lines)
    for is_table, table in groupby(lines, lambda line: "|" in line[1] or "\t" in line[1].rstrip()):
        if is_table:
            rows = [(row, _cells(line)) for row, line in table if not _RULE.fullmatch(line)]
            rows = [(row, cells) for row, cells in rows if any(cells)]
            if len(rows) > 1:
                yield from _regions(source, rows)
