"""Files' text, folded so that thousands can be sifted for a word between two keys.

Folded text is UTF-8 in lower case without accents, in which a space stands before every word.
It has the lines of the original. Nothing is stored on disk.
"""

import os
import re
import stat
import time
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path

from gmscreen.errors import Refusal

_ASCII = bytes(range(128))
# What `#` and `*` become, since headings and lead-ins begin with them.
_MARK = b"\x01"
_FOLDING = bytes(
    byte
    if byte > 127 or byte == 10
    else ord(chr(byte).lower())
    if chr(byte).isalnum()
    else _MARK[0]
    if byte in b"#*"
    else 32
    for byte in range(256)
)
# Headings, lead-ins, aliases with their list, and the name in a TOML file.
_NAMING = re.compile(
    rb"\n (?:[\x01\d][^\n]{0,80}|(?:alias|title|name)[^\n]*(?:\n  [^\n]+){0,9})",
)
# Past this many different signs, one pass for all is quicker than a pass for each.
_FEW_SIGNS = 40
# A file's times tell every change only once they are older than the clock's grain.
_SETTLED_NS = 2 * 10**9


@lru_cache(maxsize=16384)
def _folded_sign(sign: str) -> str:
    bare = re.sub("[\u0300-\u036f\u00ad’ʼ]", "", unicodedata.normalize("NFKD", sign).casefold())
    return "".join(each if unicodedata.category(each)[0] in "LMN" else " " for each in bare)


def _fold(data: bytes) -> bytes:
    """Raises UnicodeDecodeError. Only the signs beyond ASCII need more than a table."""
    if not data.isascii():
        text, signs = data.decode(), set(data.translate(None, _ASCII).decode())
        if len(signs) > _FEW_SIGNS:
            text = text.translate({ord(sign): _folded_sign(sign) for sign in signs})
        else:
            for sign in signs:
                text = text.replace(sign, _folded_sign(sign))
        data = text.encode()
    data = data.replace(b"'", b"").translate(_FOLDING)
    return b"\n " + data.replace(b"\n", b"\n ").replace(_MARK, _MARK + b" ")


def words_of(text: str) -> bytes:
    """Folded, on one line, with just one space before and after each word."""
    words = _fold(text.encode(errors="replace")).replace(_MARK, b"").split()
    return b" " + b" ".join(words) + b" "


class FoldedText:
    """The first line is the file's name, so the second is the file's first."""

    def __init__(self, name: str, data: bytes, stamp: object = None) -> None:
        self.stamp = stamp
        self.text = _fold(name.encode(errors="replace") + b"\n" + data)
        self.title, self._names = self.text[1 : self.text.index(b"\n", 1)] + b" ", b""

    def names(self) -> bytes:
        """The lines that may name something."""
        self._names = self._names or self.title + b" ".join(_NAMING.findall(self.text)) + b" "
        return self._names


class FoldedFolder:
    """A file is read again only when it has changed. `problems` are of those that can't be read."""

    def __init__(self, folder: Path, most_bytes: int) -> None:
        self.folder, self.most_bytes = folder, most_bytes
        self.texts: dict[str, FoldedText] = {}
        self.problems: list[str] = []

    def refresh(self, paths: Iterable[tuple[str, str]], read: Callable[[str], str]) -> None:
        """`paths` are keys with their paths in the folder.

        Whatever is no plain file of text is left to `read`, which has the rules for such things.
        """
        known, texts, problems = self.texts, {}, []
        top, settled = f"{self.folder}/", time.time_ns() - _SETTLED_NS
        for key, within in paths:
            name = within.rpartition("/")[2].rpartition(".")[0]
            try:
                found = self._plain(top + within, name, known.get(key), settled)
                texts[key] = found or FoldedText(name, read(key).encode())
            except Refusal as refusal:
                problems.append(str(refusal))
        # All at once, since a thread may be reading ahead.
        self.texts, self.problems = texts, problems

    def _plain(
        self, path: str, name: str, known: FoldedText | None, settled: int
    ) -> FoldedText | None:
        try:
            status = os.lstat(path)
            stamp = status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
            if known and known.stamp == stamp:
                return known
            if not stat.S_ISREG(status.st_mode) or status.st_size > self.most_bytes:
                return None
            file = os.open(path, os.O_RDONLY | os.O_NOFOLLOW)
            try:
                data = os.read(file, status.st_size)
            finally:
                os.close(file)
            if b"\0" in data:
                return None
            return FoldedText(name, data, stamp if status.st_ctime_ns < settled else None)
        except (OSError, UnicodeDecodeError):
            return None
