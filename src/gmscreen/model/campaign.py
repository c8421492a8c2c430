"""A whole campaign at one instant."""

from collections.abc import Mapping

from msgspec import Struct

from gmscreen.model.adventure import PageState
from gmscreen.model.creatures import Character, Monster
from gmscreen.model.downtime import Clock, Party, RandomTable
from gmscreen.model.fights import Encounter, Fight
from gmscreen.model.settings import Settings
from gmscreen.patterns import lazy_pattern

MAX_PAGE_BYTES = 1024 * 1024

_NAME = r"[^./\x00-\x1f\ud800-\udfff][^/\x00-\x1f\ud800-\udfff]*"
_PAGE = lazy_pattern(rf"(?:{_NAME}/)*+(?![#~]){_NAME}\.(?i:md)")


def is_page(within: str) -> bool:
    """Whether a path in world/ is a page's. What is hidden, or an editor's litter, is none."""
    return bool(_PAGE.fullmatch(within))


class Subfolders(Struct, frozen=True):
    """The folders that are read on demand, each by file id. The field names are the folders'."""

    archive: Mapping[str, Character] = {}
    bestiary: Mapping[str, Monster] = {}
    encounters: Mapping[str, Encounter] = {}
    fights: Mapping[str, Fight] = {}
    tables: Mapping[str, RandomTable] = {}
    # Not records but Markdown as it is stored, and by its path in the folder.
    world: Mapping[str, str] = {}
    played: Mapping[str, PageState] = {}


class Faults(Struct, frozen=True):
    """The error of each file in play that can't be read, but for the characters'. Empty if none."""

    settings: str = ""
    rules: str = ""
    party: str = ""
    clock: str = ""
    fight: str = ""
    # The error that hides even the time.
    now: str = ""
    # What keeps characters/ from being listed in full.
    roster: tuple[str, ...] = ()
    # The name of each broken character, where that line is whole.
    names: Mapping[str, str] = {}


_NO_FAULTS = Faults()


class Campaign(Struct, frozen=True):
    """`broken` says, by id, why a character's file is out of play."""

    settings: Settings
    party: Party = Party()
    clock: Clock = Clock()
    characters: Mapping[str, Character] = {}
    fight: Fight | None = None
    subfolders: Subfolders = Subfolders()
    broken: Mapping[str, str] = {}
    faults: Faults = _NO_FAULTS

    @property
    def has_broken_file(self) -> bool:
        return bool(self.broken) or self.faults != _NO_FAULTS
