"""What a git merge counted once though both sides did it, and the GM's answer."""

from msgspec import Struct

from gmscreen.model.record import Balance, Record

# Holders that are no character. No id has a space in it.
COMMON, SPOILS, FIGHT = "the party", "the spoils", "the fight"

# What is counted: one of the first two, or one of the others and then an item's name or a pool.
COIN, XP, GEAR, POOL = "coin", "xp", "gear:", "pool:"

# By holder.
Amounts = dict[str, Balance]


class Miscount(Struct, frozen=True):
    """One thing that one merge got wrong. `id` is the same in every clone.

    `missed` is what each holder must gain or lose for both sides to count, and `gains` who got
    some on each side. Where there was not enough for both, `surplus_over` is how many of an
    item the party has once the copies are gone.
    """

    id: str
    merge: str
    what: str
    missed: Amounts
    gains: tuple[Amounts, Amounts]
    overdrawn: bool = False
    surplus_over: Balance | None = None


class Answer(Record, frozen=True):
    """Co-GMs who answer differently get a conflict on `answer`, and not both corrections."""

    answer: str
    what: str = ""
    changes: Amounts = {}
