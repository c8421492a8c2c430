"""What happened: its kind, whom it concerns, its dice, and who may know which part of it."""

from collections.abc import Iterable
from enum import StrEnum, auto
from itertools import groupby

from msgspec import Struct

from gmscreen.model.time import Moment

# A sentence in pieces, each with whether it is the GM's alone.
Parts = tuple[tuple[str, bool], ...]


class Kind(StrEnum):
    """Journals and `--json` hold these names, so add to them but never rename one."""

    # A plain sentence, from the first release's journals or from a game written for it.
    OTHER = auto()

    # The GM's own
    NOTE = auto()
    OVERRULE = auto()
    EDIT = auto()
    PREPARATION = auto()
    REMINDER = auto()
    ADVICE = auto()
    ROLL = auto()
    TABLE = auto()
    WANDERING = auto()
    REACTION = auto()
    MORALE = auto()

    # A fight's course
    FIGHT_START = auto()
    FIGHT_PAUSE = auto()
    FIGHT_RESUME = auto()
    FIGHT_END = auto()
    SURVIVORS = auto()
    SURPRISE = auto()
    ROUND = auto()
    INITIATIVE = auto()
    ORDER = auto()
    LOST_TURN = auto()
    JOIN = auto()
    LEAVE = auto()
    HIDE = auto()
    REVEAL = auto()

    # Deeds and what comes of them
    HIT = auto()
    MISS = auto()
    FUMBLE = auto()
    CHECK = auto()
    SAVE = auto()
    CAST = auto()
    CASTING = auto()
    SPELL = auto()
    USE = auto()
    ABILITY = auto()
    RIDER = auto()
    RECHARGE = auto()
    DRAIN = auto()
    RESTORE = auto()
    BLAST = auto()
    COST = auto()
    DAMAGE = auto()
    HEAL = auto()
    EFFECT = auto()
    EFFECT_END = auto()

    # The party
    CREATE = auto()
    LEVEL = auto()
    DEVELOPMENT = auto()
    PENDING = auto()
    AGE = auto()
    COMPANY = auto()
    RETIRE = auto()
    DEATH = auto()
    TREASURE = auto()
    GEAR = auto()
    COIN = auto()
    SPOILS = auto()
    AWARD = auto()

    # The table's game sessions. The id is the number
    SESSION_START = auto()
    SESSION_END = auto()

    # Time
    WAIT = auto()
    DUNGEON_TURN = auto()
    REST = auto()
    LIGHT = auto()
    PROJECT = auto()
    UPKEEP = auto()
    THREAT = auto()
    THREAT_DUE = auto()
    # Setting out, halting or giving up. The first id is where the party is bound.
    TRAVEL = auto()

    # The adventure. The ids are of pages and rooms
    GO = auto()
    CLEAR = auto()
    RESTOCK = auto()
    PAGE = auto()
    JOT = auto()
    PAGE_REVEAL = auto()
    PAGE_CONCEAL = auto()
    RELINK = auto()


# The small change of a fight, which no account of it needs.
BLOWS = frozenset(
    {
        *(Kind.ROUND, Kind.INITIATIVE, Kind.ORDER, Kind.LOST_TURN, Kind.HIT, Kind.MISS),
        Kind.SURPRISE,
        *(Kind.FUMBLE, Kind.CHECK, Kind.SAVE, Kind.CAST, Kind.CASTING, Kind.SPELL, Kind.USE),
        *(Kind.ABILITY, Kind.RIDER, Kind.RECHARGE, Kind.BLAST, Kind.COST, Kind.DAMAGE),
        *(Kind.HEAL, Kind.EFFECT, Kind.EFFECT_END),
    }
)


class Rolled(Struct, frozen=True):
    dice: str
    total: int
    faces: tuple[int, ...]


class Event(Struct, frozen=True):
    """`ids` come in the order named, so a blow's are the attacker and then the target.

    They and `rolls` are the GM's: the players get only the parts that are not.
    """

    kind: Kind
    at: Moment
    parts: Parts
    ids: tuple[str, ...] = ()
    rolls: tuple[Rolled, ...] = ()

    @property
    def text(self) -> str:
        """The GM's whole sentence."""
        return whole(self.parts)

    @property
    def secret(self) -> bool:
        return all(private for _, private in self.parts)


def joined(pieces: Iterable[tuple[str, bool]]) -> Parts:
    """With no piece empty, and no two neighbours for the same ears."""
    runs = groupby((piece for piece in pieces if piece[0]), key=lambda piece: piece[1])
    return tuple((whole(run), private) for private, run in runs)


def whole(parts: Iterable[tuple[str, bool]]) -> str:
    return "".join([text for text, _ in parts])


def public(parts: Parts) -> str:
    return "".join(text for text, private in parts if not private).strip()
