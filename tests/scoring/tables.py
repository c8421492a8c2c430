"""Imports the files of random tables into a new campaign, validates it and rolls each table."""

import json
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from support.table import Table, gmscreen


def score_tables(files: list[Path]) -> bool:
    """Whether every table is valid and rolls. Its gaps are listed with its file's reading."""
    if not files:
        return True
    with TemporaryDirectory() as folder:
        campaign = Table.new(Path(folder) / "campaign")
        ran = gmscreen("-C", campaign.root, "import", *map(Path.resolve, files), "--json")
        if ran.status:
            print(f"Tables: {ran.out}{ran.err}")
            return False
        made = json.loads(ran.out)["imported"]
        rows = rolling = 0
        for each in made:
            spans = tomllib.loads(campaign.read(each["path"]))["rows"]
            rolled = campaign.run(f"table {each['id']} --dry-run --json")
            if rolled.status or "{" in json.loads(rolled.out)["result"]:
                print(f"{each['id']} does not roll: {rolled.out}{rolled.err}")
            else:
                rows, rolling = rows + len(spans), rolling + 1
        checked = campaign.run("validate")
    print(checked.out * bool(checked.status), end="")
    print(f"Tables: {rolling} of {len(made)} roll, with {rows} rows, from {len(files)} files.\n")
    return rolling == len(made) and not checked.status
