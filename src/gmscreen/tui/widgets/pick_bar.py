"""A short list, of which the next key or two pick one."""

from collections.abc import Awaitable, Callable, Collection, Mapping

from textual.binding import Binding

from gmscreen.errors import Refusal
from gmscreen.reports.styled.lines import Line, beside, rule, width_of, wrap
from gmscreen.tui.keymap import Hint
from gmscreen.tui.widgets.input_bar import InputBar
from gmscreen.tui.widgets.line_view import Drawing, LineView

_NO_EXIT = "The text names no exit. Type a room's key from your map, or any page's name."


class PickBar(InputBar):
    BINDINGS = [Binding("tab,down", "choose(1)"), Binding("shift+tab,up", "choose(-1)")]

    def ask(
        self,
        heading: str,
        picks: Mapping[str, Line],
        picked: Callable[[str], Awaitable[None]],
        others: Collection[str] | None = None,
        foreseen: Callable[[str, int], list[Line]] = lambda typed, width: [],
    ) -> None:
        """`picks` are by what is typed for them. With `others`, any text may be entered too.

        A pick needs no Enter, unless it is also the start of another pick or of one of `others`.
        """
        self._heading, self._picks, self._picked = heading, picks, picked
        self._others, self._foreseen = others, foreseen
        self.open()

    async def on_input_changed(self) -> None:
        if not self.display or self.field.tried is not None:
            return
        typed = self.field.value.casefold()
        longer = (each for each in (*self._picks, *(self._others or ())) if each != typed)
        if typed in self._picks and not any(each.startswith(typed) for each in longer):
            await self.run_action("accept")

    @property
    def _answer(self) -> str:
        typed = self.field.value.strip()
        return typed.casefold() if typed.casefold() in self._picks else typed or self._default

    @property
    def _default(self) -> str:
        return next(iter(self._picks), "")

    async def action_accept(self) -> None:
        answer = self._answer
        if answer not in self._picks and self._others is None:
            self.field.fill("")
            raise Refusal(f"Nothing is listed under '{answer}'. Press one of the keys shown.")
        self.close()
        if answer:
            await self._picked(answer)

    def action_choose(self, step: int) -> None:
        self.field.cycle(step, lambda typed: list(self._picks), -1 if self.field.value else 0)

    async def on_line_view_clicked(self, event: LineView.Clicked) -> None:
        event.stop()
        self.field.fill(event.target)
        await self.run_action("accept")

    def hints(self) -> list[Hint]:
        return [("enter", "do it"), *[("tab", "choose")] * bool(self._picks), ("esc", "cancel")]

    def _draw(self, width: int) -> Drawing:
        if not self.display:
            return Drawing()
        answer, keys = self._answer, list(self._picks)
        self.label(" pick › ", self._default)
        foreseen = self._foreseen(answer, width)[:2] if answer else []
        if not (keys or answer):
            foreseen = wrap(_NO_EXIT, width)
        entries: list[Line] = [
            [("  ", "plain"), (key, "cursor" if key == answer else "key"), (" ", "plain"), *line]
            for key, line in self._picks.items()
        ]
        most = max(3, self.app.size.height // 4)
        across = 1 if len(keys) <= most else max(2, width // max(30, *map(width_of, entries)))
        columns = [(entries[at::across], width // across) for at in range(across)]
        lines, head = beside(columns), [rule(self._heading, width), *foreseen]

        def target(x: int, y: int) -> str:
            return "".join(keys[y * across + x * across // width :][:1]) * (y >= 0)

        cursor = keys.index(answer) // across if answer in keys else 0
        return Drawing(lines, head, cursor, len(head) + min(len(lines), most), target)
