"""Knocked out at 0 HP, and dead at minus the level-1 maximum."""

from gmscreen.play.rulebook import Rulebook
from gmscreen.play.sheet import DEAD, Part, Status
from gmscreen.systems.tiat.advancement import hp_roll, least_hp, levels_of
from gmscreen.systems.tiat.races import folk, modifier
from gmscreen.systems.tiat.rules import TiatCharacter, TiatRules


def first_hp(rules: TiatRules, character: TiatCharacter) -> int:
    """The level-1 maximum. Once recorded, a change of CON doesn't move it."""
    if character.first_hp is not None:
        return character.first_hp
    race, ability = folk(rules, character.race), rules.abilities.hit_points
    con = modifier(rules, character.scores.get(ability, rules.abilities.usual))
    roll = hp_roll(race, 1, levels_of(character)[1])
    return max(least_hp(rules, race, 1), roll + con + race.traits.modifiers.get(ability, 0))


def death_threshold(book: Rulebook[TiatRules], character: TiatCharacter) -> list[Part]:
    dying, maximum = book.rules.dying, first_hp(book.rules, character)
    times = "" if dying.multiple == 1 else f"{dying.multiple} times "
    label = f"minus {times}the level-1 maximum HP of {maximum}"
    parts = [Part(label, -dying.multiple * maximum, book.origin("dying", "multiple"))]
    if dying.offset:
        parts.append(Part("offset", dying.offset, book.origin("dying", "offset")))
    return parts


def condition(rules: TiatRules, hp: int, dies_at: int) -> tuple[Status, ...]:
    if hp <= dies_at:
        return (DEAD,)
    if hp <= rules.dying.knocked_out_at:
        return (Status("knocked-out", "knocked out", note=f"dies at {dies_at}"),)
    return ()
