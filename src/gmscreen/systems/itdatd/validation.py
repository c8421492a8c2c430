"""What `validate` finds wrong with a character, or with house rules for this game."""

from collections.abc import Iterator

from gmscreen.dice.notation import die_of
from gmscreen.model.record import Issue
from gmscreen.model.spans import validate_spans
from gmscreen.play.references import required, unknown
from gmscreen.systems.itdatd import (
    ageing,
    beginnings,
    classes,
    languages,
    saves,
    slots,
    stages,
    weapon_ranks,
)
from gmscreen.systems.itdatd.ancestry import ancestry_of, calling_of
from gmscreen.systems.itdatd.rules import STAGES, Adventurer, Ancestry, Calling, ItdatdRules
from gmscreen.systems.itdatd.scores import scores_of
from gmscreen.systems.itdatd.tables import ATTRIBUTES
from gmscreen.words import counted, title


def validate_character(rules: ItdatdRules, character: Adventurer) -> Iterator[Issue]:
    yield from unknown(("ancestry",), character.ancestry, rules.ancestries, "ancestry")
    yield from unknown(("class",), character.calling, rules.classes, "class")
    yield from slots.character_issues(rules, character)
    race, ancestry = ancestry_of(rules, character)
    if (calling := calling_of(rules, character)[0]) not in beginnings.starting_ages(
        rules, ancestry
    ):
        yield Issue(("class",), f"The {race} can't be a {calling}. Change one, or the house rules.")
    least, most = rules.attributes.least, rules.attributes.most
    for attribute, score in character.scores.items():
        if not least <= score <= most:
            runs = f"{title(attribute)} runs from {least} to {most}"
            yield Issue(
                ("scores", attribute), f"{runs}, so the table's end row is used. Change it."
            )
    for kind in character.saves:
        yield from unknown(("saves", kind), kind, saves.names(rules), "save")
    if offered := classes.benefits_on_offer(rules, character):
        yield from unknown(
            ("benefit",), character.benefit, list(offered), "benefit on offer called"
        )
    if ancestry.speaks_one_of:
        yield from unknown(("native",), character.native, ancestry.speaks_one_of, "native language")
    for kind, rank in character.weapon_ranks.items():
        yield from unknown(("weapon_ranks", kind), rank, weapon_ranks.ranks(rules), "rank")
    for name in character.stages:
        if name not in ageing.reached(rules, character):
            yield Issue(("stages", name), f"The {name} stage is not reached yet. Raise `age`.")
    logic = scores_of(rules, character)["logic"]
    cap = logic // rules.languages.divisor
    for mode in languages.MODES:
        if (over := -languages.unchosen(rules, character, mode)) > 0:
            extra = counted(over, f"{mode} language")
            yield Issue(("languages",), f'Logic does not start with {extra} here. Use "downtime".')
        if len(languages.gained(rules, character, mode, "downtime")) > cap:
            most_learnt = counted(cap, f"{mode} language")
            yield Issue(("languages",), f"Logic {logic} can learn only {most_learnt}. Remove some.")


def validate_rules(rules: ItdatdRules) -> Iterator[Issue]:
    least, most = rules.attributes.least, rules.attributes.most
    if least > most:
        yield Issue(("attributes", "least"), f"`least` is above `most`, {most}. Lower it.")
        return
    every_score = f"{die_of(most - least + 1)}{least - 1:+}"
    for attribute in ATTRIBUTES:
        yield from validate_spans(
            getattr(rules.tables, attribute), ("tables", attribute), every_score
        )
    yield from slots.rule_issues(rules)
    creation, rule = rules.creation, rules.saves
    yield from required(("creation", "ancestry"), creation.ancestry, rules.ancestries, "ancestry")
    yield from required(("creation", "class"), creation.calling, rules.classes, "class")
    for key, kinds in (
        ("agility", rule.agility),
        ("spells", [rule.spells]),
        ("usual", [rule.usual]),
    ):
        for kind in kinds:
            yield from required(("saves", key), kind, saves.names(rules), "save")
    for old, new in rule.formerly.items():
        yield from required(("saves", "formerly", old), new, saves.kinds(rules), "save")
    for key, calling in rules.classes.items():
        yield from _validate_class(rules, ("classes", key), calling)
    for kind in rules.combat.uses:
        yield from unknown(("combat", "uses", kind), kind, rules.weapons, "weapon")
    if rules.checks.chance > rules.checks.die:
        yield Issue(("checks",), "`chance` is above `die`, and X never exceeds Y. Lower it.")
    for key, ancestry in rules.ancestries.items():
        yield from _validate_ancestry(rules, ("ancestries", key), ancestry)


def _validate_class(rules: ItdatdRules, at: tuple[str, ...], calling: Calling) -> Iterator[Issue]:
    for key in ("combat_bonus", "skill_bonus"):
        yield from unknown((*at, key), getattr(calling, key), rules.tracks, "track")
    for name, track in calling.saves.items():
        yield from required((*at, "saves", name), name, saves.names(rules), "save")
        yield from required((*at, "saves", name), track, rules.tracks, "track")
    for kind in calling.kinds:
        yield from required((*at, "kinds"), kind, rules.kinds, "kind of class")


def _validate_ancestry(
    rules: ItdatdRules, at: tuple[str, ...], ancestry: Ancestry
) -> Iterator[Issue]:
    if not ancestry.ages:
        yield Issue((*at, "ages"), 'An ancestry needs a class. Add one, like fighter = "13+2d6".')
    for calling in ancestry.ages:
        yield from unknown((*at, "ages", calling), calling, rules.classes, "class")
    for benefit in ancestry.benefits:
        yield from required((*at, "benefits"), benefit, rules.benefits, "benefit")
    earlier = 0
    for name in STAGES:
        if stage := ancestry.stages.get(name):
            if stage.age < earlier:
                order = f"The {name} stage begins before the one ahead of it, at {earlier}."
                yield Issue((*at, "stages", name, "age"), f"{order} Put the ages in order.")
            earlier = stage.age
            slots = stages.slots(stage)
            if len(slots) > len({each for _, among in slots for each in among}) or any(
                slots.count(slot) > len(set(slot[1])) for slot in slots
            ):
                yield Issue(
                    (*at, "stages", name),
                    "There are too few attributes to choose among. Lower `count`.",
                )
