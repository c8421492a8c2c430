"""The games. Each is named under the `gmscreen.systems` entry point."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from gmscreen.errors import Refusal
from gmscreen.play.rule_system import RuleSystem
from gmscreen.words import clip, slug, suggest

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

MAIN_GAME = "tiat"
# These are found without the entry points, which take a fifth of a shell command to read.
_BUILT_IN = {
    "tiat": "Tiat",
    "itdatd": "Itdatd",
    "lucky-stars": "LuckyStars",
    "cool-name": "CoolName",
    "slayers": "Slayers",
}


def _installed() -> dict[str, "EntryPoint"]:
    from importlib.metadata import entry_points

    return {point.name: point for point in entry_points(group="gmscreen.systems")}


def system_ids() -> list[str]:
    return sorted(_installed(), key=lambda name: (name != MAIN_GAME, name))


@cache
def system_named(name: str) -> type[RuleSystem[Any, Any]]:
    if (game := slug(name)) in _BUILT_IN:
        found = getattr(import_module(f"{__name__}.{game.replace('-', '_')}"), _BUILT_IN[game])
    elif point := _installed().get(game):
        found = point.load()
    else:
        raise Refusal(f"There is no game '{clip(name)}'. {suggest(name, system_ids())}", about=name)
    system: type[RuleSystem[Any, Any]] = found
    return system
