"""Turns references to other tables into `{inserts}`, once every table has its id."""

import re
from collections.abc import Callable, Mapping

from gmscreen.model.downtime import RandomTable
from gmscreen.readers.tables.table import Reference, Table
from gmscreen.words import MAX_TEXT, clip, slug

MAX_TIMES = 10


class Links:
    """Tables by id, each with the name of the file that it is in.

    `elsewhere` gives the id of a table that the campaign already has, or nothing, and
    `inner_tables` the ids that such a table rolls on.
    """

    def __init__(
        self,
        tables: Mapping[str, tuple[str, Table]],
        elsewhere: Callable[[str], str] = lambda name: "",
        inner_tables: Callable[[str], set[str]] = lambda key: set(),
    ) -> None:
        self._tables, self._elsewhere, self._inner_tables = tables, elsewhere, inner_tables
        self._ids: dict[tuple[str | None, str], str] = {}
        self._rolls_on: dict[str, set[str]] = {key: set() for key in tables}
        for key, (file, table) in tables.items():
            anchors = [*table.anchors, *(file + anchor for anchor in table.anchors)]
            columns = [f"{anchor}|{table.column}" for anchor in anchors]
            self._know(key, file, [table.name, *columns, *anchors])
        for key, (file, table) in tables.items():
            numbered = re.match(r"(?i)table \w{1,4}\b", table.title)
            whole = [] if table.column else [table.heading, file, numbered[0] if numbered else ""]
            self._know(key, file, [table.column, *whole])

    def _know(self, key: str, file: str, names: list[str]) -> None:
        for name in filter(None, map(_folded, names)):
            self._ids.setdefault((file, name), key)
            self._ids.setdefault((None, name), key)

    def random_table(self, key: str) -> tuple[RandomTable, list[str]]:
        """The table as the campaign keeps it, and why any reference was left as words."""
        _, table = self._tables[key]
        whys: list[str] = []
        rows = {
            span: "".join(p if isinstance(p, str) else self._insert(key, p, whys) for p in result)
            for span, result in table.rows.items()
        }
        if any(len(row) >= MAX_TEXT for row in rows.values()):
            whys.append(f"{table.name} has a row that is cut at {MAX_TEXT:,} characters.")
        rows = {span: row[:MAX_TEXT] for span, row in rows.items()}
        return RandomTable(rows, table.name, table.dice, table.once), list(dict.fromkeys(whys))

    def _insert(self, key: str, reference: Reference, whys: list[str]) -> str:
        file, table = self._tables[key]
        inner = next(filter(None, (self._find(name, file) for name in reference.names)), "")
        if inner and not self._leads_to(inner, key):
            self._rolls_on[key].add(inner)
            rolls = ", ".join([f"{{{inner}}}"] * min(reference.times, MAX_TIMES))
            return f"{reference.words} ({rolls})" if reference.keeps_words else rolls
        if reference.certain:
            cause = "would roll in a circle" if inner else "names no table here"
            cure = "" if inner else " Import that table, then this one again with --replace."
            whys.append(f"In {table.name}, '{clip(reference.words)}' {cause}, so it is text.{cure}")
        return reference.words

    def _find(self, name: str, file: str) -> str:
        folded = _folded(name)
        here = self._ids.get((file, folded)) or self._ids.get((None, folded))
        return here or self._elsewhere(name.rpartition("^")[2])

    def _leads_to(self, start: str, goal: str) -> bool:
        seen, ahead = set(), {start}
        while ahead and goal not in ahead:
            seen |= ahead
            for key in [key for key in ahead if key not in self._rolls_on]:
                self._rolls_on[key] = self._inner_tables(key)
            ahead = {inner for key in ahead for inner in self._rolls_on[key]} - seen
        return bool(ahead)


def _folded(name: str) -> str:
    """`Gem`, `gems` and `Gems table (d6)` are one name."""
    if "^" in name:
        return name.casefold()
    return re.sub(r"s?(?:-table)?(?:-\d*d\d+)?$", "", slug(name))
