"""The rule data that every game has. Each game adds its own keys in a subclass."""

from typing import Annotated, Literal

from msgspec import Meta

from gmscreen.model.abilities import Ability, Condition
from gmscreen.model.conversion import Conversion
from gmscreen.model.creatures import Monster
from gmscreen.model.items import ItemTraits
from gmscreen.model.record import Amount, DiceText, Duration, Id, Positive, Price, Record, Span
from gmscreen.model.time import Pace


class Gear(ItemTraits, frozen=True, kw_only=True):
    """A light `burns` for a time, and uses up one `fuel`, which may be itself."""

    price: Price = 0
    weight: float = 0
    burns: Duration | None = None
    fuel: Id = ""


class Weapon(Gear, frozen=True, kw_only=True):
    """`type` is its family, such as sword. Its kind of damage is `damage_type`."""

    damage: Amount
    bonus: int = 0
    ranged: bool = False
    finesse: bool = False
    parry: int = 0
    size: Literal["small", "medium", "large"] = "small"


class Armour(Gear, frozen=True, kw_only=True):
    """`bonus` adds to the game's defence. The best armour and the best shield count."""

    bonus: int
    shield: bool = False


class Morale(Record, frozen=True):
    """A monster holds if the dice come to its morale or less, or if that is `never_breaks`.

    With `prompted`, the GM is told to check when foes meet a party that they don't outnumber, and
    when they are at half strength.
    """

    dice: DiceText
    never_breaks: int | None = None
    prompted: bool = False


class Phases(Record, frozen=True):
    """A round of `count` phases takes the place of initiative, unless that is 0.

    An attack with no `speed` comes in the `usual` phase.
    """

    count: Annotated[int, Meta(ge=0, le=99)] = 0
    usual: Positive = 1


class Reaction(Record, frozen=True):
    dice: DiceText
    rows: dict[Span, str]


class Company(Record, frozen=True):
    henchman_share: float
    ration: Id
    water: Id = "water"


class PaceShares(Record, frozen=True):
    """The share of a day's miles that each kind of country, and of weather, leaves."""

    terrain: dict[Id, Annotated[float, Meta(ge=0.01, le=100)]] = {}
    weather: dict[Id, Annotated[float, Meta(ge=0.01, le=100)]] = {}


class Wares(Record, frozen=True, kw_only=True):
    """The part of the rules that gear is read against."""

    # Without it, whatever has `damage` of its own is a weapon, though `use` may take it too.
    tells_flasks_apart: bool = False
    monsters: dict[Id, Monster] = {}
    weapons: dict[Id, Weapon] = {}
    armour: dict[Id, Armour] = {}
    gear: dict[Id, Gear] = {}

    def wares(self) -> dict[str, Gear]:
        return {**self.weapons, **self.armour, **self.gear}

    def spell_abilities(self) -> dict[str, Ability]:
        """The game's spells, where they are abilities, for a scroll or a wand to name."""
        return {}


NO_WARES = Wares()


class Rules(Wares, frozen=True, kw_only=True):
    time: Pace
    initiative_dice: DiceText
    morale: Morale
    reaction: Reaction
    company: Company
    usual_monster: Monster
    from_stat_blocks: Conversion
    travel: PaceShares = PaceShares()
    conditions: dict[Id, Condition] = {}
    phases: Phases = Phases()

    def has_phases(self) -> bool:
        # An outside game may have given this key a meaning of its own.
        return isinstance(self.phases, Phases) and self.phases.count > 0
