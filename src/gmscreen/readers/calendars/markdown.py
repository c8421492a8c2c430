"""A calendar written for people: lists or tables under headings, and its rules in sentences."""

import re
from collections.abc import Iterator

from msgspec import Struct

from gmscreen.errors import Refusal
from gmscreen.model.calendar import Date
from gmscreen.model.settings import Calendar
from gmscreen.readers.calendars.draft import CalendarDraft, starting_on
from gmscreen.words import clip, counted, slug
from gmscreen.words.english import number_words

# A longer text with as many headings is a book, of which the calendar is only a chapter.
_MOST_HEADINGS = 12
_LONGEST = 400
MAX_CHARACTERS = 100_000
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_NUMBERS = number_words(20) | {word: n for n, word in enumerate(_ORDINALS.split(), 1)}
_NUMBERS |= {"thirty": 30, "forty": 40, "twenty-eight": 28, "twenty-four": 24}
_NUMBERS |= {"hundred": 100, "other": 2}
_N = rf"(?<![\w.,-])(\d{{1,5}}|{'|'.join(sorted(_NUMBERS, key=len, reverse=True))})"

_HEADING = re.compile(r"#{1,6}\s+(.+)|\*\*([^*]+)\*\*:?$")
_ITEM = re.compile(r"(?:[-*+]|\d{1,3}[.)])\s+(.+)")
_SUBJECTS = {
    "other": r"holiday|festival|event|season|leap",
    "months": r"\bmonths\b",
    "weekdays": r"\bweek ?days\b|\bdays of (?:the|a) (?:week|tenday)|^(?:the )?(?:week|days)$",
    "moons": r"\bmoons?\b",
}
_EACH_MONTH = (
    rf"(?:each|every|all|a) (?:\w+ )?months? (?:has|have|is|are|lasts?|of) (?:exactly )?{_N} days"
    rf"|months,? (?:each )?(?:of|with|lasting) {_N} days|{_N}-day months"
    rf"|{_N} days (?:in|to|per) (?:an? |each )?month"
)
_EVERY = rf"every {_N}(?:st|nd|rd|th)? years?"
_FESTIVAL = r"festival|intercalary|outside (?:of )?(?:the|any) week|no weekday"


class _Entry(Struct, frozen=True):
    line: int
    name: str
    rest: str


class _Section(Struct, frozen=True):
    line: int
    title: str
    entries: list[_Entry] = []
    sentences: list[tuple[int, str]] = []

    @property
    def subject(self) -> str:
        return next((key for key, words in _SUBJECTS.items() if _find(words, self.title)), "")


def _find(pattern: str, text: str) -> re.Match[str] | None:
    return re.search(pattern, text, re.I)


def _number(pattern: str, text: str) -> int | None:
    word = next(filter(None, found.groups())).lower() if (found := _find(pattern, text)) else None
    return None if word is None else int(word) if word.isdecimal() else _NUMBERS.get(word)


def _bare(text: str) -> str:
    return " ".join(re.sub(r"[*_`]|\[\[|\]\]", "", text).split())


def _sections(text: str) -> list[_Section]:
    sections = [_Section(1, "")]
    columns: list[str] = []
    for line, each in enumerate(map(str.strip, text.split("\n")), 1):
        last, start = sections[-1], each[:_LONGEST]
        columns = columns if each.startswith("|") else []
        if heading := _HEADING.match(start):
            sections.append(_Section(line, _bare(heading[1] or heading[2]).strip("#: ")))
        elif each.startswith("|"):
            cells = [_bare(cell) for cell in start.strip("|").split("|")]
            if not columns:
                columns = cells
            elif any(map(slug, cells)):
                last.entries.extend(_row(line, columns, cells))
        elif item := _ITEM.match(start):
            name, *rest = re.split(r" ?[(:,–—] ?| - | (?=\d+ days?\b)", _bare(item[1]), maxsplit=1)
            last.entries.append(_Entry(line, name, "".join(rest)))
            last.sentences.append((line, _bare(item[1])))
        elif each:
            told = re.split(r"(?<=[.!?]) ", _bare(each))
            last.sentences.extend((line, sentence[:_LONGEST]) for sentence in told)
    return sections


def _row(line: int, columns: list[str], cells: list[str]) -> Iterator[_Entry]:
    """The first cell with letters is the name. A number under Days or Length gets its unit."""
    said = [
        f"{cell} days" if _find("days|length|cycle", title) and cell[-1:].isdigit() else cell
        for title, cell in zip(columns, cells, strict=False)
        if _find("days|length|cycle", title) or _find(r"[^\W\d]{2}", cell.removesuffix("th"))
    ]
    if said:
        yield _Entry(line, re.sub(r"^\d+[.)] ", "", said[0]), ", ".join(said[1:]))


def recognise(text: str) -> bool:
    if len(text) > MAX_CHARACTERS or not _find(r"(?m)^[#*][^\n]{0,80}\bmonths\b", text):
        return False
    sections = _sections(text)[1:]
    subjects = {each.subject for each in sections if each.entries}
    titled = bool(sections and _find("calendar", sections[0].title))
    short = len(sections) <= _MOST_HEADINGS
    return "months" in subjects and (titled or ("weekdays" in subjects and short))


def read(text: str, draft: CalendarDraft) -> Calendar:
    if len(text) > MAX_CHARACTERS:
        cause = f"The limit for a calendar in Markdown is {MAX_CHARACTERS:,} characters."
        raise Refusal(f"{cause} Copy it into a file of its own.")
    sections = _sections(text)
    listed = [each for each in sections if each.entries]
    lists = {each.subject: each for each in reversed(listed)}
    if "months" not in lists:
        raise Refusal("It has no list of months. Put one under a heading, Months.")
    sentences = [sentence for each in sections for sentence in each.sentences]
    used = [lists[key] for key in ("months", "weekdays", "moons") if key in lists]
    for entry in lists["weekdays"].entries if "weekdays" in lists else []:
        draft.add_weekday(entry.line, entry.name)
    _months(lists["months"], sentences, draft)
    for line, sentence in sentences:
        if _find(
            rf"\bleap\b|{_EVERY}.*\b(add|extra|gain|insert)|\b(add|extra|gain).*{_EVERY}", sentence
        ):
            _leap(line, sentence, draft)
        if hours := _number(rf"{_N} hours (?:in|to|per) (?:a )?day", sentence):
            draft.check_day(line, hours)
        week = _number(rf"{_N} days (?:in|to|per) (?:a )?week|week (?:has|is) {_N} days", sentence)
        if week and week != (named := len(draft.weekdays)):
            draft.remark(line, f"It says that a week has {week} days, and names {named}.")
    for entry in lists["moons"].entries if "moons" in lists else []:
        _moon(entry, draft)
    for each in listed:
        if not any(each is taken for taken in used):
            title = clip(each.title or "The first list")
            cure = "To keep it as a page, import the file --as pages too."
            draft.remark(each.line, f"'{title}' has no key, and is left out. {cure}")
    return _from_today(sentences, draft)


def _months(section: _Section, sentences: list[tuple[int, str]], draft: CalendarDraft) -> None:
    usual = next(filter(None, (_number(_EACH_MONTH, sentence) for _, sentence in sentences)), None)
    for entry in section.entries:
        length = _number(rf"{_N}[ -]days?\b|^(\d{{1,4}})\)?$", entry.rest)
        festival = bool(_find(_FESTIVAL, entry.rest))
        if length is None and festival:
            length = 1
            draft.remark(entry.line, f"{clip(entry.name)} has no length, so it lasts one day.")
        if (length := usual if length is None else length) is None:
            cure = "Write '(30 days)' after it, or 'Each month has 30 days.'"
            raise Refusal(f"{clip(entry.name)}, on line {entry.line}, has no length. {cure}")
        draft.add_month(entry.line, entry.name, length, festival)


def _leap(line: int, sentence: str, draft: CalendarDraft) -> None:
    rule, *exceptions = re.split(r"(?i)\b(?:except|unless|but)\b", sentence)
    every = _number(rf"{_EVERY}|divisible by {_N}", rule)
    every = every or (10 if _find(r"(?:every|each|per|a) decade", rule) else None)
    later = [_number(_N, each) for each in exceptions]
    months = [name for name in draft.months if _find(rf"(?<!\w){re.escape(name)}(?!\w)", rule)]
    days = _number(rf"{_N}(?:-day| (?:extra |more |leap |additional )?days?\b)", rule)
    if days is None and _find(r"\b(?:an?|leap|extra) day\b", rule):
        days = 1
    elif days is None and _find(r"\bweek\b", rule):
        days = len(draft.weekdays)
    apart = _find(r"\b(?:not|no|outside)\b.*\bmonth|\bafter\b|\bbefore\b|\bfollow", rule)
    if days and months[:1] and not apart and _find(r"\b(?:has|have|is|lasts) \S+ days", rule):
        days -= draft.months[months[0]]
    if not (every and days and (apart or len(months) == 1)) or None in later:
        draft.remark(line, f"This rule is not understood: '{clip(sentence, 60)}' Set `leap`.")
        return
    month = _leap_month(line, rule, months, draft) if apart else months[0]
    turns = [every, *(-each if n % 2 == 0 else each for n, each in enumerate(later) if each)]
    if draft.add_leap(line, month, days, turns):
        read_as = f"{month} gains {counted(days, 'day')} in years that divide by {every}"
        draft.remark(line, f"This is read as: {read_as}. Check `leap`.")


def _leap_month(line: int, rule: str, months: list[str], draft: CalendarDraft) -> str:
    named = re.search(r"(?:called|named) ([A-Z][\w']*)|[\"“]([^\"”]+)", rule)
    in_brackets = re.search(r"\(([^()\d]+)\)", rule)
    name = next(filter(None, found.groups())) if (found := in_brackets or named) else "Leap day"
    name = draft.add_month(line, name, 0, festival=True)
    beside = _find(r"\b(?:after|before|follow\w*) ", rule)
    if beside and (month := next((m for m in months if rule[beside.end() :].startswith(m)), "")):
        names = list(draft.months)[:-1]
        names.insert(names.index(month) + (beside[0].lower() != "before "), name)
        draft.months = {each: draft.months[each] for each in names}
        draft.remark(line, f"{name} is taken to be outside the week.")
    else:
        draft.remark(line, f"{name} is given no place, so it ends the year, outside the week.")
    return name


def _moon(entry: _Entry, draft: CalendarDraft) -> None:
    if cycle := _find(r"(?<![\d.])(\d{1,5}(?:\.\d{1,9})?)[ -]days?\b", entry.rest):
        draft.add_moon(entry.line, entry.name, float(cycle[1]), 0)
        cause = f"{clip(entry.name)} is taken to be new as the year begins"
        draft.remark(entry.line, f"{cause}. If it isn't, set its `new_on`.")
    else:
        draft.remark(entry.line, f"The moon {clip(entry.name)} is left out: it has no cycle.")


def _from_today(sentences: list[tuple[int, str]], draft: CalendarDraft) -> Calendar:
    this_year = r"(?:current year|the year|it) ?(?:is now|is|:) (?:the year )?(\d{1,9})\b(?! days)"
    years = ((line, _number(this_year, sentence)) for line, sentence in sentences)
    line, year = next(((line, year) for line, year in years if year is not None), (1, 1))
    for line_of_date, sentence in sentences:
        if told := _find(r"(?:today|current date) ?(?:is|:) (.*)", sentence):
            numbers = [int(each) for each in re.findall(r"\d{1,9}", told[1])]
            months = [name for name in draft.months if name.casefold() in told[1].casefold()]
            if numbers and months:
                date = Date(numbers[0], max(months, key=len), numbers[1] if numbers[1:] else year)
                calendar = draft.counted_from(date.year)
                draft.remark(line_of_date, "The year is taken to begin on the first weekday.")
                return starting_on(calendar, draft.day_number(line_of_date, calendar, date))
    cure = "`setting calendar.first_day` moves it."
    draft.remark(line, f"It gives no date for today, so that is the first day of {year}. {cure}")
    return starting_on(draft.counted_from(year), 1)
