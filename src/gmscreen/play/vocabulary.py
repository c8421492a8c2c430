"""The names that a page may use, found without reading a large bestiary through."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from gmscreen.errors import Refusal
from gmscreen.words import title

# Up to this many files are all read for their names.
_FEW = 60
# A plural leaves at least so many of a word's letters as they are.
_OPENING = 3


@lru_cache(maxsize=8)
def _openings(text: str) -> frozenset[str]:
    return frozenset(word[:_OPENING] for word in set(re.findall(r"[^\W_]+", text.casefold())))


def names_in(records: Mapping[str, Any], text: str) -> dict[str, str]:
    """By id. A name is empty if its file is broken, or one of many that `text` is not about."""
    names = dict.fromkeys(records, "")
    said = _openings(text) if len(names) > _FEW else None
    for key in names:
        if said is None or all(word[:_OPENING] in said for word in key.split("-")):
            with suppress(Refusal):
                names[key] = records[key].name or title(key)
    return names
