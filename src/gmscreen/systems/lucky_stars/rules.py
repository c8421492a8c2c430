"""The shape of rules/lucky-stars/, and of a Lucky Stars character's file."""

from typing import Annotated, Final, Literal

from msgspec import Meta

from gmscreen.model.creatures import Character, LevelNumber
from gmscreen.model.record import Count, DiceText, Id, Positive, Record, ValueId
from gmscreen.model.rules import Armour, Rules, Weapon
from gmscreen.play.scene import Scene
from gmscreen.systems.lucky_stars import fight_rules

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
    """On `one_scale`, advantage and disadvantage offset step for step."""

    dice: FewDice
    sides: Annotated[int, Meta(ge=2, le=100)]
    explodes: bool
    minor: int
    major: FewDice
    save: ValueId
    save_against: int
    one_scale: bool = False
    ties_hit: bool = True
    against_senseless: Annotated[int, Meta(ge=0, le=2)] = 0
    targets: dict[Id, Annotated[list[int], Meta(min_length=1, max_length=2)]] = {}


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


class Size(Record, frozen=True):
    """`step` counts from medium."""

    step: int
    mods: dict[ValueId, int] = {}


class Feature(Record, frozen=True):
    """Its `mods` count once for each `every_levels`: at least once, and up to `most` times.

    One that is taken `with_a` type of weapon or armour counts only with that type.
    """

    name: str = ""
    also: list[Id] = []
    text: str = ""
    mods: dict[ValueId, int] = {}
    every_levels: Count = 0
    most: Count = 0
    with_a: Literal["", "weapon", "armour"] = ""
    times: Positive = 1
    needs: dict[ValueId, int] = {}
    ap_when_hurt: Count = 0


class FeatureSlots(Record, frozen=True):
    first_level: Count
    racial: Count
    later_level: Count


class Carrying(Record, frozen=True):
    attribute: ValueId
    base: int
    per_point: int
    per_negative_point: int
    bulky: int
    points_per_bulky: Positive


class LuckyWeapon(Weapon, frozen=True, kw_only=True):
    two_handed: bool = False
    versatile: bool = False


class LuckyArmour(Armour, frozen=True, kw_only=True):
    # Added to each attribute in the rules' `armour_hampers` while it is worn.
    penalty: int = 0


class LuckyRules(Rules, frozen=True, kw_only=True):
    weapons: dict[Id, LuckyWeapon] = {}  # type: ignore[assignment]
    armour: dict[Id, LuckyArmour] = {}  # type: ignore[assignment]
    conditions: dict[Id, fight_rules.LuckyCondition] = {}  # type: ignore[assignment]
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
    damage: fight_rules.Damage | None = None
    surprise: fight_rules.Surprise | None = None
    action_points: fight_rules.ActionPoints | None = None
    actions: dict[Id, fight_rules.Deed] = {}
    dying: fight_rules.Dying | None = None
    wounds: fight_rules.Wounds | None = None
    stress: fight_rules.Stress | None = None
    supply: fight_rules.ShrinkingDie | None = None
    carrying: Carrying | None = None
    armour_hampers: list[ValueId] = []
    sizes: dict[Id, Size] = {}
    features: dict[Id, Feature] = {}
    feature_slots: FeatureSlots | None = None


def lacking(what: str) -> str:
    return f"This campaign's rules have no {what}. `upgrade` brings the newest."


class LuckyCharacter(Character, frozen=True, kw_only=True):
    """`pooled` holds while the scores wait in the party's rolls. `raised` is from levels.

    `hot_headed_used` is whether Hot-Headed has been used this evening.
    """

    race: str = ""
    size: Id = ""
    features: list[str] = []
    hot_headed_used: bool = False
    level: LevelNumber = 1
    pooled: bool = False
    scores: dict[ValueId, Score] = {}
    raised: dict[ValueId, Count] = {}

    def base(self, attribute: str) -> int:
        """The value before modifiers. A null attribute counts as 0."""
        score = self.scores.get(attribute, 0)
        return 0 if score == NULL else score + self.raised.get(attribute, 0)


LuckyScene = Scene[LuckyCharacter, LuckyRules]
