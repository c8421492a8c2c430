"""The game's own verbs. This module is imported only when one of them is needed."""

from gmscreen.systems.cool_name import checks, creation, training

VERBS = (
    creation.CoolCreate,
    creation.CoolLevelUp,
    training.AddMo,
    training.RemoveMo,
    training.Specialize,
    checks.CoolAttack,
    checks.CoolCheck,
    checks.Recover,
)
