"""What the GM's app and the players' share: ordered input, threads, and a safe end."""

import asyncio
import gc
import os
import select
import signal
from collections.abc import Callable, Sequence
from contextlib import suppress
from io import StringIO
from operator import attrgetter
from pathlib import Path
from threading import Thread
from typing import ClassVar

from rich.console import Console
from textual import events
from textual.app import App
from textual.filter import LineFilter
from textual.reactive import Initialize, Reactive
from textual.theme import BUILTIN_THEMES

from gmscreen.store.watcher import Watcher
from gmscreen.tui.base_screen import BaseScreen, TooSmall
from gmscreen.tui.driver import Driver
from gmscreen.tui.input_queue import QUEUED, InputQueue, handled
from gmscreen.tui.widgets.line_view import ConsoleSigns

# Under the kitty protocol these come as keys of their own.
_MODIFIERS = ("shift", "control", "alt", "super", "hyper", "meta", "lock")
_WORD_KEYS = {"alt+b": "ctrl+left", "alt+f": "ctrl+right", "alt+backspace": "ctrl+w"}


class BaseApp(App[None], inherit_bindings=False):
    CSS_PATH = Path(__file__).with_name("app.tcss")
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    SMALLEST: ClassVar[tuple[int, int]] = 60, 16

    # Set later, it would have all the styles worked out a second time.
    theme = Reactive[str](Initialize(attrgetter("_first_theme")))

    def __init__(self, theme: str) -> None:
        self._first_theme = theme
        # An empty NO_COLOR means unset (no-color.org), but not to Textual.
        if os.environ.get("NO_COLOR") == "":
            del os.environ["NO_COLOR"]
        # Textual settles on its NO_COLOR filter here, and the other one paints text black.
        super().__init__(Driver, ansi_color=BUILTIN_THEMES[theme].ansi)
        self.animation_level = "none"
        self.input = InputQueue()
        self._watchers: list[Watcher] = []
        self._signs = [ConsoleSigns()] if os.environ.get("TERM") == "linux" else []

    def go(self, *, mouse: bool) -> None:
        """A crash is raised once the terminal is restored, in place of Textual's traceback."""
        Thread(target=_end_with_the_terminal, daemon=True).start()
        self.error_console = Console(file=(traceback := StringIO()), width=100)
        # All that is loaded stays, so the collector needn't hold up a frame to sweep it.
        gc.freeze()
        self.run(mouse=mouse)
        if self.return_code:
            crash = RuntimeError("the screens stopped")
            crash.add_note(traceback.getvalue())
            raise crash

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._signs]

    def delay_update(self, delay: float = 0.05) -> None:
        """Textual would hold back a new screen for a moment. `_play` knows when it is whole."""

    def refresh_css(self, animate: bool = True) -> None:
        """Textual would parse every style again for each new mode, but the theme never changes."""

    def on_load(self) -> None:
        # From Python 3.12 Textual starts tasks eagerly, though not under test. A first screen's
        # fields are then mounted before there is a screen. One order serves every Python.
        asyncio.get_running_loop().set_task_factory(None)

    def on_ready(self) -> None:
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.exit)
        self.call_after_refresh(lambda: self.run_worker(self._play()))

    def on_resize(self) -> None:
        self.input.put(lambda: None)

    def on_unmount(self) -> None:
        for watcher in self._watchers:
            watcher.stop()

    # Input

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, QUEUED) and not event.is_forwarded:
            self.receive(event)
        else:
            await super().on_event(event)

    def receive(self, event: events.Event) -> None:
        if not (isinstance(event, events.Key) and event.key.endswith(_MODIFIERS)):
            self.input.put(event)

    async def _play(self) -> None:
        size = self.size
        while True:
            await self.input.wait()
            screen = self.screen
            # A burst is painted once. A new screen ends it early, since keys may need its layout.
            with self.batch_update():
                while self.screen is screen and (item := self.input.take()):
                    if isinstance(item, events.Event):
                        await self._deliver(item)
                    else:
                        item()
                    if self.return_code is not None:
                        return
                    await self.settle()
                if isinstance(self.screen, BaseScreen):
                    self.screen.redraw()
            self.screen.check_idle()
            self.after_redraw()
            if self.screen is not screen or self.size != size:
                # Textual drops what it lays out during a batch.
                size = self.size
                await handled(self)
                self.screen.refresh()
                await self.screen.wait_for_refresh()

    async def _deliver(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and event.key.startswith("alt+"):
            self._take_apart(event.key)
        # Nothing is done blind, behind the notice that the terminal is too small.
        elif self._fits or isinstance(self.screen, TooSmall):
            self.before_input(event)
            await super().on_event(event)
            await handled(self)

    def _take_apart(self, chord: str) -> None:
        """Where text is typed a chord runs nothing. Elsewhere it was Escape and a quick key."""
        if self.focused and self.focused.check_consume_key("a", "a"):
            keys = [_WORD_KEYS[chord]] if chord in _WORD_KEYS else []
        else:
            key = chord.removeprefix("alt+")
            keys = ["escape", key.removeprefix("shift+").upper() if "shift+" in key else key]
        self.input.events.extendleft(events.Key(key, None) for key in reversed(keys))

    def before_input(self, event: events.Event) -> None:
        return

    def after_redraw(self) -> None:
        return

    async def settle(self) -> None:
        """After each key or callback, brings the screens into line with what it changed."""
        if isinstance(self.screen, TooSmall) == self._fits:
            await (self.pop_screen() if self._fits else self.push_screen(TooSmall(self.SMALLEST)))

    @property
    def _fits(self) -> bool:
        return self.size.width >= self.SMALLEST[0] and self.size.height >= self.SMALLEST[1]

    # Threads

    def soon(self, callback: Callable[[], None]) -> None:
        """Runs something between two keys. Any thread may ask, even after the app has ended."""
        with suppress(RuntimeError):
            self.call_later(self.input.put, callback)

    def in_background(self, work: Callable[[], Callable[[], None]]) -> None:
        """Runs `work` in a thread, and what it returns between two keys.

        Not a worker, since quitting would wait for that, and git may hang in a hook.
        """

        def run() -> None:
            try:
                self.soon(work())
            except Exception as error:
                self.soon(_raising(error))

        Thread(target=run, daemon=True).start()

    def follow(self, root: Path, changed: Callable[[], None]) -> None:
        self._watchers.append(Watcher(root, lambda: self.soon(changed)))


def _raising(error: Exception) -> Callable[[], None]:
    def throw() -> None:
        raise error

    return throw


def _end_with_the_terminal() -> None:
    """Where SIGHUP is ignored or never sent, Textual would spin on the dead terminal."""
    hangup = select.poll()
    hangup.register(0, select.POLLHUP)
    hangup.poll()
    os._exit(128 + signal.SIGHUP)
