"""How late in the round someone acts, and how much they can do in it."""

from gmscreen.play import phases
from gmscreen.play.rulebook import Rulebook
from gmscreen.play.sheet import Part, Value
from gmscreen.play.sheet_writer import SIGNED, SheetWriter, unless_zero
from gmscreen.systems.itdatd.encumbrance import load_of
from gmscreen.systems.itdatd.rules import ItdatdRules


def write_pace(book: Rulebook[ItdatdRules], sheet: SheetWriter) -> None:
    """Only the longest delay and the largest loss of actions count. Each is shown if it bears."""
    if not book.rules.has_phases():
        return
    delays, losses = sheet.mods(phases.DELAY), sheet.mods("actions")
    if "encumbrance" in sheet.values and (found := load_of(book.rules, sheet.values)):
        key, load = found
        origin = book.origin("encumbrance", "loads", key)
        delays.append(Part(load.name or key, load.delay, origin))
        losses.append(Part(load.name or key, -load.actions_lost, origin))
    if delay := _extremes(delays):
        note = "phases; only the longest counts"
        sheet.add(Value(phases.DELAY, "Delay", delay, SIGNED, note))
    if (usual := book.rules.combat.actions) and (changes := _extremes(losses)):
        parts = (Part("a round", usual, book.origin("combat", "actions")), *changes)
        short = max(0, 1 - sum(part.amount for part in parts))
        least = unless_zero(Part("never below 1", short, "game"))
        sheet.add(Value("actions", "Actions", (*parts, *least)))


def _extremes(parts: list[Part]) -> tuple[Part, ...]:
    """The largest rise and the largest fall."""
    ranked = sorted(parts, key=lambda part: part.amount)
    rise = [part for part in ranked[-1:] if part.amount > 0]
    return (*rise, *(part for part in ranked[:1] if part.amount < 0))
