"""A pane on the Line API. It repaints only the lines that have changed."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import zip_longest

from msgspec import Struct
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.color import Color
from textual.filter import LineFilter
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widget import Widget

from gmscreen.reports.styled.lines import Line, Look, fit, scrolled
from gmscreen.words import plain


class Drawing(Struct, frozen=True):
    """`head` stays put while `lines` scroll under it, and the `cursor` line is kept in sight.

    `height` is the rows wanted, if not just enough. `target` names what is at a column and line.
    """

    lines: list[Line] = []
    head: list[Line] = []
    cursor: int = 0
    height: int | None = None
    target: Callable[[int, int], str] = lambda x, y: ""
    glance: bool = False
    # So many lines on each side of the cursor stay in sight too.
    context: int = 0

    @property
    def rows(self) -> int:
        return len(self.head) + len(self.lines) if self.height is None else self.height


class LineView(ScrollView, can_focus=False):
    """Give it `draw`, or override that.

    `floor` gives the screen line from which something lies over it. Making way for that, and not
    being resized, is what keeps a prompt or a notice from repainting the whole screen.
    """

    @dataclass
    class Clicked(Message):
        view: "LineView"
        target: str
        double: bool

    def __init__(
        self,
        draw: Callable[[int], Drawing] | None = None,
        *,
        id: str | None = None,
        classes: str | None = None,
    ) -> None:
        super().__init__(id=id, classes=classes)
        self._draw = draw
        self.floor: Callable[[], int] | None = None
        self.drawing, self._drawn_at = Drawing(), 0
        # True from a turn of the wheel until the lines or the cursor change.
        self._browsing = False
        self._painted: list[Line] = []
        self._looks: dict[Look, Style] = {}

    def draw(self, width: int) -> Drawing:
        assert self._draw
        return self._draw(width)

    def redraw(self) -> None:
        if not (self._drawn_at and self.display):
            self._drawn_at = 0  # It is drawn when it is laid out.
            return
        old, new = self.drawing, self.draw(self._drawn_at)
        self.drawing = new
        self._browsing &= (new.lines, new.cursor) == (old.lines, old.cursor)
        if new.rows != old.rows:
            self.refresh(layout=True, repaint=False)
        self._scroll_with_the_cursor()
        width, pairs = self.size.width, enumerate(zip_longest(self._in_sight(), self._painted))
        if changed := [Region(0, y, width, 1) for y, (now, was) in pairs if now != was]:
            self.refresh(*changed)

    def drawn(self, width: int) -> Drawing:
        if width != self._drawn_at:
            self.drawing, self._drawn_at = self.draw(width), width
        return self.drawing

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return max(0, self.drawn(width).rows)

    def on_resize(self) -> None:
        self.drawn(self.size.width)
        self._scroll_with_the_cursor()

    # Scrolling

    @property
    def _room(self) -> int:
        """How many of its lines show under the head."""
        height = min(self.size.height, self.floor() - self.region.y if self.floor else 10**6)
        return height - len(self.drawing.head)

    @property
    def top(self) -> int:
        return self._top_for(self._room)

    def _top_for(self, room: int) -> int:
        drawing, top, cursor = self.drawing, self.scroll_offset.y, self.drawing.cursor
        if self._browsing:
            return top
        for line in (cursor + drawing.context, cursor - drawing.context, cursor):
            top = scrolled(top, line, len(drawing.lines), room)
        return top

    def _scroll_with_the_cursor(self) -> None:
        # A scrollbar costs a layout whenever the length changes, so a `glance` has one on demand.
        length = len(self.drawing.head) + len(self.drawing.lines)
        barred = (self._browsing or not self.drawing.glance) and length > self.size.height
        top = self.top if barred else 0
        self.virtual_size = Size(0, length * barred)
        if barred:
            self.scroll_to(y=top, animate=False, force=True)
            self.vertical_scrollbar.position = self.scroll_y

    def scroll_by(self, lines: int) -> None:
        top, self._browsing = self.top, True
        self._scroll_with_the_cursor()
        self.scroll_to(y=top + lines, animate=False, force=True)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.prevent_default()
        self.scroll_by(2)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.prevent_default()
        self.scroll_by(-2)

    def on_scroll_to(self) -> None:
        """The scrollbar is being dragged, or in the next two, clicked."""
        self._browsing = True

    on_scroll_up = on_scroll_down = on_scroll_to

    def on_click(self, event: events.Click) -> None:
        drawing, y = self.drawing, event.y - len(self.drawing.head)
        line = y + self.top if y >= 0 else y
        if line < len(drawing.lines) and (target := drawing.target(event.x, line)):
            self.post_message(self.Clicked(self, target, event.chain == 2))

    # Painting

    def _in_sight(self) -> list[Line]:
        drawing, room, height = self.drawing, self._room, self.size.height
        top = self._top_for(room)
        # With no room for a row, a heading would stand over nothing.
        lines = [*drawing.head, *drawing.lines[top : top + max(0, room)]]
        lines = [] if room < 1 and drawing.lines else lines
        return [*lines, *[[]] * height][:height]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._looks = {}

    def render_lines(self, crop: Region) -> list[Strip]:
        self.drawn(self.size.width)
        self._painted = self._in_sight()
        return Widget.render_lines(self, crop)

    def render_line(self, y: int) -> Strip:
        line = fit(self._painted[y] if y < len(self._painted) else [], self._drawn_at)
        # Every character on its way to the terminal passes through `plain` here.
        segments = (Segment(plain(text), self._style_of(look)) for text, look in line if text)
        return Strip(Segment.simplify(segments), self._drawn_at)

    def _style_of(self, look: Look) -> Style:
        if look not in self._looks:
            self._looks[look] = self.screen.get_component_rich_style(look)
        return self._looks[look]


class ConsoleSigns(LineFilter):
    """The Linux console's font has few signs beyond the box and block ones."""

    _SIGNS = str.maketrans("╌╎◀▶›…→×▁▂▃▅▆▇▔▊▎┃✓●", ".:<>>~>x  ▄▄██─│││√•")

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [each._replace(text=each.text.translate(self._SIGNS)) for each in segments]
