"""A cell's words without their markup, with its dice and references made ready to roll."""

import re
from functools import cache
from html import unescape
from typing import TYPE_CHECKING
from urllib.parse import unquote

from gmscreen.readers.tables.ranges import DICE, rollable
from gmscreen.readers.tables.table import Reference, Result
from gmscreen.words import MAX_TEXT, plain

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_BREAK = re.compile(r"</?(?:br|p|div|li|ul|ol|tr|td|h\d)\b[^<>]{0,300}>", re.I)
_TAG = re.compile(
    r"</?(?:a|b|i|u|s|em|strong|span|su[bp]|small|img|code|font|mark)\b[^<>]{0,300}>", re.I
)
_MARKUP = re.compile(r"[*_`\[\\]")
_WIKILINK = r"!?\[\[(?P<note>[^\[\]]{1,200})\]\]"
_WRITTEN_ROLL = re.compile(
    rf"(?P<roller>`?dice(?:-mod|\+|-)?: ?(?P<times>\d{{1,2}})?d?)?{_WIKILINK}"
    r"(?(roller)(?:\|(?P<column>[^`|]{1,80})(?=`))?`?|(?:\{[^{}]{1,80}\})?)"
    r"|`dice(?:-mod|\+|-)?: ?(?P<dice>[^`|]{1,100})(?:\|[^`]{0,40})?`"
    r"|@(?P<kind>\w{1,20})\[(?P<target>[^\[\]]{1,200})\](?:\{(?P<label>[^{}]{1,200})\})?"
    r"|(?<!!)\[(?P<text>[^\[\]]{1,100})\]\((?P<page>[^\s():]{1,200}\.md)?(?P<part>#[^\s()]{1,99})?\)"
    r"|\{(?P<braced>[^{}]{1,100})\}"
)
# Stands for a written roll while the markup around it is taken off.
_HELD = "\ue000"
_IN_WORDS = re.compile(
    rf"(?P<held>{_HELD})"
    r"|\b(?P<verb>roll|see)(?: (?P<times>once|twice|again))?(?: on)? (?:the )?"
    r"(?:(?P<before>[\w'’& -]{1,50}?) (?:sub-?)?table\b(?: (?:below|above))?"
    r"|(?P<after>(?:sub-?)?table \w{1,4})\b"
    r"|(?:(?<=on )|(?<=on the ))(?P<bare>[\w'’& -]{1,50})(?=[.,;)]|$))"
    rf"|(?<![\w/])(?:dice: ?)?(?P<dice>{DICE})(?=[^\w]|$|[cseg]p\b|pp\b|hd\b|ft\b)",
    re.I,
)
# Dice that are rolled later, in play: damage, chances and checks.
_LATER_BEFORE = re.compile(
    r"\b(?:dam(?:age)?|dmg|hd|hit dice|rolls?|on|in|deals?|dealing|under|over)\W{1,3}(?:an? )?$",
    re.I,
)
_LATER_AFTER = re.compile(
    r"\)? ?(?:(?:points? of )?(?:\w+ )?(?:damage|dmg)\b"
    r"|(?:\w+ ?)?(?:/|per |each |a )(?:round|turn))",
    re.I,
)
_STATISTICS = re.compile(r"\b(?:AC|HD|THAC0):? -?\d|\b\d+ HP, \d")


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False})


def words_of(cell: str) -> str:
    text = _TAG.sub("", _BREAK.sub(" ", cell[:MAX_TEXT]))
    if text.startswith("**") and text.endswith("**") and text[2:-2].isalnum():
        text = text[2:-2]
    if _MARKUP.search(text):
        text = re.sub(_WIKILINK, lambda link: _label(link["note"]), text)
        text = re.sub(r"(?<=\d)\*(?=\d)", r"\\*", text)
        tokens = _markdown().parseInline(text)[0].children or []
        text = "".join(token.content for token in tokens if token.type != "image")
    else:
        text = unescape(re.sub(r"&(?!#?\w{1,8};)", "&amp;", text))
    return " ".join(plain(text).split())


def _label(note: str) -> str:
    target, _, alias = note.replace("\\|", "|").partition("|")
    return alias or re.split("[#^/]", target)[-1]


def result_of(cell: str, *, rolls_dice: bool = True) -> Result:
    held: list[str | Reference] = []

    def hold(found: re.Match[str]) -> str:
        held.append(_written_roll(found))
        return _HELD

    text = words_of(_WRITTEN_ROLL.sub(hold, cell[:MAX_TEXT].replace(_HELD, "")))
    # A row has no way to say a brace that is not a roll.
    text = text.replace("{", "(").replace("}", ")")
    statistics = _STATISTICS.search(text)
    rolled_until = (statistics.start() if statistics else len(text)) * rolls_dice
    parts: list[str | Reference] = []
    done, waiting = 0, iter(held)
    for found in _IN_WORDS.finditer(text):
        part: str | Reference = found[0]
        if found["held"]:
            part = next(waiting, "")
        elif found["verb"]:
            part = _spoken_reference(found)
        elif found.start() < rolled_until and not _is_for_later(found):
            part = _insert(found["dice"]) or part
        parts += [text[done : found.start()], part]
        done = found.end()
    return tuple(part for part in (*parts, text[done:]) if part)


def _insert(text: str) -> str:
    dice = rollable(text)
    return dice and f"{{{dice}}}"


def _is_for_later(found: re.Match[str]) -> bool:
    before, after = found.string[max(found.start() - 20, 0) : found.start()], found.end()
    # `sword (d8)` is what it deals, where `wolves (1d8)` is how many there are.
    weapon = before.endswith("(") and found[0][0] in "dD" and found.string[after:][:1] in "),"
    return weapon or bool(_LATER_BEFORE.search(before) or _LATER_AFTER.match(found.string, after))


def _spoken_reference(found: re.Match[str]) -> str | Reference:
    name = found["before"] or found["after"] or found["bare"]
    if name.casefold().removesuffix(" table") in ("this", "same", "that"):
        return found[0]
    return Reference(
        found[0],
        (name,),
        certain=found["verb"].casefold() == "roll" and not found["bare"],
        times=2 if (found["times"] or "").casefold() == "twice" else 1,
        keeps_words=found[0] != found.string.rstrip("."),
    )


def _written_roll(found: re.Match[str]) -> str | Reference:
    def reference(words: str, *names: str, certain: bool = False) -> Reference:
        words = words_of(words).replace("{", "(").replace("}", ")")
        times = max(int(found["times"] or 1), 1)
        return Reference(words, tuple(filter(None, names)), certain, times)

    if note := found["note"]:
        if dice := _insert(re.sub(r"^/\w+ |#.*", "", note)):
            return dice
        page, *inner = re.split(r"#?(?=\^)|#", re.split(r"\\?\|", note)[0], maxsplit=1)
        page, part = page.rpartition("/")[2], "".join(inner)
        names = [page + part, part] if part.startswith("^") else [part or page]
        if found["column"]:
            names = [f"{name}|{found['column']}" for name in names] + names
        return reference(_label(note), *names, certain=bool(found["roller"]))
    if dice := found["dice"]:
        return _insert(dice) or reference(dice, certain=True)
    if target := found["target"]:
        own_id = target.rpartition(".")[2]
        words = found["label"] or own_id
        if "RollTable" in (found["kind"], *target.split(".")):
            return reference(words, f"^{own_id}", words, certain=True)
        return reference(words, f"^{own_id}")
    if text := found["text"]:
        page = (found["page"] or "").rpartition("/")[2].removesuffix(".md")
        return reference(text, unquote((found["part"] or "")[1:] or page))
    return _insert(found["braced"]) or reference(
        f"({found['braced']})", found["braced"], certain=True
    )
