"""The players' view. It has no key but quit, so it is safe as an SSH forced command."""

from contextlib import suppress
from pathlib import Path

from gmscreen.campaign import OpenCampaign
from gmscreen.errors import Refusal
from gmscreen.model.calendar import date_of
from gmscreen.reports import players
from gmscreen.tui.config import Preferences
from gmscreen.tui.lines import Line, Role, cells, fit, padded, scrolled, spread
from gmscreen.tui.screens.combat import light_left
from gmscreen.tui.screens.table import bar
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
        scene = self.campaign.scene()
        seen, turn = players.in_sight(scene), players.turn_as_seen(scene)
        when = " · ".join(
            filter(None, [date_of(scene.settings.calendar, scene.now), scene.now.label])
        )
        top = spread([(f" {scene.settings.name}", "strong")], [(f" {when} ", "plain")], width)
        title = f" Round {scene.fight.round}" if scene.fight else " The party"
        heading = spread([(title, "strong")], [(f"{light_left(scene)} ", "plain")], width)
        room = height - 3
        self._top = scrolled(self._top, seen.index(turn[0]) if turn else 0, len(seen), room)
        shown = seen[self._top : self._top + room]
        longest = min(width // 3, max((cells(scene.name(who)) for who in shown), default=0))
        lines: list[Line] = []
        for who in shown:
            name: Line = [(scene.name(who), "strong" if who in turn else "plain")]
            line: Line = [(" ▶ " if who in turn else "   ", "key"), *fit(name, longest + 2)]
            said = players.standing_as_seen(scene, who)
            line += [*bar(scene, who, 6), ("  ", "plain")] if who in scene.characters else []
            lines.append(
                [*line, (said, _LOOKS.get(said, "quiet" if who in scene.foes else "plain"))]
            )
        return [top, heading, *padded(lines, room), [(" q", "key"), (" quit", "plain")]]


def players_screen(folder: Path) -> Terminal:
    campaign = OpenCampaign.nearest(folder)
    return Terminal(lambda host: PlayersView(host, campaign), Preferences().theme, smallest=(30, 6))


def watch(folder: Path) -> None:
    players_screen(folder).go()
