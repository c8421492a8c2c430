"""Which listed items a GM may have meant, and what an item does."""

from gmscreen.model.creatures import Item
from gmscreen.model.rules import Rules
from gmscreen.play.gear import item_name
from gmscreen.words import matches, slug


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
    """Empty for ordinary listed gear, which holds no surprise."""
    kind, name = item.kind or item_id, item_name(rules, item_id, item)
    weapon, armour = rules.weapons.get(kind), rules.armour.get(kind)
    damage = weapon.damage if weapon and item.damage is None else item.damage
    if damage is not None:
        bonus = f", with a bonus of {item.bonus:+}" if item.bonus else ""
        return f"{name} is a weapon: {damage} damage{bonus}."
    if armour:
        worn = "a shield" if armour.shield else "armour"
        return f"{name} is {worn}: {armour.bonus + item.bonus:+} to defence. Only the best counts."
    if kind not in rules.gear:
        return f"{name} changes no roll. For a weapon or armour, give --kind or --damage."
    return f"{name} is no weapon or armour, so its bonus changes no roll." if item.bonus else ""
