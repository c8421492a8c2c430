"""Training for a level: paid for first, and its weeks may be split."""

from typing import Annotated

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model.downtime import Project
from gmscreen.model.events import Kind
from gmscreen.model.spans import row_for
from gmscreen.model.time import DAY, WEEK
from gmscreen.play import coin
from gmscreen.play.choices import WhoOfParty
from gmscreen.play.projects import begin_project
from gmscreen.play.rulebook import Rulebook
from gmscreen.play.scores import level_after
from gmscreen.play.sentences import Name
from gmscreen.play.sheet_writer import SheetWriter
from gmscreen.play.verb import CHARACTER, DOWNTIME, PARTY, Action, Key, Opt, Reply
from gmscreen.play.who import find_character
from gmscreen.systems.itdatd import experience
from gmscreen.systems.itdatd.classes import level_of
from gmscreen.systems.itdatd.rules import Adventurer, ItdatdRules, ItdatdScene
from gmscreen.systems.itdatd.training_rules import Schooling
from gmscreen.words import counted

_KIND = "level-training"
NO_TRAINING = "These rules have no training. `upgrade` brings it."
Fee = Annotated[str | None, Opt("The fee, if not the usual one.", "COIN")]


def paid_for(character: Adventurer) -> Schooling | None:
    begun = character.training
    return begun if begun and begun.level == level_of(character) + 1 else None


def lacking(rules: ItdatdRules, character: Adventurer) -> str:
    """What stands between someone and their next level, besides XP, as a sentence."""
    begun, level = paid_for(character), level_of(character) + 1
    if not rules.training or (begun and not begun.weeks_left):
        return ""
    if begun:
        return f"{character.name} has {counted(begun.weeks_left, 'week')} of training left."
    return f"{character.name} has not trained for level {level}: `train` does that."


def write_training(book: Rulebook[ItdatdRules], sheet: SheetWriter, character: Adventurer) -> None:
    if not (rule := book.rules.training) or experience.is_at_top(book, character):
        return
    level = level_of(character) + 1
    if begun := paid_for(character):
        text = f"{counted(begun.weeks_left, 'week')} left" if begun.weeks_left else "done"
        sheet.fact("training", "Training", text, note=f"paid for level {level}")
    else:
        weeks, origin = row_for(rule.levels, level).weeks, book.origin("training", "levels")
        sheet.fact("training", "Training", counted(weeks, "week"), origin, f"for level {level}")


class Train(Action, frozen=True, kw_only=True):
    """Pay for the next level's training and begin it, or go on with it."""

    verb = "train"
    key = Key("^", "train", (PARTY, CHARACTER, DOWNTIME), rank=18, form=True)

    who: WhoOfParty
    teacher: Annotated[
        int | None, Opt("The level of a teacher of their class, who may halve the time.", "LEVEL")
    ] = None
    weeks: Annotated[int | None, Opt("How many of the weeks to spend now, if not all.")] = None
    cost: Fee = None

    @classmethod
    def unavailable(cls, scene: ItdatdScene) -> str:
        return "" if scene.rules.training else NO_TRAINING

    def apply(self, scene: ItdatdScene) -> Reply:
        who = find_character(scene, self.who)
        character = scene.characters[who]
        if any(each.who == who and each.kind == _KIND for each in scene.clock.projects.values()):
            raise Refusal(f"{character.name} is training already. Let time pass with `wait`.")
        if not (begun := paid_for(character)):
            begun, fee = self.enrolled(scene, who)
        elif not begun.weeks_left:
            raise Refusal(f"{character.name} has trained for level {begun.level}. Use `level-up`.")
        elif self.teacher is not None:
            raise Refusal("The weeks were settled when the fee was paid. Leave out --teacher.")
        else:
            fee = "0"
        weeks = begun.weeks_left if self.weeks is None else self.weeks
        if not 1 <= weeks <= begun.weeks_left:
            left = counted(begun.weeks_left, "week")
            raise Refusal(f"The training has {left} to go. Give --weeks from 1 to that.")
        scene.edit(who, training=begun)
        project = Project(
            name=f"training for level {begun.level}",
            who=who,
            until=scene.now,
            cost=coin.parse(scene, self.cost or fee, signed=True),
            kind=_KIND,
            subject=counted(weeks, "week"),
        )
        key = begin_project(scene, project, weeks * WEEK // DAY)
        return Reply(data={"id": key}, subject=key)

    def enrolled(self, scene: ItdatdScene, who: str) -> tuple[Schooling, str]:
        """The whole course, and its fee."""
        character, rule, sheet = scene.characters[who], scene.rules.training, scene.sheet(who)
        if not rule:
            raise Refusal(NO_TRAINING)
        level, needed = level_after(level_of(character)), sheet.total("next_level_xp")
        if experience.is_at_top(scene.system.book, character):
            scene.forbid(f"{character.name} is at the highest level.")
        elif character.xp < needed:
            short = f"{character.name} has only {character.xp:,} of {needed:,} XP."
            scene.forbid(short, "Award some XP")
        course, least = row_for(rule.levels, level), level + rule.teacher_above
        taught = self.teacher is not None and self.teacher >= least
        if self.teacher is not None and not taught:
            scene.tell(Kind.ADVICE, f"Only a teacher of level {least} or more saves time.")
        weeks = -(-course.weeks // rule.teacher_divisor) if taught else course.weeks
        return Schooling(level, weeks), str(course.cost)


def finish_training(scene: ItdatdScene, project: Project) -> None:
    if project.kind != _KIND or not (begun := paid_for(scene.characters[project.who])):
        return
    count = project.subject.partition(" ")[0][:9]
    left = max(0, begun.weeks_left - int(count)) if count.isdecimal() else 0
    scene.edit(project.who, training=replace(begun, weeks_left=left))
    news = f" has {counted(left, 'week')} more to `train`." if left else " can `level-up`."
    scene.tell(Kind.PENDING, Name(project.who), news)
