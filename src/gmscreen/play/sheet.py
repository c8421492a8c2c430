"""A sheet: everything that a screen shows of someone, as data."""

from functools import cached_property

from msgspec import Struct

from gmscreen.model.abilities import Ability
from gmscreen.model.record import Amount
from gmscreen.play.rulebook import Origin
from gmscreen.words import signed


class Part(Struct, frozen=True):
    label: str
    amount: int
    origin: Origin


class Value(Struct, frozen=True, dict=True):
    """A number that is only ever the sum of its parts. `style` formats it: `{:+}`, `{} ft`."""

    id: str
    label: str
    parts: tuple[Part, ...]
    style: str = "{}"
    note: str = ""
    null: bool = False
    # It is what anyone has without training, so a screen may fold it in with its like.
    base_rate: bool = False

    @cached_property
    def total(self) -> int:
        return sum([part.amount for part in self.parts])

    @property
    def text(self) -> str:
        return self.style.format(self.total)


class Fact(Struct, frozen=True):
    """A line of the sheet that is words. `note` says why it is so."""

    id: str
    label: str
    text: str
    origin: Origin = "sheet"
    note: str = ""


class Section(Struct, frozen=True):
    title: str
    rows: tuple[Value | Fact, ...]


class Weaponry(Struct, frozen=True):
    """One way to attack. `count` is how often it comes in the usual turn."""

    id: str
    name: str
    to_hit: Value
    dice: Amount
    extra: Value
    count: int = 1
    pool: str = ""
    # All that its blow is, such as fire, magic or silver.
    types: tuple[str, ...] = ()
    on_hit: Ability | None = None
    # The line of gear that each shot is taken from, if they keep one.
    ammo: str = ""
    speed: int | None = None
    # Where `dice` come from, if the game says.
    dice_origin: Origin | None = None

    @property
    def damage(self) -> str:
        return f"{self.dice}{signed(self.extra.total)}"

    def pool_on(self, target: "Sheet") -> str | None:
        """The pool that it wears down, if it names one and the target has it."""
        return self.pool if self.pool in target.pools else None


class Castable(Struct, frozen=True):
    """A character's spell, which the game's own rules pay for. `left` is in words."""

    id: str
    ability: Ability
    left: str
    ready: bool


class Status(Struct, frozen=True):
    """A derived state. One who is `out` takes no turns. `label` follows "Pip is"."""

    id: str
    label: str
    out: bool = True
    note: str = ""


DEAD = Status("dead", "dead")


class Sheet(Struct, frozen=True):
    """All but the current pools and the states that follow from them, which change every turn.

    `pools` holds each pool's maximum, the one that damage lands on first. `attacks` has the
    usual one first. `pending` lists choices still to be made; `brief` is what a fight needs.
    """

    summary: str
    values: dict[str, Value]
    pools: dict[str, Value]
    sections: tuple[Section, ...]
    attacks: dict[str, Weaponry]
    checks: dict[str, str]
    moddable: frozenset[str]
    pending: tuple[str, ...]
    brief: str
    can_level: bool
    temp_beside: str = "hp"

    @property
    def first_pool(self) -> str:
        return next(iter(self.pools))

    @property
    def temp_pool(self) -> str:
        """The pool beside which temporary points are shown."""
        return self.temp_beside if self.temp_beside in self.pools else self.first_pool

    def total(self, value_id: str) -> int:
        return self.values[value_id].total
