"""Turns a change to a record into a change to its file's text."""

from functools import cache
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import astuple, fields, replace

from gmscreen.model.creatures import Character
from gmscreen.model.record import KeyPath, Record
from gmscreen.model.settings import Settings
from gmscreen.model.time import Moment
from gmscreen.store.toml.outline import Statement, fold, outline
from gmscreen.store.toml.render import Table, spell_table
from gmscreen.store.toml.rewrite import loads, rewritten


def as_data(value: object) -> Any:
    return to_builtins(value, str_keys=True, enc_hook=_spell_moment)


def new_text(record: Record, schema: str) -> str:
    """`schema` is the path to the file's JSON Schema, from which editors complete keys."""
    data = as_data(record)
    if isinstance(record, Character):
        data = {"name": record.name} | data | {"notes": record.notes}
        # Who they are stands first, and what changes in play stands last.
        late = ("xp", "coin", "notes", "gear", "effects")
        data = dict(sorted(data.items(), key=lambda entry: entry[0] in late))
    return f"#:schema {schema}\n" + spell_table((), data)


def changed_text(
    text: str, old: Record, new: Record, data: Table | None = None
) -> tuple[str, Table]:
    """The new text and its data. `data` is what the old text holds, if that is at hand."""
    data = loads(text) if data is None else data
    if isinstance(old, Settings) and isinstance(new, Settings) and _months_move(old, new):
        # New keys go at a table's end, so the months are taken out and written again in order.
        bare = replace(old, calendar=replace(old.calendar, months={}))
        (text, data), old = changed_text(text, old, bare, data), bare
    # The settings are a menu: a line stays when its value is the default again.
    return rewritten(
        text, data, _Carrier(text, not isinstance(new, Settings)).carry((), data, old, new)
    )


def _months_move(old: Settings, new: Settings) -> bool:
    before, after = list(old.calendar.months), list(new.calendar.months)
    return bool(after) and after[: len(before)] != before


def _spell_moment(moment: Moment) -> str:
    return moment.spelling


class _Carrier:
    def __init__(self, text: str, tidy: bool) -> None:
        self.text, self.tidy = text, tidy

    def carry(self, path: KeyPath, data: Table, old: Any, new: Any) -> Table:
        """The file's data, with its own spellings and unknown keys, and with the change in it."""
        if isinstance(new, Struct):
            pairs = list(zip(new.__struct_encode_fields__, astuple(old), astuple(new), strict=True))
        else:
            pairs = [(str(key), old.get(key), new.get(key)) for key in {**old, **new}]
        result, spellings = dict(data), {fold(key): key for key in data}
        for name, before, after in pairs:
            if before is after or before == after:
                continue
            key = name if name in data else spellings.get(fold(name), name)
            at, written = (*path, key), data.get(key)
            if after is None:
                result.pop(key, None)
                continue
            if isinstance(written, dict) and type(before) is type(after):
                result[key] = self.carry(at, written, before, after)
            elif isinstance(written, list) and isinstance(after, list):
                as_written = dict(zip(map(repr, before or ()), written, strict=False))
                result[key] = [as_written.get(repr(each), as_data(each)) for each in after]
            else:
                result[key] = as_data(after)
            holds_more = isinstance(result[key], dict) and result[key]
            if isinstance(new, Struct) and not holds_more and self.can_go(at, new, name, after):
                del result[key]
        return result

    def can_go(self, at: KeyPath, record: Struct, name: str, value: object) -> bool:
        """A key back at its default is dropped, unless it comes and goes all evening."""
        if not self.tidy or value != _defaults(type(record)).get(name):
            return False
        if len(at) == 1 and (type(value) is int or name in ("notes", "acted")):
            return False
        return not any(
            map(self.is_the_gms, (each for each in outline(self.text) if each.path == at))
        )

    def is_the_gms(self, statement: Statement) -> bool:
        """It has a comment beside or above it, or is dotted, and so may be its entry's last."""
        above = self.text[: statement.start].removesuffix("\n").rpartition("\n")[2].lstrip()
        dotted = len(statement.path) > len(statement.table) + 1
        return bool(statement.comment) or dotted or (above[:1] == "#" and above[:2] != "#:")


@cache
def _defaults(kind: type[Struct]) -> dict[str, Any]:
    return {
        field.encode_name: field.default_factory()
        if callable(field.default_factory)
        else field.default
        for field in fields(kind)
    }
