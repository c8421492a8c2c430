"""The forms in which names are compared and sorted."""

import re
import unicodedata
from functools import lru_cache

from gmscreen.patterns import lazy_pattern

_ACCENTS = lazy_pattern("[\u0300-\u036f'’]")
# A hyphen is a minus only before a number and after no word: `AC -2`, but not `ghoul-2`.
_MINUS = lazy_pattern(r"−|(?<![^\s(\[])[-\u2010-\u2013](?=\d)")
_SIGNED = lazy_pattern(r"([+−])\s*(?=\d)")
_GAP = lazy_pattern(r"""(?<!\d)[.,]|[.,](?!\d)|[-\s_:;()\[\]"“”\u2010-\u2014]""")


@lru_cache(maxsize=8192)
def slug(name: str) -> str:
    """`Half-Ape`, `half ape` and `half_ape` all give `half-ape`."""
    return "-".join(re.findall(r"[^\W_]+", folded(name)))


def folded(text: str) -> str:
    """In lower case, without accents or apostrophes."""
    if text.isascii():
        return text.replace("'", "").lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()
    return unicodedata.normalize("NFC", bare)


def letters(name: str) -> str:
    """`Half-Ape` and `halfape` both give `halfape`."""
    return slug(name).replace("-", "")


def snake(name: str) -> str:
    """The spelling of value ids and fixed keys: `mind_defense`."""
    return slug(name).replace("-", "_")


def title(name_id: str) -> str:
    return re.sub("[-_]", " ", name_id).capitalize()


@lru_cache(maxsize=8192)
def natural(text: str) -> tuple[str | tuple[int, str], ...]:
    """A sort key that puts `room 2` before `room 10`."""
    pieces = re.split("([0-9]+)", text.casefold())
    return tuple(
        (len(digits := piece.lstrip("0")), digits) if place % 2 else piece
        for place, piece in enumerate(pieces)
    )


@lru_cache(maxsize=8192)
def _pieces(name: str) -> tuple[str, ...]:
    """The words and symbols that tell one name from another."""
    text = re.sub("['’]", "", unicodedata.normalize("NFKC", name).casefold())
    return tuple(re.findall(r"\w+|\S", _GAP.sub(" ", _MINUS.sub("−", text))))


def same_name(one: str, other: str) -> bool:
    """Case, spacing and punctuation make no difference. Signs, symbols and accents do."""
    return one == other or _pieces(one) == _pieces(other) != ()


def symbols_in(name: str) -> str:
    return "".join(piece for piece in _pieces(name) if not piece[0].isalnum())


@lru_cache(maxsize=8192)
def signed_slug(name: str) -> str:
    """`Ring +1` gives `ring-plus-1`, and `Ring -1` gives `ring-minus-1`."""
    text = _MINUS.sub("−", name)
    return slug(_SIGNED.sub(lambda sign: " plus " if sign[1] == "+" else " minus ", text))
