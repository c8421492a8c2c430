"""Text without its Markdown, HTML and typographers' signs."""

import html
import re

_SIGNS = str.maketrans(
    dict.fromkeys("\ufeff\xa0\u2002\u2003\u2009\u200b\u202f\r\f`", " ")
    | dict.fromkeys("’‘′´", "'")
    | dict.fromkeys("”“″", '"')
    | dict.fromkeys("–—−‑‒", "-")
    | {"⁄": "/", "✕": "×", "Ø": "0"}
)
# In each, group 1 is the part that stays. Stars after a number count abilities, and are not bold.
_MARKUP = [
    (mark, re.compile(pattern, re.MULTILINE))
    for mark, pattern in (
        (">", r"^[ \t]{0,8}>[> \t]*()"),
        ("<", r"</?[A-Za-z][^<>\n]{0,300}>()"),
        ("&", r"&(?:nbsp|#160|emsp|ensp);()"),
        ("{", r"\{[:#.][^{}\n]{0,100}\}()"),
        ("[[", r"\[\[(?:[^\[\]|\n]{1,100}\|)?([^\[\]|\n]{1,100})\]\]"),
        (
            "](",
            r"!?\[(?![-+\d]{1,3}\])([^\[\]\n]{0,100})\]\((?:[^()\n]|\([^()\n]{0,40}\)){0,300}\)",
        ),
        ("**", r"\*(?<![\w*½\\)]\*)\*\*?(?=[\w#\[ ])((?:\\\*|[^*\n]){1,200}?)\*\*"),
        ("*", r"\*(?<![\w*½\\)]\*)(?=[^\W\d])([^*\n]{1,200}?)\*"),
        ("*", r"\*(?<![\w*½\\)]\*)\*{0,2}(?=[\w#])()"),
        ("_", r"_(?<!\w_)_?([^_\n]{1,200})__?(?!\w)"),
        ("\\", r"\\(?=[*#\[\]+.()_'-])()"),
    )
]
_PADDING = re.compile(r" (?=[,;:)*])|(?<=\() ")


def _padded(match: re.Match[str]) -> str:
    return (" " * (match.start(1) - match.start()) + match[1]).ljust(len(match[0]))


def blanked(text: str) -> str:
    """Spaces take the place of markup, so that every position is the same as in `text`."""
    if not text.isascii() or "\r" in text or "`" in text or "\f" in text:
        text = text.translate(_SIGNS)
    for mark, pattern in _MARKUP:
        if mark in text:
            text = pattern.sub(_padded, text)
    return text


def closed_up(text: str) -> str:
    """Blanked text on one line, with its spacing put right."""
    text = _PADDING.sub("", " ".join(text.split()))
    return html.unescape(text).translate(_SIGNS) if "&" in text and len(text) < 2000 else text


def plain(text: str) -> str:
    return closed_up(blanked(text))


def depth(text: str) -> int:
    """How many brackets `text` leaves open."""
    return text.count("(") + text.count("[") - text.count(")") - text.count("]")


def split_outside_brackets(text: str, separator: re.Pattern[str]) -> list[tuple[str, str]]:
    """Each piece that is not empty, after the separator that came before it."""
    pieces, start, before = [], 0, ""
    for match in separator.finditer(text):
        if depth(text[start : match.start()]) <= 0:
            if piece := text[start : match.start()].strip():
                pieces.append((before, piece))
                before = ""
            start, before = match.end(), before + match[0].strip().lower()
    if piece := text[start:].strip():
        pieces.append((before, piece))
    return pieces
