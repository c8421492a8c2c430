"""A game's types and sheets. The other hooks build on these."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model.abilities import LEVEL
from gmscreen.model.creatures import Character, Creature, Foe, Monster
from gmscreen.model.record import Amount, Issue
from gmscreen.play.rulebook import Origin, R, Rulebook
from gmscreen.play.sheet import DEAD, Part, Sheet, Status, Value
from gmscreen.play.sheet_writer import SIGNED, SheetWriter
from gmscreen.words import title

C = TypeVar("C", bound=Character)
# The scene. It is a parameter because a scene holds these hooks, and so imports this module.
S = TypeVar("S")
Being = TypeVar("Being", bound=Creature)

_SHEETS_KEPT = 24


class Column(Struct, frozen=True):
    """A heading on the Party or Combat screen, over one of the sheet's values."""

    heading: str
    value: str
    # For a narrower form than the sheet's.
    style: str = ""
    # It is left out where nobody has the value, as in rules that lack it.
    optional: bool = False

    def is_wanted(self, sheets: Iterable[Sheet]) -> bool:
        return not self.optional or any(self.value in sheet.values for sheet in sheets)

    def cell(self, sheet: Sheet) -> str:
        if not (value := sheet.values.get(self.value)):
            return ""
        return self.style.format(value.total) if self.style else value.text


class SheetHooks(ABC, Generic[C, R, S]):
    name: ClassVar[str]
    rules_folder: ClassVar[Path]
    sample_folder: ClassVar[Path | None] = None
    character_type: type[C]
    rules_type: type[R]
    party_columns: ClassVar[tuple[Column, ...]] = (Column("AC", "ac"),)
    combat_columns: ClassVar[tuple[Column, ...]] = (Column("AC", "ac"),)
    # If `among` changes only some pools' maximums, naming them here lets the rest of a sheet be
    # played while another character's file is broken.
    party_pools: ClassVar[tuple[str, ...]] = ()
    # Pools that count up from 0, and may pass their maximum. The game's `current` must agree.
    rising_pools: ClassVar[tuple[str, ...]] = ()
    # Pools that refill each turn, and so mean nothing outside a fight.
    turn_pools: ClassVar[tuple[str, ...]] = ()
    # The pool that `--max-hp` means, if it is neither `hp` nor the first.
    hp_pool: ClassVar[str] = ""

    def __init__(self, book: Rulebook[R]) -> None:
        self.book = book
        self.rules = book.rules
        self._sheets: dict[str, list[tuple[Creature, Monster | None, Sheet]]] = {}

    @abstractmethod
    def describe(self, character: C) -> Sheet:
        """The sheet. It must not read `character.pools`, nor fail on an invalid character."""

    def among(self, character: C, party: Mapping[str, C]) -> Sheet:
        """The sheet, with whatever depends on the rest of the party."""
        return self.sheet(character)

    def without_levels(self, character: C, levels: int) -> C | None:
        """As they would be without their newest levels; None in a game where that means nothing."""
        return None

    def after_drain(self, character: C) -> C:
        """The character as a sheet should count them."""
        levels = character.drained.get(LEVEL)
        return (levels and self.without_levels(character, levels)) or character

    def describe_foe(self, foe: Foe, monster: Monster) -> Sheet:
        sheet = SheetWriter(foe)
        origin = self.monster_origin(foe.kind)
        for pool in self.monster_pools(monster):
            label = pool.upper() if len(pool) <= 3 else title(pool)
            sheet.pool(pool, label, Part("rolled or given", foe.max.get(pool, 1), "sheet"))
        sheet.section("Monster")
        self.describe_monster(sheet, foe, monster)
        for attack_id, attack in monster.attacks.items():
            to_hit = [Part(title(attack_id), attack.bonus, origin)]
            sheet.attack(attack_id, "", to_hit, attack.damage, None, attack.count, attack.pool)
        return sheet.finish(monster.name or title(foe.kind))

    def describe_monster(self, sheet: SheetWriter, foe: Foe, monster: Monster) -> None:
        """A monster's values. `foe.ac` is what the GM gave as `--ac`."""
        origin = self.monster_origin(foe.kind)
        ac = monster.ac if foe.ac is None else foe.ac
        numbers = {"ac": ac, "save": monster.save, "morale": monster.morale, **monster.values}
        for key, number in numbers.items():
            if number is not None:
                label = "AC" if key == "ac" else title(key)
                sheet.value(key, label, Part("its entry", number, origin))
        bonus = Part("its entry", monster.initiative, origin)
        if self.rules.has_phases():
            # It has no row, but scripts and effects may still name it.
            parts = (bonus, *sheet.mods("initiative"))
            sheet.values["initiative"] = Value("initiative", "Initiative", parts, SIGNED)
        else:
            sheet.value("initiative", "Initiative", bonus, style=SIGNED)
        if monster.save is not None:
            sheet.checks["save"] = "Save"

    def monster_pools(self, monster: Monster) -> dict[str, Amount]:
        """What to roll for each of a monster's pools. `hp` is what the GM gave as `--hp`."""
        return {"hp": monster.hp or 1, **monster.pools}

    def unarmoured(self) -> int:
        """The armour class from which that of a stat block is counted."""
        return self.rules.from_stat_blocks.unarmoured

    def monster_origin(self, kind: str) -> Origin:
        return self.book.origin("monsters", kind) if kind in self.rules.monsters else "sheet"

    def states(self, creature: Creature, sheet: Sheet) -> tuple[Status, ...]:
        """What follows from the current pools. Returning DEAD has the death recorded."""
        return (DEAD,) if self.current(creature, sheet, sheet.first_pool) <= 0 else ()

    def validate_character(self, character: C) -> Iterator[Issue]:
        """Broken rules and missing references. They are warnings: the sheet stays in play."""
        return iter(())

    def validate_rules(self) -> Iterator[Issue]:
        """What is wrong with the rules once house rules are in. Any issue sets those aside."""
        return iter(())

    def settable(self, character: C) -> list[str]:
        """The keys that `set` takes besides the pools and what every character has."""
        return []

    def set_value(self, character: C, key: str, text: str) -> C:
        """Sets one of the `settable` keys from what the GM typed."""
        raise Refusal(f"{key} can't be set. Edit the character's file.")

    # Paper sheets and spreadsheets

    def lasting_sheet(self, character: C) -> Sheet:
        """Without effects and drains, which will end."""
        return self.sheet(replace(character, effects={}, drained={}))

    def with_maximum(self, character: C, pool: str, number: int) -> C:
        """Keeps the difference from the rules' sum, so that later levels and scores still count."""
        others = {key: gap for key, gap in character.max_adjustments.items() if key != pool}
        usual = self.lasting_sheet(replace(character, max_adjustments=others)).pools[pool].total
        gap = {pool: number - usual} if number != usual else {}
        return replace(character, max_adjustments=others | gap)

    def columns(self, character: C) -> dict[str, str]:
        """The game's own cells in a spreadsheet's row, in the order in which they are set."""
        values = self.lasting_sheet(replace(character, gear={})).values
        return {
            key: str(values[key].total if key in values else getattr(character, key, ""))
            for key in self.settable(character)
        }

    def older_columns(self) -> dict[str, str]:
        """What some of the `columns` were once called, each with its present key."""
        return {}

    def set_column(self, character: C, key: str, text: str) -> C:
        """Sets one of the `columns` from its cell."""
        return self.set_value(character, key, text)

    # Shared by all games

    @staticmethod
    def current(creature: Creature, sheet: Sheet, pool: str) -> int:
        now = creature.pools.get(pool)
        return sheet.pools[pool].total if now is None else now

    def sheet(self, creature: Any, monster: Monster | None = None) -> Sheet:
        """`describe`, remembered for as long as nothing but the pools changes."""
        kept = self._sheets.setdefault(creature.name, [])
        for known, its_monster, sheet in kept:
            # A forecast has an Orc 1 for each roll of its hit points.
            if isinstance(known, Foe) and monster and known.max != creature.max:
                continue
            if known.effects != creature.effects:
                continue
            if its_monster == monster and (
                known is creature or replace(creature, pools=known.pools) == known
            ):
                return sheet
        if monster is None:
            sheet = self.describe(self.after_drain(creature))
            if creature.drained.get(LEVEL):
                sheet = replace(sheet, can_level=False)
        else:
            entry = monster.filled_in(self.rules.usual_monster)
            sheet = _with_riders(self.describe_foe(creature, entry), entry)
        kept[:] = [(creature, monster, sheet), *kept[: _SHEETS_KEPT - 1]]
        return sheet


def _with_riders(sheet: Sheet, monster: Monster) -> Sheet:
    """Gives a monster's attacks their types, riders and speeds, whichever game wrote the sheet."""
    attacks = dict(sheet.attacks)
    for key, attack in monster.attacks.items():
        if key in attacks and (attack.type or attack.on_hit or attack.speed):
            rider = monster.abilities.get(attack.on_hit)
            named = rider and replace(rider, name=rider.name or title(attack.on_hit))
            types = (attack.type,) if attack.type else ()
            attacks[key] = replace(attacks[key], types=types, on_hit=named, speed=attack.speed)
    return replace(sheet, attacks=attacks)
