"""Textual's command palette, over everything that can be done."""

from collections.abc import Awaitable, Callable
from functools import partial

from textual.binding import Binding
from textual.command import CommandInput, CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content
from textual.fuzzy import FuzzySearch

from gmscreen.tui.keymap import MOVING_RANK, Shortcut
from gmscreen.tui.state import UIState
from gmscreen.tui.topics import by_topic
from gmscreen.words import plain


class Shortcuts(Provider):
    """Searched by name or by what each does. What can't be done now is listed with the reason."""

    @property
    def palette(self) -> "Palette":
        return next(each for each in self.app.screen_stack if isinstance(each, Palette))

    async def discover(self) -> Hits:
        everything = (shortcut for _, shortcut in self._found(""))
        for topic, shortcuts in by_topic(self.palette.state, everything).items():
            for shortcut in shortcuts:
                line, do, name = self._entry(shortcut)
                heading = Content.styled(f"{topic}\n" * (shortcut is shortcuts[0]), "bold")
                yield DiscoveryHit(heading + line, do, name)

    async def search(self, query: str) -> Hits:
        for score, shortcut in self._found(query.casefold()[:40]):
            yield Hit(score / (score + 1), *self._entry(shortcut))

    def _found(self, typed: str) -> list[tuple[float, Shortcut]]:
        state, fuzzy = self.palette.state, FuzzySearch()

        def score(each: Shortcut) -> float:
            if not typed:
                return 1 + (state.showing in each.key.works_on and not state.unavailable(each))
            if typed in (each.name, each.key.label):
                return 10**6 + (each.name == typed)
            about = f" {each.name} {each.key.label} {each.summary}".casefold()
            told = all(f" {word}" in about for word in typed.split())
            return fuzzy.match(typed, each.name)[0] + told * (1 + 100 * (typed in each.name))

        scores = [
            (score(each), each)
            for each in state.keymap.shortcuts
            if each.verb or (state.showing in each.key.works_on and each.key.rank < MOVING_RANK)
        ]
        # Of two that match alike, the one that can be done now comes first.
        scores.sort(key=lambda each: (-each[0], bool(state.unavailable(each[1]))))
        return [(best, shortcut) for best, shortcut in scores if best]

    def _entry(self, shortcut: Shortcut) -> tuple[Content, Callable[[], Awaitable[None]], str]:
        state = self.palette.state
        reason = state.unavailable(shortcut)
        key = shortcut.shown if state.showing in shortcut.key.works_on else ""
        line = Content.assemble(
            (f" {shortcut.name:<17}", "dim" if reason else ""),
            (f"{key:>9}  ", "bold $text-secondary"),
            (plain(reason or shortcut.summary), "dim"),
        )
        return line, partial(self.palette.do, shortcut), shortcut.name


class Palette(CommandPalette):
    CSS_PATH = "dialogs.tcss"
    BINDINGS = [
        Binding("ctrl+c,ctrl+g", "escape", priority=True),
        Binding("backspace", "back", priority=True),
        Binding("tab", "cursor_down"),
        Binding("shift+tab", "command_list('cursor_up')"),
    ]

    def __init__(self, state: UIState, do: Callable[[Shortcut], Awaitable[None]]) -> None:
        super().__init__([Shortcuts], placeholder="Search everything that can be done")
        self.state, self.do = state, do

    def on_mount(self) -> None:
        self.query_one(CommandInput).cursor_blink = False

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "back" or not self.query_one(CommandInput).value

    async def action_back(self) -> None:
        await self.run_action("escape")
