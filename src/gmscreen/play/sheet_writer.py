"""Fills in a sheet, adding the modifiers of effects wherever they bear."""

from typing import Generic

from gmscreen.model.abilities import LEVEL
from gmscreen.model.creatures import Creature
from gmscreen.model.record import Amount
from gmscreen.play.rulebook import Origin, R, Rulebook
from gmscreen.play.sheet import Fact, Part, Section, Sheet, Value, Weaponry
from gmscreen.words import snake, title

SIGNED = "{:+}"
NEVER_BELOW_0 = Part("never below 0", 0, "default")


class SheetWriter:
    def __init__(self, creature: Creature) -> None:
        self.creature = creature
        self.values: dict[str, Value] = {}
        self.checks: dict[str, str] = {}
        self.pending: list[str] = []
        self._pools: dict[str, Value] = {}
        self._attacks: dict[str, Weaponry] = {}
        self._sections: dict[str, list[Value | Fact]] = {}
        self._rows: list[Value | Fact] = []
        self._moddable: set[str] = set()

    def section(self, heading: str) -> None:
        """Rows go under this heading from now on. Sections stand in the order first named."""
        self._rows = self._sections.setdefault(heading, [])

    def mods(self, key: str) -> list[Part]:
        """What effects add to `key`. Asking makes `--mod key=N` legal for this creature."""
        self._moddable.add(key)
        # Drained levels are left out before the sheet is written.
        lost = 0 if key == LEVEL else self.creature.drained.get(key, 0)
        return [*unless_zero(Part("drained", -lost, "effect")), *self._added_to(key)]

    def _added_to(self, key: str) -> list[Part]:
        return [
            Part(effect.name or effect_id, effect.mods[key], "effect")
            for effect_id, effect in self.creature.effects.items()
            if key in effect.mods
        ]

    def value(
        self,
        value_id: str,
        label: str,
        *parts: Part,
        style: str = "{}",
        note: str = "",
        least: Part | None = None,
        most: Part | None = None,
        base: Part | None = None,
    ) -> Value:
        """`least` and `most` are limits, which join the parts when they bite.

        `base` is the part that everyone has, where that is often all there is.
        """
        summed = _held((*parts, *self.mods(value_id)), least, most)
        return self.add(Value(value_id, label, summed, style, note, base_rate=summed == (base,)))

    def add(self, value: Value) -> Value:
        """Puts a value on the sheet as it is, with no modifiers."""
        self.values[value.id] = value
        self._rows.append(value)
        return value

    def fact(
        self, fact_id: str, label: str, text: str, origin: Origin = "sheet", note: str = ""
    ) -> None:
        self._rows.append(Fact(fact_id, label, text, origin, note))

    def pool(self, pool_id: str, label: str, *parts: Part, least: Part | None = None) -> Value:
        value_id = f"max_{snake(pool_id)}"
        floor = least or NEVER_BELOW_0
        maximum = Value(value_id, label, _held((*parts, *self.mods(value_id)), floor, None))
        self._pools[pool_id] = self.values[value_id] = maximum
        return maximum

    def attack(
        self,
        attack_id: str,
        name: str,
        to_hit: list[Part],
        dice: Amount,
        extra: list[Part] | None = None,
        count: int = 1,
        pool: str = "",
    ) -> None:
        key, name = snake(attack_id), name or title(attack_id)
        hit = Value(f"{key}_attack", f"{name} to hit", (*to_hit, *self.mods("attack")), SIGNED)
        parts = (*(extra or ()), *self.mods("damage"))
        bonus = Value(f"{key}_damage", f"{name} damage bonus", parts, SIGNED)
        self._attacks[attack_id] = Weaponry(attack_id, name, hit, dice, bonus, count, pool)

    def finish(self, summary: str, brief: str = "", can_level: bool = False) -> Sheet:
        return Sheet(
            summary,
            self.values,
            self._pools,
            tuple(Section(name, tuple(rows)) for name, rows in self._sections.items() if rows),
            self._attacks,
            self.checks,
            frozenset(self._moddable),
            tuple(self.pending),
            brief,
            can_level,
        )


class GameSheet(SheetWriter, Generic[R]):
    """A writer with its game's rules, and their origins, at hand."""

    def __init__(self, book: Rulebook[R], creature: Creature) -> None:
        super().__init__(creature)
        self.book, self.rules, self.origin = book, book.rules, book.origin


def unless_zero(part: Part) -> list[Part]:
    return [part] if part.amount else []


def _held(parts: tuple[Part, ...], least: Part | None, most: Part | None) -> tuple[Part, ...]:
    for limit, direction in ((most, -1), (least, 1)):
        if limit:
            gap = limit.amount - sum(part.amount for part in parts)
            if gap * direction > 0:
                parts = (*parts, Part(limit.label, gap, limit.origin))
    return parts
