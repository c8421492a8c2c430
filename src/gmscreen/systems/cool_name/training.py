"""MOs and defence specializations."""

from typing import Annotated

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model.events import Kind
from gmscreen.play.choices import WhoOfParty, subject
from gmscreen.play.scene import without
from gmscreen.play.sentences import Name
from gmscreen.play.verb import CHARACTER, PARTY, Action, Arg, Choice, Draft, Key, Opt
from gmscreen.play.who import find_character
from gmscreen.systems.cool_name import points
from gmscreen.systems.cool_name.rules import CoolCharacter, CoolRules, CoolScene, Mo
from gmscreen.systems.cool_name.sheet import defenses_named, mo_name
from gmscreen.words import (
    key_for,
    listing,
    pick,
    proper_name,
    slug,
    split_list,
    title,
    whole_number,
)


def all_defenses(scene: CoolScene, draft: Draft) -> list[Choice]:
    return [Choice(key, title(each.attribute)) for key, each in scene.rules.defenses.items()]


def specialties(scene: CoolScene, draft: Draft) -> list[Choice]:
    known = scene.rules.defenses.items()
    return [Choice(key, f"{each.specialization:+}") for key, each in known if each.specialization]


def counts_points(scene: CoolScene, draft: Draft) -> bool:
    return scene.rules.points is not None


def exceptional(scene: CoolScene, draft: Draft) -> list[Choice]:
    return [Choice(key) for key in scene.rules.exceptional]


def read_exceptional(rules: CoolRules, typed: str | None) -> list[str]:
    """Any name will do. Those that the rules make something of are spelt out."""
    names = [] if slug(typed or "") == "none" else map(proper_name, split_list(typed))
    known = {key: title(key).title() for key in rules.exceptional}
    return list(dict.fromkeys(known.get(slug(name), name) for name in names))


def mos(scene: CoolScene, draft: Draft) -> list[Choice]:
    character = scene.characters.get(subject(scene, draft))
    return [Choice(key, str(mo.score)) for key, mo in character.mos.items()] if character else []


def find_mo(scene: CoolScene, who: str, typed: str) -> str:
    known = scene.characters[who].mos if who in scene.characters else {}
    names = {key: mo_name(key, mo) for key, mo in known.items()}
    return pick(typed, names, f"MO of {scene.name(who)}'s called")


def with_mo(
    scene: CoolScene, character: CoolCharacter, typed: str, score: int | None, lists: str | None
) -> tuple[CoolCharacter, str]:
    """Adds an MO. For one that is there already, what is not given stays."""
    name = proper_name(typed)
    key = key_for(name, {key: mo_name(key, mo) for key, mo in character.mos.items()})
    implied = name in (key, title(key))
    mo = character.mos.get(key, Mo(scene.rules.creation.mo_score, "" if implied else name))
    if score is not None:
        if score < 0:
            raise Refusal("An MO's score can't be negative. Give 0 or more.")
        mo = replace(mo, score=score)
    if lists is not None:
        named = [] if slug(lists) == "none" else split_list(lists)
        picked = (pick(each, list(scene.rules.defenses), "defense") for each in named)
        mo = replace(mo, defenses=list(dict.fromkeys(picked)))
    adds = listing(map(title, defenses_named(scene.rules, mo.defenses))) or "no defense"
    words = f"{mo_name(key, mo)} {mo.score}, which lists {adds}"
    return replace(character, mos={**character.mos, key: mo}), words


def with_mos(rules: CoolRules, character: CoolCharacter, typed: str) -> CoolCharacter:
    """From a cell such as `Shepherd 1, Watchwoman 2`. Each that they have keeps its defences."""
    names, mos = {key: mo_name(key, mo) for key, mo in character.mos.items()}, {}
    for piece in split_list(typed.replace(";", ",")):
        words, _, last = piece.rpartition(" ")
        score = whole_number(last.strip("(+)"), "An MO") if last.strip("(+)").isdecimal() else None
        name = proper_name(piece if score is None else words)
        key = key_for(name, names)
        new = Mo(rules.creation.mo_score, "" if name in (key, title(key)) else name)
        mo = character.mos.get(key, new)
        mos[key], names[key] = mo if score is None else replace(mo, score=score), name
    return replace(character, mos=mos)


def specialized(scene: CoolScene, character: CoolCharacter, typed: str) -> CoolCharacter:
    rules = scene.rules
    key = pick(typed, list(rules.defenses), "defense")
    if not rules.defenses[key].specialization:
        known = listing((choice.value for choice in specialties(scene, {})), "or")
        raise Refusal(f"{title(key)} takes no specialization. Choose {known}.")
    if key in defenses_named(rules, character.specializations):
        raise Refusal(f"{character.name} has that one, and it counts once. Choose another.")
    return replace(character, specializations=[*character.specializations, key])


def _retrain(scene: CoolScene, who: str, character: CoolCharacter, news: str) -> None:
    before = scene.sheet(who)
    scene.put(who, character)
    moved = [
        f"{value.label} {before.total(key)} → {value.total}"
        for key in scene.rules.defenses
        if (value := scene.sheet(who).values[key]).total != before.total(key)
    ]
    left = points.in_words(scene.sheet(who), points.TRAINING)
    told = f" {news}. {', '.join(moved) or 'No defense changes'}. {left}".rstrip()
    scene.tell(Kind.DEVELOPMENT, Name(who), told)
    if fault := points.lacks_footing(scene.rules, character):
        scene.tell(Kind.ADVICE, fault, about=[who])


class AddMo(Action, frozen=True, kw_only=True):
    """Enter an MO with its score and defenses, or change one."""

    verb = "mo add"
    key = Key("m", "MO", (PARTY, CHARACTER), rank=15, form=True)

    who: WhoOfParty
    name: Annotated[str, Arg("The MO.", "NAME", rest=True)]
    score: Annotated[int | None, Opt("Its score.")] = None
    defenses: Annotated[
        str | None, Opt("What it lists: dodge,mind, or none.", "LIST", all_defenses, many=True)
    ] = None

    def apply(self, scene: CoolScene) -> None:
        who = find_character(scene, self.who)
        trained, words = with_mo(scene, scene.characters[who], self.name, self.score, self.defenses)
        _retrain(scene, who, trained, f"has the MO {words}")


class RemoveMo(Action, frozen=True, kw_only=True):
    """Take an MO off the sheet."""

    verb = "mo remove"
    key = Key("M", "drop MO", (PARTY, CHARACTER))

    who: WhoOfParty
    name: Annotated[str, Arg("The MO.", "NAME", mos, rest=True)]

    def apply(self, scene: CoolScene) -> None:
        who = find_character(scene, self.who)
        character, key = scene.characters[who], find_mo(scene, who, self.name)
        news = f"gives up the MO {mo_name(key, character.mos[key])}"
        _retrain(scene, who, replace(character, mos=without(character.mos, key)), news)


class Specialize(Action, frozen=True, kw_only=True):
    """Take a specialization in a body defense, or with --other, in anything else."""

    verb = "specialize"
    key = Key("s", "specialize", (PARTY, CHARACTER), rank=16)

    who: WhoOfParty
    defense: Annotated[str, Arg("Dodge, parry or block.", "DEFENSE", specialties)]
    remove: Annotated[bool, Opt("Give it up instead.")] = False
    other: Annotated[
        bool, Opt("It is no defense: only note it, and its cost.", when=counts_points)
    ] = False

    def apply(self, scene: CoolScene) -> None:
        who = find_character(scene, self.who)
        character = scene.characters[who]
        if self.other:
            self.note(scene, who, character)
        elif self.remove:
            held = defenses_named(scene.rules, character.specializations)
            key = pick(self.defense, held, f"specialization of {character.name}'s called")
            left = replace(character, specializations=[each for each in held if each != key])
            _retrain(scene, who, left, f"gives up the {title(key)} specialization")
        else:
            trained = specialized(scene, character, self.defense)
            _retrain(scene, who, trained, f"specializes in {title(trained.specializations[-1])}")

    def note(self, scene: CoolScene, who: str, character: CoolCharacter) -> None:
        held = character.other_specializations
        if not scene.rules.points:
            raise Refusal("These rules count no Training Points. Note it with `jot`.")
        if self.remove:
            name = pick(self.defense, held, f"specialization of {character.name}'s called")
            held, news = [each for each in held if each != name], f"gives up {name}"
        elif (name := proper_name(self.defense)).casefold() in map(str.casefold, held):
            raise Refusal(f"{character.name} has that one, and it counts once. Choose another.")
        else:
            held, news = [*held, name], f"specializes in {name}"
        _retrain(scene, who, replace(character, other_specializations=held), news)
