"""What play has changed in the adventure. The pages themselves hold none of it."""

from gmscreen.model.creatures import Foe, Monster
from gmscreen.model.record import Id, Record
from gmscreen.model.time import Moment


class Jotting(Record, frozen=True):
    at: Moment
    text: str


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


class PageState(PlaceState, frozen=True, kw_only=True):
    """A file in played/, which is named by its page's id. `rooms` are by key."""

    rooms: dict[str, PlaceState] = {}
