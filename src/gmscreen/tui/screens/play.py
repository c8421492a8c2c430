"""The base of the five main screens: their keys, clicks and footer."""

from collections.abc import Mapping
from typing import ClassVar

from textual import events, on

from gmscreen.play.verb import COMBAT
from gmscreen.store import layout
from gmscreen.tui.base_screen import key_of, room_for
from gmscreen.tui.keymap import Hint, Shortcut
from gmscreen.tui.screens.asking import AskingScreen
from gmscreen.tui.widgets.line_view import LineView

_ALWAYS_OFFERED = ("undo", "command", "help")
_LAST_OFFERED_RANK = 60
# However wide the terminal, since a longer footer is not read.
_MOST_OFFERED = 8


class PlayScreen(AskingScreen):
    enter_label: ClassVar[str] = "sheet"

    # What each screen supplies

    def wanted(self) -> Mapping[str, object]:
        """Whether each of these keys matters now. Those that do lead the footer, in this order."""
        return {}

    def others(self, shortcuts: list[Shortcut]) -> list[Shortcut]:
        """What fills the footer. Keys that nearly every screen has go behind the screen's own."""
        return sorted(shortcuts, key=lambda each: each.key.rank + 12 * (COMBAT in each.key.screens))

    def file(self) -> str:
        return layout.SETTINGS

    def arrive(self) -> None:
        return

    # The footer

    def hints(self) -> list[Hint]:
        if self.bar:
            return self.bar.hints()
        state, keymap = self.state, self.state.keymap
        always = [(keymap[name].shown, name) for name in _ALWAYS_OFFERED if keymap[name].shown]
        hints: list[Hint] = []
        wanted, here = self.wanted(), {each.name: each for each in keymap.on(state.showing)}
        first = [here[name] for name, now in wanted.items() if now and name in here]
        rest = [
            each
            for name, each in here.items()
            if name not in (*wanted, *_ALWAYS_OFFERED) and each.key.rank <= _LAST_OFFERED_RANK
        ]
        for each in (*first, *self.others(rest)):
            hint = each.shown, self.enter_label if each.name == "open" else each.key.label
            too_wide = room_for([*hints, hint, *always]) > self.app.size.width + 1
            if too_wide or len(hints) == _MOST_OFFERED:
                break
            hints += [] if state.unavailable(each) else [hint]
        return [*hints, *always]

    # Keys and clicks

    async def on_key(self, event: events.Key) -> None:
        if self.bar:
            return
        event.stop()
        if event.key == "ctrl+c":
            # Just after a refusal or an answer, it was meant for that.
            if not self.runner.cancel() and not self.state.dismissed.lines:
                self.app.exit()
        elif shortcut := self.state.keymap.pressed(self.state.showing, key_of(event)):
            await self.do(shortcut)

    async def do(self, shortcut: Shortcut) -> None:
        if reason := self.state.unavailable(shortcut):
            self.state.tell([reason], "bad")
        else:
            await self.run_action(shortcut.action)

    @on(LineView.Clicked)
    async def clicked(self, event: LineView.Clicked) -> None:
        if not self.bar:
            await self.click(event)

    async def click(self, event: LineView.Clicked) -> None:
        if event.view is self.top_bar:
            self.action_show(event.target)
        elif event.view is self.rows_pane:
            self.select(event.target)
        if event.double and event.view is not self.top_bar:
            await self.run_action("open" if event.view is self.rows_pane else "edit_notes")

    async def action_command_line(self, text: str = "") -> None:
        from gmscreen.tui.widgets.command_line import CommandLine

        (await self.open_bar(CommandLine)).ask(text, self.carry_out)

    async def action_filter(self) -> None:
        from gmscreen.tui.widgets.filter_bar import FilterBar

        (await self.open_bar(FilterBar)).ask(self.cursor)

    async def action_find(self) -> None:
        from gmscreen.tui.widgets.search_bar import SearchBar

        (await self.open_bar(SearchBar)).ask()

    async def action_palette(self) -> None:
        from gmscreen.tui.screens.palette import Palette

        await self.app.push_screen(Palette(self.state, self.do))

    async def action_serve(self) -> None:
        from gmscreen.tui.screens.links import LinksScreen

        await self.app.push_screen(LinksScreen(self.runner, self.runner.serve()))

    def action_show(self, screen: str) -> None:
        self.state.show(screen)
        self.arrive()

    def action_move(self, rows: int) -> None:
        self.select(self.cursor.after(rows))

    def action_clear(self) -> None:
        if not self.runner.cancel():
            self.state.marked, self.cursor.filter = [], ""

    def action_overrule(self) -> None:
        self.runner.overrule(self.has_done)

    def action_edit_file(self, path: str = "") -> None:
        self.runner.edit(path or self.file())

    def action_help(self) -> None:
        from gmscreen.tui.help import keys_report

        self.state.page = keys_report(self.state)

    def action_last_report(self) -> None:
        self.state.page = self.state.last_report

    def action_quit(self) -> None:
        if self.state.dismissed.answer:
            self.state.tell([f"{self.state.hint('quit')} again quits."], "quiet")
        else:
            self.app.exit()
