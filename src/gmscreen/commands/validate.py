"""Every problem in a campaign's files, in one pass."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gmscreen.actions import bestiary, table_rolls
from gmscreen.campaign import OpenCampaign
from gmscreen.commands.command import Command, Options, Session
from gmscreen.commands.merges import warnings_of
from gmscreen.commands.treasure_issues import treasure_problems
from gmscreen.errors import Refusal
from gmscreen.model.creatures import Character, Monster
from gmscreen.model.downtime import Clock, Party, RandomTable
from gmscreen.model.fights import Encounter, Fight
from gmscreen.model.record import Issue
from gmscreen.model.settings import Settings
from gmscreen.play import ability_issues
from gmscreen.play.calendar_issues import calendar_issues
from gmscreen.play.clock_issues import clock_issues
from gmscreen.play.references import unknown
from gmscreen.play.scene import AnyScene
from gmscreen.play.verb import EVERYWHERE, Key, Reply
from gmscreen.store import journal, layout
from gmscreen.store.document import Problem
from gmscreen.store.git import merge_check
from gmscreen.words import counted, id_named, natural, slug


class Validate(Command, frozen=True, kw_only=True):
    """List every problem in the files. Warnings leave a file in play, and the exit status 0."""

    verb = "validate"
    key = Key("!", "problems", EVERYWHERE)

    def run(self, session: Session, options: Options) -> Reply:
        session.campaign.reload()
        problems = sorted(
            all_problems(session.campaign), key=lambda each: (natural(each.path), each.line)
        )
        errors = sum(problem.fatal for problem in problems)
        summary = f"{counted(errors, 'error')}, {counted(len(problems) - errors, 'warning')}."
        found = [
            {"path": p.path, "line": p.line, "message": p.message, "warning": not p.fatal}
            for p in problems
        ]
        lines = [*map(str, problems), summary] if problems else ["No problems."]
        return Reply(lines, {"valid": not errors, "problems": found}, failed=bool(errors))


def problems_in_play(campaign: OpenCampaign) -> list[Problem]:
    """Those of the files that are always open, which is quick to find."""
    scene, party = campaign.scene(), campaign.folder.subfolders[layout.CHARACTERS]
    documents = [*campaign.folder.documents.values(), *map(party.document, party)]
    found = [
        problem for each in documents for problem in each.locate(_validate(scene, each.record))
    ]
    return campaign.problems() + found


def all_problems(campaign: OpenCampaign) -> Iterator[Problem]:
    from gmscreen.commands.page_issues import page_problems

    yield from problems_in_play(campaign)
    scene = campaign.scene()
    house = campaign.folder.documents[layout.HOUSE_RULES]
    yield from house.locate(ability_issues.house_rule_issues(scene))
    for name, subfolder in campaign.folder.subfolders.items():
        if name != layout.CHARACTERS:
            for key in subfolder:
                document = subfolder.document(key)
                yield from document.problems
                if name != layout.ARCHIVE:
                    yield from document.locate(_validate(scene, document.record, key))
            yield from subfolder.twins
    yield from treasure_problems(campaign)
    yield from page_problems(campaign)
    yield from journal.conflicts(campaign.root)
    yield from _misnamed(campaign.root)
    yield from _git_problems(campaign)


def _git_problems(campaign: OpenCampaign) -> Iterator[Problem]:
    if not merge_check.in_repository(campaign.root):
        return
    from gmscreen.store.git import setup

    try:
        yield from warnings_of(campaign, merge_check.miscounts(campaign.folder, afresh=True))
        yield from setup.problems(campaign.root)
    except Refusal as refusal:
        yield Problem(".git", 1, f"Merges can't be checked. {refusal}", fatal=False)


def _misnamed(root: Path) -> Iterator[Problem]:
    """`house_rules.toml` or `Characters/` would otherwise be passed over in silence."""
    names = {slug(name): name for name in (*layout.KINDS, layout.HOUSE_RULES, layout.WORLD)}
    for file in root.iterdir():
        meant = names.get(slug(file.name))
        is_backup = not (file.name[0].isalpha() and file.name[-1].isalpha())
        if meant and meant != file.name and not is_backup:
            yield Problem(file.name, 1, f"gmscreen looks for {meant}. Rename this.", False)


def _validate(scene: AnyScene, record: Any, key: str = "") -> Iterator[Issue]:
    party = {*scene.characters, *scene.broken}
    match record:
        case Character():
            yield from _validate_character(scene, record, party)
        case Monster():
            yield from ability_issues.monster_issues(scene, record)
        case Party():
            yield from ability_issues.gear_issues(scene, record.gear, ("gear",))
            yield from ability_issues.gear_issues(scene, record.spoils.gear, ("spoils", "gear"))
            for who in record.marching_order:
                yield from unknown(("marching_order",), who, party, "character")
        case Settings():
            yield from calendar_issues(record.calendar)
        case Clock():
            yield from clock_issues(scene, record)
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
            yield from ability_issues.fight_issues(scene, record)
        case RandomTable():
            yield from _validate_table(scene, record, key)


def _validate_character(scene: AnyScene, character: Character, party: set[str]) -> Iterator[Issue]:
    sheet = scene.system.sheet(character)
    yield from scene.system.validate_character(character)
    yield from ability_issues.character_issues(scene, character)
    yield from unknown(("serves",), character.serves, party, "character")
    for pool in character.pools:
        yield from unknown(("pools", pool), pool, sheet.pools, "pool")
    for effect_id, effect in character.effects.items():
        at = ("effects", effect_id, "ends_on_save")
        yield from ability_issues.save_issues(scene, effect.ends_on_save, at)
        for value in effect.mods:
            yield from unknown(
                ("effects", effect_id, "mods", value), value, sheet.moddable, "value"
            )


def _validate_table(scene: AnyScene, table: RandomTable, key: str) -> Iterator[Issue]:
    for span, row in table.rows.items():
        for name in table_rolls.INSERT.findall(row):
            if not (inner := id_named(name, scene.tables)):
                if problem := table_rolls.insert_problem(scene, name):
                    yield Issue(("rows", span), problem)
            elif table_rolls.leads_to(scene, inner, key):
                yield Issue(
                    ("rows", span), f"The table {key} rolls on itself. Break the circle.", True
                )
