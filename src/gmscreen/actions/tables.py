"""The verbs of random tables: rolling one, adding a row, and giving each row once."""

from typing import Annotated

from msgspec.structs import replace

from gmscreen.actions import page_tables
from gmscreen.actions.table_rolls import (
    INSERT,
    MAX_RESULT,
    insert_problem,
    leads_to,
    roll_on,
    roll_on_page,
)
from gmscreen.errors import Refusal
from gmscreen.model.downtime import RandomTable
from gmscreen.model.events import Kind
from gmscreen.model.spans import bounds, spell_span
from gmscreen.play.game_verbs import Bonus
from gmscreen.play.places import here
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import (
    DOWNTIME,
    Action,
    Arg,
    Choice,
    Draft,
    Key,
    Opt,
    Reply,
    Role,
)
from gmscreen.play.world import page_of
from gmscreen.words import (
    counted,
    file_and_name,
    id_named,
    matches,
    pick,
    plain,
    slug,
)

MAX_WEIGHT = 100


def _tables(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [Choice(table) for table in scene.tables]


def _any_tables(scene: AnyScene, draft: Draft) -> list[Choice]:
    """Of the pages' tables, only those where the party is, since the rest would have to be read."""
    near = page_tables.tables_of(scene, page_of(here(scene)))
    names = dict.fromkeys(slug(page_tables.name_of(scene, each)) for each in near)
    return [*_tables(scene, draft), *(Choice(name, "in this page") for name in names if name)]


TableName = Annotated[str, Arg("The table.", "TABLE", _tables, rest=True)]


class TableAction(Action, frozen=True, kw_only=True):
    @classmethod
    def unavailable(cls, scene: AnyScene) -> str:
        return "" if scene.tables else "There are no random tables yet. `table add` makes one."


class RollTable(TableAction, frozen=True, kw_only=True):
    """Roll on a random table: one of the campaign's, or one in a page, by its heading."""

    verb = "table"
    heads_group = True
    key = Key("T", "table", (DOWNTIME,), rank=22)

    table: Annotated[str, Arg("The table.", "TABLE", _any_tables, rest=True)]
    bonus: Bonus = 0

    @classmethod
    def unavailable(cls, scene: AnyScene) -> str:
        return "" if scene.world else TableAction.unavailable(scene)

    def in_a_page(self, scene: AnyScene) -> page_tables.PlacedTable | None:
        """A whole name comes before the start of one, and then tables/ before the pages."""
        if id_named(self.table, scene.tables) or not scene.world:
            return None
        if not matches(self.table, scene.tables):
            return page_tables.table_named(scene, self.table)
        near = page_tables.tables_of(scene, page_of(here(scene)))
        whole = any(slug(page_tables.name_of(scene, each)) == slug(self.table) for each in near)
        return page_tables.table_named(scene, self.table) if whole else None

    def apply(self, scene: AnyScene) -> Reply:
        if placed := self.in_a_page(scene):
            result, name = (
                roll_on_page(scene, placed, self.bonus),
                page_tables.name_of(scene, placed),
            )
            scene.tell(Kind.TABLE, f"{name}: {result}", about=[placed.place], secret=True)
            return Reply(data={"result": result, "page": placed.place})
        key = pick(self.table, scene.tables, "table")
        if not scene.tables[key].left:
            cure = f"`table reset {key}` puts them back, and `table add` adds more."
            raise Refusal(f"{key} has given all its rows. {cure}", about=self.table)
        result, table = roll_on(scene, key, self.bonus), scene.tables[key]
        left = f" ({counted(len(table.left), 'row')} left)" * table.once
        scene.tell(Kind.TABLE, f"{table.name or key}: {result}{left}", secret=True)
        return Reply(data={"result": result, "left": len(table.left)})


class GiveOnce(TableAction, frozen=True, kw_only=True):
    """Have a table give each row only once, as for rumours."""

    verb = "table once"

    table: TableName
    off: Annotated[bool, Opt("Let its rows come again and again.")] = False

    def apply(self, scene: AnyScene) -> Reply | None:
        key = pick(self.table, scene.tables, "table")
        table = scene.tables[key]
        does = "may repeat its rows" if self.off else "gives each row once"
        told = f"Table {table.name or key} {does}."
        if table.once != self.off:
            return Reply([told])
        scene.tables.changes[key] = replace(table, once=not self.off, given={})
        scene.tell(Kind.PREPARATION, told, secret=True)
        return None


class PutBack(TableAction, frozen=True, kw_only=True):
    """Put back the rows that a table has given."""

    verb = "table reset"

    table: TableName

    def apply(self, scene: AnyScene) -> Reply | None:
        key = pick(self.table, scene.tables, "table")
        table = scene.tables[key]
        told = f"Table {table.name or key} has all its rows."
        if not table.given:
            return Reply([told])
        scene.tables.changes[key] = replace(table, given={})
        scene.tell(Kind.PREPARATION, told, secret=True)
        return None


class AddRow(Action, frozen=True, kw_only=True):
    """Add a row to a random table that has no dice of its own. A new name makes a new one."""

    verb = "table add"
    key = Key("A", "add to a table", (DOWNTIME,))

    table: Annotated[str, Arg("The table, or a new name such as wandering.", "TABLE", _tables)]
    text: Annotated[
        str, Arg("The row. {2d4} rolls dice, and {name} another table.", rest=True, role=Role.PROSE)
    ]
    weight: Annotated[int, Opt("How many results lead to it.")] = 1

    def apply(self, scene: AnyScene) -> None:
        key, name = file_and_name(self.table, scene.tables)
        table = scene.tables.get(key) or RandomTable({}, name)
        if table.dice:
            raise Refusal(f"{key} is rolled on {table.dice}. Change its rows in tables/{key}.toml.")
        if not 1 <= self.weight <= MAX_WEIGHT or not 0 < len(self.text.strip()) <= MAX_RESULT:
            limits = f"1 to {MAX_RESULT:,} characters, and a weight from 1 to {MAX_WEIGHT}"
            raise Refusal(f"A row needs {limits}.")
        last = max((bounds(span)[1] for span in table.rows), default=0)
        span = spell_span(last + 1, last + self.weight)
        scene.tables.changes[key] = replace(table, rows={**table.rows, span: plain(self.text)})
        for inner in INSERT.findall(self.text):
            named = id_named(inner, scene.tables)
            if not named and (problem := insert_problem(scene, inner)):
                raise Refusal(problem)
            if named and leads_to(scene, named, key):
                raise Refusal(f"That would have {key} roll on itself. Name another table.")
        scene.tell(
            Kind.PREPARATION, f"Table {table.name or key}, row {span}: {self.text}", secret=True
        )
