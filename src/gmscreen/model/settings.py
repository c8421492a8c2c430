"""campaign.toml: the game, and how this table likes to play it."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import astuple

from gmscreen.model.record import Coin, Count, Id, Positive, Price, Record
from gmscreen.model.time import HOUR, Moment

FORMAT = 1
# The newest edition of the games' rules. A campaign that names none has the first.
EDITION = 2


class InitiativeSettings(Record, frozen=True):
    by: Literal["combatant", "side"] = "combatant"
    reroll: bool = False
    ties: Literal["party", "foes", "roll"] = "party"


class DungeonSettings(Record, frozen=True):
    """Wandering monsters: a `chance`-in-`die` every so many dungeon turns. 0 turns is never."""

    check_every: Count = 2
    chance: Count = 1
    die: Positive = 6
    table: Id = "wandering"


class TravelSettings(Record, frozen=True):
    """A day on the road: its march, and a `chance`-in-`die` of an encounter. 0 is never.

    With `rations` the party eats on the road, even where the upkeep counts none.
    """

    miles_a_day: Positive = 24
    hours: Annotated[int, Meta(ge=1, le=24)] = 8
    chance: Count = 1
    die: Positive = 6
    rations: bool = True


class UpkeepSettings(Record, frozen=True):
    """What each character uses up at every midnight."""

    rations: bool = False
    water: bool = False
    coin: Price = 0


class TreasureSettings(Record, frozen=True):
    """Each `xp_per` of treasure that is shared out earns 1 XP. At 0 it earns none."""

    xp_per: Price = 0


class Leap(Record, frozen=True):
    """`month` is longer by `days` in the years whose number divides so. 0 is no exception."""

    month: str
    every: Positive
    except_every: Count = 0
    but_every: Count = 0
    days: Positive = 1


class Moon(Record, frozen=True):
    """`cycle` is the days from one new moon to the next. By default it is new on day 1."""

    cycle: Annotated[float, Meta(ge=1)]
    new_on: Moment | None = None


class Calendar(Record, frozen=True):
    """Day 1 of the clock is `first_day` of `year`, and `first_weekday` or else the first."""

    year: int = 1
    first_day: Positive = 1
    weekdays: list[str] = []
    months: dict[str, Count] = {}
    first_weekday: str = ""
    # Every month begins on the first weekday.
    weeks_restart: bool = False
    # Festivals: months whose days have no weekday.
    outside_week: list[str] = []
    leap: Leap | None = None
    moons: dict[str, Moon] = {}

    def __eq__(self, other: object) -> bool:
        """The order of the months counts, though that of a dict's keys doesn't."""
        if not isinstance(other, Calendar):
            return NotImplemented
        return astuple(self) == astuple(other) and list(self.months) == list(other.months)

    def __ne__(self, other: object) -> bool:
        return not self == other


class Settings(Record, frozen=True, kw_only=True):
    format: Positive = FORMAT
    edition: Positive = 1
    name: str = ""
    system: Id
    notes: str = ""
    start: Moment | None = None
    initiative: InitiativeSettings = InitiativeSettings()
    dungeon: DungeonSettings = DungeonSettings()
    travel: TravelSettings = TravelSettings()
    upkeep: UpkeepSettings = UpkeepSettings()
    treasure: TreasureSettings = TreasureSettings()
    calendar: Calendar = Calendar()
    # Each denomination's worth in the standard coin.
    coins: dict[Id, Coin] = {}

    @property
    def began(self) -> Moment:
        return Moment(8 * HOUR) if self.start is None else self.start
