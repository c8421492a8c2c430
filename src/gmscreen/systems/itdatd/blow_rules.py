"""The shape of rules/itdatd/blows.toml. Whatever is left out is not in play."""

from typing import Annotated

from msgspec import Meta

from gmscreen.model.record import Count, DiceText, Duration, Positive, Record

WEAR = ("good", "damaged", "broken")


class Resisted(Record, frozen=True):
    add: Count
    per: Positive


class Blocking(Record, frozen=True):
    """`breaks_on` has a number for each of WEAR."""

    breaks_on: Annotated[list[Count], Meta(min_length=3, max_length=3)]
    broken: int


class Subduing(Record, frozen=True):
    blunt: int
    other: int
    steps: Count
    lasts: Duration
    hp: Count


class CheatingDeath(Record, frozen=True):
    dice: DiceText
    per: Positive
    most: Positive


class Blows(Record, frozen=True):
    more_dice_at: list[int] = []
    needs_familiarity: bool = False
    two_handed_steps: Count = 0
    critical_on: Count = 0
    supremacy: int | None = None
    ranged_at_prone: int = 0
    fervor: bool = False
    resisted: Resisted | None = None
    block: Blocking | None = None
    subduing: Subduing | None = None
    cheating_death: CheatingDeath | None = None


def absent(rule: str) -> str:
    return f"This campaign's rules have no {rule}. `upgrade` brings in the newest."
