"""The shape of a fight's finer rules in rules/tiat/combat.toml. Each is off when it is absent."""

from typing import Annotated, Literal

from msgspec import Meta

from gmscreen.model.record import Count, DiceText, Id, Positive, Record

Size = Literal["small", "medium", "large"]


class Stance(Record, frozen=True):
    """The trained have a Fighting level. One that doesn't `attack` takes the whole round."""

    to_hit: int = 0
    ac: int = 0
    trained_ac: int | None = None
    trained_only: bool = False
    melee_only: bool = False
    damage_times: Positive = 1
    attack: bool = True
    drops_dex: bool = False
    # Added to a shot in the round after.
    next_shot: int = 0


class Sneak(Record, frozen=True):
    skill: Id
    to_hit: int
    from_rating: int


class ToHit(Record, frozen=True):
    """`missile_words` tell which of a monster's attacks are shot or thrown, by their names."""

    cover: dict[Id, int] = {}
    unseen: int | None = None
    shield_against_missiles: int = 0
    missile_words: list[Id] = []


class Handling(Record, frozen=True):
    """A weapon has `against_armour` to hit a base AC of `armour_from` or more."""

    against_armour: int = 0
    armour_from: int = 0
    ignores_ac: Count = 0
    fires_every: Annotated[int, Meta(ge=1, le=100)] = 1


class Grip(Record, frozen=True):
    """The sizes of weapon that a race finds hard."""

    two_handed: list[Size] = []
    too_big: list[Size] = []


class Surprise(Record, frozen=True):
    """A side is surprised on `on` or less."""

    dice: DiceText
    on: int
    in_ambush: int
    ac: int
