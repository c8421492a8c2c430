"""A campaign cloned from a stranger writes nothing outside its folder, nor into .git."""

import os
import shutil

import pytest

from gmscreen.store import history
from gmscreen.store.steps import Change, Step
from support.table import Table, gmscreen

PIP = "characters/pip.toml"


@pytest.fixture
def outside(sample, tmp_path):
    """A folder beside the campaign. Neither it nor .git may change."""
    folder = tmp_path / "outside"
    (folder / "undo").mkdir(parents=True)
    for name in ("pip.toml", "0.new", "pending", "pending.new", "undo/1", "at-0"):
        (folder / name).write_text(sample.read(PIP))
    sample.write(".git/config", "[core]\n")

    def state():
        beside = sorted(tmp_path.iterdir()), sorted(folder.rglob("*")), Table(folder).files()
        return beside, Table(sample.root / ".git").files()

    before = state()
    yield folder
    assert state() == before


def plant(table, path, change):
    record = history.Save(Step("A gift", [change]), 1, True, 0)
    (table.root / history.FOLDER).mkdir(parents=True, exist_ok=True)
    table.write(".gmscreen/at-1", "")
    (table.root / path).write_bytes(history.sealed(record))


def link(table, path, to):
    if (place := table.root / path).is_dir():
        shutil.rmtree(place)
    place.unlink(missing_ok=True)
    place.symlink_to(to)


@pytest.mark.parametrize(
    "path",
    [
        "../outside/new.toml",
        "{outside}/new.toml",
        ".git/config",
        ".git/hooks/pre-commit",
        ".gitattributes",
        "characters/../../outside/new.toml",
        "characters/../.git/x.toml",
        "journal/../../1.md",
        "tables/new.toml",
        "journal/2020-01-01.md",
        "characters/" + "x" * 300 + ".toml",
        "characters/a\0.toml",
    ],
    ids=lambda path: ascii(path[:36]),
)
def test_planted_records_write_nowhere_that_play_does_not(sample, outside, path):
    link(sample, "tables", sample.root / ".git")
    link(sample, "journal", outside)
    before, path = sample.files(), path.format(outside=outside)
    plant(sample, ".gmscreen/pending", Change(path, None, 'rows.1 = "x"\n'))
    assert sample.pool("pip") == (6, 6)
    plant(sample, ".gmscreen/undo/1", Change(path, 'rows.1 = "x"\n', None))
    sample.refused("undo --force")
    assert sample.files() == before


def test_a_planted_record_sets_no_special_mode(sample):
    plant(sample, ".gmscreen/pending", Change("tables/new.toml", None, 'rows.1 = "x"\n', 0o6644))
    sample.do("show")
    assert (sample.root / "tables/new.toml").stat().st_mode & 0o7777 == 0o644


@pytest.mark.parametrize(
    ("path", "to", "line"),
    [
        (PIP, "pip.toml", "damage pip 1"),
        (PIP, "pip.toml", "retire pip"),
        ("characters", "", "damage pip 1"),
        ("archive", "", "retire korga"),
        ("journal", "", "damage pip 1"),
        ("clock.toml", "new.toml", "wait 1h"),
        ("schemas", "", "schema"),
        ("schemas/character.json", "pip.toml", "schema"),
    ],
)
def test_a_link_is_never_written_through(sample, outside, path, to, line):
    link(sample, path, outside / to)
    assert f"{path} is a symbolic link" in sample.refused(line)


@pytest.mark.parametrize("name", ["", "undo", "undo/1", "pending", "pending.new", "0.new", "at-0"])
def test_a_link_in_the_private_folder_is_replaced_not_followed(sample, outside, name):
    (sample.root / history.FOLDER).mkdir(parents=True)
    link(sample, f".gmscreen/{name}", outside / name)
    sample.do("damage pip 1", "undo", "redo")
    assert sample.pool("pip") == (5, 6)


def test_a_hard_linked_backup_of_the_journal_is_not_changed(sample, tmp_path):
    sample.do("damage pip 1")
    os.link(next(sample.root.glob("journal/*")), backup := tmp_path / "backup")
    before = backup.read_text()
    sample.do("damage pip 2")
    assert backup.read_text() == before
    assert sample.journal() == before + "- Day 1, 08:00: Pip takes 2 damage. <!-- @damage pip -->\n"


def test_the_journal_shows_no_linked_file(sample, outside):
    (sample.root / "journal").mkdir()
    link(sample, "journal/2020-01-01.md", outside / "pip.toml")
    assert sample.do("log") == "The journal is empty.\n"


def test_a_name_is_never_a_path(sample, outside):
    sample.do("create ../../outside/new", "encounter add ../.git/config goblin")
    assert {"characters/outside-new.toml", "encounters/git-config.toml"} <= sample.files().keys()


def test_init_writes_through_no_link(outside):
    folder = outside.parent / "sample/inner"
    folder.mkdir()
    (folder / "house-rules.toml").symlink_to(outside / "new.toml")
    assert "house-rules.toml is a symbolic link" in gmscreen("init", folder).err


def test_a_system_is_a_name_and_never_a_module(sample):
    sample.edit("campaign.toml", 'system = "tiat"', 'system = "os:abort"')
    assert sample.refused("show").startswith("campaign.toml:7: There is no game 'os-abort'.")


def test_a_pipe_is_not_waited_on(sample):
    os.mkfifo(sample.root / "characters/pipe.toml")
    assert "characters/pipe.toml:1: This is not an ordinary file." in sample.run("validate").out


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#" * 1024 * 1024 + "\n", "The limit for this file is 1 MiB."),
        ("a = " + "[" * 33 + "]" * 33, "The limit for nesting is 32 levels."),
        ("a = " + "[" * 100_000, "The limit for nesting is 32 levels."),
        ("a = " + "{a=" * 100_000, "The limit for nesting is 32 levels."),
        ("a" + ".a" * 100_000 + " = 1", "The limit for nesting is 32 levels."),
        ("[a" + ".a" * 100_000 + "]", "The limit for nesting is 32 levels."),
        ("xp = " + "9" * 5000, "A number has thousands of digits."),
        ("name = 0x" + "f" * 5000, "A number has thousands of digits."),
    ],
    ids=["size", "33-deep", "lists", "tables", "dotted", "header", "decimal", "hex"],
)
def test_a_file_past_a_limit_is_refused_and_the_rest_plays(sample, text, message):
    sample.write("characters/big.toml", text)
    ran = sample.run("damage pip 1")
    assert ran.status == 0
    assert f"characters/big.toml:1: {message}" in ran.err


def test_a_file_of_junk_gets_a_hundred_messages_and_its_error_is_among_them(sample):
    sample.write("tables/junk.toml", "".join(f"k{n} = 1\n" for n in range(5000)) + "rows = 3\n")
    problems = sample.run("validate").out.splitlines()
    assert problems[-2].startswith("tables/junk.toml:5001: `rows` must be a table")
    assert problems[-1] == "1 error, 99 warnings."
