"""campaign.toml: the game, and how this table likes to play it."""

from typing import Literal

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


class UpkeepSettings(Record, frozen=True):
    """What each character uses up at every midnight."""

    rations: bool = False
    coin: Price = 0


class TreasureSettings(Record, frozen=True):
    """Each `xp_per` of treasure that is shared out earns 1 XP. At 0 it earns none."""

    xp_per: Price = 0


class Calendar(Record, frozen=True):
    """Day 1 of the clock is `first_day` of `year`, and the first of the weekdays."""

    year: int = 1
    first_day: Positive = 1
    weekdays: list[str] = []
    months: dict[str, Positive] = {}


class Settings(Record, frozen=True, kw_only=True):
    format: Positive = FORMAT
    edition: Positive = 1
    name: str = ""
    system: Id
    notes: str = ""
    start: Moment | None = None
    initiative: InitiativeSettings = InitiativeSettings()
    dungeon: DungeonSettings = DungeonSettings()
    upkeep: UpkeepSettings = UpkeepSettings()
    treasure: TreasureSettings = TreasureSettings()
    calendar: Calendar = Calendar()
    # Each denomination's worth in the standard coin.
    coins: dict[Id, Coin] = {}

    @property
    def began(self) -> Moment:
        return Moment(8 * HOUR) if self.start is None else self.start
