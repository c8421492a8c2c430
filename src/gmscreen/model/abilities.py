"""What a spell, a monster's power, a potion and a wand all are. Only what pays for it differs."""

from typing import Annotated, Literal

from msgspec import Meta

from gmscreen.model.record import Amount, Count, Duration, Id, Positive, Record, Span, ValueId


class AbilityEffect(Record, frozen=True):
    """What stays on a target. `damage` and `healing` come at the start of each of their turns.

    With `ends_on_save`, they roll that save at the end of each. One that is `held`, such as a
    grab, ends when whoever caused it can no longer act.
    """

    name: str
    lasts: Duration | None = None
    helpless: bool = False
    mods: dict[ValueId, int] = {}
    damage: Amount | None = None
    type: Id = ""
    healing: Amount | None = None
    ends_on_save: ValueId = ""
    held: bool = False


class Ability(Record, frozen=True, kw_only=True):
    """A failed `save` lets all of it through. A made one lets nothing, or `half` the damage.

    `drain` takes from scores, or from `level`. `uses` come back with a night's rest, and `recharge`
    is the faces of a d6 that bring it back at the start of its user's turn. `then` names another
    of the user's abilities, which falls on whoever this one has landed on.
    """

    name: str = ""
    text: str = ""
    # When a `text` that the rules can't play is shown to the GM.
    when: Literal["turn", "hit", "hurt", "death"] = "turn"
    actions: Annotated[int, Meta(ge=1, le=100)] = 1
    targets: Positive = 1
    damage: Amount | None = None
    # The damage is the user's current hit points.
    damage_is_hp: bool = False
    type: Id = ""
    healing: Amount | None = None
    temp: Amount | None = None
    save: ValueId = ""
    half: bool = False
    kills: bool = False
    drain: dict[ValueId, Amount] = {}
    effect: AbilityEffect | None = None
    # Names of effects that it ends.
    cures: list[Id] = []
    then: Id = ""
    uses: Count | None = None
    recharge: Span | None = None
