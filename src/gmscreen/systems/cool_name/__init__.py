"""Cool Name RPG."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from msgspec.structs import replace

from gmscreen import bundled
from gmscreen.errors import Refusal
from gmscreen.model.creatures import Creature, Foe, Monster
from gmscreen.model.record import Amount, Issue
from gmscreen.play.rule_system import Being, Column, RuleSystem, lazy_verbs
from gmscreen.play.scene import without
from gmscreen.play.sentences import News, gm
from gmscreen.play.sheet import Sheet, Status
from gmscreen.play.verb import Action
from gmscreen.systems.cool_name import points
from gmscreen.systems.cool_name.npcs import MonsterSheet
from gmscreen.systems.cool_name.rules import BODY, CoolCharacter, CoolRules, CoolScene
from gmscreen.systems.cool_name.sheet import CharacterSheet, defenses_named, mo_name, wounds_id
from gmscreen.words import listing, pick, proper_name, slug, title, whole_number


class CoolName(RuleSystem[CoolCharacter, CoolRules]):
    name = "Cool Name RPG"
    rules_folder = bundled.RULES / "cool-name"
    sample_folder = bundled.SAMPLES / "cool-name"
    character_type = CoolCharacter
    rules_type = CoolRules
    verbs = lazy_verbs(__name__)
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
        return MonsterSheet(self.book, foe, monster, self.monster_origin(foe.kind)).write()

    def monster_pools(self, monster: Monster) -> dict[str, Amount]:
        """Only those that are given. The rest follow from its attributes."""
        given = {BODY: monster.hp or 0, **monster.pools}
        pools = [BODY] if self.rules.npcs else self.rules.vitality
        return {pool: dice for pool, dice in given.items() if dice and pool in pools}

    def pool_aliases(self, sheet: Sheet) -> Mapping[str, str]:
        """Whatever sort of harm an NPC takes goes to its one pool."""
        lacked = [pool for pool in self.rules.vitality if pool not in sheet.pools]
        return dict.fromkeys(lacked and [*lacked, slug(sheet.pools[BODY].label)], BODY)

    def states(self, creature: Creature, sheet: Sheet) -> tuple[Status, ...]:
        empty = [
            most.label
            for pool, most in sheet.pools.items()
            if self.share(creature, sheet, pool) <= 0
        ]
        note = f"no {listing(empty, 'or')}"
        return (Status("incapacitated", "incapacitated", note=note),) if empty else ()

    def share(self, creature: Creature, sheet: Sheet, pool: str) -> float:
        most = sheet.pools[pool].total
        return max(0, min(self.current(creature, sheet, pool), most)) / max(1, most)

    def health(self, creature: Creature, sheet: Sheet) -> float:
        return min(self.share(creature, sheet, pool) for pool in sheet.pools)

    def wounded(
        self,
        scene: CoolScene,
        who: str,
        was: Creature,
        amount: int,
        pool: str | None,
        types: Sequence[str],
    ) -> str:
        rule, character, sheet = self.rules.wounds, scene.characters.get(who), scene.sheet(who)
        pool = pool or sheet.first_pool
        if not (rule and rule.per_emptied_pool and character):
            return ""
        if not self.current(was, sheet, pool) > 0 >= scene.pool(who, pool):
            return ""
        count = character.wounds.get(pool, 0) + rule.per_emptied_pool
        scene.edit(who, wounds={**character.wounds, pool: count})
        taken = "a Wound" if rule.per_emptied_pool == 1 else f"{rule.per_emptied_pool} Wounds"
        hint = " The one check left is to `recover`." * rule.recovery_only
        return scene.news(who, f"takes {taken} to {title(pool)}") + News(hint, gm(hint))

    def aside(self, sheet: Sheet, occasion: str) -> str:
        from gmscreen.systems.cool_name import checks

        return (
            checks.armor_words(sheet, self.rules.armor_scores.values())
            if occasion == "damage"
            else ""
        )

    def mend(self, creature: Being, sheet: Sheet, amount: int, pool: str | None) -> Being:
        """With no pool named, the Body, or if that is whole, the pool that is worst off."""
        if pool is None and self.share(creature, sheet, BODY) == 1:
            pool = min(sheet.pools, key=lambda each: self.share(creature, sheet, each))
        return super().mend(creature, sheet, amount, pool)

    def rest(self, scene: CoolScene, who: str, days: int) -> None:
        rest = self.rules.rest
        for pool in scene.sheet(who).pools:
            recovery = scene.sheet(who).total(self.rules.vitality[pool].recovery)
            each = recovery * (rest.day if days else rest.night)
            scene.heal(who, max(rest.least, each) * max(1, days), pool)

    def initiative(self, scene: CoolScene, who: str) -> int:
        return scene.sheet(who).total("initiative")

    def save_names(self) -> list[str]:
        return list(self.rules.defenses)

    def saves(self, scene: CoolScene, who: str, against: str) -> tuple[bool, str]:
        """A defence is a difficulty, so it is compared and not rolled."""
        from gmscreen.systems.cool_name import checks

        sheet, needed = scene.sheet(who), self.rules.combat.blast_difficulty
        if against:
            defense = sheet.values[pick(against, list(self.rules.defenses), "defense")]
        else:
            defense = checks.best_defense(self.rules, sheet, BODY)
        if defense.null:
            return True, f"{defense.label}: immune"
        return defense.total >= needed, f"{defense.label} {defense.total}, needs {needed}"

    def immunity(self, sheet: Sheet, against: str) -> str:
        """A defence that is a dash lets nothing through, so a blast isn't even halved."""
        named = defenses_named(self.rules, [against]) if against else []
        guarded = (self.rules.defenses[key].pool for key in named if sheet.values[key].null)
        return next(guarded, "")

    def tactics(self, scene: CoolScene, who: str, enemies: list[str]) -> Action | None:
        """Against one who is immune to the usual attack, the first that can do harm."""
        from gmscreen.systems.cool_name import checks

        target = scene.sheet(enemies[0])
        if not any(target.values[key].null for key in self.rules.defenses):
            return None
        for place, weapon in enumerate(scene.sheet(who).attacks.values()):
            if not checks.best_defense(self.rules, target, weapon.pool or BODY).null:
                chosen = checks.CoolAttack(who=who, target=enemies[0], weapon=weapon.id)
                return chosen if place else None
        return None

    def missing_rule(self) -> str:
        if self.rules.chart:
            return ""
        return "the chart of dice for an action score ([chart] in house-rules.toml)"

    def settable(self, character: CoolCharacter) -> list[str]:
        rules = self.rules
        return [
            *rules.attributes,
            "caster",
            "level",
            *(["chapter"] if rules.chapters else ()),
            *(map(wounds_id, rules.vitality) if rules.wounds else ()),
            *(["exceptional", *points.LABELS] if rules.points else ()),
        ]

    def set_value(self, character: CoolCharacter, key: str, text: str) -> CoolCharacter:
        from gmscreen.systems.cool_name import training

        if key == "caster":
            kind = "" if slug(text) == "none" else pick(text, list(self.rules.casters), "caster")
            return replace(character, caster=kind)
        if key == "exceptional":
            return replace(character, exceptional=training.read_exceptional(self.rules, text))
        number = whole_number(text, key)
        if key in points.LABELS:
            return points.with_left(character, self.sheet(character), key, number)
        if pool := next((pool for pool in self.rules.vitality if key == wounds_id(pool)), ""):
            if number < 0:
                raise Refusal("Wounds can't be negative. Give 0 or more.")
            wounds = (character.wounds | {pool: number}).items()
            return replace(character, wounds={each: count for each, count in wounds if count})
        if key == "chapter" and (chapters := self.rules.chapters):
            if not 1 <= number <= len(chapters.names):
                raise Refusal(f"Chapters run from 1 to {len(chapters.names)}. Give one in range.")
            return replace(character, chapter=number)
        if key != "level":
            return replace(character, scores={**character.scores, key: number})
        if number < 1:
            raise Refusal("Levels start at 1. Give 1 or more.")
        return replace(character, level=number)

    def columns(self, character: CoolCharacter) -> dict[str, str]:
        """The points that are left follow from the other cells."""
        own = without(super().columns(character), *points.LABELS)
        if "exceptional" in own:
            own["exceptional"] = ", ".join(character.exceptional)
        mos = ", ".join(f"{mo_name(key, mo)} {mo.score}" for key, mo in character.mos.items())
        return {"race": character.race, "level": own.pop("level"), **own, "mos": mos}

    def set_column(self, character: CoolCharacter, key: str, text: str) -> CoolCharacter:
        from gmscreen.systems.cool_name import training

        if key == "race":
            return replace(character, race=proper_name(text))
        if key == "mos":
            return training.with_mos(self.rules, character, text)
        return self.set_value(character, key, text)

    def validate_character(self, character: CoolCharacter) -> Iterator[Issue]:
        from gmscreen.systems.cool_name import validation

        return validation.validate_character(self.rules, character)

    def validate_rules(self) -> Iterator[Issue]:
        from gmscreen.systems.cool_name import validation

        return validation.validate_rules(self.rules)
