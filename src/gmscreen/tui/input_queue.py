"""Keys, clicks and pastes, handed to Textual one at a time.

Left alone, Textual sends a burst of keys to whatever has the focus when it arrives, though the
first of them may open a prompt that the rest were meant for.
"""

import asyncio
from collections import deque
from collections.abc import Callable

from textual import events
from textual.app import App
from textual.message_pump import MessagePump

QUEUED = (
    events.Key,
    events.Paste,
    events.MouseDown,
    events.MouseUp,
    events.MouseScrollDown,
    events.MouseScrollUp,
)


class InputQueue:
    def __init__(self) -> None:
        self.events: deque[events.Event] = deque()
        # What threads have handed back. These run between two keys, even while keys are held.
        self._callbacks: deque[Callable[[], None]] = deque()
        self.held = False
        self.idle = asyncio.Event()
        self._filled = asyncio.Event()

    def put(self, item: events.Event | Callable[[], None]) -> None:
        if isinstance(item, events.Event):
            self.events.append(item)
        else:
            self._callbacks.append(item)
        self.idle.clear()
        self._filled.set()

    def take(self) -> events.Event | Callable[[], None] | None:
        if self._callbacks:
            return self._callbacks.popleft()
        return self.events.popleft() if self.events and not self.held else None

    async def wait(self) -> None:
        """Until there is something to take."""
        while not self._callbacks and (self.held or not self.events):
            self._filled.clear()
            self.idle.set()
            await self._filled.wait()


async def handled(app: App[None]) -> None:
    """Returns once an event, and every message that it set off, has had its effect."""
    while True:
        screen, focused = app.screen, app.focused
        # Messages bubble up from the focus, so they are waited for in that order.
        for node in (focused or screen).ancestors_with_self:
            await _drained(node)
        # The palette searches in a worker, and Enter takes its first hit.
        searching = [each for each in app.workers if each.node is screen and not each.is_finished]
        if searching:
            await asyncio.sleep(0.001)
        elif (app.screen, app.focused) == (screen, focused) and not any(
            node.message_queue_size for node in (app, *screen.walk_children(with_self=True))
        ):
            return


async def _drained(node: MessagePump) -> None:
    done = asyncio.Event()
    # Polled, since a node that closes meanwhile never calls back.
    if node.call_later(done.set):
        while node.is_running and not done.is_set():
            await asyncio.sleep(0)
