"""The players' view. It has no key but quit, so it is safe as an SSH forced command."""

from contextlib import suppress
from pathlib import Path

from gmscreen.campaign import OpenCampaign
from gmscreen.errors import Refusal
from gmscreen.reports.players import players_view
from gmscreen.tui.config import Preferences
from gmscreen.tui.lines import Line, Role, cells, fit, padded, scrolled, spread
from gmscreen.tui.screens.table import health_bar
from gmscreen.tui.terminal import Terminal
from gmscreen.tui.view import Host

_LOOKS: dict[str, Role] = {"unhurt": "good", "hurt": "warn", "badly hurt": "bad"}


class PlayersView:
    def __init__(self, host: Host, campaign: OpenCampaign) -> None:
        self.host, self.campaign, self._top = host, campaign, 0

    def ready(self) -> None:
        self.host.follow(self.campaign.root, self._reload)

    def _reload(self) -> None:
        # A fault in a file is the GM's business, and its message could quote the GM's notes.
        with suppress(Refusal):
            self.campaign.reload()

    def press(self, key: str) -> None:
        if key in ("q", "ctrl+c"):
            self.host.leave()

    def paste(self, text: str) -> None:
        return

    def draw(self, width: int, height: int) -> list[Line]:
        view = players_view(self.campaign.scene())
        top = spread([(f" {view.name}", "strong")], [(f" {view.when} ", "plain")], width)
        title = f" Round {view.round}" if view.round else " The party"
        heading = spread([(title, "strong")], [(f"{view.light} ", "plain")], width)
        room, seen = height - 3, view.creatures
        turn = next((place for place, each in enumerate(seen) if each.acting), 0)
        self._top = scrolled(self._top, turn, len(seen), room)
        shown = seen[self._top : self._top + room]
        longest = min(width // 3, max((cells(each.name) for each in shown), default=0))
        lines: list[Line] = []
        for each in shown:
            name: Line = [(each.name, "strong" if each.acting else "plain")]
            line: Line = [(" ▶ " if each.acting else "   ", "key"), *fit(name, longest + 2)]
            line += [] if each.health is None else [*health_bar(each.health, 6), ("  ", "plain")]
            role = _LOOKS.get(each.state, "plain" if each.party else "quiet")
            lines.append([*line, (each.state, role)])
        return [top, heading, *padded(lines, room), [(" q", "key"), (" quit", "plain")]]


def players_screen(folder: Path) -> Terminal:
    campaign = OpenCampaign.nearest(folder)
    return Terminal(lambda host: PlayersView(host, campaign), Preferences().theme, smallest=(30, 6))


def watch(folder: Path) -> None:
    players_screen(folder).go()
