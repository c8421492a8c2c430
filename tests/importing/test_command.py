"""`import` itself: what it opens, reports and refuses, and that it is one step."""

import io
import json
import os
import tomllib

import pytest

from gmscreen.commands.command import Options, Session
from gmscreen.commands.importing import Import
from gmscreen.errors import Refusal
from gmscreen.language.completion import completions

HAG = {"name": "Fen Hag", "ac": "7 [12]", "hd": "3", "attacks": "2 × claw (1d6)", "morale": 9}
BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    return tmp_path / "here"


def listed(file, *monsters):
    file.parent.mkdir(exist_ok=True)
    file.write_text("[\n" + ",\n".join(map(json.dumps, monsters)) + "\n]")


def monster(table, key):
    return tomllib.loads(table.read(f"bestiary/{key}.toml"))


def places(notes):
    return [(each["file"], each["line"]) for each in notes]


def test_a_folder_is_one_step_and_what_it_lacks_is_located(table, here):
    listed(here / "in/a.json", HAG, {"name": "Rope"}, HAG | {"name": "Imp", "morale": "shaky"})
    listed(here / "in/deeper/b.json", *(HAG | {"name": f"Rat {n}"} for n in range(40)))
    listed(here / "in/.hidden/c.json", HAG | {"name": "Unseen"})
    (here / "in/map.png").write_bytes(b"\x89PNG\0")
    os.mkfifo(here / "in/pipe")
    before = table.files()
    foreseen = table.json("import in --dry-run")
    assert table.files() == before
    done = table.json("import in in/a.json")
    assert done["imported"] == foreseen["imported"]
    assert done["imported"][0] == {
        "kind": "monster",
        "id": "fen-hag",
        "path": "bestiary/fen-hag.toml",
    }
    assert len(done["imported"]) == 42
    assert set(places(done["skipped"])) == {("in/a.json", 3), ("in/map.png", 1), ("in/pipe", 1)}
    assert ("in/a.json", 4) in places(done["remarks"])
    assert monster(table, "fen-hag")["ac"] == 14
    after = table.files()
    table.do("undo")
    assert table.files() == before
    table.do("redo")
    assert table.files() == after


def test_twice_makes_no_twins_and_only_replace_overwrites(table, here):
    listed(here / "a.json", HAG, HAG, HAG | {"hd": "5"}, HAG | {"name": "Fén Hag"})
    ids = [each["id"] for each in table.json("import a.json")["imported"]]
    assert ids == ["fen-hag", "fen-hag-2", "fen-hag-3"]
    before = table.files()
    assert table.json("import a.json")["imported"] == []
    assert table.json("import a.json --replace")["imported"] == []
    listed(here / "a.json", HAG | {"morale": 5})
    assert "--replace" in table.json("import a.json")["skipped"][0]["why"]
    assert table.files() == before
    table.do("import a.json --replace")
    assert monster(table, "fen-hag")["morale"] == 5


@pytest.mark.parametrize(
    ("ac", "flags", "in_tiat"),
    [(14, "--unarmoured 11", 15), (5, "--unarmoured 9 --descending", 16)],
)
def test_a_lone_armour_class_waits_for_its_scale(table, here, ac, flags, in_tiat):
    listed(here / "a.json", HAG | {"ac": ac})
    assert "--unarmoured" in table.refused("import a.json")
    assert "--unarmoured" in table.refused("import a.json --descending")
    table.do(f"import a.json {flags}")
    assert monster(table, "fen-hag")["ac"] == in_tiat


def test_numbered_tables_have_no_twins_either(table, here):
    (here / "a.md").write_text("".join(f"## Omens (d2)\n\n1. {x}\n2. Rain\n\n" for x in "AB"))
    assert len(table.json("import a.md")["imported"]) == 2
    assert table.json("import a.md")["imported"] == []


@pytest.mark.parametrize("wrapper", ["```json\n{}\n```\n", "// Mine\n{}", "/* Mine */\n{}"])
def test_json_may_be_fenced_or_have_a_comment_above_it(table, here, wrapper):
    (here / "a.json").write_text(wrapper.format(json.dumps([HAG, {"name": "Rope"}])))
    done = table.json("import a.json")
    assert (done["imported"][0]["id"], places(done["skipped"])) == ("fen-hag", [("a.json", 2)])


def test_standard_input(table, monkeypatch):
    piped = b"\xef\xbb\xbf" + json.dumps(HAG, indent=1).replace("\n", "\r\n").encode()
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(piped)))
    assert table.json("import -")["imported"][0]["id"] == "fen-hag"


def test_what_cannot_be_read_is_refused_with_its_cause(table, here):
    for content, cause in [
        (b"%PDF-1.7\n\xe2\xe3", "pdftotext"),
        (b"\x7fELF\0\0", "not a text file"),
        ("HD 1".encode("utf-16"), "UTF-16"),
        (b"Imp\nCaf\xe9", "x:2: This is not UTF-8"),
        (b"a" * 5_000_000, "4 MiB"),
        (b"[" * 100_000, "nesting"),
        (b'{"a":' * 100 + b"1" + b"}" * 100, "nesting"),
        (b"a: " + b"[" * 100_000, "nesting"),
        (BOMB.encode(), "aliases"),
        (f"# Imp\n```statblock\n{BOMB}```\n".encode(), "aliases"),
        (b'[{"name": "Imp",\n"hd" 1}]', "x:2: This is not valid JSON"),
        (b"", "--as"),
    ]:
        (here / "x").write_bytes(content)
        assert cause in table.refused("import x")
    assert "no file" in table.refused("import y")
    assert "monsters" in table.refused("import x --as spells", 2)


def test_it_can_be_stopped_at_any_point_of_its_progress(table, here):
    listed(here / "a.json", HAG, HAG | {"name": "Imp"})
    before, session, seen = table.files(), Session(table.root), []
    session.progress = seen.append
    Import(files=("a.json",)).run(session, Options())
    assert seen == sorted(seen) and len(set(seen)) > 4
    table.do("undo")
    for last in set(seen) - {1}:

        def stop(done, last=last):
            if done >= last:
                raise Refusal("Stopped.")

        session.progress = stop
        with pytest.raises(Refusal):
            Import(files=("a.json",)).run(session, Options())
        assert table.files() == before


def test_paths_are_completed(here):
    listed(here / "Old books/a.json")
    listed(here / "Old books/.b.json")
    for typed, offered in {
        "ol": ["Old books/"],
        "Old books/": ["Old books/a.json"],
        "x/": [],
    }.items():
        found = completions(None, {"import": Import}, ["import"], typed)
        assert [each.value for each in found] == offered
