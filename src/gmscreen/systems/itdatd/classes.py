"""What class, ancestry and level give someone: tracks, traits, and the gear that they may use."""

import re
from collections.abc import Iterator

from gmscreen.model.record import Amount, KeyPath
from gmscreen.play.rulebook import Rulebook
from gmscreen.play.sheet import Part
from gmscreen.systems.itdatd.ancestry import ancestry_of, calling_of
from gmscreen.systems.itdatd.class_rules import Benefit, Traits
from gmscreen.systems.itdatd.gear_rules import SHIELDS, SUITS, ItdatdArmour, Size
from gmscreen.systems.itdatd.rules import Adventurer, ItdatdRules

# A die of 1 is the plain number 1.
_SIDES = (1, 2, 4, 6, 8, 10, 12)
_FIRST_DIE = re.compile(r"([0-9]*)d([0-9]+)(.*)")


def level_of(character: Adventurer) -> int:
    return max(character.levels, default=1)


def on_track(book: Rulebook[ItdatdRules], character: Adventurer, track: str, *at: str) -> Part:
    """A track's number at their level. `at` is the key, under their class, that names the track."""
    key, calling = calling_of(book.rules, character)
    level, origin = level_of(character), book.origin("classes", key, *at)
    return Part(
        f"{calling.name} level {level}",
        book.rules.tracks[track][:level][-1],
        origin if origin == "house" else book.origin("tracks", track),
    )


def combat_bonus(book: Rulebook[ItdatdRules], character: Adventurer) -> Part:
    track = calling_of(book.rules, character)[1].combat_bonus
    origin = book.origin("creation", "combat_bonus")
    if character.combat_bonus is not None:
        return Part("entered", character.combat_bonus, "sheet")
    if track and origin != "house":
        return on_track(book, character, track, "combat_bonus")
    return Part("not yet entered", book.rules.creation.combat_bonus, origin)


def benefits_on_offer(rules: ItdatdRules, character: Adventurer) -> dict[str, Benefit]:
    kinds = calling_of(rules, character)[1].kinds
    listed = ancestry_of(rules, character)[1].benefits
    return {key: rules.benefits[key] for key in listed if rules.benefits[key].kind in kinds}


def benefit_of(rules: ItdatdRules, character: Adventurer) -> str:
    """Where only one is on offer, there is nothing to choose."""
    offered = benefits_on_offer(rules, character)
    if len(offered) == 1:
        return next(iter(offered))
    return character.benefit if character.benefit in offered else ""


def sources(rules: ItdatdRules, character: Adventurer) -> Iterator[tuple[str, KeyPath, Traits]]:
    """All their traits, each with the name of what gives it and its key in the rules."""
    key, calling = calling_of(rules, character)
    race, ancestry = ancestry_of(rules, character)
    if calling.traits:
        yield calling.name, ("classes", key, "traits"), calling.traits
    if ancestry.traits:
        yield ancestry.name, ("ancestries", race, "traits"), ancestry.traits
    for kind in calling.kinds:
        if traits := ancestry.traits_as.get(kind):
            yield f"{ancestry.name} {kind}", ("ancestries", race, "traits_as", kind), traits
    if chosen := benefit_of(rules, character):
        benefit = rules.benefits[chosen]
        yield f"{ancestry.name} {benefit.kind}", ("benefits", chosen), benefit


def trait_parts(
    book: Rulebook[ItdatdRules], character: Adventurer, trait: str, key: str = ""
) -> list[Part]:
    """What each source adds under one of the fields of `Traits`, or under a `key` of that."""
    return [
        Part(name, int(amount), book.origin(*at, trait))
        for name, at, traits in sources(book.rules, character)
        if (amount := getattr(traits, trait).get(key) if key else getattr(traits, trait))
    ]


def trait(rules: ItdatdRules, character: Adventurer, name: str, key: str = "") -> int:
    """The sum of `trait_parts`. One that is true or false counts as 1 or 0."""
    found = (getattr(traits, name) for _, _, traits in sources(rules, character))
    return sum(each.get(key, 0) if key else each for each in found)


def resistances(rules: ItdatdRules, character: Adventurer) -> list[str]:
    return [each for *_, traits in sources(rules, character) for each in traits.resists]


def stepped(dice: Amount, steps: int, most: int = _SIDES[-1]) -> Amount:
    """With its first die larger or smaller: `1d6+2` a step up is `1d8+2`."""
    found = _FIRST_DIE.fullmatch("1d1" if dice in (1, "1") else str(dice))
    if not steps or not found or (sides := int(found[2])) not in _SIDES:
        return dice
    moved = _SIDES[max(0, _SIDES.index(sides) + steps) :][:1] or _SIDES[-1:]
    sides = min(moved[0], max(most, sides))
    return int(found[1] or 1) if sides == 1 and not found[3] else f"{found[1]}d{sides}{found[3]}"


def split_flat(dice: Amount) -> tuple[list[str], int]:
    """The terms of a sum that are rolled, each with its sign, and the total of the rest."""
    terms = re.findall(r"[-+]?(?:\([^)]*\)|[^-+(])+", str(dice).replace(" ", ""))
    flat = [term for term in terms if term.lstrip("+-").isdecimal()]
    signed = (term if term[0] in "+-" else f"+{term}" for term in terms if term not in flat)
    return list(signed), sum(map(int, flat))


def ambush_dice(rules: ItdatdRules, character: Adventurer) -> str:
    """Empty for someone who has none."""
    ambush = calling_of(rules, character)[1].ambush
    if not ambush or not (count := sum(level_of(character) >= each for each in ambush.levels)):
        return ""
    return str(stepped(f"{count}d{ambush.die}", trait(rules, character, "ambush_steps")))


def heaviest(rules: ItdatdRules, character: Adventurer, *, shield: bool) -> Size | None:
    """The heaviest armour or shield allowed; None if the class sets no limit."""
    calling = calling_of(rules, character)[1]
    sizes, size = (SHIELDS, calling.shield) if shield else (SUITS, calling.armour)
    if size not in sizes:
        return None
    steps = trait(rules, character, "shield_steps" if shield else "armour_steps")
    return sizes[: sizes.index(size) + steps + 1][-1]


def is_allowed(rules: ItdatdRules, character: Adventurer, armour: ItdatdArmour) -> bool:
    sizes, most = (
        (SHIELDS if armour.shield else SUITS),
        heaviest(rules, character, shield=armour.shield),
    )
    return not most or armour.size not in sizes[sizes.index(most) + 1 :]


def rank_with(rules: ItdatdRules, character: Adventurer, kind: str) -> str:
    """Their rank with a kind of weapon, which is an item's `kind` or else its id."""
    unfamiliar = kind in calling_of(rules, character)[1].unfamiliar
    return character.weapon_ranks.get(kind, "unfamiliar" if unfamiliar else "familiar")


def is_familiar(rules: ItdatdRules, character: Adventurer, kind: str) -> bool:
    return rank_with(rules, character, kind) != "unfamiliar"
