"""Sheets, the party and a recap as HTML files that need no other."""

from base64 import b64encode
from hashlib import sha256

from markupsafe import Markup

from gmscreen.reports.players import PlayersView, recap_days
from gmscreen.reports.players_sheet import PartyRoll, PlayersSheet
from gmscreen.web.rendering import static, templates

# Past so many lines, a sheet takes smaller type to stay on its one page.
_LINES_AT = {"roomy": 0, "close": 85, "tight": 125}
_LETTERS_TO_A_LINE = 45


def sheet(character: PlayersSheet, campaign: str) -> list[str]:
    rows = [*character.gear, *(row for block in character.blocks for row in block.rows)]
    lines = 2 * len(character.blocks) + sum(
        1 + len(row.label + row.text) // _LETTERS_TO_A_LINE + len(row.note) / _LETTERS_TO_A_LINE
        for row in rows
    )
    density = [name for name, least in _LINES_AT.items() if lines >= least][-1]
    return _file("sheet", character.name, sheet=character, campaign=campaign, density=density)


def party(roll: PartyRoll) -> list[str]:
    return _file("party", "The party", roll=roll, campaign=roll.campaign)


def recap(view: PlayersView, heading: str, *, full: bool) -> list[str]:
    days, otherwise = recap_days(view, full=full)
    return _file("recap", heading, days=days, otherwise=otherwise, campaign=view.name)


def _file(kind: str, title: str, **records: object) -> list[str]:
    """Its first line holds its title, by which an export knows what it may write over."""
    style = static("sheet.css", "print.css")
    digest = b64encode(sha256(style.encode()).digest()).decode()
    template = templates().get_template(f"print_{kind}.html")
    return template.render(title=title, style=Markup(style), digest=digest, **records).split("\n")
