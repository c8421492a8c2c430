"""What someone carries, in encumbrance points, and what it does to their speed."""

from collections.abc import Mapping
from fractions import Fraction

from msgspec.structs import replace

from gmscreen.model.coins import fraction
from gmscreen.play.gear import item_name
from gmscreen.play.rulebook import Origin, Rulebook
from gmscreen.play.sheet import Part, Value
from gmscreen.systems.itdatd.classes import sources
from gmscreen.systems.itdatd.gear_rules import ItdatdArmour, ItdatdGear, ItdatdWeapon
from gmscreen.systems.itdatd.rules import Adventurer, ItdatdRules, Load
from gmscreen.words import counted, listing, with_count

_LISTS = ("weapons", "armour", "gear")


def carried(book: Rulebook[ItdatdRules], character: Adventurer) -> list[Part]:
    """Stowed gear weighs too. Fractions of an EP add up, and the sum rounds down."""
    weights: list[tuple[str, Fraction, Origin]] = []
    worn = {in_use(book.rules, character, shield=shield) for shield in (False, True)}
    for item_id, item in character.gear.items():
        kind, weight = item.kind or item_id, item.weight
        origin: Origin = "sheet"
        name, count = with_count(item_name(book.rules, item_id, item), item.count), item.count
        for listed in _LISTS:
            if item.weight is None and (ware := getattr(book.rules, listed).get(kind)):
                weight, origin = ware.weight, book.origin(listed, kind, "weight")
                if origin != "house" and (ep := _counted_ep(ware, count, item_id in worn)):
                    weight, count, origin = ep[0], 1, book.origin(listed, kind, ep[1])
        # By way of its text, so that ten of 0.1 are exactly 1.
        weights.append((name, Fraction(str(weight or 0)) * count, origin))
    if per_ep := book.rules.encumbrance.coins_per_ep:
        coin, origin = fraction(max(0, character.coin)), book.origin("encumbrance", "coins_per_ep")
        if worths := book.rules.encumbrance.coin_worths:
            count = _fewest_coins(coin, worths)
            weights.append((counted(count, "coin"), Fraction(-(-count // per_ep)), origin))
        else:
            weights.append((f"{character.coin:,} coin", coin / per_ep, origin))
    parts = [Part(name, int(ep), origin) for name, ep, origin in weights if ep and not ep % 1]
    if odd := [each for each in weights if each[1] % 1]:
        total = sum(ep for _, ep, _ in odd)
        label = f"{listing((name for name, _, _ in odd), most=2)}: {float(total):g}, rounded down"
        origin = "house" if any(each[2] == "house" for each in odd) else "default"
        parts.append(Part(label, int(total // 1), origin))
    return parts


def _fewest_coins(amount: Fraction, worths: list[float]) -> int:
    total = 0
    for worth in sorted(worths, reverse=True):
        count, amount = divmod(amount, fraction(worth))
        total += count
    return total


def in_use(rules: ItdatdRules, character: Adventurer, *, shield: bool) -> str:
    """The line of gear that has the armour they wear, or the shield they hold; empty if none."""
    worth = {
        key: armour.bonus + item.bonus
        for key, item in reversed(character.gear.items())
        if (armour := rules.armour.get(item.kind or key))
        and armour.shield == shield
        and item.count
        and not item.stowed
    }
    return max(worth, key=worth.__getitem__, default="")


def _counted_ep(
    ware: ItdatdWeapon | ItdatdArmour | ItdatdGear, count: int, worn: bool
) -> tuple[float, str] | None:
    """The EP of a whole line and the key that gives it, where that is not `weight` times count."""
    if not isinstance(ware, ItdatdArmour):
        return (-(-count // ware.per_ep), "per_ep") if ware.per_ep else None
    if ware.packed is None:
        return None
    return ware.weight * worn + ware.packed * (count - worn), "packed"


def load_of(rules: ItdatdRules, values: Mapping[str, Value]) -> tuple[str, Load] | None:
    """The heaviest load whose breakpoint has been reached."""
    ep = values["encumbrance"].total
    met = [each for each in rules.encumbrance.loads.items() if ep >= values[f"{each[0]}_at"].total]
    return max(met, key=lambda each: each[1].at, default=None)


def as_borne(rules: ItdatdRules, character: Adventurer, key: str, load: Load) -> Load:
    """Some are slowed less by it than others."""
    own = [traits.slows[key] for *_, traits in sources(rules, character) if key in traits.slows]
    return replace(load, slows=min([load.slows, *own]))


def slowing(
    book: Rulebook[ItdatdRules], character: Adventurer, values: Mapping[str, Value], speed: int
) -> list[Part]:
    """What the load takes from a speed that Agility has already changed."""
    if not (found := load_of(book.rules, values)):
        return []
    key, load = found[0], as_borne(book.rules, character, *found)
    left = max(speed - load.slows, min(speed, book.rules.encumbrance.least_speed))
    left = left if load.top_speed is None else min(left, load.top_speed)
    label = f"{load.name or key} at {values['encumbrance'].text}"
    return [Part(label, left - speed, book.origin("encumbrance", "loads", key))] * (left != speed)
