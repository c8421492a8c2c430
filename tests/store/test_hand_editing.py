import os

import pytest

from gmscreen.campaign import OpenCampaign
from gmscreen.commands.command import Session
from gmscreen.errors import Refusal
from gmscreen.language.dispatch import carry_out, understand
from gmscreen.store import subfolder

PIP = "characters/pip.toml"


def play(campaign, line):
    """In a campaign that stays open, as it does behind the screens."""
    session = Session(campaign.root, campaign)
    return carry_out(session, understand(session, line.split()))


def test_hp_typed_in_mid_fight_is_what_the_next_wound_counts_from(sample):
    campaign = OpenCampaign(sample.root)
    play(campaign, "fight start")
    ysolde = sample.root / "characters/ysolde.toml"
    was = ysolde.stat()
    sample.edit("characters/ysolde.toml", "hp = 9", "hp = 7")
    # The same size and the same time: only the text tells.
    os.utime(ysolde, ns=(was.st_atime_ns, was.st_mtime_ns))
    play(campaign, "damage ysolde 2")
    assert campaign.scene().pool("ysolde", "hp") == 5


def test_a_half_typed_file_is_reported_left_alone_and_picked_up_once_whole(sample):
    campaign = OpenCampaign(sample.root)
    sample.edit(PIP, "hp = 6\nmp", "hp = \nmp")
    campaign.reload()
    assert [(each.path, each.line) for each in campaign.problems()] == [(PIP, 10)]
    assert campaign.scene().pool("pip", "hp") == 6
    half = sample.read(PIP)
    with pytest.raises(Refusal, match=f"{PIP}:10: "):
        play(campaign, "damage pip 1")
    assert sample.read(PIP) == half
    sample.edit(PIP, "hp = \n", "hp = 3\n")
    campaign.reload()
    assert (campaign.problems(), campaign.scene().pool("pip", "hp")) == ([], 3)


def test_files_that_come_and_go_are_seen_by_an_open_game(sample, monkeypatch):
    campaign = OpenCampaign(sample.root)
    assert list(campaign.state.subfolders.bestiary) == ["drowned-sexton"]
    sample.write("bestiary/Bog Hound.TOML", "hp = 9\n")
    (sample.root / PIP).unlink()
    campaign.reload()
    assert campaign.state.subfolders.bestiary["bog-hound"].hp == 9
    assert "pip" not in campaign.state.characters
    # Once a folder has settled, its listing is kept until its time changes.
    monkeypatch.setattr(subfolder, "_SETTLED_NS", 0)
    campaign.reload()
    folder = sample.root / "characters"
    settled = folder.stat().st_ctime_ns
    sample.write(PIP, 'name = "Pip"\n')
    while folder.stat().st_ctime_ns == settled:
        folder.touch()
    campaign.reload()
    assert "pip" in campaign.state.characters


def test_one_broken_character_stops_nobody_else_and_is_never_written_over(sample):
    sample.do("fight start")
    sample.edit(PIP, "xp = 900", "xp = 9oo")
    broken = sample.read(PIP)
    assert f"{PIP}:5: This is not valid TOML" in sample.run("damage brann 1").err
    assert f"{PIP}:5: " in sample.refused("damage pip 1")
    sample.do("damage korga 1", "heal brann 1")
    sample.run("create Pip")
    assert sample.read(PIP) == broken
    sample.edit(PIP, "9oo", "900")
    assert sample.pool("pip") == (6, 6)


@pytest.mark.parametrize(
    ("path", "line"),
    [
        ("campaign.toml", "setting upkeep.coin 2"),
        ("party.toml", "purse 5"),
        ("clock.toml", "wait 1h"),
        ("fights/current.toml", "next"),
        ("fights/current.toml", "fight start"),
        ("encounters/ossuary.toml", "encounter remove ossuary"),
    ],
)
def test_any_broken_file_refuses_only_what_needs_it(sample, path, line):
    sample.do("wait 2d", *["fight start"] * ("fights" in path))
    sample.write(path, sample.read(path) + "oops\n")
    assert f"{path}:" in sample.refused(line)
    sample.do("damage pip 1")
    assert sample.journal().endswith("- Day 3, 08:00: Pip takes 1 damage. <!-- @damage pip -->\n")


@pytest.mark.parametrize("newer", ["format = 2", '"Format" = "2"', "format = 2\nnew syntax!"])
def test_a_newer_format_is_refused_untouched(sample, newer):
    sample.edit("campaign.toml", "format = 1", newer)
    for line in ("show", "damage pip 1", "undo", "schema", "validate"):
        assert sample.refused(line) == (
            "campaign.toml:4: This campaign has format 2, and this gmscreen reads format 1. "
            "Upgrade gmscreen.\n"
        )
    assert not (sample.root / ".gmscreen").exists()


@pytest.mark.parametrize("race", ["Half-Ape", "half ape", "half_ape", "ＨＡＬＦ ａｐｅ."])
def test_every_spelling_of_a_name_or_a_key_is_one(table, race):
    table.write(
        "characters/Old Ook.toml",
        f'\ufeffName = "Ook"\r\nRACE = "{race}"\n"First HP" = "8"\nshare = "0.5"\nPools.HP = 3.0',
    )
    ook = OpenCampaign(table.root).state.characters["old-ook"]
    assert (ook.race, ook.first_hp, ook.share, ook.pools) == ("half-ape", 8, 0.5, {"hp": 3})
    assert table.do("validate") == "No problems.\n"
    table.do("damage old-ook 1")
    assert table.read("characters/Old Ook.toml").endswith("Pools.HP = 2")


def test_editors_backup_and_swap_files_are_ignored(sample):
    names = ["{}~", ".{}.swp", "#{}#", ".#{}", "{}.bak", "{}.orig", "._{}", "~${}"]
    for name in names:
        sample.write(f"characters/{name.format('pip.toml')}", "junk")
        sample.write(name.format("campaign.toml"), "junk")
    sample.write("characters/pip_BACKUP_123.toml", "junk")
    assert sample.do("validate") == "No problems.\n"


def test_a_file_name_that_is_not_text_is_reported_and_the_others_play_on(sample):
    (sample.root / os.fsdecode(b"characters/zo\xeb.toml")).write_text('name = "Zoe"\n')
    assert "needs a name of letters or digits" in sample.run("validate").out
    assert sample.refused("damage party 1").startswith("characters/zo")
    sample.do("damage pip 1")


def test_an_action_that_would_pass_the_size_limit_is_refused(sample):
    text = sample.read(PIP)
    sample.write(PIP, text + "#" * (1024 * 1024 - len(text)))
    assert "would pass the limit of 1 MiB" in sample.refused("gear add pip lamp")
