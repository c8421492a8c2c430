"""Tab in the real shells, set up as the manual says. A shell that is missing is skipped."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from gmscreen.cli.completion import Answer, answers, complete
from support.terminal import GMSCREEN, Terminal

MANUAL = (Path(__file__).parents[2] / "docs/scripting.md").read_text("utf-8")
BARE = {"bash": ["--norc"], "zsh": ["-f"], "fish": ["--no-config"]}


def offered(table, line):
    *before, typed = line.split(" ")
    return [each.value for each in answers(["-C", str(table.root), *before], typed)]


@pytest.mark.parametrize(
    ("line", "values"),
    [
        ("dam", ["damage"]),
        ("help dam", ["damage"]),
        ("demo --system c", ["cool-name"]),
        ("fight st", ["start"]),
        ("cast ysolde gr", ["grave-light"]),
        ("heal pip 1 --po", ["--pool"]),
        ("attack brann pip --weapon cr", ["crossbow"]),
        ("attack brann pip --weapon=cr", ["--weapon=crossbow"]),
        ("damage --dice=3 y", ["ysolde"]),
        ("--json --dice 3 damage y", ["ysolde"]),
        ("damage pip 1 --dice=", []),
        ("--dice ", []),
    ],
)
def test_verbs_names_and_options_complete_wherever_the_options_stand(sample, line, values):
    assert offered(sample, line) == values


@pytest.mark.parametrize("shell", BARE)
def test_tab_in_a_real_shell_gives_the_words_that_the_program_needs(sample, own_home, shell):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    (own_home / "my game").symlink_to(sample.root)
    # Unless the folder is there, fish starts to read every man page in the background.
    (own_home / "data/fish/generated_completions").mkdir(parents=True)
    setup = re.search(rf"^.*={shell}_source[^#]*", MANUAL, re.M)[0]
    path = {"PATH": f"{Path(GMSCREEN).parent}:{os.environ['PATH']}"}
    with Terminal(shutil.which(shell), *BARE[shell], size=(200, 24), env=path) as user:
        user.send(f"cd; {setup}; echo re''ady\r")
        user.until("ready")
        user.send("gmscreen -C my\t attack --dice=3 brann pip --weapon=cr\t\x01printf '<%s>' \r")
        user.until("<attack><--dice=3><brann><pip><--weapon=crossbow>")
        user.send("gmscreen -C ~/my\\ game damage 'pip,y\t\x01printf '<%s>' \r")
        assert "<my game" in user.until("<damage><pip,ysolde>")


def test_a_script_saved_from_the_first_release_is_still_answered(sample):
    asked = {"COMP_WORDS": "gmscreen damage y 3", "COMP_CWORD": "2"}
    env = os.environ | asked | {"_GMSCREEN_COMPLETE": "bash_complete"}
    assert subprocess.check_output([GMSCREEN], cwd=sample.root, env=env) == b"plain,ysolde\n"


@pytest.mark.parametrize("quote", ["", "'", '"'])
def test_what_bash_inserts_stays_one_word_and_runs_nothing(monkeypatch, capsys, quote):
    name = """Bo's "$(echo x)" `y` & *!"""
    monkeypatch.setattr("gmscreen.cli.completion.answers", lambda *_: [Answer("plain", name)])
    monkeypatch.setenv("COMP_WORDS", f"gmscreen show {quote}B")
    monkeypatch.setenv("COMP_REPLACED", "B")
    complete("bash_complete")
    inserted = capsys.readouterr().out.removeprefix("plain,").removesuffix("\n")
    read = subprocess.check_output(["bash", "-c", f"printf '<%s>' {quote}{inserted}{quote}"])
    assert read.decode() == f"<{name}>"


def test_an_unknown_shell_is_wrong_usage(capsys):
    assert complete("csh_source") == 2
    assert "bash_source" in capsys.readouterr().err
