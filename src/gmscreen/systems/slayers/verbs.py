"""The game's own verbs. This module is imported only when one of them is needed."""

from gmscreen.systems.slayers import combat, creation, repository

VERBS = (
    creation.SlayersCreate,
    creation.SlayersLevelUp,
    repository.Assign,
    repository.Spend,
    combat.SlayersAttack,
    combat.SlayersCheck,
)
