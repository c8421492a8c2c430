"""Kills, full disks and read-only folders: an action lands whole or not at all."""

import errno
import os
import resource
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import count
from random import Random

import pytest

from gmscreen.campaign import OpenCampaign
from gmscreen.errors import Refusal
from gmscreen.store import disk
from support.table import Table

PIP = "characters/pip.toml"
WRITING_CALLS = ("open", "write", "fsync", "ftruncate", "fchmod", "replace", "unlink", "mkdir")


class Killed(BaseException):
    pass


@contextmanager
def failing(step, error, *, for_good):
    """Fails the nth call that changes the disk. A write gets half way first."""
    calls, failed = count(1), []

    def guarded(name, real):
        def call(*arguments, **options):
            if name == "open" and not arguments[1] & os.O_WRONLY:
                return real(*arguments, **options)
            if next(calls) == step or (failed and for_good):
                if name == "write" and not failed:
                    real(arguments[0], arguments[1][: len(arguments[1]) // 2])
                failed.append(name)
                raise error
            return real(*arguments, **options)

        return call

    with pytest.MonkeyPatch.context() as patch:
        for name in WRITING_CALLS:
            patch.setattr(os, name, guarded(name, getattr(os, name)))
        yield failed


@pytest.fixture
def small(table):
    """No more files than the cases need, since it is copied for every step."""
    shutil.rmtree(table.root / "schemas")
    table.write(PIP, 'name = "Pip"\n[pools]\nhp = 6\n')
    table.write("characters/ada.toml", 'name = "Ada"\n[pools]\nhp = 6\n')
    table.write("party.toml", 'marching_order = ["pip", "ada"]\n')
    return table


def copy_of(table, name):
    return Table(shutil.copytree(table.root, table.root.with_name(str(name))))


def heed_signals():
    """A test run under nohup, or in the background, would hand these down as ignored."""
    for number in (signal.SIGHUP, signal.SIGINT):
        signal.signal(number, signal.SIG_DFL)


def process(table, *words, before=(), preexec_fn=heed_signals, **options):
    command = [*before, sys.executable, "-m", "gmscreen", "-C", table.root, *words]
    pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(command, text=True, preexec_fn=preexec_fn, **pipes, **options)


def script(table, name, lines):
    (file := table.root.with_name(name)).write_text("".join(f"{line}\n" for line in lines))
    return file


@pytest.mark.parametrize(
    ("error", "for_good"),
    [
        (Killed(), True),
        (OSError(errno.ENOSPC, "No space left on device"), False),
        (OSError(errno.EROFS, "Read-only file system"), True),
    ],
    ids=["killed", "full", "read-only"],
)
@pytest.mark.parametrize(
    ("earlier", "line", "reverse"),
    [
        ([], "retire pip", "undo"),
        (["damage ada 1"], "damage party 2", "undo"),
        (["damage ada 1", "retire pip"], "undo", "redo"),
        (["retire pip", "undo"], "redo", "undo"),
    ],
    ids=["first-save", "later-save", "undo", "redo"],
)
def test_failing_each_write_in_turn_leaves_all_or_nothing(
    small, earlier, line, reverse, error, for_good
):
    small.do(*earlier)
    before, whole = small.files(), copy_of(small, "whole")
    whole.do(line)
    after, outcomes = whole.files(), set()
    for step in count(1):
        table, said = copy_of(small, step), None
        with failing(step, error, for_good=for_good) as failed:
            try:
                said = table.run(line)
            except Killed:
                assert failed
        if not failed:
            break
        for path, content in table.files().items():
            assert path.endswith(".md") or content in (before.get(path), after.get(path))
        if said and "nothing has changed" in said.err:
            assert table.files() == before
        OpenCampaign(table.root)
        landed = table.files() == after
        assert landed or table.files() == before
        if said:
            assert landed == (said.status == 0 or "is recorded" in said.err), said.err
        outcomes.add(landed)
        table.do(reverse if landed else line)
        assert table.files() == (before if landed else after)
    assert outcomes == {True, False}


def cut_short(table, line):
    """Kills an action just after its record has landed."""
    with pytest.MonkeyPatch.context() as patch, pytest.raises(Killed):

        def kill(folder):
            raise Killed

        patch.setattr(disk, "sync_folder", kill)
        table.run(line)


def test_a_kill_during_the_recovery_is_recovered_too(small):
    small.do("damage ada 1")
    whole = copy_of(small, "whole")
    whole.do("retire pip")
    cut_short(small, "retire pip")
    for step in count(1):
        table = copy_of(small, step)
        with failing(step, Killed(), for_good=True) as failed:
            try:
                OpenCampaign(table.root)
            except Killed:
                assert failed
        OpenCampaign(table.root)
        assert table.files() == whole.files()
        if not failed:
            break
    assert step > 10


def test_recovery_merges_with_an_edit_made_after_the_kill(small):
    cut_short(small, "damage party 2")
    small.edit(PIP, "[pools]", "coin = 5\n[pools]")
    small.edit("characters/ada.toml", "hp = 6", "hp = 1")
    OpenCampaign(small.root)
    assert small.read(PIP) == 'name = "Pip"\ncoin = 5\n[pools]\nhp = 4\n'
    assert small.pool("ada")[0] == 1


def test_recovery_does_not_trust_the_files_written_aside(small):
    cut_short(small, "damage pip 2")
    (small.root / ".gmscreen/0.new").write_bytes(b"\0" * 30)
    assert small.pool("pip")[0] == 4


def test_an_editor_that_saves_in_the_middle_of_a_save_loses_nothing(small, monkeypatch):
    def save_in_editor(folder):
        monkeypatch.undo()
        small.edit(PIP, "[pools]", "coin = 5\n[pools]")

    monkeypatch.setattr(disk, "sync_folder", save_in_editor)
    small.do("damage pip 2")
    assert small.read(PIP) == 'name = "Pip"\ncoin = 5\n[pools]\nhp = 4\n'


@pytest.mark.parametrize("death", [signal.SIGKILL, signal.SIGHUP, signal.SIGINT])
def test_killing_the_real_process_loses_nothing_that_it_showed(small, death, request):
    random = Random(request.node.name)
    file = script(small, "script", ["award xp 1 --each"] * 2000)
    with process(small, "run", file, env=os.environ | {"PYTHONUNBUFFERED": "1"}) as running:
        shown = running.stdout.readline()
        time.sleep(random.uniform(0, 0.03))
        running.send_signal(death)
        shown += running.stdout.read()
    party = OpenCampaign(small.root).state.characters
    done = party["pip"].xp
    assert party["ada"].xp == done < 2000
    assert small.journal().count("Pip") == done
    assert done - shown.count("Pip") in (0, 1)
    small.do(*["undo"] * done)
    assert small.journal() == ""


def test_a_dropped_connection_resumes_on_the_same_turn_with_undo_intact(sample):
    sample.do("fight start crypt-stair --seed 1")
    last = sample.json("fight show")["order"][-1]
    with process(sample, "run", "-", "--json", stdin=subprocess.PIPE) as running:
        # Eight combatants, so sixteen turns open round 3.
        for _ in range(16):
            print("next", file=running.stdin, flush=True)
            running.stdout.readline()
        running.send_signal(signal.SIGHUP)
        assert running.wait() == -signal.SIGHUP
    assert sample.turn() == (3, sample.json("fight show")["order"][0])
    sample.do("undo")
    assert sample.turn() == (2, last)


def test_a_write_that_the_kernel_cuts_short_changes_nothing(small):
    """A limit on file size stands in for a full disk: the journal's new line only half fits."""
    small.do("note " + "x" * 900, "note " + "y" * 900)
    before, limit = small.files(), len(small.journal()) + 10

    def cap():
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    quiet = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    out, err = process(small, "damage", "party", "1", preexec_fn=cap, env=quiet).communicate()
    assert (out, err.partition(" Free")[0]) == (
        "",
        "Can't save (File too large), so nothing has changed.",
    )
    OpenCampaign(small.root)
    assert small.files() == before


@pytest.mark.parametrize(
    ("locked", "cause"),
    [
        (".", "Can't save (Permission denied)"),
        ("characters", "The folder of characters/ada.toml is read-only"),
        (PIP, "characters/pip.toml is read-only"),
    ],
)
def test_a_read_only_campaign_can_be_read_and_refuses_a_change_whole(small, locked, cause):
    # Root ignores permissions unless it gives up the capability to.
    bound = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    (small.root / locked).chmod(0o555)
    before, file = small.files(), script(small, "script", ["show pip", "damage party 1"])
    out, err = process(small, "run", file, before=bound).communicate()
    assert "Pip" in out
    assert f"{cause}, so nothing has changed." in err
    assert small.files() == before


def test_three_writers_at_once_lose_no_update(small):
    file = script(small, "script", ["award xp 1 --each"] * 30)
    scripts = [process(small, "run", file) for _ in range(2)]
    for running in scripts:
        running.stdout.readline()
    small.do(*["award xp 1 --each"] * 30)
    assert [running.communicate()[1] for running in scripts] == ["", ""]
    assert [each.xp for each in OpenCampaign(small.root).state.characters.values()] == [90, 90]
    assert small.journal().count("Pip") == 90


def test_a_lock_that_is_never_let_go_is_named(small, monkeypatch):
    monkeypatch.setattr(disk, "LOCK_PATIENCE", 0)
    with disk.locked(small.root), pytest.raises(Refusal, match="Another gmscreen is holding"):
        OpenCampaign(small.root)


def as_folder(path):
    disk.discard(path)
    (path / "inner").mkdir(parents=True)


def as_junk(path):
    disk.discard(path)
    path.write_bytes(b"\xff\0{junk")


def as_link(path):
    disk.discard(path)
    path.symlink_to("nowhere")


@pytest.mark.parametrize("damage", [disk.discard, as_folder, as_junk, as_link])
def test_damage_anywhere_in_the_private_folder_costs_only_the_history(small, damage):
    small.do("damage pip 1")
    names = ["", "undo", "undo/1", "undo/2", "at-1", "at-7", "pending", "pending.new", "0.new"]
    for number, name in enumerate([*names, ".gitignore"]):
        table = copy_of(small, number)
        damage(table.root / ".gmscreen" / name)
        assert table.pool("pip")[0] == 5
        table.do("damage pip 2", "undo")
        assert table.files() == small.files()
        assert table.read(".gmscreen/.gitignore") == "*\n"


def test_a_step_with_one_changed_digit_is_not_replayed(small):
    small.do("damage pip 1")
    small.edit(".gmscreen/undo/1", "hp = 6", "hp = 9")
    assert "The history is damaged" in small.refused("undo")
