"""A game's rule data, with the origin of every number in it."""

from collections.abc import Mapping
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
        self._patterns = sorted(
            ((tuple(key.split(".")), grade) for key, grade in grades.items()),
            key=lambda entry: (-len(entry[0]), entry[0].count("*")),
        )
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
        for pattern, grade in self._patterns:
            if len(pattern) <= len(at) and all(
                wanted in ("*", key) for wanted, key in zip(pattern, at, strict=False)
            ):
                return grade
        return "default"
