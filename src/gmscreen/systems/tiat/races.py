"""A race's numbers, with nothing left out."""

from msgspec import Struct

from gmscreen.model.record import Amount
from gmscreen.model.spans import row_for
from gmscreen.systems.tiat.rules import MagicPoints, Race, TiatRules
from gmscreen.systems.tiat.sheet_rules import CharacterClass
from gmscreen.words import title

_NO_CLASS = CharacterClass()


class Folk(Struct, frozen=True):
    id: str
    name: str
    hit_die: str
    to_hit: int
    xp: int
    mp: MagicPoints
    saves: dict[str, int]
    ability_dice: str
    mutates: bool
    class_id: str
    advances_as: CharacterClass
    # Its own entry, for what no race takes from another.
    traits: Race

    def mp_gain(self, level: int) -> Amount:
        if level == 1 and self.mp.first is not None:
            return self.mp.first
        return self.mp.dice if level <= self.mp.until else self.mp.then

    @property
    def has_mp(self) -> bool:
        return bool(self.mp_gain(1) or self.mp.dice)


def folk(rules: TiatRules, race_id: str) -> Folk:
    """An unknown race plays as the usual one, so that a removed house rule destroys nothing."""
    race_id = race_id or rules.creation.race
    usual = rules.races[rules.creation.race]
    race = rules.races.get(race_id, usual)
    class_id = race.advances_as or usual.advances_as
    its_class = rules.classes.get(class_id, _NO_CLASS)
    first_saves = row_for(its_class.saves, 1) if its_class.saves else {}
    inherited = usual.saves | first_saves if race.advances_as else first_saves | usual.saves
    return Folk(
        race_id,
        (race_id in rules.races and race.name) or title(race_id),
        race.hit_die or usual.hit_die or "0",
        (usual.to_hit or 0) if race.to_hit is None else race.to_hit,
        race.xp or usual.xp or 0,
        race.mp or usual.mp or MagicPoints(0, 1, then=0),
        inherited | race.saves,
        race.ability_dice or rules.abilities.dice,
        race.mutates,
        class_id,
        its_class,
        race,
    )


def modifier(rules: TiatRules, score: int) -> int:
    return row_for(rules.abilities.modifiers, score)
