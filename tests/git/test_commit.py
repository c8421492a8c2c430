import os
import pty
import subprocess
import sys
import tty
from datetime import date

import pytest

from gmscreen.commands.command import Options, Session
from gmscreen.commands.git import Commit
from gmscreen.errors import Refusal
from gmscreen.store.git import committing
from gmscreen.store.git.repository import uncommitted
from support.repo import cloned, commit_all, git, introduce, script


def last_message(table):
    return git(table.root, "log", "-1", "--format=%B").strip()


def last_files(folder):
    return set(
        git(folder, "show", "-z", "--name-only", "--no-renames", "--format=").split("\0")[:-1]
    )


def hook(table, body):
    script(table.root / ".git/hooks/pre-commit", body)


def test_the_message_is_written_from_the_new_entries_only(kept):
    kept.do("damage brann 1", "commit")
    assert last_message(kept).startswith("Brann takes 1 damage\n\n")
    kept.do("damage pip 4", "heal pip 1", "commit")
    assert last_message(kept) == (
        f"Play of {date.today()}: day 1, 2 events\n\n- Pip: HP 6 → 3\n\n"
        "- Day 1, 08:00: Pip takes 4 damage.\n- Day 1, 08:00: Pip regains 1 HP."
    )
    assert git(kept.root, "status", "--porcelain") == ""


def test_a_hand_edit_is_named_in_the_subject(kept):
    kept.edit("characters/pip.toml", "coin = 31", "coin = 30")
    kept.do("commit")
    assert last_message(kept) == "Edit Pip\n\n- Pip: coin 31 → 30"


@pytest.mark.parametrize("message", ["--amend", "#1 $(touch stray) Zoë 影"])
def test_the_gms_own_message_stays_text(kept, message):
    kept.do("damage pip 1", f'commit "--message={message}"')
    assert last_message(kept) == message
    assert git(kept.root, "rev-list", "--count", "HEAD") == "2\n"


def test_other_work_in_a_larger_repository_stays_as_it_was_staged(nested):
    top, table = nested
    (top / "thesis.txt").write_text("Staged\n")
    (top / "new.txt").write_text("Staged too\n")
    git(top, "add", "thesis.txt", "new.txt")
    (top / "thesis.txt").write_text("Not staged\n")
    table.do("retire pip", "commit")
    names = ["archive/pip.toml", "characters/pip.toml", "party.toml", f"journal/{date.today()}.md"]
    assert last_files(top) == {f"{table.root.relative_to(top)}/{name}" for name in names}
    assert git(top, "status", "--porcelain") == "A  new.txt\nMM thesis.txt\n"
    assert git(top, "show", ":thesis.txt") == "Staged\n"


def test_the_first_commit_also_leaves_other_staged_work_alone(sample):
    git(top := sample.root, "init", "-q")
    introduce(top)
    sample.write("thesis.txt", "Staged\n")
    git(top, "add", "thesis.txt")
    sample.do("commit")
    assert last_message(sample).startswith("Begin The Sunken Ley\n")
    assert git(top, "status", "--porcelain") == "A  thesis.txt\n"


def test_strays_in_the_folder_are_named_and_wait_for_all(kept):
    strays = ["map.txt", "characters/.pip.toml.swp", "characters/pip.toml~"]
    for name in strays:
        kept.write(name, "x")
    assert uncommitted(kept.root) is False
    kept.write("bestiary/*.toml", "hp = 1\n")
    assert sorted(kept.json("commit")["left_out"]) == sorted(strays)
    assert last_files(kept.root) == {"bestiary/*.toml"}
    kept.do("commit --all")
    assert last_files(kept.root) == set(strays)


def test_a_removal_that_is_already_staged_is_committed(kept):
    git(kept.root, "rm", "-q", "encounters/ossuary.toml")
    kept.do("commit")
    assert last_files(kept.root) == {"encounters/ossuary.toml"}


def test_play_that_was_staged_and_then_undone_is_nothing_to_commit(kept):
    kept.do("damage pip 1")
    git(kept.root, "add", "-A")
    kept.do("undo")
    assert kept.do("commit") == "There is nothing to commit.\n"
    assert uncommitted(kept.root) is False


def test_a_dry_run_shows_the_message_and_touches_nothing(kept):
    kept.do("damage pip 1")
    index = (kept.root / ".git/index").read_bytes()
    assert "Pip: HP 6 → 5" in kept.do("commit --dry-run")
    assert (kept.root / ".git/index").read_bytes() == index
    assert last_message(kept) == "First"


def test_it_never_pushes(kept, tmp_path):
    clone = cloned(kept.root, tmp_path / "clone")
    git(kept.root, "checkout", "-q", "--detach")
    clone.do("damage pip 1", "commit")
    assert git(kept.root, "rev-list", "--count", "--all") == "1\n"


def test_a_hook_that_says_no_is_quoted_and_the_index_is_put_back(kept):
    hook(kept, "echo 'Not on a Sunday.'; exit 1")
    kept.do("damage pip 1")
    before = git(kept.root, "status", "--porcelain")
    assert "Not on a Sunday" in kept.refused("commit")
    assert git(kept.root, "status", "--porcelain") == before


def test_a_hook_may_run_gmscreen_and_use_globs(kept):
    hook(kept, f"git ls-files --error-unmatch '*.toml' && '{sys.executable}' -m gmscreen validate")
    kept.do("damage pip 1", "commit")
    assert uncommitted(kept.root) is False


def test_commits_are_signed_if_git_is_set_to(kept, tmp_path):
    signer = script(
        tmp_path / "signer",
        "cat >/dev/null; printf '\\n[GNUPG:] SIG_CREATED \\n' >&2; echo the-signature",
    )
    git(kept.root, "config", "gpg.program", signer)
    git(kept.root, "config", "commit.gpgSign", "true")
    kept.do("damage pip 1", "commit")
    assert "gpgsig the-signature" in git(kept.root, "cat-file", "commit", "HEAD")


@pytest.mark.parametrize(("raw", "status"), [(False, 0), (True, 1)])
def test_a_hook_may_ask_in_a_shell_but_not_over_the_screens(kept, raw, status):
    hook(kept, 'read answer </dev/tty && test "$answer" = yes')
    kept.do("damage pip 1")
    ours, theirs = pty.openpty()
    if raw:
        tty.setraw(theirs)
    os.write(ours, b"yes\n")
    done = subprocess.run(
        [sys.executable, "-m", "gmscreen", "-C", kept.root, "commit"],
        preexec_fn=lambda: os.login_tty(theirs),
        timeout=50,
    )
    os.close(ours)
    os.close(theirs)
    assert done.returncode == status
    assert uncommitted(kept.root) is raw


def test_cancelling_stops_a_stuck_hook_and_leaves_no_lock(kept):
    hook(kept, "touch .git/hooked; sleep 600")
    kept.do("damage pip 1")
    session = Session(kept.root)

    def cancel(done):
        if (kept.root / ".git/hooked").exists():
            raise Refusal("Cancelled.")

    session.progress = cancel
    with pytest.raises(Refusal, match="Cancelled"):
        Commit().run(session, Options())
    assert not list(kept.root.glob(".git/*.lock"))
    assert "?? journal/" in git(kept.root, "status", "--porcelain")


def test_a_hook_that_never_ends_is_stopped(kept, monkeypatch):
    hook(kept, "sleep 600")
    kept.do("damage pip 1")
    monkeypatch.setattr(committing, "PATIENCE", 2)
    assert "git was stopped" in kept.refused("commit")


@pytest.mark.parametrize("how", ["merge", "rebase", "cherry-pick"])
def test_an_unfinished_merge_is_left_to_git(kept, how):
    git(kept.root, "checkout", "-qb", "side")
    kept.edit("party.toml", "purse = 120", "purse = 1")
    commit_all(kept.root)
    git(kept.root, "checkout", "-q", "main")
    kept.edit("party.toml", "purse = 120", "purse = 2")
    commit_all(kept.root)
    git(kept.root, how, "side", status=1)
    assert "conflict in party.toml" in kept.refused("commit")
    git(kept.root, "checkout", "--theirs", "party.toml")
    git(kept.root, "add", "party.toml")
    assert f"git {how} --continue" in kept.refused("commit")


def test_a_commit_goes_through_the_repositorys_filters(kept):
    kept.write(".gitattributes", "*.toml filter=shout\n")
    git(kept.root, "config", "filter.shout.clean", "tr a-z A-Z")
    git(kept.root, "config", "filter.shout.required", "true")
    kept.do("damage pip 1", "commit")
    assert "HP = 5" in git(kept.root, "show", "HEAD:characters/pip.toml")


def test_a_commit_that_no_branch_would_hold_needs_force(kept):
    git(kept.root, "checkout", "--detach")
    kept.do("damage pip 1")
    assert "No branch is checked out" in kept.refused("commit")
    assert "Committed" in kept.do("commit --force")
