"""A Slayers character's sheet, each number with its contributions."""

from gmscreen.play.gear import armour_and_shield, weapons_of
from gmscreen.play.rulebook import Rulebook
from gmscreen.play.sheet import Part, Sheet
from gmscreen.play.sheet_writer import NEVER_BELOW_0, SIGNED, GameSheet, unless_zero
from gmscreen.systems.slayers.rules import Race, SlayersCharacter, SlayersRules, Style
from gmscreen.words import title

# The weapon type whose attacks are spells.
SPELL = "spell"


def slot_of(attribute: str) -> str:
    return f"repository_{attribute}"


def secondary_name(rules: SlayersRules, secondary: str) -> str:
    return rules.secondaries[secondary].name or title(secondary).title()


def style_of(rules: SlayersRules, character: SlayersCharacter, weapon_id: str) -> Style:
    item = character.gear.get(weapon_id)
    weapon = rules.weapons.get((item and item.kind) or weapon_id)
    return rules.combat.spell if weapon and weapon.type == SPELL else rules.combat.martial


class SlayersSheet(GameSheet[SlayersRules]):
    def __init__(self, book: Rulebook[SlayersRules], character: SlayersCharacter) -> None:
        super().__init__(book, character)
        self.character = character
        self.race_id = character.race or book.rules.creation.race
        self.race = book.rules.races.get(self.race_id, Race())
        self.race_name = self.race.name or title(self.race_id)

    def write(self) -> Sheet:
        character, rules = self.character, self.rules
        for pool in rules.creation.maximums:
            self.pool(pool, title(pool), self.maximum(pool))
        self.attributes()
        self.repository()
        self.secondaries()
        self.combat()
        self.pending += [
            f"slots for level {level}'s {', '.join(map(str, dice))} (`assign`)"
            for level, dice in character.unassigned.items()
            if dice
        ]
        shown = [*rules.combat.martial.shown, *rules.combat.spell.shown]
        shown += [rules.mitigation.damage, rules.mitigation.effect]
        step = rules.development.xp_per_level
        return self.finish(
            f"{self.race_name}, level {character.level}",
            brief=", ".join(f"{v.label} {v.text}" for k in shown if (v := self.values[k]).total),
            can_level=0 < step * character.level <= character.xp,
        )

    def maximum(self, pool: str) -> Part:
        if pool in self.character.maximums:
            return Part("entered on the sheet", self.character.maximums[pool], "sheet")
        origin = self.origin("creation", "maximums", pool)
        return Part("until one is entered", self.rules.creation.maximums[pool], origin)

    def bought(self, score: str, cost: str) -> list[Part]:
        raised = self.character.raised.get(score, 0)
        return unless_zero(Part("from the repository", raised, self.origin("development", cost)))

    def granted(self, value_id: str) -> list[Part]:
        amount = self.character.granted.get(value_id, 0)
        return unless_zero(Part("set by the GM", amount, "sheet"))

    def attributes(self) -> None:
        self.section("Attributes")
        for attribute in self.rules.attributes:
            racial = self.race.start.get(attribute, 0)
            score = self.character.scores.get(attribute, racial)
            origin = self.origin("races", self.race_id, "start", attribute)
            start = (
                Part(f"{self.race_name} start", score, origin)
                if score == racial
                else Part("starting score", score, "sheet")
            )
            more = [*self.bought(attribute, "attribute_cost"), *self.granted(attribute)]
            self.value(attribute, title(attribute), start, *more)
            self.checks[attribute] = title(attribute)

    def repository(self) -> None:
        self.section("Repository")
        rules, character, slots = self.rules, self.character, []
        for attribute in rules.attributes:
            parts = [
                Part(f"level {level}'s die", dice[attribute], self.origin("development", "die"))
                for level, dice in character.levels.items()
                if attribute in dice
            ]
            costs = {attribute: (title(attribute), "attribute_cost")} | {
                key: (secondary_name(rules, key), "secondary_cost")
                for key, secondary in rules.secondaries.items()
                if secondary.tied == attribute
            }
            for score, (name, cost) in costs.items():
                if raised := character.raised.get(score):
                    each = getattr(rules.development, cost)
                    origin = self.origin("development", cost)
                    parts.append(Part(f"{name} +{raised}, at {each} each", -raised * each, origin))
            parts += self.granted(slot_of(attribute))
            slots.append(self.value(slot_of(attribute), f"Unspent {attribute}", *parts))
        self.value("unspent", "In all", *(Part(s.label, s.total, "sheet") for s in slots))

    def secondaries(self) -> None:
        self.section("Secondaries")
        for key, secondary in self.rules.secondaries.items():
            tied, origin = self.values[secondary.tied], self.origin("secondaries", key, "tied")
            self.value(
                key,
                secondary_name(self.rules, key),
                *self.bought(key, "secondary_cost"),
                *self.granted(key),
                note=f"tied to {tied.label}",
                most=Part(f"never above {tied.label} {tied.total}", max(0, tied.total), origin),
                least=NEVER_BELOW_0,
            )

    def combat(self) -> None:
        combat, character = self.rules.combat, self.character
        self.section("Combat")
        self.value("level", "Level", Part("levels gained", character.level, "sheet"))
        self.value(
            "ac",
            "AC",
            Part("unarmoured", combat.unarmoured, self.origin("combat", "unarmoured")),
            *armour_and_shield(self.book, character),
        )
        quick, origin = self.values[combat.initiative], self.origin("combat", "initiative")
        self.value("initiative", "Initiative", Part(quick.label, quick.total, origin), style=SIGNED)
        for weapon_id, weapon, own in weapons_of(self.rules, character):
            kind = SPELL if weapon.type == SPELL else "martial"
            to_hit, extra = (self.adds(kind, use) for use in ("accuracy", "power"))
            self.attack(weapon_id, weapon.name, [to_hit, *own], weapon.damage, [extra, *own])

    def adds(self, kind: str, use: str) -> Part:
        secondary = self.values[getattr(getattr(self.rules.combat, kind), use)]
        return Part(secondary.label, secondary.total, self.origin("combat", kind, use))
