"""How the party spent a rest, for games in which that bears on recovery."""

from msgspec import Struct


class Stay(Struct, frozen=True, kw_only=True):
    """Whole `days` and their nights, or one night if 0. `penalties` are those that the GM gave."""

    days: int = 0
    lodged: bool = False
    # In good beds, as lodgers always are.
    in_bed: bool = False
    penalties: int = 0
    # For how many days each has food, where rations are counted.
    meals: dict[str, int] = {}
    # Who had a project under way as it began.
    working: frozenset[str] = frozenset()
