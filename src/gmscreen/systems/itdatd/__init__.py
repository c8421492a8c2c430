"""In the Deep and the Dark."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar

from msgspec.structs import replace

from gmscreen import bundled
from gmscreen.errors import Refusal
from gmscreen.model.abilities import Ability
from gmscreen.model.creatures import Creature, Foe, Monster
from gmscreen.model.downtime import Project
from gmscreen.model.record import Issue
from gmscreen.model.time import Moment
from gmscreen.play.rule_system import Being, Column, RuleSystem, lazy_verbs
from gmscreen.play.scores import read_level
from gmscreen.play.sheet import DEAD, Castable, Sheet, Status
from gmscreen.play.sheet_writer import SheetWriter
from gmscreen.play.stay import Stay
from gmscreen.systems.itdatd import (
    ageing,
    checks,
    classes,
    columns,
    grit,
    languages,
    pace,
    resting,
    saves,
    shields,
    slots,
    training,
    weapon_ranks,
    wounds,
)
from gmscreen.systems.itdatd.ancestry import calling_of
from gmscreen.systems.itdatd.encumbrance import as_borne, load_of
from gmscreen.systems.itdatd.rules import Adventurer, ItdatdRules, ItdatdScene
from gmscreen.systems.itdatd.scores import with_score
from gmscreen.systems.itdatd.sheet import ItdatdSheet
from gmscreen.systems.itdatd.tables import ATTRIBUTES
from gmscreen.words import pick, slug, snake, title, whole_number

_MEASURES = ("age", "height", "weight")


class Itdatd(RuleSystem[Adventurer, ItdatdRules]):
    name = "In the Deep and the Dark"
    rules_folder = bundled.RULES / "itdatd"
    sample_folder = bundled.SAMPLES / "itdatd"
    character_type = Adventurer
    rules_type = ItdatdRules
    verbs = lazy_verbs(__name__)
    stand_ins: ClassVar = {"paralyze": "binding", "poison": "doom"}
    hp_pool = "hp"
    damage_types = tuple(checks.WARDS)
    party_columns = (Column("Lv", "level"), Column("AC", "ac"), Column("Speed", "speed"))

    def describe(self, character: Adventurer) -> Sheet:
        return ItdatdSheet(self.book, character).write()

    def describe_monster(self, sheet: SheetWriter, foe: Foe, monster: Monster) -> None:
        super().describe_monster(sheet, foe, monster)
        if self.rules.blows.fervor and "grit" in monster.pools:
            sheet.temp_beside = "grit"
        pace.write_pace(self.book, sheet)
        columns.write_checks(self.book, sheet)

    def states(self, creature: Creature, sheet: Sheet) -> tuple[Status, ...]:
        if self.current(creature, sheet, "hp") <= 0:
            return (DEAD,)
        if wounds.is_knocked_out(creature):
            return (wounds.KNOCKED_OUT,)
        if not isinstance(creature, Adventurer) or not (found := load_of(self.rules, sheet.values)):
            return ()
        key, load = found[0], as_borne(self.rules, creature, *found)
        if not load.slows and load.top_speed is None:
            return ()
        return (Status("encumbered", load.name or title(key).lower(), out=False),)

    def wound(self, creature: Being, sheet: Sheet, amount: int, pool: str | None) -> Being:
        hurt = self.through_grit(creature, sheet, amount, pool)
        bled = self.current(hurt, sheet, "hp") < self.current(creature, sheet, "hp")
        return resting.wounded(self.rules, hurt) if bled else hurt

    def wounded(
        self,
        scene: ItdatdScene,
        who: str,
        was: Creature,
        amount: int,
        pool: str | None,
        types: Sequence[str],
    ) -> str:
        return wounds.after_wound(scene, who, was, amount, pool, types)

    def states_changed(self, scene: ItdatdScene, who: str) -> None:
        character = scene.characters.get(who)
        if character and character.overkill is not None and not scene.is_dead(who):
            scene.edit(who, overkill=None)

    def through_grit(self, creature: Being, sheet: Sheet, amount: int, pool: str | None) -> Being:
        """Grit takes what it can, and HP the rest."""
        if pool or "grit" not in sheet.pools:
            return super().wound(creature, sheet, amount, pool)
        soaked = min(amount, max(0, self.current(creature, sheet, "grit")))
        shaken = super().wound(creature, sheet, soaked, "grit")
        return super().wound(shaken, sheet, amount - soaked, "hp")

    def mend(self, creature: Being, sheet: Sheet, amount: int, pool: str | None) -> Being:
        """Unless it is for grit only, healing closes wounds first, and then restores grit."""
        if pool or "grit" not in sheet.pools:
            return super().mend(creature, sheet, amount, pool)
        if self.rules.rest.heals_grit_only:
            return super().mend(creature, sheet, amount, "grit")
        healed = super().mend(creature, sheet, amount, "hp")
        spent = self.current(healed, sheet, "hp") - self.current(creature, sheet, "hp")
        return super().mend(healed, sheet, amount - spent, "grit")

    def health(self, creature: Creature, sheet: Sheet) -> float:
        if self.current(creature, sheet, "hp") <= 0:
            return 0
        pools = [pool for pool in ("grit", "hp") if pool in sheet.pools]
        left = sum(max(0, self.current(creature, sheet, pool)) for pool in pools)
        return left / max(1, sum(sheet.pools[pool].total for pool in pools))

    def immunity(self, sheet: Sheet, against: str) -> str:
        if (ward := checks.ward_in(against)) and (highest := checks.immune_up_to(sheet, *ward)):
            return f"{ward[0]} spells up to level {highest}"
        return ""

    def resistances(self, character: Adventurer) -> list[str]:
        return classes.resistances(self.rules, character)

    def save_against(self, types: Sequence[str]) -> str:
        return next(filter(checks.ward_in, types), "")

    def rest(self, scene: ItdatdScene, who: str, days: int) -> None:
        self.recover(scene, who, Stay(days=days))

    def check_rest(self, scene: ItdatdScene, stay: Stay) -> None:
        if not self.rules.rest.penalty_divisors:
            super().check_rest(scene, stay)
        resting.check_rest(scene, stay)

    def recover(self, scene: ItdatdScene, who: str, stay: Stay) -> None:
        slots.after_rest(scene, who, safe=resting.is_safe(scene, who, stay))
        resting.recover(scene, who, stay)

    @cached_property
    def spells(self) -> Mapping[str, Ability]:
        """A monster has no slots, and casts each but a cantrip once between rests."""
        return {
            key: spell if spell.cantrip or spell.uses or spell.recharge else replace(spell, uses=1)
            for key, spell in self.rules.spells.items()
        }

    def inborn_abilities(self, character: Adventurer) -> Mapping[str, Ability]:
        rate = calling_of(self.rules, character)[1].heals_per_level
        healing = rate * grit.level_of(character)
        return {"healing-touch": Ability(healing=healing, uses=1)} if rate else {}

    def castable(self, character: Adventurer) -> Sequence[Castable]:
        return slots.castable(self.rules, character)

    def spend_spell(self, scene: ItdatdScene, who: str, spell_id: str) -> None:
        slots.spend(scene, who, spell_id)

    def known_spells(self, character: Adventurer) -> dict[str, dict[str, Any]]:
        known = slots.known(character).items()
        spells = {key: slots.spell_of(self.rules, key, each) for key, each in known}
        return {
            key: {
                "name": spell.name,
                "level": slots.level_of(spell),
                "casts_left": slots.casts_left(self.rules, character, key),
            }
            for key, spell in spells.items()
        }

    def save_names(self) -> list[str]:
        return [*saves.kinds(self.rules), *self.rules.saves.sorts, *checks.WARDS]

    def at_level(self, against: str, level: int) -> str:
        return f"{against}-{level}" if against in checks.WARDS and level > 1 else against

    def without_levels(self, character: Adventurer, levels: int) -> Adventurer:
        top = max(1, grit.level_of(character) - levels)
        gaps = dict(character.max_adjustments)
        if "grit" in gaps:
            gaps["grit"] = gaps["grit"] * top // grit.level_of(character)
        return replace(grit.at_level(character, top), max_adjustments=gaps)

    def unarmoured(self) -> int:
        return self.rules.combat.unarmoured

    def saves(self, scene: ItdatdScene, who: str, against: str) -> tuple[bool, str]:
        if ward := checks.ward_in(against):
            return checks.resist(scene, who, *ward)
        known = [*saves.names(self.rules), *self.rules.saves.sorts]
        return saves.roll_save(scene, who, pick(against or self.rules.saves.usual, known, "save"))

    def morale(self, scene: ItdatdScene, who: str) -> int:
        from gmscreen.systems.itdatd import company

        loyalty = company.loyalty(scene, who)
        return super().morale(scene, who) if loyalty is None else loyalty

    def reaction_bonus(self, sheet: Sheet) -> int:
        return sheet.total("reaction")

    def xp_bonus(self, sheet: Sheet, xp: int) -> int:
        percent = sheet.values.get("xp_bonus")
        return xp * percent.total // 100 if percent else 0

    def hire(self, scene: ItdatdScene, employer: str) -> None:
        from gmscreen.systems.itdatd import company

        company.check_room(scene, employer)

    def begin_project(self, scene: ItdatdScene, project: Project) -> None:
        from gmscreen.systems.itdatd import company

        company.book_event(scene, project)

    def finish_project(self, scene: ItdatdScene, project: Project) -> None:
        languages.finish_course(scene, project)
        training.finish_training(scene, project)
        weapon_ranks.finish_drill(scene, project)

    def time_passed(self, scene: ItdatdScene, since: Moment) -> None:
        ageing.keep_birthdays(scene)

    def settable(self, character: Adventurer) -> list[str]:
        numbers = [f"save_{name}" for name in saves.names(self.rules)]
        own = ["ancestry", "class", *_MEASURES, "starting_logic"]
        if self.rules.training:
            own += [
                f"rank_{snake(kind)}" for kind in weapon_ranks.kinds_held(self.rules, character)
            ]
        own += ["shield"] * bool(shields.held(self.rules, character))
        return [*ATTRIBUTES, "combat_bonus", *numbers, *own]

    def set_value(self, character: Adventurer, key: str, text: str) -> Adventurer:
        if key == "ancestry":
            return replace(character, ancestry=pick(text, self.rules.ancestries, "ancestry"))
        if key == "shield":
            return shields.with_wear(self.rules, character, text)
        if key == "class":
            return replace(character, calling=pick(text, self.rules.classes, "class"))
        if key.startswith("rank_"):
            return weapon_ranks.with_rank(
                self.rules, character, slug(key.removeprefix("rank_")), text
            )
        if key == "combat_bonus" or key.startswith("save_"):
            typed = None if slug(text) == "table" else whole_number(text, title(key))
            if key == "combat_bonus":
                return replace(character, combat_bonus=typed)
            return saves.with_save(self.rules, character, key.removeprefix("save_"), typed)
        number = whole_number(text, title(key))
        if named := [attribute for attribute in ATTRIBUTES if attribute == key]:
            return with_score(self.rules, character, named[0], number)
        if key in _MEASURES and number < 1:
            raise Refusal(f"{title(key)} can't be {number}. Give 1 or more.")
        return replace(character, **{key: number})

    def columns(self, character: Adventurer) -> dict[str, str]:
        entered = saves.entered(self.rules, character)
        numbers: dict[str, int | None] = {
            "level": grit.level_of(character),
            **{each: character.scores.get(each) for each in ATTRIBUTES},
            "combat_bonus": character.combat_bonus,
            **{f"save_{kind}": entered.get(kind) for kind in saves.kinds(self.rules)},
            **{measure: getattr(character, measure) for measure in _MEASURES},
        }
        cells = {key: "" if number is None else str(number) for key, number in numbers.items()}
        return {"ancestry": title(character.ancestry), "class": title(character.calling), **cells}

    def older_columns(self) -> dict[str, str]:
        return {f"save_{old}": f"save_{new}" for old, new in self.rules.saves.formerly.items()}

    def set_column(self, character: Adventurer, key: str, text: str) -> Adventurer:
        if key == "level":
            return grit.at_level(character, read_level(text))
        return self.set_value(character, key, text)

    def validate_character(self, character: Adventurer) -> Iterator[Issue]:
        from gmscreen.systems.itdatd import validation

        return validation.validate_character(self.rules, character)

    def validate_rules(self) -> Iterator[Issue]:
        from gmscreen.systems.itdatd import validation

        return validation.validate_rules(self.rules)
