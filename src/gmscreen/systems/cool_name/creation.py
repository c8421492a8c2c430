"""The verbs that make a character and advance one."""

from typing import Annotated

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model.events import Kind
from gmscreen.play.game_verbs import LevelUp, RaceInName
from gmscreen.play.gear import starting_gear
from gmscreen.play.on_paper import CreateOrEnter
from gmscreen.play.scores import read_scores
from gmscreen.play.verb import Choice, Draft, Opt
from gmscreen.systems.cool_name import points, training
from gmscreen.systems.cool_name.rules import CoolCharacter, CoolScene
from gmscreen.systems.cool_name.sheet import chapter_of, mo_name, remark
from gmscreen.words import pick, proper_name, split_list, title


def attributes(scene: CoolScene, draft: Draft) -> list[Choice]:
    return [Choice(name) for name in scene.rules.attributes]


def _casters(scene: CoolScene, draft: Draft) -> list[Choice]:
    return [Choice(key, title(attribute)) for key, attribute in scene.rules.casters.items()]


def _has_mo(scene: CoolScene, draft: Draft) -> bool:
    return bool(draft.get("mo"))


def _note_score(scene: CoolScene, name: str, attribute: str, score: int) -> None:
    if note := remark(scene.rules, score):
        scene.tell(Kind.ADVICE, f"Note: {name}'s {title(attribute)} {score} is {note}.")


class CoolCreate(CreateOrEnter, frozen=True, kw_only=True):
    scores: Annotated[
        str | None,
        Opt("As strength=3,int=1, or nine in order. The rest are human normal.", many=True),
    ] = None
    caster: Annotated[str | None, Opt("The kind of caster, if any.", "KIND", _casters)] = None
    mo: Annotated[str | None, Opt("A first MO. `mo add` enters more.", "NAME")] = None
    mo_score: Annotated[int | None, Opt("The MO's score.", when=_has_mo)] = None
    defenses: Annotated[
        str | None,
        Opt(
            "What the MO lists: dodge,mind.", "LIST", training.all_defenses, many=True, when=_has_mo
        ),
    ] = None
    specialize: Annotated[
        str | None, Opt("Defense specializations.", "LIST", training.specialties, many=True)
    ] = None
    exceptional: Annotated[
        str | None,
        Opt(
            "Exceptional abilities, the primary one first.",
            "LIST",
            training.exceptional,
            many=True,
            when=training.counts_points,
        ),
    ] = None
    race: RaceInName = ""

    def roll_up(self, scene: CoolScene, name: str) -> CoolCharacter:
        rules = scene.rules
        given = read_scores(self.scores, rules.attributes)
        for attribute, score in given.items():
            if score < (least := rules.scores.least):
                scene.forbid(f"{title(attribute)} can't be under {least}.", "Give a higher score")
            _note_score(scene, name, attribute, score)
        character = CoolCharacter(
            name=name,
            level=self.starting_level,
            race=self.race and proper_name(self.race),
            caster=pick(self.caster, list(rules.casters), "caster") if self.caster else "",
            scores=dict.fromkeys(rules.attributes, rules.scores.usual) | given,
            exceptional=training.read_exceptional(rules, self.exceptional),
            coin=rules.creation.coin,
            gear=starting_gear(rules.creation.kit),
        )
        if self.mo:
            character = training.with_mo(scene, character, self.mo, self.mo_score, self.defenses)[0]
        elif self.defenses or self.mo_score is not None:
            raise Refusal("--mo-score and --defenses belong to an MO. Name it with --mo.")
        for defense in split_list(self.specialize):
            character = training.specialized(scene, character, defense)
        return character

    def welcome(self, scene: CoolScene, who: str) -> None:
        left = points.in_words(scene.sheet(who), *points.LABELS)
        for words in filter(None, [left, points.lacks_footing(scene.rules, scene.characters[who])]):
            scene.tell(Kind.ADVICE, words, about=[who])


class CoolLevelUp(LevelUp, frozen=True, kw_only=True):
    """Gain a level, and with it a Chapter. The GM says what rises, if anything."""

    mo: Annotated[str | None, Opt("An MO to raise by one.", "NAME", training.mos)] = None
    attribute: Annotated[
        str | None, Opt("An attribute to raise by one.", "ATTRIBUTE", attributes, flag="raise")
    ] = None

    def advance(self, scene: CoolScene, who: str) -> str:
        character, rules, gains = scene.characters[who], scene.rules, []
        if self.mo:
            mo = character.mos[key := training.find_mo(scene, who, self.mo)]
            raised = replace(mo, score=mo.score + 1)
            character = replace(character, mos={**character.mos, key: raised})
            gains.append(f"{mo_name(key, mo)} {raised.score}")
        if self.attribute:
            name = pick(self.attribute, rules.attributes, "attribute")
            score = character.scores.get(name, rules.scores.usual) + 1
            character = replace(character, scores={**character.scores, name: score})
            gains.append(f"{title(name)} {score}")
            _note_score(scene, character.name, name, score)
        # What a Chapter grants is unknown, so it is taken to pay for whatever the GM raises.
        for budget in points.LABELS if rules.points else ():
            left = scene.sheet(who).total(budget)
            character = points.with_left(character, scene.system.sheet(character), budget, left)
        if (chapters := rules.chapters) and chapter_of(chapters, character) < len(chapters.names):
            gains.insert(0, f"Chapter {chapter_of(chapters, character) + 1}")
            character = replace(character, chapter=character.chapter and character.chapter + 1)
        scene.put(who, replace(character, level=character.level + 1))
        return ", ".join(gains) or "no score changes"
