"""Names as people type them, and text as a terminal may safely show it."""

import re
import unicodedata
from collections.abc import Collection, Container, Iterable, Mapping
from functools import lru_cache

from gmscreen.errors import Refusal
from gmscreen.patterns import lazy_pattern

LINE_WIDTH = 78
MAX_NAME = 80
MAX_TEXT = 10_000
MAX_NUMBER = 10**12

_CONTROL = lazy_pattern("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_ACCENTS = lazy_pattern("[\u0300-\u036f'’]")
# Windows reserves the first of these as file names; the rest mean something in a command.
_RESERVED = lazy_pattern(r"con|prn|aux|nul|com\d|lpt\d|party|foes|all|current")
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


def _symbols(name: str) -> str:
    return "".join(piece for piece in _pieces(name) if not piece[0].isalnum())


@lru_cache(maxsize=8192)
def signed_slug(name: str) -> str:
    """`Ring +1` gives `ring-plus-1`, and `Ring -1` gives `ring-minus-1`."""
    text = _MINUS.sub("−", name)
    return slug(_SIGNED.sub(lambda sign: " plus " if sign[1] == "+" else " minus ", text))


def _file_stem(whole: str) -> str:
    return (slug(whole.encode("ascii", "ignore").decode()) or whole)[:48].strip("-") or "unnamed"


def fresh_id(name: str, taken: Container[str]) -> str:
    """An unused id that is also a safe file name."""
    stem = _file_stem(signed_slug(name))
    candidate, number = stem, 1
    while candidate in taken or _RESERVED.fullmatch(candidate):
        number += 1
        candidate = f"{stem}-{number}"
    return candidate


def key_for(name: str, names: Mapping[str, str] | None = None) -> str:
    """The key of an entry in a file. Even a name with no letter or digit gets one.

    Given the `names` of the entries there, it is the key of the one so named, or an unused one.
    """
    for key, held in (names or {}).items():
        if same_name(name, held):
            return key
    return numbered(signed_slug(name) or fresh_id(name, ()), names or ())


def numbered(stem: str, taken: Container[str]) -> str:
    key, number = stem, 1
    while key in taken:
        number += 1
        key = f"{stem}-{number}"
    return key


def ids_from(name: str, ids: Iterable[str]) -> list[str]:
    """Those that could have been made from a name, in format 1's way too, which dropped signs."""
    wholes = slug(name), signed_slug(name)
    stems = tuple(filter(None, {*wholes, *map(_file_stem, wholes)}))
    return [
        key
        for key in ids
        if key.startswith(stems) and (key in stems or re.sub(r"-\d+$", "", key) in stems)
    ]


def id_named(name: str, entries: Mapping[str, object]) -> str:
    """The id of the record that is called just this; empty if none is. Few files are read.

    A record whose id doesn't come from its own name also goes by that id.
    """
    if name in entries:
        return name
    by_id = unread = ""
    for key in ids_from(name, entries):
        try:
            own = getattr(entries[key], "name", "")
        except Refusal:
            unread = unread or key  # It may be the one, so the caller is to meet its error.
            continue
        if own and same_name(name, own):
            return key
        if key in (slug(name), signed_slug(name)) and not (own and ids_from(own, [key])):
            by_id = key
    return by_id or unread


def file_and_name(typed: str, subfolder: Mapping[str, object]) -> tuple[str, str]:
    """The id of the file that a name means, old or new, and what a new one would be called."""
    name = proper_name(typed)
    key = id_named(name, subfolder) or fresh_id(name, subfolder)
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
    if isinstance(known, Mapping) and not isinstance(next(iter(given.values()), None), str):
        if key := id_named(typed, known):
            return [key]
        names |= {key: getattr(known[key], "name", "") or key for key in ids_from(typed, known)}
    if found := [each for each, name in names.items() if name == typed]:
        return found
    if not (wanted := slug(typed)):
        return []
    spellings = {each: (slug(each), slug(name)) for each, name in names.items()}
    if symbols := _symbols(typed):
        # `Ring -1` never means Ring +1, nor a second ring, whose id is ring-2.
        spellings = {
            each: (wanted if each == signed_slug(typed) else slug(name), slug(name))
            for each, name in names.items()
            if (_symbols(name) or symbols).startswith(symbols)
        }
    by_id = [each for each, (key, _) in spellings.items() if key == wanted]
    by_name = [each for each, (_, name) in spellings.items() if name == wanted]
    alike = [each for each in by_name if same_name(typed, names[each])]
    return (
        [each for each in by_id if each in alike]
        or alike
        or by_id
        or by_name
        or [each for each, both in spellings.items() if any(s.startswith(wanted) for s in both)]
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
