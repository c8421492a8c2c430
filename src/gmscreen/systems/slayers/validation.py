"""What `validate` finds wrong with a Slayers character, or with house rules for Slayers."""

from collections.abc import Iterator

from gmscreen.model.record import Issue, KeyPath
from gmscreen.play.references import required, unknown
from gmscreen.play.sheet import Sheet
from gmscreen.systems.slayers.rules import SlayersCharacter, SlayersRules
from gmscreen.systems.slayers.sheet import slot_of
from gmscreen.words import title


def validate_character(
    rules: SlayersRules, character: SlayersCharacter, sheet: Sheet
) -> Iterator[Issue]:
    scores, first = [*rules.attributes, *rules.secondaries], rules.development.secondary_level
    yield from unknown(("race",), character.race, rules.races, "race")
    for pool in character.maximums:
        yield from unknown(("maximums", pool), pool, sheet.pools, "pool")
    for name in character.scores:
        yield from unknown(("scores", name), name, rules.attributes, "attribute")
    for name in character.granted:
        known = [*scores, *map(slot_of, rules.attributes)]
        yield from unknown(("granted", name), name, known, "score")
    for name, steps in character.raised.items():
        yield from unknown(("raised", name), name, scores, "score")
        if steps and name in rules.secondaries and character.level < first:
            yield Issue(("raised", name), f"Secondaries open at level {first}. Take this one back.")
    for level, dice in character.levels.items():
        for name in dice:
            yield from unknown(("levels", str(level), name), name, rules.attributes, "attribute")
        if level > character.level:
            ahead = f"Level {level} has dice, but `level` is {character.level}. Change one."
            yield Issue(("levels", str(level)), ahead)
    for name in rules.attributes:
        if (held := sheet.total(slot_of(name))) < 0:
            yield Issue(("raised",), f"The {title(name)} slot is overspent by {-held}. Raise less.")


def validate_rules(rules: SlayersRules) -> Iterator[Issue]:
    names, rule, pools = rules.attributes, rules.development, rules.creation.maximums
    yield from required(("creation", "race"), rules.creation.race, rules.races, "race")
    uses: dict[KeyPath, str] = {
        ("combat", "initiative"): rules.combat.initiative,
        ("mitigation", "damage"): rules.mitigation.damage,
        ("mitigation", "effect"): rules.mitigation.effect,
        ("checks", "save"): rules.checks.save,
        **{("secondaries", key, "tied"): each.tied for key, each in rules.secondaries.items()},
        **{("races", key, "start", n): n for key, race in rules.races.items() for n in race.start},
    }
    for at, name in uses.items():
        yield from required(at, name, names, "attribute")
    for kind, style in (("martial", rules.combat.martial), ("spell", rules.combat.spell)):
        yield from required(("combat", kind, "pool"), style.pool, pools, "pool")
        for name in (style.accuracy, style.power, *style.shown):
            yield from required(("combat", kind), name, rules.secondaries, "secondary")
    for length, shares in (("night", rules.rest.night), ("day", rules.rest.day)):
        for pool in shares:
            yield from unknown(("rest", length, pool), pool, pools, "pool")
    if rule.keep > (most := min(rule.roll, len(set(names)))):
        yield Issue(("development", "keep"), f"At most {most} dice can be kept. Lower `keep`.")
