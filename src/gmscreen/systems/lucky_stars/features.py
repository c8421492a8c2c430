"""Traits, proficiencies and abilities: names on a sheet, of which some change a number."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from gmscreen.play.rulebook import Rulebook
from gmscreen.play.sheet import Part
from gmscreen.systems.lucky_stars.rules import Feature, LuckyCharacter, LuckyRules
from gmscreen.words import slug


class Held(Struct, frozen=True):
    """A listed feature as someone has it. `subject` is the type of weapon or armour."""

    name: str
    id: str
    rule: Feature
    subject: str


def read(rules: LuckyRules, name: str) -> Held | None:
    """`Weapon: pistol` and `weapon (pistol)` are both the feature `weapon`, with pistols."""
    typed = slug(name)
    for key, rule in rules.features.items():
        for spelling in filter(None, (key, slug(rule.name), *rule.also)):
            if typed == spelling or (rule.with_a and typed.startswith(f"{spelling}-")):
                return Held(name, key, rule, typed[len(spelling) + 1 :])
    return None


def held(rules: LuckyRules, character: LuckyCharacter) -> Iterator[Held]:
    """Each as often as it is listed, up to as often as it can be taken."""
    seen: Counter[tuple[str, str]] = Counter()
    for name in character.features:
        if each := read(rules, name):
            seen[each.id, each.subject] += 1
            if seen[each.id, each.subject] <= each.rule.times:
                yield each


def slots(rules: LuckyRules, character: LuckyCharacter) -> int:
    """How many features someone may have."""
    if not (rule := rules.feature_slots):
        return 0
    by_level = rule.first_level + rule.later_level * (character.level - 1)
    return by_level + rule.racial * bool(character.race)


def parts(
    book: Rulebook[LuckyRules], character: LuckyCharacter, key: str, types: tuple[str, ...] = ()
) -> list[Part]:
    """What features add to a value. `types` are all that the weapon or armour at hand is."""
    return [
        Part(each.name, _amount(each.rule, key, character.level), book.origin("features", each.id))
        for each in held(book.rules, character)
        if key in each.rule.mods and (each.subject in types if each.rule.with_a else not types)
    ]


def _amount(rule: Feature, key: str, level: int) -> int:
    steps = max(1, level // rule.every_levels) if rule.every_levels else 1
    return rule.mods[key] * min(steps, rule.most or steps)
