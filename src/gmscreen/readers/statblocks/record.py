"""A stat block's numbers as its source gives them. What the source leaves out is None or empty."""

from msgspec import Struct

from gmscreen.readers.reading import Remark

UNARMOURED_ASCENDING = 10


class HitDice(Struct, frozen=True):
    """`3+1**` is three dice, a bonus of 1 and two stars. `½` is one d4, and `1hp` has no dice."""

    count: int
    bonus: int = 0
    sides: int = 8
    stars: int = 0
    up_to: int | None = None  # the 7 of `3 to 7`

    @property
    def dice(self) -> str:
        """The roll for hit points, in dice notation."""
        if not self.count:
            return str(self.bonus)
        return f"{self.count}d{self.sides}" + (f"{self.bonus:+}" if self.bonus else "")

    @property
    def level(self) -> float:
        """How many hit dice it counts as: a half for `½`, and 0 for `1hp`."""
        return 0.5 if self.count == 1 and self.sides < 6 else self.count


class ArmourClass(Struct, frozen=True):
    """`better_by` is the distance from unarmoured. It is None where the text doesn't show the
    scale, and then `number` is all that is known.
    """

    number: int
    better_by: int | None = None
    # What the rest of the block suggests, as (unarmoured, descending): to offer, not to assume.
    likely_scale: tuple[int, bool] | None = None

    def distance(self, unarmoured: int | None = None, descending: bool = False) -> int | None:
        """How much better than unarmoured, given the source's scale for where it isn't shown."""
        if self.better_by is not None or unarmoured is None:
            return self.better_by
        return unarmoured - self.number if descending else self.number - unarmoured


class Attack(Struct, frozen=True):
    """`2 × claw +1 (1d4 + poison)`. Attacks of one `choice` are made together in a round."""

    name: str
    count: int = 1
    damage: str = ""  # dice notation or a fixed number; empty for `gaze (petrification)`
    rider: str = ""  # what else the damage says: `poison`, `per round`
    to_hit: int | None = None
    by_weapon: bool = False
    weapon_bonus: int = 0  # the 1 of `by weapon +1`
    choice: int = 0  # goes up at each `or`


class Movement(Struct, frozen=True):
    feet: int  # in a round
    mode: str = ""  # `fly`, `swim`, `burrow`, `climb` or the source's word; empty on foot


class Saves(Struct, frozen=True):
    """`targets` are for death, wands, paralysis, breath and spells, in that order."""

    targets: tuple[int, ...] = ()
    as_class: str = ""  # `fighter`, `cleric`, `magic-user`, `thief`, `normal man`, `elf`...
    as_level: int | None = None


class Trait(Struct, frozen=True):
    """A named paragraph, such as `**Paralysis:** For 2d4 turns`."""

    name: str
    text: str


class StatBlock(Struct, frozen=True, kw_only=True):
    name: str
    hit_dice: HitDice | None = None
    hp: int | None = None  # a stated total or average
    armour_class: ArmourClass | None = None
    damage_reduction: int | None = None  # Cairn's `1 Armor`
    attacks: tuple[Attack, ...] = ()
    attack_bonus: int | None = None
    movement: tuple[Movement, ...] = ()
    saves: Saves | None = None
    morale: int | None = None  # on 2d6
    xp: int | None = None
    appearing: str = ""  # dice notation or a number
    appearing_in_lair: str = ""
    treasure: str = ""
    scores: dict[str, int] = {}  # `str`, `dex`, `wil`...: Cairn's scores
    modifiers: dict[str, int] = {}  # `str`, `dex`, `con`...: Shadowdark's bonuses
    needs_magic: bool = False  # plain weapons don't harm it
    traits: tuple[Trait, ...] = ()
    text: str = ""  # the whole entry, as the source has it


class Sighting(Struct, frozen=True):
    """A stat block in the midst of prose: `text[start:end]`, from its count to its last value."""

    block: StatBlock
    start: int
    end: int
    line: int
    count: str = ""  # the `4` or `1d6` before the name
    hp_each: tuple[int, ...] = ()  # `HP 3 ☐☐☐ 5 ☐☐☐☐☐`
    remarks: tuple[Remark, ...] = ()
