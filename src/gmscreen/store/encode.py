"""Turns a change to a record into a change to its file's text."""

from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import fields

from gmscreen.model.creatures import Character
from gmscreen.model.record import KeyPath, Record
from gmscreen.model.time import Moment
from gmscreen.store.outline import fold, outline
from gmscreen.store.render import Table, spell_table
from gmscreen.store.rewrite import loads, rewrite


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


def changed_text(text: str, old: Record, new: Record, data: Table | None = None) -> str:
    """`data` is what the text holds, if that is at hand."""
    data = loads(text) if data is None else data
    return rewrite(text, data, _carry(text, (), data, old, new))


def _spell_moment(moment: Moment) -> str:
    return moment.spelling


def _carry(text: str, path: KeyPath, data: Table, old: Any, new: Any) -> Table:
    """The file's data, with its own spellings and unknown keys, and with the change made in it."""
    if isinstance(new, Struct):
        names = new.__struct_fields__
        pairs = [(name, getattr(old, name), getattr(new, name)) for name in names]
    else:
        pairs = [(str(key), old.get(key), new.get(key)) for key in {**old, **new}]
    result, spellings = dict(data), {fold(key): key for key in data}
    for name, before, after in pairs:
        if before is after or before == after:
            continue
        key = name if name in data else spellings.get(fold(name), name)
        at = (*path, key)
        if after is None:
            result.pop(key, None)
            continue
        if isinstance(data.get(key), dict) and type(before) is type(after):
            result[key] = _carry(text, at, data[key], before, after)
        else:
            result[key] = as_data(after)
        if not result[key] and isinstance(new, Struct) and _can_go(text, at, new, name):
            del result[key]
    return result


def _can_go(text: str, at: KeyPath, record: Struct, name: str) -> bool:
    """A key back at its default is dropped, unless it is a count or the GM has written on it."""
    value, field = getattr(record, name), next(f for f in fields(record) if f.name == name)
    if type(value) is int or name in ("notes", "acted"):
        return False
    default = field.default_factory() if callable(field.default_factory) else field.default
    return value == default and not any(s.path == at and s.comment for s in outline(text))
