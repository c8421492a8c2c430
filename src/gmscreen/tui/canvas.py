"""The one widget: it shows lines, and repaints only those that have changed."""

import os
from typing import get_args

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from gmscreen.tui.lines import Line, Role, fit
from gmscreen.words import plain

# The Linux console's font has few signs beyond the box and block ones.
_CONSOLE_SIGNS = str.maketrans("▶›…→×", ">>~>x")


class Canvas(Widget):
    COMPONENT_CLASSES = set(get_args(Role))

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self._looks: dict[Role, Style] = {}
        self._signs = _CONSOLE_SIGNS if os.environ.get("TERM") == "linux" else {}

    def show(self, lines: list[Line]) -> None:
        before, self.lines = self.lines, lines
        if len(before) != len(lines):
            self.refresh()
        elif changed := [y for y, line in enumerate(lines) if line != before[y]]:
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._looks = {}

    def render_line(self, y: int) -> Strip:
        if not self._looks:
            self._looks = {role: self.get_component_rich_style(role) for role in get_args(Role)}
        line = fit(self.lines[y] if y < len(self.lines) else [], self.size.width)
        # Every character on its way to the terminal passes through `plain` here.
        segments = (
            Segment(plain(text).translate(self._signs), self._looks[role])
            for text, role in line
            if text
        )
        return Strip(Segment.simplify(segments), self.size.width)
