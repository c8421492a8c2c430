"""Thousands of random keys on each game's sample."""

import os
from random import Random

import pytest

from support.seat import NAMED, sitting
from support.table import GAMES, Table

KEYS = int(os.environ.get("GMSCREEN_MONKEY_KEYS", "2000"))
SEED = os.environ.get("GMSCREEN_MONKEY_SEED", "")
SIZES = [(80, 24), (60, 16), (160, 50), (80, 24), (130, 16)]
ANSWERS = [
    "3",
    "12",
    "1d6",
    "2d4",
    "0",
    "-5",
    "3r",
    "2d",
    "party",
    "*",
    "影",
    "[/x]",
    "'",
    '"',
    ",",
]
ANSWERS += [" @20", " @1", " =19", " --force", " --", "\\", "999999999999", "hp=1", "yes", "all"]


@pytest.mark.parametrize(("game", "size"), list(zip(GAMES, SIZES, strict=True)))
async def test_random_keys_never_crash_it_and_leave_the_files_valid(tmp_path, game, size):
    table, random = Table.new(tmp_path / game, game, sample=True), Random(game + SEED)
    before, pressed = table.files(), 0
    async with sitting(table.root, size) as gm:
        desk = gm.app.view
        gm.app.leave = lambda: None
        gm.app.open_editor = lambda file: None
        named = [key for name, key in NAMED.items() if name != "esc"]
        while pressed < KEYS:
            if desk.dialog is None:
                key = random.choice(desk.keymap.on(desk.showing)).key.key
                keys = [NAMED.get(key, NAMED["esc"] if len(key) > 1 else key)]
            else:
                keys = random.choices(
                    [
                        ["\r"],
                        ["\t"],
                        list(random.choice(ANSWERS)),
                        [random.choice(named)],
                        ["\x03"],
                    ],
                    [8, 3, 4, 3, 1],
                )[0]
            if random.random() < 0.05:
                keys = [chr(random.randrange(32, 127))]
            await gm.send("".join(keys))
            pressed += len(keys)
            # A forecast is only begun, and whatever holds the keys is waited for.
            if desk.runner.holding_keys:
                await gm.until("ctrl+c stops it", there=False)
            desk.runner.cancel()
            assert len(desk.draw(*size)) == size[1], gm.screen
    assert table.files() != before
    table.do("validate")
