"""Someone's options, of which the next key picks one."""

from collections.abc import Awaitable, Callable

from textual.binding import Binding

from gmscreen.errors import Refusal
from gmscreen.reports.options import PICKING_KEYS, Option, options
from gmscreen.reports.styled.lines import Line, rule
from gmscreen.reports.styled.options import option_lines
from gmscreen.tui.keymap import Hint
from gmscreen.tui.widgets.input_bar import InputBar


class OptionBar(InputBar, can_focus=True):
    BINDINGS = [Binding(key, f"pick({n})", priority=True) for n, key in enumerate(PICKING_KEYS)]

    def ask(self, who: str, picked: Callable[[str, Option], Awaitable[None]]) -> None:
        self._who, self._picked = who, picked
        self._name, self._options = self.state.scene.name(who), options(self.state.scene, who)
        if not self._options:
            self.close()
            raise Refusal(f"{self._name} has no attack, and nothing to use.")
        self.open()
        # The field would take a digit for text.
        self.screen.set_focus(self, scroll_visible=False)

    async def action_pick(self, number: int) -> None:
        if number >= len(self._options):
            raise Refusal(f"{self._name} has no option {PICKING_KEYS[number]}. Press {self._keys}.")
        self.close()
        await self._picked(self._who, self._options[number])

    async def action_accept(self) -> None:
        await self.action_pick(0)

    @property
    def _keys(self) -> str:
        return f"1-{PICKING_KEYS[len(self._options) - 1]}".removesuffix("-1")

    def hints(self) -> list[Hint]:
        return [(self._keys, "pick"), ("esc", "cancel")]

    def lines(self, width: int, height: int) -> list[Line]:
        self.label(" option › ", "1")
        return [
            rule(f"Pick · {self._name}", width),
            *option_lines(self._options, width, height - 1),
        ]
