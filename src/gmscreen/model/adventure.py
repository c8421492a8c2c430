"""What play has changed in the adventure. The pages themselves hold none of it."""

from gmscreen.model.creatures import Foe, Monster
from gmscreen.model.fights import Encounter
from gmscreen.model.record import Id, Record
from gmscreen.model.time import Moment


class Jotting(Record, frozen=True):
    at: Moment
    text: str


class Wounds(Record, frozen=True):
    """A person's pools as a fight left them."""

    at: Moment
    max: dict[Id, int] = {}
    pools: dict[Id, int] = {}


class PlaceState(Record, frozen=True, kw_only=True):
    """Of a room, or of a page as a whole.

    `name` is what it was called at the time, by which it is found again after a renumbering.
    `monsters` has a copy of the entry of each survivor's kind, as a fight does.
    """

    name: str = ""
    visited: bool = False
    cleared: bool = False
    taken: bool = False
    revealed: bool = False
    jottings: dict[Id, Jotting] = {}
    survivors: dict[Id, Foe] = {}
    monsters: dict[Id, Monster] = {}
    # The page of each survivor who has one.
    people: dict[Id, str] = {}
    # An encounter's own XP and loot, which are won by beating the survivors.
    at_stake: Encounter | None = None
    # Until it is cleared or all is taken: which of its foes were fought, and its treasure taken.
    fought: list[str] = []
    carried_off: list[str] = []
    # The key of the room from which it was first entered, where the page has no such exit.
    # A table, so that two co-GMs' ways both outlast a merge.
    came_from: dict[str, bool] = {}
    # Of a person.
    slain: Moment | None = None
    wounded: Wounds | None = None
    # Of a page: its scale of armour class, where its stat blocks don't show it.
    unarmoured: int | None = None
    descending: bool = False


class PageState(PlaceState, frozen=True, kw_only=True):
    """A file in played/, which is named by its page's id. `rooms` are by key."""

    rooms: dict[str, PlaceState] = {}
