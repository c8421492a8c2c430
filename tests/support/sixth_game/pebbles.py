"""Two knacks, tested on 2d6 at or under. Blows take Wind, and nobody dies. There is no AC."""

from pathlib import Path

from msgspec.structs import replace

from gmscreen.model.creatures import Character
from gmscreen.model.record import Count, DiceText, Positive, ValueId
from gmscreen.model.rules import Rules
from gmscreen.play.choices import WhoOfParty
from gmscreen.play.game_verbs import Attack, Check, Create, LevelUp
from gmscreen.play.rule_system import Column, RuleSystem
from gmscreen.play.sheet import Part, Status
from gmscreen.play.sheet_writer import SheetWriter
from gmscreen.play.verb import CHARACTER, PARTY, Action, Key
from gmscreen.play.who import find_character
from gmscreen.words import whole_number

KNACKS = ("might", "wits")


class PebblesRules(Rules, frozen=True, kw_only=True):
    knack_dice: DiceText
    test_dice: DiceText
    wind_per_level: Count


class Wanderer(Character, frozen=True, kw_only=True):
    level: Positive = 1
    knacks: dict[ValueId, int] = {}


def tested(scene, number, total=None):
    roll = scene.roll(scene.rules.test_dice).total if total is None else total
    return roll <= number, f"rolls {roll}, needs {number} or under"


class PebblesCreate(Create, frozen=True, kw_only=True):
    def roll_up(self, scene, name):
        knacks = {knack: scene.roll(scene.rules.knack_dice).total for knack in KNACKS}
        return Wanderer(name=name, knacks=knacks)


class PebblesLevelUp(LevelUp, frozen=True, kw_only=True):
    def advance(self, scene, who):
        scene.edit(who, level=scene.characters[who].level + 1)
        return f"Wind {scene.rules.wind_per_level:+}"


class PebblesAttack(Attack, frozen=True, kw_only=True):
    def strike(self, scene, who, target, weapon):
        hit, words = tested(scene, weapon.to_hit.total + self.bonus, self.total)
        if not hit:
            scene.say(f"{scene.name(who)} misses {scene.name(target)} ({words}).")
            return True
        scene.marks.append(("hit", target))
        damage = scene.roll(weapon.dice).total if self.damage is None else self.damage
        news = scene.hurt(target, damage)
        scene.say(f"{scene.name(who)} hits {scene.name(target)} ({words}) for {damage}.{news}")
        return True


class PebblesCheck(Check, frozen=True, kw_only=True):
    def attempt(self, scene, who, what):
        return tested(scene, scene.sheet(who).total(what) + self.bonus, self.total)


class Boast(Action, frozen=True, kw_only=True):
    """Spend a pebble to get all one's Wind back."""

    verb = "boast"
    key = Key("Q", "boast", (PARTY, CHARACTER), rank=10)

    who: WhoOfParty

    def apply(self, scene):
        who = find_character(scene, self.who)
        if scene.pool(who, "pebbles") < 1:
            scene.forbid(f"{scene.name(who)} has no pebble left.", "Rest first")
        scene.hurt(who, 1, "pebbles")
        news = scene.heal(who, scene.sheet(who).pools["wind"].total)
        scene.say(f"{scene.name(who)} boasts.{news}")


class Pebbles(RuleSystem[Wanderer, PebblesRules]):
    name = "Pebbles"
    rules_folder = Path(__file__).parent / "rules"
    character_type = Wanderer
    rules_type = PebblesRules
    verbs = (PebblesCreate, PebblesLevelUp, PebblesAttack, PebblesCheck, Boast)
    party_columns = (Column("Might", "might"), Column("Wits", "wits"))
    combat_columns = (Column("Might", "might"),)

    def describe(self, character):
        sheet = SheetWriter(character)
        sheet.section("Knacks")
        sheet.value("level", "Level", Part("levels gained", character.level, "sheet"))
        for knack in KNACKS:
            sheet.value(
                knack, knack.title(), Part("score", character.knacks.get(knack, 6), "sheet")
            )
            sheet.checks[knack] = knack.title()
        might = Part("Might", sheet.values["might"].total, "sheet")
        gained = character.level * self.rules.wind_per_level
        sheet.pool(
            "wind", "Wind", might, Part("levels", gained, self.book.origin("wind_per_level"))
        )
        sheet.pool("pebbles", "Pebbles", Part("everyone", 3, "default"))
        sheet.attack("shove", "", [might], "1d4")
        return sheet.finish(f"Wanderer {character.level}")

    def monster_pools(self, monster):
        return {"wind": monster.hp}

    def states(self, creature, sheet):
        return (Status("winded", "winded"),) * (self.current(creature, sheet, "wind") <= 0)

    def settable(self, character):
        return list(KNACKS)

    def set_value(self, character, key, text):
        return replace(character, knacks={**character.knacks, key: whole_number(text, key)})

    def rest(self, scene, who, days):
        for pool, most in scene.sheet(who).pools.items():
            scene.heal(who, most.total, pool)

    def saves(self, scene, who, against):
        wits = scene.sheet(who).values.get("wits")
        return tested(scene, wits.total if wits else 6)
