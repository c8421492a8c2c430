"""A stat block as a monster of the campaign's game, by the rules under `from_stat_blocks`."""

import re
from functools import partial
from math import ceil

from msgspec.structs import replace

from gmscreen.actions.conversion_powers import Powers
from gmscreen.actions.edits import MAX_NOTES
from gmscreen.dice.notation import die_of, parse
from gmscreen.errors import Refusal
from gmscreen.model.conversion import Conversion
from gmscreen.model.creatures import MAX_ATTACKS, Monster, MonsterAttack
from gmscreen.model.record import Amount
from gmscreen.play.scene import AnyScene
from gmscreen.readers.statblocks.record import Attack, HitDice, StatBlock
from gmscreen.readers.statblocks.reflowing import reflowed
from gmscreen.words import MAX_NAME, clip, key_for, listing, numbered, plain

_AVERAGE_HIT_DIE = 4.5


def to_monster(
    scene: AnyScene, block: StatBlock, unarmoured: int | None = None, descending: bool = False
) -> tuple[Monster, list[str]]:
    """The monster, and a sentence on each thing that didn't carry over.

    `unarmoured` and `descending` are the source's scale, for where its text doesn't show it.
    """
    rule: Conversion = scene.rules.from_stat_blocks
    remarks: list[str] = []
    level = _level(block)
    powers = Powers(block, rule.area_targets, partial(_damage, rule, remarks))
    monster = Monster(
        name=plain(block.name).strip()[:MAX_NAME],
        hd=_as_printed(block.hit_dice) if block.hit_dice else "",
        hp=None if "hp" in rule.lacks else _hit_points(block, remarks),
        ac=_armour_class(scene, block, unarmoured, descending, remarks),
        save=None if "save" in rule.lacks else _save(rule, block, level),
        morale=block.morale,
        xp=_xp(rule, block, level),
        move=", ".join(f"{each.mode} {each.feet} ft".strip() for each in block.movement),
        appearing=_appearing(block, remarks),
        attacks=_attacks(rule, block, level, powers, remarks),
        values={key: scale.at(level) for key, scale in rule.values.items()},
        notes=_notes(block.text, remarks),
    )
    if lacking := _lacking(rule, block):
        remarks.append(f"{scene.system.name} has nothing like its {lacking}: see its notes.")
    return powers.given_to(monster), [*remarks, *powers.remarks]


def needs_scale(scene: AnyScene, block: StatBlock) -> bool:
    """Whether the GM must say what its armour class means."""
    unknown = block.armour_class is not None and block.armour_class.better_by is None
    return unknown and "ac" not in scene.rules.from_stat_blocks.lacks


def _level(block: StatBlock) -> float:
    if block.hit_dice:
        return block.hit_dice.level
    return max(0.5, round(block.hp / _AVERAGE_HIT_DIE)) if block.hp else 1


def _as_printed(dice: HitDice) -> str:
    if not dice.count:
        return f"{dice.bonus} hp"
    return ("1/2" if dice.level < 1 else str(dice.count)) + f"{dice.bonus:+}" * bool(dice.bonus)


def _amount(text: str, what: str, remarks: list[str]) -> Amount | None:
    try:
        parse(text)
    except Refusal:
        remarks.append(f"Its {what}, '{clip(text)}', can't be rolled and is left out.")
        return None
    return int(text) if text.isdecimal() else text


def _hit_points(block: StatBlock, remarks: list[str]) -> Amount | None:
    """A total that is just the dice's average gives way to the dice."""
    dice, stated = block.hit_dice, max(0, block.hp or 0)
    if dice and (dice.count or dice.bonus > 0):
        average = dice.count * (dice.sides + 1) / 2 + dice.bonus
        if not stated or abs(stated - average) <= 1:
            return _amount(dice.dice, "hit dice", remarks)
    if not stated:
        remarks.append("It has no hit dice or hit points, so the usual monster's serve.")
    return stated or None


def _armour_class(
    scene: AnyScene, block: StatBlock, unarmoured: int | None, descending: bool, remarks: list[str]
) -> int | None:
    if "ac" in scene.rules.from_stat_blocks.lacks:
        return None
    if not (given := block.armour_class):
        remarks.append("It has no armour class, so the usual monster's serves.")
    elif (better_by := given.distance(unarmoured, descending)) is None:
        remarks.append(f"AC {given.number} is left out, as its scale is unknown: see --unarmoured.")
    else:
        return scene.system.unarmoured() + better_by
    return None


def _save(rule: Conversion, block: StatBlock, level: float) -> int:
    saves = block.saves
    if saves and saves.targets:
        return round(sum(saves.targets) / len(saves.targets))
    if saves and saves.as_level is not None:
        return rule.save.at(saves.as_level)
    return rule.save.at(0 if saves and saves.as_class == "normal man" else level)


def _xp(rule: Conversion, block: StatBlock, level: float) -> int:
    if block.xp is not None:
        return max(0, block.xp)
    return rule.xp_at(level, block.hit_dice.stars if block.hit_dice else 0)


def _appearing(block: StatBlock, remarks: list[str]) -> Amount | None:
    """One that is never met in a dungeon has only its other number."""
    given = [each for each in (block.appearing, block.appearing_in_lair) if each not in ("", "0")]
    return _amount(given[0], "number appearing", remarks) if given else None


def _damage(rule: Conversion, remarks: list[str], dice: str) -> Amount | None:
    def scaled(found: re.Match[str]) -> str:
        return die_of(ceil(int(found[1]) * rule.die_percent / 100)).removeprefix("1")

    if (amount := _amount(dice, "damage", remarks)) is None or rule.die_percent == 100:
        return amount
    if isinstance(amount, int):
        return ceil(amount * rule.die_percent / 100)
    return re.sub(r"d(\d+)", scaled, amount)


def _blow(rule: Conversion, remarks: list[str], dice: str) -> Amount | None:
    return rule.weapon if rule.always_by_weapon else _damage(rule, remarks, dice)


def _attacks(
    rule: Conversion, block: StatBlock, level: float, powers: Powers, remarks: list[str]
) -> dict[str, MonsterAttack]:
    """The first choice is its routine. The others are kept for when the GM names them."""
    blows = [each for each in block.attacks if not powers.takes_as_ability(each)]
    attacks: dict[str, MonsterAttack] = {}
    for each in blows[:MAX_ATTACKS]:
        stated = block.attack_bonus if each.to_hit is None else each.to_hit
        dice = _dice_of(rule, each)
        if not (dice or each.rider or powers.describes(each.name)):
            remarks.append(f"Its {clip(each.name or 'attack')} has no damage.")
        attack = MonsterAttack(
            damage=(dice and _blow(rule, remarks, dice)) or 0,
            bonus=rule.to_hit.at(level) if stated is None or "to_hit" in rule.lacks else stated,
            count=max(0, min(each.count, MAX_ATTACKS)) * (each.choice == blows[0].choice),
        )
        key = key_for(clip(each.name, 40).strip() or "strike")
        attack = powers.with_riders(attack, each)
        if key not in attacks or attack.count or attack != replace(attacks[key], count=0):
            attacks[numbered(key, attacks)] = attack
    if blows[MAX_ATTACKS:] or any(each.count > MAX_ATTACKS for each in blows):
        remarks.append(f"Its attacks are cut to {MAX_ATTACKS}, the most that a monster may have.")
    if not block.attacks:
        remarks.append("It has no attacks, so the usual monster's serves.")
    elif not attacks:
        # Left empty, it would be given the usual monster's.
        attacks["strike"] = MonsterAttack(0, count=0)
    return attacks


def _dice_of(rule: Conversion, attack: Attack) -> str:
    if attack.damage or not attack.by_weapon:
        return attack.damage
    return rule.weapon + f"{attack.weapon_bonus:+}" * bool(attack.weapon_bonus)


def _lacking(rule: Conversion, block: StatBlock) -> str:
    given = {
        "ac": ("armour class", block.armour_class),
        "hp": ("hit points", block.hp),
        "to_hit": ("attack bonus", block.attack_bonus),
        "save": ("saves", block.saves),
    }
    return listing((given[key][0] for key in rule.lacks if given[key][1] is not None), "or")


def _notes(text: str, remarks: list[str]) -> str:
    notes = reflowed(plain(line).rstrip() for line in text.splitlines())
    if len(notes) > MAX_NOTES:
        remarks.append(f"Its notes keep only the first {MAX_NOTES:,} characters of the text.")
    return notes[:MAX_NOTES]
