"""The shape of what a class or an ancestry gives."""

from gmscreen.model.record import Amount, Count, Id, Positive, Record, ValueId


class Traits(Record, frozen=True, kw_only=True):
    """Each of the `_steps` moves a die, or the heaviest armour or shield allowed, up so far."""

    xp_percent: int = 0
    # Bonuses to the roll, by save or by sort of magic.
    saves: dict[ValueId, int] = {}
    load: int = 0
    # Feet that a load takes from speed, in place of its own `slows`.
    slows: dict[ValueId, Count] = {}
    henchmen: int = 0
    loyalty: int = 0
    resists: list[Id] = []
    small: bool = False
    armour_steps: Count = 0
    shield_steps: Count = 0
    grit_steps: Count = 0
    largest_grit_die: Positive = 12
    healing_steps: Count = 0
    ambush_steps: Count = 0
    weapon_steps: dict[Id, Count] = {}
    brawn_damage: int = 0
    block_adds_brawn: bool = False
    casts_in_armour: bool = False


class Benefit(Traits, frozen=True, kw_only=True):
    """What an ancestry offers to a class of this `kind`. A character has only one."""

    kind: Id
    text: str = ""


class ClassKind(Record, frozen=True):
    """`ages_as` is the class whose starting ages the others of its kind share."""

    silver: Amount
    ages_as: Id


class Ambush(Record, frozen=True):
    """One more `die` from each of the `levels`. With `beside_ally`, it needs no supremacy then."""

    die: Positive
    levels: list[Positive]
    beside_ally: bool = False
