"""A marker is planted in every secret place, and no answer of the site ever has it."""

import re
import shutil

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from gmscreen.campaign import OpenCampaign
from gmscreen.reports.players_sheet import players_sheet
from support.serving import Visitor
from support.table import GAMES, Table

# Every secret word has `hush` in it, and every secret number begins with 864.
MARKED = re.compile(r"hush|\b864\d\b|\b8,64\d", re.I)
NUMBERS = "--hp 8641 --ac 8642 --to-hit 8643 --damage 1 --xp 8644"
FILES = {
    "world/Vault.md": """\
---
aliases: [Hushhold]
tags: [hush]
---
# Vault

> Steps go down, past [[Hushmaster|a statue]] and [a door](Hushmaster.md). %%hush%%

Hush. ![hush](hush-map.png)

## 1. Gate

> A gate. <!-- hush -->

Hush, 2 hushlings and 8645 coin.

Exits: 2; 3 (hush door)

## 2. Hall

> A hall.

Hush.

## 3. Hush cell

> Hush.
""",
    "world/Hushmaster.md": "# Hushmaster\n\n> Hush.\n",
    "bestiary/hushling.toml": "hp = 8640\n",
    "world/hush-map.png": "hush",
    "world/hush-seal.png": "a seal",
    "world/Letter.md": """\
---
kind: handout
from: hush
---
# Letter

Come at once. ![A seal](hush-seal.png "hush") ![[Hushmaster]] ![](hush-gone.png)

%% Hush ![](hush-map.png) %%
""",
}
PLANTING = [
    "create Ann",
    "create Bo",
    "set ann notes=hush",
    "jot bo hush",
    "gear add ann Hushring --unidentified 'dull ring' --mod attack=1 --notes hush --value 8646",
    "gear add ann Hushblade --unidentified 'old sword' --damage 1d6 --bonus 1 --type hushfire",
    "gear add bo Hushwand --unidentified stick --heal 1d4 --charges 8647",
    "gear add party rope --notes hush",
    "threat add Hushdoom --steps 2 --every 1r --then hush",
    "page jot vault hush",
    "page jot letter hush",
    "encounter add Hushambush hushling --hidden",
    "spoils add 8648",
    "remind 1r hush",
    "note hush",
    "go vault/1",
    "reveal vault",
    "reveal vault/1",
    "reveal letter",
    f"fight add Hushwight {NUMBERS} --hidden --start",
    f"fight add Brute {NUMBERS}",
    "jot brute hush",
    "effect add ann dazed --until-end-of hushwight",
    "effect add brute marked --for 8649r",
]
PLAY = [
    "next",
    "attack ann hushwight --total 9999 --damage 1",
    "attack brute bo",
    "damage hushwight 9999",
    "blast * 1d2",
    "use bo stick",
    "gear give ann dull bo",
    "gear drop ann old",
    "effect add bo held --held-by hushwight",
    "effect add hushwight hushed --helpless",
    "fight remove hushwight",
    "fight pause",
    "fight end",
    "go vault/2",
    "reveal",
    "conceal letter",
    "threat tick hushdoom",
    "turn",
    "session start",
    "undo",
]
BREAKABLE = ["campaign.toml", "party.toml", "fight.toml", "characters/ann.toml", "world/Letter.md"]


def planted(folder, game):
    table = Table.new(folder, game)
    for path, text in FILES.items():
        table.write(path, text)
    table.do(*(f"{line} --seed 1" for line in PLANTING))
    return table


def all_that_is_sent(visitor):
    answers = list(visitor.everything())
    assert {answer.status for answer in answers} == {200}
    sent = " ".join(f"{a.text} {a.headers.get('content-disposition')}" for a in answers)
    assert not (found := MARKED.search(sent)), sent[max(0, found.start() - 200) : found.end() + 80]
    return sent


@pytest.mark.parametrize("game", GAMES)
def test_no_game_shows_a_secret_on_a_page_or_on_paper(tmp_path, game):
    table = planted(tmp_path / game, game)
    sent = all_that_is_sent(Visitor(table))
    known = ["a statue", "A gate.", "Come at once.", "a seal", "dull ring", "Brute", "dazed"]
    assert [each for each in known if each not in sent] == []
    for what in ("sheet ann", "sheet bo", "party", "recap --full"):
        assert not MARKED.search(table.do(f"export {what} --html")), what


def test_why_does_not_tell_which_unidentified_item_is_cursed(sample):
    def parts():
        (armour_class, *_) = players_sheet(OpenCampaign(sample.root).scene(), "pip").in_a_fight
        assert sum(part.amount for part in armour_class.why[0].parts) == sample.values("pip")["ac"]
        return {part.label: part.amount for part in armour_class.why[0].parts}

    plain = parts()
    sample.do("gear add pip Doom --unidentified 'dull ring' --mod ac=-3")
    sample.do("gear add pip Ward --unidentified 'grey cloak' --mod ac=1")
    assert parts() == plain | {"unidentified gear": -2}
    sample.do("gear identify pip dull")
    assert parts() == plain | {"Doom": -3, "unidentified gear": 1}


def test_no_play_and_no_broken_file_lets_a_secret_out(tmp_path):
    start = planted(tmp_path / "start", "tiat")

    @settings(max_examples=5)
    @given(st.lists(st.sampled_from(PLAY + BREAKABLE), min_size=4, max_size=8), st.integers(0, 99))
    @example([*PLAY, *BREAKABLE], 1)
    def holds(steps, seed):
        shutil.rmtree(tmp_path / "played", ignore_errors=True)
        table = Table(shutil.copytree(start.root, tmp_path / "played"))
        visitor = Visitor(table)
        for step in steps:
            if step in BREAKABLE:
                table.write(step, "---\nhush = [hush: # hush\n---\n")
            else:
                assert table.run(f"{step} --seed {seed}").status in (0, 1), step
            all_that_is_sent(visitor)

    holds()
