"""Every verb, found by its declaration. To add one, declare it in a module listed here."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.play.verb import FightAction, Key, PeaceAction, Verb, summary_of
from gmscreen.store.cache import Cache
from gmscreen.store.rulebooks import System
from gmscreen.systems import system_ids, system_named
from gmscreen.words import slug

# Topics, in the order of the manual. A shell command stops importing once it has its verb.
TOPICS = {
    "Wounds and effects": ("actions.wounds", "actions.effects", "actions.abilities"),
    "Sheets": ("commands.sheets", "actions.edits"),
    "Fights": (
        "actions.fight_start",
        "actions.surprise",
        "actions.fight_report",
        "actions.fight_end",
        "actions.fight_pause",
        "actions.turns",
        "actions.fight_add",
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
    "Time": (
        "actions.clock",
        "actions.waiting",
        "actions.dungeon_turns",
        "actions.resting",
        "actions.lights",
        "actions.plans",
        "actions.threats",
    ),
    "The adventure": (
        "actions.exploring",
        "commands.pages",
        "actions.fight_here",
        "actions.page_rolls",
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
    "Dice and tables": ("commands.dice", "actions.tables", "actions.notes"),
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
_GATES: dict[str, type[Verb]] = {each.__name__: each for each in (Verb, FightAction, PeaceAction)}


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


class Entry(Struct, frozen=True):
    """What the keys, the footer and the help need of a verb, without its module."""

    verb: str
    # Empty for a game's own verb.
    module: str
    key: Key | None
    summary: str
    # The class of `_GATES` that says when it is unavailable, or empty if it has a rule of its own.
    gate: str

    @classmethod
    def of(cls, verb: type[Verb]) -> "Entry":
        ruling = next(each for each in verb.__mro__ if "unavailable" in vars(each))
        gate = ruling.__name__ if ruling in _GATES.values() else ""
        module = verb.__module__.removeprefix("gmscreen.")
        return cls(verb.verb, module, verb.key, summary_of(verb), gate)


class Verbs(Mapping[str, type[Verb]]):
    """A game's verbs and the shared ones, by name. Each is imported when it is asked for."""

    def __init__(self, system: System, entries: Iterable[Entry]) -> None:
        self._system = system
        self.entries = {each.verb: each for each in entries}

    def __getitem__(self, name: str) -> type[Verb]:
        if (entry := self.entries[name]).module:
            return _declared(entry)
        return next(verb for verb in self._system.verbs if verb.verb == name)

    def __contains__(self, name: object) -> bool:
        return name in self.entries

    def __iter__(self) -> Iterator[str]:
        return iter(self.entries)

    def __len__(self) -> int:
        return len(self.entries)

    def gate(self, name: str) -> type[Verb]:
        """A class that is unavailable exactly when the verb is."""
        return _GATES.get(self.entries[name].gate) or self[name]


def _declared(entry: Entry) -> type[Verb]:
    return next(verb for verb in declared_in(entry.module) if verb.verb == entry.verb)


def all_verbs(system: System, kept: Cache | None = None) -> Verbs:
    def shared() -> list[Entry]:
        return [*map(Entry.of, shared_verbs())]

    def own() -> list[Entry]:
        return [replace(Entry.of(verb), module="") for verb in system.verbs]

    entries = kept.recall("verbs", (), list[Entry], shared) if kept else shared()
    # The cache can't tell when an outside game's code has changed.
    if kept and (game := type(system).__module__).startswith("gmscreen."):
        return Verbs(system, [*entries, *kept.recall("own verbs", game, list[Entry], own)])
    return Verbs(system, [*entries, *own()])


@lru_cache(maxsize=64)
def _beginning_with(word: str, root: Path | None) -> list[Entry] | None:
    entries = root and Cache(root).find("verbs", (), list[Entry])
    return [each for each in entries if each.verb.split()[0] == word] if entries else None


def candidates(words: Sequence[str], root: Path | None) -> Iterator[type[Verb]]:
    """The shared verbs that these words may name. With a campaign's cache, no other is imported."""
    known = _beginning_with("".join(words[:1]).casefold().partition(" ")[0], root)
    return shared_verbs() if known is None else map(_declared, known)
