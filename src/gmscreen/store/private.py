"""Files in .gmscreen/ that only spare time or a repeated word, and that git never sees."""

import os
from contextlib import suppress
from pathlib import Path
from threading import get_ident

from gmscreen.errors import Refusal
from gmscreen.store import disk, layout


def make_folder(root: Path) -> None:
    (private := root / layout.PRIVATE).mkdir(exist_ok=True)
    if not disk.status_of(private / ".gitignore"):
        disk.write(private / ".gitignore", b"*\n")


def keep(root: Path, name: str, content: bytes, mode: int | None = None) -> None:
    """In a campaign that can't be written, play goes on without it."""
    private = root / layout.PRIVATE
    draft = private / f"{name}.{os.getpid()}.{get_ident()}"
    with suppress(OSError, Refusal):
        disk.refuse_links(root, f"{layout.PRIVATE}/{name}")
        make_folder(root)
        try:
            disk.write(draft, content, mode=mode)
            draft.replace(private / name)
        finally:
            disk.discard(draft)
