"""Output and keys where the terminal's encoding is not UTF-8."""

import io
import json
import os
import subprocess

import pytest

from gmscreen.cli.main import main
from support.terminal import GMSCREEN, Terminal

NAME = "Zoë 李 🎲"


@pytest.fixture
def printed(sample, monkeypatch):
    def run(encoding, *words):
        out = io.TextIOWrapper(io.BytesIO(), encoding)
        with monkeypatch.context() as patch, pytest.raises(SystemExit):
            patch.setattr("sys.stdout", out)
            patch.setattr("sys.argv", ["gmscreen", "-C", str(sample.root), *words])
            main()
        return out.buffer.getvalue()

    sample.do(f"set pip name='{NAME}'")
    return run


@pytest.mark.parametrize("encoding", ["ascii", "latin-1", "cp437", "utf-8"])
def test_json_reads_the_same_in_any_encoding(printed, encoding):
    assert json.loads(printed(encoding, "show", "pip", "--json"))["name"] == NAME
    assert "Þ🎲" in json.loads(printed(encoding, "show", "Þ🎲", "--json"))["error"]


def test_text_has_stand_ins_for_signs_and_escapes_for_letters(printed):
    assert b"####" in printed("ascii", "odds", "2d6")
    assert printed("latin-1", "show", "pip").startswith(b"Zo\xeb \\u674e \\U0001f3b2 \xb7 ")


def test_a_name_that_the_locale_cannot_give_a_file_is_refused_and_nothing_changes(sample):
    before = sample.files()
    env = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [GMSCREEN, "-C", sample.root, "run", "-"]
    ran = subprocess.run(command, input="create 王".encode(), env=env, capture_output=True)
    assert (ran.returncode, sample.files()) == (1, before)
    assert b"LC_ALL=C.UTF-8" in ran.stderr


def test_the_screens_keep_their_columns_in_ascii_and_an_empty_no_color_is_unset(sample):
    sample.do(f"set pip name='{NAME}'", "damage brann 9")
    env = {"PYTHONIOENCODING": "ascii", "NO_COLOR": ""}
    with Terminal(
        "sh", "-c", 'exec "$0" -C "$1" 2>/dev/null', GMSCREEN, sample.root, env=env
    ) as gm:
        rows = gm.until("Zoe ?? ??").splitlines()
        assert gm.received.isascii()
        assert b"\\u" not in gm.received
        bars = {row.index("#") for row in rows if ("Zoe" in row or "Korga" in row) and "#" in row}
        assert len(bars) == 1
        assert len({cell.fg for row in gm.emulated.buffer.values() for cell in row.values()}) > 1


@pytest.mark.parametrize(("encoding", "noted"), [("latin-1", "Zoë!"), ("utf-8", "Zo\ufffd!")])
def test_keys_are_read_in_the_terminals_encoding_and_no_byte_stops_them(sample, encoding, noted):
    with Terminal(GMSCREEN, "-C", sample.root, env={"PYTHONIOENCODING": encoding}) as gm:
        gm.until("Brann")
        os.write(gm.master, b":note Zo\xeb!\rq")
        assert gm.ended() == 0
    assert noted in sample.journal()
