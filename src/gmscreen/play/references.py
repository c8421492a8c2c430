"""Issues where one key names something that does not exist."""

from collections.abc import Collection, Iterator

from gmscreen.model.record import Issue, KeyPath
from gmscreen.words import clip, suggest


def unknown(at: KeyPath, name: str, known: Collection[str], what: str) -> Iterator[Issue]:
    """Nothing if the name is known, or left blank."""
    if name and name not in known:
        yield Issue(at, f"There is no {what} '{clip(name)}'. {suggest(name, known)}")


def required(at: KeyPath, name: str, known: Collection[str], what: str) -> Iterator[Issue]:
    """As `unknown`, for a key that can't be left blank."""
    return unknown(at, name or "?", known, what)
