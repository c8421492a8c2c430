"""The leyscarred's mutations: those that a roll brings, and those that a player may take."""

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model.events import Kind
from gmscreen.play.sentences import Name
from gmscreen.play.verb import Choice, Draft
from gmscreen.systems.tiat.rules import TiatCharacter, TiatRules, TiatScene
from gmscreen.words import listing, pick


def from_roll(rules: TiatRules, ability: str, roll: int) -> str:
    kind = "harmful" if roll < rules.abilities.least else "helpful"
    told = f"{kind} ({ability.upper()} rolled {roll})"
    if not rules.mutations:
        return told
    return f"{told}, {'physical' if ability in rules.mutations.physical else 'mental'}"


def offers(rules: TiatRules) -> dict[str, list[str]]:
    return rules.mutations.offers if rules.mutations else {}


def offer_choices(scene: TiatScene, draft: Draft) -> list[Choice]:
    return [Choice(key, ", ".join(kinds)) for key, kinds in offers(scene.rules).items()]


def owed(rules: TiatRules, character: TiatCharacter) -> list[str]:
    """For the sheet's list of choices."""
    if not (character.mutations_offered and offers(rules)):
        return []
    return [f"mutations ({listing(offers(rules), 'or')})"]


def take(scene: TiatScene, character: TiatCharacter, typed: str | None) -> TiatCharacter:
    if not typed:
        return character
    if not (listed := offers(scene.rules)):
        raise Refusal("These rules offer no mutations. Leave out --mutations.", about=typed)
    by_count = {str(len(kinds)): key for key, kinds in listed.items()}
    kinds = listed[pick(by_count.get(typed.strip(), typed), listed, "offer of mutations")]
    if kinds and not character.mutations_offered:
        cause = "Mutations are offered once, to a race that mutates, if no roll brought one."
        scene.forbid(cause, "Leave out --mutations", about=typed)
    taken = [f"{kind} (chosen)" for kind in kinds]
    return replace(character, mutations=[*character.mutations, *taken], mutations_offered=False)


def tell_of(scene: TiatScene, who: str, mutations: list[str]) -> None:
    for mutation in mutations:
        scene.tell(Kind.PENDING, Name(who), f" has a mutation for the GM to name: {mutation}.")
