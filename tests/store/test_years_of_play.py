"""What an action reads does not grow with the campaign."""

import os
from datetime import date
from pathlib import Path

import pytest

from gmscreen.store import journal

LINE = "- Day 1, 08:00: Pip takes 1 damage.\n"


def traffic():
    counts = dict(line.split(": ") for line in Path("/proc/self/io").read_text().splitlines())
    return int(counts["rchar"]) + int(counts["wchar"])


@pytest.mark.skipif(not Path("/proc/self/io").exists(), reason="Linux counts a process's bytes")
def test_play_neither_reads_the_subfolders_nor_copies_the_journal(sample, monkeypatch):
    def cost():
        start = traffic()
        sample.do("damage pip 1", "undo", "redo", "undo")
        assert len(journal.latest(sample.root, 20)) == 20
        return traffic() - start

    sample.write(today := f"journal/{date.today()}.md", LINE * 1000)
    cost()
    young, listed, listdir = cost(), set(), os.listdir
    sample.write(today, LINE * 100_000)
    for number in range(100):
        for folder in ("archive", "bestiary"):
            sample.write(f"{folder}/old-{number}.toml", sample.read("characters/pip.toml"))
    monkeypatch.setattr(os, "listdir", lambda at: listed.add(Path(at).name) or listdir(at))
    assert cost() < 1.05 * young
    assert not listed & {"archive", "bestiary", "undo"}
