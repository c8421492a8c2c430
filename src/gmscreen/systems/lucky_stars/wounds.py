"""Damage through DEF into VIT, and the states that follow from VIT and poor attributes."""

from gmscreen.model.creatures import Creature
from gmscreen.play.sheet import Sheet, Status
from gmscreen.systems.lucky_stars.conditions import DYING, UNCONSCIOUS
from gmscreen.systems.lucky_stars.load import is_overloaded
from gmscreen.systems.lucky_stars.rules import LuckyRules
from gmscreen.systems.lucky_stars.sheet import poor


def drain(defense: int, most: int, vit: int, damage: int) -> tuple[int, int]:
    """DEF and VIT after damage. Each time DEF is at 0, it costs 1 VIT and resets."""
    if not damage or damage < defense or vit <= 0:
        return max(0, defense - damage), vit
    past = damage - max(0, defense)
    lost = min(vit, 1 + past // most)
    return max(0, most * lost - past), vit - lost


def states(rules: LuckyRules, creature: Creature, sheet: Sheet, vit: int) -> tuple[Status, ...]:
    fallen = "down" if not rules.dying else DYING if DYING in creature.effects else UNCONSCIOUS
    found = [Status(fallen, fallen)] if vit <= 0 else []
    mental = poor(rules, sheet.values, rules.attributes.mental)
    physical = poor(rules, sheet.values, rules.attributes.physical)
    if len(mental) >= rules.poor.unconscious and not (found and rules.dying):
        found.append(Status("unconscious", "unconscious", note=f"poor {' '.join(mental)}"))
    if len(physical) >= rules.poor.crippled:
        found.append(Status("crippled", "crippled", out=False, note=f"poor {' '.join(physical)}"))
    if rules.stress and creature.pools.get("stress", 0) >= sheet.total("stress_threshold"):
        found.append(Status("stressed", "stressed", out=False))
    if is_overloaded(sheet):
        found.append(Status("overloaded", "overloaded", out=False))
    return tuple(found)
