"""The GM's Markdown under world/, each file read only when it is asked for."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from gmscreen.model.campaign import is_page
from gmscreen.play.overlay import Files
from gmscreen.store.document import read_text
from gmscreen.store.layout import WORLD
from gmscreen.words import natural


class World(Files[str]):
    """Maps each page's path within world/ to its text, exactly as stored."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def __getitem__(self, within: str) -> str:
        text = read_text(self.root, f"{WORLD}/{within}") if is_page(within) else None
        if text is None:
            raise KeyError(within)
        return text

    def __iter__(self) -> Iterator[str]:
        top = self.root / WORLD
        for folder, inner, names in os.walk(top):
            inner[:] = sorted((name for name in inner if name[0] != "."), key=natural)
            paths = ((Path(folder) / name).relative_to(top).as_posix() for name in names)
            yield from sorted(filter(is_page, paths), key=natural)

    def __len__(self) -> int:
        return sum(1 for _ in self)


def prune(root: Path, path: str) -> None:
    """Removes the folders that a page has left empty."""
    with suppress(OSError):
        for folder in Path(path).parents[:-1]:
            (root / folder).rmdir()
