"""The shape of the rules for spells, and of those that a character has prepared."""

from typing import Annotated

from msgspec import Meta

from gmscreen.model.abilities import Ability
from gmscreen.model.record import Count, Id, Positive, Record

Row = Annotated[list[Count], Meta(min_length=1)]


class Spell(Ability, frozen=True, kw_only=True):
    """One with no `sort`, such as arcane or divine, is open to every caster."""

    sort: Id = ""
    cantrip: bool = False


class Slots(Record, frozen=True):
    cantrips: Row
    cantrip_casts: Row
    levels: list[Row]


class Caster(Record, frozen=True):
    slots: Id
    highest: Count
    sort: Id = ""
    lag: Count = 0
    unarmoured: bool = False
    bonus_slots_at: list[Positive] = []


class Prepared(Record, frozen=True):
    """It fills `slots` of its level, and `cast` of those are empty. A cantrip fills none.

    `name` and `level` are for a spell that the rules don't list. A cantrip's level is 0.
    """

    slots: Count = 1
    cast: Count = 0
    name: str = ""
    level: Count = 1
