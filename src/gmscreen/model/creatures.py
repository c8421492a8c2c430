"""Characters, monsters, and what they carry and suffer."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from gmscreen.model.abilities import Ability
from gmscreen.model.items import Item as Item
from gmscreen.model.record import Amount, Balance, Count, Id, Loot, Positive, Record, ValueId
from gmscreen.model.time import Moment

MAX_ATTACKS = 20
MAX_LEVEL = 999

LevelNumber = Annotated[int, Meta(ge=1, le=MAX_LEVEL)]


class Effect(Record, frozen=True):
    """With `turn_of`, `until` is the round in which it ends, at that one's place in the order.

    `damage` and `healing` come each round. With `ends_on_save`, its bearer rolls that save at the
    end of each turn. It ends too when whoever it is `held_by` can no longer act.
    """

    name: str = ""
    until: Moment | None = None
    turn_of: Id = ""
    edge: Literal["start", "end"] = "start"
    # In a round of phases, it ends with this one, in the round of `until`.
    phase: Count = 0
    until_acts: bool = False
    helpless: bool = False
    mods: dict[ValueId, int] = {}
    damage: Amount | None = None
    type: Id = ""
    healing: Amount | None = None
    ends_on_save: ValueId = ""
    held_by: Id = ""
    # What the game's own rules keep count of, such as a target that rises.
    state: dict[ValueId, int | str] = {}

    @property
    def recurs(self) -> bool:
        return self.damage is not None or self.healing is not None


class Creature(Record, frozen=True, kw_only=True):
    """Anyone who can stand in a fight. A pool that is left out is full."""

    name: str
    notes: str = ""
    dead: bool = False
    # Temporary points: lost first, and never healed.
    temp: Count = 0
    pools: dict[Id, int] = {}
    effects: dict[Id, Effect] = {}
    # How many uses of each ability are gone until a night's rest.
    spent: dict[Id, Count] = {}
    # What has been drained from each score, or from `level`.
    drained: dict[ValueId, Count] = {}

    def effect_names(self) -> dict[str, str]:
        return {key: effect.name or key for key, effect in self.effects.items()}


class Character(Creature, frozen=True, kw_only=True):
    """What every game's characters have. Each game adds its own keys in a subclass."""

    player: str = ""
    serves: Id = ""
    share: Annotated[float, Meta(ge=0, le=100)] | None = None
    xp: int = 0
    coin: Balance = 0
    weapon: Id = ""
    immune: list[Id] = []
    resists: list[Id] = []
    vulnerable: list[Id] = []
    # What is added to each pool's maximum, to make it what the paper sheet said.
    max_adjustments: dict[Id, int] = {}
    gear: dict[Id, Item] = {}
    abilities: dict[Id, Ability] = {}


class Foe(Creature, frozen=True, kw_only=True):
    """One monster in a fight."""

    kind: Id
    max: dict[Id, int] = {}
    ac: int | None = None
    hidden: bool = False
    ally: bool = False
    regeneration_stopped: bool = False


class MonsterAttack(Record, frozen=True):
    """`count` is how often it comes in a turn; 0 keeps it for when the GM names it.

    `type` is its kind of damage, and `on_hit` one of the monster's abilities.
    """

    damage: Amount
    bonus: int = 0
    count: Annotated[int, Meta(ge=0, le=MAX_ATTACKS)] = 1
    pool: Id = ""
    type: Id = ""
    on_hit: Id = ""
    # In a round of phases, the earliest in which it strikes.
    speed: Positive | None = None


class Monster(Record, frozen=True):
    """A bestiary entry. What it leaves out comes from the rules' `usual_monster`.

    `immune` lists types of damage and names of effects. With `harmed_only_by`, such as magic or
    silver, nothing else hurts it.
    """

    name: str = ""
    hd: str = ""
    hp: Amount | None = None
    ac: int | None = None
    initiative: int = 0
    save: int | None = None
    morale: int | None = None
    xp: Count = 0
    loot: Loot = 0
    move: str = ""
    regenerates: Count = 0
    regeneration_stopped_by: list[Id] = []
    immune: list[Id] = []
    resists: list[Id] = []
    vulnerable: list[Id] = []
    harmed_only_by: list[Id] = []
    spells: list[Id] = []
    notes: str = ""
    attacks: dict[Id, MonsterAttack] = {}
    abilities: dict[Id, Ability] = {}
    pools: dict[Id, Amount] = {}
    values: dict[ValueId, int] = {}
    # Values that it lacks altogether, in games that have such a thing.
    nulls: list[ValueId] = []
    # How many are usually met together.
    appearing: Amount | None = None

    def filled_in(self, usual: "Monster") -> "Monster":
        gaps = {
            field: getattr(usual, field)
            for field in ("hp", "ac", "save", "morale", "attacks")
            if getattr(self, field) in (None, {})
        }
        return replace(self, **gaps, values=usual.values | self.values)
