"""The game's own verbs. This module is imported only when one of them is needed."""

from gmscreen.systems.tiat import checks, magic, spellbook
from gmscreen.systems.tiat.attacks import TiatAttack
from gmscreen.systems.tiat.creation import Choose, TiatCreate, TiatLevelUp
from gmscreen.systems.tiat.stances import TakeStance
from gmscreen.systems.tiat.underground import Underground

VERBS = (
    TiatCreate,
    TiatLevelUp,
    Choose,
    TiatAttack,
    TakeStance,
    checks.TiatCheck,
    magic.Cast,
    spellbook.Prepare,
    spellbook.Learn,
    spellbook.Forget,
    Underground,
)
