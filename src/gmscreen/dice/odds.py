"""The exact distribution of any dice, as the number of ways to roll each total."""

from collections import defaultdict
from functools import lru_cache
from math import comb

from gmscreen.dice.notation import MAX_EXPLOSIONS, Handful, Node, Sum, parse, work_out
from gmscreen.errors import Refusal

MAX_STEPS = 2_000_000
MAX_TOTALS = 20_000

Ways = dict[int, int]


@lru_cache(maxsize=256)
def ways_to_roll(dice: str | int) -> Ways:
    node = dice if isinstance(dice, int) else parse(dice)
    _, _, totals, steps = _cost(node)
    if steps > MAX_STEPS or totals > MAX_TOTALS:
        raise Refusal("Those dice have too many outcomes to work out. Use fewer or smaller dice.")
    return dict(sorted(_ways(node).items()))


def extremes(dice: str | int) -> tuple[int, int]:
    """The least and the most that dice can come to."""
    ways = ways_to_roll(dice)
    return min(ways), max(ways)


def average(dice: str | int) -> int:
    ways = ways_to_roll(dice)
    return sum(total * count for total, count in ways.items()) // sum(ways.values())


def _cost(node: Node) -> tuple[int, int, int, int]:
    """Bounds on the lowest total, the highest, their number, and the steps to find them."""
    if isinstance(node, int):
        return node, node, 1, 0
    if isinstance(node, Handful):
        top = node.sides * (1 + MAX_EXPLOSIONS * node.explodes)
        totals = node.keep * (top - 1) + 1
        choices = node.count if node.keep == node.count else node.keep * (node.keep + 3) // 3
        return node.keep, node.keep * top, totals, top + top * totals * choices // 2 * (choices > 1)
    if not isinstance(node, Sum):
        low, high, totals, steps = _cost(node.inner)
        return 0, max(-low, high), totals, steps + totals
    left, right = _cost(node.left), _cost(node.right)
    reach = max(-left[0], left[1])
    ends = (
        [-reach, reach]
        if node.sign == "/"
        else [work_out(node.sign, one, other) for one in left[:2] for other in right[:2]]
    )
    pairs = left[2] * right[2]
    return min(ends), max(ends), min(pairs, max(ends) - min(ends) + 1), left[3] + right[3] + pairs


def _ways(node: Node) -> Ways:
    if isinstance(node, int):
        return {node: 1}
    if isinstance(node, Sum):
        return _combine(node.sign, _ways(node.left), _ways(node.right))
    if isinstance(node, Handful):
        if node.keep < node.count:
            return _kept(node)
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


def _die(handful: Handful) -> Ways:
    sides, depth = handful.sides, MAX_EXPLOSIONS * handful.explodes
    return {
        sides * explosions + face: sides ** (depth - explosions)
        for explosions in range(depth + 1)
        for face in range(1, sides + (explosions == depth))
    }


def _kept(handful: Handful) -> Ways:
    """Deals the dice out face by face, best first, until the kept ones are all placed."""
    if not handful.keep:
        return {0: 1}
    die = _die(handful)
    worse = sum(die.values())
    unfinished = {(0, 0): 1}
    ways: Ways = defaultdict(int)
    for face in sorted(die, reverse=handful.highest):
        worse -= die[face]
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
            ways[total + face * (handful.keep - placed)] += count * enough[placed]
            for n, choices in enumerate(short[placed]):
                following[placed + n, total + face * n] += count * choices
        unfinished = following
    return {total: count for total, count in ways.items() if count}
