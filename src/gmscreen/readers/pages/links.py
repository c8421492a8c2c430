"""Links as they are written. Nothing here knows which pages exist, or opens one."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from msgspec.structs import replace

from gmscreen.model.pages import Link
from gmscreen.readers.pages.markup import LINK, Lines, bare, shown_text

_ELSEWHERE = re.compile(r"[a-z][a-z\d+.-]{1,20}:(?! )|//|www\.", re.I)
_ATTACHMENT = re.compile(
    r"\.(?:png|jpe?g|gif|svg|webp|bmp|avif|pdf|mp[34]|ogg|wav|webm|zip|canvas|html?)$", re.I
)


def link_of(written: re.Match[str], line: int = 0) -> Link | None:
    """None for a picture or a web address."""
    if written["wiki"] is not None:
        target = written["wiki"].partition("|")[0].rstrip("\\")
    else:
        target = written["target"].partition(' "')[0].strip(" <>")
        if _ELSEWHERE.match(target):
            return None
        target = unquote(target)
    page, _, anchor = (part.strip() for part in target.partition("#"))
    if _ATTACHMENT.search(page) or not (page or anchor):
        return None
    page = page[:-3] if page.casefold().endswith(".md") else page
    return Link(page, anchor.rpartition("#")[2], bare(shown_text(written)).strip(), line)


def links_in(text: str, lines: Lines, room: str = "") -> Iterator[Link]:
    for written in LINK.finditer(text) if "[" in text else ():
        if link := link_of(written, lines.at(written.start())):
            yield replace(link, room=room) if room else link
