"""The party purse, and paying out of one's own coin."""

from typing import Annotated

from gmscreen.errors import Refusal
from gmscreen.model.events import Kind
from gmscreen.model.record import Coin
from gmscreen.play import choices, coin
from gmscreen.play.choices import WhoOfParty
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Name, Piece
from gmscreen.play.upkeep import credit
from gmscreen.play.verb import DOWNTIME, PARTY, Action, Arg, Choice, Draft, Key, Opt, Reply, Role
from gmscreen.play.who import find_character

Sum = Annotated[str, Arg("A number or dice.", "AMOUNT", rest=True, role=Role.DICE)]
SumOfCoin = Annotated[
    str, Arg("A number, dice, or coins such as 3gp 5cp.", "AMOUNT", rest=True, role=Role.DICE)
]


def roll_sum(scene: AnyScene, dice: str) -> int:
    if (total := scene.roll(dice).total) < 0:
        raise Refusal(
            f"That comes to {total}. Give 0 or more; `set` can lower a total.", about=dice
        )
    return total


def take_coin(scene: AnyScene, who: str | None, amount: Coin) -> None:
    """From someone's own coin, or with None, from the purse."""
    has = scene.characters[who].coin if who else scene.party.purse
    if amount > has:
        holder = scene.name(who) if who else "The purse"
        scene.forbid(f"{holder} has {coin.spell(scene, has)}, not {coin.figure(scene, amount)}.")
    credit(scene, who, -amount)


class Purse(Action, frozen=True, kw_only=True):
    """Show the party purse, add to it, or with a minus sign spend from it."""

    verb = "purse"
    key = Key("U", "purse", (PARTY, DOWNTIME))

    amount: Annotated[str, Arg("Such as 200, -35 or 3gp 5cp.", "AMOUNT", ask=True, rest=True)] = ""

    def apply(self, scene: AnyScene) -> Reply:
        if not self.amount:
            return Reply(
                [f"The purse holds {coin.spell(scene, scene.party.purse)}."],
                {"purse": scene.party.purse},
            )
        amount = coin.parse(scene, self.amount, signed=True)
        if amount < 0:
            take_coin(scene, None, -amount)
        else:
            credit(scene, None, amount)
        change = "+" * (amount >= 0) + coin.spell(scene, amount)
        total = coin.figure(scene, scene.party.purse)
        scene.tell(Kind.COIN, f"The purse: {change}, making {total}.")
        return Reply(data={"purse": scene.party.purse})


def _payees(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [Choice("party", "the purse"), *choices.characters(scene, draft)]


class Pay(Action, frozen=True, kw_only=True):
    """Spend someone's coin, or hand it to another or to the party purse."""

    verb = "pay"

    who: WhoOfParty
    amount: SumOfCoin
    to: Annotated[
        str | None,
        Opt("Who gets it: one of the party, or party.", "WHO", _payees, role=Role.CREATURE),
    ] = None

    def apply(self, scene: AnyScene) -> None:
        who, amount = find_character(scene, self.who), coin.parse(scene, self.amount)
        payee: Piece = ""
        take_coin(scene, who, amount)
        if self.to and self.to.casefold() in ("party", "purse"):
            credit(scene, None, amount)
            payee = " to the purse"
        elif self.to:
            other = find_character(scene, self.to)
            credit(scene, other, amount)
            payee = " to ", Name(other)
        scene.tell(Kind.COIN, Name(who), f" pays {coin.spell(scene, amount)}", payee, ".")
