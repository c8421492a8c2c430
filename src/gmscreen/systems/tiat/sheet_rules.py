"""The shape of the rules for classes, load and hardship. Each is off while its table is absent."""

from gmscreen.model.record import Amount, Count, Id, Positive, Record, Span, ValueId


class CharacterClass(Record, frozen=True):
    """What a race advances as. `saves` are by level. `flat_hp` follows the last hit die."""

    saves: dict[Span, dict[ValueId, int]] = {}
    flat_hp: Count = 0
    flat_hp_adds_con: bool = False
    least_first_hp: Count = 0


class RacialSkill(Record, frozen=True):
    start: Count
    rises_at: list[int] = []


class Mutations(Record, frozen=True):
    """`offers` are what a player may take if no roll brought a mutation."""

    physical: list[ValueId]
    offers: dict[Id, list[str]] = {}


class LoadStep(Record, frozen=True):
    """`state` is shown beside the name of one who is so laden."""

    name: str
    feet_a_turn: Count
    feet_a_round: Count
    miles_a_day: Count
    skill_penalty: Count = 0
    state: str = ""


class Load(Record, frozen=True):
    """`steps` are by points. `worn` are last words of the names of things that aren't counted."""

    free_items: Count
    items_a_point: Positive
    coins_an_item: Count
    oversized: Count
    armour: dict[Id, Count]
    stacked_weapons: list[Id]
    worn: list[Id]
    skills: list[Id]
    miles_ability: ValueId
    steps: dict[Span, LoadStep]


class WeakRest(Record, frozen=True):
    """Takes the place of the usual gains while HP is under this `share` of the maximum."""

    share: float
    night_hp: Amount
    day_hp: Amount


class Privation(Record, frozen=True):
    """A day without food or water brings a `save`. A failure costs `ability` points."""

    save: ValueId
    ability: ValueId
    hunger_loss: Count
    thirst_divisor: Positive
    thirst_kills_at: Positive


class Sunlight(Record, frozen=True):
    """Each `days` without it divide the abilities by `divisor`."""

    days: Positive
    divisor: Positive
    kills_after: Positive
