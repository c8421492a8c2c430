"""The real process on a real terminal: how it idles, ends, and fails."""

import signal
import sys
import termios
import time

import pytest

from gmscreen.store.home import state_file
from support.table import gmscreen
from support.terminal import GMSCREEN, Terminal

LEAVES_FULL_SCREEN = b"\x1b[?1049l"


@pytest.mark.parametrize("ignored", [False, True])
def test_a_dropped_connection_ends_the_process_and_leaves_no_lock(sample, ignored):
    with Terminal(GMSCREEN, "-C", sample.root, ignore_hangup=ignored) as gm:
        gm.until("Brann")
        gm.send("d5\r")
        gm.until("13/18")
        gm.hang_up()
        assert gm.ended() in (-signal.SIGHUP, 128 + signal.SIGHUP)
    sample.do("undo")
    assert sample.pool("brann") == (18, 18)


def test_an_idle_screen_sends_nothing_even_with_a_prompt_open(sample):
    with Terminal(GMSCREEN, "-C", sample.root) as gm:
        gm.until("Brann")
        gm.send("d")
        gm.until("amount ›")
        gm.drain(0.3)
        assert gm.drain(1.2) == 0


def test_a_crash_restores_the_terminal_and_says_where_the_details_are(sample):
    faulty = (
        "from gmscreen.tui.screens.downtime import DowntimeScreen\n"
        "DowntimeScreen.draw_rows = lambda *_: 1 / 0\n"
        "from gmscreen.cli.main import main; main()"
    )
    with Terminal(sys.executable, "-c", faulty, "-C", sample.root) as gm:
        gm.until("Brann")
        gm.send("4")
        assert gm.ended() == 1
        assert termios.tcgetattr(gm.master) == gm.modes
        said = gm.received.rpartition(LEAVES_FULL_SCREEN)[2].decode()
    assert "Your campaign is safe" in said
    assert str(state_file("crash.log")) in said
    assert b"Traceback" not in gm.received
    assert "ZeroDivisionError" in state_file("crash.log").read_text()


def test_sigterm_restores_the_terminal(sample):
    with Terminal(GMSCREEN, "-C", sample.root) as gm:
        gm.until("Brann")
        gm.process.terminate()
        gm.ended()
        assert termios.tcgetattr(gm.master) == gm.modes


def test_the_editor_opens_the_selected_file_and_its_edit_shows(sample):
    editor = {"VISUAL": "", "EDITOR": "sed -i 's/^hp = 12/hp = 1/'"}
    with Terminal(GMSCREEN, "-C", sample.root, env=editor) as gm:
        gm.until("Brann")
        gm.send("jo")
        gm.until(" 1/12")
    assert sample.pool("korga") == (1, 12)
    assert sample.pool("oriel") == (12, 12)


def test_the_demo_plays_a_copy_in_the_users_data_folder(own_home):
    with Terminal(GMSCREEN, "demo") as gm:
        gm.until("08:00")
        gm.send("1d5\rq")
        assert gm.ended() == 0
    shown = gmscreen("-C", own_home / "data/gmscreen/tiat-sample", "show", "brann")
    assert "HP 13/18" in shown.out


def test_the_linux_console_gets_only_signs_that_its_font_has(sample):
    sample.do("fight start crypt")
    with Terminal(GMSCREEN, "-C", sample.root, env={"TERM": "linux", "NO_COLOR": "1"}) as gm:
        gm.until("Round 1")
        gm.send("a")
        gm.until("target >").encode("cp437")
        assert {cell.fg for row in gm.emulated.buffer.values() for cell in row.values()} == {
            "default"
        }


def test_the_screens_refuse_to_open_without_a_terminal(sample):
    assert "need a terminal" in sample.refused("")


@pytest.mark.parametrize("gap", [0, 0.03, 0.4])
def test_escape_and_the_key_after_it_are_two_keys_however_close(sample, gap):
    with Terminal(GMSCREEN, "-C", sample.root) as gm:
        gm.until("Brann")
        gm.send("d\x1b")
        time.sleep(gap)
        gm.send("4t")
        gm.until("After 1 dungeon turn")
    assert sample.elapsed() == 600
