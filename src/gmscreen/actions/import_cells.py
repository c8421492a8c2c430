"""Which of a game's columns each cell of a row belongs to, and its value as gmscreen spells it."""

import re
import unicodedata
from collections.abc import Collection
from decimal import Decimal

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.actions.room_treasure import module_coins
from gmscreen.errors import Refusal
from gmscreen.model.coins import exact, read
from gmscreen.model.record import Coin
from gmscreen.play.on_paper import hp_pool
from gmscreen.play.scene import AnyScene
from gmscreen.readers.spreadsheet import Cell, key_of
from gmscreen.words import slug, snake

# What another game, or a plainer sheet, calls a column.
_ALSO = {"class": ("track", "caster"), "languages": ("speaks",)}
_NOTHING = re.compile(r"[-–—?]+|n/a", re.I)
_GROUPED = re.compile(r"\d{1,3}(?:[,.'’ \u00a0\u202f]\d{3})+")
# A score's modifier, a level's ending and a unit say nothing more.
_WHOLE = re.compile(
    r"(?:l(?:evel|vl?)?\.? ?)?([-+−]?\d{1,12})(?:[.,]0{1,2})?"
    r"(?:st|nd|rd|th| ?[hmx]p| ?\([-+−]?\d{1,2}\))?",
    re.I,
)
_OUT_OF = re.compile(r"([-−]?\d{1,12}) ?(?:/|of) ?(\d{1,12})")
_WORDS = ("player", "notes", "gear", "details", "coin", "race")


class Placed(Struct, frozen=True):
    """`key` is empty if the game has no such column."""

    cell: Cell
    key: str
    text: str


def placed(scene: AnyScene, who: str, cells: list[Cell], known: Collection[str]) -> list[Placed]:
    """`who` is anyone of this game, for its pools."""
    pools = {snake(pool): pool for pool in scene.sheet(who).pools}
    meanings = {spelling: key for key in known for spelling in (key_of(key), slug(key))}
    meanings |= {slug(old): new for old, new in scene.system.older_columns().items()}
    hp = snake(hp_pool(scene, who))
    meanings |= {"hp": hp, "max-hp": f"max_{hp}"}
    found: list[Placed] = []
    for cell in cells:
        if cell.key not in _WORDS and _NOTHING.fullmatch(cell.text):
            continue
        if sum_ := _coin(scene, cell):
            found.append(Placed(cell, "coin", sum_))
            continue
        key = _meaning(cell, meanings)
        if key.removeprefix("max_") in pools and (both := _OUT_OF.fullmatch(cell.text)):
            key = key.removeprefix("max_")
            found.append(Placed(cell, key, both[1]))
            found += [Placed(cell, f"max_{key}", both[2])] * (f"max_{key}" in known)
        else:
            found.append(Placed(cell, key, cell.text if key in _WORDS else number(cell.text)))
    keys = {each.key for each in found}
    for place, each in enumerate(found):
        # With no maximum beside it, HP is the maximum.
        alone = f"max_{each.key}" in known and f"max_{each.key}" not in keys
        alone = alone and each.key not in scene.system.rising_pools
        if each.key in pools and alone and not each.cell.key.startswith("current-"):
            found[place] = replace(each, key=f"max_{each.key}")
    return found


def number(text: str) -> str:
    """A whole number in plain digits. Anything else is left as it is."""
    figure = _figure(text)
    bare = re.sub("(?i) ?xp$", "", figure[:40])
    if _GROUPED.fullmatch(bare):
        return re.sub(r"\D", "", bare)
    whole = _WHOLE.fullmatch(figure)
    return str(int(whole[1].replace("−", "-"))) if whole else text


def _figure(text: str) -> str:
    """In ordinary digits, and without the exponent that a narrow column is saved with."""
    figure = unicodedata.normalize("NFKC", text)
    if re.fullmatch(r"-?[0-9](\.[0-9]{1,12})?[eE][-+][0-9]{2}", figure):
        return f"{Decimal(figure):f}"
    return figure


def _meaning(cell: Cell, meanings: dict[str, str]) -> str:
    key = cell.key.removeprefix("current-")
    if f"{key}s" in meanings and re.search(r"[,;\d]", cell.text):
        # Several, or one with its score, under a heading such as MO.
        return meanings[f"{key}s"]
    for spelling in (slug(cell.heading), key, *_ALSO.get(key, ()), f"save-{key}"):
        if spelling in meanings:
            return meanings[spelling]
    if (save := f"save-{key.removesuffix('-save').removeprefix('save-vs-')}") in meanings:
        return meanings[save]
    # An abbreviation, such as Hea, or the long form of one, such as Agility for AGI.
    likely = {
        column
        for spelling, column in meanings.items()
        if len(key) >= 3 and "-" not in spelling + key and column not in _WORDS
        if spelling.startswith(key) or _LONG_FORMS.get(key) == spelling
    }
    return likely.pop() if len(likely) == 1 else ""


_LONG_FORMS = {
    "agility": "agi",
    "fortitude": "fort",
    "knowledge": "kno",
    "insight": "ins",
    "instinct": "ins",
    "willpower": "will",
    "vitality": "vit",
    "defense": "def",
    "defence": "def",
}


def assumed_rate(scene: AnyScene, cell: Cell) -> Coin:
    """For a column of a coin that the campaign's denominations lack: its worth in a module."""
    coins = scene.settings.coins
    return module_coins(scene)[0].get(cell.key, 0) if coins and cell.key not in coins else 0


def _coin(scene: AnyScene, cell: Cell) -> str:
    """The cell as a sum of coin, if its column is one. Without denominations, gold is coin."""
    coins, text = scene.settings.coins, _figure(cell.text)
    unit = next((each for each in (slug(cell.heading), cell.key) if each in coins), "")
    rate = 0 if unit else assumed_rate(scene, cell)
    if not (unit or rate or cell.key == "coin" or (cell.key == "gp" and not coins)):
        return ""
    if not coins:
        text = re.sub(r"(?i) ?(gp|gold)$", "", text)
    if re.fullmatch(r"\d{1,3}(\.\d{3})+,\d+|\d{1,3}(\.\d{3}){2,}|\d+,\d{1,2}", text):
        text = text.replace(".", "").replace(",", ".")
    text = re.sub(r"(?<=\d)['’ \u00a0\u202f](?=\d{3}\b)", "", text)
    if rate:
        try:
            return str(exact(read({cell.key: rate}, f"{text.removesuffix(cell.key)} {cell.key}")))
        except Refusal:
            return cell.text
    return f"{text} {unit}" if unit and text[-1:].isdigit() else text or cell.text
