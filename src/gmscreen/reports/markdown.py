"""Sheets, the party and an evening as Markdown for the players.

Only what is named here gets out. Notes on characters and gear never do, and nor does how long an
effect lasts, which may be timed by a hidden monster's turn. No line opens with a user's text,
where it could begin a list or a heading.
"""

from collections.abc import Iterable, Sequence

from gmscreen.play.scene import AnyScene
from gmscreen.play.sheet import Fact, Value
from gmscreen.reports.players import PlayersView, recap_days
from gmscreen.reports.players_sheet import PartyRoll, choices_due, state_line
from gmscreen.reports.sheet import sections
from gmscreen.store.journal_lines import escape


def sheet(scene: AnyScene, who: str) -> list[str]:
    character = scene.characters[who]
    about = {
        "Character": scene.sheet(who).summary,
        "Player": character.player,
        "Serves": scene.name(character.serves) if character.serves in scene.characters else "",
        "State": state_line(scene, who),
        "To choose": ", ".join(choices_due(scene, who)),
    }
    lines = [f"# {escape(character.name)}", ""]
    lines += [f"- {label}: {escape(text)}" for label, text in about.items() if text]
    for section in sections(scene, who, for_players=True):
        rows = [row for row in section.rows if isinstance(row, Value) or row.origin != "effect"]
        lines += _table([section.title, ""], ([row.label, _text(row)] for row in rows))
    return lines


def party(roll: PartyRoll) -> list[str]:
    return [
        _heading(roll.campaign, "The party"),
        "",
        f"{roll.when}, in marching order.",
        *_table(roll.headings, roll.rows),
        *_table(["Held in common", ""], roll.common),
    ]


def recap(view: PlayersView, heading: str, *, full: bool) -> list[str]:
    lines, (days, otherwise) = [_heading(view.name, heading)], recap_days(view, full=full)
    for day, some in days:
        lines += ["", f"## {day}", "", *(f"- {told.hour} {escape(told.text)}" for told in some)]
    return lines if days else [*lines, "", otherwise]


def _heading(campaign: str, what: str) -> str:
    return f"# {escape(': '.join(filter(None, [campaign, what])))}"


def _text(row: Value | Fact) -> str:
    return f"{row.text} ({row.note})" if isinstance(row, Value) and row.note else row.text


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    lines = [f"| {' | '.join(map(escape, row))} |" for row in (headings, *rows)]
    return ["", lines[0], "| --- " * len(headings) + "|", *lines[1:]] if lines[1:] else []
