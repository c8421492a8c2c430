"""What `validate` finds wrong with a Lucky Stars character, or with house rules for it."""

from collections.abc import Iterator

from gmscreen.model.record import Issue, KeyPath
from gmscreen.play.references import required, unknown
from gmscreen.systems.lucky_stars.rules import NULL, LuckyCharacter, LuckyRules
from gmscreen.systems.lucky_stars.sheet import unspent_points


def validate_character(rules: LuckyRules, character: LuckyCharacter) -> Iterator[Issue]:
    names, cap = rules.attributes.names, rules.attributes.cap
    for name in character.scores:
        yield from unknown(("scores", name), name, names, "attribute")
        if (base := character.base(name)) > cap:
            over = f"{name.upper()} is {base} before modifiers, and the cap is {cap}. Lower it."
            yield Issue(("scores", name), over)
    for name, points in character.raised.items():
        yield from unknown(("raised", name), name, names, "attribute")
        if points and character.scores.get(name) == NULL:
            yield Issue(("raised", name), f"{name.upper()} is null. Move its points elsewhere.")
    if rules.sizes:
        yield from unknown(("size",), character.size, rules.sizes, "size")
    if (extra := -unspent_points(rules, character)) > 0:
        yield Issue(
            ("raised",), f"The attribute points spent are {extra} too many. Take some back."
        )


def validate_rules(rules: LuckyRules) -> Iterator[Issue]:
    names = rules.attributes.names
    uses: list[tuple[KeyPath, str]] = [
        (("checks", "save"), rules.checks.save),
        (("vitality", "attribute"), rules.vitality.attribute),
        (("speed", "attribute"), rules.speed.attribute),
        (("combat", "melee"), rules.combat.melee),
        (("combat", "ranged"), rules.combat.ranged),
        *((("combat", "initiative"), name) for name in rules.combat.initiative),
        *((("defense", "attributes"), name) for name in rules.defense.attributes),
        *(
            (("monsters", key, "nulls"), n)
            for key, one in rules.monsters.items()
            for n in one.nulls
        ),
    ]
    for at, name in (*uses, *_attributes_in_fights(rules)):
        yield from required(at, name, names, "attribute")
    if len(set(names)) < len(names):
        yield Issue(("attributes",), "An attribute is listed twice. List each once.")
    if wounds := rules.wounds:
        named: list[tuple[KeyPath, str]] = [(("wounds", "bleeding_as"), wounds.bleeding_as)]
        for key, each in wounds.severities.items():
            at = ("wounds", "severities", key, "reopens_as")
            named += [(at, each.reopens_as)] * bool(each.reopens_as)
        if dying := rules.dying:
            named += [
                (("dying", "lethal"), dying.lethal),
                (("dying", "nonlethal"), dying.nonlethal),
            ]
        for at, name in named:
            yield from required(at, name, wounds.severities, "severity")


def _attributes_in_fights(rules: LuckyRules) -> Iterator[tuple[KeyPath, str]]:
    for table in ("stress", "wounds", "carrying"):
        if rule := getattr(rules, table):
            yield (table, "attribute"), rule.attribute
    if rules.dying:
        yield ("dying", "check", "attribute"), rules.dying.check.attribute
    for key, deed in rules.actions.items():
        yield from ((("actions", key), name) for name in (*deed.contest, *deed.against))
    for key, condition in rules.conditions.items():
        for check in (condition.nausea, condition.suffocates):
            if check:
                yield ("conditions", key), check.attribute
