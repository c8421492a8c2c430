"""The shape of rules/itdatd/, and of a character's file."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, field

from gmscreen.model.abilities import Ability
from gmscreen.model.creatures import Character, LevelNumber
from gmscreen.model.record import (
    Amount,
    Count,
    DiceText,
    Id,
    Positive,
    Record,
    Span,
    ValueId,
)
from gmscreen.model.rules import Rules
from gmscreen.model.time import Moment
from gmscreen.play.scene import Scene
from gmscreen.systems.itdatd.blow_rules import Blows
from gmscreen.systems.itdatd.class_rules import Ambush, Benefit, ClassKind, Traits
from gmscreen.systems.itdatd.gear_rules import ItdatdArmour, ItdatdGear, ItdatdWeapon, Size
from gmscreen.systems.itdatd.magic_rules import Caster, Prepared, Slots, Spell
from gmscreen.systems.itdatd.tables import Attribute, Tables
from gmscreen.systems.itdatd.training_rules import Course, Drilling, Schooling, Training

StageName = Literal["young", "prime", "mature", "aging", "elderly"]
STAGES: tuple[StageName, ...] = get_args(StageName)

Source = Literal["start", "downtime"]


class Attributes(Record, frozen=True):
    dice: DiceText
    least: int
    most: int
    usual: int


class Unplayable(Record, frozen=True):
    any_at_most: int
    low: int
    low_count: Positive
    none_above: int


class Creation(Record, frozen=True, kw_only=True):
    ancestry: Id
    calling: Id = field(name="class")
    coin: Count
    combat_bonus: int


class Calling(Record, frozen=True):
    """A class, which is a word that Python keeps for itself.

    `combat_bonus`, `skill_bonus` and each of `saves` name one of the rules' `tracks`.
    """

    grit: Amount
    name: str = ""
    literate_from: int | None = None
    kit: dict[Id, Count] = {}
    kinds: list[Id] = []
    base_xp: Positive | None = None
    combat_bonus: Id = ""
    skill_bonus: Id = ""
    saves: dict[ValueId, Id] = {}
    primes: list[Attribute] = []
    least: dict[Attribute, int] = {}
    armour: Size | None = None
    shield: Size | None = None
    unfamiliar: list[Id] = []
    ambush: Ambush | None = None
    heals_per_level: Count = 0
    traits: Traits | None = None


class Pick(Record, frozen=True):
    """Some attributes of the player's choice. With no `among`, any will do.

    Those in `twice` may be named a second time.
    """

    count: Positive = 1
    by: Positive = 1
    among: list[Attribute] = []
    twice: list[Attribute] = []


class Stage(Record, frozen=True):
    age: Count
    optional: bool = False
    fixed: dict[Attribute, int] = {}
    up: Pick | None = None
    down: Pick | None = None


class Build(Record, frozen=True):
    """Each pair is male, then female. Height adds the `roll`, and weight that roll x `times`."""

    inches: Annotated[list[Count], Meta(min_length=2, max_length=2)]
    roll: DiceText
    pounds: Annotated[list[Positive], Meta(min_length=2, max_length=2)]
    times: DiceText


class Ancestry(Record, frozen=True):
    speed: Count
    ages: dict[Id, Amount]
    name: str = ""
    hp: int = 0
    languages: list[Id] = []
    literate_from: int | None = None
    height: Amount | None = None
    weight: Amount | None = None
    stages: dict[StageName, Stage] = {}
    traits: Traits | None = None
    # More traits, for a class of each kind.
    traits_as: dict[Id, Traits] = {}
    benefits: list[Id] = []
    build: Build | None = None
    speaks_one_of: list[Id] = []


class Ageing(Record, frozen=True):
    least: int
    most: int
    free_after_years: Count


class Advancement(Record, frozen=True):
    grit_until: Count
    grit_after: Amount
    xp: list[Count]
    xp_after: Positive
    # Past `grit_until`, the number that the class adds to its die, in place of `grit_after`.
    flat_grit_goes_on: bool = False
    # Times a class's `base_xp`, for each level from 1 to the highest.
    xp_multiples: list[Count] = []
    # By the lowest of the class's `primes`.
    prime_percent: dict[Span, int] = {}


class Languages(Record, frozen=True):
    least_logic: int
    divisor: Positive
    spoken: Course
    written: Course
    others: list[Id]


class Downtime(Record, frozen=True):
    event_days: Count


class Combat(Record, frozen=True):
    dice: DiceText
    unarmoured: int
    least_damage: Count
    finesse: Literal["precision", "better"]
    uses: dict[Id, Literal["brawn", "precision", "neither"]]
    actions: Count = 0


class Saves(Record, frozen=True):
    dice: DiceText
    agility: list[ValueId]
    spells: ValueId
    usual: ValueId
    kinds: dict[ValueId, int]
    # Each older name of a save, with its present one.
    formerly: dict[ValueId, ValueId] = {}
    # Of magic, which some resist better than the rest.
    sorts: list[ValueId] = []
    fails_on: int | None = None


class Checks(Record, frozen=True):
    dice: DiceText
    chance: Count
    die: Positive
    rolls_again_on: int | None = None
    physical: list[Attribute] = []
    like_bonuses_stack: bool = True


class Marks(Record, frozen=True):
    """`rate` is by Heartiness."""

    rate: dict[Span, Count]
    for_hp: Positive
    convalescence_days: Positive
    convalescence_hp: Count


class Rest(Record, frozen=True):
    grit_divisor: Positive
    least_grit: Count
    day_hp: Amount
    heals_grit_only: bool = False
    hours_between: Count = 0
    penalty_divisors: list[Positive] = []
    marks: Marks | None = None


class Load(Record, frozen=True):
    at: int
    name: str = ""
    slows: Count = 0
    top_speed: Count | None = None
    physical_tests: int = 0
    delay: Count = 0
    actions_lost: Count = 0


class Encumbrance(Record, frozen=True):
    coins_per_ep: Count
    least_speed: Count
    loads: dict[ValueId, Load]
    # With these, a sum counts as the fewest coins that make it, and part of an EP as a whole one.
    coin_worths: list[Annotated[float, Meta(ge=0.001, le=1e9)]] = []


class ItdatdRules(Rules, frozen=True, kw_only=True):
    # Nothing changes these tables once they are built, so their entries may be narrower.
    weapons: dict[Id, ItdatdWeapon] = {}  # type: ignore[assignment]
    armour: dict[Id, ItdatdArmour] = {}  # type: ignore[assignment]
    gear: dict[Id, ItdatdGear] = {}  # type: ignore[assignment]
    kinds: dict[Id, ClassKind] = {}
    # A number for each level from 1. The last one holds for the levels past it.
    tracks: dict[Id, Annotated[list[int], Meta(min_length=1)]] = {}
    benefits: dict[Id, Benefit] = {}
    attributes: Attributes
    tables: Tables
    unplayable: Unplayable
    creation: Creation
    classes: dict[Id, Calling]
    ancestries: dict[Id, Ancestry]
    ageing: Ageing
    advancement: Advancement
    languages: Languages
    downtime: Downtime
    combat: Combat
    blows: Blows = Blows()
    casters: dict[Id, Caster] = {}
    slots: dict[Id, Slots] = {}
    spells: dict[Id, Spell] = {}
    saves: Saves
    checks: Checks
    rest: Rest
    encumbrance: Encumbrance
    training: Training | None = None

    def spell_abilities(self) -> dict[str, Ability]:
        return dict(self.spells)


class Level(Record, frozen=True):
    """A roll that is left out counts as average."""

    grit: int | None = None


class Passage(Record, frozen=True):
    """What a stage of life did. An `open` one took the default, and may still be chosen."""

    changes: dict[Attribute, int] = {}
    skipped: dict[Attribute, int] = {}
    open: bool = False


class Tongue(Record, frozen=True):
    """How someone came by a language, beyond what their ancestry and Logic gave them."""

    name: str = ""
    spoken: Source | None = None
    written: Source | None = None


class Adventurer(Character, frozen=True, kw_only=True):
    """`scores` are as they now stand, with the changes in `stages` already made."""

    ancestry: Id = ""
    calling: Id = field(default="", name="class")
    age: Count | None = None
    height: Count | None = None
    weight: Count | None = None
    combat_bonus: int | None = None
    starting_logic: int | None = None
    joined: Moment | None = None
    years_adventured: Count = 0
    last_downtime: Moment | None = None
    scores: dict[Attribute, int] = {}
    saves: dict[ValueId, int] = {}
    levels: dict[LevelNumber, Level] = {}
    stages: dict[StageName, Passage] = {}
    languages: dict[Id, Tongue] = {}
    last_rest: Moment | None = None
    marks: Count = 0
    freshly_wounded: bool = False
    # Of one who may still cheat death, the damage that went past 0 HP.
    overkill: Count | None = None
    spells: dict[Id, Prepared] = {}
    bonus_spell: Id = ""
    benefit: Id = ""
    weapon_ranks: dict[Id, Id] = {}
    native: Id = ""
    training: Schooling | None = None
    drills: dict[Id, Drilling] = {}


ItdatdScene = Scene[Adventurer, ItdatdRules]
