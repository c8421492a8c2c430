"""Labelled values into a stat block. Every layout and every structured format ends here."""

import re
from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.readers.reading import Remark
from gmscreen.readers.statblocks import values
from gmscreen.readers.statblocks.attacks import attacks_of
from gmscreen.readers.statblocks.labels import HEALTH, SCORES, Field
from gmscreen.readers.statblocks.markup import split_outside_brackets
from gmscreen.readers.statblocks.record import (
    UNARMOURED_ASCENDING,
    ArmourClass,
    Attack,
    HitDice,
    Movement,
    StatBlock,
    Trait,
)

LONGEST_VALUE = 400
Value = TypeVar("Value")
_COMMA = re.compile("[,;]")
_TRAILING_ATTACK = re.compile(r"[,;][^,;]*(?:\dd\d|\bd\d|\battack)")
_NEEDS_MAGIC = re.compile(r"\((?:m|s)\)|†", re.IGNORECASE)
_MUNDANE = re.compile(r"(?i)only be (?:harmed|hit|damaged) by (?:silver|magic)")


class Stat(Struct, frozen=True):
    """A label and its value, without markup. `field` is None for a label that isn't known."""

    field: Field | None
    label: str
    value: str
    line: int


class _Stats:
    """One block's values, and the remarks that reading them gives."""

    def __init__(self, name: str, stats: Iterable[Stat]) -> None:
        self.name = name
        self.by_field: dict[Field, Stat] = {}
        self.remarks: list[Remark] = []
        self.traits: list[Trait] = []
        for stat in stats:
            if stat.field is Field.SPECIAL:
                if not values.says_nothing(stat.value) and stat.value.lower() != "standard":
                    self.traits.append(Trait(stat.label, stat.value))
            elif stat.field and len(stat.value) <= LONGEST_VALUE:
                self.by_field.setdefault(stat.field, stat)
            elif stat.value:
                self.remark(stat, "not understood")

    def remark(self, stat: Stat, why: str) -> None:
        value = stat.value if len(stat.value) <= 60 else stat.value[:57] + "..."
        what = stat.field or stat.label
        self.remarks.append(Remark(stat.line, f'{self.name}, {what} "{value}": {why}'))

    def text(self, field: Field) -> str:
        return stat.value if (stat := self.by_field.get(field)) else ""

    def doubt(self, field: Field) -> values.Doubt:
        return lambda why: self.remark(self.by_field[field], why)

    def read(self, field: Field, grammar: Callable[[str], Value | None]) -> Value | None:
        """A value that can't be read is remarked on, unless it only says that there is none."""
        text = self.text(field)
        if not text:
            return None
        value = grammar(text)
        needed = field in (Field.ARMOUR_CLASS, Field.HIT_DICE, Field.MORALE)
        if value is None and (needed or not values.says_nothing(text)):
            self.remark(self.by_field[field], "not understood")
        return value

    def weigh(
        self, field: Field, grammar: Callable[[str, values.Doubt], Value | None]
    ) -> Value | None:
        """As `read`, for a grammar that may have to choose among numbers."""
        return self.read(field, lambda text: grammar(text, self.doubt(field)))

    @property
    def armour_reduces_damage(self) -> bool:
        points = values.number(self.text(Field.ARMOUR))
        no_dice = not self.text(Field.HIT_DICE) and not self.text(Field.LEVEL)
        return points is not None and points <= 3 and no_dice


def _likely_scale(stats: _Stats, number: int) -> tuple[int, bool] | None:
    if number < 10:
        return (10 if '"' in stats.text(Field.MOVEMENT) else 9), True
    if stats.text(Field.MODIFIERS):
        return 10, False
    if stats.text(Field.ARMOUR):
        return 12, False
    if number > 10:
        return (11 if re.match("[A-Za-z]", stats.text(Field.SAVES)) else 10), False
    return None


def _armour_class(stats: _Stats) -> ArmourClass | None:
    armour = stats.weigh(Field.ARMOUR_CLASS, values.armour_class)
    if not stats.text(Field.ARMOUR_CLASS) and not stats.armour_reduces_damage:
        armour = stats.weigh(Field.ARMOUR, values.armour_class)
    if armour and armour.better_by is not None:
        return armour
    if (ascending := stats.read(Field.ASCENDING_CLASS, values.signed)) is not None:
        return ArmourClass(ascending, ascending - UNARMOURED_ASCENDING)
    return armour and replace(armour, likely_scale=_likely_scale(stats, armour.number))


def _hit_dice(stats: _Stats) -> HitDice | None:
    for field in (Field.HIT_DICE, Field.LEVEL):
        if stats.text(field):
            return stats.weigh(field, values.hit_dice)
    dice = values.first_dice(stats.text(Field.HP))
    return values.hit_dice(dice[0], stats.doubt(Field.HP)) if dice else None


def _attacks(stats: _Stats) -> tuple[Attack, ...]:
    damage = stats.text(Field.DAMAGE)
    if stats.text(Field.ATTACKS) or damage:
        doubt = stats.doubt(Field.ATTACKS if stats.text(Field.ATTACKS) else Field.DAMAGE)
        return attacks_of(stats.text(Field.ATTACKS), damage, doubt)
    # One-line forms may give attacks no label: they trail after some other value.
    for field, stat in stats.by_field.items():
        if field not in (Field.APPEARING, Field.TREASURE, Field.LORE, Field.NAME):
            clauses = [clause for _, clause in split_outside_brackets(stat.value, _COMMA)][1:]
            blows = [c for c in clauses if re.search(r"(?i)d\d|\(|\battack|weapon", c)]
            if blows:
                stats.traits += [Trait(c.capitalize(), c) for c in clauses if c not in blows]
                return attacks_of(", ".join(blows), "", stats.doubt(field))
    return ()


def _attack_bonus(stats: _Stats) -> int | None:
    if stats.text(Field.ATTACK_BONUS):
        return stats.read(Field.ATTACK_BONUS, values.signed)
    if stats.text(Field.THAC0):
        return stats.read(Field.THAC0, values.thac0_bonus)
    return values.bracketed_bonus(stats.text(Field.HIT_DICE))


def _xp(stats: _Stats) -> int | None:
    if stats.text(Field.XP):
        return stats.weigh(Field.XP, values.xp)
    return stats.read(Field.CHALLENGE_AND_XP, lambda t: values.number(t.partition("/")[2].strip()))


def _movement(stats: _Stats, armour: ArmourClass | None) -> tuple[Movement, ...]:
    """Games with a lone ascending armour class go by the round, but for those that say `Armor`."""
    scale = armour.likely_scale if armour else None
    by_round = scale in ((10, False), (11, False)) or "wild" in stats.text(Field.APPEARING).lower()
    by_turn = not by_round and bool(scale or (armour and stats.text(Field.ARMOUR)))

    def speeds(text: str) -> tuple[Movement, ...] | None:
        text = _TRAILING_ATTACK.split(text, maxsplit=1)[0]
        far = (values.number(text) or 0) >= 60
        return values.movement(text, by_round=by_round, by_turn=by_turn and far)

    return stats.read(Field.MOVEMENT, speeds) or ()


def from_stats(
    name: str, found: Iterable[Stat], line: int, text: str, traits: Iterable[Trait] = ()
) -> tuple[StatBlock, list[Remark]]:
    starred = "*" in name
    name = " ".join(name.replace("*", "").split())
    stats = _Stats(name, found)
    armour, dice, attacks = _armour_class(stats), _hit_dice(stats), _attacks(stats)
    hp = values.stated_hp(stats.text(Field.HIT_DICE))
    if hp is None and not re.match(r"\d*d\d", stats.text(Field.HP)):
        hp = stats.read(Field.HP, values.number)
    if not any(stats.text(field) for field in HEALTH):
        stats.remarks.append(Remark(line, f"{name} has no hit dice or hit points"))
    met, in_lair = stats.read(Field.APPEARING, values.appearing) or ("", "")
    scores = {field.value: stats.read(field, values.number) for field in SCORES}
    traits = (*stats.traits, *traits)
    block = StatBlock(
        name=name,
        hit_dice=dice,
        hp=dice.bonus if hp is None and dice and not dice.count else hp,
        armour_class=armour,
        damage_reduction=values.number(stats.text(Field.ARMOUR))
        if stats.armour_reduces_damage
        else None,
        attacks=attacks,
        attack_bonus=_attack_bonus(stats),
        movement=_movement(stats, armour),
        saves=stats.read(Field.SAVES, values.saves),
        morale=stats.weigh(Field.MORALE, values.morale),
        xp=_xp(stats),
        appearing=met,
        appearing_in_lair=in_lair,
        treasure=stats.text(Field.TREASURE),
        scores={score: value for score, value in scores.items() if value is not None},
        modifiers=values.modifiers(stats.text(Field.MODIFIERS)),
        needs_magic=starred
        or bool(_NEEDS_MAGIC.search(stats.text(Field.ARMOUR_CLASS)))
        or any(_MUNDANE.search(trait.text) for trait in traits),
        traits=traits,
        text=text,
    )
    return block, stats.remarks
