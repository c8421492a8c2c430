"""Some dice of one kind, and the rules by which they are thrown and counted."""

from collections.abc import Sequence
from functools import cache
from itertools import product

from msgspec import Struct

MAX_EXPLOSIONS = 10


class Target(Struct, frozen=True):
    """The faces from `low` to `high`."""

    low: int
    high: int

    def __contains__(self, face: int) -> bool:
        return self.low <= face <= self.high


class Handful(Struct, frozen=True):
    """The highest or lowest `keep` dice count: by their faces, or as successes less failures.

    A d66 has 6 `sides` and 2 `digits`. A Fudge die has 3 sides, of which the `lowest` is -1.
    """

    count: int
    sides: int
    keep: int
    highest: bool = True
    explodes: bool = False
    digits: int = 1
    lowest: int = 1
    rerolled: frozenset[int] = frozenset()
    reroll_once: bool = False
    success: Target | None = None
    failure: Target | None = None
    # False if any of the fields from `digits` on is in use. Forecasts and odds are quicker without.
    ordinary: bool = True

    @property
    def faces(self) -> Sequence[int]:
        """Lowest first."""
        if self.digits > 1:
            return _readings(self.sides, self.digits)
        return range(self.lowest, self.lowest + self.sides)

    @property
    def size(self) -> int:
        """How many faces there are, without listing them."""
        return int(self.sides**self.digits)

    @property
    def top(self) -> int:
        return int(str(self.sides) * self.digits) + self.lowest - 1

    @property
    def name(self) -> str:
        return "dF" if self.lowest < 1 else f"d{self.top}"

    @property
    def throws(self) -> int:
        """How many throws of one die can count."""
        return 1 + MAX_EXPLOSIONS * self.explodes

    def worth(self, face: int) -> int:
        if self.success is None:
            return face
        return (face in self.success) - (self.failure is not None and face in self.failure)


@cache
def _readings(sides: int, digits: int) -> tuple[int, ...]:
    return tuple(int("".join(each)) for each in product("123456789"[:sides], repeat=digits))
