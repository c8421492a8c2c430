"""A game's rules are those of the newest edition. One file for each older edition sets them back.

That file, `editions/N.toml` in the rules' folder, holds values as house rules do, and before them:

- `only`: for a table such as `monsters`, the entries that the edition had;
- `without`: dotted keys that it lacked, where `*` stands for any one name.
"""

from pathlib import Path

from gmscreen.store.toml.render import Table
from gmscreen.store.toml.rewrite import loads


def set_back(data: Table, folder: Path, edition: int) -> tuple[Table, Table]:
    """`data` less what the edition lacked, and the values to lay over that."""
    file = folder / "editions" / f"{edition}.toml"
    if not file.is_file():
        return data, {}
    values = loads(file.read_text("utf-8"))
    for table, keys in values.pop("only", {}).items():
        data = data | {table: {key: data[table][key] for key in keys if key in data[table]}}
    for dotted in values.pop("without", ()):
        data = _without(data, *dotted.split("."))
    return data, values


def _without(table: Table, first: str, *rest: str) -> Table:
    if not rest:
        return {key: value for key, value in table.items() if first not in ("*", key)}
    return {
        key: _without(value, *rest) if first in ("*", key) and isinstance(value, dict) else value
        for key, value in table.items()
    }
