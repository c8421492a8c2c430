"""An adventurer's sheet, each number with its contributions."""

from msgspec.structs import replace

from gmscreen.play.gear import armour_and_shield
from gmscreen.play.rulebook import Rulebook
from gmscreen.play.sheet import Part, Sheet
from gmscreen.play.sheet_writer import NEVER_BELOW_0, SIGNED, GameSheet, unless_zero
from gmscreen.systems.itdatd import (
    arms,
    attribute_tests,
    background,
    classes,
    columns,
    encumbrance,
    experience,
    grit,
    pace,
    resting,
    saves,
    scores,
    shields,
    slots,
    talents,
)
from gmscreen.systems.itdatd.ancestry import ancestry_of, calling_of
from gmscreen.systems.itdatd.rules import Adventurer, ItdatdRules
from gmscreen.words import title

# What a GM looks for most stands first, whatever has to be worked out first.
_SECTIONS = (
    "Combat",
    "Magic",
    "Attributes",
    "Saves",
    "Checks",
    "Class",
    "Load",
    "Languages",
    "Followers",
    "Life",
    "Bonuses",
)
_BONUSES = (
    ("brawn_attack", "Brawn attack", "brawn", "attack", ""),
    ("brawn_damage", "Brawn damage", "brawn", "damage", ""),
    ("encumbrance_bonus", "Brawn load", "brawn", "encumbrance", " EP"),
    ("precision_attack", "Precision attack", "precision", "attack", ""),
    ("precision_damage", "Precision damage", "precision", "damage", ""),
    ("speed_bonus", "Agility speed", "agility", "speed", " ft"),
    ("ac_bonus", "Agility AC", "agility", "ac", ""),
    ("save_bonus", "Agility saves", "agility", "save", ""),
)


class ItdatdSheet(GameSheet[ItdatdRules]):
    def __init__(self, book: Rulebook[ItdatdRules], character: Adventurer) -> None:
        super().__init__(book, character)
        self.character = character
        self.ancestry_id, self.ancestry = ancestry_of(book.rules, character)

    def write(self) -> Sheet:
        for heading in _SECTIONS:
            self.section(heading)
        self.attributes()
        self.bonuses()
        self.load()
        self.combat()
        pace.write_pace(self.book, self)
        self.grit_and_hp()
        arms.write_attacks(self.book, self, self.character)
        shields.write_block(self.book, self, self.character)
        saves.write_saves(self.book, self, self.character)
        self.section("Checks")
        columns.write_checks(self.book, self)
        self.test_modifiers()
        talents.write_talents(self.book, self, self.character)
        slots.write_slots(self.book, self, self.character)
        self.followers()
        background.write_languages(self.book, self, self.character)
        background.write_life(self.book, self, self.character)
        resting.write_rest(self.book, self, self.character)
        calling, level = calling_of(self.rules, self.character)[1], self.values["level"].total
        spells = slots.in_brief(self.rules, self.character)
        return self.finish(
            f"{self.ancestry.name} {calling.name} {level}",
            brief=" · ".join(filter(None, [f"Speed {self.values['speed'].text}", spells])),
            can_level=self.character.xp >= self.values["next_level_xp"].total
            and not experience.is_at_top(self.book, self.character),
        )

    def cell(self, attribute: str, column: str) -> Part:
        return columns.cell(self.book, self.values[attribute], column)

    def parts(self, value_id: str) -> tuple[Part, ...]:
        return self.values[value_id].parts

    def traits(self, trait: str) -> list[Part]:
        return classes.trait_parts(self.book, self.character, trait)

    def attributes(self) -> None:
        self.section("Attributes")
        for attribute, score in scores.before_ageing(self.rules, self.character).items():
            aged = []
            for name, passage in self.character.stages.items():
                origin = self.origin("ancestries", self.ancestry_id, "stages", name)
                if attribute in passage.changes:
                    aged.append(Part(f"age: {name}", passage.changes[attribute], origin))
                if attribute in passage.skipped:
                    label = f"age: {name}, {passage.skipped[attribute]:+} skipped at the limit"
                    aged.append(Part(label, 0, self.origin("ageing")))
            self.value(attribute, title(attribute), Part("rolled or set", score, "sheet"), *aged)
        if reasons := scores.reroll_offer(self.rules, self.character):
            self.fact("unplayable", "Unplayable", "may reroll", self.origin("unplayable"), reasons)

    def bonuses(self) -> None:
        self.section("Bonuses")
        for value_id, label, attribute, column, unit in _BONUSES:
            self.value(value_id, label, self.cell(attribute, column), style=SIGNED + unit)
        shares = self.cell("heartiness", "grit"), self.cell("presence", "grit")
        self.value("grit_bonus", "Grit bonus", *shares, style=SIGNED)

    def load(self) -> None:
        self.section("Load")
        carried = encumbrance.carried(self.book, self.character)
        self.value("encumbrance", "Carrying", *carried, style="{} EP")
        shift = *self.parts("encumbrance_bonus"), *self.traits("load")
        for key, load in self.rules.encumbrance.loads.items():
            start = Part("breakpoint", load.at, self.origin("encumbrance", "loads", key, "at"))
            self.value(f"{key}_at", f"{title(key)} at", start, *shift, style="{} EP")

    def combat(self) -> None:
        self.section("Combat")
        self.value(
            "ac",
            "AC",
            Part("unarmoured", self.rules.combat.unarmoured, self.origin("combat", "unarmoured")),
            *armour_and_shield(self.book, self.character),
            *shields.penalty(self.book, self.character),
            *self.parts("ac_bonus"),
        )
        bonus = classes.combat_bonus(self.book, self.character)
        self.value("combat_bonus", "Combat Bonus", bonus, style=SIGNED)
        origin = self.origin("ancestries", self.ancestry_id, "speed")
        free = [Part(self.ancestry.name, self.ancestry.speed, origin), *self.parts("speed_bonus")]
        unladen = sum(part.amount for part in free)
        slowed = encumbrance.slowing(self.book, self.character, self.values, unladen)
        self.value("speed", "Speed", *free, *slowed, style="{} ft", least=NEVER_BELOW_0)

    def grit_and_hp(self) -> None:
        if self.rules.blows.fervor:
            self.temp_beside = "grit"
        rolled = grit.class_grit(self.book, self.character)
        self.pool("grit", "Grit", *rolled, *self.parts("grit_bonus"))
        hp = [self.cell("heartiness", "hp")]
        if self.ancestry.hp:
            origin = self.origin("ancestries", self.ancestry_id, "hp")
            hp.append(Part(self.ancestry.name, self.ancestry.hp, origin))
        self.pool("hp", "HP", *hp, least=Part("never below 1", 1, "default"))

    def test_modifiers(self) -> None:
        if not self.rules.checks.physical:
            return
        laden = []
        if found := encumbrance.load_of(self.rules, self.values):
            key, load = found
            origin = self.origin("encumbrance", "loads", key, "physical_tests")
            laden = unless_zero(Part(load.name or key, load.physical_tests, origin))
        for key, parts in ((attribute_tests.ALL, []), (attribute_tests.PHYSICAL, laden)):
            if [*self.mods(key), *parts]:
                self.value(key, title(key), *parts, style=SIGNED, note="to the score")

    def mods(self, key: str) -> list[Part]:
        """On saves and tests, only the best bonus and the worst penalty of each type count."""
        parts, rules = super().mods(key), self.rules
        tested = key.startswith("save_") or key in (attribute_tests.ALL, attribute_tests.PHYSICAL)
        if rules.checks.like_bonuses_stack or not tested:
            return parts
        effects = self.character.effects.items()
        conditions = {effect.name or name for name, effect in effects if name in rules.conditions}
        counted: set[tuple[str, bool]] = set()
        for place, part in sorted(enumerate(parts), key=lambda each: -abs(each[1].amount)):
            # An item's bonus is taken to be magic. The GM's own effects have no type.
            if part.origin == "sheet" or part.label in conditions:
                if (alike := (part.origin, part.amount > 0)) in counted:
                    parts[place] = replace(part, label=f"{part.label}: doesn't stack", amount=0)
                counted.add(alike)
        return parts

    def followers(self) -> None:
        self.section("Followers")
        self.value("reaction", "Reactions", self.cell("savvy", "reaction"), style=SIGNED)
        for value_id, column in (("max_henchmen", "henchmen"), ("loyalty", "loyalty")):
            shares = self.cell("savvy", column), self.cell("presence", column)
            self.value(value_id, title(value_id), *shares, *self.traits(column))
