"""Taking a trait, a proficiency or an ability, and giving one up."""

from typing import Annotated

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model.events import Kind
from gmscreen.play.choices import WhoOfParty, member
from gmscreen.play.scene import AnyScene
from gmscreen.play.sentences import Name
from gmscreen.play.verb import CHARACTER, PARTY, Action, Arg, Choice, Draft, Key, Role
from gmscreen.play.who import find_character
from gmscreen.systems.lucky_stars import features
from gmscreen.systems.lucky_stars.creation import rescore
from gmscreen.systems.lucky_stars.rules import LuckyRules, LuckyScene, lacking
from gmscreen.words import counted, key_for, pick, proper_name, same_name, title


def _types(rules: LuckyRules, with_a: str) -> list[str]:
    if with_a == "armour":
        return list(rules.armour)
    families = (each.type for each in rules.weapons.values() if each.type)
    return list(dict.fromkeys([*rules.weapons, *families]))


def _listed(scene: LuckyScene, draft: Draft) -> list[Choice]:
    found = scene.rules.features.items()
    plain = [Choice(key, rule.text, usual=False) for key, rule in found if not rule.with_a]
    return plain + [
        Choice(f"{key}-{subject}", usual=False)
        for key, rule in found
        if rule.with_a
        for subject in _types(scene.rules, rule.with_a)
    ]


def _held(scene: LuckyScene, draft: Draft) -> list[Choice]:
    held = scene.characters[member(scene, draft)].features
    return [Choice(key) for key in dict.fromkeys(map(key_for, held))]


class AddFeature(Action, frozen=True, kw_only=True):
    """Take a trait, a proficiency or an ability. One that isn't listed is kept as a name."""

    verb = "feature add"
    key = Key("F", "feature", (PARTY, CHARACTER))

    who: WhoOfParty
    name: Annotated[
        str, Arg("Such as alert, or weapon pistol.", "NAME", _listed, rest=True, role=Role.NAME)
    ]

    @classmethod
    def unavailable(cls, scene: AnyScene) -> str:
        return "" if scene.rules.features else lacking("features")

    def apply(self, scene: LuckyScene) -> None:
        who, name = find_character(scene, self.who), proper_name(self.name)
        character, most = scene.characters[who], 1
        if listed := features.read(scene.rules, name):
            rule, most = listed.rule, listed.rule.times
            name = rule.name or title(listed.id)
            if rule.with_a:
                types = _types(scene.rules, rule.with_a)
                if not listed.subject:
                    raise Refusal(f"{name} needs a type, as in '{name} {types[0]}'.")
                own = [key for key in character.gear if key == listed.subject]
                name += f": {pick(listed.subject, {*types, *own}, f'type of {rule.with_a}')}"
            for attribute, least in rule.needs.items():
                if character.base(attribute) < least:
                    scene.forbid(f"{name} needs {attribute.upper()} {least}.")
        if sum(same_name(name, each) for each in character.features) >= most:
            times = f" {counted(most, 'time')}" if most > 1 else ""
            raise Refusal(f"{character.name} has {name}{times} already. Choose another.")
        news = rescore(scene, who, replace(character, features=[*character.features, name]))
        kept = "" if listed else ", which changes no number"
        scene.tell(Kind.DEVELOPMENT, Name(who), f" takes {name}{kept}.", news)


class RemoveFeature(Action, frozen=True, kw_only=True):
    """Give up a trait, a proficiency or an ability."""

    verb = "feature remove"
    key = Key("X", "drop feature", (PARTY, CHARACTER))

    who: WhoOfParty
    name: Annotated[str, Arg("The feature.", "NAME", _held, rest=True)]

    @classmethod
    def unavailable(cls, scene: AnyScene) -> str:
        return AddFeature.unavailable(scene)

    def apply(self, scene: LuckyScene) -> None:
        who = find_character(scene, self.who)
        character = scene.characters[who]
        names, kept = {key_for(each): each for each in character.features}, [*character.features]
        kept.remove(name := names[pick(self.name, names, f"feature of {character.name}'s called")])
        news = rescore(scene, who, replace(character, features=kept))
        scene.tell(Kind.DEVELOPMENT, Name(who), f" gives up {name}.", news)
