"""A game's rules are those of the newest edition. One file for each older edition sets them back.

That file, `editions/N.toml` in the rules' folder, holds values as house rules do, and before them:

- `changes`: what the next edition changes for the whole table, in a few sentences for `upgrade`;
- `only`: for a table such as `monsters`, the entries that the edition had;
- `without`: dotted keys that it lacked, where `*` stands for any one name.
"""

from pathlib import Path

from gmscreen.model.settings import EDITION
from gmscreen.store import disk, layout, private
from gmscreen.store.toml.render import Table
from gmscreen.store.toml.rewrite import loads


def set_back(data: Table, folder: Path, edition: int) -> tuple[Table, Table]:
    """`data` less what the edition lacked, and the values to lay over that."""
    values = _overlay(folder, edition)
    values.pop("changes", None)
    for table, keys in values.pop("only", {}).items():
        data = data | {table: {key: data[table][key] for key in keys if key in data[table]}}
    for dotted in values.pop("without", ()):
        data = _without(data, *dotted.split("."))
    return data, values


def changes_since(folder: Path, edition: int) -> list[str]:
    older = range(edition, EDITION)
    return [line for each in older for line in _overlay(folder, each).get("changes", ())]


def to_mention(root: Path, folder: Path, edition: int) -> bool:
    """Whether there are newer rules of which this copy of the campaign has yet to be told."""
    mark = f"mentioned-edition-{EDITION}"
    if edition == EDITION or disk.status_of(root / layout.PRIVATE / mark):
        return False
    if newer := bool(changes_since(folder, edition)):
        private.keep(root, mark, b"")
    return newer


def _overlay(folder: Path, edition: int) -> Table:
    file = folder / "editions" / f"{edition}.toml"
    return loads(file.read_text("utf-8")) if file.is_file() else {}


def _without(table: Table, first: str, *rest: str) -> Table:
    if not rest:
        return {key: value for key, value in table.items() if first not in ("*", key)}
    return {
        key: _without(value, *rest) if first in ("*", key) and isinstance(value, dict) else value
        for key, value in table.items()
    }
