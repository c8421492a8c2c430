"""The manual says what the program does."""

import os
import re
import subprocess
from pathlib import Path
from random import Random

import pytest

from gmscreen.store.home import config_file
from gmscreen.words import slug
from manual import reference
from support.seat import sitting
from support.table import Table
from support.terminal import GMSCREEN

TOP = Path(__file__).parents[2]
DOCS = TOP / "docs"


def block(page, language):
    return re.search(rf"```{language}\n(.*?)```", (DOCS / page).read_text(), re.S)[1]


def shell(script, folder):
    path = {"PATH": f"{Path(GMSCREEN).parent}:{os.environ['PATH']}"}
    done = subprocess.run(
        ["bash", "-ec", script], cwd=folder, env=os.environ | path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("page", reference.PAGES)
def test_the_reference_has_not_drifted_from_the_code(page):
    assert (DOCS / page).read_text() == reference.PAGES[page](), "Run `make docs`."


def test_every_link_leads_somewhere():
    for page in (TOP / "README.md", *DOCS.rglob("*.md")):
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            linked = page.parent / target if target else page
            assert linked.exists(), f"{page.name}: {target}"
            if anchor:
                assert anchor in map(slug, re.findall(r"(?m)^#+ (.*)", linked.read_text()))


async def play_first_evening(heading, folder):
    part = (DOCS / "first-evening.md").read_text().split(f"\n## {heading}\n")[1].split("\n## ")[0]
    steps = re.findall(r"(?m)^\| `(.*?)` \| (.*?) \|", part)
    assert len(steps) > 20
    async with sitting(folder) as gm:
        for keys, seen in steps:
            assert seen in await gm.burst(keys), f"After {keys}:\n{gm.screen}"
            assert not gm.refusal


async def test_the_sample_adventure_goes_as_it_is_written(adventure, monkeypatch):
    seeds = Random(1)
    monkeypatch.setattr(
        "gmscreen.dice.rolling.Random",
        lambda seed: Random(seeds.random() if seed is None else seed),
    )
    await play_first_evening("Play The Sunken Ley", adventure.root)
    porch, lodge = (adventure.json(f"page old-crypt/{key}") for key in (1, 3))
    assert (porch["cleared"], porch["taken"], porch["revealed"]) == (True, True, True)
    assert [each["text"] for each in lodge["jottings"]] == ["Pip pockets the kettle"]
    assert not adventure.json("page old-crypt/6")["visited"]
    assert adventure.json("here")["id"] == "harrow-ford"
    assert adventure.elapsed() == 2 * 600 + 3600 + 86400


async def test_a_campaign_of_ones_own_starts_as_it_is_written(tmp_path):
    await play_first_evening("Start your own", tmp_path)
    assert re.search(r"Hild: HP \d+ → \d+", shell(block("first-evening.md", "sh"), tmp_path))


def test_the_scripting_example_runs(tmp_path):
    assert '"id":"pip"' in shell(block("scripting.md", "sh"), tmp_path)
    current, most = Table(tmp_path / "barrow").pool("ghoul-1")
    assert current == max(0, most - 4)


async def test_the_example_configuration_works(sample):
    config_file().parent.mkdir(parents=True)
    config_file().write_text(block("screens.md", "toml"))
    async with sitting(sample.root) as gm:
        assert not gm.state.notice.lines
        assert "X award XP" in gm.screen
