"""Puts pages in world/: Markdown as it is, and anything else once it is Markdown."""

from pathlib import PurePosixPath

from gmscreen.actions.import_batch import Batch
from gmscreen.errors import Refusal
from gmscreen.model.campaign import MAX_PAGE_BYTES
from gmscreen.readers.pages.documents import Document, to_markdown
from gmscreen.readers.pages.outlines import outline
from gmscreen.readers.reading import Reading, Remark
from gmscreen.words import counted, plain, title

_MARKDOWN = (".md", ".markdown", ".mdown")
# What else a vault holds is no prose.
_NOT_PROSE = (".csv", ".tsv", ".yml", ".yaml", ".toml", ".css", ".js", ".svg", ".html", ".base")


def put(batch: Batch, reading: Reading[Document]) -> None:
    batch.tally.advance()
    document, path = reading.found[0].thing, PurePosixPath(batch.source.within)
    suffix, text = path.suffix.lower(), batch.source.text
    remarks: list[Remark] = []
    converted = document.form != "markdown" and suffix not in _MARKDOWN
    if suffix in _NOT_PROSE:
        batch.skip(1, f"A {suffix} file makes no page. If it is prose, rename it to end in .txt.")
        return
    if converted and len(text) <= MAX_PAGE_BYTES:
        if not document.text.strip():
            batch.skip(1, "It is empty. A PDF that was scanned needs OCR before it has text.")
            return
        try:
            text, remarks = to_markdown(
                document, title(path.stem) if path.stem.islower() else path.stem
            )
        except Refusal as refusal:
            batch.skip(1, str(refusal))
            return
    stem = path.with_suffix("") if suffix in (*_MARKDOWN, ".txt", ".text", ".json") else path
    if batch.add_page(f"{stem}.md", text):
        page = outline(text, path.stem, path.parent.name)
        if page.rooms:
            gist = f": {plain(page.name)}, with {counted(len(page.rooms), 'room')}"
            batch.tally.gists[f"world/{stem}.md"] = gist
        batch.report(remarks)
        for each in page.remarks:
            # The lines of what was converted are not the source's.
            batch.remark(1 if converted else each.line, each.why)
        if converted and not page.rooms:
            batch.remark(1, "No rooms were found. Start each with a heading such as ## 1. Gate.")
