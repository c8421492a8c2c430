"""Names as people type them, and text as a terminal may safely show it."""

import re
import unicodedata
from collections.abc import Collection, Container, Iterable
from functools import lru_cache

from gmscreen.errors import Refusal

LINE_WIDTH = 78
MAX_NAME = 80
MAX_TEXT = 10_000
MAX_NUMBER = 10**12

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_ACCENTS = re.compile("[\u0300-\u036f'’]")
# Windows reserves the first of these as file names; the rest mean something in a command.
_RESERVED = re.compile(r"con|prn|aux|nul|com\d|lpt\d|party|foes|all|current")


@lru_cache(maxsize=8192)
def slug(name: str) -> str:
    """`Half-Ape`, `half ape` and `half_ape` all give `half-ape`."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", name)).casefold()
    return "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", bare)))


def snake(name: str) -> str:
    """The spelling of value ids and fixed keys: `mind_defense`."""
    return slug(name).replace("-", "_")


def title(name_id: str) -> str:
    return re.sub("[-_]", " ", name_id).capitalize()


def fresh_id(name: str, taken: Container[str]) -> str:
    """An unused id that is also a safe file name."""
    whole = slug(name)
    stem = (slug(whole.encode("ascii", "ignore").decode()) or whole)[:48].strip("-") or "unnamed"
    candidate, number = stem, 1
    while candidate in taken or _RESERVED.fullmatch(candidate):
        number += 1
        candidate = f"{stem}-{number}"
    return candidate


def key_for(name: str) -> str:
    """The key of an entry in a file. Even a name with no letter or digit gets one."""
    return slug(name) or fresh_id(name, ())


def file_and_name(typed: str, subfolder: Container[str]) -> tuple[str, str]:
    """The id of the file that a name means, old or new, and what a new one would be called."""
    name = proper_name(typed)
    key = slug(name) if slug(name) in subfolder else fresh_id(name, ())
    return key, title(key) if name == key else name


def plain(text: str) -> str:
    """One line with no character that a terminal would obey."""
    return _CONTROL.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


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


def clip(text: str, length: int = 40) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def listing(items: Iterable[str], last: str = "and", most: int = 12) -> str:
    names = list(items)
    if len(names) > most + 1:
        names = [*names[:most], f"{len(names) - most} more"]
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def packed(heading: str, items: Iterable[str]) -> list[str]:
    """A comma list on as few lines as fit a terminal, with no item split between two."""
    lines = [heading]
    for item in items:
        if len(lines[-1]) + len(item) + 2 > LINE_WIDTH and lines[-1] != heading:
            lines.append(" ")
        lines[-1] += f" {item},"
    return [*lines[:-1], lines[-1].removesuffix(",")]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def with_count(name: str, count: int) -> str:
    """`Torch x3`, or for one, just `Torch`."""
    return f"{name} x{count}" if count > 1 else name


def signed(bonus: int) -> str:
    """`+2` or `-1`, and for 0, nothing."""
    return f"{bonus:+}" if bonus else ""


def nearest(typed: str, known: Iterable[str], likeness: float = 0.6) -> list[str]:
    from difflib import get_close_matches

    names = {slug(name): name for name in known}
    return [names[name] for name in get_close_matches(slug(typed)[:MAX_NAME], names, 3, likeness)]


def suggest(typed: str, known: Iterable[str]) -> str:
    """The cure for a miss: the nearest names, or else what there is."""
    names = list(dict.fromkeys(known))
    if near := nearest(typed, names):
        return f"Did you mean {listing(near, 'or')}?"
    return f"Choose from {listing(names, 'or')}." if names else "There are none yet."


def matches(typed: str, known: Collection[str]) -> list[str]:
    """The ids that `typed` could mean. A dict of strings gives each id its name."""
    if typed in known:
        return [typed]
    given = known if isinstance(known, dict) else {}
    names = {each: name if isinstance(name := given.get(each), str) else each for each in known}
    wanted = slug(typed)
    if found := [each for each, name in names.items() if name == typed]:
        return found
    if not wanted:
        return []
    return (
        [each for each in names if slug(each) == wanted]
        or [each for each, name in names.items() if slug(name) == wanted]
        or [
            each
            for each, name in names.items()
            if slug(each).startswith(wanted) or slug(name).startswith(wanted)
        ]
    )


def pick(typed: str, known: Collection[str], what: str, *, about: str = "") -> str:
    """The one id that an id, a name or a unique prefix means.

    `about` is what the GM really typed, where `typed` has been tidied or cut from it.
    """
    found = matches(typed, known)
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(
            f"'{clip(typed)}' could be {listing(found, 'or')}. Type more of it.",
            about=about or typed,
        )
    raise Refusal(
        f"There is no {what} '{clip(typed)}'. {suggest(typed, known)}", about=about or typed
    )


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


def yes_or_no(text: str, what: str) -> bool:
    if slug(text) in ("true", "yes", "y", "on", "1"):
        return True
    if slug(text) in ("false", "no", "n", "off", "0"):
        return False
    raise Refusal(f"{what} must be yes or no, not '{clip(text)}'.", about=text)
