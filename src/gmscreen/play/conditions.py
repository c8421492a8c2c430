"""Ready-made effects: the rules' `[conditions]`, which need only be named."""

from typing import Any

from gmscreen.model.abilities import AbilityEffect, Condition
from gmscreen.model.rules import Rules
from gmscreen.words import same_name


def listed(rules: Rules) -> dict[str, Condition]:
    table: Any = rules.conditions
    # An outside game may have given this key a meaning of its own.
    entries = table.items() if isinstance(table, dict) else ()
    return {key: each for key, each in entries if isinstance(each, Condition)}


def named(rules: Rules, name: str) -> Condition | None:
    for key, each in listed(rules).items():
        if same_name(name, key) or (each.name and same_name(name, each.name)):
            return each
    return None


def filled_in(rules: Rules, given: AbilityEffect) -> AbilityEffect:
    """What is given wins, and the condition of that name supplies the rest."""
    if not (ready := named(rules, given.name)):
        return given
    terms: dict[str, Any] = {
        field: getattr(given, field) or getattr(ready, field)
        for field in AbilityEffect.__struct_fields__
    }
    terms["mods"] = ready.mods | given.mods
    return AbilityEffect(**terms)
