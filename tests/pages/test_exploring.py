"""Pages in play: going about, state that outlives a renaming, editing in place, and merging."""

import json
import os

import pytest

from gmscreen.campaign import OpenCampaign
from gmscreen.store import world_outlines
from gmscreen.store.journal_pages import happenings
from support.repo import cloned, git, introduce
from support.table import Table

TOMB = "world/places/Salt Tomb.md"
TEXT = """\
---
aliases: [the pit]
---
# The Salt Tomb

Ask [[Marta]] for the key.

## 1. Stair
> Cold air rises.

A door north leads to area 2, and a passage east to area 3.

## 2. Ossuary
1d6 skeletons guard 250 gp.

## 3. Chapel
It is lit by green candles.

## 4. Well
Nothing leads here.
"""


@pytest.fixture
def tomb(tmp_path):
    table = Table.new(tmp_path / "campaign")
    (table.root / "world").mkdir(exist_ok=True)
    table.write(TOMB, TEXT)
    table.write("world/marta.md", "# Marta Quill\n\nShe hid it in [[Salt Tomb#2]].\n")
    table.write("bestiary/skeleton.toml", 'name = "Skeleton"\nhp = 4\n')
    return table


def problems(table):
    return json.loads(table.run("validate --json").out)["problems"]


def test_pages_have_rooms_links_and_backlinks(tomb):
    assert [page["id"] for page in tomb.json("page")["pages"]] == ["marta", "salt-tomb"]
    page = tomb.json("page the pit")
    assert page["rooms"][1] == {"key": "2", "name": "Ossuary"}
    assert (page["links"], page["backlinks"]) == (["marta"], ["marta"])
    assert tomb.json("page marta")["links"] == ["salt-tomb/2"]
    for typed in ("salt-tomb/2", "oss", "salt/oss", "Salt Tomb#2", "salt 2", "2"):
        assert tomb.json(f"page '{typed}'")["id"] == "salt-tomb/2"
    tomb.refused("page salt-tomb/9")


def test_going_takes_a_turn_between_rooms_and_never_writes_a_page(tomb):
    assert tomb.json("go salt-tomb/1")["id"] == "salt-tomb/1"
    assert (tomb.elapsed(), tomb.json("clock")["dark"]) == (0, True)
    there = tomb.json("go 2")
    assert (there["exits"], there["cleared"]) == (["salt-tomb/1"], False)
    assert there["foes"] == [{"name": "Skeleton", "count": "1d6"}]
    assert (tomb.elapsed(), there["by_exit"]) == (600, True)
    assert tomb.json("go 3 --dice 1")["wandering"] is True
    assert tomb.json("clock")["dark"] is False
    assert tomb.json("go well --takes 25m --dice 6")["by_exit"] is False
    assert (tomb.elapsed(), tomb.json("clock")["dark"]) == (1200 + 1500, True)
    tomb.do("undo")
    assert tomb.json("here")["id"] == "salt-tomb/3"
    assert tomb.read(TOMB) == TEXT


def test_clear_restock_jot_and_reveal_are_remembered(tomb):
    tomb.do("go salt-tomb/2", "clear", "page jot 2 Pip left a rope", "reveal")
    here = tomb.json("here")
    assert (here["cleared"], here["foes"], here["revealed"]) == (True, [], True)
    tomb.do("restock salt-tomb", "conceal 2")
    here = tomb.json("here")
    assert (here["cleared"], here["revealed"], len(here["foes"])) == (False, False, 1)
    assert here["jottings"] == [{"at": "Day 1, 08:00", "text": "Pip left a rope"}]


@pytest.mark.parametrize(("place", "hours"), [("salt-tomb", 1), ("2", 3)])
def test_a_way_outdoors_or_too_long_for_turns_takes_all_its_time(tomb, place, hours):
    tomb.do("go salt-tomb/1", f"go {place} --takes {hours}h")
    assert tomb.elapsed() == hours * 3600


def test_a_new_page_takes_a_name_or_rolls_one(tomb):
    made = tomb.json("page add Old Hob --text 'Keeps the ferry.'")
    assert (made["id"], made["kind"]) == ("old-hob", "person")
    assert "Keeps the ferry." in tomb.json("page hob")["text"]
    tomb.refused("page add old hob")
    assert tomb.json("page add --seed 1")["name"].count(" ") == 1
    tomb.write("tables/names.toml", '[rows]\n1 = "Ysolde"\n')
    assert tomb.json("page add")["id"] == "ysolde"
    assert tomb.json("page add ../../etc --kind no")["path"] == "world/etc.md"
    assert tomb.json("page etc")["kind"] == "no"


def test_an_open_campaign_sees_an_edit_at_once(tomb):
    campaign = OpenCampaign(tomb.root)
    assert campaign.scene().world.backlinks("salt-tomb/2") == ["marta"]
    tomb.edit("world/marta.md", "#2", "#3")
    tomb.edit(TOMB, "250 gp", "999 gp")
    campaign.reload()
    assert campaign.scene().world.backlinks("salt-tomb/2") == []
    assert campaign.scene().world.passage("salt-tomb/2").treasure == ("999 gp",)


def test_state_follows_a_renamed_page_whose_rooms_swapped_numbers(tomb):
    tomb.do("go salt-tomb/3", "go 2", "clear", "page jot salt-tomb Floods at dusk")
    tomb.edit(TOMB, "## 2. Ossuary", "## 3. Ossuary")
    tomb.edit(TOMB, "## 3. Chapel", "## 2. Chapel")
    assert [each["path"] for each in problems(tomb)] == ["played/salt-tomb.toml"] * 2
    (tomb.root / TOMB).rename(tomb.root / "world/brine-vault.md")
    tomb.edit("world/marta.md", "Salt Tomb#2", "the pit")
    (orphan,) = problems(tomb)
    assert "brine-vault" in orphan["message"]
    assert "page relink" in tomb.refused("here")
    assert tomb.json("page relink")["orphaned"] == []
    here = tomb.json("here")
    assert (here["id"], here["name"], here["cleared"]) == ("brine-vault/3", "Ossuary", True)
    assert tomb.json("page 2")["cleared"] is False
    assert len(tomb.json("page brine-vault")["jottings"]) == 1
    assert [each.kind for each in happenings(tomb.root, "brine-vault/3")] == ["go", "clear"]
    assert problems(tomb) == []


def test_a_room_that_changed_both_key_and_name_is_relinked_by_hand(tomb):
    tomb.do("clear salt-tomb/4")
    tomb.edit(TOMB, "## 4. Well", "## 7. Cistern")
    assert tomb.json("page relink")["orphaned"] == ["salt-tomb/4"]
    tomb.do("page relink salt-tomb/4 7")
    assert tomb.json("page cistern")["cleared"] is True


def test_broken_links_are_named_with_the_nearest_match(tomb):
    tomb.write("world/notes.md", "[[Martha]]\n[[Salt Tomb#Osuary]]\n[[Salt Tomb#The Salt Tomb]]\n")
    tomb.write("world/ooze.md", "{: .monster #ooze}\n> An [ooze](#ooze).\n")
    page, room = problems(tomb)
    assert (page["line"], room["line"]) == (1, 2)
    assert "Marta" in page["message"].title()
    assert "Ossuary" in room["message"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_editing_a_room_leaves_every_other_byte(tomb, line_end):
    stored = "\ufeff" + TEXT.replace("\n", line_end).replace("key.", "key.\n").rstrip()
    tomb.write(TOMB, stored)
    tomb.do("go salt-tomb/2", "clear", "page edit 2 --text '## 5. Bone Room\nDust.\n\nAsh.'")
    old = f"## 2. Ossuary{line_end}1d6 skeletons guard 250 gp."
    new = line_end.join(["## 5. Bone Room", "Dust.", "", "Ash."])
    assert tomb.read(TOMB) == stored.replace(old, new)
    assert [tomb.json("here")[key] for key in ("id", "cleared")] == ["salt-tomb/5", True]
    tomb.do("undo")
    assert tomb.read(TOMB) == stored
    tomb.refused("page edit 2 --text 'No heading.'")
    tomb.refused("page edit 2 --text '## 2. Ossuary' --was 'Something else'")


def test_bad_pages_are_named_and_nothing_outside_is_read(tomb, tmp_path):
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside/diary.md").write_text("# Private words\n")
    world = tomb.root / "world"
    (world / "linked.md").symlink_to(tmp_path / "outside/diary.md")
    (world / "shelf").symlink_to(tmp_path / "outside")
    (world / "huge.md").write_bytes(b"a" * 2**21)
    (world / "binary.md").write_bytes(b"\0\1\2")
    tomb.write("world/matter.md", "---\nkind: [\n---\n# Matter\n[a](../../outside/diary.md)\n")
    named = {each["path"].removeprefix("world/") for each in problems(tomb)}
    assert named == {"linked.md", "shelf", "huge.md", "binary.md", "matter.md"}
    listed = tomb.json("page")
    assert [page["id"] for page in listed["pages"]] == ["marta", "matter", "salt-tomb"]
    assert len(listed["left_out"]) == 3
    assert tomb.json("page matter")["links"] == []
    assert "Private" not in tomb.refused("page linked") + tomb.refused("go huge")
    tomb.do("go salt-tomb/1", "go 2")


def test_the_cache_is_never_trusted_over_a_file(tomb, monkeypatch):
    monkeypatch.setattr(world_outlines, "SETTLED_NS", 0)
    tomb.write("world/long.md", "# Aaa\n\n" + "Words of a long page.\n\n" * 5000)
    tomb.do("page")
    cache, long = tomb.root / world_outlines.CACHE, tomb.root / "world/long.md"
    assert cache.stat().st_mode & 0o077 == 0
    was = long.stat()
    tomb.edit("world/long.md", "Aaa", "Bbb")
    os.utime(long, ns=(was.st_atime_ns, was.st_mtime_ns))
    assert tomb.json("page")["pages"][0]["name"] == "Bbb"
    cache.write_bytes(b"\xff damaged")
    assert tomb.json("page")["pages"][0]["name"] == "Bbb"


def test_co_gms_who_explore_different_rooms_merge_cleanly(tomb, tmp_path):
    git(tomb.root, "init", "-qb", "main")
    introduce(tomb.root)
    tomb.do("git-setup", "go salt-tomb/1", "commit")
    other = cloned(tomb.root, tmp_path / "other")
    tomb.do("go 2 --seed 1", "clear", "page jot 1 Ours")
    (played,) = (each for each in tomb.json("diff")["changes"] if "played" in each["path"])
    assert [each["key"] for each in played["differences"]][:2] == ["visited", "cleared"]
    assert "cleared 2. Ossuary" in tomb.json("commit")["message"]
    other.do("git-setup", "go 3 --seed 1", "go 4 --dice 1", "page jot 1 Theirs", "commit")
    git(tomb.root, "pull", "-q", "--no-rebase", "--no-edit", other.root, "main")
    assert (tomb.json("here")["id"], tomb.elapsed()) == ("salt-tomb/4", 1200)
    assert tomb.json("page 2")["cleared"] is tomb.json("page 3")["visited"] is True
    assert [each["text"] for each in tomb.json("page 1")["jottings"]] == ["Ours", "Theirs"]
    assert problems(tomb) == []


def test_a_village_with_no_rooms_needs_no_light(tomb):
    tomb.write("world/Eel Quay.md", "---\nkind: village\n---\nNets and gossip.\n")
    tomb.do("go salt-tomb/1", "go eel-quay")
    assert tomb.json("clock")["dark"] is False
