"""The game's own verbs. This module is imported only when one of them is needed."""

from gmscreen.systems.lucky_stars import (
    attacks,
    checks,
    creation,
    deeds,
    feature_verbs,
    luck,
    pool,
    stress,
    supplies,
    treatment,
)

VERBS = (
    creation.LuckyCreate,
    pool.Pool,
    pool.Share,
    creation.Assign,
    creation.LuckyLevelUp,
    creation.Choose,
    attacks.LuckyAttack,
    checks.LuckyCheck,
    luck.SpendLuck,
    luck.RefillLuck,
    deeds.Act,
    treatment.Treat,
    treatment.AddWound,
    stress.AddStress,
    supplies.Supply,
    feature_verbs.AddFeature,
    feature_verbs.RemoveFeature,
)
