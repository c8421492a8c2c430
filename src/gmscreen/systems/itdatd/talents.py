"""The part of a sheet that says what class and ancestry allow."""

from gmscreen.play.items import item_name
from gmscreen.play.rulebook import Rulebook
from gmscreen.play.sheet_writer import SIGNED, SheetWriter
from gmscreen.systems.itdatd import beginnings, classes, encumbrance
from gmscreen.systems.itdatd.ancestry import calling_of
from gmscreen.systems.itdatd.rules import Adventurer, ItdatdRules
from gmscreen.words import listing, snake, title


def write_talents(book: Rulebook[ItdatdRules], sheet: SheetWriter, character: Adventurer) -> None:
    rules = book.rules
    calling = calling_of(rules, character)[1]
    sheet.section("Class")
    if calling.skill_bonus:
        part = classes.on_track(book, character, calling.skill_bonus, "skill_bonus")
        sheet.value("skill_bonus", "Skill Bonus", part, style=SIGNED, note="to a trained test")
    for shield in (False, True):
        _write_limit(book, sheet, character, shield=shield)
    if key := classes.benefit_of(rules, character):
        origin = book.origin("benefits", key)
        sheet.fact("benefit", "Benefit", title(key).lower(), origin, rules.benefits[key].text)
    if beginnings.owes_benefit(rules, character):
        sheet.pending.append("an ancestral benefit")
    for name, at, traits in classes.sources(rules, character):
        if traits.small:
            note = "no heavy weapons; a versatile one needs both hands, with no gain"
            sheet.fact("size", "Size", "small", book.origin(*at), f"{name}: {note}")
    if resisted := classes.resistances(rules, character):
        at, *_ = (at for _, at, traits in classes.sources(rules, character) if traits.resists)
        sheet.fact("ancestry_resists", "Resists", listing(resisted), book.origin(*at))
    for kind in dict.fromkeys([*calling.unfamiliar, *character.weapon_ranks]):
        rank = title(classes.rank_with(rules, character, kind)).lower()
        own = kind in character.weapon_ranks
        at = ("classes", calling_of(rules, character)[0], "unfamiliar")
        sheet.fact(f"rank_{snake(kind)}", title(kind), rank, "sheet" if own else book.origin(*at))


def _write_limit(
    book: Rulebook[ItdatdRules], sheet: SheetWriter, character: Adventurer, *, shield: bool
) -> None:
    rules, what = book.rules, "shield" if shield else "armour"
    if not (size := classes.heaviest(rules, character, shield=shield)):
        return
    text, note = f"up to {size}", "the heaviest that the class allows"
    if key := encumbrance.in_use(rules, character, shield=shield):
        item = character.gear[key]
        if not classes.is_allowed(rules, character, rules.armour[item.kind or key]):
            text, note = (
                f"over {size}!",
                f"{item_name(rules, key, item)} is more than the class allows",
            )
    origin = book.origin("classes", calling_of(rules, character)[0], what)
    sheet.fact(f"heaviest_{what}", title(what), text, origin, note)
