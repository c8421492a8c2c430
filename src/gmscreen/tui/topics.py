"""Keys and verbs grouped by what the GM is doing, under the topics of the reference."""

from collections.abc import Iterable

from gmscreen.language.catalog import TOPICS
from gmscreen.play.verb import ADVENTURE, CHARACTER, COMBAT, DOWNTIME, PARTY
from gmscreen.tui.keymap import Shortcut
from gmscreen.tui.state import UIState

_GETTING_ABOUT = "Getting about"
_FIRST = {
    PARTY: ("The party", "Sheets"),
    CHARACTER: ("Sheets", "The party"),
    COMBAT: ("Fights", "Wounds and effects", "Preparing"),
    DOWNTIME: ("Time", "The party"),
    ADVENTURE: ("The adventure", "Time"),
}
# For what has no module in the catalog: the screens' own keys, and verbs that every game has.
_BY_NAME = {
    "The adventure": ("follow link", "back", "back to the party", "read on"),
    "Sheets": ("explain", "read notes", "edit notes", "next sheet", "last sheet"),
    "Fights": ("pick",),
    "The party": ("create",),
    "Dice and tables": ("check",),
    "The campaign": ("overrule", "house rules", "edit"),
    "git and handouts": ("serve",),
}


def by_topic(state: UIState, shortcuts: Iterable[Shortcut]) -> dict[str, list[Shortcut]]:
    """The topics of the screen that is showing come first."""
    order = (*_FIRST[state.showing], *TOPICS, _GETTING_ABOUT)
    grouped: dict[str, list[Shortcut]] = {topic: [] for topic in order}
    for shortcut in shortcuts:
        grouped[_topic_of(state, shortcut)].append(shortcut)
    return {topic: group for topic, group in grouped.items() if group}


def _topic_of(state: UIState, shortcut: Shortcut) -> str:
    if (shortcut.name, state.showing) == ("edit notes", ADVENTURE):
        return "The adventure"
    entry = state.verbs.entries.get(shortcut.verb)
    for topic, modules in TOPICS.items():
        if shortcut.name in _BY_NAME.get(topic, ()) or (entry and entry.module in modules):
            return topic
    if not entry:
        return _GETTING_ABOUT
    # A game's own verb goes by where its key works.
    screens = entry.key.screens if entry.key else ()
    if COMBAT in screens:
        return "Wounds and effects" if screens[1:] else "Fights"
    return "Time" if screens == (DOWNTIME,) else "Sheets"
