"""Age: the stages of life in order from young, their limits, and birthdays."""

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model.calendar import years_between
from gmscreen.model.events import Kind
from gmscreen.play.sentences import Name, Piece, gm
from gmscreen.systems.itdatd import stages
from gmscreen.systems.itdatd.ancestry import ancestry_of
from gmscreen.systems.itdatd.grit import refit
from gmscreen.systems.itdatd.rules import (
    STAGES,
    Adventurer,
    ItdatdRules,
    ItdatdScene,
    Passage,
    Stage,
    StageName,
)
from gmscreen.systems.itdatd.scores import Scores, scores_of, starting_logic
from gmscreen.words import title

Given = dict[StageName, str]


def reached(rules: ItdatdRules, character: Adventurer) -> dict[StageName, Stage]:
    life, age = ancestry_of(rules, character)[1].stages, character.age
    return {
        name: life[name]
        for name in STAGES
        if age is not None and name in life and life[name].age <= age
    }


def due(rules: ItdatdRules, character: Adventurer) -> list[StageName]:
    return [name for name in reached(rules, character) if name not in character.stages]


def is_green(rules: ItdatdRules, character: Adventurer) -> bool:
    """Not yet long enough on the road for ageing to pass the starting limits."""
    return character.years_adventured < rules.ageing.free_after_years


def is_open(rules: ItdatdRules, character: Adventurer, name: StageName) -> bool:
    passage = character.stages.get(name)
    return bool(passage and passage.open and not character.years_adventured)


def live_through(
    scene: ItdatdScene, character: Adventurer, given: Given, *, settle: bool = False
) -> Adventurer:
    """Applies the stages that are due or `given`, and any after them again, since order counts.

    It stops at a choice that nobody has made, unless `settle` has it take the default.
    """
    life = reached(scene.rules, character)
    _check_given(scene, character, given)
    names = list(life)
    while names and names[0] in character.stages and names[0] not in given:
        del names[0]
    lived = {name: character.stages[name] for name in names if name in character.stages}
    scores, passages = scores_of(scene.rules, character), dict(character.stages)
    for passage in lived.values():
        scores |= {each: scores[each] - step for each, step in passage.changes.items()}
    for place, name in enumerate(names):
        stage, old = life[name], lived.get(name)
        defaulted = False
        if name in given:
            steps = stages.read_choice(name, stage, given[name])
        elif old and not old.open:
            steps = old.changes | old.skipped
        elif not stages.needs_choice(stage):
            steps = stage.fixed
        elif settle or any(later in given or later in lived for later in names[place:]):
            steps, defaulted = _default(scene.rules, character, stage, scores), True
        else:
            break
        passage = replace(_within_limits(scene, character, stage, steps, scores), open=defaulted)
        scores |= {each: scores[each] + step for each, step in passage.changes.items()}
        passages[name] = passage
        if passage != old:
            scene.tell(Kind.AGE, _news(character.name, name, stage, passage))
    if passages == character.stages:
        return character
    began = starting_logic(scene.rules, character)
    if lived:
        # A starting choice was made late, so the start of play moves with it.
        began += scores["logic"] - scores_of(scene.rules, character)["logic"]
    return replace(character, scores=scores, stages=passages, starting_logic=began)


def outcome(passage: Passage) -> str:
    made = stages.spell_changes(passage.changes) or "no change"
    skipped = stages.spell_changes(passage.skipped)
    return f"{made} ({skipped} skipped at the limit)" if skipped else made


def keep_birthdays(scene: ItdatdScene) -> None:
    """A birthday falls on each anniversary of joining the party."""
    calendar = scene.settings.calendar
    for who in scene.living():
        character = scene.characters[who]
        joined = scene.settings.began if character.joined is None else character.joined
        years = years_between(calendar, joined.day, scene.now.day)
        if character.age is None or years <= character.years_adventured:
            continue
        age = character.age + years - character.years_adventured
        scene.tell(Kind.AGE, Name(who), f" is now {age}.")
        with scene.concerning(who):
            older = live_through(scene, replace(character, age=age, years_adventured=years), {})
        refit(scene, who, older)
        for name in due(scene.rules, older)[:1]:
            invitation = _invitation(older.name, name, reached(scene.rules, older)[name])
            scene.tell(Kind.PENDING, invitation, about=[who])


def _news(who: str, name: str, stage: Stage, passage: Passage) -> Piece:
    if passage.open and stage.optional:
        return gm(_invitation(who, name, stage))
    rider = f" This is the default: `choose --{name}` changes it." * passage.open
    return f"{who}, {name}: {outcome(passage)}.", gm(rider)


def _invitation(who: str, name: str, stage: Stage) -> str:
    return f"{who} {'may' if stage.optional else 'must'} `choose --{name}`: {stages.offer(stage)}."


def _check_given(scene: ItdatdScene, character: Adventurer, given: Given) -> None:
    ancestry = ancestry_of(scene.rules, character)[1]
    for name in given:
        if name not in ancestry.stages:
            raise Refusal(f"The {ancestry.name.lower()} has no {name} stage. Leave out --{name}.")
        if name not in reached(scene.rules, character):
            now = "has no age" if character.age is None else f"is {character.age}"
            begins = f"the {name} stage begins at {ancestry.stages[name].age}"
            raise Refusal(f"{character.name} {now}, and {begins}. Leave out --{name}.")
        if name in character.stages and not is_open(scene.rules, character, name):
            settled = outcome(character.stages[name])
            scene.forbid(f"{character.name}'s {name} stage is settled: {settled}.")


def _limit_passed(rules: ItdatdRules, character: Adventurer, score: int, step: int) -> int | None:
    """Only the limit that a step moves towards can stop it: a 4 may still rise to 5."""
    limits = rules.ageing if is_green(rules, character) else rules.attributes
    if step > 0 and score + step > limits.most:
        return limits.most
    return limits.least if step < 0 and score + step < limits.least else None


def _within_limits(
    scene: ItdatdScene, character: Adventurer, stage: Stage, steps: Scores, scores: Scores
) -> Passage:
    """A step past a limit is refused if the stage is optional, and skipped if it is not."""
    changes: Scores = {}
    skipped: Scores = {}
    for attribute, step in steps.items():
        limit = _limit_passed(scene.rules, character, scores[attribute], step)
        if limit is not None and stage.optional:
            past = f"{'above' if step > 0 else 'below'} {limit}"
            reason = f"Age can't take {title(attribute)} {scores[attribute]} {past}."
            scene.forbid(reason, "Make another choice")
        if limit is not None and not stage.optional:
            skipped[attribute] = step
        elif step:
            changes[attribute] = step
    return Passage(changes, skipped)


def _default(rules: ItdatdRules, character: Adventurer, stage: Stage, scores: Scores) -> Scores:
    """An optional stage is declined. Otherwise the highest scores that can move, do."""
    if stage.optional:
        return {}
    chosen: Scores = {}
    for step, among in stages.slots(stage):
        free = sorted((each for each in among if each not in chosen), key=lambda a: -scores[a])
        able = [a for a in free if _limit_passed(rules, character, scores[a], step) is None]
        chosen |= dict.fromkeys((able or free)[:1], step)
    return stages.with_fixed(stage, chosen)
