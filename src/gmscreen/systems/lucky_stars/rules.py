"""The shape of rules/lucky-stars/, and of a Lucky Stars character's file."""

from typing import Annotated, Final, Literal

from msgspec import Meta

from gmscreen.model.creatures import Character, LevelNumber
from gmscreen.model.record import Count, DiceText, Id, Positive, Record, ValueId
from gmscreen.model.rules import Rules
from gmscreen.play.scene import Scene

NULL: Final = "null"

Score = Literal["null"] | int
FewDice = Annotated[int, Meta(ge=0, le=20)]


class Attributes(Record, frozen=True):
    physical: list[ValueId]
    mental: list[ValueId]
    dice: DiceText
    cap: int

    @property
    def names(self) -> list[str]:
        return [*self.physical, *self.mental]


class Poor(Record, frozen=True):
    """An attribute is poor `under` a value. The others say how many it takes."""

    under: int
    crippled: Positive
    unconscious: Positive


class Checks(Record, frozen=True):
    dice: FewDice
    sides: Annotated[int, Meta(ge=2, le=100)]
    explodes: bool
    minor: int
    major: FewDice
    save: ValueId
    save_against: int


class Luck(Record, frozen=True):
    base: int
    highest_total: int
    lowest_total: int
    lowest_physical: int
    lowest_mental: int
    least: Count
    dice: DiceText


class Defense(Record, frozen=True):
    attributes: list[ValueId]
    least: Positive


class Vitality(Record, frozen=True):
    attribute: ValueId
    divisor: Positive
    least: Positive


class Speed(Record, frozen=True):
    attribute: ValueId
    base: int
    per_point: int
    negative: int
    crippled: int


class Combat(Record, frozen=True):
    melee: ValueId
    ranged: ValueId
    initiative: list[ValueId]


class Advancement(Record, frozen=True):
    point_every: Positive
    xp_per_level: Count


class Rest(Record, frozen=True):
    night_vit: Count
    day_vit: Count


class Creation(Record, frozen=True):
    coin: Count
    kit: dict[Id, Count]


class LuckyRules(Rules, frozen=True, kw_only=True):
    attributes: Attributes
    poor: Poor
    checks: Checks
    luck: Luck
    defense: Defense
    vitality: Vitality
    speed: Speed
    combat: Combat
    advancement: Advancement
    rest: Rest
    creation: Creation


class LuckyCharacter(Character, frozen=True, kw_only=True):
    """`pooled` holds while the scores wait in the party's rolls. `raised` is from levels."""

    race: str = ""
    level: LevelNumber = 1
    pooled: bool = False
    scores: dict[ValueId, Score] = {}
    raised: dict[ValueId, Count] = {}

    def base(self, attribute: str) -> int:
        """The value before modifiers. A null attribute counts as 0."""
        score = self.scores.get(attribute, 0)
        return 0 if score == NULL else score + self.raised.get(attribute, 0)


LuckyScene = Scene[LuckyCharacter, LuckyRules]
