"""The base of everything kept in a file, and the kinds of text with a spelling of their own."""

from typing import Annotated

from msgspec import Meta, Struct

# The store tidies each of these as it reads, so the rules only ever see one spelling.
Id = Annotated[str, Meta(extra={"spelling": "id"})]
ValueId = Annotated[str, Meta(extra={"spelling": "value"})]
DiceText = Annotated[str, Meta(extra={"spelling": "dice"})]
Duration = Annotated[str, Meta(extra={"spelling": "duration"})]
# A duration, or dice with a spelt unit, such as "1d4+1 rounds".
RolledDuration = Annotated[str, Meta(extra={"spelling": "rolled duration"})]
Span = Annotated[str, Meta(extra={"spelling": "span"})]

# In the standard coin, and an int when it is whole. model/coins.py keeps sums of it exact.
Coin = Annotated[int | float, Meta(extra={"coin": "sum"})]
# Coin that someone holds, which falls below 0 if the GM overrules.
Balance = Annotated[int | float, Meta(extra={"coin": "balance"})]
# Coin that a person writes, and so may be text such as "3gp 5cp". `coin.worth` reads it.
Price = Annotated[int | float | str, Meta(extra={"coin": "price"})]
# A sum, or entries such as "2d6 x 10 gp", "a garnet worth 50 gp" and "{gems}": play/treasure.py.
Loot = Annotated[int | float | str | list[str], Meta(extra={"coin": "loot"})]

Amount = int | DiceText
Count = Annotated[int, Meta(ge=0)]
Positive = Annotated[int, Meta(ge=1)]

KeyPath = tuple[str, ...]


class Record(Struct, frozen=True, omit_defaults=True):
    """Never change a dict or list inside one: build a new one and `replace` it."""


class Issue(Struct, frozen=True):
    """Something wrong at a key. A fatal issue takes its file out of play; the rest are warnings."""

    at: KeyPath
    message: str
    fatal: bool = False


# Outside games may import it by its first name.
Flaw = Issue
