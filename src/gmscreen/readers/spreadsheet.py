"""A spreadsheet of characters, a row each, as people save it. It knows no game."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice, zip_longest

from msgspec import Struct

from gmscreen.errors import Refusal
from gmscreen.readers.reading import Found, Reading, Remark
from gmscreen.words import clip, slug

MAX_ROWS = 500
MAX_COLUMNS = 200
_SEPARATORS = ",;\t|"
# How far down, in lines that aren't blank, the header may stand.
_HEADER_WITHIN = 12

_SPELLINGS = {
    "name": "character character-name char char-name pc pc-name hero adventurer names",
    "player": "player-name played-by plyr owner",
    "race": "ancestry species kin kindred folk heritage",
    "class": "cls calling profession character-class",
    "level": "lvl lv lev l",
    "xp": "exp experience experience-points xp-total total-xp",
    "hp": "hit-points hitpoints hits hps health",
    "mp": "magic-points spell-points",
    "ac": "armour-class armor-class",
    "coin": "coins money cash purse wealth",
    "gp": "gold gold-pieces",
    "sp": "silver silver-pieces",
    "cp": "copper copper-pieces",
    "gear": "equipment inventory items possessions kit",
    "notes": "note comments comment remarks",
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma chr",
}
_MEANINGS = {each: key for key, others in _SPELLINGS.items() for each in (key, *others.split())}
_QUALIFIERS = {
    **dict.fromkeys(("max", "maximum", "total", "full"), "max"),
    **dict.fromkeys(("current", "cur", "curr", "now", "left"), "current"),
}
_RUN_TOGETHER = re.compile(r"(max|current|cur)([hm]p)|([hm]p)(max)")
_OF_MONSTERS_OR_TABLES = re.compile(
    r"hd|hit-dice|ml|morale|cr|n[oa](-appearing)?|number-appearing|\d*d\d*|roll|price|cost"
)
# What a spreadsheet would run, and text that only looks as if it had been guarded already.
_FORMULA = re.compile(r"'*+\s*+[-=+@＝＋－＠]|'*+[\t\r]")
_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_RULE = re.compile(r"[-:=\s]*")
_END = "\0end"


class Cell(Struct, frozen=True):
    """`key` is the heading in its usual spelling: `max-hp` for `Hit Points (Max.)`."""

    heading: str
    key: str
    text: str


class Row(Struct, frozen=True):
    """Blank cells are left out."""

    name: str
    cells: list[Cell]


class _Header(Struct, frozen=True):
    separator: str
    line: int
    headings: list[str]
    keys: list[str]

    @property
    def known(self) -> int:
        bare = {key.removeprefix("max-").removeprefix("current-") for key in self.keys}
        return len(bare & _SPELLINGS.keys())


def key_of(heading: str) -> str:
    # H.P. is HP.
    whole = slug(re.sub(r"(?<=\b\w)\.(?=\w\b)", "", heading[:100]))
    if together := _RUN_TOGETHER.fullmatch(whole):
        whole = "-".join(filter(None, together.groups()))
    if whole in _MEANINGS:
        return _MEANINGS[whole]
    words = whole.split("-")
    for qualifier, rest in ((words[0], words[1:]), (words[-1], words[:-1])):
        if rest and qualifier in _QUALIFIERS:
            return f"{_QUALIFIERS[qualifier]}-{_MEANINGS.get('-'.join(rest), '-'.join(rest))}"
    return whole


def recognise(text: str) -> bool:
    header = _header(text)
    if not header or any(map(_OF_MONSTERS_OR_TABLES.fullmatch, header.keys)):
        return False
    if header.separator == "|":
        # A table in the midst of prose is part of a page.
        lines = [line for line in text[:100_000].splitlines() if line.strip()]
        if sum("|" not in line for line in lines) > 3:
            return False
    return header.known > 2 or bool({"level", "player", "class", "xp"} & set(header.keys))


def read(text: str) -> Reading[Row]:
    if not (header := _header(text)):
        why = "No header has a Name column. Put one above the characters, who have a row each."
        return Reading(remarks=[Remark(1, why, skipped=True)])
    if len(header.keys) > MAX_COLUMNS:
        raise Refusal(f"A spreadsheet can have {MAX_COLUMNS} columns at most. Remove some.")
    found: list[Found[Row]] = []
    remarks: list[Remark] = []
    for line, texts in _rows(text, header.separator, remarks):
        if line <= header.line or texts == header.headings or all(map(_RULE.fullmatch, texts)):
            continue
        if len(found) + len(remarks) >= MAX_ROWS:
            raise Refusal(f"A spreadsheet can have {MAX_ROWS} rows at most. Split it.")
        if isinstance(row := _row(header, texts), Row):
            found.append(Found(line, row))
        else:
            remarks.append(Remark(line, row, skipped=True))
    if not (found or remarks):
        remarks.append(Remark(header.line, "Nobody is listed under this header.", skipped=True))
    return Reading(found, remarks)


def written(rows: Iterable[Iterable[str]]) -> str:
    """As CSV. An apostrophe goes before text that a spreadsheet would take for a formula."""
    stream = io.StringIO()
    for row in rows:
        cells = ["'" * bool(_FORMULA.match(c) and not _NUMBER.fullmatch(c)) + c for c in row]
        # Some spreadsheets part cells at these too, unless they are quoted.
        quoted = (
            '"' + c.replace('"', '""') + '"' if re.search('[",;|\t\r\n]', c) else c for c in cells
        )
        stream.write(",".join(quoted) + "\n")
    return stream.getvalue()


def _row(header: _Header, texts: list[str]) -> Row | str:
    """The row, or why it is nobody."""
    columns = zip_longest(header.headings, header.keys, texts[:MAX_COLUMNS], fillvalue="")
    cells = [
        Cell(heading or f"Column {place}", key, _unguarded(text))
        for place, (heading, key, text) in enumerate(columns, 1)
        if text
    ]
    first = header.keys.index("name")
    name = _unguarded("".join(texts[first : first + 1]))
    if not name:
        return "This row has no name. Give it one."
    if len(texts) > len(header.keys):
        sums = f"{len(texts)} cells, and the header {len(header.keys)}"
        if len(texts) > MAX_COLUMNS or header.separator == ",":
            cure = "Put quotation marks round a cell with a comma in it, or add a heading"
            return f"{clip(name)}'s row has {sums}, so they may be out of place. {cure}."
    if slug(name) in ("total", "totals", "sum", "average", "party-total"):
        return f"'{clip(name)}' is taken for a sum, and not a character."
    cells.remove(next(cell for cell in cells if cell.key == "name"))
    if not cells and header.known > 1:
        return f"'{clip(name)}' stands alone in its row. If it is someone, give them a level."
    return Row(name, cells)


def _unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def _header(text: str) -> _Header | None:
    """Of the first rows, parted at each separator, the one with the most headings that we know."""
    start, headers = text[:50_000], []
    for separator in _SEPARATORS:
        for line, headings in islice(_rows(start, separator, []), _HEADER_WITHIN):
            keys = [key_of(heading) for heading in headings[: MAX_COLUMNS + 1]]
            if "name" in keys:
                headers.append(_Header(separator, line, headings, keys))
    return max(headers, key=lambda each: (each.known, len(each.keys), -each.line), default=None)


def _rows(text: str, separator: str, remarks: list[Remark]) -> Iterator[tuple[int, list[str]]]:
    """Each row that isn't blank, with its first line, and without blank cells at its end."""
    # A quotation that is never closed swallows the last line, which is how it is found.
    stream = io.StringIO(f"{text.removeprefix(chr(0xFEFF))}\n{_END}", newline=None)
    reader, line = csv.reader(stream, delimiter=separator, skipinitialspace=True), 1
    try:
        for cells in reader:
            if cells and cells[-1].endswith(_END):
                if cells != [_END]:
                    why = "A quotation is not closed, so nothing is read from here on. Close it."
                    remarks.append(Remark(line, why, skipped=True))
                return
            texts = [cell.strip() for cell in cells]
            while texts and not texts[-1]:
                texts.pop()
            if texts:
                yield line, texts
            line = reader.line_num + 1
    except csv.Error:
        why = "A cell is too long, so nothing is read from here on. Look for an open quotation."
        remarks.append(Remark(line, why, skipped=True))
