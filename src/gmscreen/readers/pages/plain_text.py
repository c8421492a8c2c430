"""Text from a PDF as Markdown, with a heading for each room."""

import re
from collections.abc import Iterator

from gmscreen.readers.pages import keys
from gmscreen.readers.pages.markup import Lines, has_statistics
from gmscreen.readers.pages.outlines import outline
from gmscreen.readers.pages.page_furniture import furniture
from gmscreen.readers.reading import Remark
from gmscreen.readers.statblocks.text import find_in
from gmscreen.words import clip, counted, listing

_LIGATURES = str.maketrans({"ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff", "ﬃ": "ffi", "ﬄ": "ffl", "\xa0": " "})
_LONGEST_TITLE = 60
_BULLET = re.compile(r"[•●▪◦▶►*-] +")
_ROW = re.compile(r"\d{1,3}(?:[-–]\d{1,3})?[.):]?\s+[A-Z\d]|\d*d\d+\s+[A-Z]")
_LABEL = re.compile(r"[A-Z][A-Z'’ /-]{2,40}:|(?:Exits?|Foes?|Treasure):")
_IN_CAPITALS = re.compile(r"[A-Z][A-Z'’ /,&()-]{3,}(?:[:.]|$)")
_ENDS_A_SENTENCE = re.compile(r"[.!?:][\"”’')]*$")


def to_markdown(text: str, name: str) -> tuple[str, list[Remark]]:
    lines = text.translate(_LIGATURES).split("\n")
    dropped = sorted(furniture(lines))
    remarks = []
    if dropped:
        kinds = dict.fromkeys(clip(" ".join(lines[at].split())) for at in dropped)
        what = f"{counted(len(dropped), 'line')} of page numbers and running heads"
        remarks.append(Remark(dropped[0] + 1, f"Left out {what}: {listing(kinds, most=4)}."))
    title, kept = _own_title(_without(lines, set(dropped)))
    body = "".join(_unwrapped(kept)).strip()
    return f"# {title or name}\n\n{_with_headings(body)}\n", remarks


def _own_title(lines: list[str]) -> tuple[str, list[str]]:
    """The first line, if it names the whole and not a part or a room, and the lines left."""
    filled = [at for at, line in enumerate(lines) if line][:2]
    if len(filled) < 2:
        return "", lines
    first, following = (lines[at] for at in filled)
    words = re.findall(r"[^\W\d][\w'’]*", first) or [first]
    is_title = (
        _stands_alone(first, following)
        and first[0].isupper()
        and first[-1].isalnum()
        and all(word[0].isupper() for word in (*(w for w in words if len(w) > 5), words[-1]))
    )
    is_part = keys.keyed(first) or keys.group_tag(first) or keys.BOOK_PART.fullmatch(first)
    if not is_title or is_part or has_statistics(following):
        return "", lines
    return keys.out_of_capitals(first), lines[filled[1] :]


def _without(lines: list[str], dropped: set[int]) -> list[str]:
    """The blank lines at a page's edge go too, since a sentence may run over it."""
    kept: list[str] = []
    at_edge = False
    for at, line in enumerate(lines):
        if at in dropped or "\f" in line:
            at_edge = True
            while kept and not kept[-1]:
                kept.pop()
        if at not in dropped and (line.strip() or not at_edge):
            kept.append(line.strip())
            at_edge = False
    return kept


def _unwrapped(lines: list[str]) -> Iterator[str]:
    """Each line, after what joins it to the last. Stat blocks and tables keep their lines."""
    text = "\n".join(lines)
    numbering = Lines(text, 0)
    blocks = {
        at: number
        for number, each in enumerate(find_in(text), 1)
        for at in range(numbering.at(each.start), numbering.at(max(each.start, each.end - 1)) + 1)
    }
    lengths = sorted(len(line) for line in lines if line)
    full = lengths[len(lengths) * 3 // 4] * 0.85 if lengths else 0
    last, last_was_title, in_rows = "", False, False
    for at, line in enumerate(lines):
        if not line:
            last = ""
            continue
        key, block, earlier = keys.keyed(line), blocks.get(at), blocks.get(at - 1)
        ended = not last or last_was_title or bool(_ENDS_A_SENTENCE.search(last)) or bool(earlier)
        loose = ended or len(last) < full
        shouted = bool(key and _IN_CAPITALS.match(key.rest))
        following = next((each for each in lines[at + 1 : at + 3] if each), "")
        title = "" if block or not (loose or line.isupper()) else _title(line, following)
        row = not block and bool(_ROW.match(line)) and (loose or in_rows) and not shouted
        if block and block == earlier:
            joint = "\n"
        elif (
            title
            or last_was_title
            or block
            or earlier
            or not last
            or (key and key.marked and (shouted or (loose and not row)))
            or (loose and _LABEL.match(line))
        ):
            joint = "\n\n"
        elif row or _BULLET.match(line):
            joint = "\n" if in_rows else "\n\n"
        elif ended and len(last) < full and not line[0].islower():
            joint = "\n\n"
        else:
            joint = "" if re.search(r"[a-z][-\xad]$", last[-2:]) and line[0].islower() else " "
        if joint.startswith("\n"):
            in_rows = not title and (row or bool(_BULLET.match(line)))
            # What happens to start with a mark of Markdown's is still only text.
            line = re.sub(
                r"^(?=#+ |>|```)",
                r"\\",
                _BULLET.sub("- ", line, 1) if _BULLET.match(line) else line,
            )
        yield joint + (title or line).replace("\xad", "")
        last, last_was_title = line, bool(title)


def _stands_alone(line: str, following: str) -> bool:
    return (
        len(line) <= _LONGEST_TITLE
        and line[-1] not in ".,;"
        and not has_statistics(line)
        and not following[:1].islower()
    )


def _title(line: str, following: str) -> str:
    """As Markdown, if the line stands alone above what it names."""
    if not _stands_alone(line, following):
        return ""
    words = keys.out_of_capitals(line)
    is_titled = all(word[0].isupper() for word in re.findall(r"[^\W\d][\w'’]{3,}", line))
    if (
        is_titled
        and line[0].isupper()
        and (keys.group_tag(line) or keys.BOOK_PART.fullmatch(line.rstrip(":")))
    ):
        return f"## {words}"
    if re.match(r"0?1\b", following) and re.search(r"\b\d*d\d+\b", line):
        return f"**{words}**"
    if key := keys.keyed(line):
        is_row = (
            bool(_ROW.match(following)) or not following or (":" in key.rest and not key.worded)
        )
        if (
            not is_row
            and is_titled
            and (key.marked or key.rest.isupper())
            and (key.rest or key.worded)
        ):
            return f"**{key.label}. {keys.out_of_capitals(key.rest)}**".replace(" **", "**")
        return ""
    if line.isupper() and re.fullmatch(r"[A-Z][A-Z'’ &-]{3,}", line):
        return f"**{words}**"
    return ""


def _with_headings(body: str) -> str:
    pieces, done = [], 0
    for room in outline(body, folder="place").rooms:
        first, newline, below = body[room.start : room.stop].partition("\n")
        key = keys.keyed(plain := first.replace("**", ""))
        rest = key.rest if key else plain
        named = re.match(rf"{re.escape(room.name)}(?: ?[:.]| [-–—]|$) *", rest, re.I)
        # A room whose name is only its first words keeps them in its text.
        rest = rest[named.end() :] if named else rest
        heading = f"### {room.label}. {room.name}" if key else f"### {room.name}"
        text = (rest + newline + below).strip()
        pieces += [body[done : room.start].strip(), heading, text]
        done = room.stop
    return "\n\n".join(filter(None, [*pieces, body[done:].strip()]))
