"""Repositories that are stored, cloned or configured in a less usual way."""

import re

import pytest

from support.repo import commit_all, committed, git
from support.table import Table

JOINED = "joined the party (Miece, Specialism 1)"


def story(table):
    told = table.json("history pip")
    return [each["text"] for each in told["history"]], told["complete"]


def purses(table, *sums):
    for coin in sums:
        table.write("party.toml", f"purse = {coin}\n")
        commit_all(table.root)


@pytest.fixture(params=["files", "reftable"])
def stored(request, tmp_path, monkeypatch):
    version = tuple(map(int, re.findall(r"\d+", git(tmp_path, "version"))[:2]))
    if request.param == "reftable" and version < (2, 45):
        pytest.skip("reftable needs git 2.45 or newer")
    monkeypatch.setenv("GIT_DEFAULT_REF_FORMAT", request.param)
    table = committed(tmp_path / "stored")
    assert (table.root / ".git/reftable").exists() == (request.param == "reftable")
    return table


def test_whatever_git_has_under_way_is_left_to_it(stored):
    purses(stored, 1, 2, 3)
    for how, *words in [
        ("revert", "HEAD~1"),
        ("cherry-pick", "HEAD~2"),
        ("rebase", "--apply", "--onto", "HEAD~2", "HEAD~1"),
    ]:
        git(stored.root, how, *words, status=1)
        stored.write("party.toml", "purse = 9\n")
        git(stored.root, "add", "party.toml")
        assert f"git {how} --continue" in stored.refused("commit --force")
        git(stored.root, how, "--abort")
    git(stored.root, "branch", "REVERT_HEAD")
    stored.do("purse 1", "commit")


def test_a_series_of_reverts_is_under_way_between_its_commits(stored):
    purses(stored, 1, 2, 3)
    git(stored.root, "revert", "HEAD~1", "HEAD~2", status=1)
    purses(stored, 9)
    stored.do("damage pip 1")
    assert "git revert --continue" in stored.refused("commit")


def test_a_bisect_is_named_as_what_left_the_branch(stored):
    purses(stored, 1, 2)
    git(stored.root, "bisect", "start", "HEAD", "HEAD~2")
    stored.do("damage pip 1")
    assert "git bisect reset" in stored.refused("commit")


@pytest.mark.parametrize(
    ("option", "known", "cure"),
    [
        ("--depth=2", ["HP 5 → 4"], "git fetch --unshallow"),
        ("--filter=blob:none", [], "git fetch --refetch --no-filter"),
        ("--filter=tree:0", [], "git fetch --refetch --no-filter"),
    ],
)
def test_a_clone_that_lacks_the_past_tells_what_it_has_and_the_cure(
    kept, tmp_path, monkeypatch, option, known, cure
):
    for _ in range(2):
        kept.do("damage pip 1")
        commit_all(kept.root)
    git(kept.root, "config", "uploadpack.allowFilter", "true")
    git(tmp_path, "clone", "-q", option, kept.root.as_uri(), "clone")
    clone = Table(tmp_path / "clone")
    clone.do("damage pip 1")
    with monkeypatch.context() as patch:
        patch.setenv("GIT_NO_LAZY_FETCH", "1")
        assert story(clone) == (["HP 4 → 3", *known], False)
        assert cure in clone.refused("diff HEAD~2")
    git(clone.root, *cure.split()[1:])
    assert story(clone) == (["HP 4 → 3", "HP 5 → 4", "HP 6 → 5", JOINED], True)


def test_nobody_drops_out_of_the_repository_through_an_ignored_archive(kept):
    kept.write(".git/info/exclude", "archive/\n")
    kept.do("retire pip")
    assert "Pip: moved to the archive" in kept.do("diff")
    assert "git add --force archive/pip.toml" in kept.refused("commit")
    assert kept.json("commit --force")["ignored"] == ["archive/pip.toml"]
    assert story(kept) == (["moved to the archive", JOINED], True)
    kept.do("retire brann")
    git(kept.root, "add", "--force", "archive/brann.toml")
    assert "archive/brann.toml" in kept.json("commit")["files"]
    assert kept.json("diff")["changes"] == []


def test_a_message_keeps_its_letters_whatever_encodings_git_is_set_to(kept):
    git(kept.root, "config", "i18n.commitEncoding", "ISO-8859-1")
    git(kept.root, "config", "i18n.logOutputEncoding", "UTF-16")
    kept.do("damage pip 1")
    (kept.root / ".git/message").write_bytes("Zoë".encode("latin-1"))
    git(kept.root, "commit", "-qaF", ".git/message")
    kept.do("damage pip 1", "commit --message 'Zoë → 影'")
    subjects = [each["subject"] for each in kept.json("history pip")["history"]]
    assert subjects == ["Zoë → 影", "Zoë", "First"]
