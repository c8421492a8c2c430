"""A character's sheet: what size, gear and features add to what monsters have too."""

from collections import Counter
from functools import cached_property

from msgspec.structs import replace

from gmscreen.play.gear import UNARMED, armour_and_shield, best_worn, item_name, weapons_of
from gmscreen.play.rulebook import Origin
from gmscreen.play.sheet import Part, Sheet, Value
from gmscreen.play.sheet_writer import NEVER_BELOW_0, SIGNED, unless_zero
from gmscreen.systems.lucky_stars import features, load, luck
from gmscreen.systems.lucky_stars.rules import LuckyCharacter, LuckyWeapon
from gmscreen.systems.lucky_stars.sheet import LuckySheet, unspent_points
from gmscreen.words import counted, key_for, snake


class CharacterSheet(LuckySheet):
    creature: LuckyCharacter

    @cached_property
    def suit(self) -> str:
        return best_worn(self.rules, self.creature)

    def mods(self, key: str) -> list[Part]:
        """Size, armour and features count wherever gear and effects do."""
        rules, character = self.rules, self.creature
        parts = features.parts(self.book, character, key) if character.features else []
        if (size := rules.sizes.get(character.size)) and key in size.mods:
            parts.append(Part(character.size, size.mods[key], self.origin("sizes", character.size)))
        if key in rules.armour_hampers and self.suit:
            item = character.gear[self.suit]
            kind, name = item.kind or self.suit, item_name(rules, self.suit, item)
            origin = self.origin("armour", kind, "penalty")
            parts += unless_zero(Part(name, rules.armour[kind].penalty, origin))
        return parts + super().mods(key)

    def trained(self, key: str, item_id: str, family: str = "") -> list[Part]:
        """What proficiencies add with one weapon or suit."""
        item = self.creature.gear.get(item_id)
        types = tuple(filter(None, (item_id, item.kind if item else "", family)))
        return features.parts(self.book, self.creature, key, types) if types else []

    def weapons(self) -> None:
        rules = self.rules
        for key, weapon, own in weapons_of(rules, self.creature):
            use = "ranged" if weapon.ranged else "melee"
            attribute = self.part(getattr(rules.combat, use), "combat", use)
            extra = list(own)
            if rule := rules.damage:
                extra.insert(0, replace(attribute, origin=self.origin("damage", "die")))
                if isinstance(weapon, LuckyWeapon) and weapon.two_handed and not weapon.ranged:
                    extra.append(
                        Part("two hands", rule.two_hands, self.origin("damage", "two_hands"))
                    )
                if key == UNARMED:
                    extra.append(Part("unarmed", rule.unarmed, self.origin("damage", "unarmed")))
                    extra += self.mods("unarmed_damage")
            to_hit = [attribute, *own, *self.trained("attack", key, weapon.type)]
            self.attack(key, weapon.name, to_hit, weapon.damage, extra)

    def carrying(self) -> Part | None:
        """Returns the limit on speed, if they are past either limit."""
        if not (rule := self.rules.carrying):
            return None
        self.section("Load")
        strong, origin = self.values[rule.attribute], self.origin("carrying")
        each = rule.per_point if strong.total >= 0 else rule.per_negative_point
        score = f"{strong.label} {strong.total}"
        pounds = Part(f"{score}, at {each} a point", each * strong.total, origin)
        points = rule.points_per_bulky
        things = Part(f"{score} / {points}, rounded down", strong.total // points, origin)
        over = False
        for key, label, unit, carried, base, more in (
            ("load", "Carried", " lb", load.weights, rule.base, pounds),
            ("bulky", "Bulky things", "", load.bulky, rule.bulky, things),
        ):
            parts = Part("everyone", base, origin), more
            most = self.value(f"max_{key}", f"{label}, at most", *parts, least=NEVER_BELOW_0)
            # One row shows both.
            self._rows.pop()
            style = f"{{}} of {most.total}{unit}"
            now = self.value(key, label, *carried(self.rules, self.creature), style=style)
            over |= now.total > most.total
        return Part("carrying too much", 0, origin) if over else None

    def feature_rows(self) -> None:
        rules, character = self.rules, self.creature
        self.section("Features")
        for name, times in Counter(character.features).items():
            each = features.read(rules, name)
            origin: Origin = self.origin("features", each.id) if each else "sheet"
            text, note = f"x{times}" * (times > 1), each.rule.text if each else ""
            self.fact(f"feature_{snake(key_for(name))}", name, text, origin, note)
        kit = tuple(self.mods("medical_kit"))
        self.unless_nothing(Value("medical_kit", "With a medical kit", kit, SIGNED))
        if rules.feature_slots:
            note = "two traits, two proficiencies and an ability; then one of the last two a level"
            taken = f"{len(character.features)} of {features.slots(rules, character)}"
            self.fact("features", "Features taken", taken, self.origin("feature_slots"), note)

    def write(self, character: LuckyCharacter, extremes: luck.Extremes) -> Sheet:
        rules, book = self.rules, self.book
        self.attributes(character.scores, character.raised, "sheet")
        self.defense(*armour_and_shield(book, character), *self.trained("max_def", self.suit))
        self.vitality(character.level)
        least = Part(f"at least {rules.luck.least}", rules.luck.least, self.origin("luck", "least"))
        self.pool("luck", "Luck", *luck.parts(book, extremes), least=least)
        self.section("Combat")
        self.value("level", "Level", Part("levels gained", character.level, "sheet"))
        stuck = self.carrying()
        self.section("Combat")
        self.movement(most=stuck)
        self.fight_pools(character.level)
        size = rules.sizes.get(character.size)
        self.size(size.step if size else 0, "sheet")
        self.weapons()
        if rules.features:
            self.feature_rows()
        if character.pooled:
            self.pending.append("scores from the party's rolls (`share`)")
        if (points := unspent_points(rules, character)) > 0:
            self.pending.append(f"{counted(points, 'attribute point')} (`choose`)")
        step = rules.advancement.xp_per_level
        can_level = 0 < step * character.level <= character.xp
        summary = ", ".join(filter(None, [character.race, f"Level {character.level}"]))
        return self.finish(summary, ", ".join(dict.fromkeys(character.features)), can_level)
