"""Random keys and clicks on each game's sample, and on its campaign from the release."""

import asyncio
import os
from random import Random

import pytest

from gmscreen.tui.screens.play import PlayScreen
from support.seat import NAMED, mouse, sitting
from support.table import GAMES, Table

# For each game, half in each edition.
KEYS = int(os.environ.get("GMSCREEN_MONKEY_KEYS", "560"))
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
ANSWERS += ["1", "2", "[[x]]", "## 9. "]


@pytest.mark.parametrize("edition", [1, 2])
@pytest.mark.parametrize(("game", "size"), list(zip(GAMES, SIZES, strict=True)))
async def test_random_keys_never_crash_it_and_leave_the_files_valid(
    tmp_path, monkeypatch, game, size, edition
):
    # `import` offers whatever is in the working folder.
    monkeypatch.chdir(tmp_path)
    root, random = tmp_path / game, Random(f"{game}{edition}{SEED}")
    table = Table.released(root, game) if edition == 1 else Table.new(root, game, adventure=True)
    before, pressed = table.files(), 0
    async with sitting(table.root, size) as gm:
        state, runner = gm.state, gm.app.runner
        gm.app.exit = lambda *_, **__: None
        runner.edit = lambda path, line=0: None
        monkeypatch.setattr("gmscreen.tui.serving.PlayersServer.start", lambda _: None)
        named = [key for name, key in NAMED.items() if name != "esc"]
        while pressed < KEYS / 2:
            screen = gm.app.screen
            if isinstance(screen, PlayScreen) and not screen.bar:
                key = random.choice(state.keymap.on(state.showing)).key.key
                keys = [NAMED.get(key, NAMED["esc"] if len(key) > 1 else key)]
            else:
                typed = [list(random.choice(ANSWERS)), [random.choice(named)]]
                keys = random.choices([["\r"], ["\t"], *typed, ["\x03"]], [8, 3, 4, 3, 1])[0]
            if random.random() < 0.05:
                keys = [chr(random.randrange(32, 127))]
            if random.random() < 0.05:
                at = random.randrange(size[0]), random.randrange(size[1])
                keys = [mouse(random.choice([0, 0, 64, 65]), *at)] * random.choice([1, 2])
            await gm.feed("".join(keys))
            pressed += len(keys)
            # A forecast is only begun, and whatever holds the keys is waited for.
            while gm.app.input.held:
                await asyncio.sleep(0.01)
            runner.cancel()
        await gm.settled()
        assert gm.screen.count("\n") + 1 == size[1], gm.screen
    assert table.files() != before
    table.do("validate")
