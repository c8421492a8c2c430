"""The GM's Markdown under world/, each file read only when it is asked for."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from gmscreen.model.campaign import MAX_PAGE_BYTES, is_page
from gmscreen.play.page_files import OpenPage, PageFiles, Vocabulary
from gmscreen.store.cache import Cache
from gmscreen.store.document import Problem, Unreadable, read_text
from gmscreen.store.layout import WORLD
from gmscreen.words import natural

if TYPE_CHECKING:
    from gmscreen.model.pages import Outline
    from gmscreen.store.world_outlines import Outlines
    from gmscreen.store.world_reading import RememberingReader

_KEPT_OPEN = 32
_OUTSIDE = "This is a symbolic link to outside the campaign, and is never read. Use a copy."


class WorldFolder(PageFiles):
    """Maps each page's path within world/ to its text, exactly as stored."""

    def __init__(self, root: Path, cache: Cache | None = None) -> None:
        self.root, self._cache = root, cache or Cache(root)
        # The folders in world/ that were passed over when it was last listed.
        self.unlisted: list[Problem] = []
        self._paths: list[str] | None = None
        self._all: Mapping[str, Outline] | None = None
        self._open: dict[str, RememberingReader] = {}

    def look_again(self) -> None:
        self._paths = self._all = None

    def __getitem__(self, within: str) -> str:
        if not is_page(within):
            raise KeyError(within)
        path = f"{WORLD}/{within}"
        if not self._inside(path):
            raise Unreadable(path, 1, _OUTSIDE)
        if (text := read_text(self.root, path, MAX_PAGE_BYTES)) is None:
            raise KeyError(within)
        if "\0" in text:
            line = text.count("\n", 0, text.index("\0")) + 1
            raise Unreadable(path, line, "This is not text. Save it as Markdown in UTF-8.")
        return text

    @cached_property
    def _real_root(self) -> str:
        return os.path.realpath(self.root).rstrip("/") + "/"

    def _inside(self, path: str) -> bool:
        return os.path.realpath(f"{self.root}/{path}").startswith(self._real_root)

    def __iter__(self) -> Iterator[str]:
        if self._paths is None:
            self.unlisted = [] if self._inside(WORLD) else [Problem(WORLD, 1, _OUTSIDE)]
            self._paths = [] if self.unlisted else self._listed()
        return iter(self._paths)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def _listed(self) -> list[str]:
        found, folders = [], [""]
        while folders:
            folder, names, inner = folders.pop(), [], []
            try:
                with os.scandir(f"{self.root}/{WORLD}/{folder}") as entries:
                    for entry in entries:
                        if entry.name[0] == ".":
                            continue
                        if entry.is_dir(follow_symlinks=False):
                            inner.append(f"{folder}{entry.name}/")
                        elif is_page(folder + entry.name):
                            names.append(entry.name)
                        elif entry.is_symlink() and Path(entry).is_dir():
                            cause = "A symbolic link to a folder is not followed. Use a copy."
                            self._pass_over(folder + entry.name, cause)
            except FileNotFoundError:
                pass
            except OSError as error:
                self._pass_over(folder, f"Can't read this folder: {error.strerror}. Check it.")
            found += [folder + name for name in sorted(names, key=lambda n: (natural(n[:-3]), n))]
            folders += sorted(inner, key=natural, reverse=True)
        return found

    def _pass_over(self, within: str, cause: str) -> None:
        self.unlisted.append(Problem(f"{WORLD}/{within}".rstrip("/"), 1, cause))

    @cached_property
    def _outlines(self) -> "Outlines":
        """Imported late, so that a campaign pays for the readers only when a page is opened."""
        from gmscreen.store.world_outlines import Outlines

        return Outlines(self.root, self, self._cache)

    def outlines(self) -> Mapping[str, "Outline"]:
        if self._all is None:
            self._all = self._outlines.of_all()
        return self._all

    def outline(self, within: str, text: str) -> "Outline":
        return self._outlines.of_text(within, text)

    def opened(self, within: str, text: str, vocabulary: Vocabulary) -> OpenPage:
        from gmscreen.store.world_reading import RememberingReader

        reader = self._open.pop(within, None)
        if reader is None or reader.made_from != (text, vocabulary):
            reader = RememberingReader(
                within, text, self.outline(within, text), vocabulary, self._cache
            )
        self._open = dict([*self._open.items(), (within, reader)][-_KEPT_OPEN:])
        return reader


def prune(root: Path, path: str) -> None:
    """Removes the folders that a page has left empty."""
    with suppress(OSError):
        for folder in Path(path).parents[:-1]:
            (root / folder).rmdir()
