"""What every reader returns, and the line ends that it reads."""

from typing import Generic, TypeVar

from msgspec import Struct

Thing = TypeVar("Thing")


class Remark(Struct, frozen=True):
    """A field that was not understood, or with `skipped`, a whole entry. Lines count from 1."""

    line: int
    why: str
    skipped: bool = False


class Found(Struct, Generic[Thing], frozen=True):
    line: int
    thing: Thing


class Reading(Struct, Generic[Thing], frozen=True):
    found: list[Found[Thing]] = []
    remarks: list[Remark] = []


def with_unix_lines(text: str) -> str:
    text = text.removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
