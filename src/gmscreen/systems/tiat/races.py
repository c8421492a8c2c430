"""A race's numbers, with nothing left out."""

from msgspec import Struct

from gmscreen.model.record import Amount
from gmscreen.model.spans import row_for
from gmscreen.systems.tiat.rules import MagicPoints, TiatRules
from gmscreen.words import title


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
    return Folk(
        race_id,
        (race_id in rules.races and race.name) or title(race_id),
        race.hit_die or usual.hit_die or "0",
        (usual.to_hit or 0) if race.to_hit is None else race.to_hit,
        race.xp or usual.xp or 0,
        race.mp or usual.mp or MagicPoints(0, 1, then=0),
        usual.saves | race.saves,
        race.ability_dice or rules.abilities.dice,
        race.mutates,
    )


def modifier(rules: TiatRules, score: int) -> int:
    return row_for(rules.abilities.modifiers, score)
