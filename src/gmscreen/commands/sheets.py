"""Reading a sheet, and asking why."""

from typing import Annotated, Any

from gmscreen.play import choices, status_words
from gmscreen.play.choices import Who
from gmscreen.play.scene import AnyScene
from gmscreen.play.sheet import Fact, Value
from gmscreen.play.verb import Action, Arg, Choice, Draft, Reply, Role
from gmscreen.play.who import find
from gmscreen.reports.sheet import explain, sections, sheet_data
from gmscreen.words import matches, packed, pick


class Show(Action, frozen=True, kw_only=True):
    """Show the party, or one sheet."""

    verb = "show"

    who: Annotated[
        str | None, Arg("Whose sheet.", "WHO", choices.anyone, rest=True, role=Role.CREATURE)
    ] = None

    def apply(self, scene: AnyScene) -> Reply:
        if self.who is None or self.who.casefold() == "party":
            return _party(scene)
        who = find(scene, self.who)
        sheet, creature = scene.sheet(who), scene.get(who)
        lines = [" · ".join([creature.name, sheet.summary, *status_words.state_words(scene, who)])]
        for section in sections(scene, who):
            rows = (f"{row.label} {row.text}".strip() for row in section.rows)
            lines += packed(f"{section.title}:", rows)
        lines += [f"To choose: {pending}" for pending in sheet.pending]
        if who in scene.characters:
            lines += [
                f"Warning: {issue.message}" for issue in scene.system.validate_character(creature)
            ]
        lines += [f"Notes: {line}" for line in creature.notes.splitlines()]
        return Reply(lines, sheet_data(scene, who))


def _party(scene: AnyScene) -> Reply:
    order = scene.marching_order()
    lines = [
        " · ".join(
            [
                f"{scene.name(who)} ({who})",
                scene.sheet(who).summary,
                status_words.pools_line(scene, who),
                *status_words.party_words(scene, who),
            ]
        )
        for who in order
    ]
    data = {"party": [sheet_data(scene, who) for who in order], "purse": scene.party.purse}
    if not (lines or scene.broken):
        lines = ["The party is empty. Add someone with `create NAME`."]
    return Reply(lines, data)


def _rows(scene: AnyScene, who: str) -> dict[str, Value | Fact]:
    sheet = scene.sheet(who)
    rows = {row.id: row for section in sections(scene, who) for row in section.rows}
    damage = {attack.extra.id: attack.extra for attack in sheet.attacks.values()}
    return {**damage, **rows, **sheet.values}


def _values(scene: AnyScene, draft: Draft) -> list[Choice]:
    return [
        Choice(key, row.text) for key, row in _rows(scene, choices.subject(scene, draft)).items()
    ]


class Why(Action, frozen=True, kw_only=True):
    """Explain a number: what adds to it, and where each part comes from."""

    verb = "why"

    who: Who
    value: Annotated[str, Arg("A value, a pool or a weapon.", "VALUE", _values, rest=True)]

    def apply(self, scene: AnyScene) -> Reply:
        who = find(scene, self.who)
        rows = _rows(scene, who)
        names = {key: row.label for key, row in rows.items()}
        # A weapon's name alone means its attack, not its damage bonus or its line of gear.
        attacks = {each.to_hit.id for each in scene.sheet(who).attacks.values()}
        meant = [key for key in matches(self.value, names) if key in attacks]
        row = rows[meant[0] if len(meant) == 1 else pick(self.value, names, "value")]
        data: dict[str, Any] = {"id": who, "value": row.id, "text": row.text}
        if isinstance(row, Value):
            data["total"] = None if row.null else row.total
            data["parts"] = [
                {"label": part.label, "amount": part.amount, "origin": part.origin}
                for part in row.parts
            ]
        return Reply(explain(scene, who, row), data)
