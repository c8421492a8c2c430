"""Every verb, found by its declaration. To add one, declare it in a module listed here."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module

from gmscreen.play.verb import Verb
from gmscreen.store.rulebooks import System
from gmscreen.systems import system_ids, system_named
from gmscreen.words import slug

# Topics, in the order of the manual. A shell command stops importing once it has its verb.
TOPICS = {
    "Wounds and effects": ("actions.wounds", "actions.effects", "actions.abilities"),
    "Sheets": ("commands.sheets", "actions.edits"),
    "Fights": (
        "actions.fights",
        "actions.surprise",
        "actions.fight_report",
        "actions.fight_end",
        "actions.fight_pause",
        "actions.turns",
        "actions.roster",
        "actions.morale",
    ),
    "Preparing": (
        "actions.encounters",
        "actions.bestiary",
        "actions.monsters",
        "actions.pasting",
        "commands.forecast",
        "commands.importing",
    ),
    "Time": ("actions.time", "actions.lights", "actions.plans", "actions.threats"),
    "The adventure": (
        "actions.exploring",
        "commands.pages",
        "actions.rooms",
        "actions.room_treasure",
        "actions.pages",
        "actions.page_edits",
        "commands.maps",
        "commands.search",
        "actions.travel",
    ),
    "The party": (
        "actions.company",
        "actions.awards",
        "actions.purse",
        "actions.gear",
        "actions.carrying",
        "actions.trade",
        "actions.loot",
    ),
    "Dice and tables": ("commands.dice", "actions.tables"),
    "The campaign": (
        "commands.history",
        "commands.sessions",
        "actions.settings",
        "commands.upgrade",
        "commands.validate",
        "commands.schema",
    ),
    "git and handouts": ("commands.git", "commands.merges", "commands.handouts"),
}


@cache
def declared_in(module_name: str) -> tuple[type[Verb], ...]:
    module = import_module(f"gmscreen.{module_name}")
    return tuple(
        each
        for each in vars(module).values()
        if isinstance(each, type)
        and issubclass(each, Verb)
        and each.__module__ == module.__name__
        and "verb" in vars(each)
    )


def shared_verbs() -> Iterator[type[Verb]]:
    for modules in TOPICS.values():
        for module in modules:
            yield from declared_in(module)


def some_game_has(name: str) -> bool:
    """Whether any installed game has a verb of its own with this id."""
    games = map(system_named, system_ids())
    return any(slug(verb.verb) == name for game in games for verb in game.verbs)


def all_verbs(system: System) -> Mapping[str, type[Verb]]:
    own = {verb.verb: verb for verb in system.verbs}
    return {verb.verb: verb for verb in shared_verbs()} | own
