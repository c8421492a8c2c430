"""What the terminal and the thing shown on it ask of each other."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from gmscreen.tui.lines import Line


class View(Protocol):
    def ready(self) -> None:
        """The first frame is up, so slower work may start."""

    def press(self, key: str) -> None: ...

    def paste(self, text: str) -> None: ...

    def draw(self, width: int, height: int) -> list[Line]:
        """Nothing that a key does may depend on this, for a burst of keys is drawn only once."""


class Host(Protocol):
    def soon(self, act: Callable[[], None]) -> None:
        """Runs something between two keys, and draws. Any thread may ask."""

    def in_background(self, work: Callable[[], Callable[[], None]]) -> None:
        """Runs `work` in a thread, and what it returns between two keys."""

    def follow(self, root: Path, changed: Callable[[], None]) -> None: ...

    def turn_to(self, view: View) -> None: ...

    def open_editor(self, file: Path) -> None: ...

    def leave(self) -> None: ...
