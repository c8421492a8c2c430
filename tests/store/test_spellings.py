"""However the GM spelled a file, play changes only its facts, and undo gives back every byte."""

import os
import re
import shutil
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmscreen.campaign import OpenCampaign
from gmscreen.store.toml.outline import outline
from gmscreen.store.toml.rewrite import loads
from store.respell import Speller
from support.table import Table

ACTIONS = [
    "damage party 2",
    "damage ghoul-1 40",
    "heal pip 1",
    "next",
    "attack brann ghoul-2",
    "cast ysolde ward pip --force",
    "prepare ysolde ley-glimmer ward --force",
    "forget ysolde ward",
    "learn ysolde 'Frost \"Needle\"' --level 1",
    "level-up pip",
    "set pip wis=15 coin=0",
    "set pip name=Pîp影",
    "jot pip 'a \\ \"line\" # more'",
    "effect add party blessed --for 1r --mod ac=1",
    "effect remove ghoul-1 webbed",
    "effect remove pip webbed",
    "gear add pip rope --count 2",
    "gear add party lamp --notes dented",
    "gear drop pip dagger --count 1",
    "gear drop pip short-bow",
    "gear drop pip crypt-key",
    "gear give ysolde oil pip",
    "gear stow pip padded",
    "light pip",
    "wait 7d --force",
    "remind 2d 'Pay the reeve'",
    "cancel reeve",
    "cancel market",
    "project pip Locks --days 2",
    "march pip 1",
    "retire korga",
    "recall korga",
    "award spoils",
    "fight add goblin --count 2",
    "fight remove ghoul-1",
    "fight move pip up",
    "fight hide ley-wisp",
    "fight pause",
    "fight resume",
    "fight end",
    "encounter add crypt-stair goblin --count 3",
    "encounter remove crypt-stair ghoul",
    "setting initiative.by side",
    "setting upkeep.rations no",
]


@pytest.fixture(scope="module")
def in_a_fight(tmp_path_factory):
    table = Table.new(tmp_path_factory.mktemp("spellings") / "plain", sample=True)
    table.do("fight start crypt-stair --seed 1", "effect add pip,ghoul-1 webbed --mod ac=-2")
    for folder in (".gmscreen", "schemas"):
        shutil.rmtree(table.root / folder)
    return table.root


def texts(table):
    return {path: text.decode() for path, text in table.files().items() if path.endswith(".toml")}


def modes(table):
    return {path: (table.root / path).stat().st_mode for path in table.files()}


def facts(table):
    campaign = OpenCampaign(table.root).state
    subfolders = campaign.subfolders
    kept = [
        dict(subfolder)
        for subfolder in (subfolders.archive, subfolders.encounters, subfolders.fights)
    ]
    return (
        campaign.settings,
        campaign.party,
        campaign.clock,
        campaign.characters,
        campaign.fight,
        kept,
    )


def value_at(data, path):
    for key in path:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def check_only_facts_changed(before, after):
    old, new = loads(before), loads(after)
    assert sorted(re.findall(r"# note\d+", after)) == sorted(re.findall(r"# note\d+", before))
    assert after.startswith("\ufeff") == before.startswith("\ufeff")
    assert after.count("\r\n") == after.count("\n") * ("\r\n" in before)
    assert after.endswith("\n") == before.endswith("\n")
    now = {(each.table, each.path): each for each in outline(after)}
    places = []
    for statement in outline(before):
        path, value = statement.path, value_at(old, statement.path)
        if path[-1].startswith("own") and value_at(new, path[:-1]) is not None:
            assert value_at(new, path) == value
        if value_at(new, path) is not None:
            # It stands under the same header with the same key: its spelling is kept.
            kept = now[statement.table, path]
            places.append(kept.start)
            if value_at(new, path) == value:
                line = before[statement.start : statement.end].rstrip()
                assert after[kept.start : kept.end].rstrip() == line
    assert places == sorted(places)


@settings(max_examples=int(os.environ.get("GMSCREEN_EXAMPLES", 8)))
@given(seed=st.integers(0, 10**9))
def test_any_spelling_plays_alike_and_survives_and_is_undone_to_the_byte(in_a_fight, seed):
    random = Random(seed)
    with TemporaryDirectory() as folder:
        plain, spelled = (Table(shutil.copytree(in_a_fight, Path(folder, name))) for name in "ab")
        speller = Speller(random)
        for path, text in texts(plain).items():
            spelled.write(path, speller.file(loads(text)))
            (spelled.root / path).chmod(random.choice([0o600, 0o640, 0o664, 0o755]))
        original, original_modes = spelled.files(), modes(spelled)

        for line in random.choices(ACTIONS, k=8):
            before, modes_before = texts(spelled), modes(spelled)
            expected, got = (each.run(f"{line} --seed 1") for each in (plain, spelled))
            assert expected.status != 2, expected.err
            assert got.status == expected.status, got.err
            after, modes_after = texts(spelled), modes(spelled)
            pairs = [(path, path) for path in before if path in after]
            pairs += zip(before.keys() - after.keys(), after.keys() - before.keys(), strict=False)
            for old, new in pairs:
                assert modes_after[new] == modes_before[old]
                if before[old] != after[new]:
                    check_only_facts_changed(before[old], after[new])
        assert facts(spelled) == facts(plain)

        played, steps = spelled.files(), 0
        while spelled.run("undo").status == 0:
            steps += 1
        assert (spelled.files(), modes(spelled)) == (original, original_modes)
        spelled.do(*["redo"] * steps)
        assert spelled.files() == played
