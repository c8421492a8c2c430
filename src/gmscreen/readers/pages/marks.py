"""The lines of a page that could start a room: headings, lead-ins and numbered items."""

import re
from collections.abc import Iterator
from enum import Enum, auto

from msgspec import Struct

from gmscreen.readers.pages import keys
from gmscreen.readers.pages.markup import bare, has_statistics

BELOW_HEADINGS = 7
_LOOK_AHEAD = 400

# It starts with a newline, which the engine finds much faster than it tries `^` everywhere.
_LINE = re.compile(
    r"\n {0,3}(?:(?P<hashes>#{1,6})(?:[ \t]|(?=\d+\. ))(?P<heading>[^\n]*)"
    r"|(?P<underline>={3,}|-{3,})[ \t]*(?=\n|\Z)"
    r"|(?P<lead_in>(?:[-*+] )?(?:\*\*|__)?[*_]?"
    rf"(?:[-−(#]?\d|[A-Z]{{1,2}}[-.]?\d|(?i:{keys.AREA_WORD})s? ?#?[A-Z]?\d)[^\n]*)"
    r"|(?P<banner>(?:\*\*|__)[^\n*_]{3,60}(?:\*\*|__)(?=[ \t]*\n)"
    r"|[A-Z][A-Z'’ .\d-]{3,50}+(?::|(?=\n))))"
)
_BOLD = re.compile(r"(\*\*|__)(.{1,120}?)\1")
_CAPITALS = re.compile(r"([^a-z:.]{3,80}?)(?:[:.](?: |$)| [-–—] |$)")
_TITLED = re.compile(r"([A-Z][^.:!?]{1,50}?)(?::|\.| [-–—])(?: |$)")


class Form(Enum):
    HEADING = auto()
    LEAD_IN = auto()  # `**B2: Well**`, `Area 12 -` or `12. WELL:`
    NAMED_ITEM = auto()  # `4. **Well**` or `4. Well: text`
    ITEM = auto()  # `4. A dry well.`
    BANNER = auto()  # a line in bold or in capitals, with no key


class Mark(Struct, eq=False):
    """`body` is the offset after its line. `stop` is where the next mark starts."""

    form: Form
    start: int
    body: int
    words: str
    depth: int = BELOW_HEADINGS
    key: keys.Keyed | None = None
    name: str = ""
    stop: int = 0
    parent: "Mark | None" = None


def marks_in(text: str) -> list[Mark]:
    """Each with the heading that it comes under."""
    marks = list(_scan(text))
    above: list[Mark] = []
    for mark, stop in zip(marks, [*(m.start for m in marks[1:]), len(text)], strict=False):
        while above and above[-1].depth >= mark.depth:
            above.pop()
        mark.stop, mark.parent = stop, above[-1] if above else None
        if mark.form is Form.HEADING:
            above.append(mark)
    return marks


def heads_a_stat_block(text: str, mark: Mark) -> bool:
    return has_statistics(text[mark.body : min(mark.stop, mark.body + _LOOK_AHEAD)])


def _scan(text: str) -> Iterator[Mark]:
    for line in _LINE.finditer("\n" + text):
        start, body = line.start(), line.end() - 1
        if line["hashes"]:
            yield _heading(line["heading"], len(line["hashes"]), start, body)
        elif line["underline"]:
            above = text.rfind("\n", 0, max(0, start - 1)) + 1
            words = text[above:start].strip()
            alone = not text[text.rfind("\n", 0, max(0, above - 1)) + 1 : above].strip()
            if alone and words[:1].isalnum() and len(words) < 80 and not words.endswith("."):
                yield _heading(words, 1 if "=" in line["underline"] else 2, above, body)
        elif (
            re.match(r"\n(?:===|---)+[-=]*[ \t]*\n", text[body : body + 100]) and body - start < 80
        ):
            continue
        elif line["banner"]:
            words = keys.tidy_name(bare(line["banner"]))
            yield Mark(Form.BANNER, start, body, words, name=keys.out_of_capitals(words))
        elif mark := _lead_in(line["lead_in"][:300], start, body):
            yield mark


def _heading(written: str, depth: int, start: int, body: int) -> Mark:
    words = " ".join(bare(written[:300]).rstrip("# \t").split())
    key = keys.keyed(words) or keys.keyed_last(words)
    return Mark(
        Form.HEADING, start, body, words, depth, key, keys.tidy_name(key.rest if key else words)
    )


def _lead_in(written: str, start: int, body: int) -> Mark | None:
    bulleted = written[:2] in ("- ", "* ", "+ ")
    written = written[2 * bulleted :]
    words = bare(written).strip()
    if not (key := keys.keyed(words)):
        return None
    bold = _BOLD.search(written)
    in_bold = bare(bold[2]).strip() if bold else ""
    hex_name = keys.is_hex(key.label) and key.rest[:1].isupper()
    if bold and bold.start() == 0:
        # `**3 Wolves:** AC 7` and `**3 wolves** sleep here` are counts.
        counts = key.label.isdecimal() and not key.marked and not keys.is_hex(key.label)
        if counts and (has_statistics(words) or not key.rest[:1].isupper()):
            return None
        inner = keys.keyed(in_bold)
        form, name = Form.NAMED_ITEM if counts else Form.LEAD_IN, inner.rest if inner else ""
    elif (
        not (key.marked or hex_name)
        or (key.worded and key.rest[:1].islower())
        or (
            key.worded
            and not re.match(r"[^.:–—]{1,20}?(?:[.:–—)]| -|$)", words)
            and not key.rest.istitle()
        )
    ):
        return None
    elif (capitals := _CAPITALS.match(key.rest)) and re.search("[A-Z]{3}", capitals[1]):
        form, name = Form.LEAD_IN, capitals[1]
    else:
        titled = _TITLED.match(key.rest)
        name = in_bold if key.rest.startswith(in_bold) else ""
        if not name and titled and len(titled[1].split()) <= 4 and titled.end() < len(key.rest):
            name = titled[1]
        plain_number = re.fullmatch(r"[\d–-]+|\d+\.\d+", key.label) and not hex_name
        listed = (plain_number and not key.worded) or (bulleted and not key.worded)
        form = Form.LEAD_IN if not listed else Form.NAMED_ITEM if name else Form.ITEM
    name = keys.out_of_capitals(keys.tidy_name(name)) or keys.opening_words(key.rest)
    return Mark(form, start, body, words, key=key, name=name)
