"""Cool Name RPG."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from gmscreen import bundled
from gmscreen.errors import Refusal
from gmscreen.model.creatures import Creature, Foe, Monster
from gmscreen.model.record import Amount, Issue
from gmscreen.play.rule_system import Being, Column, RuleSystem
from gmscreen.play.sheet import Sheet, Status
from gmscreen.systems.cool_name import checks, creation, training, validation
from gmscreen.systems.cool_name.rules import BODY, CoolCharacter, CoolRules, CoolScene
from gmscreen.systems.cool_name.sheet import CharacterSheet, MonsterSheet, mo_name
from gmscreen.words import listing, pick, proper_name, slug, title, whole_number


class CoolName(RuleSystem[CoolCharacter, CoolRules]):
    name = "Cool Name RPG"
    rules_folder = bundled.RULES / "cool-name"
    sample_folder = bundled.SAMPLES / "cool-name"
    character_type = CoolCharacter
    rules_type = CoolRules
    verbs = (
        creation.CoolCreate,
        creation.CoolLevelUp,
        training.AddMo,
        training.RemoveMo,
        training.Specialize,
        checks.CoolAttack,
        checks.CoolCheck,
        checks.Recover,
    )
    stand_ins: ClassVar = {
        "paralyze": "block",
        "poison": "block",
        "breath": "dodge",
        "device": "dodge",
        "magic": "spirit_defense",
    }
    party_columns = (Column("Ddg", "dodge"), Column("Par", "parry"), Column("Blk", "block"))
    combat_columns = party_columns

    def describe(self, character: CoolCharacter) -> Sheet:
        return CharacterSheet(self.book, character).write()

    def describe_foe(self, foe: Foe, monster: Monster) -> Sheet:
        return MonsterSheet(self.book, foe).write(foe, monster, self.monster_origin(foe.kind))

    def monster_pools(self, monster: Monster) -> dict[str, Amount]:
        """Only those that are given. The rest follow from its attributes."""
        given = {BODY: monster.hp or 0, **monster.pools}
        return {pool: dice for pool, dice in given.items() if dice and pool in self.rules.vitality}

    def states(self, creature: Creature, sheet: Sheet) -> tuple[Status, ...]:
        empty = [title(pool) for pool in sheet.pools if self.share(creature, sheet, pool) <= 0]
        note = f"no {listing(empty, 'or')}"
        return (Status("incapacitated", "incapacitated", note=note),) if empty else ()

    def share(self, creature: Creature, sheet: Sheet, pool: str) -> float:
        most = sheet.pools[pool].total
        return max(0, min(self.current(creature, sheet, pool), most)) / max(1, most)

    def health(self, creature: Creature, sheet: Sheet) -> float:
        return min(self.share(creature, sheet, pool) for pool in sheet.pools)

    def mend(self, creature: Being, sheet: Sheet, amount: int, pool: str | None) -> Being:
        """With no pool named, the Body, or if that is whole, the pool that is worst off."""
        if pool is None and self.share(creature, sheet, BODY) == 1:
            pool = min(sheet.pools, key=lambda each: self.share(creature, sheet, each))
        return super().mend(creature, sheet, amount, pool)

    def rest(self, scene: CoolScene, who: str, days: int) -> None:
        rest = self.rules.rest
        for pool, vitality in self.rules.vitality.items():
            each = scene.sheet(who).total(vitality.recovery) * (rest.day if days else rest.night)
            scene.heal(who, max(rest.least, each) * max(1, days), pool)

    def initiative(self, scene: CoolScene, who: str) -> int:
        return scene.sheet(who).total("initiative")

    def save_names(self) -> list[str]:
        return list(self.rules.defenses)

    def saves(self, scene: CoolScene, who: str, against: str) -> tuple[bool, str]:
        """A defence is a difficulty, so it is compared and not rolled."""
        sheet, needed = scene.sheet(who), self.rules.combat.blast_difficulty
        if against:
            defense = sheet.values[pick(against, list(self.rules.defenses), "defense")]
        else:
            defense = checks.best_defense(self.rules, sheet, BODY)
        return defense.total >= needed, f"{defense.label} {defense.total}, needs {needed}"

    def missing_rule(self) -> str:
        if self.rules.chart:
            return ""
        return "the chart of dice for an action score ([chart] in house-rules.toml)"

    def settable(self, character: CoolCharacter) -> list[str]:
        return [*self.rules.attributes, "caster", "level"]

    def set_value(self, character: CoolCharacter, key: str, text: str) -> CoolCharacter:
        if key == "caster":
            kind = "" if slug(text) == "none" else pick(text, list(self.rules.casters), "caster")
            return replace(character, caster=kind)
        number = whole_number(text, key)
        if key != "level":
            return replace(character, scores={**character.scores, key: number})
        if number < 1:
            raise Refusal("Levels start at 1. Give 1 or more.")
        return replace(character, level=number)

    def columns(self, character: CoolCharacter) -> dict[str, str]:
        own = super().columns(character)
        mos = ", ".join(f"{mo_name(key, mo)} {mo.score}" for key, mo in character.mos.items())
        return {"race": character.race, "level": own.pop("level"), **own, "mos": mos}

    def set_column(self, character: CoolCharacter, key: str, text: str) -> CoolCharacter:
        if key == "race":
            return replace(character, race=proper_name(text))
        if key == "mos":
            return training.with_mos(self.rules, character, text)
        return self.set_value(character, key, text)

    def validate_character(self, character: CoolCharacter) -> Iterator[Issue]:
        return validation.validate_character(self.rules, character)

    def validate_rules(self) -> Iterator[Issue]:
        return validation.validate_rules(self.rules)
