"""Plays a game's sample and keeps the result, for every later release to open.

    PYTHONPATH=tests python tests/frozen/freeze.py GAME

A frozen campaign is never made again or edited: that would hide a break in the format.
"""

import shutil
import sys
from pathlib import Path

from gmscreen.model.settings import FORMAT
from support.table import Table

# .gmscreen/ ignores itself in git, so it is kept under this name.
PRIVATE = "dot-gmscreen"

HOUSE_RULES = """\
#:schema ./schemas/house-rules.json
[time]
turn_minutes = 15

[monsters.bog-hound]
hp = 9
attacks.bite = { bonus = 2, damage = "1d6" }
"""
EARLIER = [
    "create Ada",
    "create Bodo",
    "level-up ada",
    "set ada xp=120 coin=17",
    "retire bodo",
    "gear add ada torch --count 3",
    "project ada 'Copy the map' --days 5",
    "remind 2d 'The ferry leaves'",
    "light ada torch",
    "wait 2t",
    "note 'The ferryman lies.'",
    "fight start",
    "fight add Mudman --hp 7",
    "fight pause",
    "fight start",
    "fight add bog-hound --count 2",
    "fight init ada 99",
    "fight init bog-hound-1 98",
    "effect add ada blessed --for 1h",
]
IN_THE_HISTORY = ["damage bog-hound-1 2", "next", "damage bog-hound-2 3", "undo"]


def freeze(game):
    table = Table.new(Path(__file__).parent / f"format-{FORMAT}" / game, game, sample=True)
    table.write("house-rules.toml", HOUSE_RULES)
    table.do(*(f"{line} --seed 1" for line in EARLIER))
    for folder in (".gmscreen", "schemas"):
        shutil.rmtree(table.root / folder)
    table.do(*(f"{line} --seed 1" for line in IN_THE_HISTORY))
    (table.root / ".gmscreen/.gitignore").unlink()
    (table.root / ".gmscreen").rename(table.root / PRIVATE)


if __name__ == "__main__":
    freeze(sys.argv[1])
