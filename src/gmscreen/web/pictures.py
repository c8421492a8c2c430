"""The image files that revealed pages show. No other file of the campaign has an address."""

import hmac
import os
from collections import defaultdict
from functools import cached_property
from pathlib import Path

from gmscreen.reports.revealed import Picture
from gmscreen.store.layout import WORLD

FOLDER = "images/"
MEDIA_TYPES = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".avif": "image/avif",
    ".svg": "image/svg+xml",
}

# So that a guess at a file's name can't be checked against its address.
_KEY = os.urandom(32)


class Gallery:
    """Gives out addresses while one view is built, and then knows just those."""

    def __init__(self, root: Path) -> None:
        self._root = root.resolve()
        self._files: dict[str, Path] = {}

    def address(self, picture: Picture) -> str:
        """It changes with the file, so that an open page fetches the new one."""
        try:
            if not (file := self._find(picture)):
                return ""
            version = os.fsencode(f"{file}\0{file.stat().st_mtime_ns}")
        except (OSError, ValueError):
            return ""
        name = hmac.digest(_KEY, version, "sha256").hex()[:24]
        self._files[name] = file
        return FOLDER + name

    def file(self, name: str) -> Path | None:
        """Checked again, since a link may have taken its place."""
        return self._image_at(self._files[name]) if name in self._files else None

    def _find(self, picture: Picture) -> Path | None:
        written, world = picture.written.replace("\\", "/"), self._root / WORLD
        if Path(written).suffix.casefold() not in MEDIA_TYPES:
            return None
        beside = [] if written.startswith("/") else [(world / picture.page).parent]
        for folder in (*beside, world, self._root):
            if file := self._image_at(folder / written.lstrip("/")):
                return file
        if not picture.by_name:
            return None
        ending = f"/{written.casefold()}"
        named = self._by_name.get(ending.rpartition("/")[2], [])
        found = [path for path in named if str(path).casefold().endswith(ending)]
        # Of two with one name, either might be the GM's own map.
        return self._image_at(found[0]) if len(found) == 1 else None

    def _image_at(self, path: Path) -> Path | None:
        real = Path(os.path.realpath(path))
        if not real.is_relative_to(self._root) or real.suffix.casefold() not in MEDIA_TYPES:
            return None
        hidden = any(part.startswith(".") for part in real.relative_to(self._root).parts)
        return real if real.is_file() and os.access(real, os.R_OK) and not hidden else None

    @cached_property
    def _by_name(self) -> dict[str, list[Path]]:
        found = defaultdict(list)
        for folder, inner, names in os.walk(self._root):
            inner[:] = [name for name in inner if not name.startswith(".")]
            for name in names:
                if name.casefold().endswith(tuple(MEDIA_TYPES)):
                    found[name.casefold()].append(Path(folder, name))
        return found
