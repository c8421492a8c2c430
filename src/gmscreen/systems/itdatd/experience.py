"""The XP that a level takes, and the bonus to what is earned."""

from gmscreen.model.spans import row_for
from gmscreen.play.rulebook import Rulebook
from gmscreen.play.sheet import Part
from gmscreen.play.sheet_writer import SheetWriter, unless_zero
from gmscreen.systems.itdatd import classes
from gmscreen.systems.itdatd.ancestry import calling_of
from gmscreen.systems.itdatd.rules import Adventurer, ItdatdRules
from gmscreen.systems.itdatd.scores import scores_of
from gmscreen.words import title


def _multiples(book: Rulebook[ItdatdRules], character: Adventurer) -> list[int]:
    """Empty where the one list for all classes holds: it is a house rule, or there is no other."""
    rules = book.rules
    ruled = "house" in (book.origin("advancement", key) for key in ("xp", "xp_after"))
    has_own = calling_of(rules, character)[1].base_xp and not ruled
    return rules.advancement.xp_multiples if has_own else []


def is_at_top(book: Rulebook[ItdatdRules], character: Adventurer) -> bool:
    return 0 < len(_multiples(book, character)) <= classes.level_of(character)


def _next_level(book: Rulebook[ItdatdRules], character: Adventurer) -> Part:
    rule, level = book.rules.advancement, classes.level_of(character) + 1
    key, calling = calling_of(book.rules, character)
    if (multiples := _multiples(book, character)[:level]) and calling.base_xp:
        origins = (
            book.origin("classes", key, "base_xp"),
            book.origin("advancement", "xp_multiples"),
        )
        label = f"{calling.name} level {len(multiples)}: {multiples[-1]} x {calling.base_xp:,}"
        return Part(label, multiples[-1] * calling.base_xp, origins[origins[1] == "house"])
    ladder = [0, *rule.xp]
    beyond = max(0, level - len(ladder)) * rule.xp_after
    origin = book.origin("advancement", "xp_after" if beyond else "xp")
    return Part(f"level {level}", ladder[:level][-1] + beyond, origin)


def write_xp(book: Rulebook[ItdatdRules], sheet: SheetWriter, character: Adventurer) -> None:
    style = "none" if is_at_top(book, character) else "{:,}"
    sheet.value("next_level_xp", "Next level", _next_level(book, character), style=style)
    parts = classes.trait_parts(book, character, "xp_percent")
    rows, primes = book.rules.advancement.prime_percent, calling_of(book.rules, character)[1].primes
    if rows and primes:
        scores = scores_of(book.rules, character)
        lowest = min(primes, key=scores.__getitem__)
        label = f"{'lowest ' * (len(primes) > 1)}prime, {title(lowest)} {scores[lowest]}"
        origin = book.origin("advancement", "prime_percent")
        parts += unless_zero(Part(label, row_for(rows, scores[lowest]), origin))
    if rows or parts:
        least = Part("never below -100", -100, "default")
        note = "added to each award; that percentages add up is a default"
        parts = parts or [
            Part("no prime is high enough", 0, book.origin("advancement", "prime_percent"))
        ]
        sheet.value("xp_bonus", "XP bonus", *parts, style="{:+}%", note=note, least=least)
