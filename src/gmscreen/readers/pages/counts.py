"""How many: a number, a word for one, or dice."""

import re

from gmscreen.words.english import number_words

_WORDS = {
    "half a dozen": 6,
    "two dozen": 24,
    "a dozen": 12,
    "a score of": 20,
    "a pair of": 2,
    "a couple of": 2,
    "a trio of": 3,
    **number_words(20),
    "thirty": 30,
    "forty": 40,
    "fifty": 50,
    "both": 2,
    "an": 1,
    "a": 1,
}
COUNT = (
    rf"(?:\d{{0,2}}d\d{{1,3}}(?: ?[-+] ?\d{{1,2}})?|\d{{1,2}}[-–]\d{{1,3}}|\d{{1,3}}"
    rf"|{'|'.join(_WORDS)})(?![\w'’-])"
)


def count_of(written: str) -> str:
    """A number or dice. The range `2-8` of old modules is `2d4`."""
    words = written.casefold()
    if words in _WORDS:
        return str(_WORDS[words])
    if span := re.fullmatch(r"(\d+)[-–](\d+)", words):
        low, high = sorted(map(int, span.groups()))
        if low == high:
            return str(low)
        if low and high % low == 0 and high // low in (3, 4, 6, 8, 10, 12, 20):
            return f"{low}d{high // low}"
        return f"1d{high - low + 1}" + f"{low - 1:+}" * (low != 1)
    return re.sub(r"^d", "1d", words.replace(" ", ""))
