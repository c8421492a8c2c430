"""Slayers of Rings & Crowns."""

from collections.abc import Iterator
from math import ceil
from typing import ClassVar

from msgspec.structs import replace

from gmscreen import bundled
from gmscreen.model.creatures import Creature, Foe, Monster
from gmscreen.model.record import Amount, Issue
from gmscreen.play import rolls
from gmscreen.play.rule_system import Column, RuleSystem, lazy_verbs
from gmscreen.play.scores import read_level
from gmscreen.play.sheet import Part, Sheet, Status
from gmscreen.play.sheet_writer import SheetWriter
from gmscreen.systems.slayers.rules import SlayersCharacter, SlayersRules, SlayersScene
from gmscreen.systems.slayers.sheet import SlayersSheet, slot_of
from gmscreen.words import pick, snake, title, whole_number

INCAPACITATED = Status("incapacitated", "incapacitated")


class Slayers(RuleSystem[SlayersCharacter, SlayersRules]):
    name = "Slayers of Rings & Crowns"
    rules_folder = bundled.RULES / "slayers"
    sample_folder = bundled.SAMPLES / "slayers"
    character_type = SlayersCharacter
    rules_type = SlayersRules
    verbs = lazy_verbs(__name__)
    spell_pool = "mana"
    stand_ins: ClassVar = {
        "paralyze": "resilience",
        "poison": "fortitude",
        "device": "perception",
        "magic": "wisdom",
    }
    party_columns = (Column("AC", "ac"), Column("Lv", "level"), Column("Pts", "unspent"))

    def describe(self, character: SlayersCharacter) -> Sheet:
        return SlayersSheet(self.book, character).write()

    def describe_monster(self, sheet: SheetWriter, foe: Foe, monster: Monster) -> None:
        super().describe_monster(sheet, foe, monster)
        for attribute in self.rules.attributes:
            if attribute not in sheet.values:
                sheet.value(attribute, title(attribute), Part("not in its entry", 0, "default"))
            sheet.checks[attribute] = title(attribute)

    def monster_pools(self, monster: Monster) -> dict[str, Amount]:
        return {"life": monster.hp or 1, **monster.pools}

    def states(self, creature: Creature, sheet: Sheet) -> tuple[Status, ...]:
        return (INCAPACITATED,) if self.current(creature, sheet, "life") <= 0 else ()

    def aside(self, sheet: Sheet, occasion: str) -> str:
        from gmscreen.systems.slayers import combat

        bearing = self.rules.mitigation
        return combat.to_apply(sheet, [bearing.damage if occasion == "damage" else bearing.effect])

    def rest(self, scene: SlayersScene, who: str, days: int) -> None:
        for pool, share in (self.rules.rest.day if days else self.rules.rest.night).items():
            each = ceil(scene.sheet(who).pools[pool].total * share / 100)
            scene.heal(who, each * max(1, days), pool)

    def save_names(self) -> list[str]:
        return list(self.rules.attributes)

    def without_levels(self, character: SlayersCharacter, levels: int) -> SlayersCharacter:
        """Their dice leave the repository, though what was bought with them stays."""
        top = max(1, character.level - levels)
        return replace(
            character,
            level=top,
            levels={n: dice for n, dice in character.levels.items() if n <= top},
        )

    def unarmoured(self) -> int:
        return self.rules.combat.unarmoured

    def saves(self, scene: SlayersScene, who: str, against: str) -> tuple[bool, str]:
        checks, sheet = self.rules.checks, scene.sheet(who)
        attribute = pick(against or checks.save, self.rules.attributes, "attribute")
        total, words = rolls.plus(scene, checks.dice, sheet.total(attribute))
        needed = sheet.total("save") if "save" in sheet.values else checks.save_against
        return total >= needed, f"{words}, needs {needed}"

    def missing_rule(self) -> str:
        if self.rules.combat.dice:
            return ""
        return "the dice of an attack roll (`dice` under [combat] in house-rules.toml)"

    def settable(self, character: SlayersCharacter) -> list[str]:
        rules = self.rules
        maximums = [f"max_{snake(pool)}" for pool in rules.creation.maximums]
        slots = map(slot_of, rules.attributes)
        return [*maximums, *rules.attributes, *rules.secondaries, *slots, "level", "race"]

    def set_value(self, character: SlayersCharacter, key: str, text: str) -> SlayersCharacter:
        from gmscreen.systems.slayers import creation, repository

        # What the GM sets is the number without effects, which will end.
        bare = self.sheet(replace(character, effects={}, drained={}))
        if key == "race":
            starts = {name: bare.values[name].parts[0].amount for name in self.rules.attributes}
            race = pick(text, self.rules.races, "race")
            return replace(character, race=race, scores=starts | character.scores)
        if key == "level":
            return replace(character, level=read_level(text))
        number = whole_number(text, key)
        for pool, maximum in bare.pools.items():
            if key == maximum.id:
                entered = {pool: creation.legal_maximum(pool, number)}
                return replace(character, maximums=character.maximums | entered)
        now = bare.total(key)
        if key in self.rules.secondaries:
            now = repository.own_secondary(character, key)
        granted = character.granted | {key: character.granted.get(key, 0) + number - now}
        return replace(character, granted={name: n for name, n in granted.items() if n})

    def with_maximum(self, character: SlayersCharacter, pool: str, number: int) -> SlayersCharacter:
        carried = self.lasting_sheet(character).pools[pool].parts[1:]
        own = number - sum(part.amount for part in carried)
        return self.set_value(character, f"max_{snake(pool)}", str(own))

    def columns(self, character: SlayersCharacter) -> dict[str, str]:
        own = super().columns(character)
        scores = [*self.rules.attributes, *self.rules.secondaries]
        keys = ["level", *scores, *map(slot_of, self.rules.attributes)]
        return {"race": title(character.race), **{key: own[key] for key in keys}}

    def validate_character(self, character: SlayersCharacter) -> Iterator[Issue]:
        from gmscreen.systems.slayers import validation

        whole = replace(character, drained={})
        return validation.validate_character(self.rules, whole, self.sheet(whole))

    def validate_rules(self) -> Iterator[Issue]:
        from gmscreen.systems.slayers import validation

        return validation.validate_rules(self.rules)
