"""Sheets, the party and an evening as Markdown for the players.

Only what is named here gets out. Notes on characters and gear never do, and nor does how long an
effect lasts, which may be timed by a hidden monster's turn. No line opens with a user's text,
where it could begin a list or a heading.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby

from gmscreen.play import coin, condition
from gmscreen.play.scene import AnyScene
from gmscreen.play.sheet import Fact, Value
from gmscreen.reports.players import PlayersView
from gmscreen.reports.sheet import gear_rows, sections
from gmscreen.store.journal_lines import escape

# So few are told as they are, if there is nothing else to tell.
_FEW_BLOWS = 20
_NOTHING = "Nothing happened that the party knows of."
_ONLY_BLOWS = "Nothing of note happened."


def sheet(scene: AnyScene, who: str) -> list[str]:
    character = scene.characters[who]
    about = {
        "Character": scene.sheet(who).summary,
        "Player": character.player,
        "Serves": scene.name(character.serves) if character.serves in scene.characters else "",
        "State": _state(scene, who),
        "To choose": ", ".join(scene.sheet(who).pending),
    }
    lines = [f"# {escape(character.name)}", ""]
    lines += [f"- {label}: {escape(text)}" for label, text in about.items() if text]
    for section in sections(scene, who, for_players=True):
        rows = [row for row in section.rows if isinstance(row, Value) or row.origin != "effect"]
        lines += _table([section.title, ""], ([row.label, _text(row)] for row in rows))
    return lines


def party(scene: AnyScene) -> list[str]:
    columns = scene.system.party_columns
    rows = []
    for who in scene.marching_order():
        its = scene.sheet(who)
        values = [
            its.values[each.value].text if each.value in its.values else "" for each in columns
        ]
        pools = condition.pools_line(scene, who).replace("  ", ", ")
        xp = f"{scene.characters[who].xp:,}"
        rows.append([scene.name(who), its.summary, pools, *values, xp, _state(scene, who)])
    headings = ["Name", "Character", "Now", *(each.heading for each in columns), "XP", "State"]
    purse = coin.figure(scene, scene.party.purse)
    stores = [[row.label, row.text] for row in gear_rows(scene, scene.party.gear, for_players=True)]
    return [
        _heading(scene.settings.name, "The party"),
        "",
        f"{scene.now.label}, in marching order.",
        *_table(headings, rows),
        *_table(["Held in common", ""], [["Purse", purse], *stores]),
    ]


def recap(view: PlayersView, heading: str, *, full: bool) -> list[str]:
    full = full or (not view.outline and len(view.story) <= _FEW_BLOWS)
    lines, story = [_heading(view.name, heading)], view.story if full else view.outline
    for day, some in groupby(story, key=lambda told: told.day):
        lines += ["", f"## {day}", "", *(f"- {told.hour} {escape(told.text)}" for told in some)]
    return lines if story else [*lines, "", _ONLY_BLOWS if view.story else _NOTHING]


def _heading(campaign: str, what: str) -> str:
    return f"# {escape(': '.join(filter(None, [campaign, what])))}"


def _state(scene: AnyScene, who: str) -> str:
    effects = scene.get(who).effect_names().values()
    return ", ".join([*(status.label for status in scene.states(who)), *effects])


def _text(row: Value | Fact) -> str:
    return f"{row.text} ({row.note})" if isinstance(row, Value) and row.note else row.text


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    lines = [f"| {' | '.join(map(escape, row))} |" for row in (headings, *rows)]
    return ["", lines[0], "| --- " * len(headings) + "|", *lines[1:]] if lines[1:] else []
