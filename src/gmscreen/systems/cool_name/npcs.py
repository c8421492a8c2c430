"""A monster's sheet. What its entry doesn't list is worked out as for a character."""

from gmscreen.model.creatures import Foe, Monster
from gmscreen.play.rulebook import Origin, Rulebook
from gmscreen.play.sheet import Part, Sheet, Value
from gmscreen.play.sheet_writer import unless_zero
from gmscreen.systems.cool_name.rules import BODY, CoolRules
from gmscreen.systems.cool_name.sheet import CoolSheet, aimed, defenses_line
from gmscreen.words import snake, title

# How the keys of an entry's `values` begin, as in `expertise_tracking` and `action_sneak`.
EXPERTISE, ACTION = "expertise", "action_"


def expertise(sheet: Sheet) -> dict[str, str]:
    """Each one's name, by the id of its value."""
    return {key: value.label for key, value in sheet.values.items() if key.startswith(EXPERTISE)}


class MonsterSheet(CoolSheet):
    def __init__(
        self, book: Rulebook[CoolRules], foe: Foe, monster: Monster, origin: Origin
    ) -> None:
        super().__init__(book, foe)
        self.foe, self.monster, self.source = foe, monster, origin
        grouped = self.rules.vitality if self.rules.npcs else ()
        self.groups = [pool for pool in grouped if snake(pool) in monster.values]

    def entry(self, number: int) -> Part:
        return Part("its entry", number, self.source)

    def write(self) -> Sheet:
        foe, monster = self.foe, self.monster
        for pool in self.groups:
            self.group(pool)
        self.primaries(monster.values, self.source)
        npcs = self.rules.npcs
        for pool in [BODY] if npcs else self.rules.vitality:
            given = [Part("rolled or given", foe.max[pool], "sheet")] if pool in foe.max else []
            self.pool(pool, npcs.label if npcs else title(pool), *(given or self.vitality(pool)))
        self.defenses()
        if self.groups and monster.initiative:
            self.value("initiative", "Initiative", self.entry(monster.initiative))
        else:
            self.initiative(*unless_zero(self.entry(monster.initiative)))
        if monster.morale is not None:
            self.value("morale", "Morale", self.entry(monster.morale))
        if npcs:
            self.skills()
        for key, attack in monster.attacks.items():
            score, pool = [Part(title(key), attack.bonus, self.source)], attack.pool or BODY
            self.attack(key, aimed(key, pool), score, attack.damage, None, attack.count, pool)
        return self.finish(monster.name or title(foe.kind), brief=defenses_line(self))

    def group(self, pool: str) -> None:
        """One score stands for its three attributes. One that differs has a row of its own."""
        self.section("Scores")
        given, key = self.monster.values, f"{snake(pool)}_score"
        group = self.value(key, title(pool), self.entry(given[snake(pool)]))
        self.checks[key] = title(pool)
        for name in self.rules.vitality[pool].attributes:
            own = self.entry(given[name]) if name in given else self.part(key, "npcs")
            self.checks[name] = title(name)
            if (value := self.unlisted(name, title(name), own)).total != group.total:
                self.add(value)

    def defenses(self) -> None:
        self.section("Defenses")
        foe, monster = self.foe, self.monster
        for key, defense in self.rules.defenses.items():
            number = monster.values.get(key)
            if defense.pool == BODY and foe.ac is not None:
                number = foe.ac
            elif defense.pool == BODY and number is None:
                number = monster.ac or None
            if self.rules.npcs and defense.pool in monster.immune:
                self.mods(key)
                self.add(Value(key, title(key), (self.entry(0),), "-", "immune", null=True))
            else:
                self.value(
                    key, title(key), self.footing(key) if number is None else self.entry(number)
                )
        self.armor(monster.values, self.source)

    def skills(self) -> None:
        for key, number in self.monster.values.items():
            if key.startswith(EXPERTISE):
                self.section("Expertise")
                label = title(key.removeprefix(f"{EXPERTISE}_"))
                self.value(key, label, self.entry(number), style="{:+}")
            elif key.startswith(ACTION):
                self.section("Favoured actions")
                self.checks[key] = title(key.removeprefix(ACTION))
                self.value(key, self.checks[key], self.entry(number))
