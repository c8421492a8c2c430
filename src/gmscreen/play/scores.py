"""Scores and levels as the GM types them, in any game."""

from collections.abc import Iterable

from gmscreen.errors import Refusal
from gmscreen.model.creatures import MAX_LEVEL
from gmscreen.words import pick, split_pairs, whole_number


def split_scores(typed: str | None, names: Iterable[str], what: str) -> dict[str, str]:
    """`wis=16,con=10`, or bare scores in the sheet's order."""
    known, text = list(names), typed or ""
    if "=" in text:
        return {pick(key, known, what): score for key, score in split_pairs([text]).items()}
    bare = text.replace(",", " ").split()
    if len(bare) > len(known):
        raise Refusal(f"There are {len(known)} scores, not {len(bare)}: {', '.join(known)}.")
    return dict(zip(known, bare, strict=False))


def read_scores(typed: str | None, names: Iterable[str]) -> dict[str, int]:
    scores = split_scores(typed, names, "score")
    return {name: whole_number(score, name) for name, score in scores.items()}


def read_level(typed: str) -> int:
    if not 1 <= (level := whole_number(typed, "level")) <= MAX_LEVEL:
        raise Refusal(f"A level runs from 1 to {MAX_LEVEL}. Give one in range.")
    return level


def level_after(level: int) -> int:
    if level >= MAX_LEVEL:
        raise Refusal(f"Level {MAX_LEVEL} is the limit.")
    return level + 1
