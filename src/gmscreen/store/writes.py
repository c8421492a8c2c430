"""One file's part in a save. Each stage can be done again, since a kill may come at any point."""

import os
from pathlib import Path

from gmscreen.errors import Refusal
from gmscreen.store import disk, journal
from gmscreen.store.document import MAX_BYTES, read_text
from gmscreen.store.steps import Change


class Write:
    """A file is replaced whole. Only a journal, which may be long, grows and shrinks in place."""

    def __init__(self, root: Path, aside: Path, change: Change, journal_size: int) -> None:
        self.root, self.aside, self.change, self.journal_size = root, aside, change, journal_size
        self.target = root / change.path
        # Those in which a name has changed, and which must be synced.
        self.folders: set[Path] = set()
        self._seen: str | int | None = None
        self._to_do = ""
        self._kept, self._added = 0, b""

    def prepare(self) -> None:
        """Works out what the file should hold, and writes that aside. The file is not touched."""
        self._to_do = ""
        disk.refuse_links(self.root, self.change.path)
        self._seen = seen = self._look()
        status = disk.status_of(self.target)
        content: bytes | None
        if isinstance(seen, int):
            self._kept, self._added = journal.edit(self.target, self.journal_size, self.change)
            if (self._kept, self._added) == (seen, b""):
                return
            self._refuse_read_only()
            # A second name for the file may be a backup, or lie outside the campaign.
            if self._kept and status and status.st_nlink == 1:
                self._to_do = "extend" if self._added else "shorten"
                return
            content = journal.part(self.target, 0, self._kept) + self._added or None
        else:
            if (text := self.change.applied_to(seen)) == seen:
                self.folders.update(filter(Path.is_dir, [self.target.parent]))
                return
            self._refuse_read_only()
            content = None if text is None else text.encode()
            if len(content or b"") > MAX_BYTES:
                raise Refusal(f"{self.change.path} would pass the limit of 1 MiB. Shorten it.")
        if content is not None:
            disk.write(self.aside, content, self.target, self.change.mode, self.change.acl)
        self._to_do = "remove" if content is None else "replace"

    def extend(self) -> None:
        if self._to_do == "extend":
            disk.append(self.target, self._added)

    def take_back(self) -> None:
        if self._to_do == "extend" and self._look() != self._kept:
            disk.truncate(self.target, self._kept)

    def put_in_place(self) -> None:
        if self._to_do in ("", "extend"):
            return
        if self._look() != self._seen:
            # An editor has saved the file while the disk was busy with the record.
            self.prepare()
            self.extend()
        if self._to_do == "shorten":
            disk.truncate(self.target, self._kept)
        elif self._to_do == "remove":
            self.target.unlink()
            self.folders.add(self.target.parent)
        elif self._to_do == "replace":
            self.aside.replace(self.target)
            self.folders.add(self.target.parent)

    def _look(self) -> str | int | None:
        look = journal.size_of if self.change.journal else read_text
        return look(self.root, self.change.path)

    def _refuse_read_only(self) -> None:
        folder = self.target.parent
        if not disk.status_of(folder):
            folder.mkdir(parents=True)
            self.folders.update(self.root / each for each in Path(self.change.path).parents[1:])
        name = self.change.path
        for place, called in ((folder, f"The folder of {name}"), (self.target, name)):
            if not os.access(place, os.W_OK) and place.exists():
                raise Refusal(f"{called} is read-only, so nothing has changed. Make it writable.")
