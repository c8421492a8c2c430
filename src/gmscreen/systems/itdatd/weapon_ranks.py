"""Weapon ranks: a teacher, some weeks and a fee, and then a roll to see whether it took."""

from typing import Annotated

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model.coins import fraction
from gmscreen.model.downtime import Project
from gmscreen.model.events import Kind
from gmscreen.model.time import DAY, WEEK
from gmscreen.play import coin, rolls
from gmscreen.play.choices import WhoOfParty, member
from gmscreen.play.projects import begin_project
from gmscreen.play.sentences import Name, rolled
from gmscreen.play.verb import CHARACTER, DOWNTIME, Action, Arg, Choice, Draft, Key, Opt, Reply
from gmscreen.play.who import find_character
from gmscreen.systems.itdatd import classes
from gmscreen.systems.itdatd.ancestry import calling_of
from gmscreen.systems.itdatd.rules import Adventurer, ItdatdRules, ItdatdScene
from gmscreen.systems.itdatd.training import NO_TRAINING, Fee
from gmscreen.systems.itdatd.training_rules import Drilling, RankTest
from gmscreen.words import pick, slug, title

_KIND = "weapon-rank"


def ranks(rules: ItdatdRules) -> list[str]:
    return ["unfamiliar", *(rules.training.ranks if rules.training else ["familiar"])]


def kinds_held(rules: ItdatdRules, character: Adventurer) -> list[str]:
    """Of the listed weapons, those that they carry or have a rank with."""
    carried = (item.kind or key for key, item in character.gear.items())
    named = [*carried, *character.weapon_ranks, *calling_of(rules, character)[1].unfamiliar]
    return [kind for kind in dict.fromkeys(named) if kind in rules.weapons]


def with_rank(rules: ItdatdRules, character: Adventurer, kind: str, typed: str) -> Adventurer:
    rank = pick(typed, ranks(rules), "rank")
    drills = {key: each for key, each in character.drills.items() if key != kind}
    return replace(character, weapon_ranks=character.weapon_ranks | {kind: rank}, drills=drills)


def _next_rank(rules: ItdatdRules, character: Adventurer, kind: str) -> str:
    """Empty at the top."""
    ladder, now = ranks(rules), classes.rank_with(rules, character, kind)
    return "".join(ladder[ladder.index(now) + 1 if now in ladder else 2 :][:1])


def _chance(scene: ItdatdScene, who: str, kind: str, test: RankTest) -> int:
    character = scene.characters[who]
    sheet, work = scene.system.lasting_sheet(character), character.drills.get(kind, Drilling())
    best = max([test.over, *map(sheet.total, test.attributes)])
    return min(
        test.most,
        test.chance
        + test.per_point * (best - test.over)
        + test.per_spare_rank * work.spare_ranks
        + test.per_failure * work.failures
        + test.classes.get(calling_of(scene.rules, character)[0], 0),
    )


def _weapons(scene: ItdatdScene, draft: Draft) -> list[Choice]:
    rules, character = scene.rules, scene.characters[member(scene, draft)]
    kinds = dict.fromkeys([*kinds_held(rules, character), *rules.weapons])
    return [Choice(kind, classes.rank_with(rules, character, kind)) for kind in kinds]


def _teachers(scene: ItdatdScene, draft: Draft) -> list[Choice]:
    return [Choice(rank, usual=False) for rank in ranks(scene.rules)[1:]]


class Drill(Action, frozen=True, kw_only=True):
    """Study under a teacher for the next rank with a weapon. Success is rolled at the end."""

    verb = "drill"
    key = Key("Q", "drill", (CHARACTER, DOWNTIME), form=True)

    who: WhoOfParty
    weapon: Annotated[str, Arg("The kind of weapon.", "WEAPON", _weapons, rest=True)]
    teacher: Annotated[
        str | None, Opt("The teacher's rank, if higher than the one sought.", "RANK", _teachers)
    ] = None
    cost: Fee = None

    @classmethod
    def unavailable(cls, scene: ItdatdScene) -> str:
        return "" if scene.rules.training else NO_TRAINING

    def apply(self, scene: ItdatdScene) -> Reply:
        rules, who = scene.rules, find_character(scene, self.who)
        character, kind = scene.characters[who], pick(self.weapon, rules.weapons, "weapon")
        if not rules.training:
            raise Refusal(NO_TRAINING)
        if not (sought := _next_rank(rules, character, kind)):
            raise Refusal(f"{character.name} has the highest rank with that. Name another weapon.")
        course, test, ladder = rules.training.ranks[sought], rules.training.rank_test, ranks(rules)
        has = scene.system.lasting_sheet(character).total("combat_bonus")
        if has < course.combat_bonus:
            needs = f"The rank {sought} needs Combat Bonus {course.combat_bonus:+}"
            scene.forbid(f"{needs}, and {character.name} has {has:+}.")
        spare = ladder.index(pick(self.teacher or sought, ladder, "rank")) - ladder.index(sought)
        if spare < 0:
            scene.forbid(f"The teacher must be {sought} or better.", "Find another")
        work = replace(character.drills.get(kind, Drilling()), spare_ranks=max(0, spare))
        scene.edit(who, drills=character.drills | {kind: work})
        weeks, fee = course.weeks, coin.worth(scene, course.cost)
        if work.failures:
            weeks, fee = test.retry_weeks, coin.exact(fraction(fee) / test.retry_divisor)
        project = Project(
            name=f"drill with the {title(kind).lower()}",
            who=who,
            until=scene.now,
            cost=coin.parse(scene, self.cost, signed=True) if self.cost else fee,
            kind=_KIND,
            subject=kind,
        )
        key = begin_project(scene, project, weeks * WEEK // DAY)
        chance = _chance(scene, who, kind, test)
        scene.tell(Kind.ADVICE, f"The chance of becoming {sought} is {chance}%.")
        return Reply(data={"id": key, "chance": chance}, subject=key)


def finish_drill(scene: ItdatdScene, project: Project) -> None:
    rules, who, kind = scene.rules, project.who, slug(project.subject)
    character = scene.characters[who]
    sought = _next_rank(rules, character, kind)
    if not (project.kind == _KIND and rules.training and kind and sought):
        return
    test = rules.training.rank_test
    made, words = rolls.at_or_under(scene, test.dice, _chance(scene, who, kind, test), None)
    if made:
        scene.put(who, with_rank(rules, character, kind, sought))
    else:
        failures = character.drills.get(kind, Drilling()).failures + 1
        scene.edit(who, drills=character.drills | {kind: Drilling(failures)})
    news = f" is {'now' if made else 'not yet'} {sought} with the {title(kind).lower()}"
    scene.tell(Kind.DEVELOPMENT, Name(who), news, rolled(words), ".")
