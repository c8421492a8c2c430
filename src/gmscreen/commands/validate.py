"""Every problem in a campaign's files, in one pass."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gmscreen.actions import bestiary, tables
from gmscreen.commands.errand import Errand, Options, Session
from gmscreen.game import Game
from gmscreen.model.creatures import Character
from gmscreen.model.downtime import Clock, Party, RandomTable
from gmscreen.model.fights import Encounter, Fight
from gmscreen.model.record import Flaw
from gmscreen.play.references import unknown
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import EVERYWHERE, Key, Reply
from gmscreen.store import journal, layout
from gmscreen.store.document import Problem
from gmscreen.words import counted, slug


class Validate(Errand, frozen=True, kw_only=True):
    """List every problem in the files. Warnings leave a file in play, and the exit status 0."""

    verb = "validate"
    key = Key("!", "problems", EVERYWHERE)

    def run(self, session: Session, options: Options) -> Reply:
        session.game.reload()
        problems = sorted(all_problems(session.game), key=lambda each: (each.path, each.line))
        errors = sum(problem.fatal for problem in problems)
        summary = f"{counted(errors, 'error')}, {counted(len(problems) - errors, 'warning')}."
        found = [
            {"path": p.path, "line": p.line, "message": p.message, "warning": not p.fatal}
            for p in problems
        ]
        lines = [*map(str, problems), summary] if problems else ["No problems."]
        return Reply(lines, {"valid": not errors, "problems": found}, failed=bool(errors))


def problems_in_play(game: Game) -> list[Problem]:
    """Those of the files that are always open, which is quick to find."""
    scene, party = game.scene(), game.folder.shelves[layout.CHARACTERS]
    documents = [*game.folder.documents.values(), *map(party.document, party)]
    found = [problem for each in documents for problem in each.locate(_flaws(scene, each.record))]
    return game.problems() + found


def all_problems(game: Game) -> Iterator[Problem]:
    yield from problems_in_play(game)
    scene = game.scene()
    for name, shelf in game.folder.shelves.items():
        if name != layout.CHARACTERS:
            for key in shelf:
                document = shelf.document(key)
                yield from document.problems
                if name != layout.ARCHIVE:
                    yield from document.locate(_flaws(scene, document.record, key))
            yield from shelf.twins
    yield from journal.conflicts(game.root)
    yield from _misnamed(game.root)


def _misnamed(root: Path) -> Iterator[Problem]:
    """`house_rules.toml` or `Characters/` would otherwise be passed over in silence."""
    names = {slug(name): name for name in (*layout.KINDS, layout.HOUSE_RULES)}
    for file in root.iterdir():
        meant = names.get(slug(file.name))
        is_backup = not (file.name[0].isalpha() and file.name[-1].isalpha())
        if meant and meant != file.name and not is_backup:
            yield Problem(file.name, 1, f"gmscreen looks for {meant}. Rename this.", False)


def _flaws(scene: AnyScene, record: Any, key: str = "") -> Iterator[Flaw]:
    party = {*scene.characters, *scene.broken}
    match record:
        case Character():
            yield from _character_flaws(scene, record, party)
        case Party():
            for who in record.marching_order:
                yield from unknown(("marching_order",), who, party, "character")
        case Clock():
            for project_id, project in record.projects.items():
                at = ("projects", project_id, "who")
                if project.who not in party and project.who not in scene.archive:
                    yield from unknown(at, project.who, party, "character")
        case Encounter():
            for group_id, group in record.monsters.items():
                if group.hp is None:
                    kind = group.kind or group_id
                    yield from unknown(
                        ("monsters", group_id), kind, bestiary.kinds(scene), "monster"
                    )
        case Fight():
            for who in record.initiative:
                if who not in party and who not in record.foes and who not in scene.archive:
                    yield from unknown(
                        ("initiative", who), who, {*party, *record.foes}, "combatant"
                    )
            for who, foe in record.foes.items():
                yield from unknown(("foes", who, "kind"), foe.kind, record.monsters, "monster")
        case RandomTable():
            yield from _table_flaws(scene, record, key)


def _character_flaws(scene: AnyScene, character: Character, party: set[str]) -> Iterator[Flaw]:
    sheet = scene.system.sheet(character)
    yield from scene.system.flaws(character)
    yield from unknown(("serves",), character.serves, party, "character")
    for pool in character.pools:
        yield from unknown(("pools", pool), pool, sheet.pools, "pool")
    for effect_id, effect in character.effects.items():
        for value in effect.mods:
            yield from unknown(
                ("effects", effect_id, "mods", value), value, sheet.moddable, "value"
            )


def _table_flaws(scene: AnyScene, table: RandomTable, key: str) -> Iterator[Flaw]:
    for span, row in table.rows.items():
        for name in tables.INSERT.findall(row):
            if slug(name) not in scene.tables:
                if problem := tables.insert_problem(scene, name):
                    yield Flaw(("rows", span), problem)
            elif tables.leads_to(scene, slug(name), key):
                yield Flaw(
                    ("rows", span), f"The table {key} rolls on itself. Break the circle.", True
                )
