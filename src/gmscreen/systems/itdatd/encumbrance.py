"""What someone carries, in encumbrance points, and what it does to their speed."""

from collections.abc import Mapping
from fractions import Fraction

from gmscreen.play.gear import item_name
from gmscreen.play.rulebook import Origin, Rulebook
from gmscreen.play.sheet import Part, Value
from gmscreen.systems.itdatd.rules import Adventurer, ItdatdRules, Load
from gmscreen.words import listing, with_count

_LISTS = ("weapons", "armour", "gear")


def carried(book: Rulebook[ItdatdRules], character: Adventurer) -> list[Part]:
    """Stowed gear weighs too. Fractions of an EP add up, and the sum rounds down."""
    weights: list[tuple[str, Fraction, Origin]] = []
    for item_id, item in character.gear.items():
        kind, weight = item.kind or item_id, item.weight
        origin: Origin = "sheet"
        for listed in _LISTS:
            if item.weight is None and (ware := getattr(book.rules, listed).get(kind)):
                weight, origin = ware.weight, book.origin(listed, kind, "weight")
        name = with_count(item_name(book.rules, item_id, item), item.count)
        # By way of its text, so that ten of 0.1 are exactly 1.
        weights.append((name, Fraction(str(weight or 0)) * item.count, origin))
    if per_ep := book.rules.encumbrance.coins_per_ep:
        coin = Fraction(str(max(0, character.coin))) / per_ep
        weights.append(
            (f"{character.coin:,} coin", coin, book.origin("encumbrance", "coins_per_ep"))
        )
    parts = [Part(name, int(ep), origin) for name, ep, origin in weights if ep and not ep % 1]
    if odd := [each for each in weights if each[1] % 1]:
        total = sum(ep for _, ep, _ in odd)
        label = f"{listing((name for name, _, _ in odd), most=2)}: {float(total):g}, rounded down"
        origin = "house" if any(each[2] == "house" for each in odd) else "default"
        parts.append(Part(label, int(total // 1), origin))
    return parts


def load_of(rules: ItdatdRules, values: Mapping[str, Value]) -> tuple[str, Load] | None:
    """The heaviest load whose breakpoint has been reached."""
    ep = values["encumbrance"].total
    met = [each for each in rules.encumbrance.loads.items() if ep >= values[f"{each[0]}_at"].total]
    return max(met, key=lambda each: each[1].at, default=None)


def slowing(book: Rulebook[ItdatdRules], values: Mapping[str, Value], speed: int) -> list[Part]:
    """What the load takes from a speed that Agility has already changed."""
    if not (found := load_of(book.rules, values)):
        return []
    key, load = found
    left = max(speed - load.slows, min(speed, book.rules.encumbrance.least_speed))
    left = left if load.top_speed is None else min(left, load.top_speed)
    label = f"{load.name or key} at {values['encumbrance'].text}"
    return [Part(label, left - speed, book.origin("encumbrance", "loads", key))] * (left != speed)
