"""These Lucky Stars."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from msgspec.structs import replace

from gmscreen import bundled
from gmscreen.model.creatures import Creature, Foe, Monster
from gmscreen.model.events import Kind
from gmscreen.model.record import Amount, Issue
from gmscreen.model.time import Moment
from gmscreen.play import effects
from gmscreen.play.rule_system import Being, Column, lazy_verbs
from gmscreen.play.rulebook import Rulebook
from gmscreen.play.scene import without
from gmscreen.play.scores import read_level
from gmscreen.play.sentences import Name, Names
from gmscreen.play.sheet import Sheet, Status
from gmscreen.play.stay import Stay
from gmscreen.systems.lucky_stars import (
    action_points,
    checks,
    creation,
    each_round,
    load,
    luck,
    stress,
    wounds,
)
from gmscreen.systems.lucky_stars.character_sheet import CharacterSheet
from gmscreen.systems.lucky_stars.conditions import borne
from gmscreen.systems.lucky_stars.fight_hooks import FightHooks
from gmscreen.systems.lucky_stars.rules import NULL, LuckyCharacter, LuckyRules, LuckyScene
from gmscreen.systems.lucky_stars.sheet import MonsterSheet
from gmscreen.words import pick, proper_name


def _stressed(creature: Being, more: int) -> Being:
    now = max(0, creature.pools.get("stress", 0) + more)
    return replace(creature, pools={**creature.pools, "stress": now})


class LuckyStars(FightHooks):
    name = "These Lucky Stars"
    rules_folder = bundled.RULES / "lucky-stars"
    sample_folder = bundled.SAMPLES / "lucky-stars"
    character_type = LuckyCharacter
    rules_type = LuckyRules
    verbs = lazy_verbs(__name__)
    stand_ins: ClassVar = {"paralyze": "fort", "poison": "fort", "magic": "will"}
    party_columns = (Column("Lv", "level"), Column("Spd", "speed"))
    combat_columns = (Column("Spd", "speed"),)
    hp_pool = "vit"
    party_pools = ("luck",)
    rising_pools = ("stress",)
    turn_pools = ("ap",)
    damage_types = (
        "physical",
        "mental",
        "toxin",
        "burn",
        "cold",
        "shock",
        "radiation",
        "sonic",
        "magic",
        "nonlethal",
    )

    def __init__(self, book: Rulebook[LuckyRules]) -> None:
        super().__init__(book)
        # Both are asked for at every glance at a sheet, and seldom change.
        self._ranked: tuple[object, dict[str, luck.Extremes]] = (None, {})
        self._placed: dict[str, tuple[Sheet, luck.Extremes, Sheet]] = {}

    def describe(self, character: LuckyCharacter) -> Sheet:
        return CharacterSheet(self.book, character).write(character, ())

    def among(self, character: LuckyCharacter, party: Mapping[str, LuckyCharacter]) -> Sheet:
        facts = [(who, c.scores, c.raised, c.dead, c.serves, c.pooled) for who, c in party.items()]
        ranked = self._ranked
        if facts != ranked[0]:
            ranked = self._ranked = (facts, luck.extremes_held(self.rules, party))
        who = next((who for who, other in party.items() if other is character), "")
        alone, extremes = self.sheet(character), ranked[1].get(who, ())
        kept = self._placed.get(who)
        if not (kept and kept[0] is alone and kept[1] == extremes):
            counted = self.after_drain(character)
            written = CharacterSheet(self.book, counted).write(counted, extremes)
            placed = replace(written, can_level=alone.can_level)
            kept = self._placed[who] = (alone, extremes, placed)
        return kept[2]

    def describe_foe(self, foe: Foe, monster: Monster) -> Sheet:
        return MonsterSheet(self.book, foe).write(foe, monster, self.monster_origin(foe.kind))

    def monster_pools(self, monster: Monster) -> dict[str, Amount]:
        """Only those that are given. The rest follow from its attributes."""
        given = {"vit": monster.hp or 0, **monster.pools}
        return {key: dice for key, dice in given.items() if dice and key in ("def", "vit", "luck")}

    @staticmethod
    def current(creature: Creature, sheet: Sheet, pool: str) -> int:
        """Others can lower one's maximum Luck, and the pool never stands above it."""
        most = sheet.pools[pool].total
        now = creature.pools.get(pool, 0 if pool == "stress" else most)
        return min(now, most) if pool in ("luck", "ap") else now

    def states(self, creature: Creature, sheet: Sheet) -> tuple[Status, ...]:
        return wounds.states(self.rules, creature, sheet, self.current(creature, sheet, "vit"))

    def wound(self, creature: Being, sheet: Sheet, amount: int, pool: str | None) -> Being:
        if pool == "stress":
            return _stressed(creature, amount)
        if pool not in (None, "def"):
            return super().wound(creature, sheet, amount, pool)
        defense, vit = (self.current(creature, sheet, each) for each in ("def", "vit"))
        defense, left = wounds.drain(defense, sheet.pools["def"].total, vit, amount)
        if self.rules.dying and left <= 0 and (left != vit or not defense):
            # DEF resets as the last VIT goes, and the rest of the damage is lost.
            defense = sheet.pools["def"].total
        changed = {"def": defense} | ({"vit": left} if left != vit else {})
        return replace(creature, pools={**creature.pools, **changed})

    def mend(self, creature: Being, sheet: Sheet, amount: int, pool: str | None) -> Being:
        """With no pool named: DEF, or VIT for one who is down or has all their DEF."""
        if pool == "stress":
            return _stressed(creature, -amount)
        whole = self.current(creature, sheet, "def") >= sheet.pools["def"].total
        if pool is None and (whole or self.current(creature, sheet, "vit") <= 0):
            pool = "vit"
        healed = super().mend(creature, sheet, amount, pool)
        if self.current(healed, sheet, "vit") > 0 >= self.current(healed, sheet, "def"):
            return super().mend(healed, sheet, sheet.pools["def"].total, "def")
        return healed

    def health(self, creature: Creature, sheet: Sheet) -> float:
        defense, vit = (self.current(creature, sheet, each) for each in ("def", "vit"))
        if vit <= 0:
            return 0
        # Each point of VIT is worth a full DEF, and the last of them is partly spent.
        most = sheet.pools["def"].total
        return min(1, ((vit - 1) * most + defense) / (sheet.pools["vit"].total * most))

    def check_rest(self, scene: LuckyScene, stay: Stay) -> None:
        super().check_rest(scene, stay)
        each_round.forbid_rest(scene)

    def begin_recovery(self, scene: LuckyScene, who: str) -> None:
        for key, condition in borne(self.rules, scene.get(who)):
            if condition.rest_minutes:
                effects.take_off(scene, who, key)
        stress.rest(scene, who)

    def rest(self, scene: LuckyScene, who: str, days: int) -> None:
        self.reset_def(scene, who)
        scene.heal(
            who, self.rules.rest.day_vit * days if days else self.rules.rest.night_vit, "vit"
        )

    def time_spent(self, scene: LuckyScene, since: Moment, *, lodged: bool) -> None:
        """Only the GM knows whether a short wait was a rest. A night's is one, and ends them."""
        minutes = (scene.now - since) // 60
        for who in scene.living() if minutes < self.rules.time.night_hours * 60 else ():
            for key, condition in borne(self.rules, scene.get(who)):
                if 0 < condition.rest_minutes <= minutes:
                    cure = f" rested in that time, `effect remove` ends {key}."
                    scene.tell(Kind.ADVICE, "If ", Name(who), cure, secret=True)

    def after_fight(self, scene: LuckyScene) -> None:
        if winded := [who for who in scene.living() if self.reset_def(scene, who)]:
            scene.tell(Kind.HEAL, "DEF resets for ", Names(winded), ".")
        for who in scene.characters:
            action_points.refill(scene, who)
        each_round.warn(scene)

    def miles_a_day(self, scene: LuckyScene, who: str, usual: int) -> float:
        return 0 if load.is_overloaded(scene.sheet(who)) else usual

    def reset_def(self, scene: LuckyScene, who: str) -> bool:
        most = scene.sheet(who).pools["def"].total
        if short := scene.pool(who, "def") < most:
            scene.set_pool(who, "def", most)
        return short

    def initiative(self, scene: LuckyScene, who: str) -> int:
        return checks.roll_check(scene, who, scene.sheet(who).total("initiative"))[0]

    def save_names(self) -> list[str]:
        return list(self.rules.attributes.names)

    def without_levels(self, character: LuckyCharacter, levels: int) -> LuckyCharacter:
        return replace(character, level=max(1, character.level - levels))

    def saves(self, scene: LuckyScene, who: str, against: str) -> tuple[bool, str]:
        rule = self.rules.checks
        attribute = pick(against or rule.save, self.rules.attributes.names, "attribute")
        total, words = checks.roll_check(scene, who, checks.score_of(scene, who, attribute))
        return total >= rule.save_against, f"{words}, needs {rule.save_against}"

    def settable(self, character: LuckyCharacter) -> list[str]:
        return [*self.rules.attributes.names, "level", *["size"] * bool(self.rules.sizes)]

    def set_value(self, character: LuckyCharacter, key: str, text: str) -> LuckyCharacter:
        if key == "level":
            return replace(character, level=read_level(text))
        if key == "size":
            return creation.sized(self.rules, character, text)
        if (base := creation.read_score(text, key)) == NULL:
            scores = {**character.scores, key: base}
            return replace(character, scores=scores, raised=without(character.raised, key))
        score = base - character.raised.get(key, 0)
        return replace(character, scores={**character.scores, key: score})

    def columns(self, character: LuckyCharacter) -> dict[str, str]:
        bases = {
            name: NULL if character.scores.get(name) == NULL else str(character.base(name))
            for name in self.rules.attributes.names
        }
        return {"race": character.race, "level": str(character.level), **bases} | (
            {"size": character.size, "features": "; ".join(character.features)}
            if self.rules.features
            else {}
        )

    def set_column(self, character: LuckyCharacter, key: str, text: str) -> LuckyCharacter:
        if key == "features":
            names = filter(str.strip, text.split(";" if ";" in text else ","))
            return replace(character, features=list(map(proper_name, names)))
        if key == "race":
            return replace(character, race=proper_name(text))
        if key == "level":
            return creation.with_points_spent(self.rules, character, read_level(text))
        return self.set_value(character, key, text)

    def validate_character(self, character: LuckyCharacter) -> Iterator[Issue]:
        from gmscreen.systems.lucky_stars import validation

        return validation.validate_character(self.rules, character)

    def validate_rules(self) -> Iterator[Issue]:
        from gmscreen.systems.lucky_stars import validation

        return validation.validate_rules(self.rules)
