"""Prints results and refusals, for people or as JSON."""

import sys
from functools import lru_cache

from msgspec import json

from gmscreen.commands.command import Options
from gmscreen.errors import Refusal
from gmscreen.language.dispatch import Result
from gmscreen.words import plain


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
def progress(done: float) -> None:
    """Keeps to one line of a terminal, and wipes it at 1. The cache spares the repeats."""
    if sys.stderr.isatty():
        print("\r\x1b[K" + f"{done:.0%}" * (done < 1), end="", file=sys.stderr, flush=True)


def warn(message: str) -> None:
    print(plain(message), file=sys.stderr)


def _print_json(data: object) -> None:
    # JSON leaves these raw, though a terminal obeys them or a reader splits lines at them.
    unsafe = {code: f"\\u{code:04x}" for code in (*range(0x7F, 0xA0), 0x2028, 0x2029)}
    # The hook is for `News`, which a game may put in its reply as the str that it once was.
    print(json.encode(data, enc_hook=str).decode().translate(unsafe), flush=True)
