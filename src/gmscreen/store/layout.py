"""What a campaign folder holds, and where."""

import re
from pathlib import Path

from gmscreen.errors import Refusal
from gmscreen.model.creatures import Character, Monster
from gmscreen.model.downtime import Clock, Party, RandomTable
from gmscreen.model.fights import Encounter, Fight
from gmscreen.model.settings import Settings

SETTINGS = "campaign.toml"
PARTY = "party.toml"
CLOCK = "clock.toml"
FIGHT = "fights/current.toml"
HOUSE_RULES = "house-rules.toml"
CHARACTERS = "characters"
JOURNAL = "journal"
PRIVATE = ".gmscreen"
SCHEMAS = "schemas"

# By file or folder name. A game's own type of character stands in for Character.
KINDS: dict[str, type] = {
    SETTINGS: Settings,
    PARTY: Party,
    CLOCK: Clock,
    CHARACTERS: Character,
    "archive": Character,
    "bestiary": Monster,
    "encounters": Encounter,
    "fights": Fight,
    "tables": RandomTable,
}

_FOLDERS = "|".join(name for name in KINDS if "." not in name)
_PLAYED = re.compile(
    rf"(campaign|party|clock)\.toml|({_FOLDERS})/[^/\0.][^/\0]*\.(?i:toml)|journal/[0-9-]{{1,20}}\.md"
)


def is_played(path: str) -> bool:
    """Whether play may write there. Undo steps come from disk, so their paths are not trusted."""
    return bool(_PLAYED.fullmatch(path))


def schema_name(path: str) -> str:
    top = path.partition("/")[0].removesuffix(".toml")
    return {"archive": "character", "bestiary": "monster", "house-rules": top}.get(
        top, top.removesuffix("s")
    )


def schema_link(path: str) -> str:
    return f"{'../' if '/' in path else './'}{SCHEMAS}/{schema_name(path)}.json"


def find_campaign(start: Path) -> Path | None:
    """The nearest folder upward with a campaign.toml."""
    start = start.resolve()
    return next(
        (folder for folder in (start, *start.parents) if (folder / SETTINGS).exists()), None
    )


def no_campaign(start: Path) -> Refusal:
    cure = "Give one with -C DIR, make one with `gmscreen init`, or try `gmscreen demo`."
    return Refusal(f"There is no {SETTINGS} in {start} or above it. {cure}")
