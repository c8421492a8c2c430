"""The chance of each thing that an action can do, found by steering its dice.

The real rules are played once for each way that the rolls can come out. Where there are too many
ways for the time between two keys, an evenly spread sample of them is played.
"""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import prod
from random import Random

from msgspec import Struct

from gmscreen.dice.odds import is_quick, ways_to_roll
from gmscreen.dice.rolling import Dice, Roll

# What befell whom, such as ("hit", "orc-1").
Mark = tuple[str, str]
Play = Callable[[Dice], Iterable[Mark]]

_CERTAIN = Fraction(1)


class Chances(Struct, frozen=True):
    of: dict[Mark, Fraction]
    exact: bool
    plays: int


class _Uncountable(Exception):
    pass


class Steered(Dice):
    """Takes the GM's own faces first. After them, once steered, `choose` picks each total."""

    def __init__(self, faces: tuple[int, ...]) -> None:
        super().__init__(seed=0)
        self.faces = faces
        self.steer(None)

    def steer(self, choose: Callable[[str], int] | None) -> "Steered":
        self._given, self.choose = list(self.faces[::-1]), choose
        # The rolls that the faces didn't cover, and the dice in them that were really thrown.
        self.rolls = self.thrown = 0
        return self

    def roll(self, dice: str | int) -> Roll:
        if self.choose and not self._given and isinstance(dice, str) and is_quick(dice):
            if len(totals := _totals(dice)) == 1:
                return Roll(totals[0])
            self.rolls += 1
            return Roll(self.choose(dice))
        spare, roll = len(self._given), super().roll(dice)
        if len(roll.faces) > spare:
            self.rolls += 1
            self.thrown += len(roll.faces) - spare
        return roll


class _Count:
    """Walks the tree of rolls. A path lists each roll's total, by its place among the totals."""

    def __init__(self, play: Play, dice: Steered, most: int, *, in_bands: bool) -> None:
        self.play, self.dice, self.most, self.in_bands = play, dice, most, in_bands
        self.plays = 0
        # Where each roll's outcome last changed. A save's number is the same whatever the damage.
        self.edges: dict[str, int] = {}

    def below(self, path: tuple[int, ...]) -> dict[Mark, Fraction]:
        """The chances, once the first rolls have come out as `path` says."""
        rolls: list[str] = []

        def choose(dice: str) -> int:
            rolls.append(dice)
            if len(rolls) > self.most:  # A rule that rolls again on the highest would never end.
                raise _Uncountable
            return _totals(dice)[path[len(rolls) - 1] if len(rolls) <= len(path) else -1]

        self.plays += 1
        found = dict.fromkeys(self.play(self.dice.steer(choose)), _CERTAIN)
        crowded = not self.in_bands and prod(len(_totals(each)) for each in rolls) > 4 * self.most
        if self.dice.thrown or self.plays > self.most or crowded:
            raise _Uncountable
        # That play took the highest total of each later roll. Now for their other totals.
        trail = (*path, *(len(_totals(each)) - 1 for each in rolls[len(path) :]))
        for depth in reversed(range(len(path), len(rolls))):
            found = self.across(trail[:depth], rolls[depth], found)
        return found

    def across(
        self, path: tuple[int, ...], dice: str, highest: dict[Mark, Fraction]
    ) -> dict[Mark, Fraction]:
        """The chances over all the totals of the roll that follows `path`."""
        ways = list(ways_to_roll(dice).values())
        known = {0: self.below((*path, 0)), len(ways) - 1: highest}
        gaps = [(0, len(ways) - 1)]
        while gaps:
            low, high = gaps.pop()
            if self.in_bands and known[low] == known[high]:
                continue
            if high - low == 1:
                self.edges[dice] = high
                continue
            edge = self.edges.get(dice, 0)
            middle = next(each for each in (edge, edge - 1, (low + high) // 2) if low < each < high)
            known[middle] = self.below((*path, middle))
            gaps += [(low, middle), (middle, high)]
        # A total that was not played is like the one below it.
        places, found = sorted(known), defaultdict[Mark, Fraction](Fraction)
        start = 0
        for place, end in zip(places, [*places[1:], len(ways)], strict=True):
            if known.get(end) != known[place]:
                share, start = Fraction(sum(ways[start:end]), sum(ways)), end
                for mark, chance in known[place].items():
                    found[mark] += share * chance
        return found


def count(play: Play, dice: Steered, most: int, *, in_bands: bool = False) -> Chances:
    """Exact, if `most` plays are enough. Otherwise there are no chances, only the plays spent.

    With `in_bands`, two totals that come to the same are taken to speak for all between them.
    That holds for damage and for saves, but not for a table, such as one of fumbles.
    """
    counting = _Count(play, dice, most, in_bands=in_bands)
    try:
        return Chances(counting.below(()), True, counting.plays)
    except _Uncountable:
        return Chances({}, False, counting.plays)


def sample(play: Play, dice: Steered, plays: int) -> Chances:
    """A Latin hypercube: over all the plays, each roll covers its range evenly."""
    seen: Counter[Mark] = Counter()
    for number in range(plays):

        def choose(rolled: str, number: int = number) -> int:
            running = _running_ways(rolled)
            slot = _slots(plays, dice.rolls)[number]
            return _totals(rolled)[bisect(running, running[-1] * (2 * slot + 1) // (2 * plays))]

        seen.update(set(play(dice.steer(choose))))
    return Chances({mark: Fraction(times, plays) for mark, times in seen.items()}, False, plays)


@lru_cache(maxsize=256)
def _totals(dice: str) -> list[int]:
    return list(ways_to_roll(dice))


@lru_cache(maxsize=256)
def _running_ways(dice: str) -> list[int]:
    return list(accumulate(ways_to_roll(dice).values()))


@lru_cache(maxsize=256)
def _slots(plays: int, nth_roll: int) -> list[int]:
    return Random(nth_roll).sample(range(plays), plays)
