"""What both sides of a merge spent. In the sample Pip has 31 coin, 900 XP and the crypt key."""

import shutil
import subprocess
import sys

import pytest

from gmscreen.campaign import OpenCampaign
from gmscreen.store.git.merge_check import CACHE, miscounts
from support.repo import cloned, commit_all, committed, git, script
from support.table import Table

KEY_TO = "gear give pip crypt-key {}".format
SPOILS = "\n[spoils]\nxp = 100\n"


@pytest.fixture(scope="module")
def set_up(tmp_path_factory):
    table = committed(tmp_path_factory.mktemp("set-up"))
    table.write("party.toml", table.read("party.toml") + SPOILS)
    table.do("git-setup")
    commit_all(table.root)
    # Every test copies it, and packed it is far fewer files.
    git(table.root, "gc", "-q")
    shutil.rmtree(table.root / ".git/hooks", ignore_errors=True)
    return table.root


@pytest.fixture
def table(set_up, tmp_path):
    return Table(shutil.copytree(set_up, tmp_path / "ley"))


def diverge(table, ours, theirs):
    """A commit for each command. The journal is left out, which spares starting its driver."""
    git(table.root, "branch", "-f", "theirs")
    for branch, lines in (("theirs", theirs), ("main", ours)):
        git(table.root, "checkout", "-q", branch)
        for line in lines:
            table.do(line)
            shutil.rmtree(table.root / "journal")
            commit_all(table.root, f"{branch}: {line}")


def merged(table, ours, theirs, how="merge"):
    diverge(table, ours, theirs)
    git(table.root, *how.split(), "-q", "theirs")


def warned(table):
    return [problem["path"] for problem in table.json("validate")["problems"]]


def settled(table, options=""):
    answered = table.json(f"merge settle {options}")["answered"]
    return {each["what"]: each["changes"] for each in answered}


def character(table, who):
    return OpenCampaign(table.root).state.characters[who]


@pytest.mark.parametrize(
    ("ours", "theirs", "what", "changes"),
    [
        ("pay pip 30 --to brann", "pay pip 30 --to korga", "coin", {"pip": -1, "korga": -29}),
        ("award spoils pip,brann", "award spoils pip,korga", "xp", {"korga": -50}),
        ("gear buy pip club", "gear buy pip sling", "coin", {"pip": -1}),
        ("damage pip 2", "damage pip 2", "pool:hp", {"pip": -2}),
        ("gear add pip egg", "gear add pip egg --count 3", "gear:Egg", {"pip": 1}),
    ],
)
def test_it_is_named_until_it_is_settled(table, ours, theirs, what, changes):
    merged(table, [ours], [theirs])
    assert "`merge settle`" in table.run("clock").err
    assert settled(table) == {what: changes}
    assert table.run("clock").err == ""


def test_the_gm_says_who_keeps_it_and_can_undo_or_drop_the_copy(table):
    merged(table, [KEY_TO("brann")], [KEY_TO("korga")])
    assert "Brann or Korga" in table.refused("merge settle --keep oriel")
    assert settled(table, "--dry-run") == {"gear:Crypt key": {"korga": -1}}
    table.do("merge settle crypt --keep korga")
    assert "crypt-key" not in character(table, "brann").gear
    assert "crypt-key" in character(table, "korga").gear
    table.do("undo", "gear give korga crypt-key oriel")
    assert warned(table) == ["characters/pip.toml"]
    table.refused("merge settle")
    table.do("gear drop oriel crypt-key")
    assert warned(table) == []


def test_what_went_once_to_the_same_hands_is_right(table):
    both = [KEY_TO("brann"), "award spoils"]
    merged(table, both, both)
    assert warned(table) == []


def test_a_side_that_was_thrown_away_spent_nothing(table):
    merged(table, ["pay pip 10 --to brann"], ["pay pip 10 --to korga"], "merge -s ours")
    assert warned(table) == []


def test_a_fight_that_both_ended_is_won_once(table):
    table.do("award spoils", "fight start")
    table.edit("fights/current.toml", "round = 1", "round = 1\nxp = 40")
    commit_all(table.root)
    merged(table, ["fight end", "award spoils pip"], ["fight end"])
    assert settled(table) == {"xp": {"the spoils": -40}}


def test_an_answer_given_before_the_commit_holds_after_it_and_for_the_co_gm(table, tmp_path):
    merged(table, ["pay pip 10"], ["pay pip 10"], "merge --no-commit")
    assert warned(table) == ["characters/pip.toml"]
    table.do("merge accept")
    commit_all(table.root)
    co_gm = cloned(table.root, tmp_path / "clone")
    assert (warned(co_gm), character(co_gm, "pip").coin) == ([], 21)
    assert len(miscounts(OpenCampaign(co_gm.root).folder)) == 1


def test_both_gms_settling_is_one_correction(table):
    merged(table, ["pay pip 10"], ["pay pip 10"])
    merged(table, ["merge settle"], ["merge settle"])
    assert (warned(table), character(table, "pip").coin) == ([], 11)


def test_a_rebase_that_swallowed_one_of_its_commits(table):
    diverge(table, ["pay pip 10", "pay pip 5"], ["pay pip 10"])
    git(table.root, "pull", "-q", "--rebase", ".", "theirs")
    table.do("merge settle")
    assert character(table, "pip").coin == 31 - 10 - 5 - 10
    git(table.root, "reset", "-q", "--hard", "main@{1}")
    assert warned(table) == []


def test_merging_each_other_spends_nothing_twice(table):
    diverge(table, ["pay pip 10"], ["pay brann 1"])
    before = git(table.root, "rev-parse", "main").strip()
    git(table.root, "merge", "-q", "theirs")
    git(table.root, "checkout", "-q", "theirs")
    git(table.root, "merge", "-q", before)
    git(table.root, "merge", "-q", "main")
    assert warned(table) == []


def test_git_is_not_asked_again_until_head_moves(table, monkeypatch):
    merged(table, ["pay pip 10"], ["pay pip 10"])
    table.write(CACHE, '{"by_merge": 7')
    told = table.run("clock").err
    monkeypatch.setattr(subprocess, "run", None)
    assert table.run("pay brann 1").err == told != ""
    assert "merge" not in table.run("export party").err


def test_in_a_subfolder_and_after_a_retirement(nested):
    table = nested[1]
    merged(table, ["pay pip 10", "retire pip"], ["pay pip 10"])
    assert warned(table) == ["archive/pip.toml"]
    table.do("merge settle")
    assert "coin = 11" in table.read("archive/pip.toml")


@pytest.mark.parametrize("cure", ["keep files", "setting"])
def test_an_emptied_archive_is_not_taken_for_a_renamed_folder(table, cure):
    if cure == "setting":
        git(table.root, "rm", "-q", "archive/.gitkeep")
    else:
        git(table.root, "config", "--unset", "merge.directoryRenames")
    table.do("retire brann")
    commit_all(table.root)
    merged(table, ["recall brann"], ["retire pip"])
    state = OpenCampaign(table.root).state
    assert ("pip" in state.characters, list(state.subfolders.archive)) == (False, ["pip"])


def test_commit_keeps_the_emptied_archive_of_an_older_campaign(table):
    git(table.root, "rm", "-q", "archive/.gitkeep")
    table.do("retire brann", "commit", "recall brann", "commit")
    assert git(table.root, "ls-files", "archive") == "archive/.gitkeep\n"


def test_a_python_that_has_lost_gmscreen_still_leaves_markers(table, tmp_path, monkeypatch):
    bare = script(tmp_path / "bin/python", f'exec "{sys.executable}" -I -S "$@"')
    monkeypatch.setattr(sys, "executable", str(bare))
    table.do("git-setup")
    diverge(table, ["damage pip 4"], ["damage pip 1"])
    git(table.root, "merge", "theirs", status=1)
    assert "hp = 2\n=======\nhp = 5\n" in table.read("characters/pip.toml")
    git(table.root, "merge", "--abort")
    bare.unlink()
    assert warned(table) == [".git/config"]


def test_the_releases_driver_line_still_merges_and_validate_asks_for_a_new_one(table):
    line = (
        f"if test -x {sys.executable}; then {sys.executable} -P -m gmscreen.store.merge_driver "
        "toml %O %A %B %L; else git merge-file -L ours -L base -L theirs %A %O %B; fi"
    )
    git(table.root, "config", "merge.gmscreen.driver", line)
    merged(table, ["damage pip 1"], ["set pip mp=0"])
    assert warned(table) == [".git/config"]
    table.do("git-setup")
    assert warned(table) == []


def test_an_item_that_both_gave_comes_back_though_the_first_is_used_up(table):
    merged(table, ["gear add pip egg"], ["gear add pip egg"])
    table.do("gear drop pip egg", "merge settle")
    assert character(table, "pip").gear["egg"].count == 1
