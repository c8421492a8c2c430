"""What the party holds in common, what runs on the clock, and random tables."""

from typing import Annotated

from msgspec import Meta

from gmscreen.model.creatures import Item
from gmscreen.model.merges import Answer
from gmscreen.model.record import Balance, Coin, Count, DiceText, Duration, Id, Record, Span
from gmscreen.model.time import Moment

MAX_STEPS = 1000
MAX_JOURNEY_DAYS = 365

Distance = Annotated[float, Meta(ge=0, le=1e9)]


class Spoils(Record, frozen=True):
    """What the party has won or found, and the GM has not yet awarded."""

    xp: Count = 0
    coin: Coin = 0
    gear: dict[Id, Item] = {}


class Party(Record, frozen=True):
    """party.toml. `rolls` are dice that the party holds in common, in games that pool them."""

    marching_order: list[Id] = []
    purse: Balance = 0
    rolls: list[int] = []
    spoils: Spoils = Spoils()
    gear: dict[Id, Item] = {}
    merges: dict[Id, Answer] = {}


class Light(Record, frozen=True):
    """Burning until a moment, or doused with some time `left` in it."""

    kind: Id = "torch"
    holder: Id = ""
    until: Moment | None = None
    left: Duration | None = None


class Reminder(Record, frozen=True):
    text: str
    at: Moment
    every: Duration | None = None


class Project(Record, frozen=True):
    """`makes` is an item for the worker's gear; `kind` and `subject` are for the game's rules."""

    name: str
    who: Id
    until: Moment
    cost: Coin = 0
    makes: str = ""
    kind: Id = ""
    subject: str = ""


class Threat(Record, frozen=True, kw_only=True):
    """It stands at `filled`, plus its `ticks`, plus a step for each `every` that is past `since`.

    With no `since`, it counts from the campaign's start. `faction` is the id of a page.
    """

    name: str = ""
    steps: Annotated[int, Meta(ge=1, le=MAX_STEPS)]
    filled: int = 0
    every: Duration | None = None
    since: Moment | None = None
    then: str = ""
    faction: str = ""
    ticks: dict[Id, int] = {}


class Journey(Record, frozen=True, kw_only=True):
    """`to` and `by` are ids of places. It is counted in miles if it has any left, else in days.

    `day_began` is there while an encounter has stopped the party halfway through a day's march.
    """

    to: str
    by: str = ""
    days_left: Distance = 0
    miles_left: Distance = 0
    day_began: Moment | None = None
    terrain: Id = ""
    weather: Id = ""


class Wanderers(Record, frozen=True):
    """What a wandering check brought, while the party was at `place`, and is yet to be fought.

    `source` is the page or room whose stat blocks `text` may name. `counts` are by name.
    """

    text: str
    at: Moment
    place: str = ""
    source: str = ""
    counts: dict[str, Count] = {}


class Clock(Record, frozen=True):
    """clock.toml. With no `now`, the clock stands at the campaign's start.

    `dark` is whether the party needs a light where it is. It is left out while that is not known.
    """

    now: Moment | None = None
    # The id of the page or room where the party is.
    place: str = ""
    arrived: Moment | None = None
    dark: bool | None = None
    # Whether this page is a dungeon, where the GM has said.
    underground: bool | None = None
    turns_since_check: Count = 0
    wanderers: Wanderers | None = None
    lights: dict[Id, Light] = {}
    reminders: dict[Id, Reminder] = {}
    projects: dict[Id, Project] = {}
    threats: dict[Id, Threat] = {}
    journey: Journey | None = None


class RandomTable(Record, frozen=True):
    """A row may hold `{2d4}` to roll dice, and `{other-table}` to roll on another table.

    With `once`, each row comes once only, and `given` says when it did.
    """

    rows: dict[Span, str]
    name: str = ""
    dice: DiceText | None = None
    once: bool = False
    given: dict[Span, Moment] = {}

    @property
    def left(self) -> list[str]:
        return [span for span in self.rows if not (self.once and span in self.given)]
