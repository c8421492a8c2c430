"""How far a figure from trials may be from the truth: it is within its margin 19 times in 20."""

from collections.abc import Mapping
from math import sqrt

from msgspec import Struct

_Z = 1.96


class Estimate(Struct, frozen=True):
    value: float
    margin: float


def proportion(times: int, trials: int) -> Estimate:
    """The far end of Wilson's interval, so that what never happened still has a margin."""
    seen, weight = times / trials, _Z**2 / trials
    centre = (seen + weight / 2) / (1 + weight)
    reach = _Z * sqrt((seen * (1 - seen) + weight / 4) / trials) / (1 + weight)
    return Estimate(seen, abs(centre - seen) + reach)


def mean(counts: Mapping[int, int]) -> Estimate:
    """`counts` says how often each number came up."""
    trials = sum(counts.values())
    middle = sum(number * times for number, times in counts.items()) / trials
    squares = sum((number - middle) ** 2 * times for number, times in counts.items())
    return Estimate(middle, _Z * sqrt(squares / max(1, trials - 1) / trials))
