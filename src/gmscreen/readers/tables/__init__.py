"""Random tables, from Markdown, plain text, CSV and Foundry."""

from gmscreen.readers.reading import Reading
from gmscreen.readers.tables.grids import tables_in
from gmscreen.readers.tables.markdown import grids_in
from gmscreen.readers.tables.table import Table


def read(text: str, name: str = "", *, strict: bool = False) -> Reading[Table]:
    """`name` is for a table that has none. With `strict`, as in a page, only what has dice counts.

    `links.Links` makes a `RandomTable` of each.
    """
    return tables_in(grids_in(_tidied(text)), name, strict=strict)


def _tidied(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.translate(str.maketrans("\xa0\u202f\u2009", "   ", "\ufeff\u200b\xad"))
