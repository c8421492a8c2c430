"""Opens the screens on a campaign, or the start screen if there is none at hand."""

from pathlib import Path

from gmscreen.campaign import OpenCampaign
from gmscreen.store.layout import find_campaign
from gmscreen.tui.config import Preferences
from gmscreen.tui.desk import Desk
from gmscreen.tui.terminal import Terminal
from gmscreen.tui.view import Host, View


def gm_screen(folder: Path) -> Terminal:
    preferences = Preferences()

    def opening(host: Host) -> View:
        if folder.is_dir() and not find_campaign(folder):
            from gmscreen.tui.screens.start import Start

            return Start(host, folder, lambda root: Desk(host, OpenCampaign(root), preferences))
        return Desk(host, OpenCampaign.nearest(folder), preferences)

    return Terminal(opening, preferences.theme)


def play(folder: Path) -> None:
    gm_screen(folder).go()
