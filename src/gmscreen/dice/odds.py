"""The exact distribution of any dice, as the number of ways to roll each total."""

from collections import defaultdict
from functools import lru_cache
from itertools import accumulate
from math import comb, log10
from operator import sub

from msgspec import Struct

from gmscreen.dice.handful import Handful
from gmscreen.dice.notation import Node, Operation, handfuls, parse, work_out
from gmscreen.errors import Refusal
from gmscreen.words import MAX_NUMBER

MAX_TOTALS = 20_000
# In the number of ways that the dice can fall, which is what each fraction is out of.
MAX_DIGITS = 1000
# A step is about a tenth of a microsecond's work.
_MOST_STEPS = 5_000_000
_QUICK_STEPS = 120_000

Ways = dict[int, int]


class _Cost(Struct, frozen=True):
    """Bounds on the lowest total, the highest, their number, and the steps to find them."""

    low: int
    high: int
    totals: int
    steps: int


@lru_cache(maxsize=256)
def ways_to_roll(dice: str | int) -> Ways:
    """Lowest total first. Every caller shares the result, so none may change it."""
    node = dice if isinstance(dice, int) else parse(dice)
    if not _affordable(node, _MOST_STEPS):
        raise Refusal("Those dice have too many outcomes to work out. Use fewer or smaller dice.")
    return dict(sorted(_ways(node).items()))


@lru_cache(maxsize=256)
def is_quick(dice: str) -> bool:
    """Whether the odds can be worked out between one key and the next."""
    return _affordable(parse(dice), _QUICK_STEPS)


def extremes(dice: str | int) -> tuple[int, int]:
    """The least and the most that dice can come to."""
    ways = ways_to_roll(dice)
    return min(ways), max(ways)


@lru_cache(maxsize=256)
def average(dice: str | int) -> int:
    ways = ways_to_roll(dice)
    return sum(total * count for total, count in ways.items()) // sum(ways.values())


def _affordable(node: Node, steps: int) -> bool:
    digits = sum(
        each.count * log10(each.size) * each.throws * (1 + each.reroll_once)
        for each in handfuls(node)
    )
    cost = _cost(node)
    # Long numbers make every step slower.
    slowed = (cost.steps + 10 * cost.totals) * (1 + digits / 100)
    return digits < MAX_DIGITS and cost.totals <= MAX_TOTALS and slowed <= steps


def _cost_of_handful(handful: Handful) -> _Cost:
    keep, faces = handful.keep, handful.size * handful.throws
    low, high = handful.lowest, handful.top * handful.throws
    if handful.success:
        low, high = -handful.throws * bool(handful.failure), handful.throws
    worths = min(faces, high - low + 1)
    totals = worths if keep == 1 else keep * (high - low) + 1
    if keep < handful.count:
        dealing = keep * (30 + keep * (2 + handful.count // 20))
        steps = faces * (dealing + max(0, totals - worths) * keep * (keep + 3) // 6)
    elif handful.ordinary:
        steps = keep * totals * (worths if handful.explodes else 1)
    else:
        steps = 10 * faces + max(0, keep - 1) * totals * worths
    return _Cost(keep * low, keep * high, totals, steps)


def _cost(node: Node) -> _Cost:
    if isinstance(node, int):
        return _Cost(node, node, 1, 0)
    if isinstance(node, Handful):
        return _cost_of_handful(node)
    if not isinstance(node, Operation):
        inner = _cost(node.inner)
        return _Cost(0, max(-inner.low, inner.high), inner.totals, inner.steps + inner.totals)
    left, right = _cost(node.left), _cost(node.right)
    ends = _ends(node.sign, left, right)
    pairs = left.totals * right.totals
    totals = min(pairs, max(ends) - min(ends) + 1)
    return _Cost(min(ends), max(ends), totals, left.steps + right.steps + 2 * pairs)


def _ends(sign: str, left: _Cost, right: _Cost) -> list[int]:
    """Totals among which are the lowest and the highest. Refusing is left to the real sums."""
    ones, others = (left.low, left.high), (right.low, right.high)
    if sign == "*":
        return [max(-MAX_NUMBER, min(a * b, MAX_NUMBER)) for a in ones for b in others]
    if sign == "/" and right.low <= 0 <= right.high:
        others = (-1, 1)
    return [work_out(sign, a, b) for a in ones for b in others]


def _ways(node: Node) -> Ways:
    if isinstance(node, int):
        return {node: 1}
    if isinstance(node, Operation):
        return _combine(node.sign, _ways(node.left), _ways(node.right))
    if isinstance(node, Handful):
        if not node.keep:
            return {0: 1}
        if node.keep < node.count:
            return _kept(node)
        if node.ordinary and not node.explodes:
            return _plain(node)
        die, ways = _die(node), {0: 1}
        for _ in range(node.count):
            ways = _combine("+", ways, die)
        return ways
    folded: Ways = defaultdict(int)
    for total, count in _ways(node.inner).items():
        folded[abs(total)] += count
    return folded


def _combine(sign: str, left: Ways, right: Ways) -> Ways:
    ways: Ways = defaultdict(int)
    for one, one_count in left.items():
        for other, other_count in right.items():
            ways[work_out(sign, one, other)] += one_count * other_count
    return ways


def _plain(handful: Handful) -> Ways:
    """With one more die, a total has the ways of the `sides` totals just below it."""
    counts = [1]
    for _ in range(handful.count):
        running = list(accumulate(counts + [0] * (handful.sides - 1)))
        counts = list(map(sub, running, [0] * handful.sides + running))
    return dict(enumerate(counts, handful.count))


def _throw(handful: Handful) -> Ways:
    """The face that stands after any rerolls."""
    rerolled = handful.rerolled
    if handful.reroll_once:
        return {
            face: len(rerolled) + handful.size * (face not in rerolled) for face in handful.faces
        }
    return {face: 1 for face in handful.faces if face not in rerolled}


def _die(handful: Handful) -> Ways:
    """What one die is worth, with its explosions."""
    throw, top, depth = _throw(handful), handful.top, handful.throws - 1
    out_of = sum(throw.values())
    ways: Ways = defaultdict(int)
    for explosions in range(depth + 1):
        share = throw.get(top, 0) ** explosions * out_of ** (depth - explosions)
        so_far = explosions * handful.worth(top)
        for face, count in throw.items():
            if share and (face != top or explosions == depth):
                ways[so_far + handful.worth(face)] += share * count
    return ways


def _kept(handful: Handful) -> Ways:
    """Deals the dice out face by face, best first, until the kept ones are all placed."""
    # Dice that are counted are still kept by their faces.
    die = _throw(handful) if handful.success else _die(handful)
    worse = sum(die.values())
    unfinished = {(0, 0): 1}
    ways: Ways = defaultdict(int)
    for face in sorted(die, reverse=handful.highest):
        worse -= die[face]
        worth = handful.worth(face)
        # With `placed` dice dealt: the ways for too few to show this face, and for enough to.
        short, enough = [], []
        for placed in range(handful.keep):
            rest = handful.count - placed
            few = [comb(rest, n) * die[face] ** n for n in range(handful.keep - placed)]
            too_few = sum(count * worse ** (rest - n) for n, count in enumerate(few))
            short.append(few)
            enough.append((die[face] + worse) ** rest - too_few)
        following: dict[tuple[int, int], int] = defaultdict(int)
        for (placed, total), count in unfinished.items():
            ways[total + worth * (handful.keep - placed)] += count * enough[placed]
            for n, choices in enumerate(short[placed]):
                following[placed + n, total + worth * n] += count * choices
        unfinished = following
    return {total: count for total, count in ways.items() if count}
