"""How a game takes damage, effects and rest."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model.creatures import Creature, Effect
from gmscreen.play.hooks.sheets import Being, C, S, SheetHooks
from gmscreen.play.rulebook import R
from gmscreen.play.sheet import Sheet
from gmscreen.play.stay import Stay


class WoundHooks(SheetHooks[C, R, S]):
    # Types of damage that the game's own rules make something of, to offer in prompts.
    damage_types: ClassVar[tuple[str, ...]] = ()

    def pool_aliases(self, sheet: Sheet) -> Mapping[str, str]:
        """Other names that `--pool` takes for someone's pools."""
        return {}

    def wound(self, creature: Being, sheet: Sheet, amount: int, pool: str | None) -> Being:
        """How damage lands. `pool` is None unless the GM or the attack named one."""
        pool = pool or sheet.first_pool
        left = max(0, self.current(creature, sheet, pool) - amount)
        return replace(creature, pools={**creature.pools, pool: left})

    def mend(self, creature: Being, sheet: Sheet, amount: int, pool: str | None) -> Being:
        pool = pool or sheet.first_pool
        now = self.current(creature, sheet, pool)
        healed = max(now, min(now + amount, sheet.pools[pool].total))
        return replace(creature, pools={**creature.pools, pool: healed})

    def health(self, creature: Creature, sheet: Sheet) -> float:
        """From 1 for unhurt down to 0, for the players' view and the forecast's tactics."""
        pool = sheet.first_pool
        return max(0, self.current(creature, sheet, pool)) / max(1, sheet.pools[pool].total)

    def immunity(self, sheet: Sheet, against: str) -> str:
        """What the game's own rules make someone immune to, in words, if it covers this type."""
        return ""

    def resistances(self, character: C) -> list[str]:
        """The types of damage that the game's own rules have someone resist."""
        return []

    def save_against(self, types: Sequence[str]) -> str:
        """The save that the rules give against damage of these types, if it is not the usual."""
        return ""

    def aside(self, sheet: Sheet, occasion: str) -> str:
        """A reminder for the GM when `damage` lands on someone, or an `effect` does."""
        return ""

    def effect_began(self, scene: S, who: str, effect_id: str) -> str:
        """An effect has landed on one who didn't have it. Returns news, as `Scene.hurt` does."""
        return ""

    def effect_renewed(self, scene: S, who: str, effect_id: str) -> str:
        """As `effect_began`, for one who had it already."""
        return ""

    def effect_ended(self, scene: S, who: str, effect: Effect) -> None:
        return

    def wounded(
        self, scene: S, who: str, was: Creature, amount: int, pool: str | None, types: Sequence[str]
    ) -> str:
        """Whatever follows from `wound`, before their states are looked at. Returns news."""
        return ""

    def states_changed(self, scene: S, who: str) -> None:
        return

    def uses_up(self, scene: S, who: str, item_id: str) -> bool:
        """Whether a shot takes one off its line of gear."""
        return True

    @abstractmethod
    def rest(self, scene: S, who: str, days: int) -> None:
        """Recovery from `days` whole days and their nights, or from one night if 0."""

    def check_rest(self, scene: S, stay: Stay) -> None:
        """May forbid a rest before any time passes."""
        if stay.penalties:
            raise Refusal("A rest has no penalties in these rules. Leave out --penalties.")

    def begin_recovery(self, scene: S, who: str) -> None:
        """What a rest ends with news of its own, which the line for `recover` then leaves out."""
        return

    def recover(self, scene: S, who: str, stay: Stay) -> None:
        """`rest`, for a game to which it matters how the time was spent."""
        self.rest(scene, who, stay.days)
