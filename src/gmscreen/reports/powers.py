"""The sections of a sheet for abilities, defences and reminders."""

from typing import Any

from gmscreen.model.abilities import Ability
from gmscreen.model.creatures import Character, Monster
from gmscreen.play import ability_words, uses
from gmscreen.play.gist import gist
from gmscreen.play.scene import AnyScene
from gmscreen.play.sheet import Fact, Section
from gmscreen.play.uses import Usable
from gmscreen.words import snake

DEFENCES, REMINDERS, RIDERS = "Defences", "Reminders", "Riders"
ABILITIES, SPELLS = "Abilities", "Casts"


def power_sections(scene: AnyScene, who: str) -> list[Section]:
    rows: dict[str, list[Fact]] = {ABILITIES: [], SPELLS: [], RIDERS: [], REMINDERS: []}
    apart = uses.set_off_by_others(scene, who)
    for each in _own(scene, who):
        title = RIDERS if each.id in apart else REMINDERS if each.ability.is_reminder else ABILITIES
        rows[SPELLS if each.spell else title].append(_row(each))
    return [
        Section(DEFENCES, ability_words.defences(_defended(scene, who))),
        *(Section(title, tuple(facts)) for title, facts in rows.items()),
    ]


def power_data(scene: AnyScene, who: str) -> dict[str, Any]:
    spent, defended = scene.get(who).spent, _defended(scene, who)

    def uses_left(key: str, ability: Ability) -> int | None:
        return None if ability.uses is None else max(0, ability.uses - spent.get(key, 0))

    return {
        "abilities": {
            each.id: {
                "name": each.name,
                "ready": each.ready,
                "uses_left": uses_left(each.id, each.ability),
            }
            for each in _own(scene, who)
        },
        "defences": {row.id: getattr(defended, row.id) for row in ability_words.defences(defended)},
    }


def _own(scene: AnyScene, who: str) -> list[Usable]:
    """Without items, which have their rows under Gear."""
    own = uses.abilities_of(scene, who).items()
    return [*(uses.as_usable(scene, who, *each) for each in own), *uses.spells_of(scene, who)]


def _defended(scene: AnyScene, who: str) -> Monster | Character:
    return scene.monster(who) if who in scene.foes else scene.characters[who]


def _row(each: Usable) -> Fact:
    label = f"{each.name} ({each.left}):" if each.left else f"{each.name}:"
    key = f"{'spell' if each.spell else 'ability'}_{snake(each.id)}"
    does = gist(each.ability) if each.spell else ability_words.all_that_it_does(each.ability)
    return Fact(key, label, does, note=each.ability.text * (each.ability.text not in does))
