"""The players' view. Its keys only scroll and quit, so it is safe as an SSH forced command."""

from contextlib import suppress
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding

from gmscreen.campaign import OpenCampaign
from gmscreen.errors import Refusal
from gmscreen.reports import players
from gmscreen.reports.styled.lines import Line, Look, cells, fit, rule, spread
from gmscreen.reports.styled.page_runs import as_line
from gmscreen.reports.styled.page_text import typeset
from gmscreen.reports.styled.table import bar
from gmscreen.store import journal
from gmscreen.tui.base_app import BaseApp
from gmscreen.tui.base_screen import BaseScreen, KeyFooter
from gmscreen.tui.config import Preferences
from gmscreen.tui.keymap import Hint
from gmscreen.tui.widgets.line_view import Drawing, LineView

_LOOKS: dict[players.Look | None, Look] = {
    None: "plain",
    players.Look.UNHURT: "good",
    players.Look.HURT: "warn",
    players.Look.BADLY_HURT: "bad",
    players.Look.DOWN: "quiet",
}


# Enough of the journal to tell what was revealed last.
_RECENT_ENTRIES = 200


def _view(campaign: OpenCampaign) -> players.PlayersView:
    return players.players_view(campaign.scene(), journal.latest(campaign.root, _RECENT_ENTRIES))


class WatchScreen(BaseScreen):
    BINDINGS = [
        Binding("q,ctrl+c", "app.quit"),
        Binding("j,down", "scroll(1, 0)"),
        Binding("k,up", "scroll(-1, 0)"),
        Binding("space,pagedown", "scroll(0, 1)"),
        Binding("pageup", "scroll(0, -1)"),
    ]

    def __init__(self, campaign: OpenCampaign) -> None:
        super().__init__()
        self.campaign = campaign
        self.view = LineView(self._draw, id="rest")

    def compose(self) -> ComposeResult:
        yield self.view
        yield KeyFooter()

    def hints(self) -> list[Hint]:
        return [("j k", "scroll"), ("q", "quit")]

    def action_scroll(self, lines: int, pages: int) -> None:
        page = self.view.size.height - len(self.view.drawing.head) - 1
        self.view.scroll_by(lines + pages * max(1, page))

    def _draw(self, width: int) -> Drawing:
        view = _view(self.campaign)
        top = spread([(f" {view.name}", "strong")], [(f" {view.when} ", "plain")], width)
        phase = f", phase {view.phase}" if view.phase else ""
        about = [f"Round {view.round}{phase}" if view.round else "", view.place]
        title = f" {' · '.join(filter(None, about)) or 'The party'}"
        heading = spread([(title, "strong")], [(f"{view.light} ", "plain")], width)
        longest = min(width // 3, max((cells(each.name) for each in view.creatures), default=0))
        lines: list[Line] = []
        for each in view.creatures:
            name: Line = [(each.name, "strong" if each.acting else "plain")]
            line: Line = [(" ▶ " if each.acting else "   ", "key"), *fit(name, longest + 2)]
            line += [] if each.health is None else [*bar(each.health, 6), ("  ", "plain")]
            lines.append([*line, (each.state, _LOOKS[each.look])])
        if self.campaign.state.has_broken_file:
            lines.append([(" This may not be up to date.", "quiet")])
        for page in view.shown:
            lines += [[], rule(page.name, width)]
            set_lines = typeset(page.text, width - 4, titled=page.handout)
            lines += [[("   ", "plain"), *as_line(runs)] for runs in set_lines]
        turn = next((place for place, each in enumerate(view.creatures) if each.acting), 0)
        moons = " · ".join(f"{name}: {phase}" for name, phase in view.moons.items())
        sky = [fit([(f" {moons}", "quiet")], width)] if moons else []
        return Drawing(lines, [top, *sky, heading], turn, height=0)


class WatchApp(BaseApp):
    SMALLEST = 30, 6

    def __init__(self, campaign: OpenCampaign) -> None:
        super().__init__(Preferences().theme)
        self.campaign = campaign

    def get_default_screen(self) -> WatchScreen:
        return WatchScreen(self.campaign)

    def on_ready(self) -> None:
        self.follow(self.campaign.root, self._reload)

    def _reload(self) -> None:
        # A fault in a file is the GM's business, and its message could quote the GM's notes.
        with suppress(Refusal):
            self.campaign.reload()


def players_screen(folder: Path) -> WatchApp:
    return WatchApp(OpenCampaign.nearest(folder))


def watch(folder: Path) -> None:
    players_screen(folder).go(mouse=False)
