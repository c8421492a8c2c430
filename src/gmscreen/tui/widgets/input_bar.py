"""A line to type on, along the bottom of a screen, under whatever helps to finish it."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Label

from gmscreen.reports.styled.lines import Line
from gmscreen.tui.keymap import CANCEL_KEYS, Hint
from gmscreen.tui.state import UIState
from gmscreen.tui.widgets.field import Field
from gmscreen.tui.widgets.line_view import Drawing, LineView
from gmscreen.words import plain


class InputBar(Vertical):
    BINDINGS = [
        Binding("enter", "accept", priority=True),
        Binding(",".join(CANCEL_KEYS), "cancel", priority=True),
        # Escape is slow in tmux, so rubbing out an empty line goes back too.
        Binding("backspace", "back", priority=True),
    ]

    def __init__(self, state: UIState, closed: Callable[[], None]) -> None:
        super().__init__()
        self.state, self._on_close = state, closed
        self.field, self._label = Field(), Label(classes="label")
        self.above = LineView(self._draw)
        self.display = False

    def compose(self) -> ComposeResult:
        yield self.above
        yield Horizontal(self._label, self.field)

    def open(self, text: str = "") -> None:
        self.field.fill(text)
        self.display = True
        self.screen.set_focus(self.field, scroll_visible=False)

    def close(self) -> None:
        self.screen.set_focus(None)
        self.display = False
        self._on_close()

    def label(self, text: str, default: str = "") -> None:
        if self._label.content != (content := Content(plain(text))):
            self._label.update(content)
        self.field.placeholder = plain(default)

    def _draw(self, width: int) -> Drawing:
        height = self.app.size.height
        most = min(height - 8, max(8, height // 3))
        return Drawing(self.lines(width, most) if self.display else [])

    def lines(self, width: int, height: int) -> list[Line]:
        return []

    def hints(self) -> list[Hint]:
        raise NotImplementedError

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "back" or not self.field.value

    async def action_accept(self) -> None:
        self.close()

    def action_cancel(self) -> None:
        self.close()

    def action_back(self) -> None:
        self.action_cancel()
