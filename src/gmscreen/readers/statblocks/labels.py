"""The one vocabulary of labels, which every layout uses."""

import re
from enum import StrEnum


class Field(StrEnum):
    """What a label means. The value is how a remark names it."""

    NAME = "name"
    ARMOUR_CLASS = "armour class"
    ASCENDING_CLASS = "ascending armour class"
    ARMOUR = "armour"
    HIT_DICE = "hit dice"
    LEVEL = "level"
    HP = "hit points"
    ATTACKS = "attacks"
    DAMAGE = "damage"
    THAC0 = "THAC0"
    ATTACK_BONUS = "attack bonus"
    MOVEMENT = "movement"
    SAVES = "saves"
    MORALE = "morale"
    XP = "XP"
    CHALLENGE_AND_XP = "challenge and XP"
    APPEARING = "number appearing"
    TREASURE = "treasure"
    ALIGNMENT = "alignment"
    MODIFIERS = "modifiers"
    STR = "str"
    DEX = "dex"
    CON = "con"
    INT = "int"
    WIS = "wis"
    WIL = "wil"
    CHA = "cha"
    SPECIAL = "special"
    LORE = "lore"  # known, and of no use in play


_SPELLINGS = {
    Field.NAME: "name, monster, creature",
    Field.ARMOUR_CLASS: "ac, armor class, armour class, dac, descending ac",
    Field.ASCENDING_CLASS: "aac, ascending ac, ascending armor class, ascending armour class",
    Field.ARMOUR: "armor, armour, arm, defense, defence",
    Field.HIT_DICE: "hd, hit dice, hit die",
    Field.LEVEL: "lv, lvl, level",
    Field.HP: "hp, hit points, hit point, hit protection",
    Field.ATTACKS: "at, att, atts, atk, atks, attack, attacks, no of attacks, no attacks, "
    "number of attacks, of attacks, no of att",
    Field.DAMAGE: "d, dg, dam, dmg, damage, damage/attack, damage per attack",
    Field.THAC0: "thac0, thaco, th",
    Field.ATTACK_BONUS: "ab, bab, attack bonus, to hit",
    Field.MOVEMENT: "mv, move, movement, movement rate, speed, spd",
    Field.SAVES: "sv, save, saves, save as, saves as, saving throw, saving throws, jds",
    Field.MORALE: "m, ml, mor, moral, morale",
    Field.XP: "xp, exp, xp value, xpv, experience, experience points",
    Field.CHALLENGE_AND_XP: "cl/xp, challenge level/xp, level/xp, level/xp value, hde/xp",
    Field.APPEARING: "na, nbr, no appearing, number appearing, appearing, no enc, "
    "no encountered, number encountered",
    Field.TREASURE: "tt, treasure, treasure type, hoard class, hc, loot",
    Field.ALIGNMENT: "al, align, alignment",
    Field.MODIFIERS: "modifiers",
    Field.STR: "str",
    Field.DEX: "dex",
    Field.CON: "con",
    Field.INT: "int",
    Field.WIS: "wis",
    Field.WIL: "wil",
    Field.CHA: "cha",
    Field.SPECIAL: "sa, sd, sp, special, special attacks, special defenses, special defences, "
    "special abilities, magic resistance, mr",
    Field.LORE: "frequency, size, sz, intelligence, in lair, lair probability, psionic ability, "
    "climate/terrain, organization, activity cycle, diet",
}
SCORES = Field.STR, Field.DEX, Field.CON, Field.INT, Field.WIS, Field.WIL, Field.CHA
DEFENCE = frozenset({Field.ARMOUR_CLASS, Field.ASCENDING_CLASS, Field.ARMOUR})
HEALTH = frozenset({Field.HIT_DICE, Field.HP, Field.LEVEL})

_NOT_OF_A_LABEL = re.compile(r"[\W_]+")
_FIELDS = {
    _NOT_OF_A_LABEL.sub("", spelling): field
    for field, spellings in _SPELLINGS.items()
    for spelling in spellings.split(", ")
}


def field_for(label: str) -> Field | None:
    """`No. of Attacks:`, `#At` and `hit_dice` are known, whatever their case and punctuation."""
    return _FIELDS.get(_NOT_OF_A_LABEL.sub("", label.lower()))


def _any_label() -> str:
    """Grouped by first letter, which halves the time of a search through prose."""
    by_initial: dict[str, list[str]] = {}
    for spelling in sorted(", ".join(_SPELLINGS.values()).split(", "), key=len, reverse=True):
        rest = spelling[1:].replace(" ", r"\.?[\s_]{0,4}").replace("/", " ?/ ?")
        by_initial.setdefault(spelling[0], []).append(rest)
    return "|".join(f"{initial}(?:{'|'.join(rests)})" for initial, rests in by_initial.items())


ANY_LABEL = _any_label()


def is_a_monster(fields: set[Field]) -> bool:
    """Whether these are enough for a stat block, and not a mention of some number in prose."""
    if not fields & HEALTH:
        return False
    telling = fields - HEALTH - {Field.NAME, Field.LORE, Field.SPECIAL, Field.TREASURE}
    return len(telling) >= 2 or (bool(fields & DEFENCE) and fields & HEALTH != {Field.LEVEL})
