"""Imported random tables: their ids, the rolls from one to another, and their files."""

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.actions.import_batch import Batch, Source
from gmscreen.actions.table_rolls import inner_tables
from gmscreen.model.downtime import RandomTable
from gmscreen.play.scene import AnyScene
from gmscreen.readers.reading import Found, Reading, Remark
from gmscreen.readers.tables.links import Links
from gmscreen.readers.tables.table import Table
from gmscreen.words import fresh_id, id_named, signed_slug, slug, title

# What is left of an id's length, once there is room to number it.
MAX_STEM = 44


class LinkedTable(Struct, frozen=True):
    id: str
    table: RandomTable


def link(scene: AnyScene, files: list[tuple[Source, Reading[Table]]]) -> list[Reading[LinkedTable]]:
    """All of an import's tables at once, since a row may roll on a table in a later file."""
    tables: dict[str, tuple[str, Table]] = {}
    ids = [[_place(each.thing, source, tables) for each in read.found] for source, read in files]
    links = Links(
        tables, lambda name: id_named(name, scene.tables), lambda key: inner_tables(scene, key)
    )
    linked = []
    for (_, read), keys in zip(files, ids, strict=True):
        found, remarks = [], list(read.remarks)
        for each, key in zip(read.found, keys, strict=True):
            table, whys = links.random_table(key)
            found.append(Found(each.line, LinkedTable(key, table)))
            remarks += [Remark(each.line, why) for why in whys]
        linked.append(Reading(found, remarks))
    return linked


def put(batch: Batch, reading: Reading[LinkedTable]) -> None:
    for each in reading.found:
        key, table = each.thing.id, each.thing.table
        batch.add("table", each.line, table.name if fresh_id(table.name, ()) == key else key, table)


def _place(table: Table, source: Source, tables: dict[str, tuple[str, Table]]) -> str:
    """Its id. One whose name another file has taken is called after its own file as well."""
    file = title(source.stem) if slug(source.stem) else "Imported"
    if not slug(table.title):
        table = replace(table, title=table.subject if source.file == "-" else file)
    if held := tables.get(key := _id_of(table)):
        if (held[1].name, held[1].rows, held[1].dice) == (table.name, table.rows, table.dice):
            return key
        if held[0] != source.stem and table.title != file:
            table = replace(table, title=f"{file}: {table.title}")
    key = fresh_id(_id_of(table), tables)
    tables[key] = source.stem, table
    return key


def _id_of(table: Table) -> str:
    """A long title gives way to the column, which tells a table from its neighbours."""
    if len(signed_slug(table.name)) <= MAX_STEM:
        return fresh_id(table.name, ())
    column = signed_slug(table.column)[: MAX_STEM // 2]
    words = signed_slug(table.title)[: MAX_STEM - len(column)]
    return fresh_id(f"{words.rpartition('-')[0] or words} {column}", ())
