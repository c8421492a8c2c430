"""Textual's terminal driver, made to tell Escape from Alt, and to speak the terminal's encoding.

A terminal sends Alt+U as Escape and `u`, and over SSH the same two bytes may be two keys in a
burst. Only a packet that holds nothing else is a chord. Both are respelled in the kitty keyboard
protocol, in which Textual can't mistake one for the other.
"""

import codecs
import os
import re
import select
import sys
import unicodedata
from copy import copy
from threading import Thread
from typing import Any

from rich.cells import cell_len
from textual.drivers.linux_driver import LinuxDriver

from gmscreen.reports.signs import STAND_INS

_ESCAPE = b"\x1b[27u"
_CHORDS = re.compile(rb"(?:\x1b[^\x1b\[O\x00-\x1f\x80-\xff])+")
_LONE_ESCAPE = re.compile(rb"\x1b(?![\[O])")
# How long an Escape that ends a packet waits for the rest of a sequence.
_PATIENCE = 0.05


def respelled(packet: bytes) -> bytes:
    if _CHORDS.fullmatch(packet):
        return b"".join(_chord(chr(key)) for key in packet[1::2])
    return _LONE_ESCAPE.sub(_ESCAPE, packet)


def _chord(key: str) -> bytes:
    """The protocol has no capitals: they are the small letter, with Shift."""
    return b"\x1b[%d;%du" % (ord(key.lower()), 4 if key.isupper() else 3)


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    """Fills the same cells as what the encoding lacks, so that the columns stay in line."""
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end].translate(STAND_INS)
    # Apart from its letter an accent takes no cell, so ë becomes e.
    apart = unicodedata.normalize("NFD", lacking)
    return re.sub("[^ -~]+", lambda found: "?" * cell_len(found[0]), apart), error.end


class Driver(LinuxDriver):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        assert sys.__stdout__
        encoding = sys.__stdout__.encoding
        codecs.register_error("gmscreen.cells", _stand_in)
        # Textual would paint on standard error, which may well have been sent to a file.
        self._file = open(  # noqa: SIM115
            sys.__stdout__.fileno(), "w", encoding=encoding, errors="gmscreen.cells", closefd=False
        )
        # Textual takes keys in UTF-8, and stops at any other byte. ASCII is a part of UTF-8.
        keys = "utf-8" if encoding == "ascii" else encoding
        self._decode = codecs.getincrementaldecoder(keys)("replace").decode

    def run_input_thread(self) -> None:
        reader = copy(self)
        reader.fileno, pipe = os.pipe()
        vars(reader)["process_message"] = self.process_message
        relay = Thread(target=self._relay, args=(pipe,), daemon=True)
        relay.start()
        try:
            LinuxDriver.run_input_thread(reader)
        finally:
            # An editor may be about to take the terminal, and must get all of its keys.
            relay.join(1)
            os.close(reader.fileno)
            os.close(pipe)

    def _relay(self, pipe: int) -> None:
        while not self.exit_event.is_set():
            if not (packet := self._read(0.1)):
                continue
            if packet.endswith(b"\x1b") and (more := self._read(_PATIENCE)):
                os.write(pipe, _LONE_ESCAPE.sub(_ESCAPE, packet + more))
            else:
                os.write(pipe, respelled(packet))

    def _read(self, timeout: float) -> bytes:
        ready = select.select([self.fileno], [], [], timeout)[0]
        return self._decode(os.read(self.fileno, 1 << 16)).encode() if ready else b""
