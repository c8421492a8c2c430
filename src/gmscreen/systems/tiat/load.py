"""Load in points, and the speed that it leaves."""

from collections.abc import Iterator

from gmscreen.model.events import Kind
from gmscreen.model.items import Item
from gmscreen.model.spans import bounds, row_for, span_for
from gmscreen.play.gear import best_worn
from gmscreen.play.items import entry_of, is_weapon, item_name
from gmscreen.play.rulebook import Rulebook
from gmscreen.play.sentences import Name
from gmscreen.play.sheet import Part, Sheet, Status
from gmscreen.play.sheet_writer import NEVER_BELOW_0, GameSheet, unless_zero
from gmscreen.systems.tiat.races import folk
from gmscreen.systems.tiat.rules import TiatCharacter, TiatRules, TiatScene
from gmscreen.systems.tiat.sheet_rules import Load
from gmscreen.words import counted, with_count


def write_movement(
    sheet: GameSheet[TiatRules], load: Load, character: TiatCharacter, stamina: list[Part]
) -> list[Part]:
    """`stamina` is added to the miles. Returns what the load takes from skills of movement."""
    sheet.section("Movement")
    parts = list(_points(sheet.book, load, character))
    span = span_for(load.steps, sum(part.amount for part in (*parts, *sheet.mods("load"))))
    step, origin = load.steps[span], sheet.origin("load", "steps", span)
    name = step.name.replace("{", "{{").replace("}", "}}")
    sheet.value("load", "Load", *parts, style=f"{{}} ({name})", least=NEVER_BELOW_0)
    label = f"load: {step.name}"
    for value_id, heading, style, number, more in (
        ("speed", "Speed", "{} ft", step.feet_a_round, []),
        ("feet_a_turn", "Feet a turn", "{}", step.feet_a_turn, []),
        ("miles_a_day", "Miles a day", "{}", step.miles_a_day, stamina if step.miles_a_day else []),
    ):
        base = Part(label, number, origin)
        sheet.value(value_id, heading, base, *more, style=style, least=NEVER_BELOW_0)
    graded = sheet.origin("load", "steps", span, "skill_penalty")
    return unless_zero(Part(label, -step.skill_penalty, graded))


def statuses(load: Load, sheet: Sheet) -> tuple[Status, ...]:
    state = row_for(load.steps, sheet.total("load")).state
    return (Status("encumbered", state, out=False),) if state else ()


def tell_of_change(scene: TiatScene, load: Load, who: str, before: Sheet) -> None:
    sheet = scene.sheet(who)
    was, now = (row_for(load.steps, each.total("load")) for each in (before, sheet))
    if was != now and not scene.is_dead(who):
        speed = sheet.values["speed"]
        pace = f"{speed.text} a round" if speed.total else "too much to move"
        scene.tell(Kind.ADVICE, Name(who), f"'s load is now {now.name}: {pace}.", secret=True)


def miles_a_day(scene: TiatScene, load: Load, who: str, usual: int) -> float:
    """A campaign that sets another pace for the unladen scales the whole column."""
    miles = scene.sheet(who).values["miles_a_day"]
    unladen = load.steps[min(load.steps, key=bounds)].miles_a_day or usual
    return max(0, miles.total + miles.parts[0].amount * (usual - unladen) / unladen)


def _points(book: Rulebook[TiatRules], load: Load, character: TiatCharacter) -> Iterator[Part]:
    rules, items = book.rules, 0
    suit = best_worn(rules, character)
    for key, item in character.gear.items():
        if not item.count or item.weight == 0:
            continue
        kind, entry = item.kind or key, entry_of(rules, key, item)
        if item.oversized or (entry and entry.oversized):
            name = with_count(item_name(rules, key, item), item.count)
            points = load.oversized * item.count
            yield Part(f"{name}, oversized", points, book.origin("load", "oversized"))
        elif key == suit:
            items += item.count - 1
            origin = book.origin("load", "armour", kind)
            yield from unless_zero(
                Part(item_name(rules, key, item), load.armour.get(kind, 0), origin)
            )
        else:
            items += _as_items(rules, load, key, item)
    coin = int(max(0, character.coin) // load.coins_an_item) if load.coins_an_item else 0
    items += coin

    def points_for(count: int) -> int:
        return max(0, (count - load.free_items - 1) // load.items_a_point + 1)

    label = counted(items, "item") + f", {coin} of them coin" * bool(coin)
    yield Part(label, points_for(items), book.origin("load", "items_a_point"))
    race = folk(rules, character.race)
    eased = points_for(items - race.traits.more_items) - points_for(items)
    label = f"{race.name}, {race.traits.more_items} more items"
    yield from unless_zero(Part(label, eased, book.origin("races", race.id, "more_items")))


def _as_items(rules: TiatRules, load: Load, key: str, item: Item) -> int:
    """A line is one stack of small things, unless it is of weapons or spare armour."""
    kind = item.kind or key
    if kind in rules.armour or (is_weapon(rules, key, item) and kind not in load.stacked_weapons):
        return item.count
    worn = kind.partition("-of-")[0].rpartition("-")[2] in load.worn
    return int(item.stowed or not worn)
