"""What `validate` finds wrong with a Tiat character, or with house rules for Tiat."""

from collections.abc import Iterator

from gmscreen.model.record import Issue
from gmscreen.model.spans import row_for
from gmscreen.play.references import required, unknown
from gmscreen.play.sheet import Sheet
from gmscreen.systems.tiat import advancement
from gmscreen.systems.tiat.races import folk
from gmscreen.systems.tiat.rules import TiatCharacter, TiatRules
from gmscreen.systems.tiat.spellbook import book_of, spell_of
from gmscreen.words import listing


def validate_character(rules: TiatRules, character: TiatCharacter, sheet: Sheet) -> Iterator[Issue]:
    abilities = rules.abilities
    yield from unknown(("race",), character.race, rules.races, "race")
    yield from unknown(("book",), character.book, rules.books, "spellbook")
    for ability, score in character.scores.items():
        yield from unknown(("scores", ability), ability, abilities.names, "ability")
        if not abilities.least <= score <= abilities.most:
            span = f"{abilities.least} to {abilities.most}"
            yield Issue(("scores", ability), f"{ability.upper()} runs from {span}. Change it.")
    for skill in character.skills:
        yield from unknown(("skills", skill), skill, rules.specialism.skills, "skill")
    if (over := -advancement.unspent_points(rules, character)) > 0:
        yield Issue(("skills",), f"The skill points spent are {over} too many. Take some back.")
    if len(advancement.on_track(character, "fighting")) > rules.fighting.top:
        yield Issue(("levels",), f"Fighting stops at {rules.fighting.top}. Choose another track.")
    for key, known in character.spells.items():
        if known.level is None:
            yield from unknown(("spells", key), key, rules.spells, "spell")
        if (spell := spell_of(rules, character, key)).level > sheet.total("magic"):
            beyond = f"{spell.name} is level {spell.level}, above Magic {sheet.total('magic')}."
            yield Issue(("spells", key), f"{beyond} Remove it, or advance Magic.")
    book, room = book_of(rules, character)
    if len(character.spells) > room:
        yield Issue(
            ("spells",), f"A {book} book holds {room} spells. Remove some, or change `book`."
        )
    if sum(known.prepared for known in character.spells.values()) > sheet.total("prepared_max"):
        yield Issue(
            ("spells",), f"Only {sheet.total('prepared_max')} can be prepared. Unmark some."
        )


def validate_rules(rules: TiatRules) -> Iterator[Issue]:
    names = rules.abilities.names
    for use in ("melee", "ranged", "armour", "initiative", "hit_points"):
        yield from required(("abilities", use), getattr(rules.abilities, use), names, "ability")
    yield from required(("magic", "prepared_by"), rules.magic.prepared_by, names, "ability")
    yield from required(("magic", "first_book"), rules.magic.first_book, rules.books, "book")
    yield from required(("creation", "race"), rules.creation.race, rules.races, "race")
    yield from _abilities_named(rules)
    if rules.creation.race in rules.races:
        usual = folk(rules, "")
        if rules.privation:
            yield from required(("privation", "save"), rules.privation.save, usual.saves, "save")
        for key, each in rules.classes.items():
            for span, row in each.saves.items():
                if lacking := listing(kind for kind in row_for(each.saves, 1) if kind not in row):
                    yield Issue(
                        ("classes", key, "saves", span), f"This row lacks {lacking}. Add it."
                    )
        yield from required(("saves", "usual"), rules.saves.usual, usual.saves, "save")
        for key, spell in rules.spells.items():
            yield from unknown(("spells", key, "save"), spell.save, usual.saves, "save")
        for key, race in rules.races.items():
            yield from unknown(
                ("races", key, "advances_as"), race.advances_as, rules.classes, "class"
            )
            for kind in race.saves:
                yield from unknown(("races", key, "saves", kind), kind, usual.saves, "save")


def _abilities_named(rules: TiatRules) -> Iterator[Issue]:
    """Each of these may be empty, for none."""
    named: dict[tuple[str, ...], str] = {("abilities", "retainers"): rules.abilities.retainers}
    named |= {("saves", "abilities", key): each for key, each in rules.saves.abilities.items()}
    skills = rules.specialism.abilities.items()
    named |= {("specialism", "abilities", key): each for key, each in skills}
    if rules.load:
        named["load", "miles_ability"] = rules.load.miles_ability
    for at, ability in named.items():
        yield from unknown(at, ability, rules.abilities.names, "ability")
    if rules.privation:
        ability = rules.privation.ability
        yield from required(("privation", "ability"), ability, rules.abilities.names, "ability")
