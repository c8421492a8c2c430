"""What counts in a character's AC just now, and the base AC that daggers and clubs care about."""

from gmscreen.play.gear import weapons_of, worn
from gmscreen.play.rulebook import Rulebook
from gmscreen.play.sheet import Part, Value
from gmscreen.play.surprise import is_surprised
from gmscreen.systems.tiat.arms import grip_of
from gmscreen.systems.tiat.rules import TiatCharacter, TiatRules, TiatScene
from gmscreen.systems.tiat.stances import held_by

AGAINST_MISSILES = "ac_missiles"


def is_off_guard(rules: TiatRules, character: TiatCharacter) -> bool:
    return rules.surprise is not None and is_surprised(character)


def _idle(part: Part, why: str) -> Part:
    """It stays in `why`, so that the GM sees what is missing."""
    return Part(f"{part.label}, not while {why}", 0, part.origin)


def dodging(rules: TiatRules, character: TiatCharacter, dex: Part) -> Part:
    if is_off_guard(rules, character):
        return _idle(dex, "surprised")
    intent = [name for name in held_by(rules, character) if rules.stances[name].drops_dex]
    return _idle(dex, f"set to {intent[0]}") if intent else dex


def unless_surprised(rules: TiatRules, character: TiatCharacter, parts: list[Part]) -> list[Part]:
    off_guard = is_off_guard(rules, character)
    return [_idle(part, "surprised") for part in parts] if off_guard else parts


def shield(book: Rulebook[TiatRules], character: TiatCharacter) -> list[Part]:
    """It needs a hand that the usual weapon leaves free."""
    parts, grip = worn(book, character, shield=True), grip_of(book.rules, character)
    if parts and grip.two_handed:
        weapons = (weapon for _, weapon, _ in weapons_of(book.rules, character))
        usual = next((weapon for weapon in weapons if weapon.size not in grip.too_big), None)
        if usual and usual.size in grip.two_handed:
            return [_idle(part, f"both hands hold the {usual.name}") for part in parts]
    return unless_surprised(book.rules, character, parts)


def against_missiles(book: Rulebook[TiatRules], ac: Value, shields: list[Part]) -> Value | None:
    """None if it is the same as in melee."""
    more = book.rules.to_hit.shield_against_missiles
    if not (more and any(part.amount for part in shields)):
        return None
    part = Part(
        "a shield, against missiles", more, book.origin("to_hit", "shield_against_missiles")
    )
    return Value(AGAINST_MISSILES, "Missile AC", (*ac.parts, part))


def base_ac(scene: TiatScene, who: str) -> int:
    """A character's armour alone, or what a monster's entry says."""
    if who in scene.foes:
        parts = scene.sheet(who).values["ac"].parts
        return sum(part.amount for part in parts if part.origin != "effect")
    armour = worn(scene.system.book, scene.characters[who], shield=False)
    return scene.rules.combat.unarmoured + sum(part.amount for part in armour)
