"""Saves by name. A monster written with the five common names can be played in any game."""

from typing import Any

from gmscreen.play.hooks import GameHooks
from gmscreen.play.scene import AnyScene

COMMON_SAVES = ("paralyze", "poison", "breath", "device", "magic")
_OTHER_SPELLINGS = {
    "paralysis": "paralyze",
    "paralyse": "paralyze",
    "death": "poison",
    "wands": "device",
    "spell": "magic",
    "spells": "magic",
}


def saves_known(system: GameHooks[Any, Any, Any]) -> list[str]:
    """Every name that an ability's `save` may have in this game."""
    return list(dict.fromkeys([*system.save_names(), *COMMON_SAVES, *_OTHER_SPELLINGS]))


def own_name(system: GameHooks[Any, Any, Any], against: str) -> str:
    """The game's name for a save. Where it has none for a common one, its usual save serves."""
    names, common = system.save_names(), _OTHER_SPELLINGS.get(against, against)
    if against in names or common not in COMMON_SAVES:
        return against
    spellings = (other for other, meant in _OTHER_SPELLINGS.items() if meant == common)
    wanted = common, system.stand_ins.get(common), *spellings
    return next((each for each in wanted if each in names), "")


def roll(scene: AnyScene, who: str, against: str) -> tuple[bool, str]:
    """Whether the save is made, and the roll in words."""
    return scene.system.saves(scene, who, own_name(scene.system, against))
