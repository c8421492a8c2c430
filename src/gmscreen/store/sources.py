"""The files that the GM names for `import`, as text. What can't be text is refused quickly."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from msgspec import Struct

from gmscreen.errors import Refusal
from gmscreen.words import clip, natural

MAX_BYTES = 32 * 1024 * 1024
# For all but JSON, in which Foundry spends many kilobytes on each monster.
MAX_PROSE_BYTES = 4 * 1024 * 1024
MAX_FILES = 10_000
STDIN = "-"

_TOO_BIG = "The limit for a file is 4 MiB, or 32 MiB of JSON. Split it."
_SIGNATURES = {
    b"%PDF-": "This is a PDF. Get its text with `pdftotext FILE.pdf`, and import that, "
    "or copy the text and paste it into `gmscreen import -`.",
    b"PK\x03\x04": "This is a zip, Word or Excel file. Unpack it, or save it as text or CSV.",
    b"\xff\xfe": "This is UTF-16 text. Save it as UTF-8.",
    b"\xfe\xff": "This is UTF-16 text. Save it as UTF-8.",
}


class NotText(Refusal):
    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.line = line


class TooMany(Refusal):
    pass


class Named(Struct, frozen=True):
    """A file as it is shown, its place, and its path within the folder that was named.

    Standard input has no `path`.
    """

    shown: str
    path: Path | None
    within: str
    in_folder: bool = False

    def size(self) -> int:
        status = self._status()
        return status.st_size if status else 0

    def is_stream(self) -> bool:
        """A pipe may be named, as `<(...)` does, but is not opened when met in a folder."""
        status = None if self.in_folder else self._status()
        return self.path is None or bool(status and stat.S_ISFIFO(status.st_mode))

    def _status(self) -> os.stat_result | None:
        try:
            return self.path.stat(follow_symlinks=not self.in_folder) if self.path else None
        except OSError:
            return None

    def text(self) -> str:
        try:
            if self.path is None:
                return text_from(sys.stdin.buffer) if sys.stdin else ""
            mode = status.st_mode if (status := self._status()) else stat.S_IFREG
            if stat.S_ISLNK(mode):
                raise NotText("This is a symbolic link. To import what it leads to, name it.")
            if not (stat.S_ISREG(mode) or stat.S_ISDIR(mode) or self.is_stream()):
                raise NotText("This is not an ordinary file. Name one that is.")
            with self.path.open("rb") as stream:
                return text_from(stream)
        except OSError as error:
            raise NotText(f"Can't read it: {error.strerror}. Check it.") from None


def named_by(words: Iterable[str], campaign: Path, most: int = MAX_FILES) -> list[Named]:
    """Each file once. A path is from the working folder, or failing that from the campaign's."""
    found: dict[str, Named] = {}
    for typed in words:
        for each in _named(typed, campaign):
            found.setdefault(os.path.abspath(each.path) if each.path else STDIN, each)  # noqa: PTH100
            if len(found) > most:
                raise TooMany(f"The limit is {most:,} files. Name a smaller folder.")
    if not found:
        raise Refusal("There are no files in that folder. Check the path.")
    return list(found.values())


def _named(typed: str, campaign: Path) -> Iterator[Named]:
    if typed == STDIN:
        yield Named(STDIN, None, "imported")
        return
    # Not Path's own methods, which fail on a name that is too long or only begins with ~.
    given = Path(os.path.expanduser(typed))  # noqa: PTH111
    path = next(filter(os.path.exists, (given, campaign / given)), None)
    if not typed or path is None:
        raise Refusal(f"There is no file {clip(typed, 200)}. Check the path.", about=typed)
    if not path.is_dir():
        yield Named(typed, path, path.name)
        return
    for file in _files_in(path):
        # A name that is not UTF-8 could be neither printed nor saved.
        within = os.fsencode(file.relative_to(path)).decode(errors="replace")
        yield Named(str(Path(typed, within)), file, within, in_folder=True)


def _files_in(folder: Path) -> Iterator[Path]:
    """At any depth, but for what is hidden, such as .git and .obsidian. No link is followed.

    A folder that can't be listed comes as if it were a file, and so is reported.
    """
    unlisted: list[OSError] = []
    for place, inner, names in os.walk(folder, onerror=unlisted.append):
        inner[:] = sorted((name for name in inner if name[0] != "."), key=natural)
        names += [name for name in inner if Path(place, name).is_symlink()]
        yield from (Path(place, name) for name in sorted(names, key=natural) if name[0] != ".")
    yield from (Path(error.filename) for error in unlisted)


def text_from(stream: BinaryIO) -> str:
    """Exactly as saved, with its line ends and any byte-order mark."""
    content = stream.read(4096)
    for signature, refusal in _SIGNATURES.items():
        if content.startswith(signature):
            raise NotText(refusal)
    is_json = content.lstrip(b"\xef\xbb\xbf \t\r\n").startswith((b"{", b"["))
    most = MAX_BYTES if is_json else MAX_PROSE_BYTES
    content += b"" if b"\0" in content else stream.read(most)
    if b"\0" in content:
        raise NotText("This is not a text file. Export it as text, Markdown, CSV, JSON or YAML.")
    if len(content) > most:
        raise NotText(_TOO_BIG)
    try:
        return content.decode()
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise NotText("This is not UTF-8 text. Save it as UTF-8.", line) from None
