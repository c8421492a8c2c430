"""Saves: their names old and new, their numbers on a sheet, and the roll."""

from msgspec.structs import replace

from gmscreen.play import rolls
from gmscreen.play.rulebook import Rulebook
from gmscreen.play.scores import read_scores
from gmscreen.play.sheet import Part
from gmscreen.play.sheet_writer import SheetWriter
from gmscreen.systems.itdatd import classes
from gmscreen.systems.itdatd.ancestry import calling_of
from gmscreen.systems.itdatd.rules import Adventurer, ItdatdRules, ItdatdScene
from gmscreen.words import title


def current(rules: ItdatdRules, name: str) -> str:
    return rules.saves.formerly.get(name, name)


def kinds(rules: ItdatdRules) -> list[str]:
    return list(dict.fromkeys(current(rules, name) for name in rules.saves.kinds))


def names(rules: ItdatdRules) -> list[str]:
    """All that may be typed or stored for a save."""
    return [*kinds(rules), *rules.saves.formerly]


def entered(rules: ItdatdRules, character: Adventurer) -> dict[str, int]:
    return {current(rules, name): number for name, number in character.saves.items()}


def with_save(
    rules: ItdatdRules, character: Adventurer, name: str, number: int | None
) -> Adventurer:
    """With no number, it follows the class's table again."""
    kind = current(rules, name)
    stored = next((key for key in character.saves if current(rules, key) == kind), kind)
    saves = {
        key: each
        for key, each in (character.saves | {stored: number}).items()
        if each is not None and (key == stored or current(rules, key) != kind)
    }
    return replace(character, saves=saves)


def with_typed(rules: ItdatdRules, character: Adventurer, typed: str | None) -> Adventurer:
    known = names(rules) if "=" in (typed or "") else kinds(rules)
    for name, number in read_scores(typed, known).items():
        character = with_save(rules, character, name, number)
    return character


def base(book: Rulebook[ItdatdRules], character: Adventurer, kind: str) -> Part:
    """What the GM entered, else a house rule's number for everyone, else the class's table."""
    rules = book.rules
    if (number := entered(rules, character).get(kind)) is not None:
        return Part("entered", number, "sheet")
    *_, key = (name for name in rules.saves.kinds if current(rules, name) == kind)
    origin = book.origin("saves", "kinds", key)
    tracks = calling_of(rules, character)[1].saves
    for name in reversed(tracks if origin != "house" else {}):
        if current(rules, name) == kind:
            return classes.on_track(book, character, tracks[name], "saves", name)
    return Part("not yet entered", rules.saves.kinds[key], origin)


def _bonuses(book: Rulebook[ItdatdRules], character: Adventurer, name: str) -> list[Part]:
    """A bonus to the roll is shown as a lower number to reach."""
    parts = classes.trait_parts(book, character, "saves", name)
    return [replace(part, amount=-part.amount) for part in parts]


def write_saves(book: Rulebook[ItdatdRules], sheet: SheetWriter, character: Adventurer) -> None:
    rules = book.rules
    agile = [current(rules, name) for name in rules.saves.agility]
    sheet.section("Saves")
    for kind in kinds(rules):
        older = [name for name, now in rules.saves.formerly.items() if now == kind]
        value = sheet.value(
            f"save_{kind}",
            title(kind),
            base(book, character, kind),
            *(sheet.values["save_bonus"].parts if kind in agile else ()),
            *(part for name in (kind, *older) for part in _bonuses(book, character, name)),
            *(part for name in older for part in sheet.mods(f"save_{name}")),
        )
        sheet.values |= {f"save_{name}": value for name in older}
        sheet.checks[f"save_{kind}"] = f"a {title(kind).lower()} save"
    spells = sheet.values[f"save_{current(rules, rules.saves.spells)}"]
    for sort in rules.saves.sorts:
        if (bonuses := _bonuses(book, character, sort)) + sheet.mods(f"save_{sort}"):
            note = f"a {spells.label} save against {sort} magic"
            sheet.value(f"save_{sort}", title(sort), *spells.parts, *bonuses, note=note)
        sheet.checks[f"save_{sort}"] = f"a save against {sort} magic"


def roll_save(
    scene: ItdatdScene, who: str, name: str, total: int | None = None, bonus: int = 0
) -> tuple[bool, str]:
    rule, values = scene.rules.saves, scene.sheet(who).values
    kind, spells = current(scene.rules, name), current(scene.rules, rule.spells)
    if kind in rule.sorts and f"save_{kind}" not in values:
        kind = spells
    natural = scene.roll(rule.dice).total if total is None else total
    made, words = rolls.save(scene, who, kind, rule.dice, natural, bonus)
    if made and natural == rule.fails_on:
        return False, words + f", but a natural {natural} fails"
    if not made and name not in rule.sorts and kind == spells and natural != rule.fails_on:
        # Only the GM knows what sort of magic it was.
        for sort in rule.sorts:
            if (lower := values.get(f"save_{sort}")) and natural + bonus >= lower.total:
                words += f"; against {sort} magic it is made"
    return made, words
