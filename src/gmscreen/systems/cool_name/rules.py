"""The shape of rules/cool-name/, and of a Cool Name character's file."""

from gmscreen.model.creatures import Character
from gmscreen.model.record import Amount, Count, DiceText, Id, Positive, Record, Span, ValueId
from gmscreen.model.rules import Rules
from gmscreen.play.scene import Scene

BODY = "body"


class Scores(Record, frozen=True):
    """The human range. A score above it gets a note."""

    least: int
    usual: int
    most: int


class Vitality(Record, frozen=True):
    attributes: list[ValueId]
    recovery: ValueId


class Defense(Record, frozen=True):
    """It guards one `pool`. `weapon` and `shield` say whether that gear adds to it."""

    attribute: ValueId
    pool: Id
    specialization: int = 0
    weapon: bool = False
    shield: bool = False


class Initiative(Record, frozen=True):
    attributes: list[ValueId]


class Assault(Record, frozen=True):
    """An attack that needs no weapon. With no `attribute`, it is a spell."""

    pool: Id
    damage: Amount
    attribute: ValueId = ""


class Combat(Record, frozen=True):
    melee: ValueId
    ranged: ValueId
    blast_difficulty: int


class Creation(Record, frozen=True):
    coin: Count
    mo_score: Count
    kit: dict[Id, Count]


class Rest(Record, frozen=True):
    """A pool regains its recovery attribute this many times, and at least `least`."""

    night: Count
    day: Count
    least: Count


class CoolRules(Rules, frozen=True, kw_only=True):
    scores: Scores
    vitality: dict[Id, Vitality]
    defenses: dict[ValueId, Defense]
    initiative: Initiative
    casters: dict[Id, ValueId]
    assaults: dict[Id, Assault]
    combat: Combat
    creation: Creation
    rest: Rest
    # Dice by action score. The game's own chart is not bundled: only a house rule fills this.
    chart: dict[Span, DiceText] = {}

    @property
    def attributes(self) -> list[str]:
        return list(dict.fromkeys(a for each in self.vitality.values() for a in each.attributes))


class Mo(Record, frozen=True):
    score: Count
    name: str = ""
    defenses: list[ValueId] = []


class CoolCharacter(Character, frozen=True, kw_only=True):
    race: str = ""
    level: Positive = 1
    caster: Id = ""
    specializations: list[ValueId] = []
    scores: dict[ValueId, int] = {}
    mos: dict[Id, Mo] = {}


CoolScene = Scene[CoolCharacter, CoolRules]
