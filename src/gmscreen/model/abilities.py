"""What a spell, a monster's power, a potion and a wand all are. Only what pays for it differs."""

from typing import Annotated, Literal

from msgspec import Meta

from gmscreen.model.record import Amount, Count, Id, Positive, Record, RolledDuration, Span, ValueId

# The key of a drain that takes levels.
LEVEL = "level"


class AbilityEffect(Record, frozen=True):
    """What stays on a target. `damage` and `healing` come at the start of each of their turns.

    With `ends_on_save`, they roll that save at the end of each. One that is `held`, such as a
    grab, ends when whoever caused it can no longer act.
    """

    name: str
    lasts: RolledDuration | None = None
    helpless: bool = False
    mods: dict[ValueId, int] = {}
    damage: Amount | None = None
    type: Id = ""
    healing: Amount | None = None
    ends_on_save: ValueId = ""
    held: bool = False

    @property
    def is_harmful(self) -> bool:
        # A save's number is one to reach, so there a lower one is the better.
        worth = sum(-n if key.startswith("save") else n for key, n in self.mods.items())
        return self.helpless or self.held or self.damage is not None or worth < 0


class Condition(AbilityEffect, frozen=True):
    """A ready-made effect. `text` is what the rules can't play, for the GM to read as it lands."""

    name: str = ""
    text: str = ""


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
    level: Positive = 1
    # From the pool that pays for spells, in a game that has one.
    cost: Count | None = None
    actions: Annotated[int, Meta(ge=1, le=100)] = 1
    # In a round of phases, the earliest in which it can be used, or a weapon strikes.
    speed: Positive | None = None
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

    @property
    def _wounds(self) -> bool:
        return self.damage is not None or self.damage_is_hp or self.kills or bool(self.drain)

    @property
    def changes_targets(self) -> bool:
        mends = self.healing is not None or self.temp is not None or bool(self.cures)
        return self._wounds or mends or self.effect is not None

    @property
    def is_played(self) -> bool:
        """Whether the rules have anything to roll or apply, beyond showing its text."""
        return self.changes_targets or bool(self.save or self.then)

    @property
    def is_reminder(self) -> bool:
        """Whether it is only ever shown, and is not something to choose on a turn."""
        paid_for = self.uses is not None or self.recharge or self.cost
        return self.when != "turn" or not (self.is_played or paid_for)

    @property
    def is_helpful(self) -> bool:
        harms = self._wounds or self.save or (self.effect and self.effect.is_harmful)
        return self.changes_targets and not harms
