"""What stands around a stat block: its name and count before it, and its description after."""

import re
from bisect import bisect_left

from msgspec import Struct

from gmscreen.readers.statblocks.markup import closed_up, plain
from gmscreen.readers.statblocks.record import Trait
from gmscreen.readers.statblocks.source import Source
from gmscreen.readers.statblocks.values import amount
from gmscreen.words.english import number_words, singular

FURTHEST_NAME = 60  # lines above the block
_HEADING = re.compile(r" {0,8}(#{1,6}) +(.*)")
_BOLD_LINE = re.compile(r"[>\s]*(?:\*\*|__|<b>|<strong>)[^\n]{1,80}(?:\*\*|__|</b>|</strong>):?\s*")
_SEPARATOR = re.compile(r"\s*(?:@@+|%%+|={3,}|~{3,})\s*")
_SMALL_WORDS = {"of", "the", "and", "or", "a", "an", "in", "with", "de", "von", "to", "at"}
_COUNTS = {"a": 1, "an": 1, **number_words(12)}
_AMOUNT = r"\d{0,3}d\d{1,3}(?:[-+]\d\d?)?|\d{1,3}(?:-\d{1,3})?"
_LEADING_COUNT = re.compile(rf"(?i)(?:^| )({_AMOUNT}|{'|'.join(_COUNTS)})(?: ?[×x])? (?=[^\W\d])")
_TRAILING_COUNT = re.compile(rf" ?(?:\(({_AMOUNT})\)|[×x] ?(\d{{1,3}}))$")
_WRAPPED_START = re.compile(rf"(?:^|(?<=\. ))(?:{_AMOUNT})((?: [A-Z][a-z]+){{0,3}}) *$")
_TRAIT = re.compile(
    r"^[> \t]{0,8}(?:(?:[-*+▶•] {0,3})?(?:\*\*\*?|__)([^*_\n]{1,60})(?:\*\*\*?|__)[:.]?"
    r"|[-*+▶•] {0,3}([A-Z][\w' ]{1,30}):|([A-Z][a-z]+(?: [A-Za-z]+){0,2})\.(?= [A-Z\d]))[ ]+(\S.*)",
    re.MULTILINE,
)


class Title(Struct, frozen=True):
    """`level` is a heading's. An `inline` name is in the same sentence as the values."""

    name: str
    start: int
    count: str = ""
    level: int = 0
    inline: bool = False


def tidied(name: str) -> str:
    name = name.strip(" #:.-")
    return re.sub(r"'S\b", "'s", name.title()) if name.isupper() and len(name) > 2 else name


def _counted(words: str) -> tuple[str, str, int]:
    """The name, its count, and how many words come before them in `Here are 4 bog imps`."""
    count, skipped = "", 0
    if trailing := _TRAILING_COUNT.search(words):
        count, words = trailing[1] or trailing[2], words[: trailing.start()]
    else:
        counts = list(_LEADING_COUNT.finditer(words))
        is_name = (
            counts and counts[-1].start() and not counts[-1][1][0].isdigit() and words.istitle()
        )
        if counts and not is_name:
            skipped = len(words[: counts[-1].start()].split())
            count, words = counts[-1][1], words[counts[-1].end() :]
    count = str(_COUNTS.get(count.lower()) or amount(count))
    if len(words.split()) > 7:
        skipped += len(words.split()) - 2
        words = " ".join(words.split()[-2:])
    name = tidied(words)
    name = name[:1].upper() + name[1:]
    return singular(name) if count not in ("", "1") else name, count, skipped


def _inline(source: Source, start: int, end: int, floor: int) -> Title | None:
    """The name that ends a stretch of one line, as in `... asleep. 4 Orcs:`."""
    before = source.text[start:end].rstrip(" :(-,.[|")
    sentences = list(re.finditer(r"[.!?:;] +(?=\S)|^ *(?:[-*+•#]+ +)", before))
    start += sentences[-1].end() if sentences else 0
    words = before[sentences[-1].end() :] if sentences else before
    row = source.row(start)
    if row and not sentences and source.starts[row - 1] >= floor and words.lstrip()[:1].isupper():
        wrapped = _WRAPPED_START.search(source.lines[row - 1][-80:])
        # A number alone is a page's, unless the name is of several.
        if wrapped and (wrapped[1] or words.endswith("s")):
            start = source.end_of(row - 1) - len(wrapped[0])
            words = source.text[start : source.starts[row] + len(before)]
    name, count, skipped = _counted(closed_up(words))
    if not any(letter.isalpha() for letter in name):
        return None
    start += [word.start() for word in re.finditer(r"\S+", words)][skipped]
    while start > floor and source.raw[start - 1] in "*_[":
        start -= 1
    return Title(name, start, count, inline=True)


def _looks_like_a_name(line: str, *, adjacent: bool) -> bool:
    words = re.findall(r"[^\W\d][\w']*", re.sub(r"(?<=\w)-\w+| \([^()]*\)", "", line))
    if not words or len(line) > 70 or line[-1] in ".,;!?" or line[0] in "-*|@" or ": " in line:
        return False
    if all(word[0].isupper() or word in _SMALL_WORDS for word in words):
        return bool(words[0][0].isupper())
    return adjacent and len(words) <= 5


def title_of(source: Source, start: int, floor: int) -> Title | None:
    """The name of the block whose first label is at `start`, looking no further up than `floor`."""
    row = source.row(start)
    if title := _inline(source, max(source.starts[row], floor, start - 200), start, floor):
        return title
    adjacent, fallback = True, None
    for above in range(row - 1, max(row - FURTHEST_NAME, -1), -1):
        line, at = source.lines[above], source.starts[above]
        if at < floor or _SEPARATOR.fullmatch(line):
            break
        if heading := _HEADING.match(line):
            name = tidied(closed_up(heading[2]))
            if name.lower() not in ("", "stats", "statistics", "stat block", "contents", "combat"):
                return Title(name, at, level=len(heading[1]))
            continue
        line = closed_up(line[:200])
        if not any(letter.isalpha() for letter in line):
            continue
        if (
            adjacent
            and line.endswith(":")
            and (title := _inline(source, at, source.end_of(above), floor))
        ):
            return title
        line = re.sub(r"(?i)^(?:title|name): ", "", line)
        bold = _BOLD_LINE.fullmatch(source.raw_line(above)[:200]) and ": " not in line
        if bold or _looks_like_a_name(line, adjacent=False):
            name, count, _ = (
                _counted(line) if line[0].isdigit() or line[-1] == ")" else (line, "", 0)
            )
            return Title(tidied(name), at, count)
        if adjacent and _looks_like_a_name(line, adjacent=True):
            fallback = Title(tidied(line[0].upper() + line[1:]), at)
            if (
                above
                and not source.lines[above - 1].strip()
                and line[0].isupper()
                and above == row - 1
            ):
                break
        adjacent = False
    return fallback


def entry_end(source: Source, title: Title, end: int, limit: int) -> int:
    """Where the description stops, after a block that ends at `end`, and by `limit` at most."""
    row = source.row(end)
    quoted = source.raw_line(row)[:20].lstrip().startswith(">")
    for below in range(row + 1, source.row(limit) + 1):
        line = source.lines[below]
        heading = _HEADING.match(line)
        if (
            _SEPARATOR.fullmatch(line)
            or (heading and len(heading[1]) <= (title.level or 6))
            or (quoted and not source.raw_line(below).lstrip().startswith(">"))
            or (title.inline and not re.match(r" *(?:[-*▶•] |$)", line))
        ):
            return min(source.starts[below], limit)
    return limit


def shared_text(source: Source, title: Title, headings: list[tuple[int, int]]) -> tuple[int, int]:
    """Where the text is that stands between the heading above this one and its first kind."""
    place = bisect_left(headings, (title.start, 0))
    for above in range(place - 1, max(place - FURTHEST_NAME, -1), -1):
        if headings[above][1] < title.level:
            return headings[above][0], min(headings[above + 1][0], headings[above][0] + 8000)
    return 0, 0


def headings_in(source: Source) -> list[tuple[int, int]]:
    """The position and level of each."""
    found = (
        (at, _HEADING.match(line)) for at, line in zip(source.starts, source.lines, strict=True)
    )
    return [(at, len(heading[1])) for at, heading in found if heading]


def traits_in(raw: str, *, unmarked: bool = False) -> list[Trait]:
    """With `unmarked`, a paragraph that starts `Keen Senses. ` counts as well."""
    return [
        Trait(plain(match[1] or match[2] or match[3]).rstrip(":."), plain(match[4]))
        for match in _TRAIT.finditer(raw.replace("\xa0", " "))
        if unmarked or not match[3]
    ]
