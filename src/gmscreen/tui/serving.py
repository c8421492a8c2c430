"""`gmscreen serve` beside the screens. It has a process of its own, so no key waits for a page."""

import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from msgspec import DecodeError, json

from gmscreen.store.links import Links
from gmscreen.tui.base_app import BaseApp
from gmscreen.tui.config import Preferences

_FAILED = "The server has stopped. Run `gmscreen serve` in a shell to see why."


class PlayersServer:
    """`address` is how the links begin while they are served. `failure` says why they are not."""

    def __init__(self, app: BaseApp, root: Path) -> None:
        self._app, self._root, self.links = app, root, Links(root)
        self._process: subprocess.Popen[bytes] | None = None
        self.address = self.failure = ""

    @property
    def is_ours(self) -> bool:
        return self._process is not None

    def start(self) -> None:
        """Unless the campaign is served already, from here or from a shell."""
        if self._process:
            return
        self.failure = ""
        self.address = self.links.last_address() if self.links.is_served() else ""
        if self.address:
            return
        # Read again, so that a change to it needs no restart.
        preferences = Preferences()
        if not preferences.serve:
            self.failure = preferences.problems[0]
            return
        # Without -P, Python would import whatever the working folder has.
        command = [sys.executable, "-P", "-m", "gmscreen", "-C", str(self._root), "serve"]
        command += [f"--{key}={getattr(preferences.serve, key)}" for key in ("host", "port", "url")]
        try:
            self._process = process = subprocess.Popen(
                [*command, "--json", "--attached"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        except (OSError, ValueError):
            self.failure = _FAILED
        else:
            self._app.in_background(lambda: self._attend(process))

    def stop(self) -> None:
        if process := self._process:
            self._process, self.address = None, ""
            # It has nothing to save, and its port must be free for the next one.
            process.kill()
            process.wait()

    def _attend(self, process: "subprocess.Popen[bytes]") -> Callable[[], None]:
        def listening() -> None:
            if self._process is process:
                self.address = self.links.last_address()

        def ended() -> None:
            if self._process is process:
                self._process, self.address = None, ""
                self.failure = printed.get("error", _FAILED)

        printed = {}
        with process:
            assert process.stdout
            with suppress(DecodeError):
                printed = json.decode(process.stdout.readline())
            if "url" in printed:
                self._app.soon(listening)
            process.wait()
        return ended
