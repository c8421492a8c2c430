"""Whether there is uncommitted play. git is asked in a thread, so no key waits for it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from gmscreen.tui.view import Host


class GitLight:
    def __init__(self, host: Host, root: Path) -> None:
        self.host, self.root = host, root
        # None outside a repository.
        self.uncommitted: bool | None = None
        self._asking = self._ask_again = False

    def check(self) -> None:
        self._ask_again = self._asking
        if not self._asking:
            self._asking = True
            self.host.in_background(self._ask)

    def _ask(self) -> Callable[[], None]:
        from gmscreen.store.git.repository import uncommitted

        return partial(self._hear, uncommitted(self.root))

    def _hear(self, uncommitted: bool | None) -> None:
        self.uncommitted, self._asking = uncommitted, False
        if self._ask_again:
            self.check()
