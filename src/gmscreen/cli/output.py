"""Prints results and refusals, for people or as JSON."""

import codecs
import os
import re
import sys
from functools import lru_cache
from io import TextIOWrapper

from msgspec import json

from gmscreen.commands.command import Options
from gmscreen.errors import Refusal
from gmscreen.language.dispatch import Result
from gmscreen.reports.signs import STAND_INS
from gmscreen.words import plain


def prepare() -> None:
    """Where the encoding lacks a sign it gets a stand-in, and a letter is written as an escape."""
    codecs.register_error("gmscreen.text", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="gmscreen.text")


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end].replace("±", "+/-").replace("→", "->")
    return lacking.translate(STAND_INS).encode("ascii", "backslashreplace").decode(), error.end


def show(result: Result, options: Options) -> None:
    told = [event.text for event in result.events]
    if options.json:
        recorded = [event.text for event in result.reply.recorded]
        extra = {"dry_run": True} if options.dry_run else {}
        _print_json({**result.facts, **result.reply.data, "events": told + recorded, **extra})
        return
    for line in [*told, *result.reply.lines, *["(A dry run: nothing is saved.)"] * options.dry_run]:
        print(plain(line))


def refuse(refusal: Refusal, as_json: bool) -> int:
    warn(str(refusal))
    if as_json:
        _print_json({"error": plain(str(refusal))})
    return refusal.exit_status


@lru_cache(maxsize=1)
def progress(done: float, estimate: str) -> None:
    """Keeps to one line of a terminal, and wipes it at 1. The cache spares the repeats."""
    if sys.stderr.isatty():
        # A line that wrapped could not be wiped.
        width = os.get_terminal_size(sys.stderr.fileno()).columns or 80
        line = f"{done:.0%}  {estimate}".rstrip()[: width - 1]
        print("\r\x1b[K" + line * (done < 1), end="", file=sys.stderr, flush=True)


def warn(message: str) -> None:
    print(plain(message), file=sys.stderr)


def _print_json(data: object) -> None:
    # The hook is for `News`, which a game may put in its reply as the str that it once was.
    text = json.encode(data, enc_hook=str).decode()
    # JSON leaves the first kind raw, though a terminal obeys them or a reader splits lines at
    # them. In another encoding than UTF-8, only ASCII reads the same to every reader.
    unsafe = "[\x7f-\x9f\u2028\u2029]" if sys.stdout.encoding in ("utf-8", None) else "[^ -~]"
    print(re.sub(unsafe, _json_escape, text), flush=True)


def _json_escape(found: re.Match[str]) -> str:
    return "".join(f"\\u{unit}" for unit in found[0].encode("utf-16-be").hex(" ", 2).split())
