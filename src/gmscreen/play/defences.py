"""What a blow comes to against someone's immunities, resistances and vulnerabilities."""

import re
from collections.abc import Iterable

from gmscreen.model.creatures import Character, Monster
from gmscreen.words import listing, slug

# The level of a spell, as in `illusion-2`, matters only to a game's own immunities.
_LEVEL = re.compile(r"-\d+$")


def among(types: Iterable[str], listed: list[str]) -> str:
    """The first of a blow's types, or an effect's names, that is on a list."""
    for each in types if listed else ():
        if (key := slug(each) or each.casefold()) in listed or _LEVEL.sub("", key) in listed:
            return each
    return ""


def needs(defender: Character | Monster, types: Iterable[str]) -> str:
    """What a blow would have to be to do any harm, such as `magic or silver`, if it is not."""
    if isinstance(defender, Monster) and (only := defender.harmed_only_by):
        return "" if among(types, only) else listing(only, "or")
    return ""


def scaled(defender: Character | Monster, amount: int, types: Iterable[str]) -> tuple[int, str]:
    """Half, rounded down, or double, with the reason. One who has both takes it as it comes."""
    resisted, feared = among(types, defender.resists), among(types, defender.vulnerable)
    if resisted and not feared:
        return amount // 2, f"resists {resisted}"
    if feared and not resisted:
        return amount * 2, f"is vulnerable to {feared}"
    return amount, ""
