"""Random tables, and the journal's own notes."""

import re
from typing import Annotated

from gmscreen.dice.notation import parse
from gmscreen.errors import Refusal
from gmscreen.model.spans import bounds, row_for
from gmscreen.play.game_verbs import Bonus
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import DOWNTIME, EVERYWHERE, Action, Arg, Choice, Draft, Key, Opt, Reply
from gmscreen.words import clip, one_line, pick, slug, suggest

MAX_DEPTH = 10
MAX_ROLLS = 200
MAX_RESULT = 10_000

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
            if slug(found[1]) in scene.tables:
                return clip(roll(slug(found[1]), depth + 1), MAX_RESULT)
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
    return {
        slug(name) for row in rows for name in INSERT.findall(row) if slug(name) in scene.tables
    }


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
    key = Key("T", "table", (DOWNTIME,), rank=22)

    table: Annotated[str, Arg("A file in tables/.", "TABLE", _tables, rest=True)]
    bonus: Bonus = 0

    def apply(self, scene: AnyScene) -> Reply:
        key = pick(self.table, scene.tables, "table")
        result = roll_on(scene, key, self.bonus)
        scene.say(f"{scene.tables[key].name or key}: {result}", secret=True)
        return Reply(data={"result": result})


class Note(Action, frozen=True, kw_only=True):
    """Write a note in the journal. It is the GM's alone unless --public."""

    verb = "note"
    key = Key("N", "journal note", EVERYWHERE)

    text: Annotated[str, Arg("The note.", rest=True)]
    public: Annotated[bool, Opt("Let it into the players' recap.")] = False

    def apply(self, scene: AnyScene) -> None:
        scene.say(one_line(self.text, "A note"), secret=not self.public)
