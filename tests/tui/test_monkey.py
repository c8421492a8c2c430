"""Random keys, clicks and pastes on each game's sample, and on its campaign from the release."""

import asyncio
import os
from itertools import cycle
from random import Random

import pytest

from gmscreen.tui.screens.form import FormScreen
from gmscreen.tui.screens.play import PlayScreen
from support.seat import NAMED, keys_of, mouse, sitting
from support.table import GAMES, Table

# For each game, half in each edition.
KEYS = int(os.environ.get("GMSCREEN_MONKEY_KEYS", "200"))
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
# None of these begins a path outside the working folder.
LETTERS = [chr(code) for code in range(32, 127) if chr(code) not in "/~"]
PASTES = ["Imp: AC 7 [12], HD 2, Att 2 claws (1d3), ML 9", "two\nlines\t\x07"]
# Chance alone seldom reaches these, so each run is led to them in turn: the keys, and the screen.
STOPS = [
    ("5", "AdventureScreen"),
    ("1n", "FormScreen"),
    ("3O", "MonsterForm"),
    ("5A", "FormScreen"),
    ("3m", "PasteScreen"),
    ("5", "AdventureScreen"),
    ("3", "CombatScreen EncountersScreen"),
]
KEYS_A_STOP = min(80, KEYS // (2 * len(STOPS)))


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


class Monkey:
    def __init__(self, gm, random):
        self.gm, self.random = gm, random

    @property
    def is_playing(self):
        return isinstance(screen := self.gm.app.screen, PlayScreen) and not screen.bar

    async def press(self, keys):
        await self.gm.feed("".join(keys))
        # A forecast is only begun, and whatever holds the keys is waited for.
        while self.gm.app.input.held:
            await asyncio.sleep(0.01)
        self.gm.app.runner.cancel()

    async def go_to(self, keys, screens):
        for _ in range(10):
            if not self.is_playing:
                await self.press(NAMED["ctrl+c"])
        await self.press([*keys_of(keys), pasted(PASTES[0]) * (screens == "PasteScreen")])
        assert type(self.gm.app.screen).__name__ in screens.split(), self.gm.screen

    async def act(self):
        """Returns how many keys that was."""
        ways = [self.key, self.letter, self.click, self.paste]
        (way,) = self.random.choices(ways, [84, 5, 10, 1])
        if way == self.click:
            await self.gm.settled()
        await self.press(keys := way())
        return len(keys)

    def key(self):
        random, state = self.random, self.gm.state
        if self.is_playing:
            key = random.choice(state.keymap.on(state.showing)).key.key
            return [NAMED.get(key, NAMED["esc"] if len(key) > 1 else key)]
        named = [key for name, key in NAMED.items() if name != "esc"]
        ways = [["\r"], ["\t"], list(random.choice(ANSWERS)), [random.choice(named)], ["\x03"]]
        weights = [8, 3, 4, 3, 1]
        if isinstance(self.gm.app.screen, FormScreen):
            ways += [[NAMED[name]] for name in ("right", "pagedown", "ctrl+d")]
            weights += [3, 1, 1]
        elif isinstance(self.gm.app.screen, PlayScreen):
            # Any prompt opens as a form.
            ways, weights = [*ways, [NAMED["ctrl+f"]]], [*weights, 1]
        return random.choices(ways, weights)[0]

    def letter(self):
        return [self.random.choice(LETTERS)]

    def paste(self):
        return [pasted(self.random.choice(PASTES))]

    def click(self):
        """Any button or the wheel, once or twice, mostly on something that is written."""
        random, (width, height) = self.random, self.gm.app.size
        lines = enumerate(self.gm.screen.splitlines())
        written = [(x, y) for y, line in lines for x, each in enumerate(line) if each.isalnum()]
        anywhere = random.randrange(width), random.randrange(height)
        at = random.choice(written) if written and random.random() < 0.8 else anywhere
        return [mouse(random.choice([0, 0, 0, 0, 1, 2, 64, 65]), *at)] * random.choice([1, 2])


@pytest.mark.parametrize("edition", [1, 2])
@pytest.mark.parametrize(("game", "size"), list(zip(GAMES, SIZES, strict=True)))
async def test_random_keys_never_crash_it_and_leave_the_files_valid(
    tmp_path, monkeypatch, game, size, edition
):
    # `import` offers whatever is in the working folder.
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("gmscreen.tui.serving.PlayersServer.start", lambda _: None)
    root, random = tmp_path / game, Random(f"{game}{edition}{SEED}")
    table = Table.released(root, game) if edition == 1 else Table.new(root, game, adventure=True)
    before, pressed, stops = table.files(), 0, cycle(STOPS)
    async with sitting(table.root, size) as gm:
        gm.app.exit = lambda *_, **__: None
        gm.app.runner.edit = lambda path, line=0: None
        monkey = Monkey(gm, random)
        while pressed < KEYS / 2:
            await monkey.go_to(*next(stops))
            until = pressed + KEYS_A_STOP
            while pressed < until:
                pressed += await monkey.act()
        await gm.settled()
        assert gm.screen.count("\n") + 1 == size[1], gm.screen
    assert table.files() != before
    table.do("validate")
