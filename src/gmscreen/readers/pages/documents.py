"""What `import` takes as pages: Markdown, plain text and One Page Dungeon's JSON."""

import re
from typing import Literal

from msgspec import Struct

from gmscreen.readers import data
from gmscreen.readers.pages import keys, one_page_dungeon, plain_text
from gmscreen.readers.pages.outlines import outline
from gmscreen.readers.reading import Found, Reading, Remark

_SAMPLE = 100_000
_MARKDOWN = re.compile(r"\A---\n|^#{1,6} \S|\[\[[^\[\]\n]{1,200}\]\]|^\*\*\S", re.M)
_ROOM_WORD = re.compile(rf"\b(?:{keys.ROOM_WORDS}|doors?)\b", re.I)


class Document(Struct, frozen=True):
    form: Literal["markdown", "plain", "dungeon"]
    text: str


def recognise(text: str) -> bool:
    """Only a keyed place is told by its content, since any text at all could be a page."""
    if data.is_json(text):
        return '"rects"' in text and one_page_dungeon.is_dungeon(data.load(text))
    sample = text[:_SAMPLE]
    # The rows of a table are a line each.
    rooms = [
        room
        for room in outline(sample).rooms
        if room.last_line > room.line or room.stop - room.start > 150
    ]
    roomy = sum(bool(_ROOM_WORD.search(sample, room.start, room.start + 200)) for room in rooms)
    return len(rooms) > 2 and roomy * 3 >= len(rooms)


def read(text: str) -> Reading[Document]:
    if not data.is_json(text):
        return Reading(
            [Found(1, Document("markdown" if _MARKDOWN.search(text) else "plain", text))]
        )
    if one_page_dungeon.is_dungeon(data.load(text)):
        return Reading([Found(1, Document("dungeon", text))])
    why = "Of JSON, only One Page Dungeon's makes a page. Try it without --as."
    return Reading(remarks=[Remark(1, why, skipped=True)])


def to_markdown(document: Document, name: str) -> tuple[str, list[Remark]]:
    """`name` is the title, if the document has none."""
    if document.form == "dungeon":
        return one_page_dungeon.to_markdown(data.load(document.text), name)
    if document.form == "plain":
        return plain_text.to_markdown(document.text, name)
    return document.text, []
