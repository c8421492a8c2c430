"""Plays an evening of a game's second edition, and keeps it for every later release to open.

    PYTHONPATH=tests python tests/frozen/freeze_edition_2.py GAME

A frozen campaign is never made again or edited: that would hide a break in the format.
"""

import shutil
import sys
from pathlib import Path

from frozen.freeze import PRIVATE
from support.table import Table, gmscreen

FOLDER = Path(__file__).parent / "edition-2"

MILL = """\
# The Mill

## 1. Yard

> The wheel turns, though the race is dry.

[[Miller]] has lost 40 coins here.

Exits: 2

## 2. Loft

Foes: 2 fen hags

Treasure: 60 coins
"""
HAG = """\
name = "Fen Hag"
hp = 30
xp = 50
resists = ["cold"]

[attacks]
claw = { bonus = 2, damage = "1d4" }

[abilities]
hex = { effect = { name = "hexed", lasts = "1h" }, uses = 2 }
wail = { text = "Hirelings check morale.", recharge = "5-6" }
"""
# Ada and Bodo are made, and then use what is their game's own.
BEFORE_THE_FIGHT = {
    "tiat": [
        "create Ada --scores 16,10,14,10,10,10 --level 2 --max-hp 15",
        "create Bodo",
    ],
    "itdatd": [
        "create Ada --class fighter --scores 10,10,10,10,10,10,10,10 --level 5 --max-grit 30",
        "create Bodo --class magic-user --playable --level 3",
        "prepare bodo slag-dart flint-spark --fixed slag-dart",
        "cast bodo flint-spark",
        "set bodo xp=7500 coin=2000",
        "train bodo --weeks 1",
        "set ada rank_sling=proficient",
        "injure ada Limp --cut 1",
    ],
    "lucky-stars": [
        "create Ada --scores 2,3,1,2,1,2,2,2 --level 4",
        "create Bodo --size small",
        "feature add ada alert",
        "gear add bodo medical-kit",
        "supply bodo medical-kit --die 8",
        "wound ada burn",
    ],
    "cool-name": [
        "create Ada --scores 3,2,4,1,2,3,1,2,2 --mo Guard --mo-score 2 --defenses block",
        "create Bodo --exceptional 'Advanced Training'",
        "specialize bodo Locks --other",
        "damage ada 99 --pool mind",
        "heal ada 99 --pool mind",
    ],
    "slayers": [
        "create Ada --race ogre --life 30",
        "create Bodo",
        "spend ada physique 2",
    ],
}
IN_THE_FIGHT = {
    "tiat": ["stance ada parry"],
    "itdatd": ["attack fen-hag-1 ada --total 19 --damage 9"],
    "lucky-stars": ["act ada step"],
    "cool-name": [],
    "slayers": [],
}
EXPLORING = [
    "session start 'The dry race'",
    "page add Miller --kind person --text 'Owes the hags.'",
    "gear add ada tonic --heal 1d4 --charges 3 --value 20",
    "threat add 'The race floods' --steps 4 --every 1d",
    "threat tick the-race-floods",
    "go the-mill/1",
    "reveal the-mill/1",
    "take",
    "page jot the-mill/1 'Ada jams the wheel.'",
    "go 2",
    "fight start --here",
    "use fen-hag-1 hex bodo",
]
IN_THE_HISTORY = ["damage fen-hag-1 1", "use fen-hag-1 hex ada", "undo"]


def freeze(game):
    assert gmscreen("init", FOLDER / game, "--system", game).status == 0
    table = Table(FOLDER / game)
    table.write("world/The Mill.md", MILL)
    table.write("bestiary/fen-hag.toml", HAG)
    earlier = [*BEFORE_THE_FIGHT[game], *EXPLORING, *IN_THE_FIGHT[game]]
    table.do(*(f"{line} --seed 1" for line in earlier))
    for folder in (".gmscreen", "schemas"):
        shutil.rmtree(table.root / folder)
    table.do(*(f"{line} --seed 1" for line in IN_THE_HISTORY))
    for name in (".gitignore", "merges.json"):
        (table.root / ".gmscreen" / name).unlink(missing_ok=True)
    (table.root / ".gmscreen").rename(table.root / PRIVATE)


if __name__ == "__main__":
    freeze(sys.argv[1])
