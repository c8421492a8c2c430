"""A character as the cells of a spreadsheet's row, and each cell set back on the character."""

import json
import re

from msgspec import ValidationError, to_builtins
from msgspec.structs import replace

from gmscreen.actions.edits import as_notes
from gmscreen.errors import Refusal
from gmscreen.model import coins
from gmscreen.model.creatures import Character, Item
from gmscreen.model.normalise import build, normalise
from gmscreen.play import coin
from gmscreen.play.gear import named_item, with_added
from gmscreen.play.items import true_name
from gmscreen.play.on_paper import set_maximum
from gmscreen.play.scene import AnyScene
from gmscreen.words import (
    clip,
    matches,
    plain,
    proper_name,
    same_name,
    snake,
    title,
    whole_number,
    with_count,
)

# The column that has all of a character's file that the others can't say.
DETAILS = "details"
_IN_OTHER_COLUMNS = ("name", "player", "notes", "xp", "coin")
_ITEM = re.compile(r"(?:\([^()]{0,80}\)|[^,;\n])+")
_COUNT_AFTER = re.compile(r"(.*\S) (?:[x×] ?(\d{1,6})|\([x×]?(\d{1,6})\))", re.I)
_COUNT_BEFORE = re.compile(r"(\d{1,6}) ?[x×]? (?!(?:ft|feet|foot|m)\b)(.+)", re.I)


def party_rows(scene: AnyScene) -> list[list[str]]:
    rows = [
        {"name": scene.name(who), **cells_of(scene, who), DETAILS: _details(scene, who)}
        for who in scene.marching_order()
    ]
    if not rows:
        raise Refusal("The party has nobody in it. Use `create` first.")
    keys = list(dict.fromkeys(key for row in rows for key in row))
    return [list(map(heading_of, keys)), *([row.get(key, "") for key in keys] for row in rows)]


def heading_of(key: str) -> str:
    if key.startswith("max_"):
        return f"Max {heading_of(key.removeprefix('max_'))}"
    return key.upper() if len(key) <= 3 and key != "age" else title(key)


def cells_of(scene: AnyScene, who: str) -> dict[str, str]:
    """In the order in which they are set: maximums follow from scores and gear."""
    character, system = scene.characters[who], scene.system
    gear = (
        with_count(true_name(scene.rules, key, item), item.count)
        for key, item in character.gear.items()
        if item.count
    )
    cells = {
        "player": character.player,
        **system.columns(character),
        "xp": str(character.xp),
        "coin": str(character.coin),
        "gear": ", ".join(gear),
    }
    for pool, maximum in system.lasting_sheet(character).pools.items():
        if pool in system.turn_pools:
            continue
        if pool not in system.party_pools:
            cells[maximum.id] = str(maximum.total)
        full = "" if pool in system.party_pools else maximum.total
        full = 0 if pool in system.rising_pools else full
        cells[snake(pool)] = str(character.pools.get(pool, full))
    return cells | {"notes": character.notes}


def set_cell(scene: AnyScene, who: str, key: str, text: str) -> None:
    character, before = scene.characters[who], scene.sheet(who)
    pools = {snake(pool): pool for pool in before.pools}
    if key in pools:
        scene.set_pool(who, pools[key], whole_number(text, heading_of(key)))
        return
    if key.removeprefix("max_") in pools:
        set_maximum(scene, who, pools[key.removeprefix("max_")], whole_number(text, "A maximum"))
    elif key == "player":
        scene.edit(who, player=proper_name(text))
    elif key == "xp":
        scene.edit(who, xp=whole_number(text, "XP"))
    elif key == "coin":
        scene.edit(who, coin=coin.exact(coins.read(scene.settings.coins, text)))
    elif key == "gear":
        scene.edit(who, gear=_gear(scene, character, text))
    elif key == "notes":
        scene.edit(who, notes=as_notes(text))
    else:
        scene.put(who, scene.system.set_column(character, key, text))
    scene.refit_pools(who, before)


def from_details(scene: AnyScene, name: str, text: str) -> tuple[str, Character]:
    """The id that they had, and the character, checked as a file would be."""
    kind = scene.system.character_type
    cure = "Clear the cell, or export it again."
    try:
        given = json.loads(text)
        if not isinstance(given, dict):
            raise ValueError
        who = str(given.pop("id", name))
        tidy, issues = normalise({**given, "name": name}, kind)
        if issues:
            raise Refusal(f"{clip(issues[0].message, 120)} {cure}")
        return who, build(tidy, kind)
    except (ValueError, RecursionError, ValidationError):
        raise Refusal(f"It is not as `export csv` wrote it. {cure}") from None


def _details(scene: AnyScene, who: str) -> str:
    # An effect ends by its own campaign's clock and fight, so it doesn't travel.
    character = replace(scene.characters[who], effects={})
    record = to_builtins(character, str_keys=True, enc_hook=lambda moment: moment.spelling)
    rest = {key: value for key, value in record.items() if key not in _IN_OTHER_COLUMNS}
    return json.dumps({"id": who, **rest}, ensure_ascii=False)


def _gear(scene: AnyScene, character: Character, text: str) -> dict[str, Item]:
    """An item that they have already keeps its notes, charges and bonus."""
    rules, unclaimed = scene.rules, dict(character.gear)
    gear: dict[str, Item] = {}
    pieces = [" ".join(plain(piece).split()) for piece in _ITEM.findall(text) if piece.strip()]
    if len(pieces) > 200:
        raise Refusal("A cell can list 200 items at most.")
    while pieces:
        # A name may have commas of its own.
        for size in range(min(4, len(pieces)), 0, -1):
            name, count = _counted(", ".join(pieces[:size]))
            own = [k for k, it in unclaimed.items() if same_name(name, true_name(rules, k, it))]
            if own:
                break
        del pieces[:size]
        if own and own[0] not in gear:
            gear[own[0]] = replace(unclaimed.pop(own[0]), count=count)
        else:
            key, item = named_item(rules, _singular(scene, proper_name(name)))
            gear = with_added(rules, gear, key, item, count)
    return gear


def _counted(text: str) -> tuple[str, int]:
    """`Torch x3`, `Torch (3)` or `3 torches`."""
    if len(text) < 200 and (found := _COUNT_AFTER.fullmatch(text)):
        return found[1], int(found[2] or found[3])
    if found := _COUNT_BEFORE.fullmatch(text):
        return found[2], int(found[1])
    return text, 1


def _singular(scene: AnyScene, name: str) -> str:
    """The listed item that a plural means, or that `Chain mail` or `Leather armour` does."""
    wares = scene.rules.wares()
    for bare in (name, *(re.sub(f"(?i){end}$", "", name) for end in _ENDINGS)):
        if any(same_name(bare, key) for key in matches(bare, list(wares))):
            return bare
    return name


_ENDINGS = ("s", "es", " ?mail", " armou?r")
