"""The English that prose is read by: numbers in words, and plurals."""

import re

_NUMBERS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
# The first ending that fits is replaced.
_PLURALS = (
    ("(?<=[Zz]omb)ies|(?<=[PpNn]ix)ies|(?<=rown)ies|(?<=aer)ies|(?<=[Gg]en)ies", "ie"),
    ("ies", "y"),
    ("(?<=ni)ves", "fe"),
    ("(?<=[Ss]ta)ves", "ff"),
    ("(?<=[lr])ves|(?<=hie)ves", "f"),
    ("(?<=ss|ch|sh|az)es|(?<=x)es|(?<=[^o]us)es", ""),
    (r"(?<![Ss]ha)(?<!\bO)men", "man"),
    (r"\bMen", "Man"),
    ("(?<![sui])(?<!clop)(?<!cero)s", ""),
)


def number_words(most: int) -> dict[str, int]:
    """From `one` up to `twenty` at most."""
    return {word: number for number, word in enumerate(_NUMBERS.split()[:most], 1)}


def singular(name: str) -> str:
    """`wolves` gives `wolf`, and `potions of healing` gives `potion of healing`."""
    noun, of, rest = name.partition(" of ")
    for ending, single in _PLURALS:
        if found := re.search(f"(?:{ending})$", noun):
            return noun[: found.start()] + single + of + rest
    return name
