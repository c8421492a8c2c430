"""Sheets, the party and a recap as HTML files that need no other."""

from base64 import b64encode
from hashlib import sha256

from markupsafe import Markup

from gmscreen.reports.players import PlayersView, recap_days
from gmscreen.reports.players_sheet import PartyRoll, PlayersSheet
from gmscreen.web import fitting
from gmscreen.web.rendering import static, templates


def sheet(character: PlayersSheet, campaign: str) -> list[str]:
    points, columns = fitting.layout(character)
    fit = f".paper {{ font-size: {points}pt; }} .columns {{ column-count: {columns}; }}"
    rows = {"long": fitting.LONG, "blank_rows": fitting.BLANK_ROWS}
    return _file("sheet", character.name, fit, sheet=character, campaign=campaign, **rows)


def party(roll: PartyRoll) -> list[str]:
    return _file("party", "The party", roll=roll, campaign=roll.campaign)


def recap(view: PlayersView, heading: str, *, full: bool) -> list[str]:
    days, otherwise = recap_days(view, full=full)
    return _file("recap", heading, days=days, otherwise=otherwise, campaign=view.name)


def _file(kind: str, title: str, fit: str = "", /, **records: object) -> list[str]:
    """Its first line holds its title, by which an export knows what it may write over."""
    style = static("sheet.css", "print.css") + fit
    digest = b64encode(sha256(style.encode()).digest()).decode()
    template = templates().get_template(f"print_{kind}.html")
    return template.render(title=title, style=Markup(style), digest=digest, **records).split("\n")
