"""Rolling the attributes down the line, and when a character is unplayable."""

from collections.abc import Mapping

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.play.scores import read_scores
from gmscreen.systems.itdatd.beginnings import shortfall
from gmscreen.systems.itdatd.grit import level_of
from gmscreen.systems.itdatd.rules import Adventurer, Calling, ItdatdRules, ItdatdScene
from gmscreen.systems.itdatd.tables import ATTRIBUTES, Attribute
from gmscreen.words import listing, title

Scores = dict[Attribute, int]

_MOST_REROLLS = 300


def scores_of(rules: ItdatdRules, character: Adventurer) -> Scores:
    return {each: character.scores.get(each, rules.attributes.usual) for each in ATTRIBUTES}


def before_ageing(rules: ItdatdRules, character: Adventurer) -> Scores:
    passages = character.stages.values()
    return {
        attribute: score - sum(passage.changes.get(attribute, 0) for passage in passages)
        for attribute, score in scores_of(rules, character).items()
    }


def starting_logic(rules: ItdatdRules, character: Adventurer) -> int:
    """What decides the languages and letters that someone begins with."""
    recorded = character.starting_logic
    return scores_of(rules, character)["logic"] if recorded is None else recorded


def with_score(
    rules: ItdatdRules, character: Adventurer, attribute: Attribute, score: int
) -> Adventurer:
    """Before play, a change of Logic is a correction, and so changes the starting languages."""
    if attribute == "logic":
        began = starting_logic(rules, character) if has_played(character) else score
        character = replace(character, starting_logic=began)
    return replace(character, scores=character.scores | {attribute: score})


def roll_scores(
    scene: ItdatdScene, typed: str | None, calling: Calling, *, until_playable: bool
) -> Scores:
    """Down the line, passing over those that were typed. A playable set suits the class too."""
    attributes, given = scene.rules.attributes, read_scores(typed, ATTRIBUTES)
    for attribute, score in given.items():
        if not attributes.least <= score <= attributes.most:
            span = f"{attributes.least} to {attributes.most}"
            scene.forbid(f"{title(attribute)} runs from {span}.", "Give a score in range")
    for _ in range(_MOST_REROLLS):
        scores = {
            each: given[each] if each in given else scene.roll(attributes.dice).total
            for each in ATTRIBUTES
        }
        unmet = shortfall(calling, scores)
        reasons = unplayable(scene.rules, scores) or (unmet and f"the class needs {unmet}")
        if not (until_playable and reasons):
            return scores
    raise Refusal(f"Every set is unplayable ({reasons}). Give other scores, or drop --playable.")


def unplayable(rules: ItdatdRules, scores: Mapping[Attribute, int]) -> str:
    """The reasons, if there are any."""
    rule = rules.unplayable
    abysmal = [f"{title(each)} {n}" for each, n in scores.items() if n <= rule.any_at_most]
    low = sum(score <= rule.low for score in scores.values())
    return listing(
        abysmal
        + [f"{low} scores of {rule.low} or under"] * (low >= rule.low_count)
        + [f"no score above {rule.none_above}"] * (max(scores.values()) <= rule.none_above)
    )


def has_played(character: Adventurer) -> bool:
    risen, schooled = level_of(character) > 1, character.last_downtime is not None
    return bool(character.xp or character.years_adventured or risen or schooled)


def reroll_offer(rules: ItdatdRules, character: Adventurer) -> str:
    """Why the scores may be rolled again, for as long as the character is new."""
    if has_played(character) or not character.scores:
        return ""
    return unplayable(rules, before_ageing(rules, character))
