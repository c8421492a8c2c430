"""What a campaign folder holds, and where."""

from pathlib import Path

from gmscreen.errors import Refusal
from gmscreen.model.adventure import PageState
from gmscreen.model.campaign import is_page
from gmscreen.model.creatures import Character, Monster
from gmscreen.model.downtime import Clock, Party, RandomTable
from gmscreen.model.fights import Encounter, Fight
from gmscreen.model.settings import Settings
from gmscreen.patterns import lazy_pattern
from gmscreen.words import slug

SETTINGS = "campaign.toml"
PARTY = "party.toml"
CLOCK = "clock.toml"
FIGHT = "fights/current.toml"
HOUSE_RULES = "house-rules.toml"
CHARACTERS = "characters"
ARCHIVE = "archive"
FIGHTS = "fights"
HANDOUTS = "handouts"
JOURNAL = "journal"
PLAYED = "played"
PRIVATE = ".gmscreen"
SCHEMAS = "schemas"
WORLD = "world"
# git takes a folder whose last file has moved out for a renamed one, and sends a co-GM's new
# files after it. These keep the two folders from ever being empty.
KEEP_FILES = (f"{CHARACTERS}/.gitkeep", f"{ARCHIVE}/.gitkeep")

# By file or folder name. A game's own type of character stands in for Character.
KINDS: dict[str, type] = {
    SETTINGS: Settings,
    PARTY: Party,
    CLOCK: Clock,
    CHARACTERS: Character,
    ARCHIVE: Character,
    "bestiary": Monster,
    "encounters": Encounter,
    FIGHTS: Fight,
    "tables": RandomTable,
    PLAYED: PageState,
}

TOML_FILES = (HOUSE_RULES, *(name for name in KINDS if "." in name))
TOML_FOLDERS = tuple(name for name in KINDS if "." not in name)
# How the names begin of editors' backup, swap and lock files, and of what `git mergetool` leaves.
LITTER = r"[.#~]|.*_(?:BACKUP|BASE|LOCAL|REMOTE)_\d+\."

_FOLDERS = "|".join(TOML_FOLDERS)
_PLAYED = lazy_pattern(
    rf"(campaign|party|clock)\.toml|({_FOLDERS})/[^/\0.][^/\0]*\.(?i:toml)|journal/[0-9-]{{1,20}}\.md"
)


def is_played(path: str) -> bool:
    """Whether play may write there. Undo steps come from disk, so their paths are not trusted."""
    return bool(_PLAYED.fullmatch(path)) or in_world(path)


def in_world(path: str) -> bool:
    """Whether it is one of the GM's pages."""
    return path.startswith(f"{WORLD}/") and is_page(path.removeprefix(f"{WORLD}/"))


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def id_of(path: str) -> str:
    return slug(path.rpartition("/")[2].rpartition(".")[0])


def is_character(path: str) -> bool:
    return folder_of(path) in (CHARACTERS, ARCHIVE)


def schema_name(path: str) -> str:
    top = path.partition("/")[0].removesuffix(".toml")
    irregular = {ARCHIVE: "character", "bestiary": "monster", "house-rules": "house-rules"}
    return irregular.get(top, top.removesuffix("s"))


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
