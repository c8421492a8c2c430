"""The game's own verbs. This module is imported only when one of them is needed."""

from gmscreen.systems.itdatd import (
    blocking,
    checks,
    injuries,
    languages,
    magic,
    training,
    weapon_ranks,
)
from gmscreen.systems.itdatd.attacks import ItdatdAttack
from gmscreen.systems.itdatd.creation import Choose, ItdatdCreate, ItdatdLevelUp, Reroll

VERBS = (
    ItdatdCreate,
    Reroll,
    Choose,
    ItdatdLevelUp,
    ItdatdAttack,
    blocking.Block,
    injuries.CheatDeath,
    injuries.Injure,
    checks.ItdatdCheck,
    magic.Prepare,
    magic.Cast,
    languages.Learn,
    training.Train,
    weapon_ranks.Drill,
)
