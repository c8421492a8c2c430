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


class Points(Record, frozen=True):
    """What a new character has to spend, and what each thing costs."""

    attributes: Count
    per_score: Count
    training: Count
    new_mo: Count
    raise_mo: Count
    specialization: Count
    # The least score of the MO on which a specialization rests.
    specializing_mo: Count = 0


class Exceptional(Record, frozen=True):
    """`training` counts only if the ability is a character's primary one."""

    training: Count = 0
    frees_specializations: bool = False


class Chapters(Record, frozen=True):
    names: list[str]
    first: Positive


class Wounds(Record, frozen=True):
    """`recovery_only` leaves the incapacitated no other check."""

    per_emptied_pool: Count
    recovery_only: bool = False


class Npcs(Record, frozen=True):
    """They have one pool, which is called `label`."""

    label: str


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
    points: Points | None = None
    exceptional: dict[Id, Exceptional] = {}
    chapters: Chapters | None = None
    wounds: Wounds | None = None
    npcs: Npcs | None = None
    # For each pool, the id of its Armor score.
    armor_scores: dict[Id, ValueId] = {}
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
    other_specializations: list[str] = []
    # The primary one first.
    exceptional: list[str] = []
    # Left out, it follows from the level.
    chapter: Positive | None = None
    scores: dict[ValueId, int] = {}
    mos: dict[Id, Mo] = {}
    # Points that came after creation.
    granted: dict[ValueId, int] = {}
    # How many, by the pool that each came from.
    wounds: dict[Id, Count] = {}


CoolScene = Scene[CoolCharacter, CoolRules]
