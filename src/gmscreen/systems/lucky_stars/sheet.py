"""Lucky Stars' sheets. Characters and monsters work out DEF, VIT and speed alike."""

from collections.abc import Mapping

from msgspec.structs import replace

from gmscreen.model.creatures import Foe, Monster
from gmscreen.play.rulebook import Origin
from gmscreen.play.sheet import Part, Sheet, Value
from gmscreen.play.sheet_writer import NEVER_BELOW_0, SIGNED, GameSheet, unless_zero
from gmscreen.systems.lucky_stars.conditions import CRIPPLED, borne
from gmscreen.systems.lucky_stars.rules import NULL, LuckyCharacter, LuckyRules, Score
from gmscreen.words import title

NULL_SIGN = "-N-"


def poor(rules: LuckyRules, values: Mapping[str, Value], names: list[str]) -> list[str]:
    """Judged on the modified value. A null attribute is never poor."""
    scores = (values[name] for name in names)
    return [each.label for each in scores if not each.null and each.total < rules.poor.under]


def scores_line(rules: LuckyRules, sheet: Sheet) -> str:
    values = (sheet.values[name] for name in rules.attributes.names)
    return " ".join(f"{each.label} {NULL_SIGN if each.null else each.total}" for each in values)


def unspent_points(rules: LuckyRules, character: LuckyCharacter) -> int:
    return character.level // rules.advancement.point_every - sum(character.raised.values())


class LuckySheet(GameSheet[LuckyRules]):
    def part(self, attribute: str, *at: str) -> Part:
        value = self.values[attribute]
        return Part(value.label + " (null)" * value.null, value.total, self.origin(*at))

    def attributes(
        self, scores: Mapping[str, Score], raised: Mapping[str, int], origin: Origin
    ) -> None:
        groups = self.rules.attributes
        nulled = {name for _, each in borne(self.rules, self.creature) for name in each.nulls}
        for heading, names in (("Physical", groups.physical), ("Mental", groups.mental)):
            self.section(f"{heading}, now (base)")
            for name in names:
                self.attribute(name, scores.get(name, 0), raised.get(name, 0), origin)
                if name in nulled:
                    self.nullify(name)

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

    def nullify(self, name: str) -> None:
        """Only for now, so the base value stays."""
        self._rows.pop()
        parts = (Part("null, by a condition", 0, "effect"),)
        self.add(Value(name, name.upper(), parts, NULL_SIGN, null=True))

    def fight_pools(self, level: int) -> None:
        if points := self.rules.action_points:
            origin = self.origin("action_points", "each_turn")
            self.pool("ap", "AP", Part("each turn", points.each_turn, origin))
        if rule := self.rules.stress:
            will, origin = self.values[rule.attribute], self.origin("stress")
            label = f"(level {level} + {will.label} {will.total}) / {rule.divisor}, rounded down"
            parts = [Part(label, share := (level + will.total) // rule.divisor, origin)]
            if share < rule.least:
                parts.append(Part(f"at least {rule.least}", rule.least - share, origin))
            least = Part(f"at least {rule.least}", rule.least, origin)
            most = self.pool(
                "stress", "Stress", *parts, *self.mods("stress_threshold"), least=least
            )
            self.values["stress_threshold"] = Value(
                "stress_threshold", "Stress threshold", most.parts
            )
        if self.rules.conditions:
            self.unless_nothing(Value("checks", "All checks", tuple(self.mods("checks")), SIGNED))

    def unless_nothing(self, value: Value) -> None:
        """It has a row only if it comes to something."""
        self.values[value.id] = self.add(value) if value.total else value

    def size(self, step: int, origin: Origin) -> None:
        if sizes := self.rules.sizes:
            name = next((key for key, each in sizes.items() if each.step == step), "")
            parts = (Part("steps from medium", step, origin),)
            self.unless_nothing(Value("size", "Size", parts, f"{{:+}} {name}".strip()))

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
        # What a feature adds comes on top of the least, as armour does.
        short = max(0, rule.least - share.amount) if self.rules.features else 0
        self.pool("vit", "VIT", share, *unless_zero(replace(least, amount=short)), least=least)

    def movement(self, *quicker: Part, most: Part | None = None) -> None:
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
        # Nobody is slowed twice for being crippled.
        given = CRIPPLED in rules.conditions and self.creature.effects.get(CRIPPLED)
        lame = len(poor(rules, self.values, rules.attributes.physical)) >= rules.poor.crippled
        if lame and not (given and "speed" in given.mods):
            parts.append(Part("crippled", rule.crippled, self.origin("speed", "crippled")))
        self.value("speed", "Speed", *parts, least=NEVER_BELOW_0, most=most)


class MonsterSheet(LuckySheet):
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
        self.fight_pools(level)
        self.size(monster.values.get("size", 0), origin)
        if monster.morale is not None:
            self.value("morale", "Morale", Part("its entry", monster.morale, origin))
        for key, attack in monster.attacks.items():
            to_hit = [Part(title(key), attack.bonus, origin), *self.sapped()]
            # Other dice than the usual are the GM's, and the whole of the damage.
            usual = self.rules.damage and attack.damage == self.rules.damage.die
            self.attack(
                key, "", to_hit, attack.damage, to_hit if usual else None, attack.count, attack.pool
            )
        return self.finish(monster.name or title(foe.kind))

    def sapped(self) -> list[Part]:
        """An attack's bonus is its STR or DEX already, so only effects on the better one add."""
        names = (self.rules.combat.melee, self.rules.combat.ranged)
        best = max(names, key=lambda name: self.values[f"base_{name}"].total)
        return [] if self.values[best].null else self.mods(best)
