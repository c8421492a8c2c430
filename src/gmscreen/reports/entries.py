"""Everything besides pages that can be looked up, each with its name and all that it says."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from gmscreen.actions import bestiary
from gmscreen.model.creatures import Item
from gmscreen.play import ability_words, coin
from gmscreen.play.gist import gist
from gmscreen.play.items import true_name
from gmscreen.play.scene import AnyScene
from gmscreen.play.threats import progress
from gmscreen.play.wares import what_it_does
from gmscreen.words import title, with_count

Sort = Literal[
    "page", "threat", "character", "monster", "table", "encounter", "spell", "gear", "journal"
]


class Entry(Struct, frozen=True):
    kind: Sort
    id: str
    name: str
    lines: list[str]


def character(scene: AnyScene, who: str) -> Entry:
    """One of the party, or else of the archive."""
    playing = who in scene.characters
    one = scene.characters[who] if playing else scene.archive[who]
    carried = ", ".join(true_name(scene.rules, key, item) for key, item in one.gear.items())
    spells = ", ".join(map(title, scene.system.known_spells(one)))
    lines = [
        scene.sheet(who).summary if playing else "In the archive.",
        one.player and f"Played by {one.player}.",
        *one.notes.splitlines(),
        carried and f"Gear: {carried}",
        spells and f"Spells: {spells}",
        *(ability_words.ability_line(a.name or title(key), a) for key, a in one.abilities.items()),
    ]
    return Entry("character", who, one.name, list(filter(None, lines)))


def monster(scene: AnyScene, kind: str) -> Entry:
    found = scene.bestiary.get(kind) or bestiary.entry(scene, kind)
    assert found
    lines = [
        bestiary.stat_line(found),
        *found.notes.splitlines(),
        bestiary.powers_line(found),
        found.move,
        *map(ability_words.all_that_it_does, found.abilities.values()),
    ]
    return Entry("monster", kind, found.name or title(kind), list(filter(None, lines)))


def table(scene: AnyScene, key: str) -> Entry:
    found = scene.tables[key]
    rows = [f"{span}: {text}" for span, text in found.rows.items()]
    return Entry("table", key, found.name or title(key), rows)


def encounter(scene: AnyScene, key: str) -> Entry:
    found = scene.encounters[key]
    lines = [found.roster(), *found.notes.splitlines()]
    return Entry("encounter", key, found.name or title(key), lines)


def threat(scene: AnyScene, key: str) -> Entry:
    found = progress(scene, key)
    lines = [f"{found.pips} {found.outlook(scene.now)}".strip(), found.then]
    return Entry("threat", key, found.name, list(filter(None, lines)))


def spells(scene: AnyScene) -> Iterator[Entry]:
    for key, spell in scene.system.spells.items():
        lines = [f"Level {spell.level}. {gist(spell)}", spell.text * (spell.text != gist(spell))]
        yield Entry("spell", key, spell.name or title(key), list(filter(None, lines)))


def gear(scene: AnyScene) -> Iterator[Entry]:
    """What the rules list and what anyone has, with who has it."""
    rules, wares = scene.rules, scene.rules.wares()
    holders = [(one.name, one.gear) for one in scene.characters.values()]
    holders += [("the party", scene.party.gear), ("the spoils", scene.party.spoils.gear)]
    held: dict[str, list[tuple[str, Item]]] = {key: [] for key in wares}
    for holder, items in holders:
        for key, item in items.items():
            held.setdefault(key, []).append((holder, item))
    for key, copies in held.items():
        items_of_it = [item for _, item in copies] or [Item()]
        listed = wares.get(key)
        lines = [
            ", ".join(with_count(f"With {holder}", item.count) for holder, item in copies),
            *(what_it_does(rules, key, item) for item in items_of_it),
            *(f"Known as {item.unidentified}." for item in items_of_it if item.unidentified),
            *(line for item in items_of_it for line in (item.text, *item.notes.splitlines())),
            listed.text if listed else "",
            f"Costs {coin.spell(scene, coin.worth(scene, listed.price))}."
            if listed and listed.price
            else "",
        ]
        name = true_name(rules, key, items_of_it[0])
        yield Entry("gear", key, name, list(filter(None, dict.fromkeys(lines))))
