"""Attribute points and Training Points. They are counted, and overspending is never refused."""

from collections.abc import Iterator

from msgspec.structs import replace

from gmscreen.play.rulebook import Rulebook
from gmscreen.play.sheet import Part, Sheet, Value
from gmscreen.systems.cool_name.rules import CoolCharacter, CoolRules, Exceptional, Points
from gmscreen.words import counted, slug, title

ATTRIBUTE, TRAINING = "attribute_points", "training_points"
LABELS = {ATTRIBUTE: "Attribute points", TRAINING: "Training Points"}


def budgets(book: Rulebook[CoolRules], character: CoolCharacter, defenses: int) -> Iterator[Value]:
    """What is left of each. `defenses` is how many they specialize in."""
    if not (points := book.rules.points):
        return
    for key, parts in (
        (ATTRIBUTE, _attributes(book, points, character)),
        (TRAINING, _training(book, points, character, defenses)),
    ):
        had, spent = parts
        had.append(Part("granted since", character.granted.get(key, 0), "sheet"))
        whole = sum(part.amount for part in had)
        left = whole + sum(part.amount for part in spent)
        style = f"{{}} of {whole} left" if left >= 0 else f"{-left} over {whole}"
        yield Value(key, LABELS[key], tuple(part for part in had + spent if part.amount), style)


def _attributes(
    book: Rulebook[CoolRules], points: Points, character: CoolCharacter
) -> tuple[list[Part], list[Part]]:
    rules = book.rules
    scores = sum(character.scores.get(name, rules.scores.usual) for name in rules.attributes)
    had = Part("a new character's", points.attributes, book.origin("points", "attributes"))
    spent = Part("spent on scores", -scores * points.per_score, book.origin("points", "per_score"))
    return [had], [spent]


def _training(
    book: Rulebook[CoolRules], points: Points, character: CoolCharacter, defenses: int
) -> tuple[list[Part], list[Part]]:
    had = [Part("a new character's", points.training, book.origin("points", "training"))]
    for name in character.exceptional[:1]:
        more = book.rules.exceptional.get(slug(name), Exceptional()).training
        had.append(Part(name, more, book.origin("exceptional", slug(name), "training")))
    spent = [
        Part(
            f"{mo.name or title(key)} {mo.score}",
            -points.new_mo - points.raise_mo * (mo.score - 1),
            book.origin("points", "raise_mo" if mo.score > 1 else "new_mo"),
        )
        for key, mo in character.mos.items()
        if mo.score
    ]
    held, origin = (
        defenses + len(character.other_specializations),
        book.origin("points", "specialization"),
    )
    return had, [
        *spent,
        Part(counted(held, "specialization"), -held * points.specialization, origin),
    ]


def in_words(sheet: Sheet, *keys: str) -> str:
    """Empty under rules that count no points."""
    shown = (sheet.values[key] for key in keys if key in sheet.values)
    return " ".join(f"{value.label}: {value.text}." for value in shown)


def with_left(character: CoolCharacter, sheet: Sheet, key: str, left: int) -> CoolCharacter:
    """With as many granted as will leave that number. `sheet` is the character's."""
    more = character.granted.get(key, 0) + left - sheet.total(key)
    granted = {each: number for each, number in (character.granted | {key: more}).items() if number}
    return replace(character, granted=granted)


def lacks_footing(rules: CoolRules, character: CoolCharacter) -> str:
    """Why their specializations are against the rules, if they are. Which MO fits is the GM's."""
    least = rules.points.specializing_mo if rules.points else 0
    freeing = [key for key, each in rules.exceptional.items() if each.frees_specializations]
    if (
        not least
        or not (character.specializations or character.other_specializations)
        or any(mo.score >= least for mo in character.mos.values())
        or any(slug(name) in freeing for name in character.exceptional)
    ):
        return ""
    others = "".join(f", or {title(key)}" for key in freeing)
    return f"A specialization needs a fitting MO at {least} or more{others}."
