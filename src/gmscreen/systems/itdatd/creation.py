"""The verbs that make a character and raise one: create, reroll, choose and level-up."""

from typing import Annotated

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model.events import Kind
from gmscreen.play.choices import WhoOfParty
from gmscreen.play.game_verbs import LevelUp, tell_pending
from gmscreen.play.on_paper import CreateOrEnter, is_on_paper
from gmscreen.play.scores import level_after
from gmscreen.play.sentences import Name
from gmscreen.play.verb import CHARACTER, DOWNTIME, PARTY, Action, Key, Opt
from gmscreen.play.who import find_character
from gmscreen.systems.itdatd import (
    ageing,
    beginnings,
    classes,
    experience,
    grit,
    languages,
    options,
    saves,
    scores,
    training,
)
from gmscreen.systems.itdatd.ancestry import ancestry_of, calling_of
from gmscreen.systems.itdatd.rules import STAGES, Adventurer, ItdatdScene, Level, Passage
from gmscreen.systems.itdatd.scores import Scores
from gmscreen.words import listing, pick, title


class ItdatdCreate(CreateOrEnter, frozen=True, kw_only=True):
    race: Annotated[str | None, Opt("The ancestry.", "R", options.ancestries)] = None
    calling: Annotated[str | None, Opt("The class.", "C", options.callings, flag="class")] = None
    scores: options.TypedScores = None
    playable: options.Playable = False
    benefit: options.Benefit = None
    native: options.Native = None
    build: options.BuildOf = None
    age: Annotated[str | None, Opt("In years, if not rolled.", "YEARS")] = None
    young: options.Young = None
    prime: options.Prime = None
    mature: options.Mature = None
    aging: options.Aging = None
    elderly: options.Elderly = None
    speaks: options.Speaks = None
    reads: options.Reads = None
    combat_bonus: options.CombatBonus = None
    saves: options.TypedSaves = None
    height: options.Height = None
    weight: options.Weight = None
    no_kit: options.NoKit = False
    max_grit: Annotated[int | None, Opt("Their maximum Grit.", when=is_on_paper)] = None

    def maximums(self) -> dict[str, int]:
        return {} if self.max_grit is None else {"grit": self.max_grit}

    def roll_up(self, scene: ItdatdScene, name: str) -> Adventurer:
        """The dice, in order: scores, age, height, weight, grit, silver."""
        rules = scene.rules
        race = pick(self.race or rules.creation.ancestry, rules.ancestries, "ancestry")
        calling = pick(self.calling or rules.creation.calling, rules.classes, "class")
        ages = beginnings.starting_ages(rules, rules.ancestries[race])
        if calling not in ages:
            cure = f"Choose {listing(ages, 'or')}"
            scene.forbid(f"The {race} has no starting age as a {calling}, so can't be one.", cure)
        age = self.age or ages.get(calling, next(iter(ages.values())))
        character = Adventurer(
            name=name,
            ancestry=race,
            calling=calling,
            scores=self.rolled_scores(scene, calling),
            age=beginnings.measure(scene, "Age", age),
            joined=scene.now,
        )
        character = beginnings.with_build(scene, character, self.build, self.height, self.weight)
        character = beginnings.with_native(rules, character, self.native)
        character = beginnings.with_benefit(scene, character, self.benefit)
        if self.max_grit is None:
            character = _roll_level(scene, character, 1)
        character = beginnings.outfitted(scene, character, kit=not self.no_kit)
        character = _entered(scene, grit.at_level(character, self.starting_level), self)
        if self.on_paper and self.scores:
            return _choose_languages(scene, self.already_aged(scene, character), self)
        scene.tell(
            Kind.AGE, f"{name} is {character.age}. Before ageing: {_spell(character.scores)}."
        )
        _offer_reroll(scene, name, character.scores)
        character = _come_of_age(scene, character, self.stages_reached(scene, character))
        return _choose_languages(scene, character, self)

    def rolled_scores(self, scene: ItdatdScene, key: str) -> Scores:
        """Someone from paper met the class's least scores once, whatever age has done since."""
        calling = scene.rules.classes[key]
        rolled = scores.roll_scores(scene, self.scores, calling, until_playable=self.playable)
        if not self.on_paper and (unmet := beginnings.shortfall(calling, rolled)):
            scene.forbid(f"A {key} needs {unmet}.", "Choose another class, or use --playable")
        return rolled

    def already_aged(self, scene: ItdatdScene, character: Adventurer) -> Adventurer:
        """The scores on paper are those of today, so no stage of life changes them again."""
        if given := _given(self):
            raise Refusal(
                f"Scores from paper have age counted in them. Leave out --{next(iter(given))}."
            )
        lived = dict.fromkeys(ageing.reached(scene.rules, character), Passage())
        return replace(character, stages=lived, starting_logic=character.scores["logic"])

    def stages_reached(self, scene: ItdatdScene, character: Adventurer) -> ageing.Given:
        """A choice may be made before the age is rolled, and then turn out not to be needed."""
        given, life = _given(self), ancestry_of(scene.rules, character)[1].stages
        reached = ageing.reached(scene.rules, character)
        early = [name for name in given if name in life and name not in reached and not self.age]
        for name in early:
            scene.tell(
                Kind.ADVICE,
                f"{character.name} is too young for the {name} choice, which is dropped.",
            )
        return {name: typed for name, typed in given.items() if name not in early}


class Reroll(Action, frozen=True, kw_only=True):
    """Roll an unplayable character's eight attributes again, from the top."""

    verb = "reroll"
    key = Key("A", "reroll", (PARTY, CHARACTER), rank=31, form=True)
    rolls = True

    who: WhoOfParty
    scores: options.TypedScores = None
    playable: options.Playable = False

    def apply(self, scene: ItdatdScene) -> None:
        who = find_character(scene, self.who)
        character = scene.characters[who]
        if scores.has_played(character):
            scene.forbid(f"{character.name} has been adventuring, and it is too late to reroll.")
        elif not scores.reroll_offer(scene.rules, character):
            scene.forbid(f"{character.name}'s scores are playable, so they stand.")
        calling = calling_of(scene.rules, character)[1]
        rolled = scores.roll_scores(scene, self.scores, calling, until_playable=self.playable)
        scene.tell(Kind.DEVELOPMENT, Name(who), f" rerolls: {_spell(rolled)}.")
        if unmet := beginnings.shortfall(calling, rolled):
            scene.tell(Kind.ADVICE, f"A {calling.name} needs {unmet}: `set {who} class=` another.")
        # Starting languages came of the old Logic.
        kept = {
            key: tongue
            for key, tongue in character.languages.items()
            if "downtime" in (tongue.spoken, tongue.written)
        }
        character = replace(character, scores=rolled, stages={}, languages=kept)
        with scene.concerning(who):
            _offer_reroll(scene, character.name, rolled)
            grit.refit(scene, who, _come_of_age(scene, character, {}))
        tell_pending(scene, who)


class Choose(Action, frozen=True, kw_only=True):
    """Choose what a stage of life changes, an ancestral benefit, or starting languages."""

    verb = "choose"
    key = Key("C", "choose", (PARTY, CHARACTER, DOWNTIME), rank=30, form=True)

    who: WhoOfParty
    benefit: options.Benefit = None
    young: options.Young = None
    prime: options.Prime = None
    mature: options.Mature = None
    aging: options.Aging = None
    elderly: options.Elderly = None
    speaks: options.Speaks = None
    reads: options.Reads = None

    def apply(self, scene: ItdatdScene) -> None:
        who = find_character(scene, self.who)
        before = scene.characters[who]
        with scene.concerning(who):
            character = ageing.live_through(scene, before, _given(self))
            character = _choose_languages(scene, character, self)
            character = beginnings.with_benefit(scene, character, self.benefit)
        if character == before:
            raise Refusal(_nothing_chosen(scene, who))
        grit.refit(scene, who, character)
        tell_pending(scene, who)


class ItdatdLevelUp(LevelUp, frozen=True, kw_only=True):
    """Gain a level, whatever the XP and training. Give a Combat Bonus or saves that you enter."""

    combat_bonus: options.CombatBonus = None
    saves: options.TypedSaves = None

    def advance(self, scene: ItdatdScene, who: str) -> str:
        character, before = scene.characters[who], scene.sheet(who)
        level = level_after(grit.level_of(character))
        if experience.is_at_top(scene.system.book, character):
            scene.forbid(f"{character.name} is at the highest level.")
        if training.lacking(scene.rules, character):
            scene.tell(Kind.ADVICE, Name(who), " gains this level without finishing its training.")
        risen = replace(_roll_level(scene, character, level), training=None)
        scene.put(who, _entered(scene, risen, self))
        if self.combat_bonus is None and not self.saves:
            _tell_of_entered(scene, who)
        after = scene.sheet(who)
        news = [f"Grit {after.pools['grit'].total - before.pools['grit'].total:+}"]
        for key in ("combat_bonus", *(f"save_{kind}" for kind in saves.kinds(scene.rules))):
            if after.total(key) != before.total(key):
                label = after.values[key].label + " save" * key.startswith("save_")
                news.append(f"{label} {after.values[key].text}")
        if (skill := after.values.get("skill_bonus")) and skill.total != before.total(skill.id):
            news.append(f"{skill.label} {skill.text}")
        return ", ".join(news)

    def preview(self, scene: ItdatdScene) -> str:
        character = scene.characters[find_character(scene, self.who)]
        return f"{LevelUp.preview(self, scene)} {training.lacking(scene.rules, character)}".strip()


def _tell_of_entered(scene: ItdatdScene, who: str) -> None:
    """What the GM typed doesn't rise with the level, and may have fallen behind the table."""
    book, character = scene.system.book, scene.characters[who]
    plain = replace(character, combat_bonus=None, saves={})
    calling = calling_of(scene.rules, character)[1]
    behind = [
        f"save_{kind}"
        for kind, number in saves.entered(scene.rules, character).items()
        if kind in calling.saves and number > saves.base(book, plain, kind).amount
    ]
    own, listed = (classes.combat_bonus(book, each).amount for each in (character, plain))
    if keys := ["combat_bonus"] * bool(calling.combat_bonus and own < listed) + behind:
        cure = " ".join(f"{key}=table" for key in keys)
        scene.tell(Kind.ADVICE, f"The class's table beats what was entered: `set {who} {cure}`.")


def _spell(rolled: scores.Scores) -> str:
    return ", ".join(f"{title(attribute)} {score}" for attribute, score in rolled.items())


def _roll_level(scene: ItdatdScene, character: Adventurer, level: int) -> Adventurer:
    roll = scene.roll(grit.grit_dice(scene.rules, character, level)).total
    return replace(character, levels={**character.levels, level: Level(roll)})


def _entered(
    scene: ItdatdScene, character: Adventurer, given: ItdatdCreate | ItdatdLevelUp
) -> Adventurer:
    bonus = character.combat_bonus if given.combat_bonus is None else given.combat_bonus
    return saves.with_typed(scene.rules, replace(character, combat_bonus=bonus), given.saves)


def _given(verb: ItdatdCreate | Choose) -> ageing.Given:
    return {name: getattr(verb, name) for name in STAGES if getattr(verb, name)}


def _come_of_age(scene: ItdatdScene, character: Adventurer, given: ageing.Given) -> Adventurer:
    character = ageing.live_through(scene, character, given, settle=True)
    return replace(character, starting_logic=character.scores["logic"])


def _choose_languages(
    scene: ItdatdScene, character: Adventurer, given: ItdatdCreate | Choose
) -> Adventurer:
    character = languages.choose_starting(scene, character, "spoken", given.speaks)
    return languages.choose_starting(scene, character, "written", given.reads)


def _offer_reroll(scene: ItdatdScene, name: str, rolled: scores.Scores) -> None:
    if reasons := scores.unplayable(scene.rules, rolled):
        scene.tell(Kind.ADVICE, f"{name} is unplayable ({reasons}), and may `reroll`.")


def _nothing_chosen(scene: ItdatdScene, who: str) -> str:
    rules, character = scene.rules, scene.characters[who]
    flags = [f"--{name}" for name in STAGES if ageing.is_open(rules, character, name)]
    flags += [f"--{name}" for name in ageing.due(rules, character)]
    flags += ["--benefit"] * beginnings.owes_benefit(rules, character)
    for mode, flag in zip(languages.MODES, ("--speaks", "--reads"), strict=True):
        flags += [flag] * (languages.unchosen(rules, character, mode) > 0)
    if not flags:
        return f"{character.name} has nothing to choose."
    return f"Nothing was chosen for {character.name}. Give {listing(flags, 'or')}."
