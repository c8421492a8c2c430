"""Downtime: the party, over the clock and what is coming on it."""

from collections.abc import Mapping

from gmscreen.model.calendar import date_of
from gmscreen.play.scene import AnyScene
from gmscreen.reports.styled.calendar import month_grid, moon_lines
from gmscreen.reports.styled.lines import Line, beside, rule, width_of
from gmscreen.store import layout
from gmscreen.tui.screens.party import PartyScreen
from gmscreen.tui.widgets.line_view import Drawing
from gmscreen.tui.widgets.panes import StoresPane, agenda_lines
from gmscreen.words import counted

# With this much room, the selected one's sheet stands under the calendar.
_ROOM_FOR_A_SHEET = 20


class DowntimeScreen(PartyScreen):
    detail_height = 5
    side_panes = (StoresPane,)

    def wanted(self) -> Mapping[str, object]:
        return {"turn": True, "wait": True, "rest": True, **super().wanted(), "import": False}

    def file(self) -> str:
        return layout.SETTINGS

    def title_line(self) -> Line:
        scene = self.state.scene
        date = date_of(scene.settings.calendar, scene.now) or f"Day {scene.now.day}"
        fight = "  A fight is running." if scene.fight else ""
        return [(f"{date}, {scene.now.hour}", "strong"), (fight, "warn")]

    def draw_detail(self, width: int, height: int) -> Drawing:
        month = month_grid(self.state.scene)
        month = month if len(month) < height else []
        side = max(map(width_of, month), default=0) + 2
        left = width - side
        coming = [*agenda_lines(self.state, left), *moon_lines(self.state.scene, left)]
        lines = beside([(coming, left), (month, side)])
        if height >= _ROOM_FOR_A_SHEET:
            sheet = super().draw_detail(width, height - len(lines) - 2)
            lines += [[], *sheet.head, *sheet.lines]
        head = rule("Coming up", width, _next_check(self.state.scene))
        return Drawing(lines, [head], height=min(height, len(lines) + 1))


def _next_check(scene: AnyScene) -> str:
    every = scene.settings.dungeon.check_every
    turns = max(1, every - scene.clock.turns_since_check)
    return f"wandering check in {counted(turns, 'turn')}" if every else ""
