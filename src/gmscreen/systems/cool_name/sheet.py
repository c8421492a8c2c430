"""A character's sheet, and what a monster's shares with it."""

from collections.abc import Mapping

from gmscreen.play.gear import weapons_of, worn
from gmscreen.play.rulebook import Origin, Rulebook
from gmscreen.play.sheet import Part, Sheet, Value
from gmscreen.play.sheet_writer import GameSheet
from gmscreen.systems.cool_name import points
from gmscreen.systems.cool_name.rules import BODY, Chapters, CoolCharacter, CoolRules, Mo
from gmscreen.words import counted, matches, snake, title

CASTING = "casting"


def mo_name(mo_id: str, mo: Mo) -> str:
    return mo.name or title(mo_id)


def defenses_named(rules: CoolRules, typed: list[str]) -> list[str]:
    """The defences that a file lists, where `mind` will do for `mind_defense`."""
    found = (matches(each, list(rules.defenses)) for each in typed)
    return [each[0] for each in found if len(each) == 1]


def wounds_id(pool: str) -> str:
    return f"wounds_{snake(pool)}"


def chapter_of(chapters: Chapters, character: CoolCharacter) -> int:
    return character.chapter or min(chapters.first + character.level - 1, len(chapters.names) or 1)


def aimed(attack_id: str, pool: str) -> str:
    return title(attack_id) + ("" if pool == BODY else f" ({title(pool)})")


def remark(rules: CoolRules, score: int) -> str:
    most = rules.scores.most
    return f"above {most}, the top of the human range" if score > most else ""


class CoolSheet(GameSheet[CoolRules]):
    def part(self, value_id: str, *at: str) -> Part:
        value = self.values[value_id]
        return Part(value.label, value.total, self.origin(*at))

    def primaries(self, scores: Mapping[str, int], origin: Origin) -> None:
        usual = Part("human normal", self.rules.scores.usual, self.origin("scores", "usual"))
        for pool, vitality in self.rules.vitality.items():
            self.section(title(pool))
            for name in vitality.attributes:
                if name not in self.values:
                    score = Part("score", scores[name], origin) if name in scores else usual
                    self.value(name, title(name), score, note=remark(self.rules, score.amount))
                    self.checks[name] = title(name)

    def vitality(self, pool: str) -> list[Part]:
        names = self.rules.vitality[pool].attributes
        return [self.part(name, "vitality", pool, "attributes") for name in names]

    def footing(self, defense: str) -> Part:
        return self.part(self.rules.defenses[defense].attribute, "defenses", defense, "attribute")

    def initiative(self, *more: Part) -> None:
        parts = (self.part(name, "initiative") for name in self.rules.initiative.attributes)
        self.value("initiative", "Initiative", *parts, *more)

    def unlisted(self, value_id: str, label: str, *parts: Part) -> Value:
        """A value that can be checked and modified, but that has no row until it is added."""
        self.values[value_id] = Value(value_id, label, (*parts, *self.mods(value_id)))
        return self.values[value_id]

    def armor(self, given: Mapping[str, int], origin: Origin) -> None:
        for key in self.rules.armor_scores.values():
            parts = [Part("its entry", given[key], origin)] if key in given else []
            if (value := self.unlisted(key, title(key), *parts)).parts:
                self.add(value)


class CharacterSheet(CoolSheet):
    def __init__(self, book: Rulebook[CoolRules], character: CoolCharacter) -> None:
        super().__init__(book, character)
        self.character = character

    def write(self) -> Sheet:
        character = self.character
        self.primaries(character.scores, "sheet")
        for pool in self.rules.vitality:
            self.pool(pool, title(pool), *self.vitality(pool))
        wounded = self.wounds()
        self.defenses()
        self.training()
        self.budgets()
        self.recovery()
        self.attacks()
        mos = [f"{mo_name(key, mo)} {mo.score}" for key, mo in character.mos.items()]
        summary = ", ".join(filter(None, [character.race, title(character.caster), *mos]))
        summary = (summary or "No MO") + f"; {counted(wounded, 'Wound')}" * bool(wounded)
        return self.finish(summary, brief=defenses_line(self))

    def wounds(self) -> int:
        if not self.rules.wounds:
            return 0
        self.section("Wounds")
        total, origin = 0, self.origin("wounds", "per_emptied_pool")
        for pool in self.rules.vitality:
            part = Part(f"from {title(pool)} at 0", self.character.wounds.get(pool, 0), origin)
            self.values[wounds_id(pool)] = value = Value(wounds_id(pool), title(pool), (part,))
            if part.amount:
                total += self.add(value).total
        return total

    def defenses(self) -> None:
        self.section("Defenses")
        character = self.character
        for key, defense in self.rules.defenses.items():
            parts = [self.footing(key), *self.best_mo(key)]
            if defense.specialization and key in defenses_named(
                self.rules, character.specializations
            ):
                origin = self.origin("defenses", key, "specialization")
                parts.append(Part("specialization", defense.specialization, origin))
            parts += self.parrying() if defense.weapon else []
            parts += worn(self.book, character, shield=True) if defense.shield else []
            self.value(key, title(key), *parts)
        self.armor({}, "sheet")
        self.initiative()

    def best_mo(self, defense: str) -> list[Part]:
        """Only one MO adds to a defence."""
        mos = [
            Part(f"{mo_name(key, mo)}, the best MO that lists it", mo.score, "text")
            for key, mo in self.character.mos.items()
            if defense in defenses_named(self.rules, mo.defenses)
        ]
        return sorted(mos, key=lambda part: -part.amount)[:1]

    def parrying(self) -> list[Part]:
        """The weapon that is wielded, or with none named, the best to hand."""
        gear, weapons = self.character.gear, weapons_of(self.rules, self.character)
        held = [each for each in weapons if each[0] == self.character.weapon] or weapons
        key, weapon, _ = max(held, key=lambda each: each[1].parry)
        origin = self.origin("weapons", (key in gear and gear[key].kind) or key, "parry")
        return [Part(weapon.name, weapon.parry, origin)] if weapon.parry else []

    def training(self) -> None:
        character, rules = self.character, self.rules
        self.section("Training")
        self.value("level", "Level", Part("levels gained", character.level, "sheet"))
        if chapters := rules.chapters:
            number = chapter_of(chapters, character)
            origin = "sheet" if character.chapter else self.origin("chapters", "first")
            name = "".join(chapters.names[number - 1 : number])
            self.value("chapter", "Chapter", Part(name or "reached", number, origin), note=name)
        for key, mo in character.mos.items():
            adds = ", ".join(map(title, defenses_named(rules, mo.defenses)))
            score = Part("MO score", mo.score, "sheet")
            self.value(f"mo_{snake(key)}", mo_name(key, mo), score, note=adds and f"lists {adds}")
            self.checks[f"mo_{snake(key)}"] = mo_name(key, mo)
        if attribute := rules.casters.get(character.caster):
            part = self.part(attribute, "casters", character.caster)
            self.value(CASTING, f"Casting ({part.label})", part, note=title(character.caster))
            self.checks[CASTING] = "Casting"
        for key, label, names in (
            ("other_specializations", "Specializations", character.other_specializations),
            ("exceptional", "Exceptional", character.exceptional),
        ):
            if names and rules.points:
                self.fact(key, label, ", ".join(names))
        if beyond := [title(n) for n in rules.attributes if self.values[n].note]:
            note = f"Human scores run from {rules.scores.least} to {rules.scores.most}."
            self.fact("beyond_human", "Beyond human", ", ".join(beyond), "text", note)

    def budgets(self) -> None:
        self.section("Points")
        held = len(set(defenses_named(self.rules, self.character.specializations)))
        for value in points.budgets(self.book, self.character, held):
            self.add(value)

    def recovery(self) -> None:
        self.section("Recovery")
        for pool, vitality in self.rules.vitality.items():
            part = self.part(vitality.recovery, "vitality", pool, "recovery")
            self.value(f"recovery_{snake(pool)}", f"{title(pool)} ({part.label})", part)

    def attacks(self) -> None:
        combat = self.rules.combat
        for key, weapon, own in weapons_of(self.rules, self.character):
            use = "ranged" if weapon.ranged else "melee"
            score = self.part(getattr(combat, use), "combat", use)
            self.attack(key, weapon.name, [score, *own], weapon.damage, own, pool=BODY)
        for key, assault in self.rules.assaults.items():
            if assault.attribute or CASTING in self.values:
                score = self.part(assault.attribute or CASTING, "assaults", key)
                name = aimed(key, assault.pool)
                self.attack(key, name, [score], assault.damage, pool=assault.pool)


def defenses_line(sheet: CoolSheet) -> str:
    """The body defences have columns of their own."""
    shown = (sheet.values[key] for key, each in sheet.rules.defenses.items() if each.pool != BODY)
    return ", ".join(f"{value.label} {value.text}" for value in shown)
