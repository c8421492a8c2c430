"""The rows of a monster's form: one for each key of its file, as far as the key applies."""

from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import fields

from gmscreen.actions import bestiary
from gmscreen.model.abilities import Ability, AbilityEffect
from gmscreen.model.creatures import Monster, MonsterAttack
from gmscreen.play import harm
from gmscreen.play.choices import fixed
from gmscreen.play.saving import saves_known
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import Choice, Chooser, Draft, Opt, Parameter
from gmscreen.words import clip, key_for, split_list

TABLES = ("attacks", "abilities")
_EFFECTS = ("asleep", "paralysed", "poisoned", "charmed", "frightened", "held", "blinded")


def names_in(draft: Draft, table: str) -> list[str]:
    return list(dict.fromkeys(map(key_for, split_list(draft.get(table)))))


def _offering(names: Callable[[AnyScene], Iterable[str]]) -> Chooser:
    return lambda scene, draft: map(Choice, names(scene))


def _abilities(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [Choice(name) for name in names_in(draft, "abilities")]


_types, _saves = harm.type_choices, _offering(lambda scene: saves_known(scene.system))
_spells = _offering(lambda scene: scene.system.spells)
_immunities = _offering(lambda scene: [*harm.types_known(scene), *_EFFECTS])

WHICH = Parameter(
    "monster", Opt("Which one to change.", "", bestiary.monsters), str, False, True, ""
)
LIKE = Parameter(
    "like", Opt("A monster to start from.", "", bestiary.monsters), str, False, False, ""
)
IN_FIGHT = Parameter("in_fight", Opt("Change those in the fight too."), bool, False, False, False)

_MONSTER = {
    "name": Opt("What it is called."),
    "hd": Opt("Hit dice as printed, such as 4+1. Nothing is rolled from them."),
    "hp": Opt("Hit points: a number, or dice that are rolled for each."),
    "ac": Opt("Armour class, or the game's like of it."),
    "attacks": Opt("Their names, such as: claw, bite. Each gets rows of its own."),
    "abilities": Opt("Their names, such as: numb, breath. Each gets rows of its own."),
    "immune": Opt("Types of damage, and effects.", "", _immunities, many=True),
    "resists": Opt("Types of damage that are halved.", "", _types, many=True),
    "vulnerable": Opt("Types of damage that are doubled.", "", _types, many=True),
    "harmed_only_by": Opt("Nothing else hurts it.", "", fixed("magic", "silver"), many=True),
    "regenerates": Opt("Points that it regains at the start of each of its turns."),
    "regeneration_stopped_by": Opt("Types of damage.", "", _types, many=True),
    "spells": Opt("Those it can cast.", "", _spells, many=True),
    "pools": Opt("Other pools, such as mp=4."),
    "move": Opt("As printed, such as: 30 ft, swim 40 ft."),
    "save": Opt("The number for its saves."),
    "morale": Opt("It stands if the morale dice come to this or less."),
    "initiative": Opt("A bonus to its initiative."),
    "xp": Opt("The XP for beating it."),
    "appearing": Opt("How many are usually met together: a number or dice."),
    "loot": Opt('What each carries: coin, dice, or a list such as ["2d6 gp", "{gems}"].'),
    "values": Opt("The game's other numbers, such as strength=3."),
    "nulls": Opt("Values that it lacks altogether, in games that have such a thing."),
    "notes": Opt("For the GM alone. A ¶ starts a new line."),
}
_ATTACK = {
    "damage": Opt("A number or dice."),
    "bonus": Opt("Its bonus to hit."),
    "count": Opt("How often it comes in a turn. 0 keeps it for when you name it."),
    "on_hit": Opt("An ability that falls on whoever is hit. A new name makes one.", "", _abilities),
    "type": Opt("Its type of damage.", "", _types),
    "pool": Opt("The pool that it wears down, if not the usual one."),
    "speed": Opt("In a round of phases, the earliest in which it strikes."),
}
_ABILITY = {
    "save": Opt("The save that a target rolls against it.", "", _saves),
    "damage": Opt("A number or dice, rolled once for all targets."),
    "damage_is_hp": Opt("The damage is the monster's current hit points."),
    "type": Opt("Its type of damage.", "", _types),
    "half": Opt("A made save halves the damage, where it would otherwise stop it."),
    "effect": Opt("What stays on a target. It gets rows of its own.", "", fixed(*_EFFECTS)),
    "kills": Opt("It kills whoever fails the save."),
    "drain": Opt("What it takes, such as level=1 or str=1d4."),
    "healing": Opt("Points that it heals: a number or dice."),
    "temp": Opt("Temporary points that it grants."),
    "cures": Opt("Effects that it ends.", "", fixed(*_EFFECTS), many=True),
    "targets": Opt("How many it can catch."),
    "uses": Opt("Uses a day. Blank for no limit."),
    "recharge": Opt("The faces of a d6 that bring it back.", "", fixed("5-6", "6", "4-6")),
    "cost": Opt("What it takes from the pool that pays for spells."),
    "level": Opt("Its level, where it counts as a spell."),
    "actions": Opt("How many actions it takes."),
    "speed": Opt("In a round of phases, the earliest in which it can be used."),
    "then": Opt("Another ability, which falls on whoever this one lands on.", "", _abilities),
    "text": Opt("Whatever the rows above can't say. It is shown to you as a reminder."),
    "when": Opt("When the text is shown.", "", fixed("turn", "hit", "hurt", "death")),
    "name": Opt("What it is called, if its key won't do."),
}
_EFFECT = {
    "lasts": Opt("Such as 3r, or 2d4 turns. Blank lasts until it is removed."),
    "helpless": Opt("Its bearer can't act."),
    "mods": Opt("Modifiers, such as attack=-2."),
    "damage": Opt("Damage at the start of each of the bearer's turns."),
    "type": Opt("The type of that damage.", "", _types),
    "healing": Opt("Healing at the start of each of the bearer's turns."),
    "ends_on_save": Opt("A save that its bearer rolls after each turn, to end it.", "", _saves),
    "held": Opt("It ends when the monster can no longer act, as a grab does."),
}
# Keys that mean nothing unless one of some others, in the same table, is given.
_FOLLOWS: dict[tuple[type, str], tuple[str, ...]] = {
    (Monster, "regeneration_stopped_by"): ("regenerates",),
    (Ability, "half"): ("damage", "damage_is_hp"),
    (Ability, "when"): ("text",),
    (AbilityEffect, "type"): ("damage",),
}


def rows_for(draft: Draft) -> Iterator[Parameter]:
    """A row is named by its dotted key. `attacks` and `abilities` hold the names of their parts."""
    for row in _rows(Monster, _MONSTER, "", draft):
        yield row
        for name in names_in(draft, row.name) if row.name in TABLES else ():
            if row.name == "attacks":
                yield from _rows(MonsterAttack, _ATTACK, f"attacks.{name}.", draft)
                continue
            for part in _rows(Ability, _ABILITY, f"abilities.{name}.", draft):
                yield part
                if part.name.endswith(".effect.name") and draft.get(part.name, "").strip():
                    yield from _rows(AbilityEffect, _EFFECT, f"abilities.{name}.effect.", draft)


def _rows(kind: type, about: dict[str, Opt], prefix: str, draft: Draft) -> Iterator[Parameter]:
    defaults = {field.name: field.default for field in fields(kind)}
    for key, opt in about.items():
        needed = _FOLLOWS.get((kind, key))
        if needed and not any(draft.get(prefix + each, "").strip() for each in (key, *needed)):
            continue
        name = prefix + key + ".name" * (key == "effect")
        default = defaults[key] if isinstance(defaults[key], int | str) else ""
        yield Parameter(name, opt, bool if default is False else str, False, False, default)


def label_of(key: str) -> str:
    """A part's rows stand indented under the row that names it."""
    first, *rest = key.replace("_", " ").split(".")
    if not rest:
        return first.upper() if first in ("hd", "hp", "ac", "xp") else first.capitalize()
    part, *keys = rest
    return f" {clip(part, 12)}: {' '.join(keys).replace('effect name', 'effect')}"
