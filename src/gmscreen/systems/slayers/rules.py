"""The shape of rules/slayers/, and of a Slayers character's file."""

from typing import Annotated

from msgspec import Meta

from gmscreen.model.creatures import Character, LevelNumber
from gmscreen.model.record import Count, DiceText, Id, Positive, Record, ValueId
from gmscreen.model.rules import Rules
from gmscreen.play.scene import Scene

HowManyDice = Annotated[int, Meta(ge=1, le=100)]


class Race(Record, frozen=True):
    """An attribute that `start` leaves out starts at 0."""

    name: str = ""
    start: dict[ValueId, int] = {}


class Creation(Record, frozen=True):
    race: Id
    coin: Count
    kit: dict[Id, Count]
    maximums: dict[Id, Count]


class Development(Record, frozen=True):
    die: DiceText
    roll: HowManyDice
    keep: HowManyDice
    attribute_cost: Positive
    secondary_cost: Positive
    secondary_level: Positive
    xp_per_level: Count


class Secondary(Record, frozen=True):
    tied: ValueId
    name: str = ""


class Style(Record, frozen=True):
    """The secondaries that bear on a kind of attack. The GM applies those that are `shown`."""

    accuracy: ValueId
    power: ValueId
    shown: list[ValueId]
    pool: Id


class Combat(Record, frozen=True):
    """The game gives no attack roll. `stand_in` serves until a house rule gives `dice`."""

    stand_in: DiceText
    unarmoured: int
    initiative: ValueId
    martial: Style
    spell: Style
    dice: DiceText | None = None


class Mitigation(Record, frozen=True):
    damage: ValueId
    effect: ValueId


class Checks(Record, frozen=True):
    dice: DiceText
    save: ValueId
    save_against: int


class Rest(Record, frozen=True):
    """Per cent of each pool's maximum."""

    night: dict[Id, Count]
    day: dict[Id, Count]


class SlayersRules(Rules, frozen=True, kw_only=True):
    attributes: list[ValueId]
    races: dict[Id, Race]
    creation: Creation
    development: Development
    secondaries: dict[ValueId, Secondary]
    combat: Combat
    mitigation: Mitigation
    checks: Checks
    rest: Rest


class SlayersCharacter(Character, frozen=True, kw_only=True):
    """The repository is what `levels` put in, less what `raised` cost, plus `granted`."""

    race: Id = ""
    level: LevelNumber = 1
    maximums: dict[Id, Count] = {}
    scores: dict[ValueId, int] = {}
    raised: dict[ValueId, Count] = {}
    granted: dict[ValueId, int] = {}
    levels: dict[LevelNumber, dict[ValueId, Count]] = {}
    unassigned: dict[LevelNumber, list[Count]] = {}


SlayersScene = Scene[SlayersCharacter, SlayersRules]
