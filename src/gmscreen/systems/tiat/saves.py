"""A save's number: the class's table by level, or else the race's own with even steps."""

from gmscreen.model.spans import bounds, row_for, span_for
from gmscreen.play.rulebook import Grade, Rulebook
from gmscreen.play.sheet import Part
from gmscreen.play.sheet_writer import unless_zero
from gmscreen.systems.tiat.races import Folk
from gmscreen.systems.tiat.rules import TiatRules


def class_grade(book: Rulebook[TiatRules], race: Folk, *at: str) -> Grade:
    """A class's number is no surer than that the race has that class."""
    own = book.origin("classes", race.class_id, *at)
    link = book.origin("races", race.id, "advances_as")
    return own if own == "house" or link == "game" else link


def save_parts(book: Rulebook[TiatRules], race: Folk, kind: str, level: int) -> list[Part]:
    saves, table = book.rules.saves, race.advances_as.saves
    first = row_for(table, 1).get(kind) if table else None
    own = book.origin("races", race.id, "saves", kind)
    stepped = "house" in (book.origin("saves", "improve_at"), book.origin("saves", "improve_by"))
    if first is None or stepped:
        graded = book.origin("saves", "improve_at") == "house"
        origin = book.origin("saves", "improve_at" if graded else "improve_by")
        steps = [
            Part(f"level {at}", -saves.improve_by, origin) for at in saves.improve_at if at <= level
        ]
        return [Part(race.name, race.saves[kind], own), *steps]
    span = span_for(table, level)
    label = f"the {race.class_id} table, from level {bounds(span)[0]}"
    row = Part(label, table[span].get(kind, first), class_grade(book, race, "saves", span, kind))
    return [row, *unless_zero(Part(race.name, race.saves[kind] - first, "house"))]
