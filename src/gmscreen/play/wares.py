"""Which listed items a GM may have meant, and what an item does."""

from gmscreen.model.creatures import Item
from gmscreen.model.rules import Rules
from gmscreen.play.gist import gist
from gmscreen.play.items import ability_of, entry_of, filled_in, is_weapon, rider_of, true_name
from gmscreen.play.weapons import is_ammunition, types_of
from gmscreen.words import counted, listing, matches, slug, title


def perhaps_meant(rules: Rules, typed: str) -> list[str]:
    """The bows for `bow`, and the listed spelling for `long bow` or `torches`."""
    word, wares = slug(typed), rules.wares()
    forms = {word, word.removesuffix("s"), word.removesuffix("es")} - {""}
    joined = {form.replace("-", "") for form in forms}
    if respelt := [key for key in wares if key.replace("-", "") in joined]:
        return respelt
    arms = [*rules.weapons, *rules.armour]
    # `bow` is a word of short-bow, so it is worth looking for at the end of longbow.
    nouns = tuple(forms & {key.rpartition("-")[2] for key in arms})
    found = [key for key in arms if key.endswith(nouns)]
    found += [key for key, weapon in rules.weapons.items() if weapon.type in forms]
    return list(dict.fromkeys([*found, *matches(typed, wares)]))


def what_it_does(rules: Rules, item_id: str, item: Item) -> str:
    """For the GM. Empty for ordinary listed gear, which holds no surprise."""
    kind, name = item.kind or item_id, true_name(rules, item_id, item)
    full, more = filled_in(rules, item_id, item), powers(rules, item_id, item)
    said = f" Also: {more}." if more else ""
    if is_weapon(rules, item_id, item):
        bonus = f", with a bonus of {full.bonus:+}" if full.bonus else ""
        return f"{name} is a weapon: {full.damage} damage{bonus}.{said}"
    if armour := rules.armour.get(kind):
        worn, bonus = "a shield" if armour.shield else "armour", f"{armour.bonus + item.bonus:+}"
        return f"{name} is {worn}: {bonus} to defence. Only the best counts.{said}"
    if shooters := shot_by(rules, item_id, item):
        bonus = f", with a bonus of {full.bonus:+}" if full.bonus else ""
        return f"{name}: each shot of a {listing(shooters, 'or')} uses one{bonus}.{said}"
    if (full.on_hit or full.silver) and not ability_of(rules, item_id, item):
        return f"{name} is no weapon, so it never hits. Give --kind or --damage."
    if more:
        return f"{name}: {more}."
    if full.charges is not None:
        return f"{name} has charges but does nothing. Give --ability, --heal or --damage."
    if not entry_of(rules, item_id, item) and item.value is None:
        return f"{name} changes no roll. For a weapon or armour, give --kind or --damage."
    return f"{name} is no weapon or armour, so its bonus changes no roll." if item.bonus else ""


def shot_by(rules: Rules, item_id: str, item: Item) -> list[str]:
    """The names of the listed weapons for which this is ammunition."""
    weapons = rules.weapons.items()
    return [
        each.name or title(key)
        for key, each in weapons
        if is_ammunition(rules, each.ammo, item_id, item)
    ]


def powers(rules: Rules, item_id: str, item: Item) -> str:
    """For the GM: all that sets it apart from plain gear, such as `ac +1; on a hit, 1d6 fire`."""
    full, ability = filled_in(rules, item_id, item), ability_of(rules, item_id, item)
    strikes = is_weapon(rules, item_id, item) or not ability
    said = [", ".join(f"{key} {amount:+}" for key, amount in full.mods.items())]
    if strikes and (types := types_of(full)) and (item.kind or item_id) not in rules.armour:
        said.append(f"counts as {listing(types)}" * (not full.bonus or types != ["magic"]))
    if strikes and (rider := rider_of(rules, full)):
        said.append(f"on a hit, {gist(rider)}")
    if ability:
        left = "" if full.charges is None else f" ({counted(full.charges, 'charge')})"
        said.append(f"when used, {gist(ability)}{left}")
    return "; ".join(filter(None, said))
