"""Names, lists, numbers and answers, read from what was typed."""

import re
from collections.abc import Iterable

from gmscreen.errors import Refusal
from gmscreen.words.phrases import clip, plain
from gmscreen.words.spelling import slug

MAX_NAME = 80
MAX_TEXT = 10_000
MAX_NUMBER = 10**12


def proper_name(text: str) -> str:
    name = plain(text).strip()
    if not name:
        raise Refusal("A name can't be blank. Type one.")
    if len(name) > MAX_NAME:
        raise Refusal(f"A name can have {MAX_NAME} characters at most. Shorten it.", about=text)
    return name


def one_line(text: str, what: str) -> str:
    line = plain(text).strip()
    if not 1 <= len(line) <= MAX_TEXT:
        raise Refusal(f"{what} needs 1 to {MAX_TEXT:,} characters.", about=text)
    return line


def split_list(text: str | None) -> list[str]:
    return [item.strip() for item in (text or "").split(",") if item.strip()]


def split_pairs(texts: Iterable[str]) -> dict[str, str]:
    """`wis=16,con=10` or `wis=16 con=10` as a mapping."""
    pairs = {}
    for text in texts:
        for item in re.findall(r"[^,\s][^,=]*(?:=\s*[^,\s]*)?", text):
            key, equals, value = item.partition("=")
            if not equals or not value.strip():
                raise Refusal(f"'{clip(item)}' needs a value. Write it as KEY=VALUE.", about=item)
            pairs[key.strip()] = value.strip()
    return pairs


def whole_number(text: str, what: str) -> int:
    digits = text.strip().replace("−", "-")
    if not re.fullmatch(r"[+-]?(\d{1,12}|\d{1,3}(,\d{3}){1,3})", digits):
        raise Refusal(
            f"{what} must be a whole number of up to 12 digits, not '{clip(text)}'.", about=text
        )
    return int(digits.replace(",", ""))


def decimal_number(text: str, what: str) -> float:
    """A whole one stays an int, so that a file has `7` and not `7.0`."""
    digits = text.strip().replace("−", "-")
    if "." not in digits and re.fullmatch(r"[+-]?(\d{1,12}|[1-9]\d{0,2}(,\d{3}){1,3})", digits):
        return whole_number(digits, what)
    if not re.fullmatch(r"[+-]?\d{0,9}\.\d{1,6}", digits):
        raise Refusal(f"{what} must be a number such as 3 or 0.25, not '{clip(text)}'.", about=text)
    return float(digits)


def yes_or_no(text: str, what: str) -> bool:
    if slug(text) in ("true", "yes", "y", "on", "1"):
        return True
    if slug(text) in ("false", "no", "n", "off", "0"):
        return False
    raise Refusal(f"{what} must be yes or no, not '{clip(text)}'.", about=text)
