"""The verbs that make a character and raise one."""

from typing import Annotated

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model.events import Kind
from gmscreen.play.game_verbs import LevelUp
from gmscreen.play.gear import starting_gear
from gmscreen.play.on_paper import CreateOrEnter
from gmscreen.play.scores import level_after, read_scores
from gmscreen.play.sentences import Name
from gmscreen.play.verb import Choice, Draft, Opt
from gmscreen.systems.slayers import repository
from gmscreen.systems.slayers.rules import SlayersCharacter, SlayersScene
from gmscreen.words import pick, title


def _races(scene: SlayersScene, draft: Draft) -> list[Choice]:
    return [
        Choice(key, ", ".join(f"{title(name)} {n:+}" for name, n in race.start.items()) or "all 0")
        for key, race in scene.rules.races.items()
    ]


def _attributes(scene: SlayersScene, draft: Draft) -> list[Choice]:
    return [Choice(attribute) for attribute in scene.rules.attributes]


Slots = Annotated[
    str | None, Opt("Attributes for the kept dice, highest first.", "SLOTS", _attributes, many=True)
]
Life = Annotated[int | None, Opt("Maximum life.")]
Mana = Annotated[int | None, Opt("Maximum mana.")]
Stamina = Annotated[int | None, Opt("Maximum stamina.")]


class SlayersCreate(CreateOrEnter, frozen=True, kw_only=True):
    race: Annotated[str | None, Opt("The race.", "R", _races)] = None
    assign: Slots = None
    life: Life = None
    mana: Mana = None
    stamina: Stamina = None
    scores: Annotated[
        str | None,
        Opt("Starting scores, if not the race's, or those on paper: wisdom=-2.", many=True),
    ] = None

    def roll_up(self, scene: SlayersScene, name: str) -> SlayersCharacter:
        rules = scene.rules
        race = pick(self.race or rules.creation.race, rules.races, "race")
        start = {each: rules.races[race].start.get(each, 0) for each in rules.attributes}
        if None not in (self.life, self.max_hp) and self.life != self.max_hp:
            raise Refusal("--max-hp and --life are the same thing. Give one of them.")
        known = [*rules.attributes, *(rules.secondaries if self.on_paper else ())]
        given = read_scores(self.scores, known)
        character = SlayersCharacter(
            name=name,
            race=race,
            scores={each: given.get(each, score) for each, score in start.items()},
            granted={each: n for each, n in given.items() if n and each not in start},
            maximums=rules.creation.maximums | _maximums(self),
            coin=rules.creation.coin,
            gear=starting_gear(rules.creation.kit),
        )
        if self.on_paper and given:
            # The dice of their levels were spent on the scores that they have.
            if self.assign:
                raise Refusal("No dice are rolled for scores from paper. Leave out --assign.")
            return replace(character, level=self.starting_level)
        for level in range(1, self.starting_level + 1):
            character = self.with_dice(scene, replace(character, level=level))
        return character

    def with_dice(self, scene: SlayersScene, character: SlayersCharacter) -> SlayersCharacter:
        rules, name = scene.rules, character.name
        character, rolled = repository.roll_level(scene, character)
        named = repository.read_slots(scene, self.assign)
        rest = [each for each in rules.attributes if each not in named]
        slots = named + rest[: max(0, rules.development.keep - len(named))]
        character, placed = repository.assign(character, character.level, slots)
        scene.tell(Kind.DEVELOPMENT, f"{name} {rolled}. In the repository, to `spend`: {placed}.")
        return character


class SlayersLevelUp(LevelUp, frozen=True, kw_only=True):
    assign: Slots = None
    life: Life = None
    mana: Mana = None
    stamina: Stamina = None

    def advance(self, scene: SlayersScene, who: str) -> str:
        character, maximums = scene.characters[who], _maximums(self)
        level = level_after(character.level)
        if level in character.levels or level in character.unassigned:
            raise Refusal(
                f"Level {level}'s dice are rolled already. Use `set {who} level={level}`."
            )
        for pool, number in maximums.items():
            if number < character.maximums.get(pool, scene.rules.creation.maximums[pool]):
                raise Refusal(f"A level doesn't lower {pool}. Use `set {who} max_{pool}={number}`.")
        character = replace(character, level=level, maximums=character.maximums | maximums)
        character, rolled = repository.roll_level(scene, character)
        slots = repository.read_slots(scene, self.assign)
        character, placed = repository.assign(character, level, slots)
        scene.put(who, character)
        if placed:
            scene.tell(Kind.DEVELOPMENT, "Into ", Name(who), f"'s repository: {placed}.")
        if level == scene.rules.development.secondary_level:
            scene.tell(Kind.PENDING, Name(who), " may now spend points on secondaries.")
        return ", ".join([rolled, *(f"{title(pool)} {n}" for pool, n in maximums.items())])


def _maximums(given: SlayersCreate | SlayersLevelUp) -> dict[str, int]:
    typed = {"life": given.life, "mana": given.mana, "stamina": given.stamina}
    return {pool: legal_maximum(pool, n) for pool, n in typed.items() if n is not None}


def legal_maximum(pool: str, number: int) -> int:
    if number < (least := int(pool == "life")):
        raise Refusal(f"Maximum {pool} can't be {number}. Give {least} or more.")
    return number
