"""Random tables, and the journal's own notes."""

import re
from typing import Annotated

from msgspec.structs import replace

from gmscreen.dice.notation import parse
from gmscreen.errors import Refusal
from gmscreen.model.downtime import RandomTable
from gmscreen.model.events import Kind
from gmscreen.model.spans import bounds, row_for, spell_span
from gmscreen.play.game_verbs import Bonus
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import (
    DOWNTIME,
    EVERYWHERE,
    Action,
    Arg,
    Choice,
    Draft,
    Key,
    Opt,
    Reply,
    Role,
)
from gmscreen.words import (
    clip,
    file_and_name,
    id_named,
    one_line,
    pick,
    plain,
    suggest,
)

MAX_DEPTH = 10
MAX_ROLLS = 200
MAX_RESULT = 10_000
MAX_WEIGHT = 100

INSERT = re.compile(r"\{([^{}]+)\}")


def roll_on(scene: AnyScene, table_id: str, bonus: int = 0) -> str:
    rolls = 0

    def roll(key: str, depth: int) -> str:
        table = scene.tables[key]
        if any(leads_to(scene, inner, key) for inner in _inner_tables(scene, key)):
            raise Refusal(f"The table {key} rolls on itself. Break the circle in tables/.")
        if table.dice:
            total = scene.roll(table.dice).total
        else:
            ends = [end for span in table.rows for end in bounds(span)]
            total = scene.roll(f"1d{max(ends) - min(ends) + 1}").total + min(ends) - 1

        def insert(found: re.Match[str]) -> str:
            nonlocal rolls
            rolls += 1
            if rolls > MAX_ROLLS or depth >= MAX_DEPTH:
                limit = f"{MAX_DEPTH} tables deep and {MAX_ROLLS} rolls"
                raise Refusal(f"The limit for {table_id} is {limit}. Simplify it.")
            if inner := id_named(found[1], scene.tables):
                return clip(roll(inner, depth + 1), MAX_RESULT)
            if problem := insert_problem(scene, found[1]):
                raise Refusal(f"tables/{key}.toml: {problem}")
            return str(scene.roll(found[1]).total)

        return INSERT.sub(insert, row_for(table.rows, total + (0 if depth else bonus)))

    return clip(roll(table_id, 0), MAX_RESULT)


def leads_to(scene: AnyScene, start: str, goal: str) -> bool:
    """Whether rolling on one table can come to rolling on another."""
    seen, ahead = set(), {start}
    while ahead and goal not in ahead:
        seen |= ahead
        ahead = {inner for key in ahead for inner in _inner_tables(scene, key)} - seen
    return bool(ahead)


def _inner_tables(scene: AnyScene, key: str) -> set[str]:
    try:
        rows = scene.tables[key].rows.values()
    except Refusal:
        return set()  # A broken table is refused when a roll reaches it.
    return {id_named(name, scene.tables) for row in rows for name in INSERT.findall(row)} - {""}


def insert_problem(scene: AnyScene, text: str) -> str:
    """What is wrong with a `{...}` that names no table."""
    try:
        parse(text)
    except Refusal:
        return f"{{{clip(text)}}} is neither dice nor a table. {suggest(text, scene.tables)}"
    return ""


def _tables(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [Choice(table) for table in scene.tables]


class RollTable(Action, frozen=True, kw_only=True):
    """Roll on one of the campaign's random tables."""

    verb = "table"
    heads_group = True
    key = Key("T", "table", (DOWNTIME,), rank=22)

    table: Annotated[str, Arg("The table.", "TABLE", _tables, rest=True)]
    bonus: Bonus = 0

    @classmethod
    def unavailable(cls, scene: AnyScene) -> str:
        return "" if scene.tables else "There are no random tables yet. `table add` makes one."

    def apply(self, scene: AnyScene) -> Reply:
        key = pick(self.table, scene.tables, "table")
        result = roll_on(scene, key, self.bonus)
        scene.tell(Kind.TABLE, f"{scene.tables[key].name or key}: {result}", secret=True)
        return Reply(data={"result": result})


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


class Note(Action, frozen=True, kw_only=True):
    """Write a note in the journal. It is the GM's alone unless --public."""

    verb = "note"
    key = Key("N", "journal note", EVERYWHERE)

    text: Annotated[str, Arg("The note.", rest=True, role=Role.PROSE)]
    public: Annotated[bool, Opt("Let it into the players' recap.")] = False

    def apply(self, scene: AnyScene) -> None:
        scene.tell(Kind.NOTE, one_line(self.text, "A note"), secret=not self.public)
