"""A page's Markdown as HTML. Every tag comes from this module, and none from the page."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from markdown_it.token import Token
from markupsafe import Markup, escape

from gmscreen.reports.styled.page_inline import BREAKING_TAGS, ends_line, parser
from gmscreen.reports.styled.page_text import LONGEST_SET, tidied
from gmscreen.web.pictures import FOLDER

_OWN_PICTURE = re.compile(rf"{FOLDER}[0-9a-f]+")
_OUTSIDE = ("http://", "https://")
_LINK = Markup('<a href="{}" rel="noreferrer noopener" target="_blank">')


@lru_cache(maxsize=256)
def prose(text: str, titled: bool = False) -> Markup:
    """If it is `titled` already, a heading with which it begins is left out."""
    tokens = parser().parse(tidied(text[:LONGEST_SET]))
    if titled and tokens and tokens[0].type == "heading_open":
        tokens = tokens[3:]
    cut = "<p><em>The rest is too long to show.</em></p>" * (len(text) > LONGEST_SET)
    return Markup("".join(_blocks(tokens)) + cut)


def _blocks(tokens: Sequence[Token]) -> Iterator[str]:
    for token in tokens:
        if token.type == "inline":
            yield from _inline(token)
        elif token.type == "fence":
            yield Markup("<pre>{}</pre>").format(token.content)
        elif token.type == "ordered_list_open":
            yield f'<ol start="{int(token.attrs.get("start", 1))}">'
        elif token.tag and not token.hidden:
            # The page's own name is a third-level heading.
            yield _tag(token, "h4" if token.type.startswith("heading") else token.tag)


def _tag(token: Token, name: str) -> str:
    return f"</{name}>" if token.nesting < 0 else f"<{name}>"


def _inline(inline: Token) -> Iterator[str]:
    source, line, linked = inline.content.split("\n"), 0, False
    for token in inline.children or ():
        address = str(token.attrs.get("href") or token.attrs.get("src") or "")
        if token.type == "link_open":
            # A link within the campaign is only its words.
            linked = address.startswith(_OUTSIDE)
            yield _LINK.format(address) if linked else ""
        elif token.type == "link_close":
            yield "</a>" * linked
        elif token.type == "image":
            yield _picture(address, token.content)
        elif token.type == "tag":
            yield "<br>" * (token.content in BREAKING_TAGS)
        elif token.type in ("softbreak", "hardbreak"):
            line += 1
            yield "<br>" if token.type == "hardbreak" or ends_line(source, line) else " "
        else:
            yield _tag(token, token.tag) if token.nesting else escape(token.content)


def _picture(address: str, described: str) -> str:
    if _OWN_PICTURE.fullmatch(address):
        picture = Markup('<a href="{0}" target="_blank"><img src="{0}" alt="{1}"></a>')
        return picture.format(address, described or "A picture")
    words = Markup("<em>[picture{}]</em>").format(described and f": {described}")
    return _LINK.format(address) + words + Markup("</a>") if address.startswith(_OUTSIDE) else words
