"""Lucky Stars' sheets. Characters and monsters work out DEF, VIT and speed alike."""

from collections.abc import Mapping

from gmscreen.model.creatures import Foe, Monster
from gmscreen.play.gear import armour_and_shield, weapons_of
from gmscreen.play.rulebook import Origin
from gmscreen.play.sheet import Part, Sheet, Value
from gmscreen.play.sheet_writer import NEVER_BELOW_0, SIGNED, GameSheet, unless_zero
from gmscreen.systems.lucky_stars import luck
from gmscreen.systems.lucky_stars.rules import NULL, LuckyCharacter, LuckyRules, Score
from gmscreen.words import counted, title

NULL_SIGN = "-N-"


def poor(rules: LuckyRules, values: Mapping[str, Value], names: list[str]) -> list[str]:
    """Judged on the modified value. A null attribute is never poor."""
    scores = (values[name] for name in names)
    return [each.label for each in scores if not each.null and each.total < rules.poor.under]


def unspent_points(rules: LuckyRules, character: LuckyCharacter) -> int:
    return character.level // rules.advancement.point_every - sum(character.raised.values())


class _LuckySheet(GameSheet[LuckyRules]):
    def part(self, attribute: str, *at: str) -> Part:
        value = self.values[attribute]
        return Part(value.label + " (null)" * value.null, value.total, self.origin(*at))

    def attributes(
        self, scores: Mapping[str, Score], raised: Mapping[str, int], origin: Origin
    ) -> None:
        groups = self.rules.attributes
        for heading, names in (("Physical", groups.physical), ("Mental", groups.mental)):
            self.section(f"{heading}, now (base)")
            for name in names:
                self.attribute(name, scores.get(name, 0), raised.get(name, 0), origin)

    def attribute(self, name: str, score: Score, raised: int, origin: Origin) -> None:
        label = self.checks[name] = name.upper()
        # Asked for even when null, so that one effect can fall on a whole group.
        mods = self.mods(name)
        if score == NULL:
            parts = [Part("null: counts as 0, and can't be raised or lowered", 0, "text")]
            self.add(Value(name, label, tuple(parts), NULL_SIGN, null=True))
        else:
            parts = [Part("score", score, origin)]
            parts += unless_zero(Part("points from levels", raised, self.origin("advancement")))
            now = score + raised + sum(mod.amount for mod in mods)
            note = "poor" if now < self.rules.poor.under else ""
            self.add(Value(name, label, (*parts, *mods), f"{{}} ({score + raised})", note))
        base = Value(f"base_{name}", f"Base {label}", tuple(parts), null=score == NULL)
        self.values[base.id] = base

    def defense(self, *armour: Part) -> None:
        rule = self.rules.defense
        parts = [self.part(name, "defense", "attributes") for name in rule.attributes]
        counted_parts = [
            Part(f"{part.label} {part.amount}, if positive", max(0, part.amount), part.origin)
            for part in parts
        ]
        least = Part(f"at least {rule.least}", rule.least, self.origin("defense", "least"))
        # Armour comes on top of the least, or the first point of it could be worth nothing.
        short = rule.least - sum(part.amount for part in counted_parts)
        if short > 0:
            counted_parts.append(Part(least.label, short, least.origin))
        self.pool("def", "DEF", *counted_parts, *armour, least=least)

    def vitality(self, level: int) -> None:
        rule = self.rules.vitality
        hardy = self.values[rule.attribute]
        label = f"(level {level} + {hardy.label} {hardy.total}) / {rule.divisor}, rounded down"
        share = Part(label, (level + hardy.total) // rule.divisor, self.origin("vitality"))
        least = Part(f"at least {rule.least}", rule.least, self.origin("vitality", "least"))
        self.pool("vit", "VIT", share, least=least)

    def movement(self, *quicker: Part) -> None:
        rules, rule = self.rules, self.rules.speed
        names = rules.combat.initiative
        parts = [self.part(name, "combat", "initiative") for name in names]
        self.value("initiative", "Initiative", *parts, *quicker, style=SIGNED)
        agile = self.values[rule.attribute]
        if agile.total < 0:
            label = f"{agile.label} is negative"
            parts = [Part(label, rule.negative, self.origin("speed", "negative"))]
        else:
            label = f"{agile.label} {agile.total}, at {rule.per_point} a point"
            parts = [
                Part("everyone", rule.base, self.origin("speed", "base")),
                Part(label, rule.per_point * agile.total, self.origin("speed", "per_point")),
            ]
        if len(poor(rules, self.values, rules.attributes.physical)) >= rules.poor.crippled:
            parts.append(Part("crippled", rule.crippled, self.origin("speed", "crippled")))
        self.value("speed", "Speed", *parts, least=NEVER_BELOW_0)

    def brief(self) -> str:
        values = (self.values[name] for name in self.rules.attributes.names)
        return " ".join(f"{each.label} {NULL_SIGN if each.null else each.total}" for each in values)


class CharacterSheet(_LuckySheet):
    def write(self, character: LuckyCharacter, extremes: luck.Extremes) -> Sheet:
        rules, book = self.rules, self.book
        self.attributes(character.scores, character.raised, "sheet")
        self.defense(*armour_and_shield(book, character))
        self.vitality(character.level)
        least = Part(f"at least {rules.luck.least}", rules.luck.least, self.origin("luck", "least"))
        self.pool("luck", "Luck", *luck.parts(book, extremes), least=least)
        self.section("Combat")
        self.value("level", "Level", Part("levels gained", character.level, "sheet"))
        self.movement()
        for key, weapon, own in weapons_of(rules, character):
            use = "ranged" if weapon.ranged else "melee"
            attribute = self.part(getattr(rules.combat, use), "combat", use)
            self.attack(key, weapon.name, [attribute, *own], weapon.damage, own)
        if character.pooled:
            self.pending.append("scores from the party's rolls (`share`)")
        if (points := unspent_points(rules, character)) > 0:
            self.pending.append(f"{counted(points, 'attribute point')} (`choose`)")
        step = rules.advancement.xp_per_level
        can_level = 0 < step * character.level <= character.xp
        summary = ", ".join(filter(None, [character.race, f"Level {character.level}"]))
        return self.finish(summary, self.brief(), can_level)


class MonsterSheet(_LuckySheet):
    """What the entry or the GM gives as `ac` or `hp` stands in for DEF's or VIT's formula."""

    def write(self, foe: Foe, monster: Monster, origin: Origin) -> Sheet:
        scores: dict[str, Score] = {**monster.values, **dict.fromkeys(monster.nulls, NULL)}
        self.attributes(scores, {}, origin)
        level, one = monster.values.get("level", 1), Part("at least 1", 1, "game")
        if given := foe.max.get("def", monster.ac if foe.ac is None else foe.ac):
            self.pool("def", "DEF", Part("given", given, "sheet"), least=one)
        else:
            self.defense()
        if "vit" in foe.max:
            self.pool("vit", "VIT", Part("rolled or given", foe.max["vit"], "sheet"), least=one)
        else:
            self.vitality(level)
        if "luck" in foe.max:
            self.pool("luck", "Luck", Part("rolled or given", foe.max["luck"], "sheet"))
        self.section("Combat")
        self.value("level", "Level", Part("its entry", level, origin))
        self.movement(*unless_zero(Part("its entry", monster.initiative, origin)))
        if monster.morale is not None:
            self.value("morale", "Morale", Part("its entry", monster.morale, origin))
        for key, attack in monster.attacks.items():
            to_hit = [Part(title(key), attack.bonus, origin), *self.sapped()]
            self.attack(key, "", to_hit, attack.damage, None, attack.count, attack.pool)
        return self.finish(monster.name or title(foe.kind), self.brief())

    def sapped(self) -> list[Part]:
        """An attack's bonus is its STR or DEX already, so only effects on the better one add."""
        names = (self.rules.combat.melee, self.rules.combat.ranged)
        best = max(names, key=lambda name: self.values[f"base_{name}"].total)
        return [] if self.values[best].null else self.mods(best)
