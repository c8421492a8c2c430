"""Sums of coin in the campaign's own denominations. Put every sum that is kept through `exact`."""

import re

from gmscreen.errors import Refusal
from gmscreen.model.coins import exact, read, spelt
from gmscreen.model.record import Coin, Price
from gmscreen.play.scene import AnyScene

__all__ = ["brief", "exact", "figure", "parse", "spell", "worth"]

_NARROW = 10


def parse(scene: AnyScene, text: str, *, signed: bool = False) -> Coin:
    """`35`, `3gp 5cp` or `2d6 x 10 gp`, in the standard coin. Any dice are rolled."""
    amount = read(scene.settings.coins, text, lambda dice: scene.roll(dice).total)
    if amount < 0 and not signed:
        cure = "Give 0 or more; `set` can lower a total."
        raise Refusal(f"That comes to {figure(scene, amount)}. {cure}", about=text)
    return amount


def worth(scene: AnyScene, price: Price) -> Coin:
    """A price from a file, where it may be written as `5cp`."""
    return max(0, read(scene.settings.coins, price)) if isinstance(price, str) else price


def spell(scene: AnyScene, amount: Coin) -> str:
    """For a sentence: `3gp 5cp`, or with no denominations, `35 coin`."""
    return figure(scene, amount) + " coin" * (not scene.settings.coins)


def brief(scene: AnyScene, amount: Coin) -> str:
    """For a narrow column: `15gp 20sp+` leaves out the small change."""
    whole = figure(scene, amount)
    counts = re.split(r" (?=\d)", whole)
    if len(whole) <= _NARROW or not counts[1:]:
        return whole
    two = " ".join(counts[:2])
    return f"{two if len(two) < _NARROW else counts[0]}+"


def figure(scene: AnyScene, amount: Coin) -> str:
    """For beside a label: `3gp 5cp`, or with no denominations, `35`."""
    return spelt(scene.settings.coins, amount)
