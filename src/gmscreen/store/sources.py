"""The files that the GM names for `import`, as text. What can't be text is refused quickly."""

import os
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from gmscreen.errors import Refusal
from gmscreen.words import natural

MAX_BYTES = 32 * 1024 * 1024
# For all but JSON, in which Foundry spends many kilobytes on each monster.
MAX_PROSE_BYTES = 4 * 1024 * 1024
MAX_FILES = 10_000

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


def files_in(folder: Path) -> Iterator[Path]:
    """At any depth, but for what is hidden, such as .git and .obsidian. No link to a folder is
    followed. A folder that can't be listed comes as if it were a file, and so is reported.
    """
    unlisted: list[OSError] = []
    for place, inner, names in os.walk(folder, onerror=unlisted.append):
        inner[:] = sorted((name for name in inner if name[0] != "."), key=natural)
        yield from (Path(place, name) for name in sorted(names, key=natural) if name[0] != ".")
    yield from (Path(error.filename) for error in unlisted)


def text_of(file: Path, *, named: bool) -> str:
    """A file that is `named`, and not just met in a folder, may be a pipe, as `<(...)` gives."""
    try:
        mode = (os.stat if named else os.lstat)(file).st_mode
        if stat.S_ISLNK(mode):
            raise NotText("This is a symbolic link. To import what it leads to, name it.")
        if not (stat.S_ISREG(mode) or stat.S_ISDIR(mode) or (named and stat.S_ISFIFO(mode))):
            raise NotText("This is not an ordinary file. Name one that is.")
        # Opening a pipe that nobody writes to would wait for ever.
        with open(
            file, "rb", opener=lambda name, how: os.open(name, how | os.O_NONBLOCK)
        ) as stream:
            os.set_blocking(stream.fileno(), True)
            return text_from(stream)
    except OSError as error:
        raise NotText(f"Can't read it: {error.strerror}. Check it.") from None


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
