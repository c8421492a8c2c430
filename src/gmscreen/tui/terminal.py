"""The Textual app: it feeds keys to a view, paints what the view draws, and runs its threads."""

import asyncio
import os
import select
import shlex
import signal
import subprocess
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Thread

from textual import events
from textual.app import App, ComposeResult
from textual.theme import BUILTIN_THEMES

from gmscreen.errors import Refusal
from gmscreen.tui import keyboard
from gmscreen.tui.canvas import Canvas
from gmscreen.tui.lines import Line, padded, wrap
from gmscreen.tui.view import View
from gmscreen.tui.watcher import Watcher


class Terminal(App[None]):
    CSS_PATH = "screens.tcss"
    ENABLE_COMMAND_PALETTE = False

    def __init__(
        self,
        opening: Callable[["Terminal"], View],
        theme: str,
        smallest: tuple[int, int] = (60, 16),
    ) -> None:
        # Textual settles on its NO_COLOR filter here, and the other one paints text black.
        super().__init__(ansi_color=BUILTIN_THEMES[theme].ansi)
        self.theme, self.smallest = theme, smallest
        self.canvas = Canvas()
        self.crash: Exception | None = None
        self._stale = True
        self._watcher: Watcher | None = None
        self.view = opening(self)

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_mount(self) -> None:
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.exit)
        self.canvas.show(self.drawn())

    def on_ready(self) -> None:
        self.view.ready()

    def on_unmount(self) -> None:
        if self._watcher:
            self._watcher.stop()

    async def on_event(self, event: events.Event) -> None:
        """Keys skip Textual's queues between widgets, in which one could overtake another."""
        if isinstance(event, events.Key):
            self._press(event.character if event.is_printable and event.character else event.key)
        elif isinstance(event, events.Paste):
            self.view.paste(event.text)
        else:
            await super().on_event(event)
        self._stale |= isinstance(event, events.Key | events.Paste | events.Resize)

    def _press(self, key: str) -> None:
        """A printable key comes as its character, and any other by Textual's name for it."""
        # Nothing is done blind, behind the notice that the terminal is too small.
        if not self._fits and key in ("q", "ctrl+c"):
            self.exit()
        elif self._fits and not self._exit:
            self.view.press(key)

    def on_idle(self) -> None:
        """A burst of keys is drawn once, after its last."""
        if self._stale:
            self._stale = False
            self.canvas.show(self.drawn())

    @property
    def _fits(self) -> bool:
        return self.size.width >= self.smallest[0] and self.size.height >= self.smallest[1]

    def drawn(self) -> list[Line]:
        width, height = self.size
        if self._fits:
            return padded(self.view.draw(width, height), height)
        needed = f"needs {self.smallest[0]}x{self.smallest[1]}, and is best at 80x24 or more"
        said = f"This terminal is too small: {width}x{height}. gmscreen {needed}."
        return padded(wrap(said, max(width, 4), "warn", margin=0), height)

    def _handle_exception(self, error: Exception) -> None:
        """In place of Textual's traceback. `go` raises it again, once the terminal is restored."""
        self.crash = self.crash or error
        self.panic()

    def go(self) -> None:
        Thread(target=_end_with_the_terminal, daemon=True).start()
        keyboard.plug_in()
        self.run(mouse=False)
        if self.crash:
            raise self.crash

    # What a view may ask for

    def soon(self, act: Callable[[], None]) -> None:
        def act_and_draw() -> None:
            act()
            self._stale = True

        # A thread may finish after the app has.
        with suppress(RuntimeError):
            self.call_later(act_and_draw)

    def in_background(self, work: Callable[[], Callable[[], None]]) -> None:
        def run() -> None:
            try:
                self.soon(work())
            except Exception as error:
                self.call_later(self._handle_exception, error)

        Thread(target=run, daemon=True).start()

    def follow(self, root: Path, changed: Callable[[], None]) -> None:
        self._watcher = Watcher(root, lambda: self.soon(changed))

    def turn_to(self, view: View) -> None:
        self.view = view
        view.ready()

    def leave(self) -> None:
        self.exit()

    def open_editor(self, file: Path) -> None:
        editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or "vi"
        with self.suspend():
            status = subprocess.call(f"{editor} {shlex.quote(str(file))}", shell=True)
        if status:
            raise Refusal(f"The editor `{editor}` failed. Set $EDITOR to one that you have.")


def _end_with_the_terminal() -> None:
    """Where SIGHUP is ignored or never sent, Textual would spin on the dead terminal."""
    hangup = select.poll()
    hangup.register(0, select.POLLHUP)
    hangup.poll()
    os._exit(128 + signal.SIGHUP)
