"""The Land of Tiat."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from gmscreen import bundled
from gmscreen.model.abilities import Ability
from gmscreen.model.creatures import Creature, Effect, Foe
from gmscreen.model.events import Kind
from gmscreen.model.fights import Casting
from gmscreen.model.record import Issue
from gmscreen.model.time import Moment
from gmscreen.play.hooks import Portions
from gmscreen.play.rule_system import Being, Column, RuleSystem, lazy_verbs
from gmscreen.play.scores import read_level
from gmscreen.play.sentences import Name
from gmscreen.play.sheet import DEAD, Sheet, Status
from gmscreen.play.stay import Stay
from gmscreen.play.verb import Action
from gmscreen.systems.tiat import advancement, arms, dying, load, spellbook, sunlight
from gmscreen.systems.tiat.races import folk, modifier
from gmscreen.systems.tiat.rules import TiatCharacter, TiatRules, TiatScene
from gmscreen.systems.tiat.sheet import TiatSheet
from gmscreen.words import pick, plain, whole_number


class Tiat(RuleSystem[TiatCharacter, TiatRules]):
    name = "The Land of Tiat"
    rules_folder = bundled.RULES / "tiat"
    sample_folder = bundled.SAMPLES / "tiat"
    character_type = TiatCharacter
    rules_type = TiatRules
    verbs = lazy_verbs(__name__)
    spell_pool = "mp"
    party_columns = (
        Column("AC", "ac"),
        Column("F", "fighting"),
        Column("M", "magic"),
        Column("S", "specialism"),
        Column("Spd", "speed", "{}", optional=True),
    )

    def describe(self, character: TiatCharacter) -> Sheet:
        return TiatSheet(self.book, character).write()

    def states(self, creature: Creature, sheet: Sheet) -> tuple[Status, ...]:
        if isinstance(creature, Foe):
            return super().states(creature, sheet)
        hp = self.current(creature, sheet, "hp")
        states = dying.condition(self.rules, hp, sheet.total("dies_at"))
        if isinstance(creature, TiatCharacter) and DEAD not in states:
            if (creature.days_hungry or creature.days_thirsty) and self.rules.privation:
                from gmscreen.systems.tiat import privation

                states += privation.statuses(creature)
            if creature.sunless_days and sunlight.divisor(self.rules, creature) > 1:
                states += (sunlight.WITHERED,)
            if self.rules.load:
                states += load.statuses(self.rules.load, sheet)
        return states

    def wound(self, creature: Being, sheet: Sheet, amount: int, pool: str | None) -> Being:
        if isinstance(creature, Foe) or pool not in (None, "hp"):
            return super().wound(creature, sheet, amount, pool)
        hp = self.current(creature, sheet, "hp") - amount
        return replace(creature, pools={**creature.pools, "hp": hp})

    def rest(self, scene: TiatScene, who: str, days: int) -> None:
        self.recover(scene, who, Stay(days=days))

    def recover(self, scene: TiatScene, who: str, stay: Stay) -> None:
        from gmscreen.systems.tiat import recovery

        recovery.rest(scene, who, stay)

    def time_spent(self, scene: TiatScene, since: Moment, *, lodged: bool) -> None:
        sunlight.time_spent(scene, since, lodged=lodged)

    def daily_needs(self, character: TiatCharacter) -> Portions:
        race = folk(self.rules, character.race).traits
        return Portions(race.rations, race.water)

    def after_meals(self, scene: TiatScene, who: str, days: int, lack: Portions) -> None:
        if self.rules.privation:
            from gmscreen.systems.tiat import privation

            privation.after_meals(scene, self.rules.privation, who, days, lack)

    def miles_a_day(self, scene: TiatScene, who: str, usual: int) -> float:
        return load.miles_a_day(scene, self.rules.load, who, usual) if self.rules.load else usual

    def belongings_changed(self, scene: TiatScene, who: str, before: TiatCharacter) -> None:
        if self.rules.load:
            load.tell_of_change(scene, self.rules.load, who, self.sheet(before))

    def inborn_abilities(self, character: TiatCharacter) -> Mapping[str, Ability]:
        race = self.rules.races.get(character.race or self.rules.creation.race)
        return race.abilities if race else {}

    def hire(self, scene: TiatScene, employer: str) -> None:
        if (loyalty := scene.sheet(employer).values.get("loyalty")) and loyalty.total:
            told = f" has {loyalty.text} on the offer, and on a henchman's morale."
            scene.tell(Kind.ADVICE, Name(employer), told, secret=True)

    def morale(self, scene: TiatScene, who: str) -> int:
        employer = scene.characters[who].serves if who in scene.characters else ""
        values = scene.sheet(employer).values if employer in scene.characters else {}
        return super().morale(scene, who) + (values["loyalty"].total if "loyalty" in values else 0)

    def lasting_sheet(self, character: TiatCharacter) -> Sheet:
        return super().lasting_sheet(replace(character, sunless_days=0))

    def save_names(self) -> list[str]:
        return list(folk(self.rules, "").saves)

    def without_levels(self, character: TiatCharacter, levels: int) -> TiatCharacter:
        top = max(1, max(character.levels, default=1) - levels)
        kept = {n: level for n, level in advancement.levels_of(character).items() if n <= top}
        had = len(advancement.levels_of(character))
        shares = {pool: gap * top // had for pool, gap in character.max_adjustments.items()}
        return replace(character, levels=kept, max_adjustments=shares)

    @cached_property
    def spells(self) -> Mapping[str, Ability]:
        return {
            key: replace(spell, cost=spellbook.cost_of(self.rules, spell))
            for key, spell in self.rules.spells.items()
        }

    def unarmoured(self) -> int:
        return self.rules.combat.unarmoured

    def saves(self, scene: TiatScene, who: str, against: str) -> tuple[bool, str]:
        from gmscreen.systems.tiat import checks

        kind = pick(against or self.rules.saves.usual, checks.save_kinds(scene), "save")
        return checks.roll_save(scene, who, kind)

    def known_spells(self, character: TiatCharacter) -> dict[str, dict[str, Any]]:
        spells = {key: spellbook.spell_of(self.rules, character, key) for key in character.spells}
        return {
            key: {
                "name": spell.name,
                "level": spell.level,
                "cost": spellbook.cost_of(self.rules, spell),
                "prepared": character.spells[key].prepared,
            }
            for key, spell in spells.items()
        }

    def spell_name(self, scene: TiatScene, who: str, casting: Casting) -> str:
        return spellbook.spell_cast_by(scene, who, casting.spell).name

    def finish_casting(self, scene: TiatScene, who: str, casting: Casting) -> None:
        from gmscreen.systems.tiat import magic

        spell = spellbook.spell_cast_by(scene, who, casting.spell)
        scene.tell(Kind.CASTING, Name(who), f"'s {spell.name} goes off.")
        magic.go_off(scene, who, spell, casting.targets)

    def tactics(self, scene: TiatScene, who: str, enemies: list[str]) -> Action | None:
        from gmscreen.systems.tiat import tactics

        return tactics.best_spell(scene, who, enemies) or tactics.reload(scene, who)

    def rolls_for_surprise(self) -> bool:
        return self.rules.surprise is not None

    def caught_unawares(self, scene: TiatScene, ambushers: list[str]) -> list[str]:
        from gmscreen.systems.tiat import surprise

        if not self.rules.surprise:
            return super().caught_unawares(scene, ambushers)
        return surprise.roll(scene, self.rules.surprise, ambushers)

    def surprise(self, scene: TiatScene, who: str) -> Effect:
        mods = {"ac": self.rules.surprise.ac} if self.rules.surprise else {}
        return replace(super().surprise(scene, who), mods=mods)

    def after_fight(self, scene: TiatScene) -> None:
        arms.finish_reloading(scene)

    def reaction_bonus(self, sheet: Sheet) -> int:
        ability = sheet.values.get(self.rules.abilities.reactions)
        return modifier(self.rules, ability.total) if ability else 0

    def settable(self, character: TiatCharacter) -> list[str]:
        mutations = [f"mutation_{n}" for n in range(1, len(character.mutations) + 1)]
        sun = ["sunless_days"] * bool(sunlight.need_of(self.rules, character))
        return [*self.rules.abilities.names, "race", "book", "first_hp", *mutations, *sun]

    def set_value(self, character: TiatCharacter, key: str, text: str) -> TiatCharacter:
        if key == "race":
            return replace(character, race=pick(text, self.rules.races, "race"))
        if key == "book":
            return replace(character, book=pick(text, self.rules.books, "spellbook"))
        if key == "first_hp":
            return replace(character, first_hp=whole_number(text, key))
        if key == "sunless_days":
            return sunlight.with_days(character, text)
        if key.startswith("mutation_"):
            mutations = list(character.mutations)
            mutations[int(key.removeprefix("mutation_")) - 1] = plain(text)
            return replace(character, mutations=mutations)
        scores = {**character.scores, key: whole_number(text, key.upper())}
        return replace(character, scores=scores, first_hp=dying.first_hp(self.rules, character))

    def columns(self, character: TiatCharacter) -> dict[str, str]:
        from gmscreen.systems.tiat import paper

        return paper.columns(self.rules, character)

    def set_column(self, character: TiatCharacter, key: str, text: str) -> TiatCharacter:
        from gmscreen.systems.tiat import paper

        if key == "level":
            return paper.at_level(character, read_level(text))
        if key == "track":
            return paper.with_tracks(character, text)
        if key == "spells":
            return paper.with_spells(self.rules, character, text)
        return self.set_value(character, key, text)

    def validate_character(self, character: TiatCharacter) -> Iterator[Issue]:
        from gmscreen.systems.tiat import validation

        whole = replace(character, drained={}, sunless_days=0)
        return validation.validate_character(self.rules, whole, self.sheet(whole))

    def validate_rules(self) -> Iterator[Issue]:
        from gmscreen.systems.tiat import validation

        return validation.validate_rules(self.rules)
