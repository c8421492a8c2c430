"""Stat blocks as runs of labels and values: a line each, all on one line, or wrapped anywhere."""

import re
from collections.abc import Iterator

from msgspec import Struct

from gmscreen.readers.statblocks.fields import LONGEST_VALUE, Stat
from gmscreen.readers.statblocks.labels import ANY_LABEL, DEFENCE, SCORES, Field, field_for
from gmscreen.readers.statblocks.markup import closed_up, depth
from gmscreen.readers.statblocks.source import Column, Region, Source

_LABEL = re.compile(
    r"(?<![\w'/#-])(?!(?<=[a-z] )(?!ac |hd )[a-z])(?:"
    r"(?P<modifiers>(?=S {1,3}[-+]\d,?\s{1,5}D {1,3}[-+]\d))S"
    r"|(?P<value>[\d½][\d+/*-]{0,6})(?:st|nd|rd|th)?\s?"
    r"(?P<after>(?i:hp|hit\s(?:points?|dice|die)|hd|armou?r|str|dex|wil|cha|xp|level))"
    r"(?=[ ]{0,3}(?:[,;.(\n]|\Z)|(?<=evel) )"
    rf"|(?:# ?|% )?(?P<label>(?i:{ANY_LABEL}))(?![^\W\d]|'|(?<![A-Z]{{2}})\d)"
    r"(?P<colon>\.?[ ]{0,4}[:=]|\.(?= \d))?)"
)
_NUMBER_NEXT = re.compile(r"\s{0,80}(?:[-+(\[]?\d|[½¼]|d\d)")
_DAMAGE_NEXT = re.compile(r"\s{1,5}(?:\d*d\d|\d+-\d|\d+ ?[;,+/]|by )")
_WORD_NEXT = re.compile(r"\s{1,80}([\w\[-])")
_WORDY = DEFENCE | {
    Field.ATTACKS,
    Field.DAMAGE,
    Field.HIT_DICE,
    Field.THAC0,
    Field.MOVEMENT,
    Field.SAVES,
    Field.MORALE,
    Field.APPEARING,
    Field.TREASURE,
    Field.ALIGNMENT,
    Field.SPECIAL,
}
_OPENERS = DEFENCE | {Field.HIT_DICE, Field.HP}
_MAY_REPEAT = Field.SPECIAL, Field.LORE
_UNFINISHED = re.compile(r"(?:[,;+/×&:]|\b(?:or|and|to|by|x|per|plus|with|if|in))$")
_CONTINUES = re.compile(r"[a-z(+/×\[]|\d*d\d|\d+'")
_PAGE_NUMBER = re.compile(r"(?:[Pp]age )?\d{1,3}")
_RUNNING_HEAD = re.compile(
    r"(?=.*[A-Za-z]{3})(?!Fly|Swim|Wild|Lair|Normal|Magic|Fighter|Cleric|Thief)"
    r"[A-Z][\w':-]*(?: (?:[A-Z][\w':-]*|of|the|and|\d+|-)){1,9}"
)
_OTHER_LABEL = re.compile(r"(?:[-*] +)?([A-Z][A-Za-z .%/]{1,24}?) *: *(\S.*)")
_SENTENCE_END = re.compile(r"(?<!\bNo)(?<!\bvs)(?<!\bft)\.\s+(?=[A-Z(])")
_TALLY = re.compile(r"(?:\s*(?:\d{1,3} *)?[☐□❑❏◻○](?: ?[☐□❑❏◻○])*)+")
_LEADS_IN = re.compile(r"\b(?:with|has|have|having|of|is|are|and|an?|to)\s+$")
_PART_OF_A_VALUE = re.compile(r"(?i)\b(?:by|per|as) +$")  # `THAC0 By HD`
_BLANK_LINE = re.compile(r"\n\s*\n")


class _Label(Struct):
    field: Field
    words: str
    start: int
    end: int
    colon: bool
    first_on_line: bool
    after_comma: bool
    value: str = ""  # where it comes first, as in `4 HP`


def _label(text: str, match: re.Match[str]) -> _Label | None:
    """Many labels are also plain words, so what stands around one decides."""
    start, end = match.span()
    before = text[max(start - 40, 0) : start]
    on_line = before.rpartition("\n")[2].strip()
    first = on_line in ("", "-", "*", "•") and ("\n" in before or start <= 40)
    previous = before.rstrip()[-1:]
    comma = previous in (",", ";", "|", "•")
    if match["modifiers"] is not None:
        return _Label(Field.MODIFIERS, "S", start, start, False, first, comma)
    words = match["after"] or match["label"]
    if not (field := field_for(words)):
        return None
    if match["after"]:
        if not (first or comma or previous in ":(.-"):
            return None
        return _Label(field, words, start, end, False, first, comma, match["value"])
    colon = bool(match["colon"])
    if not colon and _PART_OF_A_VALUE.search(before[-6:]):
        return None
    if len(words) == 1:
        follows = _DAMAGE_NEXT if field is Field.DAMAGE else _NUMBER_NEXT
        fits = words.isupper() and (comma or (first and colon)) and follows.match(text, end)
    elif field in (Field.NAME, Field.LORE):
        fits = colon and (first or comma)
    elif colon:
        fits = True
    elif _NUMBER_NEXT.match(text, end):
        plain_word = words.islower() and words not in ("ac", "hd", "hp", "mv", "ml", "xp")
        fits = comma or not plain_word
    elif field in _WORDY and (word := _WORD_NEXT.match(text, end)) and not words.islower():
        fits = comma or not word[1].islower() or (first and words.isupper())
        fits = fits or (field in DEFENCE and text.startswith("as ", word.start(1)))
    else:
        fits = False
    return _Label(field, words, start, end, colon, first, comma) if fits else None


def _follows(text: str, last: _Label, label: _Label) -> bool:
    """Whether `label` goes on with the block that `last` is in."""
    if label.start - last.end > LONGEST_VALUE:
        return False
    between = text[last.end : label.start]
    if _BLANK_LINE.search(between.rstrip(" -*")):
        lines = [line.strip() for line in between.split("\n") if line.strip(" -*")]
        rest = [line for line in lines[1:] if not _is_furniture(line)]
        listed = label.first_on_line and last.first_on_line and label.colon == last.colon
        page_break = bool(lines) and lines[0].endswith((",", ";"))
        if rest or not label.first_on_line or not (listed or page_break or not lines):
            return False
    if label.first_on_line:
        return last.field in _OPENERS or between.count("\n") <= 5
    if not label.after_comma and "\n" in between.strip():
        return not between.rstrip().endswith((":", "("))
    return depth(between) >= 0 and (label.colon or not _SENTENCE_END.search(between))


def _is_inside(text: str, last: _Label, label: _Label) -> bool:
    """Whether `label` is part of the value of `last`: `HD 1 hp`, or `XP 10 (chief: HD 3)`."""
    if label.start - last.end > LONGEST_VALUE:
        return False
    between = text[last.end : label.start]
    if label.value and not last.value and not between.strip():
        return True
    if last.field is Field.MODIFIERS and len(label.words) == 1:
        return True
    closes = ")" in text[label.start : label.start + 160].partition("(")[0] or "\n" not in between
    # `AC 5 (AC 7 without a shield)` is one value, but `ML 8. Two rats (AC 7` starts a block.
    far = last.field not in _OPENERS or len(between) > 12
    is_new = label.field in _OPENERS and far and between.rstrip()[-1:] == "("
    return (
        depth(between) > 0 and closes and not is_new and not (label.first_on_line and label.colon)
    )


def _runs(text: str) -> Iterator[list[_Label]]:
    run: list[_Label] = []
    seen: set[Field] = set()
    for match in _LABEL.finditer(text):
        if not (label := _label(text, match)):
            continue
        if run and (len(run) > 1 or run[0].field in _OPENERS) and _is_inside(text, run[-1], label):
            continue
        repeated = label.field in seen and label.field not in _MAY_REPEAT
        stray = not (label.field in _OPENERS or label.first_on_line or label.after_comma)
        if repeated and stray and label.start - run[-1].end < 80:
            continue  # a word of the value before it
        joins = bool(run) and not repeated and _follows(text, run[-1], label)
        # A line of prose that starts like a label is no part of the block below it.
        if joins and not seen & _OPENERS:
            joins = label.after_comma or (run[-1].colon and label.colon and run[0].first_on_line)
        if not joins:
            if len(run) > 1:
                yield run
            run, seen = [], set()
        run.append(label)
        seen.add(label.field)
    if len(run) > 1:
        yield run


def _is_furniture(line: str) -> bool:
    return bool(_PAGE_NUMBER.fullmatch(line) or _RUNNING_HEAD.fullmatch(line))


def _last_value_end(source: Source, label: _Label) -> int:
    """The last value has no label after it, so it ends with its line unless it is unfinished."""
    text, row = source.text, source.row(label.end)
    limit = label.end + LONGEST_VALUE
    while row + 1 < len(source.lines) and source.end_of(row) < limit:
        value, following = (
            text[label.end : source.end_of(row)].strip(),
            source.lines[row + 1].strip(),
        )
        empty = not value and not label.value and not _OTHER_LABEL.match(following)
        runs_on = (
            not (label.first_on_line and label.colon)
            and _CONTINUES.match(following)
            and not value.endswith(".")
        )
        if not following or not (empty or depth(value) > 0 or _UNFINISHED.search(value) or runs_on):
            break
        row += 1
    value = text[label.end : min(source.end_of(row), limit + 1)]
    if label.field is not Field.SPECIAL and (stop := _SENTENCE_END.search(value)):
        value = value[: stop.start() + 1]
    if depth(value) < 0:  # the whole block is in brackets
        closing = (m.end() for m in re.finditer(r"[)\]]", value) if depth(value[: m.end()]) < 0)
        value = value[: next(closing)]
    return label.end + len(value.rstrip())


def _stats(source: Source, label: _Label, end: int) -> Iterator[Stat]:
    """The label's value without page numbers and running heads, and any unknown labels after it."""
    row = source.row(label.start)
    value, *more = source.text[label.end : end].split("\n")
    lines = [line.strip() for line in more if line.strip()]
    others = []
    for place, line in enumerate(lines):
        so_far = value.strip()
        other = _OTHER_LABEL.match(line) if label.colon and label.first_on_line and so_far else None
        if other:
            others.append(Stat(None, other[1], closed_up(other[2]), row + place + 2))
        elif _PAGE_NUMBER.fullmatch(line):
            later = any(following[0].isdigit() for following in lines[place + 1 :])
            wanted = not so_far or _UNFINISHED.search(so_far.rstrip(",;")) or depth(so_far) > 0
            if wanted and not (later and not so_far):
                value += " " + line
        elif not others and not (_RUNNING_HEAD.fullmatch(line) and (so_far or lines[place + 1 :])):
            value += " " + line
    value = closed_up(f"{label.value} {value}").rstrip(",;|• ").removesuffix(" -")
    if depth(value) < 0:
        value = value.rstrip(".").removesuffix(")")
    yield Stat(label.field, label.words, re.sub(r"(?<=\s)\*$|\.$", "", value), row + 1)
    yield from others


def _is_prose(text: str, run: list[_Label]) -> bool:
    """`a chief with AC 15 and HD 3` only mentions some numbers."""
    before = text[max(run[0].start - 12, 0) : run[0].start]
    return len(run) < 4 and bool(_LEADS_IN.search(before))


def in_runs(source: Source) -> Iterator[Region]:
    for run in _runs(source.text):
        last = run[-1]
        tally = _TALLY.match(source.text, last.end) if last.field is Field.HP else None
        end = tally.end() if tally else _last_value_end(source, last)
        ends = [label.start for label in run[1:]] + [end]
        stats = [s for label, to in zip(run, ends, strict=True) for s in _stats(source, label, to)]
        column = Column(stats)
        if not column.fields & (_OPENERS | set(SCORES)) or _is_prose(source.text, run):
            continue
        totals = tally[0] if tally else column.value(Field.HP)
        listed = tally or re.fullmatch(r"\d+(?:, ?\d+)+", totals)
        hp_each = tuple(map(int, re.findall(r"\d{1,4}", totals))) if listed else ()
        yield Region(run[0].start, end, [column], hp_each)
