"""Moments on the campaign clock, and lengths of time."""

import re
from functools import lru_cache

from gmscreen.errors import Refusal
from gmscreen.model.record import Positive, Record
from gmscreen.patterns import lazy_pattern
from gmscreen.words import clip

MINUTE, HOUR, DAY, WEEK = 60, 3600, 86_400, 604_800
MAX_WAIT = 52_000 * WEEK
LAST_DAY = 99_999_999

_MOMENT = lazy_pattern(r"\s*day\s*(\d{1,9})(?:[\s,]+(\d{1,2}):(\d\d)(?::(\d\d))?)?\s*", re.I)
_STRETCH = lazy_pattern(r"\s*([0-9]{1,12})\s*([a-z]+)[\s,]*")
_UNITS = ("rounds", "turns", "seconds", "minutes", "mins", "hours", "hrs", "days", "weeks", "secs")
UNIT_NAMES = {name[0]: name[:-1] for name in reversed(_UNITS)} | {"mo": "month", "y": "year"}
_LONG = lazy_pattern(r"(?<![0-9])([0-9]{1,12})\s*(months?|mos?|years?|yrs?|y)(?![a-z])[\s,]*")
_ROLLED = lazy_pattern(r"\s*(\d{0,6}d\d[-+*\dd ]*?)\s*([a-z]{3,})\s*")
_TAIL = lazy_pattern(rf"(?:\d{{1,12}}(?:[rtmhdw]| ?(?:{'?|'.join(_UNITS)}?)) ?)+")


class Moment(int):
    """Seconds since the midnight that begins day 1. Files spell it `day 12, 14:20`."""

    @classmethod
    def read(cls, text: object) -> "Moment":
        found = _MOMENT.fullmatch(text) if isinstance(text, str) else None
        if found:
            day, hour, minute, second = (int(part or 0) for part in found.groups())
            if day >= 1 and hour < 24 and minute < 60 and second < 60:
                return cls((day - 1) * DAY + hour * HOUR + minute * MINUTE + second)
        raise Refusal(
            f"Can't read the time '{clip(str(text))}'. Write it like \"day 12, 14:20\".",
            about=str(text),
        )

    def checked(self) -> "Moment":
        """Any duration can be added to a checked moment, and a file can still spell the sum."""
        if self.day > LAST_DAY:
            raise Refusal(f"The clock stops at day {LAST_DAY:,}. Choose an earlier time.")
        return self

    @property
    def day(self) -> int:
        return self // DAY + 1

    @property
    def hour(self) -> str:
        return f"{self % DAY // HOUR:02}:{self % HOUR // MINUTE:02}"

    @property
    def label(self) -> str:
        return f"Day {self.day}, {self.hour}"

    @property
    def spelling(self) -> str:
        return self.label.lower() + (f":{self % MINUTE:02}" if self % MINUTE else "")


class Pace(Record, frozen=True):
    """How long the game's own units last."""

    round_seconds: Positive
    turn_minutes: Positive
    night_hours: Positive

    def seconds(self, duration: str) -> int:
        return _seconds(duration, self.round_seconds, self.turn_minutes)


# Every round of a fight asks again for each threat's and reminder's.
@lru_cache(maxsize=256)
def _seconds(duration: str, round_seconds: int, turn_minutes: int) -> int:
    units = {"r": round_seconds, "t": turn_minutes * MINUTE}
    units |= {"s": 1, "m": MINUTE, "h": HOUR, "d": DAY, "w": WEEK}
    total = sum(number * units[unit] for number, unit in read_duration(duration))
    return within_limit(total, duration)


def within_limit(seconds: int, typed: str) -> int:
    if seconds > MAX_WAIT:
        raise Refusal(
            f"The limit for a duration is {MAX_WAIT // WEEK}w. Use a shorter one.", about=typed
        )
    return seconds


def read_duration(text: str) -> list[tuple[int, str]]:
    """`1h30m` or `1 hour 30 minutes` as numbers with their unit's letter."""
    tidy = text.casefold()
    parts: list[tuple[str, str]]
    parts = _STRETCH.findall(tidy) if len(tidy) <= 80 and not _STRETCH.sub("", tidy) else []
    if parts and all(any(name.startswith(unit) for name in _UNITS) for _, unit in parts):
        return [(int(number), unit[0]) for number, unit in parts]
    raise Refusal(
        f"Can't read the duration '{clip(text)}'. Write 3r, 2t, 10m, 8h, 3d or 2w.", about=text
    )


def months_and_years(text: str) -> tuple[int, int, str]:
    """`1y 2mo 3d` as 2, 1 and the rest, since only a calendar can say how long those are."""
    tidy = text.casefold() if len(text) <= 80 else ""
    if not (found := _LONG.findall(tidy)):
        return 0, 0, text
    months, years = (sum(int(n) for n, unit in found if unit[0] == letter) for letter in "my")
    return months, years, _LONG.sub(" ", tidy).strip() or "0s"


def rolled_duration(text: str) -> tuple[str, str] | None:
    """Dice and their unit's letter. Only a spelt unit makes dice: `1d12h` is a day and a half."""
    found = _ROLLED.fullmatch(text.casefold()) if len(text) <= 80 else None
    if found and any(name.startswith(found[2]) for name in _UNITS):
        return found[1], found[2][0]
    if found and (unit := _LONG.fullmatch(f"1{found[2]}")):
        return found[1], "mo" if unit[2][0] == "m" else "y"
    return None


def name_and_duration(text: str) -> tuple[str, str]:
    """`blessed 3r` or `numb for 2d4 turns`, taken apart. `Class 2 S` has no duration."""
    words = text.split(" ")
    for cut in range(max(1, len(words) - 6), len(words)):
        name, tail = " ".join(words[:cut]), " ".join(words[cut:])
        if rolled_duration(tail) or _TAIL.fullmatch(tail):
            return name.removesuffix(" for"), tail
    return text, ""


def spell_out(seconds: int) -> str:
    """The two largest units: `2d 4h`, `24m`."""
    parts: list[str] = []
    for size, unit in ((DAY, "d"), (HOUR, "h"), (MINUTE, "m"), (1, "s")):
        number, seconds = divmod(seconds, size)
        if number or parts:
            parts.append(f"{number}{unit}" if number else "")
    return " ".join(parts[:2]).strip() or "0s"
