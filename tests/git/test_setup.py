import os

import pytest

from gmscreen.store.git.repository import uncommitted
from support.repo import commit_all, git, script
from support.table import Table

NEEDING_GIT = ["diff", "commit", "history pip"]


def test_with_no_git_it_says_so_and_play_goes_on(sample, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    for line in [*NEEDING_GIT, "git-setup"]:
        assert "git is not installed. Install it" in sample.refused(line)
    assert uncommitted(sample.root) is None
    sample.do("damage pip 1")


def test_from_no_repository_to_a_commit_by_following_the_messages(sample, own_home):
    (own_home / ".gitconfig").write_text("[user]\nuseConfigOnly = true\n")
    for line in NEEDING_GIT:
        assert "`git-setup` makes one" in sample.refused(line)
    assert uncommitted(sample.root) is None
    assert "git-setup --name" in sample.do("git-setup")
    assert uncommitted(sample.root) is True
    assert "git-setup --name" in sample.refused("commit")
    sample.do('git-setup "--name=--The GM" --email gm@example.invalid', "commit")
    assert git(sample.root, "log", "--format=%an <%ae>") == "--The GM <gm@example.invalid>\n"
    assert uncommitted(sample.root) is False


def test_a_dry_run_makes_nothing(sample):
    sample.do("git-setup --dry-run")
    assert not list(sample.root.glob(".git*"))


def test_the_gms_attributes_are_kept_and_a_second_run_changes_nothing(kept):
    kept.write(".gitattributes", "*.png binary\r\n*.pdf binary")
    kept.do("git-setup")
    text, config = kept.read(".gitattributes"), kept.read(".git/config")
    assert text.startswith("*.png binary\r\n*.pdf binary\r\n")
    assert text.count("\n") == text.count("\r\n")
    kept.do("git-setup")
    assert (kept.read(".gitattributes"), kept.read(".git/config")) == (text, config)


def test_the_drivers_are_for_the_campaigns_files_only(nested):
    top, table = nested
    table.do("git-setup")
    assert not (table.root / ".git").exists()

    def driver(folder, path):
        return git(folder, "check-attr", "merge", path).split()[-1]

    assert driver(table.root, "characters/Pip.TOML") == "gmscreen"
    assert driver(table.root, "journal/2030-01-01.md") == "gmscreen-journal"
    assert driver(table.root, "pyproject.toml") == driver(top, "party.toml") == "unspecified"


def test_a_campaign_that_the_outer_repository_ignores_gets_its_own(tmp_path):
    git(tmp_path, "init", "-q", "dotfiles")
    (tmp_path / "dotfiles/.gitignore").write_text("*\n")
    table = Table.new(tmp_path / "dotfiles/games/ley")
    assert uncommitted(table.root) is None
    assert "ignores it" in table.refused("commit")
    table.do("git-setup")
    assert uncommitted(table.root) is True


def test_attributes_are_not_written_through_a_link(kept, tmp_path):
    (outside := tmp_path / "outside").write_text("mine")
    (kept.root / ".gitattributes").symlink_to(outside)
    assert "symbolic link" in kept.refused("git-setup")
    assert outside.read_text() == "mine"


def test_reading_neither_needs_nor_writes_the_index(kept):
    kept.do("damage pip 1")
    os.utime(kept.root / "clock.toml", (1, 1))
    index = (kept.root / ".git/index").read_bytes()
    for _ in ("unlocked", "locked"):
        assert uncommitted(kept.root) is True
        kept.do("diff", "history pip")
        (kept.root / ".git/index.lock").touch()
    assert (kept.root / ".git/index").read_bytes() == index


@pytest.mark.parametrize(
    "key", ["core.fsmonitor", "filter.x=y.clean", "diff.x.textconv", "diff.external"]
)
def test_reading_runs_nothing_that_the_campaigns_own_repository_names(kept, tmp_path, key):
    kept.write(".gitattributes", "*.toml filter=x=y diff=x\n")
    commit_all(kept.root)
    kept.do("damage pip 1")
    ran = tmp_path / "ran"
    git(kept.root, "config", key, script(kept.root / "tool", f"touch '{ran}'"))
    assert uncommitted(kept.root) is True
    assert "HP 6 → 5" in kept.do("diff")
    kept.do("history pip")
    assert not ran.exists()
    git(kept.root, "diff")
    assert ran.exists(), "plain git runs it, or this proves nothing"


def test_a_campaign_folder_dressed_as_a_repository_is_not_taken_for_one(sample, tmp_path):
    git(sample.root, "init", "-q", "--bare")
    git(sample.root, "config", "core.bare", "false")
    git(sample.root, "config", "core.worktree", str(sample.root))
    assert git(sample.root, "rev-parse", "--is-inside-work-tree") == "true\n"
    assert uncommitted(sample.root) is None
