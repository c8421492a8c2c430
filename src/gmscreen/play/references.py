"""Flaws where one key names something that does not exist."""

from collections.abc import Collection, Iterator

from gmscreen.model.record import Flaw, KeyPath
from gmscreen.words import clip, suggest


def unknown(at: KeyPath, name: str, known: Collection[str], what: str) -> Iterator[Flaw]:
    """Nothing if the name is known, or left blank."""
    if name and name not in known:
        yield Flaw(at, f"There is no {what} '{clip(name)}'. {suggest(name, known)}")


def required(at: KeyPath, name: str, known: Collection[str], what: str) -> Iterator[Flaw]:
    """As `unknown`, for a key that can't be left blank."""
    return unknown(at, name or "?", known, what)
