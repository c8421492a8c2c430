"""The shape of the rules for fights, wounds and conditions. A table that is absent is off."""

from typing import Annotated, Literal

from msgspec import Meta

from gmscreen.model.abilities import Condition
from gmscreen.model.record import Count, DiceText, Id, Positive, Record, ValueId

Sides = Annotated[int, Meta(ge=2, le=100)]


class Damage(Record, frozen=True):
    """`die` becomes `smaller` or `larger` for an attacker who is `size_gap` sizes from the target.

    Winning by `second_die_at` adds a die, and two hands add `two_hands` to each.
    """

    die: DiceText
    smaller: DiceText
    larger: DiceText
    size_gap: Positive
    second_die_at: Positive
    two_hands: int
    unarmed: int
    least: Count
    type: Id


class Surprise(Record, frozen=True):
    first_strike: int


class ActionPoints(Record, frozen=True):
    """One who is crippled gains `strain_stress` in each round that they use `strain_at`."""

    each_turn: Count
    strain_at: Positive
    strain_stress: Count


class Deed(Record, frozen=True):
    """What action points buy. It may need a `hit`, and then a `contest` won `against` the target.

    Then it `gives` the target an effect. One that `ends` an effect ends the target's, if it is
    `on_another`.
    """

    ap: Count
    once: bool = False
    moves: bool = False
    hit: bool = False
    contest: list[ValueId] = []
    against: list[ValueId] = []
    gives: Id = ""
    ends: Id = ""
    on_another: bool = False
    does: Literal["", "reset-def", "press"] = ""
    text: str = ""


class RisingCheck(Record, frozen=True):
    attribute: ValueId
    against: int
    rises: Positive


class Dying(Record, frozen=True):
    """`lethal` and `nonlethal` are the severities of the wounds that each way of falling leaves."""

    check: RisingCheck
    lethal: Id
    nonlethal: Id
    aid_against: int
    aid_vit: Positive


class Severity(Record, frozen=True):
    """In the first half of its healing, `reopens_at` AP in a round make it one of `reopens_as`."""

    against: int
    ap: Count
    days: DiceText
    reopens_at: Count = 0
    reopens_as: Id = ""


class WoundKind(Record, frozen=True):
    """It `brings` a condition, and `leaves` one until it heals, or `arm` in place of that."""

    brings: Id = ""
    leaves: Id = ""
    arm: Id = ""
    stress: Count = 0
    stress_until: Literal["dressed", "healed"] = "healed"


class Wounds(Record, frozen=True):
    """An attack that takes `from_vit` also wounds. Bleeding is dressed as a `bleeding_as` one."""

    from_vit: Positive
    attribute: ValueId
    kit: Id
    bleeding_as: Id
    severities: dict[Id, Severity]
    kinds: dict[Id, WoundKind]


class Stress(Record, frozen=True):
    attribute: ValueId
    divisor: Positive
    least: Positive
    per_point_over: int


class ShrinkingDie(Record, frozen=True):
    """A roll of `shrinks_on` or less steps down to the next of its `sides`."""

    sides: Annotated[list[Sides], Meta(min_length=1)]
    shrinks_on: Count

    def after(self, sides: int) -> int:
        """0 after the smallest."""
        return max((each for each in self.sides if each < sides), default=0)


class Nausea(Record, frozen=True):
    """Using `ap` in a round needs a check, or else `brings` another condition."""

    ap: Positive
    attribute: ValueId
    against: int
    brings: Id


class LuckyCondition(Condition, frozen=True):
    """`nulls` are attributes. One who is `senseless` counts them all as 0, and is easier to hit.

    A `rest` ends one that has `rest_minutes`. For one that is `situational` the game gives no
    number, so an attack by or on its bearer reminds the GM of it.
    """

    stress: Count = 0
    nulls: list[ValueId] = []
    defenseless: bool = False
    senseless: bool = False
    motionless: bool = False
    situational: bool = False
    rest_minutes: Count = 0
    blood_die: ShrinkingDie | None = None
    nausea: Nausea | None = None
    suffocates: RisingCheck | None = None
