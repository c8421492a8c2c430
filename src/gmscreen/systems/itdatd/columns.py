"""Reads the attribute tables onto a sheet, for characters and monsters alike."""

from gmscreen.model.spans import span_for
from gmscreen.play.rulebook import Rulebook
from gmscreen.play.sheet import Part, Value
from gmscreen.play.sheet_writer import SIGNED, SheetWriter
from gmscreen.systems.itdatd.checks import KNACKS, OWN_CHECKS, WARDS
from gmscreen.systems.itdatd.rules import ItdatdRules
from gmscreen.systems.itdatd.tables import ATTRIBUTES

_WARD_LABELS = {"illusion": "Illusions", "mind": "Mind"}
_IMMUNE = "immune {}", "to spells of this level and lower"
_HELPLESS = "fails", "every save, whatever the roll"
_SAVES = "usual", "as usual, with no immunity"


def cell(book: Rulebook[ItdatdRules], score: Value, column: str) -> Part:
    table = getattr(book.rules.tables, score.id)
    span = span_for(table, score.total)
    origin = book.origin("tables", score.id, span, column)
    return Part(f"{score.label} {score.total}", getattr(table[span], column), origin)


def write_checks(book: Rulebook[ItdatdRules], sheet: SheetWriter) -> None:
    """Force, Manipulation, Acuity and the immunities, from whichever attributes the sheet has."""
    values = sheet.values
    sheet.checks |= {each: values[each].label for each in ATTRIBUTES if each in values}
    sheet.checks |= OWN_CHECKS
    for knack, attribute in KNACKS.items():
        if attribute in values and knack not in values:
            part = cell(book, values[attribute], knack)
            sheet.value(
                knack, OWN_CHECKS[knack], part, style=SIGNED, note="to the X of an X-in-Y check"
            )
    for ward, attribute in WARDS.items():
        if attribute in values and f"{ward}_immunity" not in values:
            part = cell(book, values[attribute], "immunity")
            fails = cell(book, values[attribute], "always_fails").amount
            total = part.amount + sum(mod.amount for mod in sheet.mods(f"{ward}_immunity"))
            style, note = _IMMUNE if total > 0 else _HELPLESS if fails else _SAVES
            sheet.value(f"{ward}_immunity", _WARD_LABELS[ward], part, style=style, note=note)
