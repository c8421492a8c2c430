"""How one character, monster or table of keys differs from what it was, in a few words each."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct

from gmscreen.model.creatures import Item
from gmscreen.model.record import Coin
from gmscreen.play import coin
from gmscreen.play.items import filled_in, item_name
from gmscreen.play.scene import AnyScene
from gmscreen.play.sheet import Fact, Value
from gmscreen.words import clip

# Lines of a sheet that are learnt and forgotten, by how their ids begin.
_LEARNT = ("spell_", "technique_")

Shown = int | float | str | None


class Difference(Struct, frozen=True):
    key: str
    text: str
    before: Shown = None
    after: Shown = None


def shift(key: str, label: str, before: Shown, after: Shown) -> Iterator[Difference]:
    """`HP 6 → 2`, if they differ."""
    if before != after:
        was, now = (
            f"{each:,}" if isinstance(each, int) else each or "none" for each in (before, after)
        )
        yield Difference(key, f"{label} {was} → {now}".strip(), before, after)


def coin_shift(
    scene: AnyScene, key: str, label: str, before: Coin, after: Coin
) -> Iterator[Difference]:
    if before != after:
        told = f"{label} {coin.figure(scene, before)} → {coin.figure(scene, after)}"
        yield Difference(key, told, before, after)


def comings(
    kind: str, before: Mapping[str, str], after: Mapping[str, str], came: str, went: str
) -> Iterator[Difference]:
    """Entries that are new or gone. Each maps ids to names, which fill the {} of its phrase."""
    for key, name in after.items():
        if key not in before:
            yield Difference(f"{kind}.{key}", came.format(name), None, name)
    for key, name in before.items():
        if key not in after:
            yield Difference(f"{kind}.{key}", went.format(name), name, None)


def of_creature(then: AnyScene, was: str, now: AnyScene, who: str) -> Iterator[Difference]:
    old, new, old_sheet, sheet = then.get(was), now.get(who), then.sheet(was), now.sheet(who)
    yield from shift("name", "name", old.name, new.name)
    for pool, most in sheet.pools.items():
        before = then.pool(was, pool) if pool in old_sheet.pools else None
        yield from shift(pool, most.label, before, now.pool(who, pool))
    for pool, most in sheet.pools.items():
        if pool in old_sheet.pools:
            yield from shift(most.id, f"max {most.label}", old_sheet.pools[pool].total, most.total)
    yield from shift("temp", "temporary points", old.temp, new.temp)
    states = [{each.id: each.label for each in s.states(w)} for s, w in ((then, was), (now, who))]
    for change in comings("status", states[0], states[1], "{}", "no longer {}"):
        # The dead are not "no longer knocked out".
        if change.after or not now.is_dead(who):
            yield change
    yield from comings("effects", old.effect_names(), new.effect_names(), "now {}", "no longer {}")
    if who in now.characters:
        yield from _of_character(then, was, now, who)
    rows = _rows(then, was)
    # A newer edition may keep a value under its old id, and show it by another name.
    for key in [key for key in rows if key in sheet.values and sheet.values[key].id != key]:
        row, renamed = rows.pop(key), sheet.values[key]
        rows[renamed.id] = row
    yield from _of_rows(rows, _rows(now, who))
    for key, attack in sheet.attacks.items():
        if earlier := old_sheet.attacks.get(key):
            strikes = [f"{each.to_hit.text} {each.damage}" for each in (earlier, attack)]
            yield from shift(f"attacks.{key}", attack.name, *strikes)
    if old.notes != new.notes:
        yield Difference("notes", "notes changed", old.notes, new.notes)


def _of_character(then: AnyScene, was: str, now: AnyScene, who: str) -> Iterator[Difference]:
    old, new = then.characters[was], now.characters[who]
    yield from shift("xp", "XP", old.xp, new.xp)
    yield from coin_shift(now, "coin", "coin", old.coin, new.coin)
    for key, label in {"player": "player", "serves": "employer", "weapon": "usual weapon"}.items():
        yield from shift(key, label, getattr(old, key), getattr(new, key))
    yield from of_gear(now, old.gear, new.gear)


def _rows(scene: AnyScene, who: str) -> dict[str, Value | Fact]:
    return {row.id: row for section in scene.sheet(who).sections for row in section.rows}


def _of_rows(old: dict[str, Value | Fact], new: dict[str, Value | Fact]) -> Iterator[Difference]:
    for key, row in new.items():
        if key in old:
            label = row.label if old[key].id == key else f"{row.label} (was {old[key].label})"
            yield from shift(key, label, _shown(old[key]), _shown(row))
        else:
            verb = "learnt" if key.startswith(_LEARNT) else "gained"
            yield Difference(key, f"{verb} {_named(row)}", None, _shown(row))
    for key, row in old.items():
        if key not in new:
            verb = "forgot" if key.startswith(_LEARNT) else "lost"
            yield Difference(key, f"{verb} {_named(row)}", _shown(row), None)


def _shown(row: Value | Fact) -> Shown:
    return row.total if isinstance(row, Value) and row.text == str(row.total) else row.text


def _named(row: Value | Fact) -> str:
    """A spell is named by its label. A technique's label is only `Technique`."""
    kind, label = row.id.partition("_")[0], row.label
    if row.id.startswith(_LEARNT):
        return row.text if label.casefold() == kind else label
    return f"{label} {row.text}".strip()


def of_gear(
    scene: AnyScene, old: Mapping[str, Item], new: Mapping[str, Item]
) -> Iterator[Difference]:
    for key, item in {**old, **new}.items():
        name, at = item_name(scene.rules, key, item), f"gear.{key}"
        counted = name + f" x{item.count:,}" * (item.count != 1)
        if key not in old:
            yield Difference(at, f"gained {counted}", 0, item.count)
        elif key not in new:
            yield Difference(at, f"lost {counted}", item.count, 0)
        else:
            yield from shift(at, name, old[key].count, item.count)
            was, now = (filled_in(scene.rules, key, each[key]).charges for each in (old, new))
            yield from shift(f"{at}.charges", f"{name} charges", was or 0, now or 0)
            if old[key].unidentified and not item.unidentified:
                yield Difference(f"{at}.unidentified", f"identified {name}")
            if old[key].stowed != item.stowed:
                yield Difference(
                    f"{at}.stowed", f"{'stowed' if item.stowed else 'took out'} {name}"
                )


def of_keys(old: Mapping[str, Any], new: Mapping[str, Any], at: str = "") -> Iterator[Difference]:
    """For what has no better words: the file's own keys."""
    for name in {**old, **new}:
        key, before, after = f"{at}{name}", old.get(name), new.get(name)
        if before == after:
            continue
        if isinstance(before, dict) and isinstance(after, dict):
            yield from of_keys(before, after, f"{key}.")
        elif before is None and isinstance(after, dict) and after and not at:
            yield from of_keys({}, after, f"{key}.")
        elif after is None:
            yield Difference(key, f"{key} removed", _spelled(before))
        elif before is None:
            yield Difference(
                key, f"{key} set to {clip(_spelled(after), 60)}", None, _spelled(after)
            )
        else:
            was, now = _spelled(before), _spelled(after)
            text = f"{was} → {now}" if max(len(was), len(now)) <= 40 else "changed"
            yield Difference(key, f"{key} {text}", was, now)


def _spelled(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} {_spelled(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_spelled, value))}]"
    return str(value).lower() if isinstance(value, bool) else str(value)
