"""Rolling and assigning one's own attributes, and raising them with levels."""

from collections import Counter
from typing import Annotated

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model.events import Kind
from gmscreen.play.choices import WhoOfParty, member
from gmscreen.play.game_verbs import LevelUp, RaceInName
from gmscreen.play.gear import starting_gear
from gmscreen.play.on_paper import CreateOrEnter
from gmscreen.play.scores import level_after, split_scores
from gmscreen.play.sentences import Name
from gmscreen.play.verb import CHARACTER, PARTY, Action, Arg, Choice, Draft, Key, Opt
from gmscreen.play.who import find_character
from gmscreen.systems.lucky_stars import features, luck
from gmscreen.systems.lucky_stars.rules import (
    NULL,
    LuckyCharacter,
    LuckyRules,
    LuckyScene,
    Score,
    lacking,
)
from gmscreen.systems.lucky_stars.sheet import scores_line, unspent_points
from gmscreen.words import counted, pick, proper_name, slug, split_pairs, whole_number


def read_score(text: str, attribute: str) -> Score:
    return NULL if slug(text) in (NULL, "n") else whole_number(text, attribute.upper())


def arranged(rolls: dict[str, int], typed: str, names: list[str]) -> dict[str, int]:
    """The same rolls, moved: `dex=3,agi=2`, or `dex,agi` for the highest first.

    An attribute that is not named keeps its roll, unless that roll was taken.
    """
    if "=" in typed:
        pairs = split_pairs([typed]).items()
        asked = [(pick(key, names, "attribute"), whole_number(n, key)) for key, n in pairs]
    else:
        named = [pick(key, names, "attribute") for key in typed.replace(",", " ").split()]
        best = sorted(rolls.values(), reverse=True)
        asked = list(zip(named, best + [0] * len(named), strict=False))
    left, placed = Counter(rolls.values()), {}
    for name, roll in asked:
        if name in placed:
            raise Refusal(f"{name.upper()} takes one roll. Name each attribute once.")
        if name not in rolls:
            raise Refusal(f"{name.upper()} is null or given, and takes no roll. Leave it out.")
        if not left[roll]:
            held = " ".join(map(str, sorted(left.elements(), reverse=True)))
            raise Refusal(f"No {roll} is left for {name.upper()}. Choose from {held}.")
        placed[name] = roll
        left[roll] -= 1
    for name, roll in rolls.items():
        if name not in placed and left[roll]:
            placed[name] = roll
            left[roll] -= 1
    spare = left.elements()
    return {name: placed[name] if name in placed else next(spare) for name in rolls}


def newcomer(scene: LuckyScene, name: str) -> LuckyCharacter:
    creation = scene.rules.creation
    gear = starting_gear(creation.kit)
    return LuckyCharacter(name=name, coin=creation.coin, gear=gear)


def with_points_spent(rules: LuckyRules, character: LuckyCharacter, level: int) -> LuckyCharacter:
    """At this level, with the same base values. Its points are taken to be in the highest."""
    bases = {name: character.base(name) for name, n in character.scores.items() if n != NULL}
    raised: Counter[str] = Counter()
    for _ in range(level // rules.advancement.point_every if bases else 0):
        highest = max(bases, key=lambda name: bases[name])
        bases[highest] -= 1
        raised[highest] += 1
    return replace(
        character, level=level, scores={**character.scores, **bases}, raised=dict(raised)
    )


def rescore(scene: LuckyScene, who: str, character: LuckyCharacter) -> str:
    """Puts in new base values. DEF and VIT move as far as their maximums do."""
    before, states = scene.sheet(who), scene.states(who)
    current = {pool: scene.pool(who, pool) for pool in ("def", "vit")}
    scene.put(who, character)
    for pool, now in current.items():
        moved = scene.sheet(who).pools[pool].total - before.pools[pool].total
        scene.set_pool(who, pool, max(min(now, 1), now + moved))
    return scene.take_stock(who, states)


def _offer_features(scene: LuckyScene, who: str) -> None:
    character = scene.characters[who]
    if (free := features.slots(scene.rules, character) - len(character.features)) > 0:
        offer = f" may take {counted(free, 'feature')}, with `feature add`."
        scene.tell(Kind.ADVICE, Name(who), offer)


def within_cap(scene: LuckyScene, attribute: str, base: int) -> None:
    if base > (cap := scene.rules.attributes.cap):
        scene.forbid(f"{attribute.upper()} can't pass {cap} before modifiers.")


def _attributes(scene: LuckyScene, draft: Draft) -> list[Choice]:
    return [Choice(name) for name in scene.rules.attributes.names]


def _sizes(scene: LuckyScene, draft: Draft) -> list[Choice]:
    return [Choice(name, usual=False) for name in scene.rules.sizes]


def _has_sizes(scene: LuckyScene, draft: Draft) -> bool:
    return bool(scene.rules.sizes)


def sized(rules: LuckyRules, character: LuckyCharacter, typed: str) -> LuckyCharacter:
    if not rules.sizes:
        raise Refusal(lacking("sizes"))
    return replace(character, size=pick(typed, rules.sizes, "size"))


def _as_they_stand(scene: LuckyScene, draft: Draft) -> list[Choice]:
    character = scene.characters[member(scene, draft)]
    return [
        Choice(name, f"base {character.base(name)}")
        for name in scene.rules.attributes.names
        if character.scores.get(name) != NULL
    ]


class LuckyCreate(CreateOrEnter, frozen=True, kw_only=True):
    assign: Annotated[
        str | None,
        Opt("Attributes for the highest rolls: dex,agi.", "LIST", _attributes, many=True),
    ] = None
    scores: Annotated[
        str | None, Opt("As str=3,cha=null, or eight in order. The rest are rolled.", many=True)
    ] = None
    race: RaceInName = ""
    size: Annotated[str, Opt("If not medium.", "SIZE", _sizes, when=_has_sizes, seldom=True)] = ""

    def roll_up(self, scene: LuckyScene, name: str) -> LuckyCharacter:
        rule = scene.rules.attributes
        typed = split_scores(self.scores, rule.names, "attribute")
        given = {attribute: read_score(text, attribute) for attribute, text in typed.items()}
        for attribute, score in given.items():
            within_cap(scene, attribute, 0 if score == NULL else score)
        unset = [each for each in rule.names if each not in given]
        rolls = {each: min(rule.cap, scene.roll(rule.dice).total) for each in unset}
        scores = {**given, **arranged(rolls, self.assign or "", rule.names)}
        ordered = {each: scores[each] for each in rule.names}
        race = self.race and proper_name(self.race)
        character = replace(newcomer(scene, name), race=race, scores=ordered)
        character = sized(scene.rules, character, self.size) if self.size else character
        if given:
            return with_points_spent(scene.rules, character, self.starting_level)
        return replace(character, level=self.starting_level)

    def welcome(self, scene: LuckyScene, who: str) -> None:
        luck.refill(scene, who)
        scores = scores_line(scene.rules, scene.sheet(who))
        scene.tell(Kind.DEVELOPMENT, Name(who), f": {scores}.", scene.take_stock(who, ()))
        _offer_features(scene, who)


class Assign(Action, frozen=True, kw_only=True):
    """Move a new character's rolls among the attributes."""

    verb = "assign"
    key = Key("A", "assign rolls", (PARTY, CHARACTER), rank=15)

    who: WhoOfParty
    order: Annotated[
        str,
        Arg(
            "dex=3,agi=2, or dex,agi for the highest first.",
            "LIST",
            _as_they_stand,
            many=True,
            rest=True,
        ),
    ]

    def apply(self, scene: LuckyScene) -> None:
        who, names = find_character(scene, self.who), scene.rules.attributes.names
        character = scene.characters[who]
        if character.pooled:
            raise Refusal(f"{character.name}'s rolls are in the party's pool. Use `share`.")
        if character.level > 1:
            scene.forbid(f"Rolls are assigned at level 1, and {character.name} is past it.")
        rolls = {name: n for name in names if (n := character.scores.get(name, 0)) != NULL}
        scores = {**character.scores, **arranged(rolls, self.order, names)}
        news = rescore(scene, who, replace(character, scores=scores))
        placed = scores_line(scene.rules, scene.sheet(who))
        scene.tell(Kind.DEVELOPMENT, Name(who), f" assigns the rolls: {placed}.", news)


def _raised(scene: LuckyScene, character: LuckyCharacter, typed: str) -> tuple[LuckyCharacter, str]:
    name = pick(typed, scene.rules.attributes.names, "attribute")
    if character.scores.get(name) == NULL:
        raise Refusal(f"{name.upper()} is null, and can't be raised. Choose another attribute.")
    if unspent_points(scene.rules, character) < 1:
        every = scene.rules.advancement.point_every
        scene.forbid(f"{character.name} has no attribute point: one comes every {every} levels.")
    within_cap(scene, name, base := character.base(name) + 1)
    raised = {**character.raised, name: character.raised.get(name, 0) + 1}
    return replace(character, raised=raised), f"{name.upper()} {base}"


def _earns_point(scene: LuckyScene, draft: Draft) -> bool:
    character = scene.characters[member(scene, draft)]
    return unspent_points(scene.rules, replace(character, level=character.level + 1)) > 0


class LuckyLevelUp(LevelUp, frozen=True, kw_only=True):
    attribute: Annotated[
        str | None,
        Opt(
            "Where the level's point goes.", "ATTR", _as_they_stand, when=_earns_point, flag="raise"
        ),
    ] = None

    def advance(self, scene: LuckyScene, who: str) -> str:
        character, gains = scene.characters[who], []
        character = replace(character, level=level_after(character.level))
        if self.attribute:
            character, words = _raised(scene, character, self.attribute)
            gains.append(words)
        scene.put(who, character)
        pools = [scene.sheet(who).pools[pool] for pool in ("def", "vit", "luck")]
        return ", ".join([*gains, *(f"{pool.label} {pool.total}" for pool in pools)])

    def apply(self, scene: LuckyScene) -> None:
        super().apply(scene)
        who = find_character(scene, self.who)
        if scene.pool(who, "luck") == scene.sheet(who).pools["luck"].total:
            luck.refill(scene, who)
        _offer_features(scene, who)


class Choose(Action, frozen=True, kw_only=True):
    """Spend an attribute point that a level left pending."""

    verb = "choose"
    key = Key("C", "choose", (PARTY, CHARACTER), rank=30)

    who: WhoOfParty
    attribute: Annotated[str, Arg("The attribute to raise.", "ATTR", _as_they_stand)]

    def apply(self, scene: LuckyScene) -> None:
        who = find_character(scene, self.who)
        character, words = _raised(scene, scene.characters[who], self.attribute)
        scene.tell(
            Kind.DEVELOPMENT, Name(who), f" reaches {words}.", rescore(scene, who, character)
        )
