"""The eight attributes, and the columns of their tables."""

from typing import Literal, get_args

from gmscreen.model.record import Count, Record, Span

Attribute = Literal[
    "brawn", "heartiness", "agility", "precision", "logic", "reason", "savvy", "presence"
]
# In the order that they are rolled.
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)


class Brawn(Record, frozen=True):
    attack: int
    damage: int
    encumbrance: int
    force: int


class Heartiness(Record, frozen=True):
    hp: int
    grit: int


class Agility(Record, frozen=True):
    speed: int
    ac: int
    save: int


class Precision(Record, frozen=True):
    attack: int
    damage: int
    manipulation: int


class Logic(Record, frozen=True):
    speech: Literal["unintelligible", "broken", "native"]
    spoken: Count
    literacy: Literal["never", "illiterate", "native"]
    written: Count
    immunity: Count
    always_fails: bool = False


class Reason(Record, frozen=True):
    immunity: Count
    acuity: int
    always_fails: bool = False


class Savvy(Record, frozen=True):
    reaction: int
    henchmen: int
    loyalty: int


class Presence(Record, frozen=True):
    grit: int
    henchmen: int
    loyalty: int


class Tables(Record, frozen=True):
    brawn: dict[Span, Brawn]
    heartiness: dict[Span, Heartiness]
    agility: dict[Span, Agility]
    precision: dict[Span, Precision]
    logic: dict[Span, Logic]
    reason: dict[Span, Reason]
    savvy: dict[Span, Savvy]
    presence: dict[Span, Presence]
