"""Fights, prepared and running."""

from typing import Annotated

from msgspec import Meta

from gmscreen.model.abilities import Ability
from gmscreen.model.creatures import Foe, Monster
from gmscreen.model.downtime import Spoils
from gmscreen.model.record import Amount, Count, Id, Loot, Positive, Record
from gmscreen.model.time import Moment

MAX_COMBATANTS = 1000
# In `Fight.rooms`, those whom an earlier fight left in the room.
SURVIVORS = "survivors"

Turns = Annotated[int, Meta(ge=0, le=1000)]


class Group(Record, frozen=True):
    """Some monsters of one kind: `kind`, or else the key that they stand under.

    `name` is for a monster that is made up here, with `hp`, and is in no bestiary.
    """

    count: Amount = 1
    kind: Id = ""
    hp: Amount | None = None
    ac: int | None = None
    init: int | None = None
    hidden: bool = False
    ally: bool = False
    name: str = ""


class Encounter(Record, frozen=True):
    name: str = ""
    notes: str = ""
    xp: Count = 0
    loot: Loot = 0
    monsters: dict[Id, Group] = {}

    def roster(self) -> str:
        groups = (
            f"{group.count} {group.name or group.kind or key}{' (hidden)' * group.hidden}"
            for key, group in self.monsters.items()
        )
        return ", ".join(groups) or "no monsters yet"


class Casting(Record, frozen=True):
    """A spell that is paid for, and takes `turns` more of its caster's turns."""

    spell: Id
    targets: list[Id] = []
    turns: Turns = 1
    # For what `use` began, the ability itself and what else its damage is.
    ability: Ability | None = None
    types: list[Id] = []


class Hit(Record, frozen=True):
    """A hit that its target may yet answer, as by a block.

    `lost` is what it took from each pool, and from `temp`. `was` is the game's own.
    """

    round: Positive
    damage: Count
    pool: Id = ""
    types: list[Id] = []
    lost: dict[Id, int] = {}
    was: dict[Id, int] = {}


class Phased(Record, frozen=True):
    """How a round of phases stands. `passed` is the last phase that nobody can go back to."""

    passed: Count = 0
    # Those whose phase the GM has set for this round.
    held: list[Id] = []
    # Those who have attacked or cast in this round.
    struck: list[Id] = []
    # Those who were put out in this phase, and so still act in it.
    felled: list[Id] = []


class Fight(Record, frozen=True, kw_only=True):
    """`turn` is empty until the first `next`. `order` settles ties; `initiative` the rest.

    In a fight that is `phased`, `initiative` holds each one's phase, and the lowest goes first.
    """

    name: str = ""
    notes: str = ""
    round: Positive
    turn: Id = ""
    acted: list[Id] = []
    # Those who have had the start of this round's turn, and may come to it again, as by a delay.
    begun: list[Id] = []
    order: list[Id] = []
    xp: Count = 0
    loot: Loot = 0
    # From fallen monsters that have been removed. `xp` and `loot` are the encounter's own.
    earned: Spoils = Spoils()
    paused: Moment | None = None
    # Those of the party who were not in it when it was paused, and so are no newcomers.
    sitting_out: list[Id] | None = None
    phased: Phased | None = None
    initiative: dict[Id, int] = {}
    # Those whose initiative has had what striking first gives.
    struck_first: list[Id] = []
    lost_turns: dict[Id, Turns] = {}
    casting: dict[Id, Casting] = {}
    # What each has done since their turn began, of the things that can be done only once.
    done: dict[Id, list[Id]] = {}
    # The last hit on each who could answer it, and the round in which each last did.
    hits: dict[Id, Hit] = {}
    reacted: dict[Id, Positive] = {}
    # Each one's abilities that wait for their recharge roll.
    recharging: dict[Id, list[Id]] = {}
    # How many of each name have joined, so that a number is never used twice.
    joined: dict[Id, Count] = {}
    # How many of those numbers were never in it, since survivors keep theirs from another fight.
    skipped: dict[Id, Count] = {}
    # Those who left while hidden, whose numbers the players must not miss.
    left_unseen: list[Id] = []
    # The rooms whose foes are in it, each with which of its groups. It is fought in the first.
    rooms: dict[str, list[str]] = {}
    # The room of each foe who came from another than the first.
    homes: dict[Id, str] = {}
    # The page of each one who has a page.
    people: dict[Id, str] = {}
    foes: dict[Id, Foe] = {}
    # A copy of each kind's entry, so that a fight stays as it was when the bestiary changes.
    monsters: dict[Id, Monster] = {}
