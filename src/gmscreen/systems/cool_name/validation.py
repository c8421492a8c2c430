"""What `validate` finds wrong with a Cool Name character, or with house rules for it."""

from collections.abc import Iterator

from gmscreen.model.record import Issue, KeyPath
from gmscreen.play.references import required, unknown
from gmscreen.systems.cool_name import points
from gmscreen.systems.cool_name.rules import CoolCharacter, CoolRules
from gmscreen.systems.cool_name.sheet import defenses_named
from gmscreen.words import title


def validate_character(rules: CoolRules, character: CoolCharacter) -> Iterator[Issue]:
    yield from unknown(("caster",), character.caster, rules.casters, "caster")
    for name, score in character.scores.items():
        yield from unknown(("scores", name), name, rules.attributes, "attribute")
        if score < (least := rules.scores.least):
            yield Issue(("scores", name), f"{title(name)} can't be under {least}. Raise it.")
    for pool in character.wounds if rules.wounds else ():
        yield from unknown(("wounds", pool), pool, rules.vitality, "pool")
    for key in character.granted if rules.points else ():
        yield from unknown(("granted", key), key, points.LABELS, "kind of points")
    lists: dict[KeyPath, list[str]] = {("specializations",): character.specializations}
    lists |= {("mos", key, "defenses"): mo.defenses for key, mo in character.mos.items()}
    for at, names in lists.items():
        for name in names:
            if not defenses_named(rules, [name]):
                yield from unknown(at, name, rules.defenses, "defense")
    for key in defenses_named(rules, character.specializations):
        if not rules.defenses[key].specialization:
            yield Issue(("specializations",), f"{title(key)} takes no specialization. Remove it.")


def validate_rules(rules: CoolRules) -> Iterator[Issue]:
    uses: list[tuple[KeyPath, str]] = [
        (("combat", "melee"), rules.combat.melee),
        (("combat", "ranged"), rules.combat.ranged),
        *((("initiative", "attributes"), name) for name in rules.initiative.attributes),
        *((("casters", key), name) for key, name in rules.casters.items()),
        *((("vitality", key, "recovery"), each.recovery) for key, each in rules.vitality.items()),
        *((("defenses", key, "attribute"), each.attribute) for key, each in rules.defenses.items()),
    ]
    for at, name in uses:
        yield from required(at, name, rules.attributes, "attribute")
    for key, assault in rules.assaults.items():
        at = ("assaults", key)
        yield from unknown((*at, "attribute"), assault.attribute, rules.attributes, "attribute")
        yield from required((*at, "pool"), assault.pool, rules.vitality, "pool")
    for key, defense in rules.defenses.items():
        yield from required(("defenses", key, "pool"), defense.pool, rules.vitality, "pool")
    for pool in rules.armor_scores:
        yield from unknown(("armor_scores", pool), pool, rules.vitality, "pool")
    if rules.chapters and rules.chapters.first > len(rules.chapters.names):
        yield Issue(
            ("chapters", "first"), "No Chapter has that number. Add to `names`, or lower it."
        )
    for pool in rules.vitality:
        if all(defense.pool != pool for defense in rules.defenses.values()):
            cure = f'Add one under [defenses] with pool = "{pool}".'
            yield Issue(("vitality", pool), f"No defense guards {pool}. {cure}")
