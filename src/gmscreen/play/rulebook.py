"""A game's rule data, with the origin of every number in it."""

from collections.abc import Mapping
from itertools import product
from typing import Generic, Literal, TypeVar

from gmscreen.model.record import KeyPath
from gmscreen.model.rules import Rules

Grade = Literal["text", "game", "default", "house"]
# Beyond the rules' own grades: rolled or entered for this character, or from an effect.
Origin = Grade | Literal["sheet", "effect"]

R = TypeVar("R", bound=Rules)


class Rulebook(Generic[R]):
    def __init__(self, rules: R, grades: Mapping[str, Grade], house: frozenset[KeyPath]) -> None:
        self.rules = rules
        self._grades = grades
        self._house = house
        self._known: dict[KeyPath, Grade] = {}

    def origin(self, *at: str) -> Grade:
        """The grade of the data at a key, such as `"races", "elf", "hit_die"`."""
        if at not in self._known:
            self._known[at] = self._grade(at)
        return self._known[at]

    def _grade(self, at: KeyPath) -> Grade:
        if any(changed[: len(at)] == at[: len(changed)] for changed in self._house):
            return "house"
        # The longest pattern wins, and then the one with the fewest stars.
        for length in range(len(at), 0, -1):
            patterns = product(*((key, "*") for key in at[:length]))
            for pattern in sorted(patterns, key=lambda each: each.count("*")):
                if grade := self._grades.get(".".join(pattern)):
                    return grade
        return "default"
