"""Fills in a sheet, adding the modifiers of gear and effects wherever they bear."""

from collections.abc import Mapping
from functools import cached_property
from typing import Generic

from msgspec.structs import replace

from gmscreen.model.abilities import LEVEL
from gmscreen.model.creatures import Character, Creature
from gmscreen.model.record import Amount
from gmscreen.model.rules import NO_WARES, Wares
from gmscreen.play.items import item_name, modifiers
from gmscreen.play.rulebook import Origin, R, Rulebook
from gmscreen.play.sheet import Fact, Part, Section, Sheet, Value, Weaponry
from gmscreen.play.weapons import Wielded, wielded
from gmscreen.words import snake, title

SIGNED = "{:+}"
NEVER_BELOW_0 = Part("never below 0", 0, "default")


class SheetWriter:
    def __init__(self, creature: Creature, wares: Wares = NO_WARES) -> None:
        """Without the rules as `wares`, an item does only what its own keys say."""
        self.creature, self._wares = creature, wares
        self.values: dict[str, Value] = {}
        self.checks: dict[str, str] = {}
        self.pending: list[str] = []
        # The pool that temporary points stand before, if there is one of that name.
        self.temp_beside = "hp"
        self._pools: dict[str, Value] = {}
        self._attacks: dict[str, Weaponry] = {}
        self._sections: dict[str, list[Value | Fact]] = {}
        self._rows: list[Value | Fact] = []
        self._moddable: set[str] = set()

    @cached_property
    def _gear_mods(self) -> list[tuple[str, Mapping[str, int]]]:
        if not isinstance(self.creature, Character):
            return []
        return [
            (item_name(self._wares, key, item), mods)
            for key, item, mods in modifiers(self._wares, self.creature.gear)
        ]

    @cached_property
    def _wielded(self) -> dict[str, Wielded]:
        if not isinstance(self.creature, Character):
            return {}
        return {each.id: each for each in wielded(self._wares, self.creature)}

    def section(self, heading: str) -> None:
        """Rows go under this heading from now on. Sections stand in the order first named."""
        self._rows = self._sections.setdefault(heading, [])

    def mods(self, key: str) -> list[Part]:
        """What gear and effects add to `key`. Asking makes `--mod key=N` legal here."""
        self._moddable.add(key)
        # Drained levels are left out before the sheet is written.
        lost = 0 if key == LEVEL else self.creature.drained.get(key, 0)
        return [*unless_zero(Part("drained", -lost, "effect")), *self._added_to(key)]

    def _added_to(self, key: str) -> list[Part]:
        carried = [Part(name, mods[key], "sheet") for name, mods in self._gear_mods if key in mods]
        return carried + [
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
        if isinstance(self.creature, Character) and pool_id in self.creature.max_adjustments:
            gap = Part("to match the paper sheet", self.creature.max_adjustments[pool_id], "sheet")
            parts = (*_held(parts, floor, None), gap)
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
        dice_origin: Origin | None = None,
    ) -> None:
        key, name = snake(attack_id), name or title(attack_id)
        hit = Value(f"{key}_attack", f"{name} to hit", (*to_hit, *self.mods("attack")), SIGNED)
        parts = (*(extra or ()), *self.mods("damage"))
        bonus = Value(f"{key}_damage", f"{name} damage bonus", parts, SIGNED)
        attack = Weaponry(attack_id, name, hit, dice, bonus, count, pool, dice_origin=dice_origin)
        if own := self._wielded.get(attack_id):
            attack = replace(
                attack, types=own.types, on_hit=own.on_hit, ammo=own.ammo, speed=own.weapon.speed
            )
        self._attacks[attack_id] = attack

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
            self.temp_beside,
        )


class GameSheet(SheetWriter, Generic[R]):
    """A writer with its game's rules, and their origins, at hand."""

    def __init__(self, book: Rulebook[R], creature: Creature) -> None:
        super().__init__(creature, book.rules)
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
