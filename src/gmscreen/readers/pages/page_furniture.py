"""The page numbers and running heads in text from a PDF."""

import re
from collections import defaultdict
from itertools import pairwise

from gmscreen.readers.pages import keys
from gmscreen.readers.pages.markup import has_statistics

_SHORTEST_PAGE = 8
_EDGE = 2
_NUMBER = re.compile(r"[-–—\[ ]*(?:page )?(\d{1,3})(?: (?:of|/) \d{1,3})?[-–—\] ]*", re.I)
_NUMBERED_HEAD = re.compile(r"(\d{1,3}) \D+|\D+ (\d{1,3})")


def furniture(lines: list[str]) -> set[int]:
    """Their places among the lines, which still have any form feeds."""
    filled = [at for at, line in enumerate(lines) if line.strip()]
    words = [" ".join(lines[at].split()) for at in filled]
    starts = {
        n for n, (a, b) in enumerate(pairwise(filled), 1) if "\f" in "".join(lines[a + 1 : b + 1])
    }
    numbered = [
        (n, int(found[1])) for n, line in enumerate(words) if (found := _NUMBER.fullmatch(line))
    ]
    if starts or (filled and "\f" in "".join(lines[filled[-1] + 1 :])):
        ends = {n + step for n in (0, *starts, len(words)) for step in (-1, 0)}
        near = {n + step for n in ends for step in (-1, 0, 1)}
        numbers = {n for n, _ in numbered if n in ends} | _counting_up(
            [e for e in numbered if e[0] in near], 1
        )
    else:
        numbers = _counting_up(numbered, _SHORTEST_PAGE)
    edges = {
        n + step for n in (0, *numbers, *starts, len(words)) for step in range(-_EDGE, _EDGE + 1)
    }
    alike = defaultdict(list)
    for n, line in enumerate(words):
        if _may_be_a_head(line):
            # Facing pages have the same words in the other order.
            alike[frozenset(re.findall(r"[^\W\d]+", line))].append(n)
    heads = set()
    for places in alike.values():
        at_edges = [n for n in places if n in edges]
        if (numbers or starts) and len(at_edges) > 1 and len(at_edges) * 3 >= len(places) * 2:
            heads.update(at_edges)
        elif len(places) > 2:
            matched = ((n, _NUMBERED_HEAD.fullmatch(words[n])) for n in places)
            paged = _counting_up(
                [(n, int(m[1] or m[2])) for n, m in matched if m], 2 * _SHORTEST_PAGE
            )
            heads.update(paged if len(paged) == len(places) else ())
    return {filled[n] for n in numbers | heads}


def _counting_up(numbered: list[tuple[int, int]], apart: int) -> set[int]:
    """Those that follow or lead to another, a page away. A page of pictures may be missed."""
    last_seen: dict[int, int] = {}
    found = set()
    for place, number in numbered:
        earlier = last_seen.get(number - 1, last_seen.get(number - 2))
        if earlier is not None and place - earlier >= apart:
            found |= {earlier, place}
        last_seen[number] = place
    return found


def _may_be_a_head(line: str) -> bool:
    if (
        len(line) > 80
        or line[0].islower()
        or line[-1] in ".,:;"
        or not re.search(r"[^\W\d]{3}", line)
    ):
        return False
    key = keys.keyed(line)
    return not (
        (key and key.marked)
        or keys.group_tag(line)
        or has_statistics(line)
        or "☐" in line
        or line.startswith("HP")
    )
