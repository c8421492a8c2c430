"""The campaign as the players may know it, kept up with its files."""

import sys

from markupsafe import Markup
from msgspec.structs import replace

from gmscreen.campaign import OpenCampaign
from gmscreen.errors import Refusal
from gmscreen.reports.players import live_view
from gmscreen.reports.players_sheet import players_sheet
from gmscreen.store import crash_log, journal
from gmscreen.store.links import holders
from gmscreen.web.pictures import Gallery
from gmscreen.web.rendering import parts_of

# Some sessions' worth. More would hold up each change.
_RECENT_ENTRIES = 1000


class Snapshot:
    """All that requests can reach. It keeps the players' records, and not the campaign."""

    def __init__(self, campaign: OpenCampaign) -> None:
        scene = campaign.scene()
        self.gallery = Gallery(campaign.root)
        self.holders = tuple(holders(scene))
        self.stale = campaign.state.has_broken_file
        entries = journal.latest(campaign.root, _RECENT_ENTRIES)
        self._view = live_view(scene, entries, self.gallery.address)
        self._sheets = {who: players_sheet(scene, who) for who in scene.characters}
        self._parts: dict[tuple[str, bool], dict[str, Markup]] = {}

    def parts(self, who: str) -> dict[str, Markup]:
        """Rendered once, however many pages are open."""
        if (key := (who, self.stale)) not in self._parts:
            view = replace(self._view, sheet=self._sheets.get(who))
            self._parts[key] = parts_of(view, stale=key[1])
        return self._parts[key]


class Follower:
    def __init__(self, campaign: OpenCampaign) -> None:
        self._campaign = campaign
        self.latest = Snapshot(campaign)

    def look_again(self) -> None:
        """A fault is told only as staleness, since its message could quote the GM's notes."""
        try:
            self._campaign.reload()
            self.latest = Snapshot(self._campaign)
        except Refusal:
            self.latest.stale = True
        except Exception as error:
            self.latest.stale = True
            print(crash_log.report(error), file=sys.stderr)
