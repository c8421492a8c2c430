"""A game's rules for turning another game's stat block into one of its monsters."""

from math import floor
from typing import Annotated, Literal

from msgspec import Meta

from gmscreen.model.record import Coin, Count, DiceText, Id, Positive, Record, ValueId

_Factor = Annotated[float, Meta(ge=-1000, le=1000)]


class Scale(Record, frozen=True):
    """A number that follows from hit dice."""

    base: _Factor = 0
    per_die: _Factor = 0
    least: int = 0
    most: int = 99

    def at(self, hit_dice: float) -> int:
        return max(self.least, min(self.most, floor(self.base + self.per_die * hit_dice)))


class Conversion(Record, frozen=True, kw_only=True):
    """The source's own numbers are kept, but for those that the game `lacks` a like of.

    `weapon` is the damage of "by weapon". `die_percent` scales the size of each die of damage.
    """

    unarmoured: int
    lacks: list[Literal["ac", "hp", "to_hit", "save"]] = []
    weapon: DiceText
    # For a game in which every attack does the same dice, which are then `weapon` as it stands.
    always_by_weapon: bool = False
    die_percent: Annotated[int, Meta(ge=1, le=1000)] = 100
    area_targets: Positive
    to_hit: Scale
    save: Scale
    xp: list[Count]
    xp_percent_per_star: Count
    # Whether `xp` also serves a monster that the GM gives hit dice and no XP.
    xp_for_new_monsters: bool = False
    values: dict[ValueId, Scale] = {}
    # What a module's coins are worth, in a campaign that hasn't named them.
    coins: dict[Id, Coin] = {}

    def xp_at(self, hit_dice: float, stars: int) -> int:
        usual = self.xp[min(int(hit_dice), len(self.xp) - 1)] if self.xp else 0
        return usual * (100 + stars * self.xp_percent_per_star) // 100
