"""Finds the tables and lists in Markdown or plain text.

It goes by lines, since what a PDF gives and what people type is seldom valid Markdown.
"""

import re

from gmscreen.readers.tables.cells import words_of
from gmscreen.readers.tables.lists import list_at
from gmscreen.readers.tables.ranges import dice_in, names_dice, ranges_in
from gmscreen.readers.tables.table import Grid, Row

MAX_CAPTION = 70

_HEADING = re.compile(r" {0,3}(#{1,6})\s(.*)")
_QUOTED = re.compile(r"^(?: {0,3}>(?![=\d]) ?)+(?:\[!\w+\][-+]? ?)?")
_RULE_CELL = re.compile(r"\s*:?[-=–—]+:?\s*")
_CELL = re.compile(r"(?:\\.|\[\[[^\[\]]{1,200}\]\]|`dice[^`]{1,200}`|[^|])*")
_ANCHOR = re.compile(r"\^([\w-]{1,80})")
_DECORATION = re.compile(r"```.*|~~~.*|:::.*|(?:</?\w+>)+|[-*_=+ ]{3,}|\{[:.#].*\}|<!--.*-->")


def grids_in(text: str) -> list[Grid]:
    lines = [_QUOTED.sub("", line).rstrip() for line in text.split("\n")]
    grids: list[Grid] = []
    headings: dict[int, str] = {}
    above: list[str] = []
    at = _past_front_matter(lines)
    while at < len(lines):
        line = lines[at].strip()
        underline = lines[at + 1].strip() if at + 1 < len(lines) else ""
        if heading := _HEADING.fullmatch(lines[at]):
            level, words = len(heading[1]), heading[2].rstrip("# ")
        elif line and "|" not in line and re.fullmatch("={3,}|-{3,}", underline):
            alone = not (at and lines[at - 1].strip()) and len(line) <= MAX_CAPTION
            level, words = alone * (1 if underline[0] == "=" else 2), line
        else:
            level, words = 0, ""
        if level:
            headings = {depth: each for depth, each in headings.items() if depth < level}
            headings[level], above = words_of(re.sub(r"\{#[\w-]+\}$", "", words[:300])), []
        elif grid := _table_at(lines, at) or list_at(lines, at):
            at = grid.last_line
            if len(grid.rows) > 1:
                grid.headings = tuple(headings.values())
                _introduce(grid, above)
                if grids and not any(above) and _goes_on(grids[-1], grid):
                    grids[-1].rows += grid.rows[1:]
                    grids[-1].last_line = at
                else:
                    grids.append(grid)
            # A list's last item may bring in the list that is nested under it.
            above = [grid.rows[-1].cells[-1]] if grid.is_list else []
            if above and not (at < len(lines) and lines[at].startswith((" ", "\t"))):
                above = []
            continue
        elif (anchor := _ANCHOR.fullmatch(line)) and grids and not any(above):
            grids[-1].anchor = anchor[1]
        elif not _DECORATION.fullmatch(line) and (line or (above and above[-1])):
            above = [*above[-8:], line]
        at += 1
    return grids


def _goes_on(earlier: Grid, grid: Grid) -> bool:
    """A table that was broken over two pages has its header twice."""
    if earlier.headings != grid.headings or earlier.rows[0].cells != grid.rows[0].cells:
        return False
    last, first = (ranges_in(words_of(row.cells[0])) for row in (earlier.rows[-1], grid.rows[1]))
    return bool(last and first) and first[0][0] > last[-1][1]


def _past_front_matter(lines: list[str]) -> int:
    if lines[0] == "---" and "---" in lines[1:100] and re.match(r"[\w-]+:", lines[1]):
        return lines.index("---", 1) + 1
    return 0


def _table_at(lines: list[str], start: int) -> Grid | None:
    if re.match(r"\s*(?:[-*+]|\d+[.)]) [^|]", lines[start]):
        return None  # An item of a list may have a bar in it.
    rows: list[Row] = []
    at, has_header = start, False
    while at < len(lines) and "|" in lines[at] and len(whole := _cells(lines[at])) > 1:
        line = lines[at].strip()
        cells = whole[line.startswith("|") : -1 if not whole[-1] else None]
        if cells and all(_RULE_CELL.fullmatch(cell) for cell in cells):
            has_header = has_header or len(rows) == 1
        elif cells:
            rows.append(Row(at + 1, cells))
        at += 1
    return Grid(rows=rows, has_header=has_header, last_line=at) if at - start > 1 else None


def _cells(line: str) -> list[str]:
    cells, at = [], 0
    while at <= len(line) and (cell := _CELL.match(line, at)):
        cells.append(cell[0].strip().replace("\\|", "|"))
        at = cell.end() + 1
    return cells


def _introduce(grid: Grid, above: list[str]) -> None:
    """A short line just above is its caption, or the header of plain columns."""
    above = "\n".join(above).strip().split("\n")
    last, first = above[-1], grid.rows[0]
    header = re.split(r"\t+| {2,}", last[:400])
    if grid.is_list and len(header) == len(first.cells) > 1 and names_dice(words_of(header[0])):
        grid.rows.insert(0, Row(first.line - 1, header))
        grid.has_header, grid.is_list = True, False
        above = "\n".join(above[:-1]).strip().split("\n")
    elif grid.is_list and re.fullmatch(r"(?i)(?:\d*d[\d%]+|roll) +result", words_of(last)):
        grid.lead = f"Roll {last}:"
        above = "\n".join(above[:-1]).strip().split("\n")
    words = re.sub(r"^(?:Table)?: ", "", words_of(above[-1]))
    marked = above[-1].startswith(("*", "_")) and above[-1].rstrip(":").endswith(("*", "_"))
    sentence = words.endswith((".", "!", ",")) or words[:1].islower() or len(words.split()) > 6
    sentence = sentence or bool(re.search(r"\d.*, |, .*\d", re.sub(r"\(.*", "", words[:99])))
    titled = words[:1] == "d" and dice_in(words[:5]) and not words.endswith(".")
    if words and len(words) <= MAX_CAPTION and (marked or titled or not sentence):
        grid.caption, above = words, above[:-1]
    paragraph = "\n".join(above).strip().rpartition("\n\n")[2]
    grid.lead = f"{words_of(paragraph[-1000:])} {grid.lead}".strip()
