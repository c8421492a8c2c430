"""A refusal says whether it can be overruled, and which argument it is about."""

import ast
from pathlib import Path

import pytest

import gmscreen
from gmscreen.errors import BrokenFile, Misuse, NoFight
from gmscreen.store.steps import Clash
from support.repo import committed, git
from support.table import Table
from support.typed import refusal_of, reply_to

PIP = "characters/pip.toml"


def overrule(table, line):
    assert refusal_of(table, line).overrulable
    reply_to(table, f"{line} --force")


def test_every_refusal_that_names_force_is_overrulable():
    found = {
        (file.name, call.lineno): any(each.arg == "overrulable" for each in call.keywords)
        for file in Path(gmscreen.__file__).parent.rglob("*.py")
        for raised in ast.walk(ast.parse(file.read_text()))
        if isinstance(raised, ast.Raise) and isinstance(call := raised.exc, ast.Call)
        if "--force" in ast.unparse(call)
    }
    assert found
    assert [place for place, overrulable in found.items() if not overrulable] == []


@pytest.mark.parametrize(
    ("before", "line"),
    [
        ([], "create Pip"),
        (["damage pip 99"], "level-up pip"),
        # These two name another cure, and yet --force gets past them.
        (["fight start"], "fight add snark"),
        (["set ysolde mp=0"], "cast ysolde ward pip"),
    ],
)
def test_a_rule_can_be_overruled(sample, before, line):
    sample.do(*before)
    overrule(sample, line)


def test_a_clash_in_undo_or_redo_can_be_overruled(sample):
    sample.do("damage pip 2")
    sample.edit(PIP, "hp = 4\n", "hp = 1\n")
    overrule(sample, "undo")
    sample.do("set pip hp=5", "undo")
    sample.edit(PIP, "hp = 1\n", "hp = 2\n")
    overrule(sample, "redo")


def test_a_handout_over_another_file_can_be_overruled(sample, tmp_path):
    (file := tmp_path / "mine.md").write_text("My novel\n")
    overrule(sample, f"export party --to {file}")


def test_a_commit_on_no_branch_can_be_overruled(tmp_path):
    table = committed(tmp_path / "kept")
    git(table.root, "checkout", "--detach")
    table.do("damage pip 1")
    overrule(table, "commit")


@pytest.mark.parametrize(
    "line", ["damage nobody 1", "next", "undo", "export party --to party.toml"]
)
def test_what_force_does_not_cure_is_not_overrulable(sample, line):
    assert not refusal_of(sample, line).overrulable
    refusal_of(sample, f"{line} --force")


@pytest.mark.parametrize(
    ("line", "about"),
    [
        ("damage Nobody 1", "Nobody"),
        (f"damage {'n' * 60} 1", "n" * 60),
        ("damage 'pip, Nobody,brann' 1", "Nobody"),
        ("damage z* 1", "z*"),
        ("attack pip gho", "gho"),
        ("level-up Ghoul-1", "Ghoul-1"),
        ("award xp 10 --to pip,Ghoul-1", "Ghoul-1"),
        ("attack pip ghoul-1 --weapon Spoon", "Spoon"),
        ("fight add Snark", "Snark"),
        ("forecast Nowhere", "Nowhere"),
        ("gear drop pip Anvil", "Anvil"),
        ("cast ysolde Zap", "Zap"),
        ("cast pip Ward", "Ward"),
        ("learn ysolde Zap", "Zap"),
        ("table Omens", "Omens"),
        ("why pip Charm", "Charm"),
        ("check pip Juggling", "Juggling"),
        ("set pip Girth=3", "Girth"),
        ("set pip hp=lots", "lots"),
        ("set pip dead=maybe", "maybe"),
        ("fight init pip soon", "soon"),
        ("damage pip 2D", "2D"),
        ("roll d6 --dice six", "six"),
        ("effect add pip dazed --for Ages", "Ages"),
        ("remind Someday pay", "Someday"),
        ("export recap 1999-01-01", "1999-01-01"),
        ("fight start", ""),
    ],
)
def test_a_refusal_is_about_what_was_typed_amiss(sample, line, about):
    sample.do("fight start", "fight add ghoul --count 2")
    assert refusal_of(sample, line).about == about


def test_a_check_is_blamed_as_typed_though_it_is_tidied_for_the_lookup(tmp_path):
    table = Table.new(tmp_path / "campaign", "itdatd")
    table.do("create Ann --seed 2")
    assert refusal_of(table, "check ann Rope Use").about == "Rope Use"


def test_a_script_keeps_what_its_line_was_refused_for():
    refusal = Misuse("No.", overrulable=True, about="x").reworded("line 2: No.")
    assert (type(refusal), refusal.overrulable, refusal.about) == (Misuse, True, "x")
    assert str(refusal) == "line 2: No."
    assert str(Clash("hp").reworded("Other words.")) == "Other words."


@pytest.mark.parametrize("line", ["next", "forecast"])
def test_the_lack_of_a_fight_has_its_own_type(sample, line):
    assert isinstance(refusal_of(sample, line), NoFight)


def test_a_fight_whose_file_is_broken_is_not_taken_for_no_fight(sample):
    sample.do("fight start ossuary")
    sample.write("fights/current.toml", "round = ")
    assert isinstance(refusal := refusal_of(sample, "next"), BrokenFile)
    assert sample.refused("next").count(refusal.problem) == 1
