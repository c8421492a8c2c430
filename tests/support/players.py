"""What the players of a table get to see."""

from gmscreen.campaign import OpenCampaign
from gmscreen.reports.players import players_view
from gmscreen.store import journal


def view(table):
    """With the story of the whole journal."""
    return players_view(OpenCampaign(table.root).scene(), journal.latest(table.root, 100_000))


def story(table, kind=None):
    return [told.text for told in view(table).story if kind in (None, told.kind)]


def foes_seen(table):
    return sorted(each.name for each in view(table).creatures if not each.party)
