"""The games. Built in or not, each is found through the `gmscreen.systems` entry point."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from gmscreen.errors import Refusal
from gmscreen.play.rule_system import RuleSystem
from gmscreen.words import clip, slug, suggest

MAIN_GAME = "tiat"


def _installed() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="gmscreen.systems")}


def system_ids() -> list[str]:
    return sorted(_installed(), key=lambda name: (name != MAIN_GAME, name))


@cache
def system_named(name: str) -> type[RuleSystem[Any, Any]]:
    point = _installed().get(slug(name))
    if point is None:
        raise Refusal(f"There is no game '{clip(name)}'. {suggest(name, system_ids())}", about=name)
    system: type[RuleSystem[Any, Any]] = point.load()
    return system
