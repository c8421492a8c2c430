"""Defences and abilities in words, for the bestiary and for sheets."""

import re

from gmscreen.model.abilities import Ability
from gmscreen.model.creatures import Character, Monster
from gmscreen.play.gist import gist
from gmscreen.play.sheet import Fact
from gmscreen.words import listing

_OCCASIONS = {"turn": "", "hit": "on a hit, ", "hurt": "when hurt, ", "death": "at its death, "}


def defences(whose: Monster | Character) -> tuple[Fact, ...]:
    """Each row's id is its key in a file."""
    rows = [
        Fact("immune", "Immune to", listing(whose.immune)),
        Fact("resists", "Resists", listing(whose.resists), note="Half damage, rounded down."),
        Fact("vulnerable", "Vulnerable to", listing(whose.vulnerable), note="Double damage."),
    ]
    if isinstance(whose, Monster):
        stopped = listing(whose.regeneration_stopped_by, "or")
        regenerates = f"{whose.regenerates}{stopped and ', stopped by '}{stopped}"
        rows += [
            Fact("harmed_only_by", "Harmed only by", listing(whose.harmed_only_by, "or")),
            Fact("regenerates", "Regenerates", regenerates * bool(whose.regenerates)),
        ]
    return tuple(row for row in rows if row.text)


def defence_words(monster: Monster) -> list[str]:
    return [f"{row.label.lower()} {row.text}" for row in defences(monster)]


def all_that_it_does(ability: Ability) -> str:
    """Its occasion, its rules and its text."""
    said = ". ".join(dict.fromkeys(filter(None, [gist(ability), ability.text]))) or "nothing"
    occasion = _OCCASIONS[ability.when]
    return (occasion.replace(",", ".") if re.match("[A-Z][a-z ]", said) else occasion) + said


def ability_line(name: str, ability: Ability) -> str:
    limits = [f"{ability.uses} a day"] * (ability.uses is not None)
    limits += [f"cost {ability.cost}"] * bool(ability.cost)
    limits += [f"recharge {ability.recharge}"] * bool(ability.recharge)
    paid = f" ({', '.join(limits)})" * bool(limits)
    return f"{name}{paid}: {all_that_it_does(ability)}"
