"""Reads Escape and the key after it as two keys, however close together they come.

Textual takes the pair for an Alt chord, and may drop or change either. No key here is one.
"""

import re
from collections.abc import Iterable

from textual._xterm_parser import XTermParser
from textual.drivers import linux_driver
from textual.message import Message

_LONE_ESCAPE = re.compile(r"(?<=\x1b)(?=[^\[O])")
# After an Escape, this spells the key itself in the kitty keyboard protocol.
_NAMED = "[27u"


class Keyboard(XTermParser):
    _last = ""

    def feed(self, data: str) -> Iterable[Message]:
        # The Escape may have ended the packet before, and be waiting for what follows.
        spelled = _LONE_ESCAPE.sub(_NAMED, self._last + data)[len(self._last) :]
        self._last = data[-1:]
        return super().feed(spelled)

    def tick(self) -> Iterable[Message]:
        for message in super().tick():
            self._last = ""
            yield message


def plug_in() -> None:
    """Textual's driver has no setting for its parser."""
    vars(linux_driver)["XTermParser"] = Keyboard
