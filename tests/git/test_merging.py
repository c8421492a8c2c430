"""Two co-GMs, with real clones."""

import sys
from datetime import date

import pytest

from support.repo import cloned, commit_all, committed, git

PIP = "characters/pip.toml"


class CoGms:
    def __init__(self, tmp_path, inside=".", *clone_options):
        self.top, self.their_top = tmp_path / "our table", tmp_path / "their table"
        self.theirs = committed(self.their_top, inside)
        self.theirs.do("git-setup", "commit")
        self.ours = cloned(self.their_top, self.top, inside, *clone_options)
        self.ours.do("git-setup")

    def pull(self, status=0, how="--no-rebase"):
        commit_all(self.top)
        commit_all(self.their_top)
        git(self.top, "pull", "-q", how, status=status)


@pytest.mark.parametrize(
    ("inside", "line_end", "how"),
    [(".", "\n", "--no-rebase"), ("my games/Zoë's ley", "\r\n", "--rebase")],
)
def test_neighbouring_lines_and_one_days_journal_merge_cleanly(tmp_path, inside, line_end, how):
    gms = CoGms(tmp_path, inside, "-c", f"core.autocrlf={line_end != chr(10)}")
    before = gms.ours.read(PIP)
    gms.ours.do("damage pip 4")
    gms.ours.edit(PIP, "hp = 2", "hp = 2  # ghoul bite")
    gms.theirs.do("set pip mp=1")
    gms.theirs.edit(PIP, "mp = 1", "# Spent at the gate.\nmp = 1  # for now")
    gms.pull(how=how)
    was, now = "hp = 6\nmp = 4", "hp = 2  # ghoul bite\n# Spent at the gate.\nmp = 1  # for now"
    assert gms.ours.read(PIP) == before.replace(
        was.replace("\n", line_end), now.replace("\n", line_end)
    )
    assert gms.ours.journal().count(f"# {date.today()}") == 1
    assert len(gms.ours.json("log")["entries"]) == 2
    assert git(gms.top, "status", "--porcelain") == ""


def test_a_true_clash_is_a_conflict_on_that_key_only(tmp_path):
    gms = CoGms(tmp_path)
    gms.ours.do("damage pip 4", "set pip coin=1")
    gms.theirs.do("damage pip 1", "set pip mp=0 xp=950")
    gms.pull(status=1)
    text = gms.ours.read(PIP)
    assert "[pools]\n<<<<<<< ours\nhp = 2\n=======\nhp = 5\n>>>>>>> theirs\nmp = 0\n" in text
    assert "xp = 950\ncoin = 1\n" in text
    assert text.count("<<<<<<<") == 1
    assert git(gms.top, "diff", "--name-only", "--diff-filter=U") == f"{PIP}\n"


def test_a_file_that_both_added_merges_by_key(tmp_path):
    gms = CoGms(tmp_path)
    gms.ours.write("bestiary/bog imp.toml", "hp = 4\r\nac = 13  # slippery\r\n")
    gms.theirs.write("bestiary/bog imp.toml", "# From the fen.\r\nhp = 4\r\nxp = 20\r\n")
    gms.pull()
    assert gms.ours.read("bestiary/bog imp.toml") == (
        "# From the fen.\r\nhp = 4\r\nac = 13  # slippery\r\nxp = 20\r\n"
    )


def test_a_wound_follows_someone_whom_the_other_retired(tmp_path):
    gms = CoGms(tmp_path)
    gms.ours.do("set pip mp=0", "retire pip")
    gms.theirs.do("damage pip 1")
    gms.pull()
    assert "hp = 5\nmp = 0\n" in gms.ours.read("archive/pip.toml")


def test_the_driver_imports_nothing_from_the_repository(tmp_path):
    gms = CoGms(tmp_path)
    gms.ours.write("gmscreen.py", "open('ran', 'w')\n")
    gms.ours.do("damage pip 1")
    gms.theirs.do("set pip mp=0")
    gms.pull()
    assert not (gms.top / "ran").exists()


def test_if_gmscreen_has_moved_a_clash_still_gets_its_markers(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "100%A gone/python"))
    gms = CoGms(tmp_path)
    gms.ours.do("damage pip 4")
    gms.theirs.do("damage pip 1")
    gms.pull(status=1)
    assert "hp = 2\n=======\nhp = 5\n" in gms.ours.read(PIP)
