"""The real app, fed the bytes that a terminal would send."""

import asyncio
import re
import time
from contextlib import asynccontextmanager

from textual._xterm_parser import XTermParser

from gmscreen.tui.app import GMScreenApp
from gmscreen.tui.driver import respelled

PATIENCE = 20
NAMED = {
    "enter": "\r",
    "tab": "\t",
    "shift+tab": "\x1b[Z",
    "esc": "\x1b",
    "backspace": "\x7f",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "home": "\x1b[H",
    "end": "\x1b[F",
    "pageup": "\x1b[5~",
    "pagedown": "\x1b[6~",
    "delete": "\x1b[3~",
} | {f"ctrl+{letter}": chr(ord(letter) - 96) for letter in "acdefgknoprtuw"}


def keys_of(script):
    """`d5⏎<ctrl+r>` as the bytes of each key."""
    found = re.findall(r"<[a-z+]+>|.", script.replace("⏎", "\r"), re.S)
    return [NAMED[key[1:-1]] if len(key) > 1 else key for key in found]


def mouse(button, x, y, release=True):
    """A press as xterm reports it. 0 is the left button, and 64 and 65 are the wheel."""
    at = f"\x1b[<{button};{x + 1};{y + 1}"
    return f"{at}M" + f"{at}m" * release


class Seat:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    async def type(self, script):
        """All the keys in one packet, which is quicker to test and must do the same."""
        await self.send("".join(keys_of(script)))
        return self.screen

    async def type_slowly(self, script):
        """A key at a time, each drawn before the next."""
        for key in keys_of(script):
            await self.feed(key)
        await self.settled()
        return self.screen

    async def command(self, *lines):
        """Runs each on the `:` line. None may be refused."""
        for line in lines:
            await self.type(f":{line}⏎")
            assert not self.refusal, f"{line}: {self.refusal}"
        return self.screen

    async def click(self, text, times=1):
        await self.send(mouse(0, *self.place(text)) * times)
        return self.screen

    async def wheel(self, text, notches):
        """Down for a positive number."""
        await self.send(mouse(64 + (notches > 0), *self.place(text), release=False) * abs(notches))
        return self.screen

    async def send(self, packet):
        await self.feed(packet)
        await self.settled()

    async def feed(self, packet):
        parser = XTermParser()
        for event in [*parser.feed(respelled(packet.encode()).decode()), *parser.feed("")]:
            self.app.post_message(event)
        await self._handled()

    async def _handled(self):
        while self.running and (self.app.message_queue_size or not self.app.input.idle.is_set()):
            await asyncio.sleep(0)
        if self.app._exception:
            raise self.app._exception

    async def settled(self):
        """Until all is painted. A footer is rebuilt after the paint, and its keys after that."""
        deadline = time.monotonic() + PATIENCE
        await self._handled()
        while self.running and (unpainted := self._unpainted()):
            assert time.monotonic() < deadline, f"Never painted: {unpainted}"
            await asyncio.sleep(0.001)
            await self._handled()

    def _unpainted(self):
        screen = self.app.screen
        keys = [each.key_display for each in screen.query("FooterKey") if each.size.width]
        waiting = {
            "footer": keys != [key for key, _ in getattr(screen, "offered", [])],
            "layout": screen._layout_required,
            "widgets": screen._dirty_widgets,
            "callbacks": screen._callbacks,
        } | {
            each: each.message_queue_size or each._layout_required or each._repaint_required
            for each in screen.walk_children(with_self=True)
            if each.size
        }
        return [what for what, waits in waiting.items() if waits]

    @property
    def running(self):
        return self.app.is_running and self.app.return_code is None

    async def until(self, text, there=True):
        for _ in range(2000):
            await self.settled()
            if (text in self.screen) == there:
                return self.screen
            await asyncio.sleep(0.01)
        raise AssertionError(f"{text!r} never {'came' if there else 'went'}:\n{self.screen}")

    @property
    def strips(self):
        with self.app._context():
            return self.app.screen._compositor.render_strips()

    @property
    def screen(self):
        return "\n".join(strip.text.rstrip() for strip in self.strips) if self.running else ""

    def place(self, text):
        """Where some text begins, the first time that it comes."""
        lines = self.screen.splitlines()
        return next((line.index(text), y) for y, line in enumerate(lines) if text in line)

    def row(self, name):
        """The first line of the table that holds a name."""
        return next(line for line in self.screen.splitlines()[2:] if name in line)

    @property
    def cursor(self):
        def is_lit(segment):
            return segment.style and (segment.style.reverse or segment.style.underline)

        lit = ("".join(each.text for each in filter(is_lit, line)) for line in self.strips)
        return next(filter(None, map(str.strip, lit)))

    @property
    def state(self):
        return self.app.runner.state

    @property
    def refusal(self):
        return " ".join(self.state.notice.lines) if self.state.notice.look == "bad" else ""

    @property
    def prose(self):
        """The screen with its line breaks taken out, for finding a wrapped sentence."""
        return " ".join(self.screen.split())


@asynccontextmanager
async def sitting(folder, size=(80, 24), app=GMScreenApp):
    running = app(folder)
    async with running.run_test(size=size) as pilot:
        seat = Seat(running, pilot)
        await seat.settled()
        try:
            yield seat
        finally:
            # As a real quit does. Else what git or the watcher says late meets closed screens.
            running.workers.cancel_all()
