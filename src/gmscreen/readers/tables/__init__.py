"""Random tables, from Markdown, plain text, CSV and Foundry."""

import re

from gmscreen.readers import data
from gmscreen.readers.reading import Reading, with_unix_lines
from gmscreen.readers.tables import foundry, markdown, separated
from gmscreen.readers.tables.grids import tables_in
from gmscreen.readers.tables.table import Grid, Row, Table

# Lines that are longer are prose, and no list of results.
MAX_BARE_LINE = 200

_INVISIBLE = str.maketrans("\xa0\u202f\u2009", "   ", "\ufeff\u200b\xad")
_PROSE = re.compile(r"[^#<:^`].*\.\s*$")
_RESULTS_KEY = re.compile(r"^[ -]*results:", re.M)
_LONE_HEADER = re.compile(r"(?i)name|result|entry|item|text|.*\b\d*d[\d%]+\b\)?|.*:")


def read(text: str, name: str = "", *, strict: bool = False) -> Reading[Table]:
    """`name` is for a table that has none. With `strict`, as in a page, only what has dice counts.

    `links.Links` makes a `RandomTable` of each.
    """
    text = _tidied(text)
    if strict:
        return tables_in(markdown.grids_in(text), name, strict=True)
    text = _unfenced(text)
    if _is_data(text):
        return foundry.read_entries(data.entries(text))
    grids = separated.grids_in(text) or markdown.grids_in(text) or _bare_lines(text)
    return tables_in(grids, name, strict=False)


def recognise(text: str) -> bool:
    """Whether it has a table with dice, or holds nothing but tables and lists."""
    text = _unfenced(_tidied(text))
    if _is_data(text):
        return "results" in text and any(foundry.roll_tables(data.load(text)))
    grids = separated.grids_in(text) or markdown.grids_in(text)
    if tables_in(grids, "", strict=True).found:
        return True
    # Without dice it may be any note, so it must have no prose, and results that are no sentences.
    inside = {line for grid in grids for line in range(grid.rows[0].line, grid.last_line + 1)}
    outside = [line for at, line in enumerate(text.split("\n"), 1) if at not in inside]
    if any(grid.last_line for grid in grids) and any(map(_PROSE.match, outside)):
        return False
    found = [each.thing for each in tables_in(grids, "", strict=False).found]
    if any("-" in span for table in found if table.dice for span in table.rows):
        return True
    cells = [row.cells[-1] for grid in grids for row in grid.rows]
    single = all(len(row.cells) == 1 for grid in grids for row in grid.rows)
    listed = single or all(table.dice or not table.column for table in found)
    return bool(found) and listed and sum(each.endswith(".") for each in cells) * 2 < len(cells)


def _tidied(text: str) -> str:
    return with_unix_lines(text).translate(_INVISIBLE)


def _unfenced(text: str) -> str:
    """What is copied from a chat comes in a code fence. Its lines keep their numbers."""
    whole = text.strip()
    if whole.startswith("```") and whole.endswith("```") and whole.count("```") == 2:
        return re.sub("```.*", "", text)
    return text


def _is_data(text: str) -> bool:
    return data.is_json(text) or (data.may_be_yaml(text) and bool(_RESULTS_KEY.search(text)))


def _bare_lines(text: str) -> list[Grid]:
    """A lone column, with a result on each line."""
    lines = [(at, line.strip()) for at, line in enumerate(text.split("\n"), 1) if line.strip()]
    caption = ""
    if lines and (lines[0][1].startswith("#") or _LONE_HEADER.fullmatch(lines[0][1][:80])):
        header = lines.pop(0)[1]
        caption = "" if header.isalpha() else header.strip("# ")
    if len(lines) < 2 or any(len(line) > MAX_BARE_LINE or line[0] == "#" for _, line in lines):
        return []
    rows = [Row(at, [re.sub(r'^"(.*)"$', r"\1", line).replace('""', '"')]) for at, line in lines]
    return [Grid(rows=rows, is_list=True, caption=caption)]
