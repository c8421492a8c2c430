"""A stat block's text for a screen, without the line ends and tick boxes of its printed column."""

import re
from collections.abc import Iterable

_BOXES = re.compile(r" ?[☐□❑❏▢][☐□❑❏▢\s]*(\d+(?= ?[☐□❑❏▢]))?")
_LABELLED = re.compile(r"[^\W\d][\w .'/-]{0,24}:(?: |$)")
_SET_APART = re.compile(r"\s|[-*+•>#]+ |\d+[.)] |```|[{}\[\]\"]")
_SHORTEST_FULL_LINE = 30


def reflowed(lines: Iterable[str]) -> str:
    pieces, last = [], ""
    for line in lines:
        pieces += [" " if _runs_on(last, line) else "\n", line]
        last = line
    return _BOXES.sub(_in_place_of_boxes, "".join(pieces)).strip()


def _in_place_of_boxes(found: re.Match[str]) -> str:
    """A comma before the next creature's hit points, or else the space that followed them."""
    return f", {found[1]}" if found[1] else found[0][len(found[0].rstrip()) :]


def _runs_on(last: str, line: str) -> bool:
    if not (last and line) or "|" in last + line or re.match(r"#+ |```", last):
        return False
    if _SET_APART.match(line) or _LABELLED.match(line):
        return False
    if last[-1] == "," or last.count("(") > last.count(")"):
        return True
    # In a line of prose, a sentence may go on with a name or a number.
    is_prose = not _LABELLED.match(last) and bool(re.search(r"(?: [a-z]+){3}$", last))
    return len(last) >= _SHORTEST_FULL_LINE and (line[0].islower() or is_prose)
