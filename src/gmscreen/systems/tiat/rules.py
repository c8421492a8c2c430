"""The shape of rules/tiat/, and of a Tiat character's file."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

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
from gmscreen.systems.tiat.combat_rules import Grip, Handling, Sneak, Stance, Surprise, ToHit
from gmscreen.systems.tiat.sheet_rules import (
    CharacterClass,
    Load,
    Mutations,
    Privation,
    RacialSkill,
    Sunlight,
    WeakRest,
)

Track = Literal["fighting", "magic", "specialism"]
TRACKS: tuple[Track, ...] = get_args(Track)


class Abilities(Record, frozen=True):
    names: list[ValueId]
    dice: DiceText
    least: int
    most: int
    usual: int
    melee: ValueId
    ranged: ValueId
    armour: ValueId
    initiative: ValueId
    hit_points: ValueId
    modifiers: dict[Span, int]
    reactions: ValueId = ""
    retainers: ValueId = ""


class MagicPoints(Record, frozen=True):
    """Left out, `first` is the same as `dice`."""

    dice: Amount
    until: Positive
    first: Amount | None = None
    then: Count = 1


class Race(Record, frozen=True):
    """A house rule's new race takes what it leaves out from `creation.race`, down to `saves`."""

    name: str = ""
    hit_die: DiceText | None = None
    to_hit: int | None = None
    xp: Positive | None = None
    mp: MagicPoints | None = None
    advances_as: Id = ""
    saves: dict[ValueId, int] = {}
    ability_dice: DiceText | None = None
    mutates: bool = False
    modifiers: dict[ValueId, int] = {}
    ac: int = 0
    more_items: Count = 0
    skills: dict[Id, RacialSkill] = {}
    rations: Count = 1
    water: Count = 1
    sunlight: Sunlight | None = None
    abilities: dict[Id, Ability] = {}


class Creation(Record, frozen=True):
    race: Id
    track: Track
    coin: Count
    kits: dict[Id, dict[Id, Count]]


class Advancement(Record, frozen=True):
    least_hp: int
    xp_doubles_to: Positive
    last_hit_die: Positive | None = None
    use_least_first_hp: bool = False


class Saves(Record, frozen=True):
    dice: DiceText
    improve_at: list[int]
    improve_by: int
    best: int
    usual: ValueId
    abilities: dict[ValueId, ValueId] = {}


class Fighting(Record, frozen=True):
    top: Positive
    choice_levels: list[int]
    bonus: int
    specialization_bonus: int


class Technique(Record, frozen=True):
    name: str = ""
    to_hit: int = 0
    damage: int = 0
    ac: int = 0


class Specialism(Record, frozen=True):
    points: Count
    die: Positive
    start: Count
    skills: list[Id]
    least: int | None = None
    abilities: dict[Id, ValueId] = {}


class Checks(Record, frozen=True):
    dice: DiceText


class Combat(Record, frozen=True):
    dice: DiceText
    unarmoured: int


class Criticals(Record, frozen=True):
    hit: int
    miss: int
    extra_dice: Count


class Dying(Record, frozen=True):
    knocked_out_at: int
    multiple: Count
    offset: int


class Fumble(Record, frozen=True):
    text: str = ""
    prone: bool = False
    lost_turns: Annotated[int, Meta(ge=0, le=100)] = 0
    damage: Amount = 0
    hurts: list[Literal["self", "closest", "allies"]] = []


class Fumbles(Record, frozen=True):
    dice: DiceText
    rows: dict[Span, Fumble]


class Rest(Record, frozen=True):
    night_hp: Amount
    day_hp: Amount
    weak: WeakRest | None = None
    bed_hp: Count = 0
    ability_points: Count = 0
    heals_in_dungeon: bool = True


class Magic(Record, frozen=True):
    cost_per_level: Count
    prepared_by: ValueId
    prepared_divisor: Positive
    overcast_time: Annotated[int, Meta(ge=1, le=10)]
    book_minutes_per_level: Count
    first_book: Id


class Spell(Ability, frozen=True, kw_only=True):
    """`cost` is for a house rule that prices one spell apart from its level."""

    level: Positive


class TiatRules(Rules, frozen=True, kw_only=True):
    abilities: Abilities
    races: dict[Id, Race]
    creation: Creation
    advancement: Advancement
    saves: Saves
    fighting: Fighting
    techniques: dict[Id, Technique]
    specialism: Specialism
    checks: Checks
    combat: Combat
    stances: dict[Id, Stance] = {}
    sneak: Sneak | None = None
    to_hit: ToHit = ToHit()
    handling: dict[Id, Handling] = {}
    grips: dict[Id, Grip] = {}
    surprise: Surprise | None = None
    criticals: Criticals
    dying: Dying
    fumbles: Fumbles
    rest: Rest
    magic: Magic
    books: dict[Id, Count]
    spells: dict[Id, Spell]
    classes: dict[Id, CharacterClass] = {}
    mutations: Mutations | None = None
    load: Load | None = None
    privation: Privation | None = None

    def spell_abilities(self) -> dict[str, Ability]:
        return dict(self.spells)


class Level(Record, frozen=True):
    """One level's choice and rolls. A roll that is left out counts as average."""

    track: Track | None = None
    hp: int | None = None
    mp: int | None = None
    technique: str = ""
    specialize: Id = ""


class KnownSpell(Record, frozen=True):
    """`name` and `level` are for a spell that the rules don't list."""

    name: str = ""
    level: Positive | None = None
    prepared: bool = False


class TiatCharacter(Character, frozen=True, kw_only=True):
    """`sunless_days` are counted up to `sunless_since`. `sunlit_since` is when they came up."""

    race: Id = ""
    first_hp: int | None = None
    book: Id = ""
    prepared_today: bool = False
    mutations: list[str] = []
    mutations_offered: bool = False
    days_hungry: Count = 0
    days_thirsty: Count = 0
    thirst_failures: Count = 0
    sunless_days: Count = 0
    sunless_since: Moment | None = None
    sunlit_since: Moment | None = None
    scores: dict[ValueId, int] = {}
    levels: dict[LevelNumber, Level] = {}
    skills: dict[Id, Count] = {}
    spells: dict[Id, KnownSpell] = {}


TiatScene = Scene[TiatCharacter, TiatRules]
