"""The real app, fed the bytes that a terminal would send."""

import asyncio
import re
from contextlib import asynccontextmanager

from gmscreen.tui.app import gm_screen
from gmscreen.tui.keyboard import Keyboard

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


class Seat:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    async def burst(self, script):
        """All the keys in one packet."""
        await self.send("".join(keys_of(script)))
        return self.screen

    async def type(self, script):
        """A key at a time, with the screen drawn after each."""
        for key in keys_of(script):
            await self.send(key)
        return self.screen

    async def command(self, *lines):
        """Runs each on the `:` line. None may be refused."""
        for line in lines:
            await self.burst(f":{line}⏎")
            assert not self.refusal, f"{line}: {self.refusal}"
        return self.screen

    async def send(self, packet):
        parser = Keyboard()
        for event in [*parser.feed(packet), *parser.feed("")]:
            self.app.post_message(event)
        await self.settled()

    async def settled(self):
        done = asyncio.Event()
        if self.app.call_later(done.set):
            while not done.is_set() and self.app.is_running and not self.app.crash:
                await asyncio.sleep(0)
        await asyncio.sleep(0)
        if self.app.crash:
            raise self.app.crash

    async def until(self, text, there=True):
        for _ in range(2000):
            await self.settled()
            if (text in self.screen) == there:
                return self.screen
            await asyncio.sleep(0.01)
        raise AssertionError(f"{text!r} never {'came' if there else 'went'}:\n{self.screen}")

    @property
    def screen(self):
        canvas = self.app.canvas
        return "\n".join(canvas.render_line(y).text.rstrip() for y in range(canvas.size.height))

    def row(self, name):
        """The first line of the table that holds a name."""
        return next(line for line in self.screen.splitlines()[2:] if name in line)

    def styled(self, role):
        return [text.strip() for line in self.app.canvas.lines for text, its in line if its == role]

    @property
    def cursor(self):
        return self.styled("cursor")[0]

    @property
    def refusal(self):
        return " ".join(text for text, role in self.app.view.notice if role == "bad")

    @property
    def prose(self):
        """The screen with its line breaks taken out, for finding a wrapped sentence."""
        return " ".join(self.screen.split())


@asynccontextmanager
async def sitting(folder, size=(80, 24), app=gm_screen):
    running = app(folder)
    async with running.run_test(size=size) as pilot:
        seat = Seat(running, pilot)
        await seat.settled()
        yield seat
