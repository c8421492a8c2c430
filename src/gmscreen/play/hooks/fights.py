"""A game's initiative, turns, surprise, saves and spells."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar

from gmscreen.model.abilities import Ability
from gmscreen.model.creatures import Effect
from gmscreen.model.fights import Casting
from gmscreen.play.hooks.sheets import C, S, SheetHooks
from gmscreen.play.rulebook import R
from gmscreen.play.sheet import Castable
from gmscreen.words import title


class FightHooks(SheetHooks[C, R, S]):
    # The pool that pays an ability's `cost`.
    spell_pool: ClassVar[str] = ""
    # Which of `save_names` serves for each of the common saves (see saving.py) that it lacks.
    stand_ins: ClassVar[Mapping[str, str]] = {}

    @abstractmethod
    def initiative(self, scene: S, who: str) -> int:
        """Rolls someone's place in the order."""

    def turn_starts(self, scene: S, who: str) -> None:
        """The order has come to someone's place, whether or not they can act."""
        return

    def turn_ends(self, scene: S, who: str) -> None:
        return

    def rounds_pass(self, scene: S, who: str, rounds: int) -> None:
        """Time passes for one who bears an effect, and is taking no turns."""
        return

    def strike_first(self, scene: S, ambushers: list[str]) -> None:
        """What those gain who lie in wait or begin the fight, once all have their initiative."""
        return

    def rolls_for_surprise(self) -> bool:
        """Whether `caught_unawares` can tell without an ambush."""
        return False

    @abstractmethod
    def caught_unawares(self, scene: S, ambushers: list[str]) -> list[str]:
        """Who is surprised, when the GM names nobody. By default, the ambushers' enemies."""

    @abstractmethod
    def surprise(self, scene: S, who: str) -> Effect:
        """The effect `surprised`, as it is put on someone. By default they lose the round."""

    @abstractmethod
    def morale(self, scene: S, who: str) -> int:
        """The number that a monster or a henchman must roll at or under to stand."""

    @abstractmethod
    def saves(self, scene: S, who: str, against: str) -> tuple[bool, str]:
        """Rolls a save against an area attack: whether it is made, and the roll in words."""

    def save_names(self) -> list[str]:
        """What `saves` takes as `against`."""
        return []

    def at_level(self, against: str, level: int) -> str:
        """A save's or a damage type's name, with an ability's level where the rules ask for it."""
        return against

    @cached_property
    def spells(self) -> Mapping[str, Ability]:
        """The spells that a monster may know, each with its `cost`."""
        return self.rules.spell_abilities()

    def inborn_abilities(self, character: C) -> Mapping[str, Ability]:
        """Those that the rules give someone, besides any in their file."""
        return {}

    def castable(self, character: C) -> Sequence[Castable]:
        """The spells that `use`, the list of options and a forecast may play for a character."""
        return ()

    def spend_spell(self, scene: S, who: str, spell_id: str) -> None:
        """Pays for one that is `castable`."""
        return

    def known_spells(self, character: C) -> dict[str, dict[str, Any]]:
        """For `show --json`: by id, each with its `name` and whatever numbers the game gives it."""
        return {}

    def spell_name(self, scene: S, who: str, casting: Casting) -> str:
        return title(casting.spell)

    def finish_casting(self, scene: S, who: str, casting: Casting) -> None:
        """A spell that took more than one turn goes off."""
        return

    def after_fight(self, scene: S) -> None:
        return
