"""The shape of training, in the rules and on a character."""

from typing import Annotated

from msgspec import Meta

from gmscreen.model.record import Count, DiceText, Id, Positive, Price, Record, Span
from gmscreen.systems.itdatd.tables import Attribute


class Course(Record, frozen=True):
    weeks: Positive
    cost: Price


class Rank(Course, frozen=True):
    combat_bonus: int


class RankTest(Record, frozen=True):
    """The chance of gaining a weapon rank, to be rolled at or under."""

    dice: DiceText
    chance: int
    most: int
    attributes: list[Attribute]
    over: int
    per_point: int
    per_spare_rank: int
    per_failure: int
    classes: dict[Id, int]
    retry_weeks: Positive
    retry_divisor: Positive


class Training(Record, frozen=True):
    teacher_above: Count
    teacher_divisor: Positive
    # By the new level.
    levels: dict[Span, Course]
    # From the lowest, which is the one above unfamiliar.
    ranks: Annotated[dict[Id, Rank], Meta(min_length=1)]
    rank_test: RankTest


class Schooling(Record, frozen=True):
    """Training for a level that has been paid for."""

    level: Positive
    weeks_left: Count = 0


class Drilling(Record, frozen=True):
    """Work towards the next rank with a weapon. `spare_ranks` are those of the latest teacher."""

    failures: Count = 0
    spare_ranks: Count = 0
