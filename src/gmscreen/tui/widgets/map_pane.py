"""The map of the place where the party is, for a wide terminal."""

from contextlib import suppress

from gmscreen.errors import Refusal
from gmscreen.play.places import here
from gmscreen.play.world import page_of
from gmscreen.reports.styled.lines import Line, rule
from gmscreen.tui.widgets.line_view import Drawing
from gmscreen.tui.widgets.panes import Pane


class MapPane(Pane):
    _drawn_for: object = None

    def draw(self, width: int) -> Drawing:
        if self._drawn_for == (key := (self.state.scene, width)):
            return self.drawing
        self._drawn_for = key
        # The room's own pane tells of a page that can't be read.
        with suppress(Refusal):
            if page := page_of(here(self.state.scene)):
                return self._map_of(page, width)
        return Drawing()

    def _map_of(self, page: str, width: int) -> Drawing:
        from gmscreen.reports.maps.picture import picture
        from gmscreen.reports.maps.survey import plan_of

        if not (plan := plan_of(self.state.scene, page)).corridors:
            return Drawing()
        lines: list[Line] = [[("  ", "plain"), *line] for line in picture(plan, width - 3).lines]
        lit = (n for n, line in enumerate(lines) if any(look == "cursor" for _, look in line))
        return Drawing(lines, [rule(plan.name, width)], next(lit, 0), glance=True, context=4)
