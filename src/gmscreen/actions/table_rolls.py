"""Rolling on a random table, and on the dice and tables that its rows insert."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from gmscreen.actions import page_tables
from gmscreen.dice.notation import die_of, parse
from gmscreen.errors import Refusal
from gmscreen.model.downtime import RandomTable
from gmscreen.model.spans import bounds, dice_for, span_for
from gmscreen.play.scene import AnyScene
from gmscreen.words import (
    clip,
    id_named,
    suggest,
)

MAX_DEPTH = 10
MAX_ROLLS = 200
MAX_RESULT = 10_000
MAX_TRIES = 20

INSERT = re.compile(r"\{([^{}]+)\}")


def roll_on_page(scene: AnyScene, placed: page_tables.PlacedTable, bonus: int = 0) -> str:
    key, tables = page_tables.as_random_tables(scene, placed)
    return roll_on(scene, key, bonus, tables)


def roll_on(
    scene: AnyScene, table_id: str, bonus: int = 0, of_page: Mapping[str, RandomTable] = {}
) -> str:
    """`of_page` are tables that aren't in tables/. They were checked for circles when read."""
    rolls = 0

    def roll(key: str, depth: int) -> str:
        table = of_page.get(key) or scene.tables[key]
        ahead = () if key in of_page else inner_tables(scene, key)
        if any(leads_to(scene, inner, key) for inner in ahead):
            raise Refusal(f"The table {key} rolls on itself. Break the circle in tables/.")
        if not table.left:
            return f"({key} has no rows left)"

        def insert(found: re.Match[str]) -> str:
            nonlocal rolls
            rolls += 1
            if rolls > MAX_ROLLS or depth >= MAX_DEPTH:
                limit = f"{MAX_DEPTH} tables deep and {MAX_ROLLS} rolls"
                raise Refusal(f"The limit for {table_id} is {limit}. Simplify it.")
            if inner := found[1] if found[1] in of_page else id_named(found[1], scene.tables):
                return clip(roll(inner, depth + 1), MAX_RESULT)
            if problem := insert_problem(scene, found[1]):
                if key in of_page:
                    return found[0]
                raise Refusal(f"tables/{key}.toml: {problem}")
            return str(scene.roll(found[1]).total)

        return INSERT.sub(insert, _draw(scene, key, table, 0 if depth else bonus))

    return clip(roll(table_id, 0), MAX_RESULT)


def _draw(scene: AnyScene, key: str, table: RandomTable, bonus: int) -> str:
    """A row that has been given is rolled again, and in the end gives way to the nearest left."""
    if not table.once:
        return table.rows[span_for(table.rows, _result(scene, table) + bonus)]
    for _ in range(MAX_TRIES):
        result = _result(scene, table) + bonus
        if (span := span_for(table.rows, result)) not in table.given:
            break
    else:
        span = span_for(table.left, result)
    scene.tables.changes[key] = replace(table, given={**table.given, span: scene.now})
    return table.rows[span]


def _result(scene: AnyScene, table: RandomTable) -> int:
    if table.dice:
        return scene.roll(dice_for(table.rows, table.dice)).total
    ends = [end for span in table.rows for end in bounds(span)]
    return scene.roll(die_of(max(ends) - min(ends) + 1)).total + min(ends) - 1


def leads_to(scene: AnyScene, start: str, goal: str) -> bool:
    """Whether rolling on one table can come to rolling on another."""
    seen, ahead = set(), {start}
    while ahead and goal not in ahead:
        seen |= ahead
        ahead = {inner for key in ahead for inner in inner_tables(scene, key)} - seen
    return bool(ahead)


def inner_tables(scene: AnyScene, key: str) -> set[str]:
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
