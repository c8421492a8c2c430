"""A page to read. A key that doesn't scroll it closes it, and then does what it always does."""

from functools import cache

from textual import events
from textual.app import ComposeResult

from gmscreen.reports.styled.lines import rule
from gmscreen.tui.base_screen import BaseScreen, KeyFooter, key_of
from gmscreen.tui.input_queue import InputQueue
from gmscreen.tui.keymap import CANCEL_KEYS, Hint
from gmscreen.tui.state import Report, UIState
from gmscreen.tui.widgets.line_view import Drawing, LineView
from gmscreen.tui.widgets.panes import TopBar

_LINES = {"j": 1, "down": 1, "k": -1, "up": -1, "home": -(10**9), "end": 10**9}
_PAGES = {" ": 1, "pagedown": 1, "pageup": -1}
_YES = "y"
_CLOSING = (*CANCEL_KEYS, "q", "?", "enter", "backspace")


class PageScreen(BaseScreen):
    def __init__(self, state: UIState, report: Report, keys: InputQueue) -> None:
        super().__init__()
        self.state, self.report, self._keys = state, report, keys
        self._lines_at = cache(report.lines_at)
        self.text = LineView(self._draw, id="rest")

    def compose(self) -> ComposeResult:
        yield TopBar(self.state)
        yield self.text
        yield KeyFooter()

    def _draw(self, width: int) -> Drawing:
        lines = self._lines_at(width)
        # What a report points at starts in the middle of the screen.
        pointed = (n for n, line in enumerate(lines) if any(look == "cursor" for _, look in line))
        first = next(pointed, 0) + self.app.size.height // 2 - 2
        cursor = len(lines) - 1 if self.report.from_end else min(first, len(lines) - 1)
        return Drawing(lines, [rule(self.report.title, width)], cursor, height=0)

    def hints(self) -> list[Hint]:
        offer = [(_YES, self.report.offer[0])] if self.report.offer else []
        return [*offer, ("j k", "scroll"), ("space", "page"), ("q", "close")]

    def on_key(self, event: events.Key) -> None:
        event.stop()
        key, text = key_of(event), self.text
        if by := _LINES.get(key) or _PAGES.get(key, 0) * (text.size.height - 1):
            text.scroll_by(by)
            return
        self.dismiss()
        if key == _YES and self.report.offer:
            with self.state.telling_refusals():
                self.report.offer[1]()
        elif key not in _CLOSING:
            self._keys.events.appendleft(events.Key(event.key, event.character))

    def on_line_view_clicked(self, event: LineView.Clicked) -> None:
        self.state.show(event.target)
        self.dismiss()
