"""A real process on a pseudo-terminal, with its screen read back through an emulator."""

import fcntl
import os
import select
import signal
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path

import pyte

GMSCREEN = str(Path(sys.executable).with_name("gmscreen"))
PATIENCE = 60


class Terminal:
    def __init__(self, *command, size=(80, 24), env=None, ignore_hangup=False):
        def take_terminal():
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)
            signal.signal(signal.SIGHUP, signal.SIG_IGN if ignore_hangup else signal.SIG_DFL)

        self.emulated = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.emulated)
        self.received = b""
        self.fed = 0
        self.master, slave = os.openpty()
        self.resize(*size)
        self.modes = termios.tcgetattr(slave)
        inherited = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES")}
        self.began = time.perf_counter()
        self.process = subprocess.Popen(
            [str(word) for word in command],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=inherited | {"TERM": "xterm-256color", "LANG": "C.UTF-8"} | (env or {}),
            start_new_session=True,
            preexec_fn=take_terminal,
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def resize(self, width, height):
        self.emulated.resize(height, width)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            self.master = None

    def send(self, text):
        os.write(self.master, text.encode())

    def read(self, timeout):
        """What has been sent within the time, if anything."""
        if not select.select([self.master], [], [], timeout)[0]:
            return b""
        try:
            data = os.read(self.master, 1 << 16)
        except OSError:  # The process has gone.
            return b""
        self.received += data
        return data

    def drain(self, quiet):
        """Reads until nothing has come for a while, and returns how many bytes did."""
        before = len(self.received)
        while self.read(quiet):
            pass
        return len(self.received) - before

    @property
    def screen(self):
        # pyte doesn't know the keyboard protocol's sequences, and would print their last letter.
        fresh = self.received[self.fed :].replace(b"\x1b[<u", b"")
        self.stream.feed(fresh)
        self.fed = len(self.received)
        return "\n".join(line.rstrip() for line in self.emulated.display)

    def until(self, text):
        deadline = time.monotonic() + PATIENCE
        while text not in self.screen:
            ended = self.process.poll() is not None
            if (not self.read(0.1) and ended) or time.monotonic() > deadline:
                raise AssertionError(f"{text!r} never came:\n{self.screen}")
        self.drain(0.05)
        return self.screen

    def ended(self):
        while self.master is not None and self.process.poll() is None:
            self.read(0.05)
            assert time.perf_counter() - self.began < 5 * PATIENCE
        status = self.process.wait(PATIENCE)
        if self.master is not None:
            self.drain(0.05)
        return status
