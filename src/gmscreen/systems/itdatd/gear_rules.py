"""The keys that this game adds to weapons, armour and gear."""

from typing import Literal, get_args

from gmscreen.model.record import Count, DiceText, Positive
from gmscreen.model.rules import Armour, Gear, Weapon

Size = Literal["light", "medium", "heavy", "plate", "buckler", "small", "body"]
# Each from the lightest.
SUITS: tuple[Size, ...] = get_args(Size)[:4]
SHIELDS: tuple[Size, ...] = ("buckler", "small", "medium", "body")


class ItdatdGear(Gear, frozen=True, kw_only=True):
    """It weighs 1 EP for each `per_ep` of them, or part of that many."""

    per_ep: Positive | None = None


class ItdatdWeapon(Weapon, frozen=True, kw_only=True):
    """`reload` is in actions."""

    per_ep: Positive | None = None
    thrown: bool = False
    versatile: bool = False
    two_hands: bool = False
    heavy: bool = False
    blunt: bool = False
    # At no penalty.
    subdues: bool = False
    reload: Count = 0


class ItdatdArmour(Armour, frozen=True, kw_only=True):
    """`weight` is its EP when worn or held, and `packed` when it is not."""

    size: Size | None = None
    packed: Count | None = None
    block: Count = 0
    break_die: DiceText | None = None
