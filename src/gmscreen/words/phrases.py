"""Text as it is shown: safe for a terminal, cut to length, listed and counted."""

from collections.abc import Iterable

from gmscreen.patterns import lazy_pattern

LINE_WIDTH = 78

_CONTROL = lazy_pattern("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def plain(text: str) -> str:
    """One line with no character that a terminal would obey."""
    return _CONTROL.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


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
