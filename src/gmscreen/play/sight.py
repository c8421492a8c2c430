"""Which monsters the players know of, and by what names."""

from collections import Counter
from collections.abc import Mapping

from gmscreen.model.creatures import Foe
from gmscreen.model.fights import Fight
from gmscreen.words import title, with_count


def known_name(fight: Fight, foes: Mapping[str, Foe], who: str) -> str:
    """A monster's name, without its number for as long as that would betray one who is unseen.

    It is never given another number, or the table and the GM would mean different ghouls.
    """
    foe = foes[who]
    number = _number(who, foe.kind)
    hidden = [other for other, each in foes.items() if each.hidden and other != who]
    unseen = [n for other in (*hidden, *fight.left_unseen) if (n := _number(other, foe.kind))]
    if not unseen:
        return foe.name
    joined = max(
        fight.joined.get(foe.kind, 0), sum(each.kind == foe.kind for each in foes.values())
    )
    # A lone monster has no number, so even a 1 tells of another.
    telling = min(unseen) < number or len(unseen) + 1 >= joined
    return foe.name.removesuffix(f" {number}") if telling else foe.name


def foes_met(fight: Fight, foes: Mapping[str, Foe]) -> list[str]:
    """Those whom the players have seen against them, even if gone since, as `Ghoul x2`."""
    met = Counter(
        foe.name.removesuffix(f" {_number(who, foe.kind)}")
        for who, foe in foes.items()
        if not (foe.hidden or foe.ally)
    )
    for kind, joined in fight.joined.items():
        here = [foe for foe in foes.values() if foe.kind == kind]
        gone = joined - len(here) - sum(bool(_number(who, kind)) for who in fight.left_unseen)
        gone -= fight.skipped.get(kind, 0)
        if gone > 0 and kind in fight.monsters and not any(foe.ally for foe in here):
            met[fight.monsters[kind].name or title(kind)] += gone
    return [with_count(name, count) for name, count in met.items()]


def _number(who: str, kind: str) -> int:
    """Its place among those of `kind`, which its id holds; 0 if it is not one of them."""
    stem, _, digits = who.rpartition("-")
    if stem == kind and digits.isdecimal() and len(digits) < 20:
        return int(digits)
    return int(who == kind)
