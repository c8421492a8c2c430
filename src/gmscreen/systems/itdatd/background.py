"""The part of a sheet that no fight asks about: languages, level and age."""

from gmscreen.model.spans import span_for
from gmscreen.play.rulebook import Rulebook
from gmscreen.play.sheet import Part
from gmscreen.play.sheet_writer import SheetWriter, unless_zero
from gmscreen.systems.itdatd import (
    ageing,
    columns,
    experience,
    grit,
    languages,
    scores,
    stages,
    training,
)
from gmscreen.systems.itdatd.ancestry import ancestry_of
from gmscreen.systems.itdatd.rules import Adventurer, ItdatdRules
from gmscreen.words import counted, listing, title

_SPEECH = {"unintelligible": " (barely)", "broken": " (broken)", "native": ""}


def write_languages(book: Rulebook[ItdatdRules], sheet: SheetWriter, character: Adventurer) -> None:
    rules, logic = book.rules, sheet.values["logic"].total
    sheet.section("Languages")
    speaks, reads = (
        listing((languages.name_of(character, key) for key in keys), most=len(keys))
        for keys in (languages.known(rules, character, mode) for mode in languages.MODES)
    )
    now, began = span_for(rules.tables.logic, logic), scores.starting_logic(rules, character)
    row, origin = rules.tables.logic[now], book.origin("tables", "logic", now, "speech")
    sheet.fact("speaks", "Speaks", speaks + _SPEECH[row.speech], origin, f"Logic {logic}")
    school = languages.schooled_by(rules, character)
    at = school or ("tables", "logic", span_for(rules.tables.logic, began), "literacy")
    note = f"began with Logic {began}" + (f", schooled as a {school[1]}" if school else "")
    nothing = "nothing, and can't learn" if row.literacy == "never" else "nothing"
    sheet.fact("reads", "Reads", reads or nothing, book.origin(*at), note)
    sheet.value(
        "extra_languages", "Extra spoken", columns.cell(book, sheet.values["logic"], "spoken")
    )
    sheet.value(
        "extra_literacy", "Extra written", columns.cell(book, sheet.values["logic"], "written")
    )
    least, divisor = rules.languages.least_logic, rules.languages.divisor
    if logic < least:
        cap = Part(f"Logic {logic} is under {least}", 0, book.origin("languages", "least_logic"))
    else:
        label = f"Logic {logic} / {divisor}, rounded down"
        cap = Part(label, logic // divisor, book.origin("languages", "divisor"))
    learnt = (
        f"{len(languages.gained(rules, character, mode, 'downtime'))} {mode}"
        for mode in languages.MODES
    )
    sheet.value("language_cap", "May learn", cap, note=f"has {', '.join(learnt)}")
    for mode in languages.MODES:
        if (owed := languages.unchosen(rules, character, mode)) > 0:
            sheet.pending.append(counted(owed, f"{mode} language"))


def write_life(book: Rulebook[ItdatdRules], sheet: SheetWriter, character: Adventurer) -> None:
    rules, level = book.rules, grit.level_of(character)
    sheet.section("Life")
    sheet.value("level", "Level", Part("levels gained", level, "sheet"))
    experience.write_xp(book, sheet, character)
    training.write_training(book, sheet, character)
    if character.age is not None:
        years = character.years_adventured
        at_first = Part("rolled or set", character.age - years, "sheet")
        sheet.value("age", "Age", at_first, *unless_zero(Part("adventuring", years, "sheet")))
    for name, stage in ageing.reached(rules, character).items():
        note = f"From {stage.age}{', optional' * stage.optional}: {stages.offer(stage)}."
        if passage := character.stages.get(name):
            text = "applied" if passage.changes or not stage.optional else "declined"
            text = "may choose" if ageing.is_open(rules, character, name) else text
            note += f" It made: {ageing.outcome(passage)}."
        else:
            text = "due"
            sheet.pending.append(f"the {name} stage")
        origin = book.origin("ancestries", ancestry_of(rules, character)[0], "stages", name)
        sheet.fact(name, title(name), text, origin, note)
    if character.height is not None:
        sheet.fact("height", "Height", "{} ft {} in".format(*divmod(character.height, 12)))
    if character.weight is not None:
        sheet.fact("weight", "Weight", f"{character.weight} lb")
