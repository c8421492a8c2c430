"""Foundry VTT's RollTables, alone, in a pack or in an adventure."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from gmscreen.readers.reading import Found, Reading, Remark
from gmscreen.readers.tables.cells import result_of, words_of
from gmscreen.readers.tables.coverage import cover
from gmscreen.readers.tables.ranges import implied_dice, ranges_in, rollable, totals
from gmscreen.readers.tables.table import Entry, Reference, Result, Table
from gmscreen.words import clip


def roll_tables(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict) and isinstance(results := value.get("results"), list):
        ranged = any(isinstance(each, dict) and "range" in each for each in results)
        if ranged or "formula" in value:
            yield value
            return
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from roll_tables(inner)


def read_entries(entries: list[Found[Any]]) -> Reading[Table]:
    found: list[Found[Table]] = []
    remarks: list[Remark] = []
    for entry in entries:
        for each in roll_tables(entry.thing):
            table = _table(each, entry.line, remarks)
            found += [Found(entry.line, table)] if table else []
    return Reading(found, remarks)


def _text(record: dict[str, Any], *keys: str) -> str:
    values = (record.get(key) for key in keys)
    return next((str(v) for v in values if isinstance(v, str | int | float) and v != ""), "")


def _table(record: dict[str, Any], line: int, remarks: list[Remark]) -> Table | None:
    # An exported table keeps the id by which others know it only as its source.
    flags = record.get("flags")
    core = flags.get("core") if isinstance(flags, dict) else None
    ids = _text(record, "_id"), _text(core, "sourceId") if isinstance(core, dict) else ""
    table = Table(
        rows={},
        title=words_of(_text(record, "name")),
        anchors=tuple(f"^{each.rpartition('.')[2]}" for each in ids if each),
        once=record.get("replacement") is False,
    )
    entries: list[Entry] = []
    for number, result in enumerate(record["results"], 1):
        last = entries[-1].high if entries else 0
        if isinstance(result, dict) and (span := _span(result, last)):
            entries.append(Entry(line, *span, _result(result)))
        else:
            why = f"Result {number} of {table.name} has no range, so it is left out. Give it one."
            remarks.append(Remark(line, why, skipped=True))
    if not entries:
        remarks.append(Remark(line, f"{table.name} has no results.", skipped=True))
        return None
    formula = _text(record, "formula")
    if not totals(dice := rollable(formula)):
        dice = implied_dice([(each.low, each.high) for each in entries])
        if formula:
            instead = f"it is rolled on {dice}" if dice else "each number is as likely as the next"
            why = f"The formula of {table.name}, '{clip(formula)}', can't be used, so {instead}."
            remarks.append(Remark(line, why))
    # Foundry's d66 has 66 faces, which `dice_for` tells from the rows.
    rows, mended = cover(entries, dice, table.name)
    remarks += mended
    return replace(table, rows=rows, dice=dice or None) if rows else None


def _span(result: dict[str, Any], last: int) -> tuple[int, int] | None:
    match result.get("range"), ranges_in(_text(result, "weight") or "1"):
        case [int() | float() | str() as low, int() | float() | str() as high], _:
            spans = ranges_in(f"{low} to {high}".replace(".0", ""))
            return spans[0] if spans else None
        case None | [], [(weight, same)] if 0 < weight == same:
            return last + 1, last + weight
    return None


def _result(result: dict[str, Any]) -> Result:
    """Since version 13, a result has a name and a description in place of its text."""
    both = dict.fromkeys(filter(None, (_text(result, "name"), _text(result, "description"))))
    text = _text(result, "text") or ": ".join(both)
    target = _text(result, "documentUuid", "documentId", "resultId")
    if not target:
        return result_of(text)
    kinds = f"{_text(result, 'documentCollection', 'collection')}.{target}".split(".")
    words = words_of(_text(result, "text", "name") or target).replace("{", "(").replace("}", ")")
    own_id = f"^{kinds[-1]}"
    if "RollTable" in kinds:
        return (Reference(words, (own_id, words), certain=True),)
    # A pack doesn't say what kind of thing it holds.
    return result_of(text) if len(both) > 1 else (Reference(words, (own_id,)),)
