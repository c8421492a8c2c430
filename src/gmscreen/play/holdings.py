"""How much of each countable thing a character or the party holds."""

from gmscreen.model.creatures import Character
from gmscreen.model.downtime import Party
from gmscreen.model.merges import COIN, COMMON, GEAR, POOL, SPOILS, XP
from gmscreen.model.record import Coin
from gmscreen.model.rules import Rules
from gmscreen.play.gear import item_name


class Holdings(dict[tuple[str, str], Coin]):
    """By what is counted, and then its holder."""

    def __missing__(self, key: tuple[str, str]) -> Coin:
        return 0


def holdings(rules: Rules, party: Party, characters: dict[str, Character]) -> Holdings:
    """Items go by name, since one may get another key when it changes hands."""
    held = Holdings()
    held[COIN, COMMON] = party.purse
    held[COIN, SPOILS], held[XP, SPOILS] = party.spoils.coin, party.spoils.xp
    for who, character in characters.items():
        held[COIN, who], held[XP, who] = character.coin, character.xp
    common = {COMMON: party.gear, SPOILS: party.spoils.gear}
    for who, gear in (common | {who: each.gear for who, each in characters.items()}).items():
        for key, item in gear.items():
            held[GEAR + item_name(rules, key, item), who] += item.count
    return held


def label(what: str) -> str:
    if what.startswith(GEAR):
        return what.removeprefix(GEAR)
    return what if what == COIN else what.removeprefix(POOL).upper()
