"""Things that are carried."""

from gmscreen.model.abilities import Ability
from gmscreen.model.record import Count, Id, Price, ValueId


class ItemTraits(Ability, frozen=True, kw_only=True):
    """The keys that an item on a sheet shares with its entry in the rules, and which it overrides.

    What it does when used is its own ability keys, or else `ability`: a table of those keys, or the
    name of a spell. That costs one of its `charges` or `uses`, or with neither, the item itself.
    """

    # What one of them is worth.
    value: Price | None = None
    # These count while it is carried and not stowed.
    mods: dict[ValueId, int] = {}
    charges: Count | None = None
    ability: Ability | Id = ""
    # Too big for a pack, in a game that counts such things apart.
    oversized: bool = False
    # The sides of its supply die, in a game that rolls one after each use.
    supply: Count = 0

    # A weapon's. One with a bonus is magic without saying so.
    on_hit: Ability | Id = ""
    damage_type: Id = ""
    magic: bool = False
    silver: bool = False
    ammo: Id | list[Id] = ""


class Item(ItemTraits, frozen=True):
    """Takes what it leaves out from the rules' entry for `kind`, or else for its own key."""

    name: str = ""
    count: Count = 1
    kind: Id = ""
    bonus: int = 0
    weight: float | None = None
    stowed: bool = False
    # How many steps it has worsened, in a game whose gear wears out.
    wear: Count = 0
    notes: str = ""
    # All that the players know it as, until it is identified.
    unidentified: str = ""
