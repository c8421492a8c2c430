"""Markdown's marks, taken off without losing the place of any line."""

import html
import re
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate

WIKI_LINK = r"\[\[(?P<wiki>[^\[\]\n]{1,300})\]\]"
MARKDOWN_LINK = (
    r"\[(?P<shown>[^\[\]\n]{0,300})\]\((?P<target>(?:[^()\n]|\([^()\n]{0,80}\)){0,400}+)\)"
)
LINK = re.compile(f"{WIKI_LINK}|{MARKDOWN_LINK}")

_OPENER = re.compile(r"<!--|%%|```+|~~~+")
_IMAGE = re.compile(f"!(?:{LINK.pattern})")
_TAG = re.compile(r"</?[a-zA-Z][^<>\n]{0,500}>|\{:[^{}\n]{0,200}\}|\{#[\w-]{1,80}\}")
_EMPHASIS = re.compile(r"(?<![\d)] )(?<![\d)\\])\*++|\*++(?! ?\d)|(?<!\w)_++|_++(?!\w)|`|==|~~")
_ESCAPE = re.compile(r"\\(?=[^\w\s])")
_STATISTIC = re.compile(
    r"\b(?:(AC|HD|HP|ML|THAC0|STR|DEX|WIL|Armou?r Class|Hit Dice|Hit Points|Morale)\b"
    r"[ :*_|]{0,8}\d|\d (HP|STR|DEX|WIL|Armou?r)\b)",
    re.I,
)


def blanked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """Spaces in place of these spans, so that every offset and line stays where it was."""
    pieces, done = [], 0
    for start, stop in sorted(spans):
        if stop > (start := max(start, done)):
            gap = "\n".join(" " * len(line) for line in text[start:stop].split("\n"))
            pieces += [text[done:start], gap]
            done = stop
    return "".join([*pieces, text[done:]])


def without_asides(text: str, *, keep_code: bool = False) -> str:
    """With comments and fenced code blanked. An opener that is never closed is only text."""
    if not any(mark in text for mark in ("<!--", "%%", "```", "~~~")):
        return text
    spans, at, unclosed = [], 0, set()
    while opener := _OPENER.search(text, at):
        mark, at = opener[0][:4], opener.end()
        fence = mark[0] in "`~"
        if (
            fence
            and ("\n" + text[max(0, opener.start() - 8) : opener.start()]).rstrip(" >")[-1] != "\n"
        ):
            continue
        closer = "-->" if mark == "<!--" else mark
        if closer in unclosed or (end := text.find(closer, at)) < 0:
            unclosed.add(closer)
            continue
        at = end + len(closer)
        if not (fence and keep_code):
            spans.append((opener.start(), at))
    return blanked(text, spans)


def shown_text(link: re.Match[str]) -> str:
    if link["wiki"] is None:
        return link["shown"]
    target, _, alias = link["wiki"].partition("|")
    return alias or target.strip("#").replace("#", " ")


def bare(text: str) -> str:
    """The words that a reader sees, on the same lines."""
    if "[" in text:
        text = LINK.sub(shown_text, _IMAGE.sub("", text))
    text = _ESCAPE.sub("", _EMPHASIS.sub("", _TAG.sub("", text)))
    if "&" in text:
        text = re.sub(r"&#?\w{1,8};", lambda code: html.unescape(code[0]).replace("\n", " "), text)
    return text.replace("\xa0", " ")


def has_statistics(text: str) -> bool:
    """Whether it has the numbers of a creature, in whatever game."""
    return len({(one or other).upper() for one, other in _STATISTIC.findall(text)}) > 1


class Lines:
    """Turns an offset in a text into its line in the file, and back."""

    def __init__(self, text: str, first: int = 1) -> None:
        self._starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        self._first = first

    def at(self, offset: int) -> int:
        return self._first + bisect_right(self._starts, offset) - 1

    def span(self, line: int, last_line: int) -> tuple[int, int]:
        after = min(last_line - self._first + 1, len(self._starts) - 1)
        return self._starts[line - self._first], self._starts[after] - 1
