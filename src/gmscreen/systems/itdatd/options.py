"""The options that create, choose and level-up share, with what a form offers for each."""

from functools import partial
from typing import Annotated

from gmscreen.dice.odds import extremes
from gmscreen.errors import Refusal
from gmscreen.play.choices import fixed, subject
from gmscreen.play.scores import read_scores
from gmscreen.play.verb import Choice, Draft, Opt
from gmscreen.systems.itdatd import ageing, beginnings, classes, languages, saves, stages
from gmscreen.systems.itdatd.ancestry import ancestry_of, calling_of
from gmscreen.systems.itdatd.rules import Adventurer, ItdatdScene, Passage, StageName
from gmscreen.systems.itdatd.tables import ATTRIBUTES
from gmscreen.words import matches


def ancestries(scene: ItdatdScene, draft: Draft) -> list[Choice]:
    known, usual = scene.rules.ancestries, scene.rules.creation.ancestry
    ordered = sorted(known, key=lambda key: key != usual)
    return [Choice(key, f"speed {known[key].speed} ft") for key in ordered]


def callings(scene: ItdatdScene, draft: Draft) -> list[Choice]:
    """Only those that the form's ancestry may take."""
    known, usual = scene.rules.classes, scene.rules.creation.calling
    ages = beginnings.starting_ages(
        scene.rules, ancestry_of(scene.rules, _drafted(scene, draft))[1]
    )
    return [
        Choice(key, f"grit {known[key].grit}, age {ages[key]}")
        for key in sorted(known, key=lambda key: key != usual)
        if key in ages
    ]


def _drafted(scene: ItdatdScene, draft: Draft) -> Adventurer:
    """The form's character. One yet to be made is as old as the dice could make them."""
    rules = scene.rules
    if "who" in draft:
        return scene.characters.get(subject(scene, draft)) or Adventurer(name="")
    ancestry, calling = (
        "".join(matches(draft.get(key, ""), known)[:1])
        for key, known in (("race", rules.ancestries), ("calling", rules.classes))
    )
    sketch = Adventurer(name="", ancestry=ancestry, calling=calling)
    ages = beginnings.starting_ages(rules, ancestry_of(rules, sketch)[1])
    try:
        age = extremes(str(draft.get("age") or ages.get(calling_of(rules, sketch)[0], 0)))[1]
        logic = read_scores(draft.get("scores"), ATTRIBUTES).get("logic")
    except Refusal:
        return sketch  # The preview shows what is wrong with a half-typed row.
    return Adventurer(name="", ancestry=ancestry, calling=calling, age=age, starting_logic=logic)


def _may_choose(name: StageName, scene: ItdatdScene, draft: Draft) -> bool:
    character = _drafted(scene, draft)
    stage = ageing.reached(scene.rules, character).get(name)
    unsettled = name not in character.stages or ageing.is_open(scene.rules, character, name)
    return bool(stage and stages.needs_choice(stage) and unsettled)


def _picks(name: StageName, scene: ItdatdScene, draft: Draft) -> list[Choice]:
    """What may come next in the list, and what it would do."""
    character = _drafted(scene, draft)
    if not (stage := ancestry_of(scene.rules, character)[1].stages.get(name)):
        return []
    named = [word.strip() for word in draft.get(name, "").split(",")[:-1]]
    offered = [Choice(stages.DECLINE, "decline")] * (stage.optional and not named)
    if not (slots := stages.slots(stage)):
        return [*offered, Choice(stages.ACCEPT, stages.offer(stage))]
    # A choice replaces the default, so the scores are shown as they were without it.
    made = character.stages.get(name, Passage()).changes
    scores = {each: score - made.get(each, 0) for each, score in character.scores.items()}
    for step, among in slots[len(named) :][:1]:
        offered += [
            Choice(each, f"{scores.get(each, '')} {step:+}".strip())
            for each in among
            if each not in named or stages.repeats(stage, (step, among), each)
        ]
    return offered


def _stage(name: StageName) -> Opt:
    about = f"The {name} stage's attributes, rises first, or none."
    return Opt(about, "LIST", partial(_picks, name), many=True, when=partial(_may_choose, name))


def _owes(mode: languages.Mode, scene: ItdatdScene, draft: Draft) -> bool:
    return languages.unchosen(scene.rules, _drafted(scene, draft), mode) > 0


def _tongues(mode: languages.Mode) -> Opt:
    about = f"Extra {mode} languages that high Logic starts with."
    return Opt(about, "LIST", languages.on_offer, many=True, when=partial(_owes, mode))


def _not_in_forms(scene: ItdatdScene, draft: Draft) -> bool:
    """A form needs its room to show the rolls. It has a key to reroll, and the sheet has `set`."""
    return False


def _saves(scene: ItdatdScene, draft: Draft) -> list[Choice]:
    book, character = scene.system.book, _drafted(scene, draft)
    kinds = saves.kinds(scene.rules)
    return [Choice(f"{kind}={saves.base(book, character, kind).amount}") for kind in kinds]


def _benefits(scene: ItdatdScene, draft: Draft) -> list[Choice]:
    offered = classes.benefits_on_offer(scene.rules, _drafted(scene, draft))
    return [Choice(key, usual=False) for key in offered]


def _owes_benefit(scene: ItdatdScene, draft: Draft) -> bool:
    return beginnings.owes_benefit(scene.rules, _drafted(scene, draft))


def _natives(scene: ItdatdScene, draft: Draft) -> list[Choice]:
    return [*map(Choice, ancestry_of(scene.rules, _drafted(scene, draft))[1].speaks_one_of)]


def _has_natives(scene: ItdatdScene, draft: Draft) -> bool:
    return bool(_natives(scene, draft))


def _has_build(scene: ItdatdScene, draft: Draft) -> bool:
    return bool(ancestry_of(scene.rules, _drafted(scene, draft))[1].build)


def _is_demanding(scene: ItdatdScene, draft: Draft) -> bool:
    """Rerolling by key is slow where the class has least scores."""
    return bool(calling_of(scene.rules, _drafted(scene, draft))[1].least)


def _is_entered(scene: ItdatdScene, draft: Draft) -> bool:
    """Whether Combat Bonus or saves come from the GM, and not from the class's table."""
    character = _drafted(scene, draft)
    calling = calling_of(scene.rules, character)[1]
    has_table = calling.combat_bonus and calling.saves
    return not has_table or character.combat_bonus is not None or bool(character.saves)


Benefit = Annotated[
    str | None, Opt("What the ancestry gives to the class.", "NAME", _benefits, when=_owes_benefit)
]
Native = Annotated[
    str | None,
    Opt("Their language, if there is a choice.", "LANGUAGE", _natives, when=_has_natives),
]
BuildOf = Annotated[
    str | None,
    Opt(
        "Which heights and weights to roll from.",
        "BUILD",
        fixed(*beginnings.SEXES),
        when=_has_build,
        seldom=True,
    ),
]
NoKit = Annotated[bool, Opt("Start with no gear, and all the rolled silver.", when=_not_in_forms)]
Young = Annotated[str | None, _stage("young")]
Prime = Annotated[str | None, _stage("prime")]
Mature = Annotated[str | None, _stage("mature")]
Aging = Annotated[str | None, _stage("aging")]
Elderly = Annotated[str | None, _stage("elderly")]
Speaks = Annotated[str | None, _tongues("spoken")]
Reads = Annotated[str | None, _tongues("written")]
TypedScores = Annotated[
    str | None, Opt("As brawn=16,logic=9, or eight in order. The rest are rolled.", many=True)
]
Playable = Annotated[
    bool, Opt("Roll again until the scores are playable, and suit the class.", when=_is_demanding)
]
Height = Annotated[str | None, Opt("In inches, if not rolled.", "INCHES", when=_not_in_forms)]
Weight = Annotated[str | None, Opt("In pounds, if not rolled.", "POUNDS", when=_not_in_forms)]
CombatBonus = Annotated[
    int | None, Opt("The Combat Bonus, if not from the class's table.", when=_is_entered)
]
TypedSaves = Annotated[
    str | None,
    Opt(
        "Save numbers, as breath=13,magic=14, or all in order.",
        "SAVES",
        _saves,
        many=True,
        when=_is_entered,
    ),
]
