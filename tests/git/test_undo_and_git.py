"""Undo and redo, after git has changed the files under them."""

import pytest

from support.repo import cloned, commit_all, git

PIP = "characters/pip.toml"


@pytest.mark.parametrize("line", ["damage pip 2", "retire pip", "create Ada", "note Hush"])
def test_what_was_played_on_another_branch_is_not_undone_here(kept, line):
    git(kept.root, "branch", "other")
    before = kept.files()
    kept.do(line)
    commit_all(kept.root)
    git(kept.root, "checkout", "-q", "other")
    assert "no longer in the files" in kept.refused("undo")
    assert "nothing to redo" in kept.refused("redo")
    git(kept.root, "checkout", "-q", "main")
    kept.do("undo")
    assert kept.files() == before


@pytest.mark.parametrize("line", ["damage pip 1", "note Hush"])
@pytest.mark.parametrize("how", [["stash"], ["reset", "--hard"]])
def test_a_step_that_git_threw_away_is_not_taken_for_its_earlier_twin(kept, line, how):
    before = kept.files()
    kept.do(line)
    commit_all(kept.root)
    once = kept.files()
    kept.do(line)
    git(kept.root, *how)
    kept.refused("undo")
    assert kept.json("undo --force")["undone"] is None
    assert kept.files() == once
    kept.do("undo")
    assert kept.files() == before


@pytest.mark.parametrize("line", ["damage pip 2", "note Hush"])
def test_what_git_brought_back_is_not_done_twice(kept, line):
    kept.do(line)
    commit_all(kept.root)
    after = kept.files()
    kept.do("undo")
    git(kept.root, "reset", "--hard")
    assert "already in the files" in kept.refused("redo")
    assert kept.json("redo --force")["redone"] is None
    assert kept.files() == after


def test_the_same_hp_from_other_wounds_is_not_this_wound(kept, tmp_path):
    clone = cloned(kept.root, tmp_path / "clone")
    clone.do("damage pip 1", "damage pip 1")
    commit_all(clone.root)
    kept.do("damage pip 2")
    commit_all(kept.root)
    git(kept.root, "fetch", "-q", clone.root)
    git(kept.root, "checkout", "-q", "FETCH_HEAD")
    assert "journal/" in kept.refused("undo")


def test_half_a_step_is_undone_only_by_force(kept):
    before = kept.files()
    kept.do("damage brann,pip 2")
    git(kept.root, "restore", PIP)
    kept.edit(PIP, "coin = 31", "coin = 30")
    assert f"pools.hp in {PIP}" in kept.refused("undo")
    assert kept.json("undo --force")["undone"]
    assert kept.files() == before | {PIP: before[PIP].replace(b"coin = 31", b"coin = 30")}


def test_a_pull_of_other_play_leaves_undo_working(kept, tmp_path):
    kept.do("damage pip 2")
    commit_all(kept.root)
    clone = cloned(kept.root, tmp_path / "clone")
    clone.do("set pip coin=5")
    commit_all(clone.root)
    git(kept.root, "pull", "-q", "--ff-only", clone.root)
    kept.do("undo")
    assert (kept.pool("pip")[0], kept.values("pip")["coin"]) == (6, 5)
    assert len(kept.json("log")["entries"]) == 1
