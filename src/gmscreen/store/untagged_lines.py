"""Guesses for journal lines with no tag: the first release's, and those of games written for it.

They say neither their kind nor where their rolls are. Nothing else may be read by its wording.
"""

import re

from gmscreen.model.events import Kind, Parts, joined

_TICK = re.compile(
    r"(?P<round>Round \d+\.)"
    r"|(?P<dungeon_turn>After \d+ dungeon turns? it is .*)"
    r"|(?P<initiative>Initiative .*)"
)
_ROLL = re.compile(r"( \((?:\d*[dD]\d|total |rolls |score |[^()]{1,80}, needs \d)[^()]*\))")


def guess(text: str, parts: Parts) -> tuple[Kind, Parts]:
    """The line's kind, and its parts with each roll made the GM's."""
    tick = _TICK.fullmatch(text)
    if " (" in text:
        parts = joined(
            (piece, private or place % 2 == 1)
            for part, private in parts
            for place, piece in enumerate(_ROLL.split(part))
        )
    return Kind(tick.lastgroup) if tick and tick.lastgroup else Kind.OTHER, parts
