"""The verbs that make a character and raise one."""

from typing import Annotated

from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.model.events import Kind
from gmscreen.play.game_verbs import Create, LevelUp
from gmscreen.play.gear import starting_gear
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


class SlayersCreate(Create, frozen=True, kw_only=True):
    race: Annotated[str | None, Opt("The race.", "R", _races)] = None
    assign: Slots = None
    life: Life = None
    mana: Mana = None
    stamina: Stamina = None
    scores: Annotated[
        str | None, Opt("Starting scores, if not the race's: wisdom=-2.", many=True)
    ] = None

    def roll_up(self, scene: SlayersScene, name: str) -> SlayersCharacter:
        rules = scene.rules
        race = pick(self.race or rules.creation.race, rules.races, "race")
        start = {each: rules.races[race].start.get(each, 0) for each in rules.attributes}
        character = SlayersCharacter(
            name=name,
            race=race,
            scores=start | read_scores(self.scores, rules.attributes),
            maximums=rules.creation.maximums | _maximums(self),
            coin=rules.creation.coin,
            gear=starting_gear(rules.creation.kit),
        )
        character, rolled = repository.roll_level(scene, character)
        named = repository.read_slots(scene, self.assign)
        rest = [each for each in rules.attributes if each not in named]
        slots = named + rest[: max(0, rules.development.keep - len(named))]
        character, placed = repository.assign(character, 1, slots)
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
