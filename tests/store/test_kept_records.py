"""A large bestiary is searched from the cache, which never has the last word."""

import os
from shutil import rmtree

from gmscreen.actions.bestiary import Bestiary
from gmscreen.campaign import OpenCampaign
from gmscreen.dice.rolling import Dice
from gmscreen.simulation.preview import preview
from gmscreen.store import cache, document, journal, kept_records

ENTRY = 'hp = "2d8"\nnotes = "Fears {}."\nabilities.spit = {{ damage = "1d4", save = "poison" }}\n'


def test_a_later_search_parses_only_the_files_that_have_changed(table, monkeypatch):
    def search(words, campaign=None):
        campaign = campaign or OpenCampaign(table.root)
        parsed.clear()
        reply = campaign.do(Bestiary(words=words), Dice()).reply
        campaign.folder.cache.save()
        return reply.data["monsters"], len(parsed), len(reply.left_out)

    parsed, parse = [], document.document_of
    monkeypatch.setattr(document, "document_of", lambda *it: parsed.append(it) or parse(*it))
    for number in range(60):
        table.write(f"bestiary/imp-{number}.toml", ENTRY.format("sâlt" if number == 7 else "owls"))
    # Files so new that their times could hide a change are not kept.
    monkeypatch.setattr(kept_records, "SETTLED_NS", 10**15)
    assert search("fears salt") == search("fears salt") == (["imp-7"], 60, 0)
    monkeypatch.setattr(kept_records, "SETTLED_NS", -(10**9))
    assert search("fears salt") == (["imp-7"], 60, 0)
    assert search("fears salt", sitting := OpenCampaign(table.root)) == (["imp-7"], 0, 0)

    was = (file := table.root / "bestiary/imp-8.toml").stat()
    file.write_text(ENTRY.format("salt"))
    os.utime(file, ns=(was.st_atime_ns, was.st_mtime_ns))
    (table.root / "bestiary/imp-7.toml").unlink()
    table.write("bestiary/imp-9.toml", "hp = ")
    assert search("fears salt", sitting) == (["imp-8"], 2, 1)
    assert search("fears salt") == (["imp-8"], 1, 1)
    rmtree(table.root / cache.FOLDER)
    assert search("fears salt") == (["imp-8"], 59, 1)


def test_a_preview_stops_at_the_lines_that_a_prompt_shows(table):
    for number in range(45):
        table.write(f"bestiary/imp-{number}.toml", f"xp = {99 - number}\n{ENTRY.format('owls')}")
    campaign = OpenCampaign(table.root)
    for sort, lines in (("", 41), ("xp", 46)):
        search = Bestiary(words="owls", sort=sort)
        shown = preview(campaign.state, campaign.system, search)
        assert shown[:40] == campaign.do(search, Dice()).reply.lines[:40]
        assert len(shown) == lines


def test_a_journal_search_finds_lines_across_blocks_and_reads_no_others(table, monkeypatch):
    notes = [f"{'Straße' if n % 7 else 'Ford'} {'far ' * (n % 30)}[{n}]" for n in range(200)]
    lines = (f"- Day 1, 08:00: {note.replace('[', chr(92) + '[')}\n" for note in notes)
    table.write("journal/2020-01-01.md", "".join(lines))
    monkeypatch.setattr(journal, "_BLOCK", 16)
    assert [each.text for each in journal.latest(table.root, 999, "[")] == notes
    found = journal.latest(table.root, 999, "STRASSE far")
    assert [each.text for each in found] == [note for note in notes if "Straße far" in note]
    monkeypatch.setattr(journal, "read_line", None)
    assert (
        journal.latest(table.root, 999, "ford strasse") == journal.latest(table.root, 9, "?") == []
    )
