"""A whole sheet as rows, as JSON, and with its numbers explained."""

from collections.abc import Iterator, Mapping
from typing import Any

from gmscreen.model.creatures import Item
from gmscreen.play import effects
from gmscreen.play.gear import item_name
from gmscreen.play.scene import AnyScene
from gmscreen.play.sheet import Fact, Section, Value
from gmscreen.words import snake


def gear_rows(scene: AnyScene, gear: Mapping[str, Item]) -> tuple[Fact, ...]:
    return tuple(
        Fact(
            f"gear_{snake(item_id)}",
            item_name(scene.rules, item_id, item),
            " ".join([f"x{item.count}"] * (item.count != 1) + ["stowed"] * item.stowed),
            note=item.notes,
        )
        for item_id, item in gear.items()
    )


def sections(scene: AnyScene, who: str) -> list[Section]:
    """The game's own sections, between those that every game shares."""
    sheet, creature = scene.sheet(who), scene.get(who)
    pools: list[Value | Fact] = [
        Value(pool, most.label, most.parts, f"{scene.pool(who, pool)}/{{}}")
        for pool, most in sheet.pools.items()
    ]
    attacks = [
        Value(each.to_hit.id, each.name, each.to_hit.parts, f"{{:+}} {each.damage}")
        for each in sheet.attacks.values()
    ]
    timed = [
        Fact(
            f"effect_{snake(effect_id)}",
            effect.name or effect_id,
            effects.time_left(scene, effect),
            "effect",
            ", ".join(f"{key} {amount:+}" for key, amount in effect.mods.items()),
        )
        for effect_id, effect in creature.effects.items()
    ]
    gear: tuple[Fact, ...] = ()
    if character := scene.characters.get(who):
        pools += [
            Fact("xp", "XP", f"{character.xp:,}"),
            Fact("coin", "Coin", f"{character.coin:,}"),
        ]
        gear = gear_rows(scene, character.gear)
    found = [
        Section("Now", tuple(pools)),
        Section("Effects", tuple(timed)),
        Section("Attacks", tuple(attacks)),
        *sheet.sections,
        Section("Gear", gear),
    ]
    return [section for section in found if section.rows]


def explain(scene: AnyScene, who: str, row: Value | Fact) -> list[str]:
    if isinstance(row, Fact):
        return [f"{row.label}: {row.text} ({row.origin})", *([f"  {row.note}"] if row.note else [])]
    lines = [f"{row.label}: {row.text}{f' ({row.note})' if row.note else ''}", *_parts(row)]
    for attack in scene.sheet(who).attacks.values():
        if attack.to_hit.id == row.id and attack.extra.parts:
            lines += [f"Damage: {attack.damage}", *_parts(attack.extra)]
    return lines


def _parts(value: Value) -> Iterator[str]:
    width = max((len(part.label) for part in value.parts), default=0)
    for part in value.parts:
        origin = "house rule" if part.origin == "house" else part.origin
        yield f"  {part.amount:>+5}  {part.label:<{width}}  ({origin})"


def sheet_data(scene: AnyScene, who: str) -> dict[str, Any]:
    sheet, creature = scene.sheet(who), scene.get(who)
    values = {key: None if value.null else value.total for key, value in sheet.values.items()}
    if character := scene.characters.get(who):
        values |= {"xp": character.xp, "coin": character.coin}
    return {
        "id": who,
        "name": creature.name,
        "values": values,
        "pools": {
            pool: {"current": scene.pool(who, pool), "max": most.total}
            for pool, most in sheet.pools.items()
        },
        "statuses": [status.id for status in scene.states(who)]
        + list(creature.effect_names().values()),
        "pending": list(sheet.pending),
        "gear": {key: item.count for key, item in character.gear.items()} if character else {},
    }
