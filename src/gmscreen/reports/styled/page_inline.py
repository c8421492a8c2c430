"""The inside of a Markdown paragraph as runs: emphasis, links, pictures and scraps of HTML."""

import re
from functools import cache
from typing import TYPE_CHECKING

from gmscreen.patterns import lazy_pattern
from gmscreen.reports.styled.lines import Look
from gmscreen.reports.styled.page_runs import Run, Runs

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

_WIKI_LINK = lazy_pattern(r"(!?)\[\[([^\[\]|\n]{1,200}?)(?:\\?\|([^\[\]\n]{0,200}))?\]\]")
_PICTURE = lazy_pattern(r"\.(png|jpe?g|gif|svg|webp)$", re.IGNORECASE)
# Any other angle brackets are the GM's own words, as in <secret door>.
_HTML = lazy_pattern(
    r"<!--.*?-->|</?(a|b|i|u|p|br|hr|em|strong|span|div|img|sup|sub|small|center|font|figure"
    r"|figcaption|details|summary|table|thead|tbody|tr|td|th|ul|ol|li|h[1-6]|blockquote)"
    r"(?:\s+[\w-]+\s*=[^<>]*|\s*/?)>",
    re.IGNORECASE | re.DOTALL,
)
BREAKING_TAGS = ("br", "p", "div", "tr", "li")
_LABELLED = lazy_pattern(r"\s*[*_]*[A-Z][\w ]{0,20}[*_]*:")
# A line shorter than this was ended on purpose, and not by an editor's wrapping.
_SHORT_LINE = 45


@cache
def parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    markdown.inline.ruler.before("link", "wiki_link", _wiki_link)
    markdown.inline.ruler.before("autolink", "tag", _tag)
    # Indented prose, as it comes out of a PDF, is not code.
    return markdown.disable("code")


def _wiki_link(state: "StateInline", silent: bool) -> bool:
    if not (found := _WIKI_LINK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        pictured = found[1] and _PICTURE.search(found[2])
        token = state.push("image" if pictured else "wiki_link", "", 0)
        named = found[2].lstrip("#").replace("#", " › ")
        token.content, token.attrs = named if pictured else found[3] or named, {"href": found[2]}
    state.pos = found.end()
    return True


def _tag(state: "StateInline", silent: bool) -> bool:
    if not (found := _HTML.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("tag", "", 0).content = (found[1] or "").lower()
    state.pos = found.end()
    return True


def runs_of(inline: "Token", bold: bool = False) -> Runs:
    """A link's target is its address, as it was written."""
    runs: Runs = []
    depth = {"strong": int(bold), "em": 0, "s": 0}
    source, line, address = inline.content.split("\n"), 0, ""
    for token in inline.children or ():
        kind = token.type.removesuffix("_open").removesuffix("_close")
        if kind in depth:
            depth[kind] += token.nesting
            # Few terminals can strike text out, and it must not read as if it stood.
            runs += [Run("~", "quiet")] * (kind == "s")
        elif kind == "link":
            address = parser().normalizeLinkText(str(token.attrs.get("href", "")))
        elif kind == "wiki_link":
            runs.append(Run(token.content, "link", str(token.attrs["href"])))
        elif kind == "image":
            runs.append(Run(f"[picture{': ' * bool(token.content)}{token.content}]", "quiet"))
        elif kind == "tag":
            runs += [Run("\n")] * (token.content in BREAKING_TAGS)
            runs += [Run(" ")] * (token.content in ("td", "th"))
        elif kind in ("softbreak", "hardbreak"):
            line += 1
            runs.append(Run("\n" if ends_line(source, line) or kind == "hardbreak" else " "))
        elif token.content:
            runs.append(Run(token.content, "link" if address else _look(depth), address))
    return runs


def ends_line(source: list[str], line: int) -> bool:
    """Whether the break before this line of a paragraph was meant."""
    return len(source[line - 1]) < _SHORT_LINE or bool(_LABELLED.match(source[line]))


def _look(depth: dict[str, int]) -> Look:
    if depth["s"]:
        return "quiet"
    return "strong" if depth["strong"] else "emphasis" if depth["em"] else "plain"
