"""Buying and selling."""

from typing import Annotated

from gmscreen.actions.gear import AddGear, HowMany
from gmscreen.play.choices import WhoOfParty
from gmscreen.play.prices import for_sale
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import CHARACTER, DOWNTIME, PARTY, Action, Arg, Key, Reply


class BuyGear(Action, frozen=True, kw_only=True):
    """Buy an item at its listed price, with their own coin first and then the party's."""

    verb = "gear buy"
    key = Key("b", "buy", (PARTY, CHARACTER, DOWNTIME), rank=12)

    who: WhoOfParty
    item: Annotated[str, Arg("The item.", "ITEM", for_sale, rest=True)]
    count: HowMany = 1

    def apply(self, scene: AnyScene) -> Reply:
        return AddGear(who=self.who, item=self.item, count=self.count, buy=True).apply(scene)
