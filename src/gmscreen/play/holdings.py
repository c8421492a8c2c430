"""How much of each countable thing a character or the party holds."""

from collections import Counter

from gmscreen.model.creatures import Character
from gmscreen.model.downtime import Party
from gmscreen.model.merges import COIN, COMMON, GEAR, POOL, SPOILS, XP
from gmscreen.model.rules import Rules
from gmscreen.play.gear import item_name

# By what is counted, and then its holder.
Holdings = Counter[tuple[str, str]]


def holdings(rules: Rules, party: Party, characters: dict[str, Character]) -> Holdings:
    """Items go by name, since one may get another key when it changes hands."""
    held: Holdings = Counter()
    held[COIN, COMMON] = party.purse
    held[COIN, SPOILS], held[XP, SPOILS] = party.spoils.coin, party.spoils.xp
    for who, character in characters.items():
        held[COIN, who], held[XP, who] = character.coin, character.xp
    for who, gear in {COMMON: party.gear, **{k: c.gear for k, c in characters.items()}}.items():
        for key, item in gear.items():
            held[GEAR + item_name(rules, key, item), who] += item.count
    return held


def label(what: str) -> str:
    if what.startswith(GEAR):
        return what.removeprefix(GEAR)
    return what if what == COIN else what.removeprefix(POOL).upper()
