"""What listed items cost, and paying for them."""

from gmscreen.errors import Refusal
from gmscreen.model.coins import fraction
from gmscreen.model.events import Kind
from gmscreen.model.record import Price
from gmscreen.play import coin
from gmscreen.play.holders import STORES
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Name, Piece
from gmscreen.play.upkeep import pay
from gmscreen.play.verb import Choice, Draft


def for_sale(scene: AnyScene, draft: Draft) -> list[Choice]:
    def tag(price: Price) -> str:
        if isinstance(price, str):
            return price
        return coin.figure(scene, price) + "c" * (not scene.settings.coins)

    wares = scene.rules.wares().items()
    return [Choice(key, tag(ware.price), usual=False) for key, ware in wares if ware.price]


def pay_for(scene: AnyScene, holder: str, kind: str, count: int, what: Piece) -> None:
    """`what` is the purchase in words."""
    if holder == STORES:
        raise Refusal("Name who buys it. `gear give` can then put it in the stores.")
    price = coin.exact(fraction(coin.worth(scene, scene.rules.wares()[kind].price)) * count)
    pay(scene, holder, price)
    scene.tell(Kind.GEAR, Name(holder), " buys ", what, f" for {coin.spell(scene, price)}.")
