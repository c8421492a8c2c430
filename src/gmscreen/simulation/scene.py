"""A scene that is played only to see what comes of it, many times over."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from gmscreen.dice.rolling import Dice, Roll
from gmscreen.model.campaign import Campaign
from gmscreen.model.creatures import Creature, Effect
from gmscreen.model.events import Kind
from gmscreen.model.record import Amount
from gmscreen.play.rule_system import RuleSystem
from gmscreen.play.scene import Scene
from gmscreen.play.sentences import Piece
from gmscreen.play.sheet import Sheet, Status


class SimulatedScene(Scene[Any, Any]):
    """It keeps no journal, and remembers how each creature stands until that creature changes."""

    # CPython slows down on an object with 30 other attributes, or once its __dict__ has been used.
    __slots__ = ("_effects", "_sheets", "_states", "_why_out")

    system: RuleSystem[Any, Any]

    def __init__(
        self,
        campaign: Campaign,
        system: RuleSystem[Any, Any],
        dice: Dice,
        force: bool = False,
    ) -> None:
        super().__init__(campaign, system, dice, force)
        self._sheets: dict[str, Sheet] = {}
        self._states: dict[str, tuple[Status, ...]] = {}
        self._why_out: dict[str, str] = {}
        self._effects: list[tuple[str, str, Effect]] | None = None

    def roll(self, dice: Amount) -> Roll:
        return self.dice.roll(dice)

    def tell(
        self, kind: Kind, *pieces: Piece, about: Iterable[str] = (), secret: bool = False
    ) -> None:
        return

    def say(self, text: str, *, secret: bool = False) -> None:
        return

    def news(self, who: str, words: str, numbers: str = "") -> str:
        return ""

    def put(self, who: str, creature: Creature) -> None:
        was = self.characters.get(who) or self.foes.get(who)
        super().put(who, creature)
        self._states.pop(who, None)
        self._why_out.pop(who, None)
        if was is None or replace(creature, pools=was.pools) != was:
            self._effects = None
            # A character's sheet may depend on the rest of the party.
            for each in self.characters if who in self.characters else (who,):
                self._sheets.pop(each, None)
                self._states.pop(each, None)
                self._why_out.pop(each, None)

    def all_effects(self) -> list[tuple[str, str, Effect]]:
        if self._effects is None:
            self._effects = super().all_effects()
        return self._effects

    def sheet(self, who: str) -> Sheet:
        if who not in self._sheets:
            self._sheets[who] = super().sheet(who)
        return self._sheets[who]

    def states(self, who: str) -> tuple[Status, ...]:
        if who not in self._states:
            self._states[who] = super().states(who)
        return self._states[who]

    def why_out(self, who: str) -> str:
        if who not in self._why_out:
            self._why_out[who] = super().why_out(who)
        return self._why_out[who]
