"""A whole sheet as rows, as JSON, and with its numbers explained."""

from collections.abc import Iterator, Mapping
from typing import Any

from gmscreen.model.creatures import Effect, Item
from gmscreen.model.downtime import Spoils
from gmscreen.play import coin, effects, status_words
from gmscreen.play.items import filled_in, item_name, true_name
from gmscreen.play.scene import AnyScene
from gmscreen.play.sheet import Fact, Section, Value, Weaponry
from gmscreen.play.spoils import in_words
from gmscreen.play.wares import powers
from gmscreen.reports.options import blow
from gmscreen.reports.powers import power_data, power_sections
from gmscreen.words import counted, listing, snake, with_count

# How the id of a row begins that stands for all of a section's values at the base rate.
AT_BASE_RATE = "base_rate_"


def gear_rows(
    scene: AnyScene, gear: Mapping[str, Item], *, for_players: bool = False
) -> tuple[Fact, ...]:
    return tuple(_gear_row(scene, key, item, for_players) for key, item in gear.items())


def _gear_row(scene: AnyScene, item_id: str, item: Item, for_players: bool) -> Fact:
    rules = scene.rules
    words = [f"x{item.count}"] * (item.count != 1) + ["stowed"] * item.stowed
    if item.unidentified and not for_players:
        words.append(f"(really {true_name(rules, item_id, item)})")
    whole = filled_in(rules, item_id, item)
    charges = whole.charges
    if charges is not None and not (for_players and item.unidentified):
        words.append(f"({counted(charges, 'charge')})")
    if die := item.count and whole.supply:
        words.append(f"(d{die})")
    if (value := item.value) and not for_players:
        words.append(f"({value if isinstance(value, str) else coin.spell(scene, value)})")
    note = (
        "" if for_players else " · ".join(filter(None, [powers(rules, item_id, item), item.notes]))
    )
    return Fact(
        f"gear_{snake(item_id)}", item_name(rules, item_id, item), " ".join(words), note=note
    )


def stores_line(scene: AnyScene) -> str:
    party = scene.party
    held = [f"{row.label} {row.text}".strip() for row in gear_rows(scene, party.gear)]
    spoils = f"spoils {in_words(scene, party.spoils)}"
    words = [f"Purse {coin.figure(scene, party.purse)}", f"stores: {', '.join(held) or 'none'}"]
    return " · ".join(words + [spoils] * (party.spoils != Spoils()))


def sections(scene: AnyScene, who: str, *, for_players: bool = False) -> list[Section]:
    """The game's own sections, between those that every game shares."""
    sheet, creature = scene.sheet(who), scene.get(who)
    pools: list[Value | Fact] = [
        Value(pool, most.label, most.parts, f"{scene.pool(who, pool)}/{{}}")
        for pool, most in sheet.pools.items()
    ]
    if creature.temp:
        pools.append(
            Fact("temp", "Temporary", f"+{creature.temp}", note="lost first, and never healed")
        )
    carried = scene.characters[who].gear if who in scene.characters else {}
    unknown = {key for key, item in carried.items() if for_players and item.unidentified}
    attacks = [
        _attack_row(
            each, each.count if who in scene.foes else 1, bare=bool(unknown & {each.id, each.ammo})
        )
        for each in sheet.attacks.values()
    ]
    timed = [
        Fact(
            f"effect_{snake(effect_id)}",
            effect.name or effect_id,
            effects.time_left(scene, effect),
            "effect",
            effects.terms_of(effect),
        )
        for effect_id, effect in creature.effects.items()
    ]
    gear: tuple[Fact, ...] = ()
    if character := scene.characters.get(who):
        pools += [
            Fact("xp", "XP", f"{character.xp:,}"),
            Fact("coin", "Coin", coin.figure(scene, character.coin)),
        ]
        gear = gear_rows(scene, character.gear, for_players=for_players)
    elif move := scene.monster(who).move:
        pools.append(Fact("moves", "Moves", move))
    found = [
        Section("Now", tuple(pools)),
        Section("Effects", tuple(timed)),
        Section("Attacks", tuple(attacks)),
        *power_sections(scene, who),
        *sheet.sections,
        Section("Gear", gear),
    ]
    return [section for section in found if section.rows]


def _attack_row(attack: Weaponry, times: int, *, bare: bool) -> Value:
    """`bare` leaves out its types and its rider, which would tell what an unidentified one is."""
    does = _literal(attack.damage if bare else blow(attack))
    return Value(
        attack.to_hit.id, with_count(attack.name, times), attack.to_hit.parts, f"{{:+}} {does}"
    )


def _literal(text: str) -> str:
    """For a value's style, which is a format string."""
    return text.replace("{", "{{").replace("}", "}}")


def condensed(section: Section) -> Section:
    """With one row for all the values that everyone has at the base rate."""
    usual = [row for row in section.rows if isinstance(row, Value) and row.base_rate]
    if len(usual) < 2:
        return section
    kept = tuple(row for row in section.rows if row not in usual)
    names, origin = listing((row.label for row in usual), most=99), usual[0].parts[0].origin
    rest = Fact(AT_BASE_RATE + snake(section.title), "Any other", usual[0].text, origin, names)
    return Section(section.title, (*kept, rest))


def explain(scene: AnyScene, who: str, row: Value | Fact) -> list[str]:
    if isinstance(row, Fact):
        said = f"{row.label.removesuffix(':')}: {row.text} ({row.origin})"
        return [said, *([f"  {row.note}"] if row.note else [])]
    lines = [f"{row.label}: {row.text}{f' ({row.note})' if row.note else ''}", *_parts(row)]
    for attack in scene.sheet(who).attacks.values():
        if attack.to_hit.id == row.id and (attack.extra.parts or attack.dice_origin):
            graded = f" ({_graded(attack.dice_origin)})" if attack.dice_origin else ""
            lines += [f"Damage: {attack.damage}{graded}", *_parts(attack.extra)]
    labels = {part.label for part in row.parts}
    gear = scene.characters[who].gear if who in scene.characters else {}
    return lines + [
        f"{item.unidentified} is {true_name(scene.rules, key, item)}, unidentified."
        for key, item in gear.items()
        if item.unidentified in labels
    ]


def _parts(value: Value) -> Iterator[str]:
    width = max((len(part.label) for part in value.parts), default=0)
    for part in value.parts:
        yield f"  {part.amount:>+5}  {part.label:<{width}}  ({_graded(part.origin)})"


def _graded(origin: str) -> str:
    return "house rule" if origin == "house" else origin


def sheet_data(scene: AnyScene, who: str) -> dict[str, Any]:
    sheet, creature = scene.sheet(who), scene.get(who)
    values = {key: None if value.null else value.total for key, value in sheet.values.items()}
    if character := scene.characters.get(who):
        values |= {"xp": character.xp, "coin": character.coin}
    gear = character.gear if character else {}
    return {
        "id": who,
        "name": creature.name,
        "values": values,
        "pools": {
            pool: {"current": scene.pool(who, pool), "max": most.total}
            | ({"temp": creature.temp} if pool == sheet.temp_pool else {})
            for pool, most in sheet.pools.items()
        },
        "statuses": [status.id for status in scene.states(who)]
        + [effect.name or key for key, effect in status_words.effects_apart(scene, who).items()],
        "pending": list(sheet.pending),
        "gear": {key: item.count for key, item in gear.items()},
        "items": {key: _item_data(scene, key, item) for key, item in gear.items()},
        "spells": scene.system.known_spells(character) if character else {},
        **power_data(scene, who),
        "effects": {
            key: _effect_data(scene, key, effect) for key, effect in creature.effects.items()
        },
    }


def _item_data(scene: AnyScene, key: str, item: Item) -> dict[str, Any]:
    full = filled_in(scene.rules, key, item)
    return {
        "name": true_name(scene.rules, key, item),
        "count": item.count,
        "stowed": item.stowed,
        "charges": full.charges,
        "mods": full.mods,
        **({"supply": full.supply} if full.supply else {}),
        "unidentified": item.unidentified or None,
    }


def _effect_data(scene: AnyScene, key: str, effect: Effect) -> dict[str, Any]:
    return {
        "name": effect.name or key,
        "seconds_left": None if effect.until is None else max(0, effect.until - scene.now),
        "rounds_left": effects.rounds_left(scene, effect),
        "turn_of": effect.turn_of or None,
        "edge": effect.edge if effect.turn_of else None,
        "until_acts": effect.until_acts,
        "helpless": effect.helpless,
        "mods": effect.mods,
        "damage": effect.damage,
        "type": effect.type or None,
        "healing": effect.healing,
        "ends_on_save": effect.ends_on_save or None,
        "held_by": effect.held_by or None,
    }
