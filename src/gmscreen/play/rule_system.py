"""The protocol between a game and everything that is shared.

A game subclasses RuleSystem and names it under the `gmscreen.systems` entry point. It supplies
data and verbs, never widgets. Most of what it can override is in hooks/; here is the part that
needs to know scenes and verbs.
"""

from importlib import import_module
from typing import ClassVar, cast

from gmscreen.errors import Refusal
from gmscreen.model.creatures import Effect
from gmscreen.play import order
from gmscreen.play.hooks import Being, C, Column, GameHooks
from gmscreen.play.rulebook import R
from gmscreen.play.scene import Scene
from gmscreen.play.surprise import for_the_round
from gmscreen.play.verb import Action

__all__ = ["Being", "C", "Column", "RuleSystem", "lazy_verbs"]

# Outside games may still define these hooks by their first names.
_RENAMED_HOOKS = {"flaws": "validate_character", "rule_flaws": "validate_rules"}


class _LazyVerbs:
    def __init__(self, module: str) -> None:
        self._module = module

    def __get__(self, system: object, kind: type) -> object:
        return import_module(self._module).VERBS


def lazy_verbs(package: str) -> tuple[type[Action], ...]:
    """For a game's `verbs`: the `VERBS` of its verbs.py, which is imported when they are needed."""
    return cast(tuple[type[Action], ...], _LazyVerbs(f"{package}.verbs"))


class RuleSystem(GameHooks[C, R, Scene[C, R]]):
    # Its own `create`, `level-up`, `attack` and `check` (see game_verbs.py), and any others.
    verbs: ClassVar[tuple[type[Action], ...]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for old, new in _RENAMED_HOOKS.items():
            if old in vars(cls):
                setattr(cls, new, vars(cls)[old])

    def initiative(self, scene: Scene[C, R], who: str) -> int:
        bonus = scene.sheet(who).values.get("initiative")
        return scene.roll(self.rules.initiative_dice).total + (bonus.total if bonus else 0)

    def caught_unawares(self, scene: Scene[C, R], ambushers: list[str]) -> list[str]:
        if not ambushers:
            raise Refusal("These rules have no roll for surprise. Name party, foes or whoever.")
        return order.enemies(scene, ambushers[0])

    def surprise(self, scene: Scene[C, R], who: str) -> Effect:
        return for_the_round(scene, Effect(helpless=True))

    def morale(self, scene: Scene[C, R], who: str) -> int:
        value = scene.sheet(who).values.get("morale")
        return value.total if value else self.rules.usual_monster.morale or 0

    def tactics(self, scene: Scene[C, R], who: str, enemies: list[str]) -> Action | None:
        """What someone does in a forecast, if it is better than attacking `enemies[0]`."""
        return None

    def missing_rule(self) -> str:
        """The rule without which a fight can't be simulated, if there is one."""
        return ""
